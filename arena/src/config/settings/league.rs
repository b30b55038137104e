//! The settings of schedules in which finished games decide the next ones.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct LeagueSettings {
    /// Adaptive play finds only the best so many. A Swiss or a knockout admits so many seeds.
    pub top: Option<usize>,
    /// Of a Swiss. `None` leaves it to the size of the field.
    pub rounds: Option<usize>,
    pub seeding: Seeding,
    /// The further pairs of games that a level tie of a knockout may get.
    pub tie_breaks: Option<u64>,
}

impl LeagueSettings {
    pub const DEFAULT_TIE_BREAKS: u64 = 5;

    pub fn is_default(&self) -> bool {
        *self == Self::default()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Seeding {
    #[default]
    Listed,
    Random,
    /// By the standings of the earlier event with this name.
    Event(String),
}
