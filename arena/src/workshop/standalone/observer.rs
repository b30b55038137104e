use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use crate::play::Fault;
use crate::play::player::{End, Player, Reply, Start, Turn};

/// What was seen of one of an agent's moves.
pub struct Observation {
    /// An index into the game's moves.
    pub ply: usize,
    pub took: Duration,
    pub explanation: Option<String>,
}

/// An agent's moves in the present game, which can be read while the referee holds the player.
pub type Observations = Rc<RefCell<Vec<Observation>>>;

pub(super) struct Observer {
    pub(super) player: Box<dyn Player>,
    pub(super) seen: Observations,
}

impl Player for Observer {
    fn start(&mut self, start: &Start) -> Result<(), Fault> {
        self.seen.borrow_mut().clear();
        self.player.start(start)
    }

    fn choose(&mut self, turn: &Turn) -> Result<Reply, Fault> {
        let began = Instant::now();
        let reply = self.player.choose(turn);
        let seen = Observation { ply: turn.moves.len(), took: began.elapsed(), explanation: None };
        self.seen.borrow_mut().push(seen);
        reply
    }

    fn end(&mut self, end: &End) -> Result<bool, Fault> {
        self.player.end(end)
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
