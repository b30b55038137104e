//! A move as UCI writes it.

use std::fmt;
use std::str::FromStr;

use cozy_chess::{Board, File, Piece, Square};

use crate::{MoveCode, RuleError};

/// `e2e4`, or `e7e8q`. [`ChessView`](super::ChessView) tells how it is coded.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(pub(super) u16);

impl Move {
    /// The square that it leaves, from 0 (`a1`) to 63 (`h8`).
    #[inline]
    pub fn from(self) -> usize {
        usize::from(self.0 >> 6 & 63)
    }

    /// The square that it names second.
    #[inline]
    pub fn to(self) -> usize {
        usize::from(self.0 & 63)
    }

    #[inline]
    fn pack(mv: cozy_chess::Move) -> Self {
        let promotion = mv.promotion.map_or(0, |piece| piece as u16);
        Self(promotion << 12 | (mv.from as u16) << 6 | mv.to as u16)
    }

    #[inline]
    fn unpack(self) -> cozy_chess::Move {
        let promotion = Piece::try_index(usize::from(self.0 >> 12)).filter(|_| self.0 >> 12 > 0);
        let (from, to) = (Square::index(self.from()), Square::index(self.to()));
        cozy_chess::Move { from, to, promotion }
    }

    /// From the library's form, in which a king castles by taking its rook.
    #[inline]
    pub(super) fn of(board: &Board, mut mv: cozy_chess::Move, chess960: bool) -> Self {
        if !chess960 && is_castling(board, mv) {
            let file = if mv.to > mv.from { File::G } else { File::C };
            mv.to = Square::new(file, mv.to.rank());
        }
        Self::pack(mv)
    }

    /// The same move in the library's form.
    #[inline]
    pub(super) fn on(self, board: &Board, chess960: bool) -> cozy_chess::Move {
        let mut mv = self.unpack();
        let is_leap = self.from().abs_diff(self.to()) == 2;
        if !chess960 && is_leap && board.pieces(Piece::King).has(mv.from) {
            let file = if mv.to > mv.from { File::H } else { File::A };
            mv.to = Square::new(file, mv.to.rank());
        }
        mv
    }
}

/// `mv` is legal.
#[inline]
pub(super) fn is_castling(board: &Board, mv: cozy_chess::Move) -> bool {
    board.colors(board.side_to_move()).has(mv.to)
}

impl MoveCode for Move {
    #[inline]
    fn code(self) -> u32 {
        self.0.into()
    }

    #[inline]
    fn from_code(code: u32) -> Option<Self> {
        (code >> 12 <= Piece::Queen as u32).then_some(Self(code as u16))
    }
}

impl FromStr for Move {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let square = |file: u8, rank: u8| {
            let (file, rank) = ((file | 0x20).wrapping_sub(b'a'), rank.wrapping_sub(b'1'));
            (file < 8 && rank < 8).then(|| u16::from(rank * 8 + file))
        };
        let code = || {
            let (&[a, b, c, d], rest) = text.as_bytes().split_first_chunk()?;
            let promotion = match rest {
                [] => 0,
                [letter] => 1 + b"nbrq".iter().position(|&known| known == letter | 0x20)? as u16,
                _ => return None,
            };
            Some(promotion << 12 | square(a, b)? << 6 | square(c, d)?)
        };
        code().map(Self).ok_or_else(|| {
            RuleError::new(format!(
                "`{text}` is not a move: write two squares and any promotion, like e2e4 or e7e8q"
            ))
        })
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.unpack().fmt(f)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
