use std::collections::BTreeMap;

use arena_games::{GameSpec, MAX_LEGAL_MOVES, MAX_VIEW_BYTES};
use arena_sdk::abi::{
    ARENA_ANY_KIND, ARENA_ANY_SIZE, ARENA_NEEDS_SIMULATOR, ARENA_NEEDS_TRAINING, ARENA_NO_VIEW,
};
use serde::{Deserialize, Serialize};

use super::{Library, copied};
use crate::base::text::{clipped, grouped, printable};
use crate::play::Game;
use crate::play::player::search::{no_simulator, unusual_rules};

/// What a plugin says of itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Description {
    pub name: String,
    pub about: String,
    /// As `ArenaPlugin.games` gives them.
    pub games: String,
    /// `Err` says why its `settings` cannot be read.
    pub settings: Result<BTreeMap<String, Setting>, String>,
    pub needs_training: bool,
    /// As `ArenaPlugin.flags`.
    pub flags: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Setting {
    pub default: serde_json::Value,
    pub about: String,
}

impl Description {
    pub(super) fn of(Library(plugin): &Library) -> Self {
        // SAFETY: the descriptor's text is static, or NULL.
        let [name, about, games, settings] =
            [plugin.name, plugin.about, plugin.games, plugin.settings]
                .map(|text| unsafe { copied(text) }.unwrap_or_default());
        let line = |text: &str| printable(&clipped(text.trim(), 200));
        Self {
            name: line(&name),
            about: line(&about),
            games: line(&games),
            settings: match settings.trim() {
                "" => Ok(BTreeMap::new()),
                json => serde_json::from_str(json).map_err(|error| error.to_string()),
            },
            needs_training: plugin.flags & ARENA_NEEDS_TRAINING != 0,
            flags: plugin.flags,
        }
    }

    /// What can be said of a dropped-in script without starting it.
    pub fn of_script(name: String) -> Self {
        let about = "A Python script. It is skipped in an event whose game it refuses".into();
        Self {
            name: printable(&name),
            about,
            games: "*".into(),
            settings: Ok(BTreeMap::new()),
            needs_training: false,
            flags: ARENA_ANY_KIND,
        }
    }

    pub fn plays(&self, game: &Game) -> bool {
        self.refusal(game).is_none()
    }

    /// Why it is not offered `game`, with the remedy. It reads on from the agent's name.
    pub fn refusal(&self, game: &Game) -> Option<String> {
        let name = game.name();
        let is_named = self.listed().any(|listed| match listed.parse::<GameSpec>() {
            Ok(built_in) if game.is_built_in() => built_in.name() == name,
            // An agent of a built-in game would read a namesake's JSON as its struct.
            Ok(built_in) if built_in.is_built_in() && !self.has(ARENA_ANY_KIND) => false,
            _ => listed.eq_ignore_ascii_case(name),
        });
        let is_covered =
            self.listed().any(|listed| listed == "*" || listed == "open" && !game.info.hidden);
        let why = if !is_named && !is_covered {
            let games = self.games_in_words();
            let is_namesake = self.listed().any(|listed| listed.eq_ignore_ascii_case(name));
            let (which, built_in) = if is_namesake { ("this ", "the built-in ") } else { ("", "") };
            format!(
                "{which}{name}. It plays {built_in}{games}. Move it to such an event, or remove it"
            )
        } else if !game.info.searchable && self.has(ARENA_NEEDS_SIMULATOR) {
            format!("{name}: it searches, and {}", no_simulator(game))
        } else if is_named || game.is_built_in() || self.has(ARENA_ANY_KIND) {
            return None;
        } else if let Some(what) = unusual_rules(&game.info) {
            format!(
                "{name}, which {what}. It is written for two seats that move in turn and in the open, \
                 without chance, to a win, a draw or a loss. Enter `mcts` or another agent instead. An \
                 agent that can play such games says so with ARENA_ANY_KIND"
            )
        } else if !game.info.searchable {
            format!(
                "{name}: it may search, and {}. An agent that needs none says so with ARENA_ANY_KIND",
                no_simulator(game)
            )
        } else {
            format!(
                "{name}, which {}. Remove it. An agent that has no such limit says so with ARENA_ANY_SIZE",
                self.excess(game)?
            )
        };
        Some(format!("does not play {why}"))
    }

    /// Whether it counts on the built-in games' limits on legal moves and views.
    pub(super) fn has_limits(&self) -> bool {
        !self.has(ARENA_ANY_KIND | ARENA_ANY_SIZE)
            && self.listed().any(|listed| listed == "*" || listed == "open")
    }

    fn excess(&self, game: &Game) -> Option<String> {
        let view_bytes = if self.has(ARENA_NO_VIEW) { 0 } else { game.info.max_view_bytes };
        let sizes = [
            (game.info.max_legal_moves, MAX_LEGAL_MOVES, "legal moves"),
            (view_bytes, MAX_VIEW_BYTES, "bytes in a view"),
        ];
        let (size, limit, what) =
            sizes.into_iter().find(|(size, limit, _)| size > limit && self.has_limits())?;
        let [size, limit] = [size, limit].map(|count| grouped(count as u64));
        Some(format!("can have {size} {what}, and it is written for at most {limit}"))
    }

    /// A name may hold commas in its brackets, as `poker(players=3,ante=2)` does.
    fn listed(&self) -> impl Iterator<Item = &str> {
        let mut depth = 0;
        let ends_name = move |c: char| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            c == ',' && depth <= 0
        };
        self.games.split(ends_name).map(str::trim)
    }

    fn has(&self, any_of: u32) -> bool {
        self.flags & any_of != 0
    }

    /// The games that it plays, in words.
    pub fn games_in_words(&self) -> &str {
        match (self.games.as_str(), self.has(ARENA_ANY_KIND)) {
            ("*", true) if self.has(ARENA_NEEDS_SIMULATOR) => "every game that can be searched",
            ("*", true) => "every game",
            ("*", false) => "every built-in game, and those like them",
            ("open", true) => "every game in which nothing is hidden",
            ("open", false) => "games of two seats in which nothing is hidden or left to chance",
            (games, _) => games,
        }
    }
}
