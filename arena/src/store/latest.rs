//! What a watcher asks of a store that a run adds to.

use std::fs;
use std::ops::Range;
use std::path::Path;
use std::time::SystemTime;

use anyhow::Result;

use super::{STORE_FILE, Store, span};

impl Store {
    /// The keys and games of the batches that were stored last, the newest first.
    pub(crate) fn latest_batches(&self, count: usize) -> Result<Vec<(String, Range<u64>)>> {
        let query = "SELECT key, first_game, games FROM batches ORDER BY rowid DESC LIMIT ?1";
        self.db.access(|db| {
            db.prepare_cached(query)?
                .query_and_then([count as i64], |row| {
                    Ok((row.get(0)?, span(row.get(1)?, row.get(2)?)?))
                })?
                .collect()
        })
    }

    /// The sizes and times of the store's files in `dir`, which any write changes.
    pub(crate) fn traces_of_writes(dir: &Path) -> [Option<(u64, SystemTime)>; 2] {
        ["", "-wal"].map(|suffix| {
            // Only opening it makes a network file system ask its server.
            let facts = fs::File::open(dir.join(format!("{STORE_FILE}{suffix}"))).ok()?.metadata();
            facts.and_then(|facts| Ok((facts.len(), facts.modified()?))).ok()
        })
    }
}
