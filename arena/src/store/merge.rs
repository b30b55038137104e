//! Copying games and states from one store into another. What is already there stays as it is,
//! unless the other store has replayed it since, so copying twice changes nothing.

use std::collections::BTreeSet;
use std::ops::Range;

use anyhow::{Context, Result};
use rusqlite::{Connection, params};

use super::{Batch, Snapshot, Store, games, signed, snapshots, spans, tallies};
use crate::store::manifest::Manifest;
use crate::store::record::{self, Damaged};

impl Store {
    /// Files what is copied from now on under `manifest`, which becomes the latest run's plan
    /// unless it already is.
    pub fn adopt(&mut self, manifest: &mut Manifest) -> Result<()> {
        self.begin_run(manifest)
    }

    /// Notes that a match was once planned with only `games`, so that it shows as extended.
    pub fn note_shorter_plan(&self, key: &str, games: u64) -> Result<()> {
        let note = "INSERT INTO planned VALUES (?1, ?2)
                    ON CONFLICT DO UPDATE SET fewest_games = min(fewest_games, ?2)";
        self.db.access(|db| Ok(db.execute(note, params![key, signed(games)]).map(drop)?))
    }

    /// Copies all that `other` has and this store lacks.
    pub fn absorb_all(&self, other: &Store) -> Result<()> {
        let mut keys = BTreeSet::from_iter(other.keys()?);
        keys.extend(other.replayed_keys()?);
        keys.iter().try_for_each(|key| self.absorb(other, key, 0..u64::MAX))
    }

    /// Of every match that has games or states.
    pub(crate) fn keys(&self) -> Result<Vec<String>> {
        self.db.access(|db| {
            let mut query =
                db.prepare("SELECT key FROM batches UNION SELECT key FROM snapshots")?;
            Ok(query.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
        })
    }

    /// Copies a match's `wanted` games and its learners' states, both or neither.
    pub fn absorb(&self, other: &Store, key: &str, wanted: Range<u64>) -> Result<()> {
        self.db.transaction(|db| {
            let outdated = self.absorb_replays(db, other, key, &wanted)?;
            let gaps = spans::without(&self.gaps(key, wanted)?, &outdated);
            for span in other.spans(key)? {
                let parts = spans::within(&gaps, &span);
                if !parts.is_empty() {
                    let (stored_at, frames) = other.parts_of_batch(key, &span, &parts)?;
                    for (games, records) in parts.into_iter().zip(&frames) {
                        games::insert(db, key, &Batch { games, records }, self.run, &stored_at)?;
                    }
                }
            }
            for gap in gaps {
                for (games, tally) in other.tally_frames(key, gap)? {
                    tallies::insert(db, key, &games, &tally)?;
                }
            }
            let sound_games = outdated.first().map_or(u64::MAX, |span| span.start);
            self.absorb_snapshots(db, other, key, sound_games)
        })
    }

    /// The stretches of `wanted` in which a match has no stored game, in order.
    pub fn gaps(&self, key: &str, wanted: Range<u64>) -> Result<Vec<Range<u64>>> {
        Ok(spans::without(&[wanted], &spans::union(self.spans(key)?)))
    }

    /// Returns once all that is stored would outlast a power cut.
    pub fn flush(&self) -> Result<()> {
        self.db.access(|db| Ok(db.execute_batch("PRAGMA wal_checkpoint(FULL)")?))
    }

    /// When the batch of the games `span` was stored, and the records of its rising `parts`.
    pub(super) fn parts_of_batch(
        &self,
        key: &str,
        span: &Range<u64>,
        parts: &[Range<u64>],
    ) -> Result<(String, Vec<Vec<u8>>)> {
        self.db.access(|db| {
            let (stored_at, frame): (String, Vec<u8>) = db
                .prepare_cached(
                    "SELECT stored_at, records FROM batches WHERE key = ?1 AND first_game = ?2",
                )?
                .query_one(params![key, signed(span.start)], |row| row.try_into())?;
            // Unpacking checks the checksum, so that damage never spreads.
            let mut records = Vec::new();
            record::decompress(&frame, &mut records)?;
            if parts == std::slice::from_ref(span) {
                return Ok((stored_at, vec![frame]));
            }
            let (mut frames, mut rest, mut next) = (Vec::new(), &records[..], span.start);
            for part in parts {
                let from = after(rest, part.start - next)?;
                (rest, next) = (after(from, part.end - part.start)?, part.end);
                frames.push(record::compress(&from[..from.len() - rest.len()])?);
            }
            Ok((stored_at, frames))
        })
    }

    /// Copies those after at most `sound_games` games.
    fn absorb_snapshots(
        &self,
        db: &Connection,
        other: &Store,
        key: &str,
        sound_games: u64,
    ) -> Result<()> {
        let own = self.snapshots_of(key)?;
        for (games, kept) in other.snapshots_of(key)? {
            let is_needless = |&(at, is_kept): &(u64, bool)| match kept {
                true => at == games && is_kept,
                false => at >= games,
            };
            if games <= sound_games && !own.iter().any(is_needless) {
                let info = other.snapshot_info(key, games)?.context(Damaged)?;
                let [first, second] = [0, 1].map(|side| other.snapshot_state(key, games, side));
                snapshots::insert(db, key, &Snapshot { info, kept, states: [first?, second?] })?;
            }
        }
        Ok(())
    }

    /// After how many games each snapshot was taken, and whether it is kept.
    fn snapshots_of(&self, key: &str) -> Result<Vec<(u64, bool)>> {
        self.db.access(|db| {
            db.prepare_cached("SELECT after_games, kept FROM snapshots WHERE key = ?1 ORDER BY 1")?
                .query_and_then([key], |row| {
                    Ok((u64::try_from(row.get::<_, i64>(0)?).context(Damaged)?, row.get(1)?))
                })?
                .collect()
        })
    }
}

/// What follows the first `games` of `records`.
fn after(mut records: &[u8], games: u64) -> Result<&[u8], Damaged> {
    for _ in 0..games {
        record::decode(&mut records)?;
    }
    Ok(records)
}
