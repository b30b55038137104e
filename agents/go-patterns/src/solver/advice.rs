//! How what has been learned steers the search.

use clap::ValueEnum;

use super::fight::{Fight, Node};
use super::{EyeShapes, Fate};
use crate::grades::{Grades, Recent, Survey};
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
    pub eye_shapes: Option<&'a EyeShapes>,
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
        recent: &mut Recent,
    ) {
        let Some(grades) = self.grades.filter(|_| moves.len() > 1) else { return };
        let survey = survey(fight, node);
        for Candidate { point, shortfall } in moves.iter_mut() {
            *shortfall = -recent.grade(grades, survey.glimpse(*point));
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
        // Beyond the first move, grades leave too little for patterns to be worth matching.
        let deepest = if self.grades.is_some() { 1 } else { ORDERED_DEPTH };
        if pruning == Pruning::Last && depth > deepest {
            return None;
        }
        let pattern = library.judge(&fight.spot(node, point?))?;
        (pattern.verdict() == Verdict::Bad).then_some(pruning)
    }

    /// Whether the mover gets its way over `bar`, if the position is a known eye shape.
    #[inline]
    pub(super) fn verdict<const W: usize>(
        &self,
        fight: &Fight<W>,
        node: &Node<W>,
        bar: Fate,
    ) -> Option<bool> {
        let wins = self.eye_shapes?.defender_wins(fight.eye_shape(node)?, bar, node.threats)?;
        Some(wins == (node.mover == fight.defender))
    }
}

#[inline]
pub(super) fn survey<'a, const W: usize>(fight: &Fight<W>, node: &'a Node<W>) -> Survey<'a, W> {
    Survey::new(&node.board, node.safe, node.mover, fight.defender)
}
