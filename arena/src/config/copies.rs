//! One entry as many agents: `vary` and `train.repeats`.

use super::error::{FileResult, quoted};
use super::keys::AgentKeys;
use super::limits::{self, Budget};
use super::read::{List, Located, as_section, value};
use super::values::{Setting, engine_option};
use crate::base::text::as_name;
use crate::config::settings::{AgentSettings, Program, Protocol};

pub fn expand(
    agent: AgentSettings,
    keys: &Located<AgentKeys>,
    budget: &Budget,
) -> FileResult<Vec<AgentSettings>> {
    let lists = keys.vary.as_ref().map_or(&[][..], |lists| &lists.0);
    let repeats =
        as_section(&keys.train).and_then(|train| value(&train.repeats)).map(|count| count.0);
    let sizes = lists.iter().map(|(_, list)| list.0.len());
    let count = sizes.fold(repeats.unwrap_or(1) as usize, usize::saturating_mul);
    limits::at_most(count, limits::AGENTS_IN_EVENT, "agents in an event", keys.line)?;
    let longest = |(key, list): &(String, Located<List<Setting>>)| {
        key.len() + list.0.iter().map(|setting| setting.text.len()).max().unwrap_or(0)
    };
    let own_bytes = serde_json::to_vec(&agent).map_or(0, |json| json.len());
    budget.spend(count * (own_bytes + lists.iter().map(longest).sum::<usize>()), keys.line)?;
    let varied = if lists.is_empty() { vec![agent] } else { varied(&agent, lists)? };
    let Some(repeats) = repeats else { return Ok(varied) };
    let copies = varied.iter().flat_map(|agent| (1..=repeats).map(move |k| repeated(agent, k)));
    Ok(copies.collect())
}

/// One agent for each combination, named as in `td(alpha=0.1,epsilon=0.05)`.
fn varied(
    agent: &AgentSettings,
    lists: &[(String, Located<List<Setting>>)],
) -> FileResult<Vec<AgentSettings>> {
    lists.iter().try_for_each(|(key, list)| check_list(key, list))?;
    let mut combinations = vec![(agent.clone(), Vec::new())];
    for (key, list) in lists {
        let mut wider = Vec::new();
        for (agent, labels) in &combinations {
            for setting in &list.0 {
                let (mut agent, mut labels) = (agent.clone(), labels.clone());
                set(&mut agent, key, setting)?;
                labels.push(as_name(&format!("{key}={}", setting.text)));
                wider.push((agent, labels));
            }
        }
        combinations = wider;
    }
    let named = combinations.into_iter().map(|(mut agent, labels)| {
        let label = labels.join(",");
        agent.name = Some(format!("{}({label})", name(&agent)));
        agent.state = agent.state.map(|state| state.join(folder_name(&label)));
        agent
    });
    Ok(named.collect())
}

fn check_list(key: &str, list: &Located<List<Setting>>) -> FileResult<()> {
    let key = quoted(key);
    if list.0.is_empty() {
        return Err(list.error(format!("`vary` lists no value of {key}. List some, or remove it")));
    }
    for (index, setting) in list.0.iter().enumerate().take(limits::AGENTS_IN_EVENT) {
        if list.0[..index].iter().any(|earlier| earlier.json == setting.json) {
            let value = quoted(&setting.text);
            return Err(setting.error(format!("`vary` lists {value} twice for {key}. Keep one")));
        }
    }
    Ok(())
}

/// An engine's settings are its limits and options, and any other agent's its `params`.
fn set(agent: &mut AgentSettings, key: &str, setting: &Located<Setting>) -> FileResult<()> {
    let engine = match &mut agent.program {
        Program::Command(command) if command.protocol != Protocol::Json => command,
        _ => {
            agent.params.insert(key.to_owned(), setting.json.clone());
            return Ok(());
        }
    };
    let limit = || {
        let number = setting.json.as_u64().and_then(|number| u32::try_from(number).ok());
        let error = || setting.error(format!("`{key}` must be a whole number above 0"));
        number.filter(|&number| number > 0).ok_or_else(error)
    };
    match key {
        "depth" if engine.protocol != Protocol::Gtp => engine.limits.depth = Some(limit()?),
        "nodes" if engine.protocol != Protocol::Gtp => engine.limits.nodes = Some(limit()?.into()),
        _ => {
            engine.options.retain(|(option, _)| option != key);
            engine.options.push(engine_option(key, &setting.text, setting.line)?);
        }
    }
    Ok(())
}

fn repeated(agent: &AgentSettings, number: u64) -> AgentSettings {
    let method = name(agent);
    AgentSettings {
        name: Some(format!("{method}#{number}")),
        state: agent.state.as_ref().map(|state| state.join(number.to_string())),
        method: Some(method),
        ..agent.clone()
    }
}

/// `name` as one path component. Different names stay different.
pub fn folder_name(name: &str) -> String {
    name.replace('%', "%25").replace('/', "%2F")
}

fn name(agent: &AgentSettings) -> String {
    agent.name.clone().unwrap_or_else(|| agent.program.name())
}
