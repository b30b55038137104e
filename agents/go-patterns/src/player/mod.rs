//! The player: tree search over the whole board, guided by local reading and by patterns.

mod local;
mod playout;
mod priors;
mod shapes;
#[cfg(test)]
mod tests;
mod tree;
mod trial;

use std::fmt::Write;
use std::time::Instant;

use arena_games::Rng;
use arena_games::go::{GoView, Move, Points};

use crate::patterns::Library;
use crate::position::Position;
use local::Local;
use tree::{Candidate, Tree, leads};
use trial::Trial;

const MOVES_EXPLAINED: usize = 5;
const SIMULATIONS_A_CHECK: u32 = 16;

/// What the player may use for one move.
pub struct Player<'a> {
    pub library: &'a Library,
    pub simulations: u32,
    pub deadline: Option<Instant>,
    /// Positions for the life-and-death solver.
    pub reading: u64,
}

/// A move and the reasons for it.
pub struct Thought {
    pub mv: Move,
    /// The share of the simulations that the move won, if there were any.
    pub score: Option<f32>,
    simulations: u32,
    candidates: Vec<Candidate>,
    local: Local,
}

impl Player<'_> {
    pub fn think(&self, view: &GoView, legal: &[Move], rng: &mut Rng) -> Thought {
        if Points::<2>::holds(view.size.into(), view.size.into()) {
            self.think_in::<2>(view, legal, rng)
        } else {
            self.think_in::<6>(view, legal, rng)
        }
    }

    fn think_in<const W: usize>(&self, view: &GoView, legal: &[Move], rng: &mut Rng) -> Thought {
        let root = Trial::<W>::new(view);
        let points_of =
            |moves: &[Move]| moves.iter().filter_map(|mv| mv.index::<W>()).collect::<Points<W>>();
        let sensible = root.sensible() & points_of(legal);
        let is_ahead = leads(&root, view.komi);
        if sensible.is_empty() || (is_ahead && (view.passes == 1 || view.moves_left() == 1)) {
            return Thought {
                mv: Move::PASS,
                score: None,
                simulations: 0,
                candidates: vec![],
                local: Local::default(),
            };
        }
        let local =
            Local::read(&Position::from_view(view), view.last(), self.library, self.reading);
        let points = sensible - points_of(&local.pruned);
        // The board is scored as it stands, so a side that is behind passes only to avoid harm.
        let may_pass = is_ahead || points.iter().all(|index| root.self_atari(index).is_some());
        let mut tree = Tree::new(root, view.komi, points, |mv| local.prior(mv), may_pass);
        let simulations = self.search(&mut tree, rng);
        let candidates = tree.candidates();
        Thought {
            mv: candidates[0].mv,
            score: Some(candidates[0].score),
            simulations,
            candidates,
            local,
        }
    }

    /// Stops early when the best move can no longer be overtaken.
    fn search<const W: usize>(&self, tree: &mut Tree<W>, rng: &mut Rng) -> u32 {
        for done in 1..=self.simulations {
            tree.simulate(rng);
            let is_late = || self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
            let is_decided = || match tree.candidates().as_slice() {
                [best, next, ..] => best.visits - next.visits > self.simulations - done,
                _ => true,
            };
            if is_late()
                || (done % SIMULATIONS_A_CHECK == 0 && 2 * done > self.simulations && is_decided())
            {
                return done;
            }
        }
        self.simulations
    }
}

impl Thought {
    pub fn explain(&self) -> String {
        if self.candidates.is_empty() {
            return "Passed: that wins the game, or only its own eyes are left to fill.".to_owned();
        }
        let mut text = format!("Chose {} after {} simulations.", self.mv, self.simulations);
        for Candidate { mv, visits, score } in self.candidates.iter().take(MOVES_EXPLAINED) {
            let _ = write!(text, "\n{:>6}  {visits} visits, scoring {score:.2}", mv.to_string());
        }
        let _ = self.local.explain(&mut text);
        text
    }
}
