//! One agent outside any tournament, as `arena check` and `arena play` meet it.

mod observer;
mod request;

use std::cell::Cell;
use std::path::Path;
use std::rc::Rc;
use std::sync::atomic::AtomicU64;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result};
use arena_games::RuleError;
use tempfile::TempDir;

pub use observer::{Observation, Observations};
pub use request::{AgentFlags, Selection, is_program, name_of};

use crate::bad_input;
use crate::base::error::Exit;
use crate::base::output::note;
use crate::base::text;
use crate::config::settings::{
    EventSettings, Isolation, Opening, Protocol, TimeControl, TimeLimit,
};
use crate::os::Interrupt;
use crate::play::player::{self, Player};
use crate::play::referee::{Referee, Seating, Terms, TimedPlayer};
use crate::play::rules::LoadedGame;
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
    /// The agent, its opponent, and then any copies of the agent.
    players: Vec<TimedPlayer>,
    pub seen: Observations,
    /// Once it is set, the agent and its copies resign when asked to move.
    pub is_called_off: Rc<Cell<bool>>,
    /// The agent's, and then its copies'. Last, so that they outlive the players.
    state_dirs: Vec<TempDir>,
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
        let mut instance = Instance::of_people(opponent);
        self.add_copy(state, &mut instance)?;
        instance.players.swap(0, 1);
        Ok(instance)
    }

    /// A bare player, and the private copy of `state` that must outlive it.
    pub fn start(&self, state: Option<&StateFiles>) -> Result<(Box<dyn Player>, Option<TempDir>)> {
        let (launch, state_dir) = self.launch_on(state)?;
        Ok((player::open(&launch)?, state_dir))
    }

    /// How to start it on a private copy of `state`, and that copy.
    pub fn launch_on(&self, state: Option<&StateFiles>) -> Result<(Launch, Option<TempDir>)> {
        let copy = |files: &StateFiles| {
            let dir = self.workspace.scratch()?;
            files.write(dir.path()).map(|()| dir)
        };
        let state_dir = state.map(copy).transpose()?;
        let path = state_dir.as_ref().map(|dir| dir.path().to_owned());
        Ok((Launch { state_dir: path, ..self.launch.clone() }, state_dir))
    }

    /// Adds a player that shares nothing with the others, for a further seat.
    pub fn add_copy(&self, state: Option<&StateFiles>, instance: &mut Instance) -> Result<()> {
        let (player, state_dir) = self.start(state)?;
        instance.add(player, self.launch.time);
        instance.state_dirs.extend(state_dir);
        Ok(())
    }
}

impl Instance {
    /// The agent's index among the players, for a [`Seating`]. Its opponent is 1.
    pub const AGENT: usize = 0;

    /// One player that is no agent, and has no clock.
    pub fn of_people(player: Box<dyn Player>) -> Self {
        let (seen, is_called_off) = Default::default();
        Self { players: vec![untimed(player)], seen, is_called_off, state_dirs: Vec::new() }
    }

    /// The agent of `launch` and its opponent.
    pub fn of_agent(
        launch: &Launch,
        opponent: Box<dyn Player>,
        is_called_off: Rc<Cell<bool>>,
    ) -> Result<Self> {
        let mut instance = Self { is_called_off, ..Self::of_people(opponent) };
        instance.add(player::open(launch)?, launch.time);
        instance.players.swap(0, 1);
        Ok(instance)
    }

    fn add(&mut self, player: Box<dyn Player>, time: TimeControl) {
        let (seen, is_called_off) = (self.seen.clone(), self.is_called_off.clone());
        let player = Box::new(Observer { player, seen, is_called_off });
        self.players.push(TimedPlayer { player, time, in_process: false });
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
        self.players.iter_mut().for_each(|timed| timed.player.announce(&opening.position, ""));
        referee.set_opening(opening)?;
        referee.play(&mut self.players, seatings)?;
        Ok(referee.record().clone())
    }

    /// Has the agent save, and returns its state.
    pub fn save(mut self) -> Result<StateFiles> {
        self.agent().save()?;
        let dir = self.state_dirs.first().context("there is no state folder")?;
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
    take_logs(workspace, false)
}

fn take_logs(workspace: &Workspace, is_of_game: bool) -> Option<String> {
    // The file is named after the agent, which may have failed before it told its name.
    let files = fs::read_dir(log_path(workspace.results(), "any").parent()?).ok()?.flatten();
    let mut lines = Vec::new();
    for path in files.map(|file| file.path()).filter(|path| is_game_log(path) == is_of_game) {
        let log = fs::read(&path).unwrap_or_default();
        lines.extend(String::from_utf8_lossy(&log).lines().map(|line| text::clipped(line, 200)));
        let _ = fs::remove_file(path);
    }
    let tail = lines[lines.len().saturating_sub(LOG_LINES_SHOWN)..].join("\n");
    (!tail.is_empty()).then(|| format!("Its log ends:\n{}", text::indented(&tail, 2)))
}

fn is_game_log(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    stem.starts_with("game.") && !stem.ends_with(".so") && !stem.ends_with(".py")
}

/// Lends `work` an event's game, started. If the game fails, its log is shown.
pub fn with_game(
    mut event: EventSettings,
    work: impl FnOnce(&Game, &Workspace) -> Result<Exit> + Send,
) -> Result<Exit> {
    with_workspace(|workspace| {
        let loaded = roster::game::load(&mut event, workspace, None);
        let done = loaded.and_then(|(game, _)| work(&game.isolated(), workspace));
        let is_games_fault =
            done.as_ref().is_err_and(|error| !error.chain().any(|it| it.is::<RuleError>()));
        if let Some(log) = take_logs(workspace, true).filter(|_| is_games_fault) {
            note(&log.replacen("Its", "The game's", 1));
        }
        done
    })
}

/// Lends `work` a temporary workspace, which is removed even if Ctrl-C ends the wait for a move.
pub fn with_workspace(work: impl FnOnce(&Workspace) -> Result<Exit> + Send) -> Result<Exit> {
    const MAIN_THREAD_STACK: usize = 8 << 20;
    let (interrupt, workspace) = (Interrupt::install()?, &Workspace::temporary()?);
    let (done, result) = mpsc::channel();
    interrupt.defer(|is_interrupted| {
        thread::scope(|scope| {
            let thread = thread::Builder::new().stack_size(MAIN_THREAD_STACK);
            thread.spawn_scoped(scope, move || {
                let result = work(workspace);
                // A game's program ends before its workspace goes.
                LoadedGame::release_all();
                done.send(result)
            })?;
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
