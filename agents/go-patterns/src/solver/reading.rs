//! Reads one task, a slice of the budget at a time.

use arena_games::go::Move;

use super::search::{Budget, Prover, prover};
use super::{Advice, Fate, Task};
use crate::position::{Area, Position, area_of, moves_at};
use crate::problem::Answers;

/// What has been proved about a task.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finding {
    pub task: Task,
    /// What becomes of the target with best play.
    pub fate: Fate,
    /// The first moves that bring that about and those that don't, as far as they have been read.
    /// Both are empty if the target is settled: the mover gains nothing by playing.
    pub answers: Answers,
    /// The good move that was proved first, which tends to be the plainest.
    pub plainest: Option<Move>,
}

impl Finding {
    pub fn is_settled(&self) -> bool {
        self.answers.good.is_empty()
    }
}

/// What the mover tries for: to get its way over `bar`, which gives the target this `fate`.
#[derive(Clone, Copy)]
struct Aim {
    bar: Fate,
    fate: Fate,
}

pub struct Reading<'a> {
    pub task: Task,
    pub nodes: u64,
    finding: Option<Finding>,
    /// What was found when the task was less strict.
    earlier: Option<Finding>,
    prover: Box<dyn Prover + 'a>,
    /// The aims that are not ruled out, the least ambitious first.
    aims: Vec<Aim>,
    /// The target's fate if every aim fails.
    failure: Fate,
    unsorted: Area,
}

impl<'a> Reading<'a> {
    pub fn new(position: &Position, task: Task, advice: Advice<'a>) -> Self {
        Self::with_prover(position, task, prover(position, &task, advice))
    }

    pub fn with_prover(position: &Position, task: Task, prover: Box<dyn Prover + 'a>) -> Self {
        use Fate::{Alive, Dead, Ko, Seki};
        let (aims, failure): (&[_], _) = match (position.mover == task.defender, task.is_life()) {
            (true, true) => (&[(Ko, Ko), (Seki, Seki), (Alive, Alive)], Dead),
            (true, false) => (&[(Ko, Ko), (Seki, Alive)], Dead),
            (false, true) => (&[(Alive, Seki), (Seki, Ko), (Ko, Dead)], Alive),
            (false, false) => (&[(Seki, Ko), (Ko, Dead)], Alive),
        };
        let aims = aims.iter().map(|&(bar, fate)| Aim { bar, fate }).collect();
        Self {
            task,
            nodes: 0,
            finding: None,
            earlier: None,
            unsorted: prover.first_moves(),
            prover,
            aims,
            failure,
        }
    }

    pub fn finding(&self) -> Option<Finding> {
        self.finding.or(self.earlier)
    }

    /// Moves on to a stricter form of a finished task, unless the target dies whatever is played.
    pub fn tighten(&mut self, position: &Position) {
        let is_final = |finding: Finding| finding.is_settled() && finding.fate == Fate::Dead;
        if let Some(task) =
            self.task.stricter().filter(|_| self.is_done() && !self.finding.is_some_and(is_final))
        {
            *self = Self { earlier: self.finding, ..Self::new(position, task, Advice::default()) };
        }
    }

    /// Its share of the budget. A group's life counts most, and so does a task that is yet to be decided.
    pub fn claim(&self) -> u64 {
        let by_goal = if self.task.is_life() { 4 } else { 1 };
        let by_state = match self.finding() {
            None => 3,
            Some(finding) if !finding.is_settled() => 2,
            Some(_) => 1,
        };
        by_goal * by_state
    }

    pub fn is_done(&self) -> bool {
        self.finding.is_some_and(|finding| finding.is_settled() || self.unsorted.is_empty())
    }

    /// Finds the target's fate and one move that brings it about.
    pub fn decide(&mut self, budget: &mut Budget) -> Option<Finding> {
        while self.finding.is_none() {
            let Some(&Aim { bar, fate }) = self.aims.last() else {
                self.conclude(self.failure, None);
                break;
            };
            match self.prover.winning_move(bar, budget)? {
                None => _ = self.aims.pop(),
                Some(_) if self.prover.wins_with(Move::PASS, bar, budget)? => {
                    self.conclude(fate, None)
                }
                first => self.conclude(fate, first),
            }
        }
        self.finding
    }

    /// Sorts the other first moves of a decided task, those in `urgent` first.
    pub fn sort(&mut self, urgent: Area, budget: &mut Budget) -> Option<()> {
        let (finding, aim) = (self.finding.as_mut()?, self.aims.last()?);
        for first in moves_at(self.unsorted & urgent).chain(moves_at(self.unsorted - urgent)) {
            let Answers { good, bad } = &mut finding.answers;
            let side = if self.prover.wins_with(first, aim.bar, budget)? { good } else { bad };
            *side |= area_of([first]);
            self.unsorted -= area_of([first]);
        }
        Some(())
    }

    fn conclude(&mut self, fate: Fate, plainest: Option<Move>) {
        let good = area_of(plainest);
        self.unsorted = if good.is_empty() { Area::NONE } else { self.unsorted - good };
        self.finding = Some(Finding {
            task: self.task,
            fate,
            answers: Answers { good, bad: Area::NONE },
            plainest,
        });
    }
}
