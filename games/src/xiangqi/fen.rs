//! Positions as FEN, and the checks that make one a position of xiangqi.

use std::fmt;

use super::{Board, Kind, Piece, SEAT_NAMES, Square};
use crate::{RuleError, Seat};

/// The usual starting position.
pub const START_FEN: &str = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1";

/// The last two fields of a FEN.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Counters {
    pub quiet_plies: u16,
    pub move_number: u16,
}

impl Default for Counters {
    fn default() -> Counters {
        Counters { quiet_plies: 0, move_number: 1 }
    }
}

/// Reads a FEN. Every field after the pieces may be left out.
pub(super) fn read(text: &str) -> Result<(Board, Counters), RuleError> {
    let mut fields = text.split_whitespace();
    let placement = fields.next().unwrap_or_default();
    let unreadable = |why| RuleError::new(format!("this is not a xiangqi FEN: {why}"));
    let to_move = read_side(fields.next()).map_err(unreadable)?;
    let board = read_placement(placement, to_move).map_err(unreadable)?;
    let counters = read_counters(fields).map_err(unreadable)?;
    check_possible(&board)
        .map_err(|why| RuleError::new(format!("this position is impossible: {why}")))?;
    Ok((board, counters))
}

pub(super) fn write(board: &Board, counters: Counters) -> String {
    format!("{board} - - {} {}", counters.quiet_plies, counters.move_number)
}

fn read_side(field: Option<&str>) -> Result<Seat, String> {
    match field {
        None | Some("w" | "W" | "r" | "R") => Ok(Seat::First),
        Some("b" | "B") => Ok(Seat::Second),
        Some(other) => Err(format!("the side to move is `{other}`: write w for red, or b")),
    }
}

fn read_placement(placement: &str, to_move: Seat) -> Result<Board, String> {
    // Programs that also play games with drops add an empty hand.
    let rows: Vec<&str> = placement.trim_end_matches("[]").split('/').collect();
    if rows.len() != 10 {
        let found = rows.len();
        return Err(format!("it needs 10 ranks and has {found}. The usual start is {START_FEN}"));
    }
    let mut board = Board::empty(to_move);
    for (rank, row) in (0..10).rev().zip(rows) {
        let mut file = 0i32;
        for letter in row.chars() {
            if let Some(gap @ 1..) = letter.to_digit(10) {
                file = file.saturating_add(gap as i32);
                continue;
            }
            let kind = Kind::from_letter(letter)
                .ok_or_else(|| format!("{letter:?} is no piece: the letters are k a b n r c p"))?;
            let seat = if letter.is_ascii_uppercase() { Seat::First } else { Seat::Second };
            if let Some(square) = Square::new(file, rank) {
                board.put(Piece { seat, kind }, square);
            }
            file = file.saturating_add(1);
        }
        if file != 9 {
            return Err(format!("rank {rank} (`{row}`) needs 9 points and has {file}"));
        }
    }
    Ok(board)
}

fn read_counters<'a>(fields: impl Iterator<Item = &'a str>) -> Result<Counters, String> {
    let mut fields = fields.skip_while(|field| *field == "-");
    let mut number = |what: &str| {
        let read = |field: &str| {
            field.parse().map_err(|_| format!("{what} is `{field}`: write a number up to 65535"))
        };
        fields.next().map(read).transpose()
    };
    let quiet_plies = number("the count of plies without a capture")?.unwrap_or(0);
    let move_number = number("the move number")?.unwrap_or(1).max(1);
    match fields.next() {
        Some(extra) => Err(format!("`{extra}` comes after the move number: remove it")),
        None => Ok(Counters { quiet_plies, move_number }),
    }
}

fn check_possible(board: &Board) -> Result<(), String> {
    for seat in Seat::BOTH {
        for kind in Kind::ALL {
            check_pieces(board, Piece { seat, kind })?;
        }
    }
    let (mover, waiting) = (board.to_move(), board.to_move().other());
    let checkers = board.checkers(waiting);
    if checkers.contains(board.general(mover)) {
        return Err("the generals face each other on an open file".to_owned());
    }
    if !checkers.is_empty() {
        let [mover, waiting] = [mover, waiting].map(|seat| SEAT_NAMES[seat.index()]);
        return Err(format!("{waiting} is in check, but it is {mover}'s move"));
    }
    Ok(())
}

fn check_pieces(board: &Board, piece: Piece) -> Result<(), String> {
    let squares = board.pieces(piece.seat, piece.kind);
    let (count, most) = (squares.count(), piece.kind.full_count());
    if piece.kind == Kind::General && count == 0 {
        return Err(format!("the {piece} is missing"));
    }
    if count > most {
        return Err(format!("there are {count} {piece}s, and a side starts with {most}"));
    }
    for square in squares {
        if !piece.can_stand_on(square) {
            let zone = match piece.kind {
                Kind::General => "it stays in its palace",
                Kind::Advisor => "it stays on its palace's diagonals",
                Kind::Elephant => "it has only seven points, all on its own side of the river",
                _ => "before the river it only goes straight ahead",
            };
            return Err(format!("a {piece} cannot reach {square}: {zone}"));
        }
        let at_home = |square: Square| !square.is_across_river(piece.seat);
        let ahead = Square::new(square.file(), square.rank() + 1).filter(|&next| at_home(next));
        let twin = ahead.filter(|&next| piece.kind == Kind::Soldier && squares.contains(next));
        if let Some(twin) = twin.filter(|_| at_home(square)) {
            return Err(format!(
                "the {piece}s on {square} and {twin} share a file before the river"
            ));
        }
    }
    Ok(())
}

/// The first two fields of the FEN: the pieces and the side to move.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::with_capacity(100);
        for rank in (0..10).rev() {
            let mut gap = 0;
            for piece in self.rank(rank) {
                if let Some(piece) = piece {
                    text.extend(char::from_digit(gap, 10).filter(|_| gap > 0));
                    text.push(piece.letter());
                }
                gap = if piece.is_some() { 0 } else { gap + 1 };
            }
            text.extend(char::from_digit(gap, 10).filter(|_| gap > 0));
            text.push(if rank > 0 { '/' } else { ' ' });
        }
        text.push(['w', 'b'][self.to_move().index()]);
        f.write_str(&text)
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::str::FromStr for Board {
    type Err = RuleError;

    /// # Errors
    ///
    /// If the text is not a FEN, or the rules allow no such position.
    fn from_str(fen: &str) -> Result<Board, RuleError> {
        read(fen).map(|(board, _)| board)
    }
}

impl Board {
    /// The ranks from Black's side to Red's, in FEN's letters with `.` for an empty point.
    pub(super) fn rows(&self) -> [String; 10] {
        std::array::from_fn(|row| {
            self.rank(9 - row as u8).map(|piece| piece.map_or('.', Piece::letter)).collect()
        })
    }

    fn rank(&self, rank: u8) -> impl Iterator<Item = Option<Piece>> {
        (0..9).map(move |file| self.piece(Square(9 * rank + file)))
    }
}
