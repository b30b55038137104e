//! The notations that players write: ICCS (`h2e2`), WXF (`C2=5`), algebraic (`Che2`) and
//! Chinese (`炮二平五`).
//!
//! WXF and Chinese say the same thing in different signs: which piece, which way, and how far.
//! Each side counts the files from 1 at its own right.
//!
//! ```
//! use arena_games::xiangqi::{Board, notation};
//!
//! let board = Board::start();
//! let mv = notation::read(&board, "炮二平五")?;
//! assert_eq!(mv.to_string(), "h2e2");
//! assert_eq!(notation::wxf(&board, mv).as_deref(), Some("C2=5"));
//! # Ok::<(), arena_games::RuleError>(())
//! ```

mod parse;
mod write;

pub use parse::narrow;
pub use write::{chinese, wxf};

use super::{Board, Kind, Move, SEAT_NAMES, Square};
use crate::algebraic::{Algebraic, ambiguous};
use crate::{RuleError, Seat};

/// Reads a move in any of the notations. It must be legal on `board`.
///
/// # Errors
///
/// If `text` is in none of the notations, or fits no legal move or more than one.
pub fn read(board: &Board, text: &str) -> Result<Move, RuleError> {
    let plain: String = text.trim().chars().map(narrow).collect();
    let legal = board.legal_moves();
    let fitting: Vec<Move> = if let Ok(mv) = plain.parse() {
        legal.iter().copied().filter(|&legal| legal == mv).collect()
    } else if let Some(description) = parse::description(&plain) {
        legal.iter().copied().filter(|&mv| description.fits(board, mv)).collect()
    } else if let Some((kind, said)) = algebraic(&plain) {
        let fits =
            |mv: &Move| board.of_kind(kind).contains(mv.from()) && said.fits(&mv.to_string());
        let fitting: Vec<Move> = legal.iter().copied().filter(fits).collect();
        if let [one, other, ..] = fitting[..] {
            return Err(ambiguous(text, &one.to_string(), &other.to_string()));
        }
        fitting
    } else {
        return Err(RuleError::new(format!(
            "`{text}` is not a move in ICCS (h2e2, ranks 0-9), WXF (C2=5), algebraic (Che2) or \
             Chinese (炮二平五) notation"
        )));
    };
    let mover = SEAT_NAMES[board.to_move().index()];
    match fitting[..] {
        [mv] => Ok(mv),
        [] => Err(RuleError::new(format!("`{text}` is not legal for {mover} in {board}"))),
        [one, other, ..] => Err(RuleError::new(format!(
            "`{text}` could be {one} or {other}: say whether the front or the rear piece moves"
        ))),
    }
}

/// XBoard's notation, in which a soldier has no letter and the ranks are from 0 to 9.
fn algebraic(text: &str) -> Option<(Kind, Algebraic)> {
    let said = Algebraic::read(text).filter(|said| said.promotion.is_none())?;
    Some((said.piece.map_or(Some(Kind::Soldier), Kind::from_letter)?, said))
}

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Forward,
    Backward,
    Sideways,
}

/// Which one of several like pieces on a file.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Front,
    Middle,
    Rear,
    /// Counted from 1 at the front. With no file named, the count runs on over the crowded files.
    Nth(usize),
}

/// A move as WXF and Chinese notation tell it.
struct Description {
    kind: Option<Kind>,
    file: Option<usize>,
    place: Option<Place>,
    way: Way,
    /// The ranks crossed by a move along a file, or else the file reached.
    amount: usize,
}

impl Description {
    fn fits(&self, board: &Board, mv: Move) -> bool {
        let (from, seat) = (mv.from(), board.to_move());
        course(mv, seat) == (self.way, self.amount)
            && self.file.is_none_or(|file| file == file_number(from, seat))
            && self.kind.is_none_or(|kind| board.of_kind(kind).contains(from))
            && self.place.is_none_or(|place| self.has_place(board, from, place))
    }

    fn has_place(&self, board: &Board, from: Square, place: Place) -> bool {
        let column = column(board, from);
        let is_at = |squares: &[Square], index: usize| squares.get(index) == Some(&from);
        match place {
            _ if column.len() < 2 => false,
            Place::Front => is_at(&column, 0),
            Place::Middle => column.len() == 3 && is_at(&column, 1),
            Place::Rear => is_at(&column, column.len() - 1),
            Place::Nth(nth) if self.file.is_some() => is_at(&column, nth - 1),
            Place::Nth(nth) => is_at(&crowded(board, from), nth - 1),
        }
    }
}

fn file_number(square: Square, seat: Seat) -> usize {
    9 - square.seen_by(seat).file() as usize
}

fn course(mv: Move, seat: Seat) -> (Way, usize) {
    let gain = mv.to().seen_by(seat).rank() - mv.from().seen_by(seat).rank();
    let way = match gain {
        0 => Way::Sideways,
        1.. => Way::Forward,
        _ => Way::Backward,
    };
    let along_file = mv.from().file() == mv.to().file();
    (way, if along_file { gain.unsigned_abs() as usize } else { file_number(mv.to(), seat) })
}

/// The pieces like the one on `square`, from their owner's right to its left, front first.
fn likes(board: &Board, square: Square) -> Vec<Square> {
    let Some(piece) = board.piece(square) else { return Vec::new() };
    let mut squares: Vec<Square> = board.pieces(piece.seat, piece.kind).collect();
    squares.sort_by_key(|at| (file_number(*at, piece.seat), -at.seen_by(piece.seat).rank()));
    squares
}

/// Those of [`likes`] that stand on the file of `square`.
fn column(board: &Board, square: Square) -> Vec<Square> {
    likes(board, square).into_iter().filter(|at| at.file() == square.file()).collect()
}

/// Those of [`likes`] that share their file with another.
fn crowded(board: &Board, square: Square) -> Vec<Square> {
    likes(board, square).into_iter().filter(|&at| column(board, at).len() > 1).collect()
}
