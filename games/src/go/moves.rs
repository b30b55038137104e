use std::fmt;

use super::{MAX_SIZE, Points};
use crate::{MoveCode, RuleError};

/// The letters of the columns. As in GTP, there is no `i`.
pub const COLUMNS: &[u8; MAX_SIZE] = b"abcdefghjklmnopqrst";

/// A point to put a stone on, or a pass. It prints as in GTP.
///
/// ```
/// use arena_games::go::Move;
///
/// assert_eq!(Move::at(8, 2).to_string(), "j3");
/// assert_eq!(Move::parse("J3", 9)?.place(), Some((8, 2)));
/// # Ok::<(), arena_games::RuleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Move(u16);

impl Move {
    pub const PASS: Move = Move((MAX_SIZE * MAX_SIZE) as u16);

    /// The point in a column and row, counted from 0 at the lower left.
    ///
    /// # Panics
    ///
    /// If the column or the row is 19 or more.
    #[inline]
    pub const fn at(column: usize, row: usize) -> Move {
        assert!(column < MAX_SIZE && row < MAX_SIZE);
        Move((row * MAX_SIZE + column) as u16)
    }

    /// The column and row, unless this is a pass.
    #[inline]
    pub fn place(self) -> Option<(usize, usize)> {
        let code = usize::from(self.0);
        (self != Move::PASS).then_some((code % MAX_SIZE, code / MAX_SIZE))
    }

    /// The move at a point of a [`Points`] set.
    ///
    /// ```
    /// use arena_games::go::Move;
    ///
    /// assert_eq!(Move::from_index::<2>(12), Move::at(1, 1));
    /// assert_eq!(Move::at(1, 1).index::<6>(), Some(21));
    /// ```
    ///
    /// # Panics
    ///
    /// If `index` is 384 or more, which no set holds.
    #[inline]
    pub fn from_index<const W: usize>(index: usize) -> Move {
        let codes = &const {
            let mut codes = [0; 384];
            let mut index = 0;
            while index < codes.len() {
                let (column, row) = Points::<W>::place(index);
                codes[index] = (row * MAX_SIZE + column) as u16;
                index += 1;
            }
            codes
        };
        Move(codes[index])
    }

    /// The index in a [`Points`] set, unless this is a pass or lies beyond the set's last column.
    #[inline]
    pub fn index<const W: usize>(self) -> Option<usize> {
        let (column, row) = self.place()?;
        (column < Points::<W>::STRIDE).then_some(Points::<W>::index(column, row))
    }

    /// Reads `pass` or a point of a board of `size`, in any letter case.
    ///
    /// # Errors
    ///
    /// If `text` is neither.
    ///
    /// # Panics
    ///
    /// It may panic if `size` is 0 or above 19.
    pub fn parse(text: &str, size: usize) -> Result<Move, RuleError> {
        if text.eq_ignore_ascii_case("pass") {
            return Ok(Move::PASS);
        }
        Self::parse_point(text, size).ok_or_else(|| {
            let last = Move::at(size - 1, size - 1);
            RuleError::new(format!(
                "`{text}` is not a move: write `pass` or a point from a1 to {last}, with no column i"
            ))
        })
    }

    fn parse_point(text: &str, size: usize) -> Option<Move> {
        let (letter, digits) = text.split_at_checked(1)?;
        let column =
            COLUMNS[..size].iter().position(|c| letter.as_bytes().eq_ignore_ascii_case(&[*c]))?;
        let row = digits.parse::<usize>().ok().filter(|row| (1..=size).contains(row))?;
        (!digits.starts_with('+')).then(|| Move::at(column, row - 1))
    }
}

impl MoveCode for Move {
    #[inline]
    fn code(self) -> u32 {
        self.0.into()
    }

    #[inline]
    fn from_code(code: u32) -> Option<Self> {
        (code <= Move::PASS.code()).then_some(Move(code as u16))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place() {
            Some((column, row)) => write!(f, "{}{}", char::from(COLUMNS[column]), row + 1),
            None => f.write_str("pass"),
        }
    }
}
