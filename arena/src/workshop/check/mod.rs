//! `arena check`: what would go wrong in a tournament, found before it.

mod agent;
mod exam;
mod game;
mod learning;
mod outline;
mod trial;
mod verdict;

pub use agent::check_agent;
pub use game::{GameOptions, check_games};
pub use outline::outline;

use crate::base::text::shell_line;
use crate::config::settings::{Opening, Seed};

/// How to check an agent.
pub struct Options {
    /// The agent as the user named it.
    pub agent: String,
    /// The command that checks it, without the game, the seed and the number of games.
    pub command: Vec<String>,
    pub seed: Seed,
    pub games: Option<u64>,
    /// Where every game starts, in place of the usual deals and openings.
    pub start: Option<Opening>,
    pub goes_by_clock: bool,
    pub debug: bool,
}

impl Options {
    fn reproduction(&self, game: &str, more: &[String]) -> String {
        let words = [&self.command[..], &["--game".to_owned(), game.to_owned()], more].concat();
        format!("To reproduce it:\n  {}", shell_line(&words))
    }
}
