//! The game so far, for taking moves back, asking for a hint and marking the last move.

use std::cell::Cell;
use std::rc::Rc;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::config::settings::Opening;
use crate::play::player::{End, Mode, Player, Reply, Start, Turn};
use crate::play::referee::Seating;
use crate::play::rules::State;
use crate::play::{Fault, Game, Launch};
use crate::workshop::standalone::Instance;

/// A game, and the position or deal that it began with.
#[derive(Clone)]
pub(super) struct Beginning {
    pub game: Game,
    pub position: String,
}

impl Beginning {
    pub fn after(&self, moves: &[u32]) -> Result<State> {
        let mut state = State::new(&self.game, &self.position)?;
        moves.iter().try_for_each(|&code| state.play(code).map(drop))?;
        Ok(state)
    }

    /// All moves that led to `state`. A game from outside keeps some from those `told` to a seat.
    pub fn moves_to(&self, state: &State, told: &[u32]) -> Result<Vec<u32>> {
        let Some(state) = state.outside().filter(|it| it.moves_played() != told.len()) else {
            return Ok(told.to_vec());
        };
        let mut again = self.after(&[])?;
        state.history().moves().map(|(_, text)| again.play_text(text)).collect()
    }
}

/// Another instance of the agent, which knows only what the person's seat does.
pub(super) struct Adviser {
    pub launch: Launch,
    pub seed: u64,
    /// Its private copy of the state.
    pub _state: Option<TempDir>,
}

impl Adviser {
    /// Its move in `seat` after `moves`, with its reasons. It plays a game that ends with that move.
    pub fn advise(
        &self,
        start: &Beginning,
        moves: Vec<u32>,
        seat: usize,
    ) -> Result<(u32, Option<String>)> {
        let (is_over, ply) = (Rc::<Cell<bool>>::default(), moves.len());
        let mut instance =
            Instance::of_agent(&self.launch, Box::new(Resigner(is_over.clone())), is_over)?;
        let mode = Mode { explain: true, ..Mode::default() };
        let seating =
            |one| Seating { player: usize::from(one != seat), agent: 0, seed: self.seed, mode };
        let seatings: Vec<Seating> = (0..start.game.info.seats()).map(seating).collect();
        let opening = Opening { position: start.position.clone(), moves };
        let record = instance.play(&start.game, opening, &seatings)?;
        let reasons = instance
            .seen
            .borrow()
            .first()
            .filter(|it| it.has_moved)
            .map(|it| it.explanation.clone());
        let advice = record.moves.get(ply).copied().zip(reasons);
        advice.with_context(|| format!("{} gave no move", self.launch.name))
    }
}

/// Resigns, and has the agent do so too.
struct Resigner(Rc<Cell<bool>>);

impl Player for Resigner {
    fn start(&mut self, _: &Start) -> Result<(), Fault> {
        Ok(())
    }

    fn choose(&mut self, _: &Turn) -> Result<Reply, Fault> {
        self.0.set(true);
        Ok(Reply::Resign)
    }

    fn end(&mut self, _: &End) -> Result<bool, Fault> {
        Ok(false)
    }
}
