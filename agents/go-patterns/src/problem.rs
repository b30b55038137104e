//! A problem as its file states it.

use crate::position::{Area, Position};

/// What a problem asks. It holds nothing of the answer, and it is all that the solver gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Question {
    pub position: Position,
    /// The stones whose fate is asked. With none, the solver infers them.
    pub target: Area,
    /// Where both sides may play. With none, the solver infers it.
    pub region: Area,
}

/// First moves, sorted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answers {
    pub good: Area,
    pub bad: Area,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub question: Question,
    /// Present if the file marks its right lines.
    pub answers: Option<Answers>,
}
