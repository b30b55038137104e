//! Plays the random games, and plays them again.

use std::sync::Arc;

use arena_games::Rng;

use super::trace::{Sight, Trace};
use super::{Finding, Suite};
use crate::base::text::counted;
use crate::play::rules::{GameResult, LoadedGame, OutsideState, hash};

/// Without `--games`, either count is enough. Neither depends on the machine.
const USUAL_GAMES: u64 = 100;
const USUAL_MOVES: usize = 2000;
/// With chance, so many games in a row make the same choices, so that some look alike.
const ALIKE: u64 = 10;
/// The optional calls are tried in so many positions.
const TRIED_POSITIONS: usize = 200;

pub(super) fn play(suite: &mut Suite) -> GameResult<Finding> {
    let (game, wanted) = (suite.start()?, suite.options.games);
    let mut rng = Rng::new(hash(&suite.options.seed.0));
    let (mut moves, mut choices) = (0, 0);
    for number in 0..wanted.unwrap_or(USUAL_GAMES) {
        if wanted.is_none() && moves >= USUAL_MOVES {
            break;
        }
        if number % ALIKE == 0 || !suite.game.info.chance {
            choices = rng.next_u64();
        }
        // A short seed is easy to type.
        let seed = rng.next_u64() % 1_000_000_000;
        let trace = play_one(suite, &game, seed, choices, TRIED_POSITIONS.saturating_sub(moves))?;
        moves += trace.moves.len();
        suite.traces.push(trace);
    }
    let games = counted(suite.traces.len() as u64, "random game");
    let lengths = || suite.traces.iter().map(|trace| trace.moves.len());
    let (least, most) = (lengths().min().unwrap_or(0), lengths().max().unwrap_or(0));
    if most == 0 {
        let what = "it is over before the first move. Let `to_move` give a seat after `start`";
        return Err(suite.fault(&suite.traces[0], 0, what));
    }
    let from = if least < most { format!("{least} to ") } else { String::new() };
    Ok(Finding::Passed(format!("{games} of {from}{}", counted(most as u64, "move"))))
}

fn play_one(
    suite: &Suite,
    game: &Arc<LoadedGame>,
    seed: u64,
    choices: u64,
    tried_positions: usize,
) -> GameResult<Trace> {
    let (mut state, mut rng) = (OutsideState::start(game, seed)?, Rng::new(choices));
    let mut trace = Trace { seed, moves: Vec::new(), sights: Vec::new() };
    loop {
        trace.sights.push(Sight::of(&state)?);
        let ply = trace.moves.len();
        if tried_positions > 0 && (ply < tried_positions || state.to_move().is_none()) {
            try_optional_calls(suite, &trace, &state)?;
        }
        if state.to_move().is_none() {
            return Ok(trace);
        }
        let code = rng.pick(state.legal());
        trace.moves.push((code, state.move_text(code)?));
        state.play(code)?;
    }
}

fn try_optional_calls(suite: &Suite, trace: &Trace, state: &OutsideState) -> GameResult<()> {
    state.key()?;
    state.legal().last().map(|&code| state.move_name(code)).transpose()?;
    for seat in [None, state.to_move().or(Some(0))] {
        let Some(picture) = state.draw(seat)? else { continue };
        if !(picture["text"].is_string()
            || picture["svg"].is_string()
            || picture["grid"].is_array())
        {
            let what = "its picture has no `text`, `grid` or `svg`. Give it one";
            return Err(suite.fault(trace, trace.moves.len(), what));
        }
    }
    Ok(())
}

pub(super) fn repeat(suite: &mut Suite) -> GameResult<Finding> {
    // Backwards, so that whatever one game leaves to the next is another thing.
    let game = suite.start()?;
    for trace in suite.traces.iter().rev() {
        if let Some((ply, difference)) = trace.follow(&mut trace.reach(&game, 0)?, 0)? {
            let what = format!(
                "the same seed and moves gave another game. Take all chance from the seed (in Python, \
                 from `self.rng`), set everything anew in `start`, and let no view or picture change \
                 anything\nThis time {difference}"
            );
            return Err(suite.fault(trace, ply, what));
        }
    }
    // Some agents ask for no views.
    let game = suite.start()?;
    for trace in &suite.traces {
        let mut state = trace.reach(&game, 0)?;
        for (ply, expected) in trace.sights.iter().enumerate() {
            let next = trace.moves.get(ply);
            let sight =
                if next.is_some() { Sight::without_views(&state) } else { Sight::of(&state) };
            if let Some(difference) = sight?.difference(expected) {
                let what = format!(
                    "the game went otherwise when nobody looked at it. Let no view or picture change \
                     anything, or draw from the game's chance\nThis time {difference}"
                );
                return Err(suite.fault(trace, ply, what));
            }
            next.map(|(code, _)| state.play(*code)).transpose()?;
        }
    }
    Ok(Finding::Passed(String::new()))
}
