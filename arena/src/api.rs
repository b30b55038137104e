//! The library's interface, by its released paths. `cli` and `store` stand under their own names.

/// Telling the user's mistakes from other failures.
pub mod error {
    pub use crate::base::error::{BadInput, Exit, did_you_mean, is_bad_input};
}

/// Loading a tournament file.
pub mod file {
    pub use crate::config::{from_bytes, schema};
    pub use crate::run::roster::{from_arguments_as_is as from_arguments, load_as_is as load};
}

/// A tournament as its file asks for it.
pub mod settings {
    pub use crate::config::settings::*;
}

/// Loading an opening book.
pub mod openings {
    pub use crate::config::openings::{Book, MAX_BYTES, MAX_OPENINGS, from_bytes, read};
}

/// A run's plan, as it is stored with its games.
pub mod plan {
    pub use crate::store::manifest::*;
    pub use crate::store::shard::Piece;
}

/// The tables and the seating of a run, for the tests that simulate one. It may change.
#[doc(hidden)]
pub mod seating {
    pub use crate::play::referee::{Lineup, Stream, compare};
    pub use crate::run::plan::Meetings;
}

/// Stored games.
pub mod record {
    pub use crate::store::record::*;
}

/// Learners' stored states.
pub mod state {
    pub use crate::store::state::StateFiles;
}

/// The report, with its verdicts and ratings.
pub mod results {
    pub use crate::judge::*;
}

/// A report as text: for a terminal, or as Markdown, CSV or JSON.
pub mod tables {
    pub use crate::report::tables::*;
}

/// A report as an HTML page.
pub mod page {
    pub use crate::report::page::{render, render_game, save};
}

/// Stored games as JSON Lines, CSV, PGN or SGF.
pub mod export {
    pub use crate::report::export::{Filter, Format, GameResult, write};
    pub use crate::report::replay::{Played, Stage, StoredMatch, find_game};
}

#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub use crate::play::player::fuzzing;
