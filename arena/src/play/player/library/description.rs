use std::collections::BTreeMap;

use arena_games::GameSpec;
use arena_sdk::abi::ARENA_NEEDS_TRAINING;
use serde::{Deserialize, Serialize};

use super::{Library, copied};
use crate::base::text::{clipped, printable};
use crate::play::Game;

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
        }
    }

    pub fn plays(&self, game: &Game) -> bool {
        self.games.split(',').map(str::trim).any(|listed| match listed {
            "*" => game.is_classic(),
            "open" => game.is_classic() && !game.info.hidden,
            name if !game.is_built_in() => name.eq_ignore_ascii_case(game.name()),
            name => name.parse::<GameSpec>().is_ok_and(|listed| listed.name() == game.name()),
        })
    }

    /// The games that it plays, in words.
    pub fn games_in_words(&self) -> &str {
        match self.games.as_str() {
            "*" => "every game",
            "open" => "every game in which nothing is hidden",
            games => games,
        }
    }
}
