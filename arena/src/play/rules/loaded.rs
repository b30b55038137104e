//! A game from outside, started.

use std::cell::RefCell;
use std::sync::{Arc, OnceLock};

use super::contract::{GameError, GameResult, Rules};
use super::{client, library};
use crate::config::settings::CommandSettings;
use crate::os;
use crate::play::{Code, Game, Launch};

/// A worker keeps this many games running between their batches.
const MAX_KEPT: usize = 4;

pub struct LoadedGame {
    pub game: Game,
    pub(super) rules: Arc<dyn Rules>,
    /// Its first failure. One in an agent's search is found here once the agent has moved.
    failure: OnceLock<GameError>,
}

thread_local! {
    static KEPT: RefCell<Vec<Arc<LoadedGame>>> = const { RefCell::new(Vec::new()) };
}

impl LoadedGame {
    /// Starts the game, unless this thread has it running.
    pub fn get(game: &Game) -> GameResult<Arc<Self>> {
        let kept = KEPT.with_borrow_mut(|kept| {
            kept.retain(|loaded| loaded.failure().is_none());
            kept.iter().find(|loaded| loaded.game == *game).cloned()
        });
        if let Some(loaded) = kept {
            return Ok(loaded);
        }
        let program = game.program.as_deref().ok_or_else(|| GameError::new("has no rules here"))?;
        Ok(Self::keep(game.clone(), start(program)?))
    }

    /// Makes `rules` what [`Self::get`] gives for `game` in this thread.
    pub fn keep(game: Game, rules: Arc<dyn Rules>) -> Arc<Self> {
        let loaded = Arc::new(Self { game, rules, failure: OnceLock::new() });
        KEPT.with_borrow_mut(|kept| {
            kept.insert(0, loaded.clone());
            kept.truncate(MAX_KEPT);
        });
        loaded
    }

    /// Ends the games that this thread has running and no longer uses.
    pub fn release_all() {
        KEPT.take();
    }

    pub fn offers(&self, feature: &str) -> bool {
        self.rules.declared().offers(feature)
    }

    pub fn rules_text(&self) -> Option<&str> {
        self.rules.declared().rules_text.as_deref()
    }

    #[inline]
    pub fn failure(&self) -> Option<&GameError> {
        self.failure.get()
    }

    /// Passes `result` on, and remembers a failure.
    #[inline]
    pub(super) fn noting<T>(&self, result: GameResult<T>) -> GameResult<T> {
        result.map_err(|error| self.failure.get_or_init(|| error).clone())
    }
}

pub(super) fn start(program: &Launch) -> GameResult<Arc<dyn Rules>> {
    match &program.code {
        Code::Library(path) if program.is_in_process() => library::load(path, &program.params),
        Code::Library(path) => {
            let argv = [os::THIS_PROGRAM, "host-game", &path.to_string_lossy()].map(String::from);
            let cwd =
                program.dir.clone().or_else(|| std::env::current_dir().ok()).unwrap_or_default();
            let code = Code::Command(CommandSettings::script(argv.into(), cwd));
            client::start(&Launch { code, ..program.clone() })
        }
        Code::Command(_) => client::start(program),
    }
}
