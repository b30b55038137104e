//! What the readers of all formats make of a game.

use std::hash::{BuildHasher, Hash};

use arena_games::{GameSpec, Outcome};
use foldhash::quality::FixedState;

use crate::base::text::clipped;
use crate::store::record::{Ending, GameId};

/// Two games that agree in so many moves may share an opening that no record marks.
const FIRST_PLIES: u32 = 4;

/// A game's line in its file, and the game or why it is left out.
pub type Sink<'a> = &'a mut dyn FnMut(u64, Result<Record, String>) -> anyhow::Result<()>;

pub struct Record<'a> {
    /// Games of different kinds are rated apart.
    pub kind: &'a str,
    pub players: [&'a str; 2],
    /// Whether the first of the players is known to have had the first seat.
    pub is_seated: bool,
    pub outcome: Outcome,
    pub ending: Ending,
    /// A hash of the round or the pair that it belongs to.
    pub round: Option<u64>,
    pub play: Play,
}

/// A game's start and moves, as hashes. No rules are asked.
#[derive(Clone, Copy, Default)]
pub struct Play {
    pub plies: u32,
    pub whole: u64,
    /// The starting position and the moves from a book, if the record marks either.
    pub opening: Option<u64>,
    pub first_moves: Option<u64>,
}

impl Play {
    pub fn start_from(&mut self, position: impl Hash) {
        self.whole = hash((self.whole, position));
        self.end_opening();
    }

    #[inline]
    pub fn push(&mut self, text: &str) {
        (self.whole, self.plies) = (hash((self.whole, text)), self.plies.saturating_add(1));
        if self.plies == FIRST_PLIES {
            self.first_moves = Some(self.whole);
        }
    }

    /// The moves so far came from a book.
    pub fn end_opening(&mut self) {
        self.opening = Some(self.whole);
    }
}

#[inline]
pub fn hash(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}

/// The round of a game in the arena's own export, by its id.
pub fn round_of_id(id: &str) -> Option<u64> {
    let (key, _) = id.split_once('-')?;
    let is_key = key.len() >= 8 && key.bytes().all(|byte| byte.is_ascii_hexdigit());
    Some(hash((key, id.parse::<GameId>().ok().filter(|_| is_key)?.index / 2)))
}

/// Whether a field holds something, and not a sign for "unknown".
pub fn is_known(text: &str) -> bool {
    !matches!(text, "" | "?" | "-")
}

/// A result as PGN and its readers write it.
pub fn outcome(text: &str) -> Option<Outcome> {
    Some(match text {
        "1-0" | "1–0" | "1:0" | "红胜" | "紅勝" | "红先胜" | "紅先勝" => Outcome::First,
        "0-1" | "0–1" | "0:1" | "黑胜" | "黑勝" | "红先负" | "紅先負" => {
            Outcome::Second
        }
        "1/2-1/2" | "1/2–1/2" | "½-½" | "½–½" | "½:½" | "0.5-0.5" | "1/2" => {
            Outcome::Draw
        }
        "和棋" | "和局" | "红先和" | "紅先和" => Outcome::Draw,
        _ => return None,
    })
}

/// By the words of PGN's `Termination`, and those of the arena's own CSV.
pub fn ending(text: &str) -> Ending {
    match &*text.to_ascii_lowercase() {
        "time forfeit" | "time" => Ending::Time,
        "rules infraction" | "illegal move" | "illegal-move" => Ending::IllegalMove,
        "abandoned" | "stalled connection" | "crash" => Ending::Crash,
        "error" => Ending::Error,
        "protocol" => Ending::Protocol,
        "memory" => Ending::Memory,
        _ => Ending::Rules,
    }
}

pub fn no_result(text: &str) -> String {
    match text {
        "" | "*" | "?" => "it has no result".to_owned(),
        _ => format!("`{}` is no result", clipped(text, 40)),
    }
}

/// The name of the first built-in game that passes `test`.
pub fn game_that(test: impl Fn(&GameSpec) -> bool) -> &'static str {
    GameSpec::all().find(|game| test(game)).map_or("games", |game| game.name())
}
