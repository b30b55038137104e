//! The files that agents write themselves, which are no new version when they change.
//!
//! They are listed in a file beside them, so that every later run and every shard agrees.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::imports::text_of;

const LIST_FILE: &str = ".arena-written";
const FORMAT: u32 = 1;
/// An agent may write a new file for each game.
const MAX_NAMED: usize = 3;

/// One line of the list.
#[derive(Serialize, Deserialize)]
struct Entry {
    format: u32,
    file: PathBuf,
    /// The hash that it had when games were first filed under it. `None` if it never counted.
    counts_as: Option<String>,
}

/// The written files in the folders of `paths`, each with the hash that it counts as.
pub(super) fn among<'a>(
    paths: impl Iterator<Item = &'a PathBuf>,
) -> BTreeMap<PathBuf, Option<String>> {
    let mut written = BTreeMap::new();
    for folder in paths.filter_map(|path| path.parent()).collect::<BTreeSet<_>>() {
        let text = read(&folder.join(LIST_FILE));
        let entries = text.lines().flat_map(serde_json::from_str::<Entry>);
        for entry in entries.filter(|entry| entry.format == FORMAT) {
            // Two runs may both have added it, and the first holds.
            written.entry(folder.join(entry.file)).or_insert(entry.counts_as);
        }
    }
    written
}

fn read(list: &Path) -> String {
    if list.is_file() { text_of(list, u64::MAX) } else { String::new() }
}

/// Adds a file to its folder's list.
pub(super) fn mark(path: &Path, counts_as: Option<String>) {
    let list = path.with_file_name(LIST_FILE);
    let entry =
        Entry { format: FORMAT, file: path.file_name().unwrap_or_default().into(), counts_as };
    // A link could lead anywhere. Without the list, the next run only plays more than it must.
    if let (Ok(line), false) = (serde_json::to_string(&entry), list.is_symlink()) {
        // An editor may have left the last line open.
        let gap = if read(&list).ends_with(|last| last != '\n') { "\n" } else { "" };
        let file = File::options().create(true).append(true).open(&list);
        let _ = file.and_then(|mut file| file.write_all(format!("{gap}{line}\n").as_bytes()));
    }
}

/// Reads on from the name of an agent that has had `earlier` such warnings.
pub(super) fn warning(path: &Path, earlier: usize) -> Option<String> {
    match earlier {
        ..MAX_NAMED => Some(format!(
            "it seems to write {}, so a change to that file is no new version of it. If that is \
             wrong, remove {LIST_FILE} there",
            path.display()
        )),
        MAX_NAMED => Some(format!("it seems to write more files, which {LIST_FILE} lists")),
        _ => None,
    }
}
