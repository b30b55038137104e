//! The name by which the page, the exports and `arena replay` know a game.

use std::fmt;
use std::str::FromStr;

use crate::bad_input;
use crate::store::manifest::MatchPlan;

/// Enough of a match's key to tell apart the matches of any tournament.
const KEY_DIGITS: usize = 10;

/// Written `3fa9c2d1e0-17`: the start of its match's key, and its number in the match, from 1.
///
/// The key is a hash of all that decides the match's games, so an id outlasts added agents, longer
/// matches, shards and a reordered file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameId {
    key: String,
    /// The game's place in its match, from 0.
    pub index: u64,
}

impl GameId {
    pub fn new(plan: &MatchPlan, index: u64) -> Self {
        Self { key: Self::prefix(plan).to_owned(), index }
    }

    /// What the ids of one match's games start with.
    pub fn prefix(plan: &MatchPlan) -> &str {
        plan.key.get(..KEY_DIGITS).unwrap_or(&plan.key)
    }

    /// Whether this may be a game of `plan`. A typed id may shorten the key, or leave it out.
    pub fn fits(&self, plan: &MatchPlan) -> bool {
        plan.key.starts_with(&self.key)
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hyphen = if self.key.is_empty() { "" } else { "-" };
        write!(f, "{}{hyphen}{}", self.key, self.index + 1)
    }
}

impl FromStr for GameId {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let (key, number) = text.trim().rsplit_once('-').unwrap_or(("", text.trim()));
        let index = number.parse::<u64>().ok().and_then(|number| number.checked_sub(1));
        index.map(|index| Self { key: key.to_lowercase(), index }).ok_or_else(|| {
            bad_input!(
                "`{text}` is not a game's id, which is a match's key and a number from 1, such as \
                 3fa9c2d1e0-17. The report page and `arena export` show each game's id"
            )
        })
    }
}
