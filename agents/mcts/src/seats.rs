//! Search in a game of any kind, with a tree for each seat (multiple-observer ISMCTS).
//!
//! Each simulation starts from a new sample, with new chance. A seat's node stands for all that the seat
//! has done and seen since the root. So no seat acts on a die to come, a hidden card or a simultaneous
//! move.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use arena_sdk::abi::ARENA_MAX_SEATS;
use arena_sdk::{AnyGame, AnyMove, GameFacts, Rng, State, Turn};

use crate::decision::{Choice, Decision, Pick};

/// The trees stop growing here, and the search goes on.
const MAX_NODES: usize = 1 << 19;

type FixedHasher = BuildHasherDefault<DefaultHasher>;

struct Step {
    node: usize,
    seat: usize,
    pick: Pick,
}

pub struct SeatTrees {
    facts: GameFacts,
    exploration: f64,
    nodes: Vec<Decision>,
    by_knowledge: HashMap<u64, usize, FixedHasher>,
    root_moves: Vec<AnyMove>,
    /// The lowest and the highest worth that each seat has had. Bounds may be far wider.
    ranges: Vec<[f64; 2]>,
    path: Vec<Step>,
    legal: Vec<AnyMove>,
    view: Vec<u8>,
}

impl SeatTrees {
    pub fn new(facts: &GameFacts, exploration: f64) -> Self {
        let (nodes, by_knowledge, root_moves, ranges, path, legal, view) = Default::default();
        let facts = facts.clone();
        Self { facts, exploration, nodes, by_knowledge, root_moves, ranges, path, legal, view }
    }

    /// `root` is a sample of the position.
    pub fn begin(&mut self, turn: &mut Turn<AnyGame>, root: &State, simulations: Option<u32>) {
        self.root_moves = turn.legal().collect();
        let (count, is_simultaneous) = (self.root_moves.len(), root.movers().count_ones() > 1);
        let mut node = Decision::new(count, is_simultaneous, turn.rng());
        if simulations.is_some_and(|simulations| count <= simulations as usize) {
            node.try_all_first();
        }
        self.nodes.clear();
        self.nodes.push(node);
        self.by_knowledge.clear();
        self.ranges = vec![[f64::INFINITY, f64::NEG_INFINITY]; self.facts.seats];
    }

    /// The root's moves, with the one to play first.
    pub fn choices(&self, rng: &mut Rng) -> Vec<Choice> {
        self.nodes[0].choices(&self.root_moves, rng)
    }

    /// Plays one game from `state`, a sample of the root with `seat` to move, and learns from it.
    pub fn simulate(&mut self, state: &mut State, seat: usize, rng: &mut Rng) {
        self.descend(state, seat, rng);
        state.finish(rng);
        let mut worths = [0.0; ARENA_MAX_SEATS];
        for (seat, [low, high]) in self.ranges.iter_mut().enumerate() {
            worths[seat] = worth(state, seat, &self.facts);
            (*low, *high) = (low.min(worths[seat]), high.max(worths[seat]));
        }
        for Step { node, seat, pick } in self.path.drain(..) {
            self.nodes[node].learn(pick, worths[seat]);
        }
    }

    /// Each seat follows its tree and adds one node. It ends when the searcher has added its own.
    fn descend(&mut self, state: &mut State, searcher: usize, rng: &mut Rng) {
        // What each seat knows, or `None` once it has left its tree.
        let mut known = [Some(0); ARENA_MAX_SEATS];
        // The moves that all have seen, and with them the simultaneous ones that are not yet shown.
        let (mut shown, mut made, mut waiting) = (0, 0, 0);
        let mut next = Some(searcher);
        while let (Some(seat), Some(_)) = (next, known[searcher]) {
            let movers = state.movers().count_ones();
            self.legal.clear();
            let node = if self.path.is_empty() {
                self.legal.extend(&self.root_moves);
                Some(0)
            } else {
                state.push_legal(&mut self.legal);
                self.node_for(state, seat, &mut known[seat], shown, rng)
            };
            let mv = match node {
                Some(node) => self.pick(node, seat, rng),
                None => rng.pick(&self.legal),
            };
            known[seat] = known[seat].map(|before| hash((before, mv)));
            (made, waiting) = (hash((made, mv)), (waiting + 1) % movers.max(1));
            if waiting == 0 && !self.facts.hidden {
                shown = made;
            }
            next = state.advance(mv);
        }
    }

    /// Adds what `seat` now sees to what it knows. A seat that has no choice needs no node.
    fn node_for(
        &mut self,
        state: &State,
        seat: usize,
        known: &mut Option<u64>,
        shown: u64,
        rng: &mut Rng,
    ) -> Option<usize> {
        let before = known.filter(|_| self.legal.len() > 1)?;
        // Otherwise the moves tell everything.
        if self.facts.hidden || self.facts.chance {
            state.read_view(seat, &mut self.view);
        }
        let key = hash((seat, before, shown, &self.view, &self.legal));
        let found = self.by_knowledge.get(&key).copied();
        *known = found.map(|_| key);
        if found.is_some() || self.nodes.len() >= MAX_NODES {
            return found;
        }
        self.by_knowledge.insert(key, self.nodes.len());
        self.nodes.push(Decision::new(self.legal.len(), state.movers().count_ones() > 1, rng));
        Some(self.nodes.len() - 1)
    }

    fn pick(&mut self, node: usize, seat: usize, rng: &mut Rng) -> AnyMove {
        let [low, high] = self.ranges[seat];
        let spread = if high > low { high - low } else { 1.0 };
        let pick = self.nodes[node].pick(self.exploration * spread, rng);
        self.path.push(Step { node, seat, pick });
        self.legal[self.nodes[node].place_of(pick)]
    }
}

/// A seat's return where the amount matters, and else the share of the others that it is ahead of.
fn worth(end: &State, seat: usize, facts: &GameFacts) -> f64 {
    let own = end.value(seat);
    if facts.amounts || facts.seats == 1 {
        return own;
    }
    let others = (0..facts.seats).filter(|&other| other != seat).map(|other| end.value(other));
    let halves: u32 = others.map(|other| u32::from(own > other) + u32::from(own >= other)).sum();
    f64::from(halves) / (2 * (facts.seats - 1)) as f64
}

fn hash(value: impl Hash) -> u64 {
    FixedHasher::default().hash_one(value)
}
