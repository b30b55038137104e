use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};
use std::str::FromStr;

use serde::{Serialize, Serializer};

use crate::RuleError;

const RANKS: &[u8; Card::RANKS] = b"6789TJQKA";
const SUITS: &[u8; 4] = b"cdhs";
const CLUBS: u64 = 0x1_1111_1111;

/// One of the four suits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Suit(u8);

impl Suit {
    /// `c`, `d`, `h` or `s`.
    pub fn letter(self) -> char {
        SUITS[usize::from(self.0)].into()
    }

    pub fn name(self) -> &'static str {
        ["clubs", "diamonds", "hearts", "spades"][usize::from(self.0)]
    }

    #[inline]
    pub fn cards(self) -> Cards {
        Cards(CLUBS << self.0)
    }
}

/// One of the 36 cards, ordered by rank and then by suit.
///
/// ```
/// use arena_games::durak::Card;
///
/// let ten: Card = "10D".parse()?;
/// assert_eq!((ten.to_string(), ten.rank(), ten.code()), ("Td".to_owned(), 4, 17));
/// # Ok::<(), arena_games::RuleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Card(pub(super) u8);

impl Card {
    pub const COUNT: usize = 36;
    pub const RANKS: usize = 9;

    /// Four times the rank, plus the suit.
    #[inline]
    pub fn code(self) -> u8 {
        self.0
    }

    /// From 0 for a six to 8 for an ace.
    #[inline]
    pub fn rank(self) -> usize {
        usize::from(self.0 / 4)
    }

    #[inline]
    pub fn suit(self) -> Suit {
        Suit(self.0 % 4)
    }

    /// The cards that beat this one: the higher ones of its suit, and any trump if it is plain.
    ///
    /// ```
    /// use arena_games::durak::Card;
    ///
    /// let (queen, trump): (Card, Card) = ("Qh".parse()?, "6s".parse()?);
    /// assert_eq!(queen.beaten_by(queen.suit()).to_string(), "Kh Ah");
    /// assert_eq!(queen.beaten_by(trump.suit()).len(), 2 + 9);
    /// # Ok::<(), arena_games::RuleError>(())
    /// ```
    #[inline]
    pub fn beaten_by(self, trump: Suit) -> Cards {
        let higher = Cards::ALL & Cards(CLUBS << 4 << self.0);
        higher | (trump.cards() - self.suit().cards())
    }

    #[inline]
    pub(super) fn letters(self) -> [char; 2] {
        [RANKS[self.rank()].into(), self.suit().letter()]
    }

    #[inline]
    pub(super) fn read(text: &[u8]) -> Option<Card> {
        let (rank, suit) = match *text {
            [rank, suit] => (rank, suit),
            [b'1', b'0', suit] => (b'T', suit),
            _ => return None,
        };
        let rank = RANK_OF[usize::from(rank)]?;
        Some(Card(4 * rank + SUIT_OF[usize::from(suit)]?))
    }
}

static RANK_OF: [Option<u8>; 256] = places(RANKS);
static SUIT_OF: [Option<u8>; 256] = places(SUITS);

/// Each letter's place in `letters`, in either case.
const fn places(letters: &[u8]) -> [Option<u8>; 256] {
    let mut table = [None; 256];
    let mut place = 0;
    while place < letters.len() {
        table[letters[place].to_ascii_lowercase() as usize] = Some(place as u8);
        table[letters[place].to_ascii_uppercase() as usize] = Some(place as u8);
        place += 1;
    }
    table
}

impl FromStr for Card {
    type Err = RuleError;

    /// # Errors
    ///
    /// If the text is not a rank and then a suit.
    fn from_str(text: &str) -> Result<Self, RuleError> {
        Card::read(text.as_bytes()).ok_or_else(|| {
            RuleError::new(format!(
                "`{text}` is not a card: write a rank (6 7 8 9 T J Q K A) and a suit (c d h s), \
                 such as Td"
            ))
        })
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_iter(self.letters()))
    }
}

impl Serialize for Card {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let letters = self.letters().map(|letter| letter as u8);
        serializer.serialize_str(str::from_utf8(&letters).unwrap_or_default())
    }
}

/// A set of cards: bit `n` is the card with code `n`. It iterates from the lowest rank up.
///
/// ```
/// use arena_games::durak::Cards;
///
/// let cards = Cards::from_bits(0b1_0010);
/// assert_eq!(cards.to_string(), "6d 7c");
/// assert_eq!(cards.lowest(), Some("6d".parse()?));
/// assert_eq!(cards.of_same_ranks().len(), 8);
/// # Ok::<(), arena_games::RuleError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cards(pub(super) u64);

impl Cards {
    pub const NONE: Cards = Cards(0);
    pub const ALL: Cards = Cards((1 << Card::COUNT) - 1);

    /// Bits that stand for no card are dropped.
    #[inline]
    pub fn from_bits(bits: u64) -> Cards {
        Cards(bits) & Cards::ALL
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn contains(self, card: Card) -> bool {
        self.0 >> card.0 & 1 == 1
    }

    #[inline]
    pub fn lowest(self) -> Option<Card> {
        (!self.is_empty()).then(|| Card(self.0.trailing_zeros() as u8))
    }

    /// Every card of the deck that shares a rank with one of these.
    #[inline]
    pub fn of_same_ranks(self) -> Cards {
        let pairs = self.0 | self.0 >> 1;
        Cards(((pairs | pairs >> 2) & CLUBS) * 0b1111)
    }

    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Card> + Clone {
        std::iter::from_fn(move || {
            let card = self.lowest()?;
            self.0 &= self.0 - 1;
            Some(card)
        })
    }
}

impl From<Card> for Cards {
    #[inline]
    fn from(card: Card) -> Cards {
        Cards(1 << card.0)
    }
}

impl FromIterator<Card> for Cards {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Cards {
        cards.into_iter().fold(Cards::NONE, |set, card| set | card)
    }
}

impl BitAnd for Cards {
    type Output = Cards;

    #[inline]
    fn bitand(self, other: Cards) -> Cards {
        Cards(self.0 & other.0)
    }
}

impl<T: Into<Cards>> BitOr<T> for Cards {
    type Output = Cards;

    #[inline]
    fn bitor(self, other: T) -> Cards {
        Cards(self.0 | other.into().0)
    }
}

impl<T: Into<Cards>> Sub<T> for Cards {
    type Output = Cards;

    #[inline]
    fn sub(self, other: T) -> Cards {
        Cards(self.0 & !other.into().0)
    }
}

impl<T: Into<Cards>> BitOrAssign<T> for Cards {
    #[inline]
    fn bitor_assign(&mut self, other: T) {
        *self = *self | other;
    }
}

impl<T: Into<Cards>> SubAssign<T> for Cards {
    #[inline]
    fn sub_assign(&mut self, other: T) {
        *self = *self - other;
    }
}

impl Serialize for Cards {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

/// The cards with spaces between them, or `-` for none.
impl fmt::Display for Cards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cards: Vec<String> = self.iter().map(|card| card.to_string()).collect();
        f.pad(&if cards.is_empty() { "-".to_owned() } else { cards.join(" ") })
    }
}
