//! The rules of stored games. Results may come from anyone, so a program that they name is started
//! only if this user has run it, or names it, and only if its files are as they were.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::Result;

use crate::bad_input;
use crate::base::text::printable;
use crate::config::settings::{EventSettings, OutsideGame, Params, Program};
use crate::config::{self, BUNDLED_GAMES};
use crate::play::Game;
use crate::play::rules::LoadedGame;
use crate::run::known_games;
use crate::run::roster::game;
use crate::store::manifest::{EventPlan, Manifest};
use crate::store::workspace::Workspace;

pub struct Rulebooks {
    may_start_programs: bool,
    tournament: PathBuf,
    /// The games that the user has named, which need not lie where the results say.
    named: Vec<OutsideGame>,
    /// By the event's name. The error is a sentence on why no positions are shown.
    opened: HashMap<String, Result<Game, String>>,
    workspace: Option<Workspace>,
}

impl Rulebooks {
    /// For the library's callers: starting a game takes the `arena` program's own commands.
    pub fn built_in() -> Self {
        Self {
            may_start_programs: false,
            tournament: PathBuf::new(),
            named: Vec::new(),
            opened: HashMap::new(),
            workspace: None,
        }
    }

    pub fn new(manifest: &Manifest) -> Self {
        let mut books = Self::built_in();
        (books.may_start_programs, books.tournament) = (true, manifest.file.clone());
        books
    }

    /// With the games of `--game`. Each must be the game of one of `events`.
    pub fn with_games(manifest: &Manifest, events: &[EventPlan], typed: &[String]) -> Result<Self> {
        let mut books = Self::new(manifest);
        for typed in typed {
            let Some(named) = config::event_for(typed)?.outside else {
                return Err(bad_input!("--game: {typed} is built in, and need not be named"));
            };
            let mut stored = events.iter().filter_map(|event| event.settings.outside.as_ref());
            if !stored.any(|stored| books.copy_of(stored, &named).is_some()) {
                let games: Vec<_> = events.iter().map(|event| &*event.settings.name).collect();
                let games = games.join(" or ");
                return Err(bad_input!(
                    "--game: {typed} is not the game that was played as {games}: its files or options differ. \
                     Name a copy of the game as it was, or leave --game out to see only the moves"
                ));
            }
            books.named.push(named);
        }
        Ok(books)
    }

    /// The event's game, or a sentence on why its positions cannot be shown.
    pub fn of(&mut self, event: &EventPlan) -> Result<&Game, &str> {
        let settings = &event.settings;
        if !self.opened.contains_key(&settings.name) {
            let opened = self.open(settings).map_err(|why| {
                printable(&format!(
                    "No positions are shown: the game `{}` {why}.",
                    settings.game.name()
                ))
            });
            self.opened.insert(settings.name.clone(), opened);
        }
        self.opened[&settings.name].as_ref().map_err(String::as_str)
    }

    /// Starts the event's game no more. `why` is what [`Self::of`] says from now on.
    pub fn give_up(&mut self, event: &EventPlan, why: String) {
        self.opened.insert(event.settings.name.clone(), Err(why));
    }

    fn open(&mut self, settings: &EventSettings) -> Result<Game, String> {
        let lacking = || "is not in this version of the arena".to_owned();
        if settings.game.is_built_in() {
            return Ok(Game::built_in(settings.game.clone()));
        }
        let stored = settings.outside.as_ref().ok_or_else(lacking)?;
        if !self.may_start_programs {
            return Err("comes from outside, and only the `arena` program starts it".to_owned());
        }
        let named = self.named.iter().find_map(|named| self.copy_of(stored, named));
        let python = settings.python.clone().filter(|_| named.is_none());
        let outside = match (named, &stored.program) {
            (Some(named), _) => named,
            // These are the arena's own. Like built-in rules, they outlast a release.
            (None, Program::Plugin(name)) if BUNDLED_GAMES.contains(&name.as_str()) => {
                OutsideGame { dir: None, ..stored.clone() }
            }
            (None, Program::Plugin(_)) => return Err(lacking()),
            (None, _) if !known_games::contains(settings) => {
                return Err("is a program that you have not run here, so it was not started. If \
                            you trust it, name it with --game"
                    .to_owned());
            }
            (None, _) if !self.is_unchanged(stored, stored) => {
                return Err("has changed, moved or gone since it was played. If you have it as \
                            it was, name it with --game"
                    .to_owned());
            }
            (None, _) => stored.clone(),
        };
        let mut settings = EventSettings { outside: Some(outside), python, ..settings.clone() };
        let game = self.start(&mut settings).map_err(|error| {
            let why = format!("{error:#}");
            format!("cannot be started ({})", why.lines().next().unwrap_or_default())
        })?;
        match version_of(stored) {
            then if then == game.info.version => Ok(game),
            then => Err(format!("was played with {then}, and is now {}", game.info.version)),
        }
    }

    fn start(&mut self, settings: &mut EventSettings) -> Result<Game> {
        let workspace = match &mut self.workspace {
            Some(workspace) => workspace,
            none => none.insert(Workspace::temporary()?),
        };
        Ok(game::load(settings, workspace, Some(&self.tournament))?.0.isolated())
    }

    /// `named` with the stored options, if it then is the stored game.
    fn copy_of(&self, stored: &OutsideGame, named: &OutsideGame) -> Option<OutsideGame> {
        // A bridge's options can name code, so they must come from the user.
        let mut options =
            if named.bridge().is_none() { stored.options.clone() } else { Params::new() };
        options.extend(named.options.clone());
        Some(OutsideGame { options, ..named.clone() }).filter(|it| self.is_unchanged(stored, it))
    }

    fn is_unchanged(&self, stored: &OutsideGame, now: &OutsideGame) -> bool {
        // A tournament file in the game's folder is no part of it, wherever that folder is now.
        let inner = stored.dir.as_ref().and_then(|dir| self.tournament.strip_prefix(dir).ok());
        let moved = now.dir.as_ref().zip(inner).map(|(dir, inner)| dir.join(inner));
        let tournament = moved.as_ref().unwrap_or(&self.tournament);
        game::hash_now(now, version_of(stored), Some(tournament))
            .is_ok_and(|hash| hash == stored.hash)
    }
}

fn version_of(game: &OutsideGame) -> &str {
    game.info.as_ref().map_or("", |info| &info.version)
}

impl Drop for Rulebooks {
    fn drop(&mut self) {
        // Their programs end before their workspace goes.
        LoadedGame::release_all();
    }
}
