//! How what has been learned steers the search.

use std::cell::RefCell;

use clap::ValueEnum;

use super::Fate;
use super::fight::{Fight, Node};
use crate::grades::{Example, Glimpse, Grades};
use crate::patterns::{Library, Verdict};

/// Deeper than this, positions are so unlike problems that ordering by bad patterns does harm.
const ORDERED_DEPTH: usize = 4;

/// What the search does with a move that a bad pattern fits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Pruning {
    /// Try it last, which cannot make a result wrong
    #[default]
    Last,
    /// Never try it, as in the paper, which can spoil a result
    Cut,
}

/// What the search goes by in a fight for life. By default that is nothing.
#[derive(Clone, Copy, Default)]
pub struct Advice<'a> {
    pub patterns: Option<(&'a Library, Pruning)>,
    pub grades: Option<&'a Grades>,
    /// Where to note each position that is won.
    pub examples: Option<&'a RefCell<Vec<Example>>>,
}

/// A stone's point or a pass, and how far its grade is below the best move's.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub point: Option<usize>,
    pub shortfall: f32,
}

impl Advice<'_> {
    /// Puts the moves in order, the best graded first.
    #[inline]
    pub(super) fn rank<const W: usize>(
        &self,
        fight: &Fight<W>,
        node: &Node<W>,
        moves: &mut [Candidate],
    ) {
        let Some(grades) = self.grades.filter(|_| moves.len() > 1) else { return };
        for Candidate { point, shortfall } in moves.iter_mut() {
            *shortfall = -grades.grade(glimpse(fight, node, *point));
        }
        moves.sort_by(|one, other| one.shortfall.total_cmp(&other.shortfall));
        let least = moves[0].shortfall;
        moves.iter_mut().for_each(|candidate| candidate.shortfall -= least);
    }

    /// What to do about a move that a bad pattern fits, in the `depth`th position of a line.
    #[inline]
    pub(super) fn objection<const W: usize>(
        &self,
        fight: &Fight<W>,
        node: &Node<W>,
        point: Option<usize>,
        depth: usize,
    ) -> Option<Pruning> {
        let (library, pruning) = self.patterns?;
        if pruning == Pruning::Last && depth > ORDERED_DEPTH {
            return None;
        }
        let pattern = library.judge(&fight.spot(node, point?))?;
        (pattern.verdict() == Verdict::Bad).then_some(pruning)
    }

    /// Notes that `winner` has won the position, unless there was no other move.
    #[inline]
    pub(super) fn note<const W: usize>(
        &self,
        fight: &Fight<W>,
        node: &Node<W>,
        bar: Fate,
        winner: Option<usize>,
    ) {
        let Some(examples) = self.examples else { return };
        let others = fight.options(node, bar).filter(|&point| point != winner);
        let others: Vec<Glimpse> = others.map(|point| glimpse(fight, node, point)).collect();
        if !others.is_empty() {
            examples.borrow_mut().push(Example { winner: glimpse(fight, node, winner), others });
        }
    }
}

#[inline]
fn glimpse<const W: usize>(fight: &Fight<W>, node: &Node<W>, point: Option<usize>) -> Glimpse {
    Glimpse::of(point, &node.board, node.safe, node.mover, fight.defender)
}
