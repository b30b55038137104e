//! UCT over known positions, which also proves results (MCTS-Solver).

use std::ops::Range;

use arena_sdk::{AnyMove, Outcome, Rng, Seat, State, Status};

use crate::MAX_NODES;
use crate::tally::{Candidate, Tally, curiosity};

/// A move and the position after it. Children lie side by side, the tried ones first.
#[derive(Clone, Copy, Default)]
struct Node {
    mv: AnyMove,
    tally: Tally,
    first_child: u32,
    child_count: u16,
    tried: u16,
    proven: Option<Outcome>,
}

impl Node {
    fn tried_children(&self) -> Range<usize> {
        self.first_child as usize..self.first_child as usize + usize::from(self.tried)
    }
}

/// One move of a simulation.
#[derive(Clone, Copy)]
struct Step {
    parent: usize,
    child: usize,
    mover: Seat,
}

pub struct PositionTree {
    exploration: f32,
    solves: bool,
    nodes: Vec<Node>,
    path: Vec<Step>,
    legal: Vec<AnyMove>,
}

impl PositionTree {
    pub fn new(exploration: f32, solves: bool) -> Self {
        Self { exploration, solves, nodes: Vec::new(), path: Vec::new(), legal: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.nodes.clear();
        self.nodes.push(Node::default());
    }

    pub fn is_solved(&self) -> bool {
        self.nodes[0].proven.is_some()
    }

    pub fn candidates(&self, seat: Seat) -> impl Iterator<Item = Candidate> {
        self.nodes[self.nodes[0].tried_children()].iter().map(move |node| Candidate {
            mv: node.mv,
            tally: node.tally,
            proven: node.proven.map(|outcome| outcome.reward(seat)),
        })
    }

    /// Plays one game from `state`, the root's position with `seat` to move, and learns from it.
    pub fn simulate(&mut self, state: &mut State, seat: Seat, rng: &mut Rng) {
        let outcome = self.descend(state, seat, rng);
        self.nodes[0].tally.add(0);
        for at in (0..self.path.len()).rev() {
            let step = self.path[at];
            self.nodes[step.child].tally.add(outcome.reward(step.mover));
            if self.nodes[step.child].proven.is_some() {
                self.nodes[step.parent].proven = self.proof(step);
            }
        }
    }

    fn descend(&mut self, state: &mut State, mut mover: Seat, rng: &mut Rng) -> Outcome {
        self.path.clear();
        let mut parent = 0;
        loop {
            if self.nodes[parent].child_count == 0 {
                if self.nodes.len() >= MAX_NODES {
                    return state.play_out(rng);
                }
                self.expand(parent, state);
            }
            let child = self.select(parent, mover, rng);
            self.path.push(Step { parent, child, mover });
            let node = &mut self.nodes[child];
            match node.proven.map_or_else(|| state.play(node.mv), Status::Over) {
                Status::Over(outcome) => {
                    node.proven = self.solves.then_some(outcome);
                    return outcome;
                }
                Status::ToMove(_) if node.tally.visits == 0 => return state.play_out(rng),
                Status::ToMove(next) => (parent, mover) = (child, next),
            }
        }
    }

    fn expand(&mut self, parent: usize, state: &State) {
        self.legal.clear();
        state.push_legal(&mut self.legal);
        self.legal.truncate(u16::MAX.into());
        self.nodes[parent].first_child = self.nodes.len() as u32;
        self.nodes[parent].child_count = self.legal.len() as u16;
        self.nodes.extend(self.legal.iter().map(|&mv| Node { mv, ..Node::default() }));
    }

    /// A random untried child, or else the one with the highest bound.
    fn select(&mut self, parent: usize, mover: Seat, rng: &mut Rng) -> usize {
        let node = self.nodes[parent];
        let tried = node.tried_children();
        if node.tried < node.child_count {
            self.nodes
                .swap(tried.end, tried.end + rng.below((node.child_count - node.tried).into()));
            self.nodes[parent].tried += 1;
            return tried.end;
        }
        let curiosity = curiosity(self.exploration, node.tally.visits);
        let mut best = (f32::MIN, 0);
        for (at, child) in self.nodes[tried.clone()].iter().enumerate() {
            let bound = match child.proven {
                None => child.tally.upper_bound(curiosity),
                // A draw is worth its half point, and a loss less than any open move.
                Some(outcome) => 0.5 + outcome.reward(mover) as f32,
            };
            if bound > best.0 {
                best = (bound, at);
            }
        }
        tried.start + best.1
    }

    /// The parent's result, once a child is a proven win or all its children are proven.
    fn proof(&self, Step { parent, child, mover }: Step) -> Option<Outcome> {
        let (parent, mut best) = (&self.nodes[parent], self.nodes[child].proven?);
        if best == Outcome::won_by(mover) {
            return Some(best);
        }
        for sibling in &self.nodes[parent.tried_children()] {
            best = std::cmp::max_by_key(best, sibling.proven?, |outcome| outcome.reward(mover));
        }
        (parent.tried == parent.child_count).then_some(best)
    }
}
