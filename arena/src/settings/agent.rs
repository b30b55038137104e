use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{EventSettings, TimeControl};

pub type Params = serde_json::Map<String, serde_json::Value>;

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
#[serde(rename_all = "snake_case")]
pub enum Program {
    /// A bundled or dropped-in plugin, by its name.
    Plugin(String),
    Library(PathBuf),
    Command(CommandSettings),
}

/// An outside program.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CommandSettings {
    /// As typed, and never empty. It runs without a shell.
    pub argv: Vec<String>,
    /// Where it runs: the agent's `dir`, else the tournament file's folder.
    pub cwd: PathBuf,
    pub protocol: Protocol,
    /// An engine's options, in the file's order.
    pub options: Vec<(String, String)>,
    pub limits: Limits,
    pub ranks: Option<Ranks>,
}

impl CommandSettings {
    /// A script that speaks the JSON protocol.
    pub fn script(argv: Vec<String>, cwd: PathBuf) -> Self {
        let (protocol, limits) = (Protocol::Json, Limits::default());
        Self { argv, cwd, protocol, options: Vec::new(), limits, ranks: None }
    }

    /// A Python file, run in its own folder. `path` is absolute.
    pub fn python(path: &std::path::Path) -> Self {
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        let folder = path.parent().unwrap_or(path);
        Self::script(vec!["python3".into(), format!("./{file}")], folder.to_owned())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    Json,
    Uci,
    Ucci,
    Gtp,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
}

/// How a xiangqi engine numbers the ranks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ranks {
    #[serde(rename = "0-9")]
    FromZero,
    #[serde(rename = "1-10")]
    FromOne,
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
