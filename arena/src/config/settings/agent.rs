use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{EventSettings, Limits, OutsideGame, Params, Program, Remote, TimeControl};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AgentSettings {
    /// `None` in a file takes the name that the plugin gives itself. A plan always has one.
    pub name: Option<String>,
    pub program: Program,
    pub params: Params,
    /// Its own folder. All of it but caches counts as the agent.
    pub dir: Option<PathBuf>,
    pub env: BTreeMap<String, String>,
    /// Further paths that the sandbox lets it read.
    pub read: Vec<PathBuf>,
    pub time: Option<TimeControl>,
    pub train: Option<Train>,
    pub learn: bool,
    pub state: Option<PathBuf>,
    /// For a copy made by `train.repeats`: the name that all the copies share.
    pub method: Option<String>,
    #[serde(default, skip_serializing_if = "Remote::is_default")]
    pub remote: Remote,
}

impl OutsideGame {
    /// Its files are found, hashed and started as an agent's are.
    pub fn as_agent(&self) -> AgentSettings {
        let (dir, params) = (self.dir.clone(), self.options.clone());
        AgentSettings { dir, params, ..AgentSettings::new(self.program.clone()) }
    }
}

impl AgentSettings {
    /// An agent with every default.
    pub fn new(program: Program) -> Self {
        Self {
            name: None,
            program,
            params: Params::new(),
            dir: None,
            env: BTreeMap::new(),
            read: Vec::new(),
            time: None,
            train: None,
            learn: false,
            state: None,
            method: None,
            remote: Remote::default(),
        }
    }

    /// Its own clock, else the event's, else the default.
    pub fn clock(&self, event: &EventSettings) -> TimeControl {
        self.time.or(event.time).unwrap_or(match &self.program {
            Program::Command(command) if command.limits != Limits::default() => {
                TimeControl::WITH_LIMITS
            }
            _ => TimeControl::DEFAULT,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Train {
    /// A total, so that running again trains nothing more.
    pub games: u64,
    pub against: Opponent,
    /// How many evenly spaced copies are measured against the baseline. 0 is none.
    pub checkpoints: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Opponent {
    /// One live agent in both seats.
    #[serde(rename = "self")]
    Itself,
    /// Its frozen, untrained self.
    Initial,
    /// An agent of the event, or else a plugin with its defaults.
    Agent(String),
}
