//! Copying games and states from one store into another. What is already there stays as it is,
//! so copying twice changes nothing.

use std::ops::Range;

use anyhow::{Context, Result};
use rusqlite::{Connection, params};

use super::{Snapshot, Store, signed, snapshots};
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
        let keys: Vec<String> = other.db.access(|db| {
            let mut query =
                db.prepare("SELECT key FROM batches UNION SELECT key FROM snapshots")?;
            Ok(query.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
        })?;
        keys.iter().try_for_each(|key| self.absorb(other, key, 0..u64::MAX))
    }

    /// Copies a match's `wanted` games and its learners' states, both or neither.
    pub fn absorb(&self, other: &Store, key: &str, wanted: Range<u64>) -> Result<()> {
        let gaps = self.gaps(key, wanted)?;
        self.db.transaction(|db| {
            for span in other.spans(key)? {
                let parts = gaps.iter().map(|gap| gap.start.max(span.start)..gap.end.min(span.end));
                for part in parts.filter(|part| !part.is_empty()) {
                    let (stored_at, records) = other.part_of_batch(key, &span, &part)?;
                    let (first, count) = (signed(part.start), signed(part.end - part.start));
                    db.prepare_cached("INSERT INTO batches VALUES (?1, ?2, ?3, ?4, ?5, ?6)")?
                        .execute(params![key, first, count, self.run, stored_at, records])?;
                }
            }
            self.absorb_snapshots(db, other, key)
        })
    }

    /// The stretches of `wanted` in which a match has no stored game, in order.
    pub fn gaps(&self, key: &str, wanted: Range<u64>) -> Result<Vec<Range<u64>>> {
        let (mut gaps, mut next) = (Vec::new(), wanted.start);
        for span in self.spans(key)? {
            gaps.push(next..span.start.min(wanted.end));
            next = next.max(span.end);
        }
        gaps.push(next..wanted.end);
        gaps.retain(|gap| !gap.is_empty());
        Ok(gaps)
    }

    /// Returns once all that is stored would outlast a power cut.
    pub fn flush(&self) -> Result<()> {
        self.db.access(|db| Ok(db.execute_batch("PRAGMA wal_checkpoint(FULL)")?))
    }

    /// When the batch of the games `span` was stored, and the records of `part` of it.
    fn part_of_batch(
        &self,
        key: &str,
        span: &Range<u64>,
        part: &Range<u64>,
    ) -> Result<(String, Vec<u8>)> {
        self.db.access(|db| {
            let (stored_at, frame): (String, Vec<u8>) = db
                .prepare_cached(
                    "SELECT stored_at, records FROM batches WHERE key = ?1 AND first_game = ?2",
                )?
                .query_one(params![key, signed(span.start)], |row| row.try_into())?;
            // Unpacking checks the checksum, so that damage never spreads.
            let mut records = Vec::new();
            record::decompress(&frame, &mut records)?;
            if part == span {
                return Ok((stored_at, frame));
            }
            let from = after(&records, part.start - span.start)?;
            let length = from.len() - after(from, part.end - part.start)?.len();
            Ok((stored_at, record::compress(&from[..length])?))
        })
    }

    fn absorb_snapshots(&self, db: &Connection, other: &Store, key: &str) -> Result<()> {
        let own = self.snapshots_of(key)?;
        for (games, kept) in other.snapshots_of(key)? {
            let is_needless = |&(at, is_kept): &(u64, bool)| match kept {
                true => at == games && is_kept,
                false => at >= games,
            };
            if !own.iter().any(is_needless) {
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
