//! The built-in game is the reference for the rules, and plain minimax over it for the solver.

mod belief;
mod endgame;
mod play;
mod rules;

use arena_sdk::games::durak::{Durak, DurakView, Move};
use arena_sdk::games::{Game, MoveCode};
use arena_sdk::{Rng, Seat};

use crate::deadline::Deadline;
use crate::rules::Public;
use crate::search::{Searcher, Thought};

/// A built-in game with its moves so far.
#[derive(Clone)]
struct Played {
    game: Durak,
    moves: Vec<u8>,
}

impl Played {
    fn new(rng: &mut Rng) -> Played {
        Played { game: Durak::shuffled(rng), moves: Vec::new() }
    }

    /// The mover's view, until the game is over.
    fn view(&self) -> Option<DurakView> {
        self.game.status().to_move().map(|seat| self.game.view(seat))
    }

    fn play(&mut self, code: u8) {
        let mv = Move::from_code(code.into()).unwrap();
        assert!(self.game.is_legal(mv), "{mv}");
        self.game.play(mv);
        self.moves.push(code);
    }

    fn random_move(&self, rng: &mut Rng) -> u8 {
        rng.pick(&self.game.legal_moves()).code() as u8
    }

    /// The move of `durak-greedy`.
    fn cheapest_move(&self) -> u8 {
        let trump = self.view().unwrap().trump();
        let cost = |&mv: &Move| (mv.card().is_none_or(|card| card.suit() == trump), mv);
        self.game.legal_moves().iter().copied().min_by_key(cost).unwrap().code() as u8
    }

    fn think(&self, searcher: &mut Searcher, deadline: Deadline, rng: &mut Rng) -> Thought {
        let view = self.view().unwrap();
        searcher.think(&Public::of(&view), view.hand, &self.moves, deadline, rng)
    }

    fn hands(&self) -> [u64; 2] {
        Seat::BOTH.map(|seat| self.game.view(seat).hand)
    }
}
