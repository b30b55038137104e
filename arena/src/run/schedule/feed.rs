//! Progress as lines of JSON on standard error, for a program that runs the arena.

use std::time::{Duration, Instant};

use serde_json::json;

use crate::base::output::note;

const PAUSE: Duration = Duration::from_millis(200);

pub(super) struct Feed {
    next_line: Instant,
}

impl Feed {
    pub(super) fn if_wanted() -> Option<Self> {
        let is_wanted = std::env::var_os("ARENA_PROGRESS").is_some_and(|form| form == "json");
        is_wanted.then(|| Self { next_line: Instant::now() })
    }

    /// `left` is `None` if the run has no limit. Its end is always told.
    pub(super) fn tell(&mut self, played: u64, left: Option<u64>, status: impl FnOnce() -> String) {
        let is_last = left == Some(0);
        if Instant::now() < self.next_line && !is_last || is_last && played == 0 {
            return;
        }
        let (total, status) = (json!(left.map(|left| played + left)), json!(status()));
        note(&format!(
            r#"{{"type":"progress","played":{played},"total":{total},"status":{status}}}"#
        ));
        self.next_line = Instant::now() + PAUSE;
    }
}
