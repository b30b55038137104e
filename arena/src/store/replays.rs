//! Games that were taken out to be played again. The record of it lasts, for the report, and so
//! that a merge can tell a game from the one that took its place.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use anyhow::Result;
use rusqlite::{Connection, params};

use super::database::schema::has_table;
use super::spans::{self, Spans};
use super::{Store, signed, span};

/// It is made when first needed, and older arenas ignore it.
const TABLE: &str = "
    CREATE TABLE IF NOT EXISTS replays (
        key TEXT NOT NULL, round INTEGER NOT NULL, first_game INTEGER NOT NULL,
        games INTEGER NOT NULL, forfeited INTEGER NOT NULL,
        PRIMARY KEY (key, round, first_game)
    ) STRICT, WITHOUT ROWID";

/// Consecutive games that were taken out of a match.
#[derive(Clone)]
pub struct Replay {
    /// Which of the match's replays took them, from 1.
    round: i64,
    pub games: Range<u64>,
    /// If not, they went because a learner's state has a part in them.
    pub forfeited: bool,
}

/// What to take out of one match.
#[derive(Default)]
pub struct Removal {
    pub forfeits: Spans,
    pub others: Spans,
    /// These go without a record, as it is for another shard to play them again.
    pub foreign: Spans,
    /// Learners' states after more games than this go too.
    pub states_after: Option<u64>,
}

impl Store {
    /// Takes out all or nothing.
    pub(crate) fn take_out<'a>(
        &self,
        removals: impl IntoIterator<Item = (&'a String, &'a Removal)>,
    ) -> Result<()> {
        self.db.transaction(|db| {
            for (key, Removal { forfeits, others, foreign, states_after }) in removals {
                let games =
                    spans::union([forfeits, others, foreign].into_iter().flatten().cloned());
                self.remove(db, key, &games, *states_after)?;
                let round = 1 + self.replays(key)?.iter().map(|old| old.round).max().unwrap_or(0);
                for (spans, forfeited) in [(forfeits, true), (others, false)] {
                    for games in spans.iter().cloned() {
                        insert(db, key, &Replay { round, games, forfeited })?;
                    }
                }
            }
            Ok(())
        })
    }

    /// The matches that games were ever taken out of.
    pub(crate) fn replayed_keys(&self) -> Result<HashSet<String>> {
        self.db.access(|db| {
            if !has_table(db, "replays")? {
                return Ok(HashSet::new());
            }
            let mut query = db.prepare("SELECT DISTINCT key FROM replays")?;
            Ok(query.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
        })
    }

    pub(crate) fn replays(&self, key: &str) -> Result<Vec<Replay>> {
        self.db.access(|db| {
            if !has_table(db, "replays")? {
                return Ok(Vec::new());
            }
            let query = "SELECT round, first_game, games, forfeited FROM replays WHERE key = ?1";
            db.prepare_cached(query)?
                .query_and_then([key], |row| {
                    let games = span(row.get(1)?, row.get(2)?)?;
                    Ok(Replay { round: row.get(0)?, games, forfeited: row.get(3)? })
                })?
                .collect()
        })
    }

    /// Takes out those of the `wanted` games that `other` has taken out since, and returns the
    /// games of which `other` has an outdated version.
    pub(super) fn absorb_replays(
        &self,
        db: &Connection,
        other: &Store,
        key: &str,
        wanted: &Range<u64>,
    ) -> Result<Spans> {
        let (own, mut theirs) = (self.replays(key)?, other.replays(key)?);
        theirs.retain_mut(|Replay { games, .. }| {
            *games = games.start.max(wanted.start)..games.end.min(wanted.end);
            !games.is_empty()
        });
        let outdated = later(&theirs, &own);
        if let Some(first) = outdated.first() {
            self.remove(db, key, &outdated, Some(first.start))?;
        }
        theirs.iter().try_for_each(|replay| insert(db, key, replay))?;
        Ok(later(&own, &theirs))
    }

    /// The other games of a batch stay, as batches of their own.
    fn remove(
        &self,
        db: &Connection,
        key: &str,
        games: &[Range<u64>],
        states_after: Option<u64>,
    ) -> Result<()> {
        for batch in self.spans(key)? {
            if spans::within(games, &batch).is_empty() {
                continue;
            }
            let kept = spans::without(std::slice::from_ref(&batch), games);
            let (stored_at, parts) = self.parts_of_batch(key, &batch, &kept)?;
            let run: i64 = db
                .prepare_cached(
                    "DELETE FROM batches WHERE key = ?1 AND first_game = ?2 RETURNING run",
                )?
                .query_one(params![key, signed(batch.start)], |row| row.get(0))?;
            super::tallies::remove(db, key, batch.start)?;
            for (games, records) in kept.into_iter().zip(&parts) {
                super::games::insert(db, key, &super::Batch { games, records }, run, &stored_at)?;
            }
        }
        if let Some(games) = states_after {
            db.prepare_cached("DELETE FROM snapshots WHERE key = ?1 AND after_games > ?2")?
                .execute(params![key, signed(games)])?;
        }
        Ok(())
    }
}

fn insert(db: &Connection, key: &str, Replay { round, games, forfeited }: &Replay) -> Result<()> {
    db.prepare_cached(TABLE)?.execute([])?;
    db.prepare_cached(
        "INSERT INTO replays VALUES (?1, ?2, ?3, ?4, ?5)
         ON CONFLICT DO UPDATE SET games = max(games, ?4)",
    )?
    .execute(params![
        key,
        round,
        signed(games.start),
        signed(games.end - games.start),
        forfeited
    ])?;
    Ok(())
}

/// The games that `one` took out in a later round than `other` did.
fn later(one: &[Replay], other: &[Replay]) -> Spans {
    let since = |replays: &[Replay], round| {
        spans::union(replays.iter().filter(|at| at.round >= round).map(|at| at.games.clone()))
    };
    let rounds: BTreeSet<i64> = one.iter().map(|replay| replay.round).collect();
    let only_in_one = |round| spans::without(&since(one, round), &since(other, round));
    spans::union(rounds.into_iter().flat_map(only_in_one))
}
