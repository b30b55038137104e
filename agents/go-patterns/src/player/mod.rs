//! The player: tree search over the whole board, guided by local reading and by patterns.

mod adaptation;
mod features;
mod learning;
mod local;
mod lottery;
mod ownership;
mod playout;
mod policy;
mod priors;
#[cfg(test)]
mod tests;
mod tree;
mod trial;

use std::fmt::Write;
use std::time::{Duration, Instant};

use arena_games::Rng;
use arena_games::go::{GoView, Move, Points};

use crate::patterns::Library;
use crate::position::Position;
use adaptation::Adaptation;
pub use learning::Practice;
use local::Local;
use ownership::Ownership;
pub use policy::Policy;
use tree::{Candidate, Node, Tree, leads};
use trial::Trial;

const MOVES_EXPLAINED: usize = 5;
const SIMULATIONS_A_CHECK: u32 = 16;
/// The plain playouts that show the priors who owns each point.
const SURVEY: u32 = 48;
/// They may take one part in this many of a move's budget.
const SURVEY_SHARE: u32 = 8;

/// What the player may use for one move.
#[derive(Clone, Copy)]
pub struct Player<'a> {
    pub library: &'a Library,
    pub policy: &'a Policy,
    pub simulations: u32,
    pub time: Option<Duration>,
    /// Positions for the life-and-death solver.
    pub reading: u64,
    /// The komi that it plays for.
    pub komi: f32,
    /// Whether its thoughts are to be learned from.
    pub is_learning: bool,
}

/// The position to move in.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub view: &'a GoView,
    /// The game so far.
    pub moves: &'a [Move],
    pub legal: &'a [Move],
}

impl Situation<'_> {
    fn before_last(&self) -> Option<Move> {
        self.moves.iter().rev().nth(1).copied()
    }
}

/// A move and the reasons for it.
pub struct Thought {
    pub mv: Move,
    /// The share of the simulations that the move won, if there were any.
    pub score: Option<f32>,
    simulations: u32,
    candidates: Vec<Candidate>,
    local: Local,
    /// Who owned each point after the survey, and after the search, if it is learning.
    ownership: Option<[Ownership; 2]>,
    memory: Memory,
}

/// What the next search can go on with.
#[derive(Default)]
struct Memory {
    moves: Vec<Move>,
    komi: f32,
    nodes: Vec<Node>,
    adaptation: Adaptation,
}

impl Player<'_> {
    /// `earlier` is its last thought in this game.
    pub fn think(&self, situation: Situation, earlier: Option<&Thought>, rng: &mut Rng) -> Thought {
        if is_small(situation.view) {
            self.think_in::<2>(situation, earlier, rng)
        } else {
            self.think_in::<6>(situation, earlier, rng)
        }
    }

    fn think_in<const W: usize>(
        &self,
        situation: Situation,
        earlier: Option<&Thought>,
        rng: &mut Rng,
    ) -> Thought {
        let (start, Situation { view, moves, legal }) = (Instant::now(), situation);
        let root = Trial::<W>::new(view, situation.before_last());
        let sensible = root.sensible() & points_of(legal);
        let is_ahead = leads(&root, view.komi);
        if sensible.is_empty() || (is_ahead && (view.passes == 1 || view.moves_left() == 1)) {
            return Thought::without_search(Move::PASS);
        }
        let local =
            Local::read(&Position::from_view(view), view.last(), self.library, self.reading);
        let points = sensible - points_of(&local.pruned);
        // The board is scored as it stands, so a side that is behind passes only to avoid harm.
        let may_pass = is_ahead || points.iter().all(|point| root.is_self_atari(point));

        let mut survey = Ownership::new::<W>();
        while survey.games < SURVEY.min(self.simulations / SURVEY_SHARE)
            && self.time.is_none_or(|time| start.elapsed() < time / SURVEY_SHARE)
        {
            survey.sample(&root, &self.policy.playout, rng);
        }
        let mut tree = Tree::new(root, self.komi, (self.policy, &survey), points, may_pass);
        if let Some(Thought { memory, .. }) = earlier.filter(|it| it.memory.komi == self.komi)
            && let Some(since) = moves.strip_prefix(memory.moves.as_slice())
        {
            tree.inherit(&memory.nodes, since);
            tree.adaptation.clone_from(&memory.adaptation);
        }
        tree.suppose(|mv| local.supposed(mv));
        tree.ownership = self.is_learning.then(Ownership::new::<W>);
        let simulations = self.search(&mut tree, survey.games, start, rng);
        let candidates = tree.candidates();
        let Tree { ownership, nodes, adaptation, .. } = tree;
        Thought {
            mv: candidates[0].mv,
            score: Some(candidates[0].score),
            simulations,
            candidates,
            local,
            ownership: ownership.map(|ownership| [survey, ownership]),
            memory: Memory { moves: moves.to_vec(), komi: self.komi, nodes, adaptation },
        }
    }

    /// Stops early when the best move can no longer be overtaken.
    fn search<const W: usize>(
        &self,
        tree: &mut Tree<W>,
        surveyed: u32,
        start: Instant,
        rng: &mut Rng,
    ) -> u32 {
        for done in surveyed + 1..=self.simulations {
            tree.simulate(rng);
            let is_late = || self.time.is_some_and(|time| start.elapsed() >= time);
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

/// Whether the board fits the narrow bitboards, which are about three times as quick.
fn is_small(view: &GoView) -> bool {
    Points::<2>::holds(view.size.into(), view.size.into())
}

fn points_of<const W: usize>(moves: &[Move]) -> Points<W> {
    moves.iter().filter_map(|mv| mv.index::<W>()).collect()
}

impl Thought {
    fn without_search(mv: Move) -> Self {
        let (local, memory) = Default::default();
        Self { mv, score: None, simulations: 0, candidates: vec![], local, ownership: None, memory }
    }

    pub fn explain(&self) -> String {
        if self.candidates.is_empty() {
            return match self.mv {
                Move::PASS => "Passed: that wins the game, or only its own eyes are left to fill.",
                _ => "Drawn by its prior, to vary the training games.",
            }
            .to_owned();
        }
        let mut text = format!("Chose {} after {} simulations.", self.mv, self.simulations);
        for Candidate { mv, visits, score, prior } in self.candidates.iter().take(MOVES_EXPLAINED) {
            let (mv, percent) = (mv.to_string(), 100.0 * prior);
            let _ = write!(
                text,
                "\n{mv:>6}  {visits} visits, scoring {score:.2}, with a prior of {percent:.1}%"
            );
        }
        let _ = self.local.explain(&mut text);
        text
    }
}
