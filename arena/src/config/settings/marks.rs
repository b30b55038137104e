//! What a teacher adds to an event: the rules for marks, and what the class's page may show.

use serde::{Deserialize, Serialize};

/// A student who meets the test gets the points.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MarkRule {
    /// The title of its column.
    pub name: String,
    pub test: MarkTest,
    pub points: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MarkTest {
    /// Significantly better than each of these.
    Beats(Vec<String>),
    /// At least this share of the points in the games against these, taken together.
    Score { least: f64, against: Vec<String> },
    /// At most so many forfeits against the reference agents.
    Forfeits(u64),
}

impl MarkTest {
    pub fn opponents(&self) -> &[String] {
        match self {
            Self::Beats(names) | Self::Score { against: names, .. } => names,
            Self::Forfeits(_) => &[],
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct PageSettings {
    pub pseudonyms: bool,
    /// Whether it quotes students' errors, which may hold their code.
    pub errors: bool,
}

impl PageSettings {
    pub(super) fn is_default(&self) -> bool {
        *self == Self::default()
    }
}
