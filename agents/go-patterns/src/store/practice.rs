//! Solves a store's problems, to grade moves and collect eye shapes from the proofs.

use super::Store;
use crate::solver::{self, Advice, Pruning};

impl Store {
    /// All that the store has to tell the solver. Cutting is the paper's way, which has only patterns.
    pub fn advice(&self, pruning: Pruning) -> Advice<'_> {
        let is_ours = pruning == Pruning::Last;
        Advice {
            patterns: Some((&self.library, pruning)),
            grades: Some(&self.grades).filter(|grades| is_ours && grades.count() > 0),
            eye_shapes: Some(&self.eye_shapes).filter(|shapes| is_ours && shapes.count() > 0),
        }
    }

    /// How many problems are yet to be practised.
    pub fn unpractised(&self) -> usize {
        self.lessons.len().saturating_sub(self.eye_shapes.problems)
    }

    /// Learns from the proof of the next problem. False if there was none left.
    ///
    /// The patterns take no part, so the result is the same however the problems were batched.
    pub fn practise(&mut self) -> bool {
        let next = self.eye_shapes.problems;
        let Some(lesson) = self.lessons.get(next) else { return false };
        let examples = solver::study(&lesson.question, &self.grades, &mut self.eye_shapes);
        if self.grades.problems == next {
            self.grades.learn(&examples);
        }
        true
    }
}
