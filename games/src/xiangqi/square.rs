//! Points of the board, and sets of them.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use crate::Seat;

/// One of the 90 points: `rank * 9 + file`, from `a0` at Red's left to `i9`.
///
/// ```
/// use arena_games::Seat;
/// use arena_games::xiangqi::Square;
///
/// let square = Square::new(7, 2).unwrap();
/// assert_eq!(format!("{square} {}", square.seen_by(Seat::Second)), "h2 b7");
/// assert!(square.is_across_river(Seat::Second));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square(pub(super) u8);

impl Square {
    pub const COUNT: usize = 90;

    /// Pads the tables of steps. A board keeps a wall there, so no move reaches it.
    pub(super) const OFF: Square = Square(90);

    /// Files count from 0 at Red's left, and ranks from 0 at Red's back rank.
    #[inline]
    pub const fn new(file: i32, rank: i32) -> Option<Square> {
        if 0 <= file && file < 9 && 0 <= rank && rank < 10 {
            Some(Square((rank * 9 + file) as u8))
        } else {
            None
        }
    }

    pub fn all() -> impl Iterator<Item = Square> {
        (0..Self::COUNT as u8).map(Square)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub const fn file(self) -> i32 {
        (self.0 % 9) as i32
    }

    #[inline]
    pub const fn rank(self) -> i32 {
        (self.0 / 9) as i32
    }

    /// The point as `seat` sees it: for Black the board is turned round.
    #[inline]
    pub const fn seen_by(self, seat: Seat) -> Square {
        match seat {
            Seat::First => self,
            Seat::Second => Square(89 - self.0),
        }
    }

    /// Whether the point lies on the other side of the river from `seat`.
    #[inline]
    pub const fn is_across_river(self, seat: Seat) -> bool {
        self.seen_by(seat).0 >= 45
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.file() as u8), self.rank())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A set of points, which iterates in their order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SquareSet(pub(super) u128);

/// Loading a bit is quicker than shifting 128 of them. [`Square::OFF`] is in no set.
static SINGLETONS: [SquareSet; 256] = {
    let mut sets = [SquareSet::EMPTY; 256];
    let mut index = 0;
    while index < Square::COUNT {
        sets[index] = SquareSet(1 << index);
        index += 1;
    }
    sets
};

impl SquareSet {
    pub const EMPTY: SquareSet = SquareSet(0);

    #[inline]
    pub const fn of(square: Square) -> SquareSet {
        SINGLETONS[square.index()]
    }

    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub const fn meets(self, other: SquareSet) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub const fn contains(self, square: Square) -> bool {
        self.meets(SquareSet::of(square))
    }

    #[inline]
    pub const fn without_first(self) -> SquareSet {
        SquareSet(self.0 & self.0.wrapping_sub(1))
    }

    #[inline]
    pub const fn is_single(self) -> bool {
        !self.is_empty() && self.without_first().is_empty()
    }
}

impl Iterator for SquareSet {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        if self.is_empty() {
            return None;
        }
        let first = Square(self.0.trailing_zeros() as u8);
        *self = self.without_first();
        Some(first)
    }
}

impl FromIterator<Square> for SquareSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> SquareSet {
        squares.into_iter().fold(SquareSet::EMPTY, |set, square| set | SquareSet::of(square))
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $(, $assign:ident $assign_method:ident)?;)*) => {$(
        impl $name for SquareSet {
            type Output = SquareSet;

            #[inline]
            fn $method(self, other: SquareSet) -> SquareSet {
                SquareSet(self.0.$method(other.0))
            }
        }

        $(impl $assign for SquareSet {
            #[inline]
            fn $assign_method(&mut self, other: SquareSet) {
                self.0.$assign_method(other.0);
            }
        })?
    )*};
}

operators! {
    BitAnd bitand;
    BitOr bitor, BitOrAssign bitor_assign;
    BitXor bitxor, BitXorAssign bitxor_assign;
}

impl Not for SquareSet {
    type Output = SquareSet;

    #[inline]
    fn not(self) -> SquareSet {
        SquareSet(self.0 ^ ((1 << Square::COUNT) - 1))
    }
}
