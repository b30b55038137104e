//! Finds the shapes that fit a place without trying each one.

use super::{Fact, Id, Shape, Surroundings, Symmetry};

/// A trie of facts, the nearest first. One look at a point rules out all the shapes below a branch.
#[derive(Clone, Debug)]
pub struct Index {
    nodes: Vec<Node>,
}

#[derive(Clone, Debug, Default)]
struct Node {
    branches: Vec<(Fact, u32)>,
    /// The shapes that have no further facts.
    complete: Vec<Id>,
}

impl Default for Index {
    fn default() -> Self {
        Self { nodes: vec![Node::default()] }
    }
}

impl Index {
    pub fn insert(&mut self, shape: &Shape, id: Id) {
        self.leaf(shape).complete.push(id);
    }

    pub fn remove(&mut self, shape: &Shape, id: Id) {
        self.leaf(shape).complete.retain(|&other| other != id);
    }

    /// Calls `found` for each shape and each symmetry under which it fits.
    pub fn search(&self, place: &impl Surroundings, mut found: impl FnMut(Id, Symmetry)) {
        Symmetry::all().for_each(|symmetry| self.descend(0, place, symmetry, &mut found));
    }

    fn descend(
        &self,
        node: u32,
        place: &impl Surroundings,
        symmetry: Symmetry,
        found: &mut impl FnMut(Id, Symmetry),
    ) {
        let Node { branches, complete } = &self.nodes[node as usize];
        complete.iter().for_each(|&id| found(id, symmetry));
        for &(fact, next) in branches {
            if place.shows(fact, symmetry) {
                self.descend(next, place, symmetry, found);
            }
        }
    }

    fn leaf(&mut self, shape: &Shape) -> &mut Node {
        let mut at = 0;
        for &fact in shape.facts() {
            let fresh = self.nodes.len();
            let branches = &mut self.nodes[at].branches;
            at = match branches.iter().find(|(known, _)| *known == fact) {
                Some(&(_, next)) => next as usize,
                None => {
                    branches.push((fact, fresh as u32));
                    self.nodes.push(Node::default());
                    fresh
                }
            };
        }
        &mut self.nodes[at]
    }
}
