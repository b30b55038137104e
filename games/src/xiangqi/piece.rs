//! The seven kinds of piece, in two colours.

use std::fmt;

use super::Square;
use crate::Seat;

/// The discriminants are part of [`XiangqiView`](super::XiangqiView).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Kind {
    General,
    Advisor,
    Elephant,
    Horse,
    Chariot,
    Cannon,
    Soldier,
}

impl Kind {
    pub const ALL: [Kind; 7] = [
        Kind::General,
        Kind::Advisor,
        Kind::Elephant,
        Kind::Horse,
        Kind::Chariot,
        Kind::Cannon,
        Kind::Soldier,
    ];

    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    pub const fn name(self) -> &'static str {
        ["general", "advisor", "elephant", "horse", "chariot", "cannon", "soldier"][self.index()]
    }

    /// Reads a letter of FEN or WXF notation, in either case.
    pub(super) fn from_letter(letter: char) -> Option<Kind> {
        let letter = letter.to_ascii_lowercase();
        let index = ["k", "a", "be", "nh", "r", "c", "p"].iter().position(|s| s.contains(letter));
        index.map(|index| Kind::ALL[index])
    }

    /// How many a side starts with.
    pub(super) const fn full_count(self) -> usize {
        match self {
            Kind::General => 1,
            Kind::Soldier => 5,
            _ => 2,
        }
    }
}

/// A piece with its owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    pub seat: Seat,
    pub kind: Kind,
}

/// The bit that marks a cell of the board as `seat`'s.
#[inline]
pub(super) const fn owner_bit(seat: Seat) -> u8 {
    8 << seat.index()
}

impl Piece {
    /// The piece as a cell of the board, and of a view.
    #[inline]
    pub(super) const fn cell(self) -> u8 {
        owner_bit(self.seat) | self.kind as u8
    }

    #[inline]
    pub(super) const fn from_cell(cell: u8) -> Option<Piece> {
        let kind = match cell & 7 {
            0 => Kind::General,
            1 => Kind::Advisor,
            2 => Kind::Elephant,
            3 => Kind::Horse,
            4 => Kind::Chariot,
            5 => Kind::Cannon,
            _ => Kind::Soldier,
        };
        if cell == 0 {
            None
        } else {
            Some(Piece { seat: Seat::from_index(cell as usize >> 4), kind })
        }
    }

    /// The piece's letter in FEN: upper case for Red.
    pub const fn letter(self) -> char {
        [b"KABNRCP", b"kabnrcp"][self.seat.index()][self.kind.index()] as char
    }

    /// Whether the piece could ever come to stand on `square`.
    pub(super) const fn can_stand_on(self, square: Square) -> bool {
        let seen = square.seen_by(self.seat);
        let (file, rank) = (seen.file(), seen.rank());
        match self.kind {
            Kind::General => matches!((file, rank), (3..=5, 0..=2)),
            Kind::Advisor => matches!((file, rank), (3 | 5, 0 | 2) | (4, 1)),
            Kind::Elephant => matches!((file, rank), (2 | 6, 0 | 4) | (0 | 4 | 8, 2)),
            Kind::Soldier => rank >= 5 || (rank >= 3 && file % 2 == 0),
            Kind::Horse | Kind::Chariot | Kind::Cannon => true,
        }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", super::SEAT_NAMES[self.seat.index()], self.kind.name())
    }
}
