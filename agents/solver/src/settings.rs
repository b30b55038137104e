//! What `params` may set.

use arena_sdk::Result;
use arena_sdk::anyhow::ensure;
use serde::{Deserialize, Serialize};

const DEFAULT_NODES: u64 = 25_000_000;
const MAX_HASH: usize = 65_536;

pub const HELP: &[(&str, &str)] = &[
    ("nodes", "The most positions to search for a proof; 25000000 unless move_ms is set"),
    ("move_ms", "The most milliseconds for a move"),
    ("spare_nodes", "Positions to search for a choice among equal moves, with traps first"),
    ("hash", "The transposition table's size in MiB"),
    ("book", "Use the opening book: book.txt in the `state` folder, or else the bundled one"),
];

#[derive(Serialize, Deserialize)]
pub struct Settings {
    pub nodes: Option<u64>,
    pub move_ms: Option<u32>,
    pub spare_nodes: u64,
    pub hash: usize,
    pub book: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { nodes: None, move_ms: None, spare_nodes: 100_000, hash: 16, book: true }
    }
}

impl Settings {
    pub fn check(&self) -> Result<()> {
        ensure!(self.nodes != Some(0), "the setting `nodes` must be at least 1");
        ensure!(self.move_ms != Some(0), "the setting `move_ms` must be at least 1");
        ensure!(
            (1..=MAX_HASH).contains(&self.hash),
            "the setting `hash` must be from 1 to {MAX_HASH} MiB"
        );
        Ok(())
    }

    pub fn node_limit(&self) -> u64 {
        self.nodes.unwrap_or(if self.move_ms.is_some() { u64::MAX } else { DEFAULT_NODES })
    }
}
