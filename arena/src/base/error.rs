//! Exit statuses, and the two kinds of failure: the user's input, and everything else.

use std::fmt;

/// How a command ends, other than by an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Done = 0,
    Failed = 1,
    BadInput = 2,
    RequirementUnmet = 3,
    Interrupted = 130,
}

/// Input that the user must change. The message names the place, the cause and the remedy.
#[derive(Debug)]
pub struct BadInput(pub String);

impl fmt::Display for BadInput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for BadInput {}

/// An [`anyhow::Error`] that exits with 2, formatted as by `format!`.
#[macro_export]
macro_rules! bad_input {
    ($($message:tt)*) => {
        ::anyhow::Error::new($crate::base::error::BadInput(format!($($message)*)))
    };
}

/// Whether the user's input caused `error`.
pub fn is_bad_input(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| cause.is::<BadInput>() || cause.is::<arena_games::RuleError>())
}

/// ` Did you mean `x`?`, or nothing if no candidate is close to `typed`.
pub fn did_you_mean<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    arena_games::nearest(typed, candidates)
        .map_or_else(String::new, |meant| format!(" Did you mean `{meant}`?"))
}
