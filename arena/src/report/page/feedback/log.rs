//! The part of an agent's log that its feedback page shows.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::base::text::{clipped, counted};
use crate::store::log_path;
use crate::store::manifest::Manifest;
use crate::store::record::GameId;

/// A log with the dialogue may be far longer.
const MAX_BYTES: u64 = 2 << 20;
const FIRST_LINES: usize = 300;
const LAST_LINES: usize = 100;

/// Without the games of earlier versions of the agent, and without the opponents' names if the
/// class goes by pseudonyms.
pub(super) fn excerpt(results: &Path, manifest: &Manifest, agent: &str) -> String {
    let mut bytes = Vec::new();
    let _ = File::open(log_path(results, agent))
        .and_then(|log| log.take(MAX_BYTES).read_to_end(&mut bytes));
    let matches = manifest.events.iter().flat_map(|event| &event.matches);
    let current: HashSet<&str> = matches.map(|pairing| GameId::prefix(&pairing.plan)).collect();
    let hides_names = manifest.events.iter().any(|event| event.settings.page.pseudonyms);
    let (mut lines, mut is_current) = (Vec::new(), true);
    for line in String::from_utf8_lossy(&bytes).lines() {
        // A mark may follow a line that another process had not ended.
        let mark = ["── game ", "── training game "].iter().find_map(|mark| line.find(mark));
        let (printed, mark) = line.split_at(mark.unwrap_or(line.len()));
        if is_current && (mark.is_empty() || !printed.is_empty()) {
            lines.push(clipped(printed, 300));
        }
        if mark.is_empty() {
            continue;
        }
        let key = mark.strip_prefix("── game ").and_then(|rest| rest.split('-').next());
        is_current = key.is_none_or(|key| current.contains(key));
        let unnamed = mark.split_once(", against ").filter(|_| hides_names);
        let mark = unnamed.map_or_else(|| clipped(mark, 300), |(game, _)| format!("{game} ──"));
        lines.extend(is_current.then_some(mark));
    }
    if let Some(surplus @ 2..) = lines.len().checked_sub(FIRST_LINES + LAST_LINES) {
        let gap = format!("[{} left out]", counted(surplus as u64, "line"));
        lines.splice(FIRST_LINES..FIRST_LINES + surplus, [gap]);
    }
    lines.join("\n")
}
