//! Checkpoints from outside: agents that `each` found, whose names differ only in a number.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use super::Standing;
use crate::config::settings::Program;
use crate::store::manifest::{AgentPlan, EventPlan};

/// The checkpoints of one training run.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Progression {
    /// Their name, with `*` for the step.
    pub name: String,
    /// By rising step.
    pub points: Vec<Step>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Step {
    pub step: f64,
    pub agent: String,
    pub elo: Option<f64>,
    pub elo_low: Option<f64>,
    pub elo_high: Option<f64>,
    pub mean_return: Option<f64>,
    /// Set if returns are scored.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub return_low: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub return_high: Option<f64>,
}

impl Step {
    fn of(step: f64, row: &Standing) -> Self {
        let Standing { elo, elo_low, elo_high, mean_return, return_low, return_high, .. } = *row;
        let agent = row.agent.clone();
        Self { step, agent, elo, elo_low, elo_high, mean_return, return_low, return_high }
    }
}

pub(super) fn progressions(event: &EventPlan, standings: &[Standing]) -> Vec<Progression> {
    let rows: HashMap<&str, &Standing> = standings.iter().map(|row| (&*row.agent, row)).collect();
    let checkpoints = event.agents.iter().filter(|agent| is_checkpoint(event, agent));
    let mut alike: BTreeMap<Vec<&str>, Vec<(&Standing, Vec<&str>)>> = BTreeMap::new();
    for row in checkpoints.filter_map(|agent| rows.get(&*agent.name)) {
        let (words, numbers) = parts(&row.agent);
        alike.entry(words).or_default().push((row, numbers));
    }
    alike.iter().flat_map(|(words, agents)| runs(words, agents)).collect()
}

/// Whether `each` gave its file or folder to a command. A student's hand-in is no checkpoint,
/// whatever number it has.
fn is_checkpoint(event: &EventPlan, agent: &AgentPlan) -> bool {
    let found = event.settings.hand_ins.iter().find(|hand_in| hand_in.name == agent.name);
    let file = found.and_then(|hand_in| hand_in.source.file_name()?.to_str());
    let (Some(file), Program::Command(command)) = (file, &agent.settings.program) else {
        return false;
    };
    let is_given = command.argv.iter().skip(1).any(|word| word.contains(file));
    is_given && !file.ends_with(".py") && agent.settings.dir.is_none()
}

/// The step is the number that takes most values, and the last of those. Any other number with few
/// values tells runs apart, as a seed does, and one with many is a measure, such as a loss.
fn runs(words: &[&str], agents: &[(&Standing, Vec<&str>)]) -> Vec<Progression> {
    let values = |at: usize| {
        let mut values: Vec<&str> = agents.iter().map(|(_, numbers)| numbers[at]).collect();
        values.sort_unstable();
        values.dedup();
        values.len()
    };
    let is_whole = |&at: &usize| agents.iter().all(|(_, numbers)| !numbers[at].contains('.'));
    let all = 0..words.len() - 1;
    let step =
        all.clone().filter(is_whole).filter(|&at| values(at) > 1).max_by_key(|&at| values(at));
    let Some(step) = step.or_else(|| all.clone().max_by_key(|&at| values(at))) else {
        return Vec::new();
    };
    let is_label: Vec<bool> = all.map(|at| at != step && 2 * values(at) <= agents.len()).collect();
    let mut runs: BTreeMap<String, Vec<Step>> = BTreeMap::new();
    for (row, numbers) in agents {
        let shown =
            numbers.iter().zip(&is_label).map(|(&it, &is_label)| if is_label { it } else { "*" });
        let name = words.iter().zip(shown.chain([""])).flat_map(|(&word, it)| [word, it]).collect();
        let point = value(numbers[step]).map(|step| Step::of(step, row));
        runs.entry(name).or_default().extend(point);
    }
    runs.values_mut()
        .for_each(|points| points.sort_by(|one, other| one.step.total_cmp(&other.step)));
    let runs = runs.into_iter().filter(|(_, points)| points.len() > 1);
    runs.map(|(name, points)| Progression { name, points }).collect()
}

/// The numbers in a name, and the words around them, of which there is one more.
fn parts(name: &str) -> (Vec<&str>, Vec<&str>) {
    let (mut words, mut numbers, mut rest) = (Vec::new(), Vec::new(), name);
    while let Some((word, number, after)) = crate::base::text::next_number(rest) {
        words.push(word);
        numbers.push(number);
        rest = after;
    }
    words.push(rest);
    (words, numbers)
}

fn value(number: &str) -> Option<f64> {
    Some(crate::base::text::value_of_number(number)).filter(|value| value.is_finite())
}
