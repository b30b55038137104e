//! Rounds: where finished games decide what is played next, the shards share out a stretch of games,
//! their stores are merged, and the next stretch is worked out from the merged store.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::store::manifest::Shard;
use crate::store::shard::Piece;

/// A shard plays about this many games in a first round, so that its wait in the queue pays.
const MIN_GAMES_A_SHARD: u64 = 100;

/// The games of some matches, by key, that all shards share this time. Any other match is placed
/// as the plan alone says, so the default is a run without rounds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Round(BTreeMap<String, Range<u64>>);

impl Round {
    /// The round for `count` shards after the matches that are still `open`, each with the number of
    /// its first missing game.
    pub(super) fn after(open: &[(&Piece, u64)], count: u64) -> Self {
        let matches = open.len() as u64;
        if matches >= count {
            // Each shard has a whole match, which it can stop at the very game.
            return Self::default();
        }
        let stretch = |&(piece, played): &(&Piece, u64)| {
            // Growing by half keeps the rounds few, and under a third of the games past the stop.
            let size = (played / 2).max(MIN_GAMES_A_SHARD * count / matches).next_multiple_of(2);
            let start = played & !1;
            let end = (start + size).min(piece.plan.games.unwrap_or(u64::MAX));
            (piece.plan.key.clone(), start..end)
        };
        Self(open.iter().map(stretch).collect())
    }

    /// Whether it cuts any match short.
    pub fn shares_a_match(&self) -> bool {
        !self.0.is_empty()
    }

    /// How many games its longest match has after it.
    pub fn end(&self) -> u64 {
        self.0.values().map(|games| games.end).max().unwrap_or(0)
    }

    pub(super) fn share(&self, shard: Shard, piece: &Piece) -> Range<u64> {
        match self.0.get(&piece.plan.key) {
            Some(games) => shard.part_of(piece, games.clone()),
            None => shard.share(piece),
        }
    }
}
