//! Finds the agents that hang in every game, so that their clocks run out in one match and not in all.
//!
//! Such an agent still forfeits each game at the point where it would have hung, only without the
//! wait. So the stored moves and results don't depend on which match found it out.

use std::collections::{HashMap, HashSet};

use crate::judge::FORFEITS_TO_RETIRE;
use crate::run::plan::{Kind, Plan};
use crate::run::worker::{Hang, Summary};

pub(super) struct Hangs<'a> {
    plan: &'a Plan,
    /// The launches that have made a move, or failed in some other way.
    cleared: HashSet<usize>,
    suspects: HashMap<usize, Suspect>,
    proven: HashMap<usize, Hang>,
}

/// An agent that has hung in each of its games so far.
struct Suspect {
    hang: Hang,
    /// The task that it last hung in.
    task: usize,
    games: u64,
    /// Games of one number have one deal and seed, so only different numbers show a habit.
    numbers: HashSet<u64>,
}

impl<'a> Hangs<'a> {
    pub(super) fn new(plan: &'a Plan) -> Self {
        Self { plan, cleared: HashSet::new(), suspects: HashMap::new(), proven: HashMap::new() }
    }

    /// Takes in a batch of `task` as soon as it has been played.
    pub(super) fn observe(&mut self, index: usize, summary: &Summary) {
        let task = &self.plan.tasks[index];
        if !matches!(task.kind, Kind::Rated) {
            return;
        }
        for (side, seen) in task.sides.iter().zip(&summary.conduct) {
            let launch = side.launch;
            if seen.has_answered || side.learns {
                self.cleared.insert(launch);
            }
            for &(number, hang) in &seen.hangs {
                let (games, numbers) = (0, HashSet::new());
                let new = Suspect { hang, task: index, games, numbers };
                let suspect = self.suspects.entry(launch).or_insert(new);
                (suspect.task, suspect.games) = (index, suspect.games + 1);
                suspect.numbers.insert(number);
                if suspect.hang != hang {
                    self.cleared.insert(launch);
                }
            }
            let Some(suspect) = self.suspects.remove(&launch) else { continue };
            let wanted = task.plan.games.unwrap_or(u64::MAX).min(FORFEITS_TO_RETIRE);
            if self.cleared.contains(&launch) || self.proven.contains_key(&launch) {
                continue;
            }
            if suspect.games >= FORFEITS_TO_RETIRE && suspect.numbers.len() as u64 >= wanted {
                self.proven.insert(launch, suspect.hang);
            } else {
                self.suspects.insert(launch, suspect);
            }
        }
    }

    /// Where the agent of `launch` always hangs, if it does.
    pub(super) fn of(&self, launch: usize) -> Option<Hang> {
        self.proven.get(&launch).copied()
    }

    /// Whether `task` should wait. A suspect plays one batch at a time, in the match where it hung.
    pub(super) fn holds_back(
        &self,
        task: usize,
        is_busy: impl Fn(usize) -> bool,
        has_games: impl Fn(usize) -> bool,
    ) -> bool {
        if self.suspects.is_empty() {
            return false;
        }
        let sides = self.plan.tasks[task].sides.iter();
        let trials: Vec<usize> =
            sides.filter_map(|side| Some(self.suspects.get(&side.launch)?.task)).collect();
        match trials.contains(&task) {
            true => is_busy(task),
            false => trials.iter().any(|&trial| is_busy(trial) || has_games(trial)),
        }
    }
}
