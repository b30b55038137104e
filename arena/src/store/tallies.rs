//! The tallies of batches. They only save time: a batch without one is read game by game.

use std::ops::Range;

use anyhow::{Context, Result};
use rusqlite::{Connection, params};

use super::database::schema::has_table;
use super::record::{BatchTally, Damaged, decompress};
use super::{Store, signed, span};

/// It is made when first needed, and older arenas ignore it.
const TABLE: &str = "
    CREATE TABLE IF NOT EXISTS tallies (
        key TEXT NOT NULL, first_game INTEGER NOT NULL, games INTEGER NOT NULL, tally BLOB NOT NULL,
        PRIMARY KEY (key, first_game)
    ) STRICT";

impl Store {
    /// Those of a match's batches that lie within `wanted`, in order.
    pub(crate) fn tallies(
        &self,
        key: &str,
        wanted: Range<u64>,
    ) -> Result<Vec<(Range<u64>, BatchTally)>> {
        self.read_tallies(key, wanted, BatchTally::from_bytes)
    }

    /// The same as they are stored, in whichever format.
    pub(super) fn tally_frames(
        &self,
        key: &str,
        wanted: Range<u64>,
    ) -> Result<Vec<(Range<u64>, Vec<u8>)>> {
        // Unpacking checks the checksum, so that damage never spreads.
        self.read_tallies(key, wanted, |frame, _| {
            decompress(frame, &mut Vec::new()).map(|_| Some(frame.to_vec()))
        })
    }

    /// `read` takes a tally's bytes and its number of games.
    fn read_tallies<T>(
        &self,
        key: &str,
        wanted: Range<u64>,
        read: impl Fn(&[u8], u64) -> Result<Option<T>, Damaged>,
    ) -> Result<Vec<(Range<u64>, T)>> {
        if wanted.end <= BatchTally::FIRST_GAME {
            return Ok(Vec::new());
        }
        self.db.access(|db| {
            let mut tallies = Vec::new();
            if !has_table(db, "tallies")? {
                return Ok(tallies);
            }
            // Users may take out batches with SQL of their own.
            let mut query = db.prepare_cached(
                "SELECT first_game, games, tally FROM tallies JOIN batches USING (key, first_game, games)
                 WHERE key = ?1 AND first_game >= ?2 AND first_game + games <= ?3 ORDER BY 1",
            )?;
            let mut rows = query.query(params![key, signed(wanted.start), signed(wanted.end)])?;
            while let Some(row) = rows.next()? {
                let games = span(row.get(0)?, row.get(1)?)?;
                let frame = row.get_ref(2)?.as_blob().context(Damaged)?;
                let tally = read(frame, games.end - games.start)?;
                tallies.extend(tally.map(|tally| (games, tally)));
            }
            Ok(tallies)
        })
    }
}

/// `tally` is from [`BatchTally::to_bytes`].
pub(super) fn insert(db: &Connection, key: &str, games: &Range<u64>, tally: &[u8]) -> Result<()> {
    db.prepare_cached(TABLE)?.execute([])?;
    let (first, count) = (signed(games.start), signed(games.end - games.start));
    db.prepare_cached("INSERT OR REPLACE INTO tallies VALUES (?1, ?2, ?3, ?4)")?
        .execute(params![key, first, count, tally])?;
    Ok(())
}

pub(super) fn remove(db: &Connection, key: &str, first_game: u64) -> Result<()> {
    if has_table(db, "tallies")? {
        db.prepare_cached("DELETE FROM tallies WHERE key = ?1 AND first_game = ?2")?
            .execute(params![key, signed(first_game)])?;
    }
    Ok(())
}
