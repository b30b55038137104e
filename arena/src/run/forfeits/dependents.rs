//! What was played with the outcome of a training.

use std::collections::{BTreeMap, BTreeSet};

use crate::config::settings::Opponent;
use crate::run::plugins::is_same_name;
use crate::store::manifest::{AgentPlan, EventPlan, Manifest};

/// Returns the keys of the matches and checkpoints that were played with a state that `rewound`
/// gives up. It holds the games that each training keeps, and gets the trainings against such a state.
pub(super) fn find(
    manifests: &[Manifest],
    rewound: &mut BTreeMap<String, u64>,
) -> BTreeSet<String> {
    loop {
        let (mut matches, before) = (BTreeSet::new(), rewound.clone());
        for manifest in manifests {
            for event in &manifest.events {
                let changed: Vec<bool> =
                    event.agents.iter().map(|agent| changes(agent, manifest, &before)).collect();
                let played = event
                    .matches
                    .iter()
                    .filter(|one| one.agents().iter().any(|&agent| changed[agent]));
                matches.extend(played.map(|pairing| pairing.plan.key.clone()));
                of_learners(event, &changed, rewound, &mut matches);
            }
        }
        if *rewound == before {
            return matches;
        }
    }
}

fn of_learners(
    event: &EventPlan,
    changed: &[bool],
    rewound: &mut BTreeMap<String, u64>,
    matches: &mut BTreeSet<String>,
) {
    let is_changed = |name: &str| {
        let exact = event.agents.iter().position(|agent| agent.name == name);
        let alike = || event.agents.iter().position(|agent| is_same_name(&agent.name, name));
        exact.or_else(alike).is_some_and(|agent| changed[agent])
    };
    for agent in &event.agents {
        let (Some(training), Some(train)) = (&agent.training, &agent.settings.train) else {
            continue;
        };
        if matches!(&train.against, Opponent::Agent(name) if is_changed(name)) {
            rewound.insert(training.plan.key.clone(), 0);
        }
        let kept = match is_changed(&training.measured_against) {
            true => 0,
            false => rewound.get(&training.plan.key).copied().unwrap_or(u64::MAX),
        };
        let later = training.checkpoints.iter().filter(|point| point.after_games > kept);
        matches.extend(later.map(|point| point.plan.key.clone()));
    }
}

/// An agent without `train` plays with the state of one that trains into its folder.
fn changes(agent: &AgentPlan, manifest: &Manifest, rewound: &BTreeMap<String, u64>) -> bool {
    let is_retrained = |agent: &AgentPlan| {
        let plan = agent.training.as_ref().map(|training| &training.plan);
        plan.is_some_and(|plan| rewound.get(&plan.key).is_some_and(|&kept| plan.games > Some(kept)))
    };
    let (state, mut all) =
        (&agent.settings.state, manifest.events.iter().flat_map(|event| &event.agents));
    match agent.settings.train {
        None if state.is_some() => {
            all.any(|other| other.settings.state == *state && is_retrained(other))
        }
        _ => is_retrained(agent),
    }
}
