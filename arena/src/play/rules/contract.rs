//! What a game from outside provides. `docs/game-protocol.md` states the contract and its limits.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::config::settings::Params;

pub const MAX_LEGAL_MOVES: usize = 100_000;
pub const MAX_MOVES: usize = 100_000;
pub const MAX_MOVE_BYTES: usize = 200;
pub const MAX_VIEW_BYTES: usize = 1 << 20;
/// Every language's JSON keeps numbers below this whole.
pub const SEED_LIMIT: u64 = 1 << 53;

/// A game failed or broke its contract, which is never an agent's fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameError(pub Box<str>);

pub type GameResult<T> = Result<T, GameError>;

impl GameError {
    /// `what` reads on from the game's name: "crashed with SIGSEGV".
    #[cold]
    pub fn new(what: impl fmt::Display) -> Self {
        Self(what.to_string().into())
    }
}

impl fmt::Display for GameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for GameError {}

/// A position's key, from a text that stands for it.
pub fn hash(text: &str) -> u64 {
    let bytes = blake3::hash(text.as_bytes());
    u64::from_le_bytes(*bytes.as_bytes().first_chunk().expect("a hash has 32 bytes"))
}

/// A set of seats, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seats(pub u64);

impl Seats {
    #[inline]
    pub fn contains(self, seat: usize) -> bool {
        self.0 >> seat & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, seat: usize) {
        self.0 |= 1 << seat;
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// In rising order.
    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..(u64::BITS - self.0.leading_zeros()) as usize).filter(move |&seat| self.contains(seat))
    }
}

/// What a game says of itself, as in the protocol's `ready`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Declared {
    pub name: String,
    pub seats: usize,
    pub options: Params,
    pub hidden: bool,
    pub bounds: Option<[f64; 2]>,
    pub features: Vec<String>,
    pub title: Option<String>,
    pub about: Option<String>,
    /// The rules in words, for scripts that ask.
    pub rules_text: Option<String>,
    pub seat_names: Option<Vec<String>>,
    pub chance: bool,
    pub simultaneous: bool,
    /// Whether a game takes seconds.
    pub slow: bool,
    pub forms: Vec<String>,
    pub version: String,
}

impl Declared {
    pub fn offers(&self, feature: &str) -> bool {
        self.features.iter().any(|offered| offered == feature)
    }
}

/// A game with its options.
pub trait Rules: Send + Sync {
    fn declared(&self) -> &Declared;

    /// A game that can't be copied has only one position at a time: the latest.
    fn start(&self, seed: u64) -> GameResult<Box<dyn RawState>>;
}

/// A position as its game keeps it. It is given only seats that it has and moves that it listed, and
/// an optional call only if the game declares that feature.
pub trait RawState: Send {
    /// Empty at the end.
    fn to_move(&self) -> Seats;

    /// Appends the moves of a seat that is to move.
    fn legal(&self, seat: usize, codes: &mut Vec<u32>) -> GameResult<()>;

    /// Appends the text of a legal move.
    fn move_text(&self, seat: usize, code: u32, text: &mut String) -> GameResult<()>;

    /// One move for each seat that is to move, in the seats' order.
    fn play(&mut self, moves: &[(usize, u32)]) -> GameResult<()>;

    /// Appends what `seat` sees, as JSON on one line.
    fn view(&self, seat: usize, json: &mut String) -> GameResult<()>;

    /// As [`Self::view`], in one of the game's other forms.
    fn view_in(&self, seat: usize, _form: &str, json: &mut String) -> GameResult<()> {
        self.view(seat, json)
    }

    /// Appends each seat's return, at the end.
    fn returns(&self, returns: &mut Vec<f64>) -> GameResult<()>;

    /// With a seed, the copy's future chance comes from that.
    fn copy(&self, seed: Option<u64>) -> GameResult<Box<dyn RawState>>;

    fn sample(&self, seat: usize, seed: u64) -> GameResult<Box<dyn RawState>>;

    fn key(&self) -> GameResult<u64>;

    /// A picture, as JSON, of what `seat` sees or else of everything.
    fn draw(&self, seat: Option<usize>) -> GameResult<Value>;

    /// What chance has done since the start or the last moves.
    fn chance(&self) -> &[String] {
        &[]
    }

    /// What replays call a legal move, if not by its text.
    fn move_name(&self, _seat: usize, _code: u32) -> GameResult<Option<String>> {
        Ok(None)
    }

    /// Plays random moves to the end. False if it leaves that to the caller.
    fn play_out(&mut self, _seed: u64) -> GameResult<bool> {
        Ok(false)
    }
}
