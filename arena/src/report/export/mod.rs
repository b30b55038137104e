//! Stored games as records for other programs. Games stream through, one batch in memory at a time.

mod damage;
mod filter;
mod jsonl;
mod moves;
mod pgn;
mod sgf;
mod spreadsheet;

use std::collections::HashMap;
use std::io::Write;

use anyhow::{Result, bail};

pub(super) use damage::DamagedGames;
pub use filter::{Filter, GameResult};

use crate::bad_input;
use crate::base::stamp;
use crate::config::Family;
use crate::judge::ends_of_tables;
use crate::report::replay::{Played, StoredMatch};
use crate::store::Store;
use crate::store::manifest::Manifest;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// One JSON object a game
    #[value(alias = "json")]
    Jsonl,
    /// One row a game
    Csv,
    /// Xiangqi games
    Pgn,
    /// Go games
    Sgf,
}

/// Writes the games that pass `filter`, in the tournament's order, and returns how many.
///
/// Damaged games are left out. The error that names them comes after all the others are written.
pub fn write(
    store: &Store,
    manifest: &Manifest,
    filter: &Filter,
    format: Format,
    out: &mut dyn Write,
) -> Result<u64> {
    let matches = filter.matches(manifest)?;
    let ends = ends_of_tables(store, manifest)?;
    let mut walk = Walk { store, filter, ends, damaged: DamagedGames::default() };
    let count = match format {
        Format::Jsonl => walk.each_game(&matches, |game| jsonl::write(game, out)),
        Format::Csv => {
            let mut sheet = spreadsheet::Sheet::new(out)?;
            let count = walk.each_game(&matches, |game| sheet.write(game))?;
            sheet.finish().map(|()| count)
        }
        Format::Pgn => walk.dated(Family::Pieces, matches, "PGN", |game, day| {
            pgn::write(game, &manifest.name, day, out)
        }),
        Format::Sgf => walk.dated(Family::Stones, matches, "SGF", |game, day| {
            sgf::write(game, &manifest.name, day, out)
        }),
    }?;
    if let Some(damaged) = walk.damaged.in_words() {
        out.flush()?;
        bail!("{damaged}. All other games were written. `arena run --fresh` plays them all anew");
    }
    Ok(count)
}

struct Walk<'a> {
    store: &'a Store,
    filter: &'a Filter,
    /// Where `stop: decided` ended tables, by key.
    ends: HashMap<String, u64>,
    damaged: DamagedGames,
}

impl Walk<'_> {
    /// Visits the games of `family` alone, each with the day on which its match began.
    fn dated(
        &mut self,
        family: Family,
        mut matches: Vec<StoredMatch>,
        format: &str,
        mut visit: impl FnMut(&Played, &str) -> Result<()>,
    ) -> Result<u64> {
        let (game, had_matches) = (family.names(), !matches.is_empty());
        matches.retain(|stored| family.has(stored.game()));
        if had_matches && matches.is_empty() {
            return Err(bad_input!(
                "{format} is for {game}, and none of the chosen games is {game}. \
             Use --format jsonl or csv"
            ));
        }
        matches.chunks(1).try_fold(0, |count, one| {
            let began = self.store.began(&one[0].plan.key)?.unwrap_or_default();
            Ok(count + self.each_game(one, |game| visit(game, stamp::day(&began)))?)
        })
    }

    /// Like the report, this leaves out games that were stored past a match's stop or cap.
    fn each_game(
        &mut self,
        matches: &[StoredMatch],
        mut visit: impl FnMut(&Played) -> Result<()>,
    ) -> Result<u64> {
        let mut count = 0;
        for stored in matches {
            let (mut stopper, mut unbroken, mut has_stopped) = (stored.stopper(), 0, false);
            let end = self.ends.get(&stored.plan.key).copied().or(stored.plan.games);
            self.store.scan(&stored.plan.key, 0..end.unwrap_or(u64::MAX), |index, game| {
                if has_stopped {
                    return Ok(());
                }
                // After a gap, nobody can say where the match would have stopped.
                if index == unbroken {
                    unbroken += 1;
                    has_stopped = stopper.push(game.mark(stored.plan.seat_of_a(index))).is_some();
                }
                if self.filter.passes(stored, index, game)
                    && let Some(played) = self.damaged.check(stored, index, game)
                {
                    count += 1;
                    visit(&played)?;
                }
                Ok(())
            })?;
        }
        Ok(count)
    }
}
