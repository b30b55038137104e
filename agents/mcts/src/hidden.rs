//! Information set search (single-observer ISMCTS).
//!
//! Each simulation deals the unseen cards anew, but all share one tree of public moves. So the
//! agent cannot plan to act on cards that it will not know.

use arena_sdk::{AnyMove, Outcome, Rng, Seat, State, Status};

use crate::MAX_NODES;
use crate::tally::{Candidate, Tally, curiosity};

/// The root is nobody's child, so its index ends a list.
const END: u32 = 0;

/// A move after a line of moves. Children form a list, as each deal may add some.
#[derive(Clone, Copy, Default)]
struct Node {
    mv: AnyMove,
    tally: Tally,
    /// How often the move was legal when its parent was visited.
    chances: u32,
    first_child: u32,
    next_sibling: u32,
}

pub struct InformationSetTree {
    exploration: f32,
    nodes: Vec<Node>,
    path: Vec<(usize, Seat)>,
    untried: Vec<AnyMove>,
}

impl InformationSetTree {
    pub fn new(exploration: f32) -> Self {
        Self { exploration, nodes: Vec::new(), path: Vec::new(), untried: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.nodes.clear();
        self.nodes.push(Node::default());
    }

    pub fn candidates(&self) -> impl Iterator<Item = Candidate> {
        let node_at = |index| (index != END).then(|| &self.nodes[index as usize]);
        std::iter::successors(node_at(self.nodes[0].first_child), move |n| node_at(n.next_sibling))
            .map(|node| Candidate { mv: node.mv, tally: node.tally, proven: None })
    }

    /// Plays one game from `state`, a sample of the root, and learns from it.
    pub fn simulate(&mut self, state: &mut State, rng: &mut Rng) {
        let outcome = self.descend(state, rng);
        for (node, mover) in self.path.drain(..) {
            self.nodes[node].tally.add(outcome.reward(mover));
        }
    }

    fn descend(&mut self, state: &mut State, rng: &mut Rng) -> Outcome {
        let (mut node, mut status) = (0, state.status());
        while let Status::ToMove(mover) = status {
            let Some(child) = self.select(node, state, rng) else { break };
            self.path.push((child, mover));
            (node, status) = (child, state.play(self.nodes[child].mv));
            if self.nodes[child].tally.visits == 0 {
                break;
            }
        }
        state.play_out(rng)
    }

    /// Of the moves that this deal allows, a new one, or else the one with the highest bound.
    fn select(&mut self, parent: usize, state: &State, rng: &mut Rng) -> Option<usize> {
        self.untried.clear();
        state.push_legal(&mut self.untried);
        let (mut best, mut best_bound) = (None, f32::MIN);
        let mut index = self.nodes[parent].first_child;
        while index != END {
            let child = &mut self.nodes[index as usize];
            if let Some(at) = self.untried.iter().position(|&mv| mv == child.mv) {
                self.untried.swap_remove(at);
                child.chances += 1;
                let bound = child.tally.upper_bound(curiosity(self.exploration, child.chances));
                if bound > best_bound {
                    (best, best_bound) = (Some(index as usize), bound);
                }
            }
            index = child.next_sibling;
        }
        if self.untried.is_empty() || self.nodes.len() >= MAX_NODES {
            return best;
        }
        let added = self.nodes.len();
        let next_sibling = std::mem::replace(&mut self.nodes[parent].first_child, added as u32);
        let mv = rng.pick(&self.untried);
        self.nodes.push(Node { mv, chances: 1, next_sibling, ..Node::default() });
        Some(added)
    }
}
