//! How large a tournament file may be. `docs/tournament-files.md` states each limit.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::error::{FileError, FileResult};
use crate::base::text::grouped;

pub const FILE_BYTES: usize = 1 << 20;
/// A submitted `agent.yaml` comes from a stranger, and a class has many.
pub const SUBMITTED_BYTES: usize = 16 << 10;
pub const NESTING: usize = 32;
/// Keys and values, with every alias spelt out.
pub const VALUES: usize = 200_000;
/// Their text, likewise.
pub const TEXT_BYTES: usize = 16 << 20;
/// Aliases that are followed, for each of the parser's events.
pub const ALIAS_USES: usize = 100;
pub const EVENTS: usize = 1_000;
pub const AGENTS_IN_EVENT: usize = 1_000;
pub const AGENTS_IN_FILE: usize = 10_000;
/// All agents' settings as JSON, with every copy spelt out.
const SETTINGS_BYTES: usize = 32 << 20;
pub const GAMES: u64 = 1_000_000_000_000;
pub const CHECKPOINTS: u64 = 1_000;
pub const MARK_RULES: usize = 100;
pub const MOVES: u64 = 1_000_000;
pub const NAME_CHARACTERS: usize = 200;

pub fn at_most(count: usize, limit: usize, what: &str, line: usize) -> FileResult<()> {
    if count <= limit {
        return Ok(());
    }
    let limit = grouped(limit as u64);
    Err(FileError::at(
        line,
        format!("this passes the limit of {limit} {what}. Split the tournament"),
    ))
}

/// What a file's agents have taken of [`SETTINGS_BYTES`].
#[derive(Clone, Default)]
pub struct Budget(Arc<AtomicUsize>);

impl Budget {
    pub fn spend(&self, bytes: usize, line: usize) -> FileResult<()> {
        let spent = self.0.fetch_add(bytes, Ordering::Relaxed).saturating_add(bytes);
        at_most(spent, SETTINGS_BYTES, "bytes of agents' settings", line)
    }
}
