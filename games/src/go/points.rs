//! Sets of points as bitboards.

use std::array;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

/// A set of points in `W` words: two hold a 10x10 board, three 13x13 and six 19x19.
///
/// A point's index is `row * STRIDE + column`. The last column of each row is never on the board,
/// so a step sideways cannot wrap into the next row.
///
/// ```
/// use arena_games::go::Points;
///
/// let corner = Points::<2>::single(0);
/// assert_eq!((corner.neighbours() & Points::rectangle(9, 9)).len(), 2);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Points<const W: usize>([u64; W]);

impl<const W: usize> Points<W> {
    pub const NONE: Self = Self([0; W]);
    pub const STRIDE: usize = match W {
        2 => 11,
        3 => 14,
        _ => 20,
    };

    /// Whether a board of this shape fits.
    ///
    /// ```
    /// use arena_games::go::Points;
    ///
    /// assert!(Points::<2>::holds(9, 9) && !Points::<2>::holds(13, 13));
    /// ```
    pub const fn holds(width: usize, height: usize) -> bool {
        width < Self::STRIDE && height * Self::STRIDE <= 64 * W
    }

    #[inline]
    pub const fn index(column: usize, row: usize) -> usize {
        row * Self::STRIDE + column
    }

    /// The column and row of an index.
    #[inline]
    pub const fn place(index: usize) -> (usize, usize) {
        (index % Self::STRIDE, index / Self::STRIDE)
    }

    #[inline]
    pub fn single(index: usize) -> Self {
        Self(array::from_fn(|word| u64::from(index / 64 == word) << (index % 64)))
    }

    /// All points of a board.
    pub fn rectangle(width: usize, height: usize) -> Self {
        let first_row = Self(array::from_fn(|word| u64::from(word == 0) * ((1 << width) - 1)));
        (0..height).fold(Self::NONE, |rows, _| rows.north() | first_row)
    }

    #[inline]
    pub fn words(self) -> [u64; W] {
        self.0
    }

    #[inline]
    pub fn contains(&self, index: usize) -> bool {
        self.0.get(index / 64).is_some_and(|word| word >> (index % 64) & 1 == 1)
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// Whether there are at least two points. Quicker than counting them.
    #[inline]
    pub fn has_several(self) -> bool {
        let within = self.0.iter().fold(0, |any, word| any | word & word.wrapping_sub(1));
        let words = self.0.iter().filter(|&&word| word != 0).count();
        (within != 0) | (words > 1)
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The lowest index.
    #[inline]
    pub fn first(self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(64 * word + self.0[word].trailing_zeros() as usize)
    }

    /// The indices in rising order.
    #[inline]
    pub fn iter(self) -> Indices<W> {
        Indices(self)
    }

    #[inline]
    pub fn north(self) -> Self {
        self.raised(Self::STRIDE)
    }

    #[inline]
    pub fn south(self) -> Self {
        self.lowered(Self::STRIDE)
    }

    #[inline]
    pub fn east(self) -> Self {
        self.raised(1)
    }

    #[inline]
    pub fn west(self) -> Self {
        self.lowered(1)
    }

    /// The points next to any of these. Some may be off the board.
    #[inline]
    pub fn neighbours(self) -> Self {
        // Two steps at once, which also avoids shifts across two words: AMD's are slow.
        let up = self.0.map(|word| word | word << (Self::STRIDE - 1));
        let down = self.0.map(|word| word | word >> (Self::STRIDE - 1));
        Self(array::from_fn(|word| {
            let from_below = if word > 0 { down[word - 1] >> (64 - Self::STRIDE) } else { 0 };
            let from_above = if word + 1 < W { up[word + 1] << (64 - Self::STRIDE) } else { 0 };
            up[word] << 1 | down[word] >> 1 | from_below | from_above
        }))
    }

    /// The points next to at least two of these. Some may be off the board.
    #[inline]
    pub fn double_neighbours(self) -> Self {
        let (north, south, east, west) = (self.north(), self.south(), self.east(), self.west());
        (north & south) | (east & west) | ((north | south) & (east | west))
    }

    /// The points diagonally next to any of these. Some may be off the board.
    #[inline]
    pub fn diagonals(self) -> Self {
        let above_or_below = self.north() | self.south();
        above_or_below.east() | above_or_below.west()
    }

    /// These points and all that connect to them through `within`.
    ///
    /// ```
    /// use arena_games::go::Points;
    ///
    /// let stones: Points<2> = [0, 1, 2, 5].into_iter().collect();
    /// assert_eq!(Points::single(0).flood(stones).iter().collect::<Vec<_>>(), [0, 1, 2]);
    /// assert_eq!(stones.parts().map(Points::len).collect::<Vec<_>>(), [3, 1]);
    /// ```
    #[inline]
    pub fn flood(mut self, within: Self) -> Self {
        loop {
            let grown = self | (self.neighbours() & within);
            if grown == self {
                return self;
            }
            self = grown;
        }
    }

    /// The connected parts of the set.
    #[inline]
    pub fn parts(self) -> impl Iterator<Item = Self> {
        self.parts_meeting(self)
    }

    /// The connected parts of the set that hold a point of `seeds`.
    #[inline]
    pub fn parts_meeting(self, seeds: Self) -> impl Iterator<Item = Self> {
        let mut seeds = seeds & self;
        std::iter::from_fn(move || {
            let part = Self::single(seeds.first()?).flood(self);
            seeds -= part;
            Some(part)
        })
    }

    #[inline]
    fn raised(self, by: usize) -> Self {
        let carry = |word: usize| if word > 0 { self.0[word - 1] >> (64 - by) } else { 0 };
        Self(array::from_fn(|word| self.0[word] << by | carry(word)))
    }

    #[inline]
    fn lowered(self, by: usize) -> Self {
        let carry = |word: usize| if word + 1 < W { self.0[word + 1] << (64 - by) } else { 0 };
        Self(array::from_fn(|word| self.0[word] >> by | carry(word)))
    }
}

/// The indices of a set of points.
#[derive(Clone, Debug)]
pub struct Indices<const W: usize>(Points<W>);

impl<const W: usize> Iterator for Indices<W> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let index = self.0.first()?;
        self.0 -= Points::single(index);
        Some(index)
    }

    /// One tight loop a word, which `for_each` and `sum` get too.
    #[inline]
    fn fold<B, F: FnMut(B, usize) -> B>(self, mut folded: B, mut fold: F) -> B {
        for (word, mut bits) in self.0.0.into_iter().enumerate() {
            while bits != 0 {
                folded = fold(folded, 64 * word + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
        folded
    }
}

impl<const W: usize> FromIterator<usize> for Points<W> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = usize>>(indices: I) -> Self {
        indices.into_iter().fold(Self::NONE, |set, index| set | Self::single(index))
    }
}

macro_rules! set_operator {
    ($trait:ident::$method:ident, $assign_trait:ident::$assign:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const W: usize> $trait for Points<W> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(array::from_fn(|word| {
                    let ($a, $b) = (self.0[word], other.0[word]);
                    $word
                }))
            }
        }

        impl<const W: usize> $assign_trait for Points<W> {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

set_operator!(BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
set_operator!(BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
set_operator!(Sub::sub, SubAssign::sub_assign, |a, b| a & !b);
