use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use crate::bad_input;
use crate::base::hash;
use crate::config::openings;
use crate::config::settings::{Opening, OpeningOrder, OpeningSource};
use crate::play::Game;
use crate::play::referee::{Dealer, Deals, Lines, Stream};
use crate::play::rules::{LoadedGame, State};
use crate::run::roster::Field;
use crate::store::workspace::Workspace;

/// How every match of an event is dealt.
pub(super) struct EventDeals {
    pub(super) deals: Deals,
    /// The same, for a match's key.
    pub(super) terms: Value,
    pub(super) book_size: Option<u64>,
}

impl EventDeals {
    pub(super) fn new(field: &Field, stream: Stream, workspace: &Workspace) -> Result<Self> {
        let Field { settings, place, .. } = field;
        let game = field.game.isolated();
        let repeat = settings.openings.as_ref().and_then(|openings| openings.repeat);
        let mut deals = Deals {
            stream: stream.branch("rated"),
            lines: Lines::None,
            games_per_deal: settings.games_per_deal(),
            repeat,
            first_opening: 0,
        };
        let (mut lines, mut book_size) = (Value::Null, None);
        match settings.openings.as_ref().map(|openings| (&openings.source, openings.order)) {
            None | Some((OpeningSource::RandomMoves(0), _)) => {}
            Some((&OpeningSource::RandomMoves(plies), _)) => {
                (deals.lines, lines) = (Lines::RandomMoves(plies), plies.into());
                if Dealer::new(&game, &deals, &[])?.opening(0)?.moves.len() < plies {
                    return Err(bad_input!(
                        "{place}: {} is over within {plies} random moves. Lower `random_moves`",
                        settings.game.name()
                    ));
                }
            }
            Some((OpeningSource::File { path, plies }, order)) => {
                let mut book = match game.is_built_in() {
                    true => openings::read(path, &settings.game, *plies)?,
                    false => read_lines(path, &game, *plies)?,
                };
                // An opening that stands twice would be counted as two trials.
                let mut seen = HashSet::new();
                book.retain(|opening| seen.insert(opening.clone()));
                if order == OpeningOrder::Random {
                    stream.branch("book").rng(0).shuffle(&mut book);
                }
                let json = serde_json::to_vec(&book)?;
                (deals.lines, lines) =
                    (Lines::Book(workspace.file("json", &json)?), hash::of_bytes(&json).into());
                book_size = Some(book.len() as u64);
            }
        }
        LoadedGame::release_all();
        Ok(Self { deals, terms: json!([settings.paired, repeat, lines]), book_size })
    }
}

/// The book of a game from outside: a list of moves on each line.
fn read_lines(path: &Path, game: &Game, plies: Option<usize>) -> Result<Vec<Opening>> {
    let (file, mut state, mut book) = (path.display(), State::new(game, "")?, Vec::new());
    for (number, line) in openings::lines_of(path)? {
        state.restart("")?;
        let mut moves = state.play_line(&line).with_context(|| format!("{file}, line {number}"))?;
        let is_cut = plies.is_some_and(|plies| plies < moves.len());
        if state.to_move().is_none() && !is_cut {
            return Err(bad_input!(
                "{file}, line {number}: the game is over. Set `plies` to start from fewer moves"
            ));
        }
        moves.truncate(plies.unwrap_or(usize::MAX));
        book.push(Opening { position: String::new(), moves });
    }
    Ok(book)
}
