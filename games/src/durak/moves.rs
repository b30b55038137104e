use std::fmt;
use std::str::FromStr;

use super::Card;
use crate::{MoveCode, RuleError};

/// A card played, `take` or `done`.
///
/// ```
/// use arena_games::durak::Move;
///
/// assert_eq!("take".parse::<Move>()?, Move::TAKE);
/// assert_eq!("As".parse::<Move>()?.card().map(|card| card.rank()), Some(8));
/// assert_eq!(Move::DONE.card(), None);
/// # Ok::<(), arena_games::RuleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Move(pub(super) u8);

impl Move {
    /// The defender gives up the bout.
    pub const TAKE: Move = Move(36);
    /// The attacker ends the bout.
    pub const DONE: Move = Move(37);

    #[inline]
    pub fn card(self) -> Option<Card> {
        (self < Move::TAKE).then_some(Card(self.0))
    }

    /// This move in a set of moves, which is a set of cards with two more bits.
    #[inline]
    pub(super) fn bit(self) -> u64 {
        1 << self.0
    }
}

impl From<Card> for Move {
    #[inline]
    fn from(card: Card) -> Move {
        Move(card.code())
    }
}

impl MoveCode for Move {
    #[inline]
    fn code(self) -> u32 {
        self.0.into()
    }

    #[inline]
    fn from_code(code: u32) -> Option<Move> {
        (code <= Move::DONE.code()).then_some(Move(code as u8))
    }
}

impl FromStr for Move {
    type Err = RuleError;

    /// # Errors
    ///
    /// If the text is not a card, `take` or `done`.
    fn from_str(text: &str) -> Result<Move, RuleError> {
        if text.eq_ignore_ascii_case("take") {
            Ok(Move::TAKE)
        } else if text.eq_ignore_ascii_case("done") {
            Ok(Move::DONE)
        } else {
            let card = text.parse::<Card>();
            card.map(Move::from).map_err(|why| RuleError::new(format!("{why}, or take or done")))
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Move::TAKE => f.pad("take"),
            Move::DONE => f.pad("done"),
            Move(code) => Card(code).fmt(f),
        }
    }
}
