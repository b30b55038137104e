//! Patterns: a view around an origin, and a verdict on a move in it.

mod diagram;
mod family;
mod growth;
mod index;
mod library;
mod shape;
#[cfg(test)]
mod tests;
pub mod xml;

use std::borrow::Cow;

use arena_games::go::Move;

pub use family::link_families;
pub use growth::{Growth, Scene};
pub use library::Library;
pub use shape::{Cell, Fact, Offset, Shape, Spot, Surroundings, Symmetry};

pub type Id = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Good,
    Bad,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        ["good", "bad"][self as usize]
    }
}

/// The problem and the first move that a pattern was extracted from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Source {
    pub problem: Id,
    pub point: Move,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    pub id: Id,
    /// `bad` warns against the move. Any other tag recommends it.
    pub tag: String,
    pub shape: Shape,
    /// The move that is judged: the origin, unless that is the opponent's last move.
    pub key: Offset,
    /// Points that the pattern's author says form a wall. They are kept, and take no part in matching.
    pub wall: Vec<Offset>,
    pub parents: Vec<Id>,
    pub children: Vec<Id>,
    /// `None` if a person wrote the pattern.
    pub source: Option<Source>,
}

impl Pattern {
    /// A pattern about the next move, with no relatives.
    pub fn new(id: Id, verdict: Verdict, shape: Shape, source: Option<Source>) -> Self {
        let (tag, key) = (verdict.name().to_owned(), Offset::ORIGIN);
        Self { id, tag, shape, key, wall: vec![], parents: vec![], children: vec![], source }
    }

    pub fn verdict(&self) -> Verdict {
        if self.tag == "bad" { Verdict::Bad } else { Verdict::Good }
    }

    /// Whether this pattern speaks of the same move wherever `other` does.
    pub fn covers(&self, other: &Pattern) -> bool {
        if self.key == Offset::ORIGIN {
            self.shape.fits(&*other.shape_at_key()).next().is_some()
        } else {
            self.shape.fits(&other.shape).any(|symmetry| symmetry.apply(self.key) == other.key)
        }
    }

    fn shape_at_key(&self) -> Cow<'_, Shape> {
        match self.key {
            Offset::ORIGIN => Cow::Borrowed(&self.shape),
            key => Cow::Owned(self.shape.seen_from(key)),
        }
    }
}
