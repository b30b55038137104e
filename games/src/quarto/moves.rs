use std::fmt;

use crate::MoveCode;

/// A cell of the board, numbered `4 * row + column` from `a1` at either size.
///
/// ```
/// use arena_games::quarto::Cell;
///
/// let cell = Cell::new(6).unwrap();
/// assert_eq!((cell.to_string(), cell.bit()), ("c2".to_owned(), 1 << 6));
/// assert_eq!(Cell::new(16), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell(pub(super) u8);

/// A piece. Its bits, from the highest, are white, tall, hollow and round.
///
/// ```
/// use arena_games::quarto::Piece;
///
/// let pieces: Vec<usize> = Piece::each_in(1 << 3 | 1 << 8).map(Piece::index).collect();
/// assert_eq!(pieces, [0b0011, 0b1000]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Piece(pub(super) u8);

impl Cell {
    pub(super) fn name(self) -> &'static str {
        &"a1b1c1d1a2b2c2d2a3b3c3d3a4b4c4d4"[2 * self.index()..][..2]
    }

    /// The cell at `index`, from 0 to 15.
    #[inline]
    pub fn new(index: usize) -> Option<Cell> {
        (index < 16).then_some(Cell(index as u8))
    }

    /// The cells whose bits are set, in order.
    #[inline]
    pub fn each_in(set: u16) -> impl Iterator<Item = Cell> {
        members(set).map(Cell)
    }

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0 & 15)
    }

    /// The set that holds only this cell.
    #[inline]
    pub fn bit(self) -> u16 {
        1 << self.index()
    }
}

impl Piece {
    /// The piece with these attribute bits, from 0 to 15.
    #[inline]
    pub fn new(bits: usize) -> Option<Piece> {
        (bits < 16).then_some(Piece(bits as u8))
    }

    /// The pieces whose bits are set, in order.
    #[inline]
    pub fn each_in(set: u16) -> impl Iterator<Item = Piece> {
        members(set).map(Piece)
    }

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0 & 15)
    }

    /// The set that holds only this piece.
    #[inline]
    pub fn bit(self) -> u16 {
        1 << self.index()
    }
}

#[inline]
fn members(mut set: u16) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as u8);
        set &= set.wrapping_sub(1);
        lowest
    })
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Half of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Puts the piece in hand on a cell.
    Place(Cell),
    /// Hands a piece to the opponent.
    Give(Piece),
}

impl MoveCode for Move {
    #[inline]
    fn code(self) -> u32 {
        match self {
            Move::Place(cell) => cell.0.into(),
            Move::Give(piece) => 16 + u32::from(piece.0),
        }
    }

    #[inline]
    fn from_code(code: u32) -> Option<Self> {
        match code {
            0..16 => Some(Move::Place(Cell(code as u8))),
            16..32 => Some(Move::Give(Piece(code as u8 - 16))),
            _ => None,
        }
    }
}
