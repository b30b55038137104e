//! Whether two stores hold parts of one tournament. Paths don't count, as machines differ in them.

use anyhow::Result;
use serde_json::{Value, json};

use crate::store::Store;
use crate::store::manifest::{EventPlan, Manifest, TrainingPlan};

/// The first way in which `other` is another tournament than `plan`, in words.
pub fn difference(plan: &Manifest, other: &Manifest) -> Option<String> {
    let names =
        |of: &Manifest| json!(of.events.iter().map(|e| &e.settings.name).collect::<Vec<_>>());
    contrast("the arena's version", &json!(plan.arena_version), &json!(other.arena_version))
        .or_else(|| contrast("the seed", &plan.seed.to_json(), &other.seed.to_json()))
        .or_else(|| contrast("the list of events", &names(plan), &names(other)))
        .or_else(|| {
            plan.events.iter().zip(&other.events).find_map(|(event, other)| {
                Some(format!("in `{}`, {}", event.settings.name, event_difference(event, other)?))
            })
        })
}

fn contrast(what: &str, expected: &Value, found: &Value) -> Option<String> {
    (expected != found).then(|| format!("{what} is {found}, not {expected}"))
}

fn event_difference(event: &EventPlan, other: &EventPlan) -> Option<String> {
    let names = |of: &EventPlan| json!(of.agents.iter().map(|a| &a.name).collect::<Vec<_>>());
    let changed = || {
        let mut agents = event.agents.iter().zip(&other.agents);
        let (agent, _) = agents.find(|(agent, other)| agent.hash != other.hash)?;
        Some(format!("the agent `{}` has other files, settings or state", agent.name))
    };
    let [settings, other_settings] = [event, other].map(|event| json!(event.settings));
    let holds_paths = |key: &str| ["openings", "outside", "python", "hand_ins"].contains(&key);
    let mut keys = settings.as_object()?.keys().filter(|key| !holds_paths(key));
    let rules = |of: &EventPlan| of.settings.outside.as_ref().map(|game| game.hash.clone());
    keys.find_map(|key| contrast(&format!("`{key}`"), &settings[key], &other_settings[key]))
        .or_else(|| {
            let cause = "the game has other files, options or another package's version";
            (rules(event) != rules(other)).then(|| cause.to_owned())
        })
        .or_else(|| contrast("the list of agents", &names(event), &names(other)))
        .or_else(changed)
        .or_else(|| {
            let cause = "the openings, an agent's clock or its checkpoints are not the same";
            (match_keys(event) != match_keys(other)).then(|| cause.to_owned())
        })
}

/// A key is a hash of all that decides a match's games.
fn match_keys(event: &EventPlan) -> Vec<&str> {
    let trainings = event.agents.iter().filter_map(|agent| agent.training.as_ref());
    let checkpoints = trainings.flat_map(|training| &training.checkpoints).map(|point| &point.plan);
    let matches = event.matches.iter().map(|pairing| &pairing.plan);
    matches.chain(checkpoints).map(|plan| plan.key.as_str()).collect()
}

/// Every training, with its learner's name.
pub fn trainings(manifest: &Manifest) -> impl Iterator<Item = (&str, &TrainingPlan)> {
    let agents = manifest.events.iter().flat_map(|event| &event.agents);
    agents.filter_map(|agent| Some((agent.name.as_str(), agent.training.as_ref()?)))
}

/// The learners that two stores trained for equally long, and into different states.
pub fn diverged<'a>(manifest: &'a Manifest, stores: [&Store; 2]) -> Result<Vec<&'a str>> {
    let mut names = Vec::new();
    for (name, TrainingPlan { plan, .. }) in trainings(manifest) {
        let trained = |store: &Store| -> Result<_> {
            let last = store.snapshot_info(&plan.key, plan.games.unwrap_or(u64::MAX))?;
            let done = last.filter(|last| last.finished || Some(last.after_games) == plan.games);
            done.map(|last| store.snapshot_state(&plan.key, last.after_games, 0)).transpose()
        };
        if trained(stores[0])?.zip(trained(stores[1])?).is_some_and(|(one, other)| one != other) {
            names.push(name);
        }
    }
    Ok(names)
}
