//! Solves a store's problems, to grade moves by how they do in the proofs.

use std::cell::RefCell;

use arena_games::Rng;

use super::Store;
use crate::solver::{self, Advice, Pruning};

const NODES_A_PROBLEM: u64 = 100_000;
/// More would let one long proof drown the others.
const EXAMPLES_A_PROBLEM: usize = 1000;

impl Store {
    /// All that the store has to tell the solver. Cutting is the paper's way, which has no grades.
    pub fn advice(&self, pruning: Pruning) -> Advice<'_> {
        let grades = Some(&self.grades).filter(|it| it.count() > 0 && pruning == Pruning::Last);
        Advice { patterns: Some((&self.library, pruning)), grades, examples: None }
    }

    /// Grades the moves in the proof of the next problem. False if there was none left.
    ///
    /// The patterns take no part, so the grades are the same however the problems were batched.
    pub fn practise(&mut self) -> bool {
        let Some(lesson) = self.lessons.get(self.grades.problems) else { return false };
        let examples = RefCell::default();
        let advice =
            Advice { patterns: None, grades: Some(&self.grades), examples: Some(&examples) };
        // A problem that the solver cannot take up has no examples.
        let _ = solver::solve(&lesson.question, NODES_A_PROBLEM, advice);
        let mut examples = examples.into_inner();
        Rng::new(self.grades.problems as u64).shuffle(&mut examples);
        examples.truncate(EXAMPLES_A_PROBLEM);
        self.grades.learn(&examples);
        true
    }
}
