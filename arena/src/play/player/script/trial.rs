//! One turn before play, which counts for nothing.

use std::time::Duration;

use crate::config::settings::TimeControl;
use crate::play::Game;
use crate::play::player::{Mode, Player, Start, Turn, TurnTime};
use crate::play::rules::{LoadedGame, OutsideState, State};

/// What an agent that goes by the clock is told. It may take as long as a start-up besides.
const TIME_TO_THINK: Duration = Duration::from_millis(500);

/// Whether `player` answers the first real choice of a game from outside. `None` if that says nothing of
/// the player: there is no choice, or the game fails, which the run will report.
pub fn one_turn(player: &mut dyn Player, game: &Game, time: TimeControl) -> Option<bool> {
    let loaded = LoadedGame::get(game).ok()?;
    let (mut state, mut moves) = (OutsideState::start(&loaded, 0).ok()?, Vec::new());
    while let &[forced] = state.legal() {
        state.play(forced).ok()?;
        moves.push(forced);
    }
    moves.truncate(if game.info.hidden { 0 } else { moves.len() - state.pending_moves() });
    let (seat, legal, mut view) = (state.to_move()?, state.legal().to_vec(), String::new());
    state.write_view_in(seat, player.view_form(), &mut view).ok()?;
    let margin = time.off_clock_limit();
    let limit = margin.map(|_| TIME_TO_THINK);
    let time = &TurnTime { limit, margin: margin.unwrap_or_default(), ..TurnTime::default() };
    let position = &State::Outside(state.into());
    player.start(&Start { seat, seed: 0, mode: Mode::default(), position: "" }).ok()?;
    let turn = Turn { seat, position, view: view.as_bytes(), legal: &legal, moves: &moves, time };
    let has_moved = player.choose(&turn).is_ok();
    loaded.failure().is_none().then_some(has_moved)
}
