//! Each pair of a tuning as a task for the scheduler, with the settings of its two sides.

use std::ops::Range;

use anyhow::Result;
use serde_json::{Number, Value, json};

use super::Setting;
use super::events::with_values;
use crate::base::hash;
use crate::config::settings::tuning::Tuning;
use crate::config::settings::{EventSettings, Program, Score};
use crate::play::referee::Lines;
use crate::play::{Code, Launch};
use crate::run::plan::{Kind, Plan, Task};
use crate::store::Store;
use crate::store::manifest::MatchPlan;
use crate::store::workspace::Workspace;

/// What all pairs have in common.
pub(super) struct Pattern {
    task: Task,
    launches: [Launch; 2],
}

pub(super) struct Pair {
    pub number: u64,
    /// By setting: 1 if the first side has the higher value, and else -1.
    pub flips: Vec<f64>,
    /// By side and setting.
    values: [Vec<Number>; 2],
    pub plan: MatchPlan,
}

/// How a pair went for its first side.
#[derive(Default)]
pub(super) struct PairResult {
    /// Wins less losses, from -2 to 2.
    pub margin: f64,
    pub forfeits: u64,
}

impl Pattern {
    /// From the plan of the search's event. The final test gets the event's usual deals and the
    /// start of its book, so the search has deals of its own and starts at the book's end.
    pub(super) fn new(plan: &Plan, workspace: &Workspace) -> Result<Self> {
        // As with a checkpoint, the games are unrated and only measure.
        let mut task = Task { kind: Kind::Checkpoint, ..plan.tasks[0].clone() };
        task.deals.stream = task.deals.stream.branch("tuning");
        if let Lines::Book(path) = &mut task.deals.lines {
            let mut book: Vec<Value> = serde_json::from_slice(&std::fs::read(&*path)?)?;
            book.reverse();
            *path = workspace.file("json", &serde_json::to_vec(&book)?)?;
        }
        let launch = |side: usize| plan.launches[task.sides[side].launch].clone();
        let launches = [0, 1].map(|side| Launch { is_tuned: true, ..launch(side) });
        Ok(Self { task, launches })
    }

    /// Pair `number`, on either side of the `estimates`.
    pub(super) fn pair(&self, number: u64, settings: &[Setting], estimates: &[f64]) -> Pair {
        let mut rng = self.task.deals.stream.branch("flips").rng(number);
        let (mut flips, mut values) = (Vec::new(), [Vec::new(), Vec::new()]);
        for (setting, &estimate) in settings.iter().zip(estimates) {
            let flip = rng.pick(&[1.0, -1.0]);
            let candidates = setting.spsa.candidates(estimate, number, flip);
            for (side, candidate) in values.iter_mut().zip(candidates) {
                side.push(setting.number(candidate, rng.unit()));
            }
            flips.push(flip);
        }
        let names: Vec<&str> = settings.iter().map(|setting| &*setting.given.name).collect();
        let key = hash::of(&json!(["tuning", self.task.plan.key, number, names, values]));
        let plan = MatchPlan { key, games: Some(2 * number + 2), ..self.task.plan.clone() };
        Pair { number, flips, values, plan }
    }

    /// Makes `pairs` the only tasks of `plan`.
    pub(super) fn fill(&self, plan: &mut Plan, tuning: &Tuning, pairs: &[Pair]) {
        plan.tasks.clear();
        plan.launches.clear();
        for pair in pairs {
            let mut task = Task { plan: pair.plan.clone(), ..self.task.clone() };
            for (index, side) in task.sides.iter_mut().enumerate() {
                let agent = with_values(tuning, &pair.values[index]);
                let mut launch = Launch { params: agent.params, ..self.launches[index].clone() };
                if let (Code::Command(own), Program::Command(set)) =
                    (&mut launch.code, agent.program)
                {
                    own.options = set.options;
                }
                side.launch = plan.launches.len();
                plan.launches.push(launch);
            }
            plan.tasks.push(task);
        }
    }
}

impl Pair {
    pub(super) fn games(&self) -> Range<u64> {
        2 * self.number..2 * self.number + 2
    }

    /// `None` unless both games are stored.
    pub(super) fn result(
        &self,
        store: &Store,
        event: &EventSettings,
    ) -> Result<Option<PairResult>> {
        let (mut result, mut games) = (PairResult::default(), 0);
        let range = event.return_range().filter(|_| event.score() == Score::Returns);
        store.scan(&self.plan.key, self.games(), |number, game| {
            games += 1;
            result.forfeits += u64::from(game.ending.is_forfeit());
            match range.filter(|_| !game.ending.is_forfeit()) {
                // The widest lead that the game allows counts as a win.
                Some([low, high]) => {
                    for seat in game.seats()? {
                        let sign = if seat.agent == 0 { 1.0 } else { -1.0 };
                        result.margin += sign * seat.value.clamp(low, high) / (high - low);
                    }
                }
                None => {
                    let mark = game.mark(self.plan.seat_of_a(number));
                    result.margin += f64::from(mark.half_points()) - 1.0;
                }
            }
            Ok(())
        })?;
        Ok((games == 2).then_some(result))
    }
}
