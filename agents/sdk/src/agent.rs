use std::fmt;
use std::path::Path;

use anyhow::{Result, bail};
use arena_games::{Game, GameSpec};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{End, GameFacts, Host, Plays, Series, Start, Turn};

/// A player. An error or a panic in any method forfeits the game, with its message.
pub trait Agent: Sized + 'static {
    /// One game's type, [`AnyGame`](crate::AnyGame) or [`OpenGames`](crate::OpenGames).
    type Game: Plays;

    /// What `params` may set. Settings that the user leaves out come from `Default`.
    type Settings: Default + Serialize + DeserializeOwned;

    /// The name by which tournament files find the plugin.
    const NAME: &'static str;

    /// One line for `arena list`.
    const ABOUT: &'static str;

    /// A line about each setting, by name, for `arena list`.
    const SETTINGS_HELP: &'static [(&'static str, &'static str)] = &[];

    /// Whether the agent learns, and so has [`Agent::save`].
    const LEARNS: bool = false;

    /// Whether it plays badly until trained, so that the host warns if it isn't.
    const NEEDS_TRAINING: bool = false;

    /// The names of its games, with commas between, if they are from outside. Its `Game` is then
    /// [`AnyGame`](crate::AnyGame).
    const OUTSIDE_GAMES: Option<&'static str> = None;

    /// Whether its games include those with any number of seats, chance, private or simultaneous moves,
    /// returns whose amount matters, or no simulator. It then uses [`Turn::seat_index`] and
    /// [`State::advance`](crate::State::advance), since a [`Seat`](crate::Seat) is one of two.
    const ANY_KIND: bool = false;

    /// Whether it takes any number of legal moves and views of any size. `ANY_KIND` implies it.
    const ANY_SIZE: bool = false;

    /// False spares the game the work of making views. The agent may then search through the
    /// simulator, but read no view and no typed position.
    const NEEDS_VIEW: bool = true;

    /// Whether it must be offered no game that has no simulator.
    const NEEDS_SIMULATOR: bool = false;

    /// Checks the settings, and loads what was learned from [`Setup::state_dir`].
    ///
    /// # Errors
    ///
    /// For settings or a state that the agent can't work with. The user is shown the message.
    fn new(settings: Self::Settings, setup: &Setup) -> Result<Self>;

    /// Begins a game. Unless it is learning, the agent must forget the games before.
    ///
    /// # Errors
    ///
    /// An error forfeits the game.
    fn start(&mut self, _start: &Start) -> Result<()> {
        Ok(())
    }

    /// Chooses one of [`Turn::legal`].
    ///
    /// # Errors
    ///
    /// [`Resign`] gives up the game. Any other error forfeits it.
    fn choose(&mut self, turn: &mut Turn<Self::Game>) -> Result<<Self::Game as Plays>::Move>;

    /// Hears the result. In self-play it is called once for each seat.
    ///
    /// # Errors
    ///
    /// If the agent fails to take the result in. The host reports it as the agent's fault.
    fn end(&mut self, _end: &End<Self::Game>) -> Result<()> {
        Ok(())
    }

    /// True ends the `train` phase early. It is asked after each game.
    fn has_finished_training(&self) -> bool {
        false
    }

    /// Writes all that was learned into `state_dir`. The host may go on with a new agent that
    /// loads it, so whatever is left out is lost.
    ///
    /// # Errors
    ///
    /// If the state can't be written.
    fn save(&mut self, _state_dir: &Path) -> Result<()> {
        Ok(())
    }

    /// Why it chose its last move. Asked off the clock, and only if [`Start::explain`] was set.
    fn explain(&mut self) -> Option<String> {
        None
    }

    /// Charts for the report page. Asked when the agent is first checked and after it saves.
    fn series(&self) -> Vec<Series> {
        Vec::new()
    }

    /// Runs `arena agent NAME ARGS...` and returns the exit status. `args[0]` is the name.
    ///
    /// # Errors
    ///
    /// An error is printed, and exits with 2. The default refuses every command.
    fn command(_args: &[String]) -> Result<u8> {
        bail!("{} has no commands of its own", Self::NAME)
    }
}

/// The settings of an agent that has none.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct NoSettings {}

/// The error with which [`Agent::choose`] gives up a game.
///
/// ```
/// use arena_sdk::{AnyMove, Resign, Result};
///
/// let choice: Result<AnyMove> = Err(Resign.into());
/// assert!(choice.unwrap_err().is::<Resign>());
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Resign;

impl fmt::Display for Resign {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the agent resigns")
    }
}

impl std::error::Error for Resign {}

/// What an agent is created for.
pub struct Setup<'a> {
    pub(crate) host: Host,
    pub(crate) game: &'a str,
    pub(crate) game_spec: &'a str,
    pub(crate) state_dir: Option<&'a Path>,
    pub(crate) facts: GameFacts,
}

impl Setup<'_> {
    /// Logging, warnings and the simulator. The agent may keep it.
    pub fn host(&self) -> Host {
        self.host.clone()
    }

    /// The game's name, such as `go`.
    pub fn game(&self) -> &str {
        self.game
    }

    /// The game's options, such as the size of the board.
    ///
    /// # Errors
    ///
    /// If `G` is not the game in play, and so refuses one of its options.
    pub fn options<G: Game>(&self) -> Result<G::Options> {
        Ok(GameSpec::options_of::<G>(self.game_spec)?)
    }

    /// Whether the seats see only a part of the position.
    pub fn is_hidden(&self) -> bool {
        self.facts.hidden
    }

    /// What the game is like, with its options as JSON.
    pub fn facts(&self) -> &GameFacts {
        &self.facts
    }

    /// A private folder with what the agent has learned, empty at first.
    /// `None` if it neither has a state nor learns.
    pub fn state_dir(&self) -> Option<&Path> {
        self.state_dir
    }
}
