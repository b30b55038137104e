//! One agent outside any tournament, as `arena check` and `arena play` meet it.

mod observer;
mod request;

use std::sync::atomic::AtomicU64;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result};
use tempfile::TempDir;

pub use observer::{Observation, Observations};
pub use request::{AgentFlags, Selection};

use crate::bad_input;
use crate::base::error::Exit;
use crate::base::text;
use crate::config::settings::{Isolation, Opening, Protocol, TimeControl, TimeLimit};
use crate::os::Interrupt;
use crate::play::player::{self, Player};
use crate::play::referee::{Referee, Seating, Terms, TimedPlayer};
use crate::play::{Code, Fault, Game, Launch};
use crate::run::plugins::Catalog;
use crate::run::roster::{self, Prober, Refusal};
use crate::store::log_path;
use crate::store::record::{Ending, GameRecord};
use crate::store::state::{Links, SavedState, StateFiles};
use crate::store::workspace::Workspace;
use observer::Observer;

const NO_CLOCK: TimeControl = TimeControl { limit: TimeLimit::None, ..TimeControl::DEFAULT };
const LOG_LINES_SHOWN: usize = 15;

pub struct Standalone<'a> {
    pub launch: Launch,
    /// What its `state` folder held. `None` if it has none.
    pub home: Option<SavedState>,
    pub needs_training: bool,
    pub workspace: &'a Workspace,
}

/// A running instance of an agent.
pub struct Instance {
    /// The agent, and then its opponent.
    players: Vec<TimedPlayer>,
    pub seen: Observations,
    /// Last, so that it outlives the player.
    state_dir: Option<TempDir>,
}

impl<'a> Standalone<'a> {
    /// Finds the agent and starts it once. It will play in a process of its own.
    pub fn admit(selection: &Selection, workspace: &'a Workspace) -> Result<Self, Refusal> {
        let entrant = with_prober(selection, workspace, |prober| prober.probe(&selection.agent))?;
        let needs_training = entrant.description.is_some_and(|plugin| plugin.needs_training);
        let launch = entrant.launch.isolated();
        Ok(Self { launch, home: home_of(selection)?, needs_training, workspace })
    }

    /// Without a clock, and where a debugger reaches it: a library is loaded into this process, and
    /// a script is told that it may use the terminal.
    pub fn for_debugging(selection: &Selection, workspace: &'a Workspace) -> Result<Self, Refusal> {
        let (launch, library) =
            with_prober(selection, workspace, |prober| prober.load(&selection.agent))?;
        if library.is_some_and(|(_, plugin)| !plugin.plays(&launch.game)) {
            return Err(Refusal::OtherGame(format!("does not play {}", launch.game.name())));
        }
        let mut launch = Launch { isolation: Isolation::Worker, time: NO_CLOCK, ..launch };
        launch.env.insert("ARENA_DEBUG".into(), "1".into());
        Ok(Self { launch, home: home_of(selection)?, needs_training: false, workspace })
    }

    pub fn is_script(&self) -> bool {
        matches!(&self.launch.code, Code::Command(command) if command.protocol == Protocol::Json)
    }

    pub fn is_engine(&self) -> bool {
        matches!(self.launch.code, Code::Command(_)) && !self.is_script()
    }

    /// Starts a new instance on a private copy of `state`.
    pub fn open(&self, state: Option<&StateFiles>, opponent: Box<dyn Player>) -> Result<Instance> {
        let copy = |files: &StateFiles| {
            let dir = self.workspace.scratch()?;
            files.write(dir.path()).map(|()| dir)
        };
        let state_dir = state.map(copy).transpose()?;
        let path = state_dir.as_ref().map(|dir| dir.path().to_owned());
        let launch = Launch { state_dir: path, ..self.launch.clone() };
        let seen = Observations::default();
        let player = Box::new(Observer { player: player::open(&launch)?, seen: seen.clone() });
        let players =
            vec![TimedPlayer { player, time: launch.time, in_process: false }, untimed(opponent)];
        Ok(Instance { players, seen, state_dir })
    }
}

impl Instance {
    /// The agent's index among the players, for a [`Seating`]. Its opponent is 1.
    pub const AGENT: usize = 0;

