//! What is kept of a game from outside, so that it can be judged and told without its rules.

use serde::{Deserialize, Serialize};

use super::Ending;

/// How one seat fared. The order of the fields is stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeatResult {
    /// An index into the match's agents: `a`, `b` and so on.
    pub agent: usize,
    /// Its return. At a table, a seat that resigned or forfeited has the lowest.
    pub value: f64,
    /// Its time on the clock.
    pub micros: u64,
    /// `Rules` unless it resigned or forfeited.
    pub ending: Ending,
    pub reason: String,
}

/// The moves in words, with what chance did between them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct History {
    /// Each entry's seat, or [`History::CHANCE`].
    pub(crate) movers: Vec<u8>,
    /// Each entry's text, followed by a line feed.
    pub(crate) texts: String,
}

impl History {
    const CHANCE: u8 = u8::MAX;

    /// `None` is chance. `text` is one line.
    pub fn push(&mut self, seat: Option<usize>, text: &str) {
        self.movers.push(seat.map_or(Self::CHANCE, |seat| seat as u8));
        self.texts.push_str(text);
        self.texts.push('\n');
    }

    /// Keeps its own room.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.movers.clone_from(&other.movers);
        self.texts.clone_from(&other.texts);
    }

    /// Each seat and text. The seat is `None` for chance.
    pub fn entries(&self) -> impl Iterator<Item = (Option<usize>, &str)> {
        let seats = self.movers.iter().map(|&seat| (seat != Self::CHANCE).then_some(seat.into()));
        seats.zip(self.texts.split('\n'))
    }

    /// The seats' moves alone, one for each of the record's codes.
    pub fn moves(&self) -> impl Iterator<Item = (usize, &str)> {
        self.entries().filter_map(|(seat, text)| Some((seat?, text)))
    }
}
