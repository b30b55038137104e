//! An agent that is ready to play, or why it cannot.

use std::fmt;
use std::path::PathBuf;

use arena_sdk::Series;

use crate::config::settings::AgentSettings;
use crate::play::player::library::Description;
use crate::play::{Fault, Launch};
use crate::run::fingerprint::AgentFiles;
use crate::store::log_path;
use crate::store::state::Label;
use crate::store::workspace::Workspace;

/// An agent that is ready to play.
pub struct Entrant {
    /// As the file gave it.
    pub entry: AgentSettings,
    /// With its name, and a dropped-in plugin's file.
    pub settings: AgentSettings,
    pub launch: Launch,
    /// `None` for an outside program.
    pub description: Option<Description>,
    /// Of its files and settings, without its state.
    pub hash: String,
    pub files: AgentFiles,
    /// `None` if it neither has a state nor learns.
    pub state: Option<StartingState>,
    pub series: Vec<Series>,
    pub warnings: Vec<String>,
    pub(super) library_hash: Option<String>,
    pub(super) results: PathBuf,
}

/// An agent's `state` as the run found it.
#[derive(Clone)]
pub struct StartingState {
    /// A copy, from which each instance takes its own.
    pub dir: PathBuf,
    pub hash: String,
    pub is_empty: bool,
    pub label: Option<Label>,
}

/// Why an agent cannot take part. Each text reads on from the agent's name.
#[derive(Debug)]
pub enum Refusal {
    OtherGame(String),
    /// The tournament file asks for a plugin or a setting that doesn't exist.
    Mistake(String),
    Broken(String),
    /// The arena's own failure, such as a full disk.
    Host(anyhow::Error),
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OtherGame(why) | Self::Mistake(why) | Self::Broken(why) => f.write_str(why),
            Self::Host(error) => write!(f, "{error:#}"),
        }
    }
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        Self::Broken(fault.to_string())
    }
}

impl From<anyhow::Error> for Refusal {
    fn from(error: anyhow::Error) -> Self {
        Self::Host(error)
    }
}

impl Refusal {
    /// The error of a command that is about this one agent.
    pub fn into_error(self, name: &str) -> anyhow::Error {
        match self {
            Self::Host(error) => error,
            refusal => crate::bad_input!("`{name}` {refusal}"),
        }
    }
}

impl Entrant {
    pub(super) fn new(
        entry: AgentSettings,
        settings: AgentSettings,
        launch: Launch,
        description: Option<Description>,
        library_hash: Option<String>,
        workspace: &Workspace,
    ) -> Self {
        let (series, warnings, results) = (Vec::new(), Vec::new(), workspace.results().to_owned());
        Self {
            entry,
            settings,
            launch,
            description,
            hash: String::new(),
            files: AgentFiles::default(),
            library_hash,
            state: None,
            series,
            warnings,
            results,
        }
    }

    pub fn name(&self) -> &str {
        &self.launch.name
    }

    /// The name that its library gives itself.
    pub fn plugin(&self) -> Option<&str> {
        self.description.as_ref().map(|description| description.name.as_str())
    }

    pub(super) fn rename(&mut self, name: String) {
        self.launch.log = log_path(&self.results, &name);
        self.settings.name = Some(name.clone());
        self.launch.name = name;
    }
}
