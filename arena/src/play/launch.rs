use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use arena_games::GameSpec;
use serde::{Deserialize, Serialize};

use crate::config::settings::{CommandSettings, GameInfo, Isolation, Params, Remote, TimeControl};

/// All that is needed to start an agent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Launch {
    pub name: String,
    /// For a further instance of an agent, which has a name of its own: the agent's.
    pub copy_of: Option<String>,
    pub game: Game,
    pub code: Code,
    /// One of the arena's own libraries, which are trusted to leave their process as it is.
    pub is_bundled: bool,
    /// A library that may call `rand` or its kin.
    pub uses_c_random: bool,
    /// Its settings change from pair to pair, and an engine is told so without a restart.
    pub is_tuned: bool,
    pub params: Params,
    /// Its own folder, in which it runs when it has a process of its own.
    pub dir: Option<PathBuf>,
    pub env: BTreeMap<String, String>,
    /// The event's `python`, which runs in place of `python3`.
    pub python: Option<PathBuf>,
    /// Further paths that the sandbox lets it read.
    pub read: Vec<PathBuf>,
    /// What the sandbox must keep from it, even inside a folder that it may read: the results,
    /// the tournament file and its rivals' files and states.
    pub private: Vec<PathBuf>,
    /// A library at `Worker` is loaded into the calling process.
    pub isolation: Isolation,
    /// The cap on its resident memory, in bytes.
    pub memory: u64,
    pub time: TimeControl,
    pub remote: Remote,
    /// This instance's private copy of what it has learned. It may write there.
    pub state_dir: Option<PathBuf>,
    /// A folder, removed after the run, under which its scratch folders are made.
    pub scratch_root: PathBuf,
    /// The file that its prints are appended to, up to a cap. Several instances may share it.
    /// It and its folder are made on the first print.
    pub log: PathBuf,
    /// Also log every line to and from a script or an engine.
    pub log_dialogue: bool,
}

impl Launch {
    /// The agent that its usage counts for.
    pub fn owner(&self) -> &String {
        self.copy_of.as_ref().unwrap_or(&self.name)
    }

    /// The same agent in a process of its own.
    pub fn isolated(&self) -> Self {
        Self { isolation: self.isolation.max(Isolation::Process), ..self.clone() }
    }

    /// Whether it gets another process for a deal that it has met, unless it learns.
    pub fn meets_no_deal_twice(&self) -> bool {
        self.isolation == Isolation::Sandbox && (self.game.info.hidden || self.game.info.chance)
    }

    /// Whether it brings someone else's code into the process that opens it.
    pub fn taints_process(&self) -> bool {
        self.is_in_process() && !self.is_bundled
    }

    /// Whether the agent is a library that is loaded into the process that opens it.
    pub fn is_in_process(&self) -> bool {
        self.isolation == Isolation::Worker && matches!(self.code, Code::Library(_))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Code {
    /// A copy of the library that nothing changes, and that no other agent loads.
    Library(PathBuf),
    Command(CommandSettings),
}

/// All that is needed to play a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Game {
    #[serde(with = "crate::config::settings::stored_game")]
    pub spec: GameSpec,
    pub info: GameInfo,
    /// How to start the rules of a game from outside. An agent's own process is not told.
    pub program: Option<Box<Launch>>,
    /// The game as a command line names it, for messages.
    pub typed: String,
}

impl Game {
    pub fn built_in(spec: GameSpec) -> Self {
        Self { info: GameInfo::of(&spec), program: None, typed: spec.brief(), spec }
    }

    pub fn name(&self) -> &'static str {
        self.spec.name()
    }

    pub fn is_built_in(&self) -> bool {
        self.spec.is_built_in()
    }

    /// Its library, if a script can find the position in a copy of that from the moves alone.
    pub fn library_for_scripts(&self) -> Option<&Path> {
        let GameInfo { searchable, hidden, chance, .. } = self.info;
        match self.program.as_deref()? {
            Launch { code: Code::Library(path), dir: None, .. } => {
                (searchable && !hidden && !chance).then_some(path)
            }
            _ => None,
        }
    }

    /// The same game, with its rules in a process of their own.
    pub fn isolated(&self) -> Self {
        let program = self.program.as_ref().map(|program| Box::new(program.isolated()));
        Self { program, ..self.clone() }
    }
}
