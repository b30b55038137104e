use std::ops::Range;

use anyhow::{Context, Result};
use rusqlite::{Connection, params};

use super::{Snapshot, Store, signed, snapshots, span, tallies};
use crate::store::record::{self, Damaged, GameRecord, StoredGame};

/// A scan fetches about this much at once, so that a writer seldom gets in between.
const FETCHED_BYTES: usize = 256 << 10;

/// Games that follow one another in a match.
pub struct Batch<'a> {
    pub games: Range<u64>,
    /// From [`record::compress`].
    pub records: &'a [u8],
}

/// A batch's games and its compressed records.
type Fetched = (Range<u64>, Vec<u8>);

impl Store {
    /// Stores a batch and the learners' state after it, both or neither.
    pub fn add(&self, key: &str, batch: Option<&Batch>, snapshot: Option<&Snapshot>) -> Result<()> {
        self.add_tallied(key, batch, None, snapshot)
    }

    /// As [`Store::add`], with the bytes of the batch's [`record::BatchTally`] if it has one.
    pub(crate) fn add_tallied(
        &self,
        key: &str,
        batch: Option<&Batch>,
        tally: Option<&[u8]>,
        snapshot: Option<&Snapshot>,
    ) -> Result<()> {
        self.db.transaction(|db| {
            if let Some(batch) = batch {
                insert(db, key, batch, self.run, &crate::base::stamp::now())?;
                tally.map_or(Ok(()), |tally| tallies::insert(db, key, &batch.games, tally))?;
            }
            snapshot.map_or(Ok(()), |snapshot| snapshots::insert(db, key, snapshot))
        })
    }

    /// The numbers of a match's stored games, batch by batch and in order. There may be gaps.
    pub fn spans(&self, key: &str) -> Result<Vec<Range<u64>>> {
        self.db.access(|db| {
            db.prepare_cached("SELECT first_game, games FROM batches WHERE key = ?1 ORDER BY 1")?
                .query_and_then([key], |row| span(row.get(0)?, row.get(1)?))?
                .collect()
        })
    }

    /// Visits a match's stored games within `wanted`, in order, each with its number.
    /// It reads only the batches that hold them, a few at a time.
    pub fn scan(
        &self,
        key: &str,
        wanted: Range<u64>,
        mut visit: impl FnMut(u64, &StoredGame) -> Result<()>,
    ) -> Result<()> {
        let mut scan = || {
            let (mut next, mut bytes) = (wanted.start, Vec::new());
            loop {
                let (batches, has_more) = self.fetch(key, next..wanted.end)?;
                for (games, frame) in batches {
                    record::decompress(&frame, &mut bytes)?;
                    let mut rest = &bytes[..];
                    for number in games.start..games.end.min(wanted.end) {
                        let game = record::decode(&mut rest)?;
                        if number >= next {
                            visit(number, &game)?;
                        }
                    }
                    next = next.max(games.end);
                }
                if !has_more {
                    return Ok(());
                }
            }
        };
        scan().map_err(|error| self.db.explained(error))
    }

    /// The first few batches that hold games of `wanted`, and whether more may follow.
    fn fetch(&self, key: &str, wanted: Range<u64>) -> Result<(Vec<Fetched>, bool)> {
        self.db.access(|db| {
            let mut query = db.prepare_cached(
                "SELECT first_game, games, records FROM batches
                 WHERE key = ?1 AND first_game < ?3 AND first_game + games > ?2 AND first_game >=
                   (SELECT ifnull(max(first_game), 0) FROM batches WHERE key = ?1 AND first_game <= ?2)
                 ORDER BY 1",
            )?;
            let mut rows = query.query(params![key, signed(wanted.start), signed(wanted.end)])?;
            let (mut batches, mut bytes) = (Vec::new(), 0);
            while bytes < FETCHED_BYTES
                && let Some(row) = rows.next()?
            {
                let frame = row.get_ref(2)?.as_blob().context(Damaged)?;
                bytes += frame.len();
                batches.push((span(row.get(0)?, row.get(1)?)?, frame.to_vec()));
            }
            Ok((batches, bytes >= FETCHED_BYTES))
        })
    }

    /// When a match's first batch was stored, in RFC 3339.
    pub fn began(&self, key: &str) -> Result<Option<String>> {
        let query = "SELECT min(stored_at) FROM batches WHERE key = ?1";
        self.db.access(|db| Ok(db.query_one(query, [key], |row| row.get(0))?))
    }

    /// One game of a match, if it is stored.
    pub fn game(&self, key: &str, number: u64) -> Result<Option<GameRecord>> {
        let mut found = None;
        self.scan(key, number..number.saturating_add(1), |_, game| {
            found = Some(game.to_record()?);
            Ok(())
        })?;
        Ok(found)
    }
}

pub(super) fn insert(
    db: &Connection,
    key: &str,
    Batch { games, records }: &Batch,
    run: i64,
    stored_at: &str,
) -> Result<()> {
    let (first, count) = (signed(games.start), signed(games.end - games.start));
    db.prepare_cached("INSERT INTO batches VALUES (?1, ?2, ?3, ?4, ?5, ?6)")?
        .execute(params![key, first, count, run, stored_at, records])?;
    Ok(())
}
