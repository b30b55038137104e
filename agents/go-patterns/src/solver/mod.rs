//! The life-and-death solver.

mod advice;
mod benson;
mod choice;
mod escape;
mod estimate;
mod eye_shapes;
mod fight;
mod infer;
mod life;
mod numbers;
mod reading;
mod search;
mod study;
mod task;
#[cfg(test)]
mod tests;

use anyhow::Result;
use arena_games::Seat;
use arena_games::go::Move;

pub use advice::{Advice, Pruning};
pub use choice::Choice;
pub use eye_shapes::EyeShapes;
pub use reading::Finding;
pub use study::study;
pub use task::{Fate, Goal, Task};

use crate::position::{Area, Position, area_of, moves_at};
use crate::problem::Question;
use reading::Reading;
use search::Budget;

/// Enough for most easy problems, in well under two seconds.
pub const DEFAULT_NODES: u64 = 1_500_000;
/// About two seconds' worth.
pub const DEFAULT_SIMULATIONS: u32 = 37_500;
/// A task that is still undecided after this many positions is too open to be what a problem asks.
const FAIR_TRY: u64 = 30_000;
const FIRST_SLICE: u64 = 200;

/// All that was proved about a position.
#[derive(Clone, Debug)]
pub struct Solution {
    pub findings: Vec<Finding>,
    /// The tasks that the budget did not stretch to.
    pub unsolved: Vec<Task>,
    /// The positions that were looked at.
    pub nodes: u64,
    /// The largest stake among the unsolved tasks that never had a fair try.
    neglected: usize,
    mover: Seat,
}

/// Reads every task that fits the question.
pub fn solve(question: &Question, nodes: u64, advice: Advice) -> Result<Solution> {
    Ok(read(&question.position, infer::tasks(question)?, nodes, advice))
}

/// Reads the life and death of every enclosed group.
pub fn solve_groups(position: &Position, nodes: u64, advice: Advice) -> Solution {
    read(position, infer::enclosed_groups(position), nodes, advice)
}

/// The tasks take turns, with ever larger slices of the budget.
fn read(position: &Position, tasks: Vec<Task>, nodes: u64, advice: Advice) -> Solution {
    let mut readings: Vec<Reading> =
        tasks.into_iter().map(|task| Reading::new(position, task, advice)).collect();
    let (mut left, mut slice) = (nodes, FIRST_SLICE);
    let mut proposed = Area::NONE;
    while left > 0 && !readings.iter().all(Reading::is_done) {
        for reading in readings.iter_mut().filter(|reading| !reading.is_done()) {
            let granted = left.min(slice * reading.claim());
            let mut budget = Budget(granted);
            if reading.decide(&mut budget).is_some() {
                reading.sort(proposed, &mut budget);
            }
            proposed |= reading.finding().map_or(Area::NONE, |finding| finding.answers.good);
            reading.nodes += granted - budget.0;
            left -= granted - budget.0;
            reading.tighten(position);
        }
        slice += slice / 2;
    }
    let unsolved = readings.iter().filter(|reading| reading.finding().is_none());
    let neglected = unsolved.clone().filter(|reading| reading.nodes < FAIR_TRY);
    Solution {
        neglected: neglected.map(|reading| reading.task.stake).max().unwrap_or(0),
        findings: readings.iter().filter_map(Reading::finding).collect(),
        unsolved: unsolved.map(|reading| reading.task).collect(),
        nodes: nodes - left,
        mover: position.mover,
    }
}

impl Solution {
    /// The proved move that gains most over all tasks, and the task in which it gains most.
    /// There is none if the budget ran out before a larger task had a fair try.
    pub fn answer(&self) -> Option<(Move, &Finding)> {
        let plainest = self.findings.iter().filter_map(|finding| finding.plainest);
        let candidates =
            plainest.chain(self.findings.iter().flat_map(|finding| moves_at(finding.answers.good)));
        let total = |first| self.won_by(first).map(|finding| self.gain(finding)).sum::<f64>();
        let first = candidates.min_by(|&a, &b| total(b).total_cmp(&total(a)))?;
        Some((first, self.proof_of(first)?))
    }

    fn won_by(&self, first: Move) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(move |finding| finding.answers.good.meets(area_of([first])))
    }

    /// The task in which a move gains most, unless a larger one never had a fair try.
    fn proof_of(&self, first: Move) -> Option<&Finding> {
        let finding = self.won_by(first).min_by(|a, b| self.gain(b).total_cmp(&self.gain(a)))?;
        (finding.task.stake >= self.neglected).then_some(finding)
    }

    /// What a task's good moves are worth. One that many moves win is seldom what a problem asks.
    fn gain(&self, finding: &Finding) -> f64 {
        let share = match (finding.fate, finding.task.defender == self.mover) {
            // A chain that runs for now has gained less than one that is taken has lost.
            (Fate::Alive, _) if !finding.task.is_life() => 0.7,
            (Fate::Alive | Fate::Dead, _) => 1.0,
            (Fate::Seki, true) => 0.8,
            (Fate::Ko, _) => 0.5,
            (Fate::Seki, false) => 0.2,
        };
        share * finding.task.stake as f64 / (finding.answers.good.len() as f64).sqrt()
    }
}
