//! Starts an agent once, in a process of its own, so that what is wrong shows before any game.

use std::fmt;
use std::path::{Path, PathBuf};

use arena_sdk::Series;

use super::Prober;
use crate::config::settings::AgentSettings;
use crate::play::player::library::Description;
use crate::play::player::{self};
use crate::play::rules::LoadedGame;
use crate::play::{Fault, Launch};
use crate::run::fingerprint::{self, AgentFiles, Sources};
use crate::store::log_path;
use crate::store::state::{Label, SavedState};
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
    library_hash: Option<String>,
    results: PathBuf,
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

    pub(super) fn start_once(mut self, prober: &Prober) -> Result<Self, Refusal> {
        let learns = self.settings.train.is_some() || self.settings.learn;
        let home = match &self.settings.state {
            Some(dir) => Some(self.read_home(dir, prober)?),
            None => learns.then(SavedState::default),
        };
        let own_copy = prober.workspace.scratch()?;
        let mut launch = Launch { game: self.launch.game.isolated(), ..self.launch.isolated() };
        if let Some(SavedState { files, label }) = home {
            files.unpack(own_copy.path())?;
            launch.state_dir = Some(own_copy.path().to_owned());
            let dir = prober.workspace.folder(&files)?;
            self.state =
                Some(StartingState { dir, hash: files.hash(), is_empty: files.is_empty(), label });
        }
        let unreadable = |error| Fault::error(format!("cannot be read: {error:#}"));
        let sources = || Sources::find(&self.settings, prober.tournament);
        let before = prober
            .fairly(|| sources().and_then(|sources| sources.prepare()).map_err(unreadable))?;
        let (saves, refusal);
        (self.series, self.warnings, saves, refusal) = prober.fairly(|| {
            let mut player = player::open(&launch)?;
            Ok((player.series()?, player.take_warnings(), player.saves(), player.refusal()))
        })?;
        LoadedGame::release_all();
        if let Some(why) = refusal {
            return Err(Refusal::OtherGame(why));
        }
        let (files, warnings) = prober.fairly(|| {
            sources().and_then(|sources| AgentFiles::read(sources, &before)).map_err(unreadable)
        })?;
        self.hash = files.hash(&self.settings, self.library_hash.as_deref());
        self.files = files;
        self.warnings.extend(warnings);
        self.warnings.extend(crate::play::warning_of_namesake(&self.launch));
        if learns && self.description.is_some() && !saves {
            self.warnings.push("it cannot save, so it keeps nothing that it learns. Remove `train` and `learn`, or give it a `save`".into());
        }
        Ok(self)
    }

    fn read_home(&self, dir: &Path, prober: &Prober) -> Result<SavedState, Refusal> {
        let code = fingerprint::own_paths(&self.settings).filter(|path| path != dir);
        let mut precious = code
            .chain([self.results.clone()])
            .chain(std::env::current_dir())
            .chain(prober.tournament.map(Path::to_owned));
        let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if let Some(inside) = precious.find(|path| real(path).starts_with(real(dir))) {
            return Err(Refusal::Mistake(format!(
                "has a `state` folder that holds {}, and saving replaces all of it. Give `state` a folder of its own",
                inside.display()
            )));
        }
        let unusable =
            |error| Fault::error(format!("has a `state` that cannot be used: {error:#}"));
        prober.fairly(|| SavedState::read(dir).map_err(unusable))
    }
}