    /// Two players that are no agents, and have no clock.
    pub fn between(players: [Box<dyn Player>; 2]) -> Self {
        Self {
            players: players.map(untimed).into(),
            seen: Observations::default(),
            state_dir: None,
        }
    }

    pub fn agent(&mut self) -> &mut dyn Player {
        &mut *self.players[Self::AGENT].player
    }

    pub fn play(
        &mut self,
        game: &Game,
        opening: Opening,
        seatings: &[Seating],
    ) -> Result<GameRecord> {
        // No supervisor watches this: a player in another process keeps its own deadlines.
        let deadline = AtomicU64::new(0);
        let mut referee = Referee::new(game, Terms::default(), &self.players, &deadline)?;
        referee.set_opening(opening)?;
        referee.play(&mut self.players, seatings)?;
        Ok(referee.record().clone())
    }

    /// Has the agent save, and returns its state.
    pub fn save(mut self) -> Result<StateFiles> {
        self.agent().save()?;
        let dir = self.state_dir.as_ref().context("there is no state folder")?;
        StateFiles::read(dir.path(), Links::Skip).map_err(|error| {
            Fault::new(Ending::Error, format!("saved a state that cannot be kept: {error:#}"))
                .into()
        })
    }
}

fn untimed(player: Box<dyn Player>) -> TimedPlayer {
    TimedPlayer { player, time: NO_CLOCK, in_process: false }
}

fn home_of(selection: &Selection) -> Result<Option<SavedState>> {
    let home = selection.agent.state.as_deref().map(SavedState::read).transpose();
    home.map_err(|error| bad_input!("the state cannot be used: {error:#}"))
}

fn with_prober<T>(
    selection: &Selection,
    workspace: &Workspace,
    act: impl FnOnce(&Prober) -> Result<T, Refusal>,
) -> Result<T, Refusal> {
    let catalog = &Catalog::new(&selection.plugin_dirs)?;
    let event = &mut selection.event.clone();
    let game = &roster::game::load(event, workspace, None)?.0.isolated();
    act(&Prober {
        event,
        game,
        workspace,
        catalog,
        private: &[],
        tournament: None,
        log_dialogue: false,
    })
}

/// The end of what the workspace's agent has printed or logged since the last call, if anything.
pub fn take_log(workspace: &Workspace) -> Option<String> {
    // The file is named after the agent, which may have failed before it told its name.
    let files = fs::read_dir(log_path(workspace.results(), "any").parent()?).ok()?.flatten();
    let mut lines = Vec::new();
    for path in files.map(|file| file.path()) {
        let log = fs::read(&path).unwrap_or_default();
        lines.extend(String::from_utf8_lossy(&log).lines().map(|line| text::clipped(line, 200)));
        let _ = fs::remove_file(path);
    }
    let tail = lines[lines.len().saturating_sub(LOG_LINES_SHOWN)..].join("\n");
    (!tail.is_empty()).then(|| format!("Its log ends:\n{}", text::indented(&tail, 2)))
}

/// Lends `work` a temporary workspace, which is removed even if Ctrl-C ends the wait for a move.
pub fn with_workspace(work: impl FnOnce(&Workspace) -> Result<Exit> + Send) -> Result<Exit> {
    const MAIN_THREAD_STACK: usize = 8 << 20;
    let (interrupt, workspace) = (Interrupt::install()?, &Workspace::temporary()?);
    let (done, result) = mpsc::channel();
    interrupt.defer(|is_interrupted| {
        thread::scope(|scope| {
            let thread = thread::Builder::new().stack_size(MAIN_THREAD_STACK);
            thread.spawn_scoped(scope, move || done.send(work(workspace)))?;
            loop {
                match result.recv_timeout(Duration::from_millis(50)) {
                    Err(RecvTimeoutError::Timeout) if is_interrupted() => {
                        let _ = fs::remove_dir_all(workspace.dir());
                        std::process::exit(Exit::Interrupted as i32);
                    }
                    Err(RecvTimeoutError::Timeout) => {}
                    ended => return ended?,
                }
            }
        })
    })
}
