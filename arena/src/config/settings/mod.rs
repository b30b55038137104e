//! A tournament as its file asks for it, with defaults filled in and paths made absolute.
//!
//! [`EventSettings`] and [`AgentSettings`] are stored with the results, so a new field needs a
//! serde default and a released one keeps its name.

mod agent;
mod bridge;
mod event;
mod game;
mod hand_in;
mod league;
mod marks;
mod options;
mod program;
mod remote;
mod time;
pub(crate) mod tuning;

use std::fmt;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

pub use agent::{AgentSettings, Opponent, Train};
pub(crate) use bridge::{Bridge, Package};
pub(crate) use event::USUAL_ALPHA;
pub use event::{
    Adjudicate, DrawRule, EventSettings, Isolation, OnBroken, Opening, OpeningOrder, OpeningSource,
    Openings, ResignRule, Schedule, Seats, Sprt, SprtModel, Stop,
};
pub(crate) use game::stored as stored_game;
pub use game::{GameInfo, MAX_SEATS, OutsideGame, Score};
pub use hand_in::HandIn;
pub use league::{LeagueSettings, Seeding};
pub use marks::{MarkRule, MarkTest, PageSettings};
pub(crate) use options::options_in;
pub(crate) use program::PYTHON;
pub use program::{
    CommandSettings, Limits, Params, Program, Protocol, Ranks, is_script, name_of_file,
};
pub use remote::{Amount, Remote, Usage};
pub use time::{TimeControl, TimeLimit};

#[derive(Clone, Debug, PartialEq)]
pub struct Tournament {
    pub name: String,
    pub file: PathBuf,
    pub seed: Option<Seed>,
    /// The folders in which plugins are dropped. The default one need not exist.
    pub plugin_dirs: Vec<PathBuf>,
    pub events: Vec<Event>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub settings: EventSettings,
    /// In the file's order, with `each`, `vary` and `train.repeats` spelt out.
    pub entries: Vec<Entry>,
    pub place: Place,
}

/// An item of an event's `agents`.
#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    /// `found` is true if `each` matched it, and false if the file names it.
    Agent { agent: Box<AgentSettings>, found: bool, place: Place },
    /// A match of `each` that is no agent, such as a folder with nothing to run.
    Broken { name: String, reason: String, place: Place },
    /// Everything in the plugin folders that plays the game.
    DroppedIn,
    /// Every bundled plugin that plays the game. A missing `agents` is this, then `DroppedIn`.
    Bundled,
}

/// Where something stands in a tournament file, for messages.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// The file as the user named it.
    pub file: String,
    pub line: Option<usize>,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}, line {line}", self.file),
            None => f.write_str(&self.file),
        }
    }
}

/// What all of a tournament's randomness comes from. The number 42 and the text "42" are one seed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Seed(pub String);

impl Seed {
    pub fn random() -> std::io::Result<Self> {
        Ok(Self(format!("{:032x}", crate::os::random_bits()?)))
    }

    /// A number where it is one, and text otherwise.
    pub fn to_json(&self) -> serde_json::Value {
        let number = self.0.parse::<serde_json::Number>().ok();
        let whole = number.filter(|number| !number.is_f64() && number.to_string() == self.0);
        whole.map_or_else(|| self.0.as_str().into(), Into::into)
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
