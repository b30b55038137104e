//! A game from outside: where its rules are, and what it says of itself.

use std::path::PathBuf;

use arena_games::{GameSpec, MAX_LEGAL_MOVES};
use serde::{Deserialize, Serialize};

use super::{Bridge, Params, Program};

pub const MAX_SEATS: usize = 16;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OutsideGame {
    /// A bundled game's name, a library or a command.
    pub program: Program,
    pub dir: Option<PathBuf>,
    /// As the file gives them.
    pub options: Params,
    /// `None` until the game has been started, which a run does before it plans.
    pub info: Option<GameInfo>,
    /// Of its files and options. Empty until then.
    pub hash: String,
}

impl OutsideGame {
    pub(crate) fn bridge(&self) -> Option<Bridge> {
        match &self.program {
            Program::Command(command) => Bridge::of(command),
            _ => None,
        }
    }

    /// What to call it without starting it.
    pub fn name(&self) -> String {
        self.bridge().map_or_else(|| self.program.name(), |bridge| bridge.to_string())
    }
}

/// The facts of a game with its options.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GameInfo {
    pub title: String,
    pub about: String,
    /// One for each seat.
    pub seat_names: Vec<String>,
    /// Whether a seat sees only a part of the position.
    pub hidden: bool,
    /// Whether the same moves can lead to different games.
    pub chance: bool,
    pub simultaneous: bool,
    /// The lowest and the highest return. `None` if only the order of the returns matters.
    pub bounds: Option<[f64; 2]>,
    /// The other forms in which a script may ask for its views, such as `tensor`.
    pub forms: Vec<String>,
    /// Whatever else its rules depend on than its files, such as a package's version.
    pub version: String,
    /// Whether agents can be lent a simulator.
    pub searchable: bool,
    /// The most legal moves that were seen in random games.
    pub max_legal_moves: usize,
    /// The largest view that was seen in them.
    pub max_view_bytes: usize,
    /// The standard deviation of a return in random games.
    pub deviation: f64,
}

impl GameInfo {
    pub fn of(game: &GameSpec) -> Self {
        let facts = game.facts();
        Self {
            title: facts.title.to_owned(),
            about: facts.summary.to_owned(),
            seat_names: facts.seat_names.map(str::to_owned).into(),
            hidden: facts.hidden,
            chance: facts.hidden,
            searchable: game.is_built_in(),
            max_legal_moves: MAX_LEGAL_MOVES,
            ..Self::default()
        }
    }

    pub fn seats(&self) -> usize {
        self.seat_names.len()
    }

    /// Whether its bounds go beyond those of a win, a draw and a loss.
    pub fn has_amounts(&self) -> bool {
        self.bounds.is_some_and(|[low, high]| low < -1.0 || high > 1.0)
    }
}

/// What agents are compared by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Score {
    /// Who finished ahead of whom.
    Rank,
    Returns,
}

/// A game's name and options in a stored plan. A game that this arena lacks is read as one from
/// outside.
pub(crate) mod stored {
    use arena_games::GameSpec;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::config::settings::{Params, options_in};

    #[derive(Serialize, Deserialize)]
    #[serde(untagged)]
    enum Stored {
        BuiltIn(String),
        Outside { name: String, options: Params },
    }

    pub fn serialize<S: Serializer>(game: &GameSpec, to: S) -> Result<S::Ok, S::Error> {
        match game.options_json() {
            serde_json::Value::Object(options) if !game.is_built_in() => {
                Stored::Outside { name: game.name().to_owned(), options }.serialize(to)
            }
            _ => game.serialize(to),
        }
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<GameSpec, D::Error> {
        Ok(match Stored::deserialize(from)? {
            Stored::BuiltIn(text) => text.parse().unwrap_or_else(|_| {
                let (name, options) = text.split_once(':').unwrap_or((&text, ""));
                GameSpec::outside(name, options_in(options).unwrap_or_default())
            }),
            Stored::Outside { name, options } => GameSpec::outside(&name, options),
        })
    }
}
