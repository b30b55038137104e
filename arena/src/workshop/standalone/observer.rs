use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::{Duration, Instant};

use crate::play::Fault;
use crate::play::player::{End, Player, Reply, Start, Turn};

/// What was seen of one of an agent's moves.
pub struct Observation {
    /// An index into the game's moves.
    pub ply: usize,
    pub seat: usize,
    /// What a game from outside calls the move, if it was legal.
    pub name: Option<String>,
    /// Whether it answered with a legal move.
    pub has_moved: bool,
    pub took: Duration,
    pub explanation: Option<String>,
}

/// An agent's moves in the present game, which can be read while the referee holds the player.
pub type Observations = Rc<RefCell<Vec<Observation>>>;

pub(super) struct Observer {
    pub(super) player: Box<dyn Player>,
    pub(super) seen: Observations,
    pub(super) is_called_off: Rc<Cell<bool>>,
}

impl Player for Observer {
    fn announce(&mut self, deal: &str, title: &str) {
        self.player.announce(deal, title);
    }

    fn start(&mut self, start: &Start) -> Result<(), Fault> {
        self.seen.borrow_mut().clear();
        self.player.start(start)
    }

    fn choose(&mut self, turn: &Turn) -> Result<Reply, Fault> {
        if self.is_called_off.get() {
            return Ok(Reply::Resign);
        }
        let began = Instant::now();
        let reply = self.player.choose(turn);
        let (took, outside) = (began.elapsed(), turn.position.outside());
        // The referee hears of it if the game fails here.
        let name = match (&reply, outside) {
            (Ok(Reply::Move { code, .. }), Some(state)) if turn.legal.contains(code) => {
                state.move_name(*code).ok()
            }
            _ => None,
        };
        let ply = outside.map_or(turn.moves.len(), |state| state.moves_played());
        let has_moved = matches!(&reply, Ok(Reply::Move { code, .. }) if turn.legal.contains(code));
        let seen = Observation { ply, seat: turn.seat, name, has_moved, took, explanation: None };
        self.seen.borrow_mut().push(seen);
        reply
    }

    fn end(&mut self, end: &End) -> Result<bool, Fault> {
        self.player.end(end)
    }

    fn needs_view(&self) -> bool {
        self.player.needs_view()
    }

    fn view_form(&self) -> Option<&str> {
        self.player.view_form()
    }

    fn explain(&mut self) -> Result<Option<String>, Fault> {
        let text = self.player.explain()?;
        if let Some(last) = self.seen.borrow_mut().last_mut() {
            last.explanation = text.clone().filter(|text| !text.is_empty());
        }
        Ok(text)
    }

    fn save(&mut self) -> Result<(), Fault> {
        self.player.save()
    }

    fn saves(&self) -> bool {
        self.player.saves()
    }

    fn take_off_clock_time(&mut self) -> Duration {
        self.player.take_off_clock_time()
    }

    fn take_warnings(&mut self) -> Vec<String> {
        self.player.take_warnings()
    }
}
