//! Stored games with their matches, for the page, the exports and `arena replay`.

mod catalogue;
mod notes;
mod played;
mod rulebooks;
pub mod seats;
mod story;

pub use crate::play::rules::Picture;
pub use catalogue::{Stage, StoredMatch, find_game};
pub use notes::MoveNotes;
pub use played::Played;
pub use rulebooks::Rulebooks;
pub use story::{Step, Story};
