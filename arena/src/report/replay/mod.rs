//! Stored games with their matches, for the page, the exports and `arena replay`.

mod catalogue;
mod played;

pub use catalogue::{Stage, StoredMatch, find_game};
pub use played::Played;
