//! Moves written in WXF and Chinese notation.

use super::{Board, Kind, Move, Seat, Square, column, course, crowded, file_number};

pub(super) const NUMERALS: &str = "一二三四五六七八九";

/// `mv` in WXF notation, such as `C2=5` or `+R-1`. `None` if no piece stands at its origin.
pub fn wxf(board: &Board, mv: Move) -> Option<String> {
    let (from, piece) = (mv.from(), board.piece(mv.from())?);
    let letter = sign("KAEHRCP", piece.kind.index())?;
    let (file, rivals) = (file_number(from, piece.seat), rivals(board, from, piece.kind));
    let subject = match index_of(&column(board, from), from)? {
        _ if rivals.is_empty() => format!("{letter}{file}"),
        index if rivals.len() == 2 => format!("{}{letter}", sign("+-", index)?),
        index => format!("{}{file}", index + 1),
    };
    let (way, amount) = course(mv, piece.seat);
    Some(format!("{subject}{}{amount}", sign("+-=", way as usize)?))
}

/// `mv` in simplified Chinese, such as `炮二平五`. `None` if no piece stands at its origin.
///
/// ```
/// use arena_games::xiangqi::{Board, notation};
///
/// assert_eq!(notation::chinese(&Board::start(), "h0g2".parse()?).as_deref(), Some("马二进三"));
/// # Ok::<(), arena_games::RuleError>(())
/// ```
pub fn chinese(board: &Board, mv: Move) -> Option<String> {
    let (from, piece) = (mv.from(), board.piece(mv.from())?);
    let (names, digits) = match piece.seat {
        Seat::First => ("帅仕相马车炮兵", NUMERALS),
        Seat::Second => ("将士象马车炮卒", "１２３４５６７８９"),
    };
    let name = sign(names, piece.kind.index())?;
    let rivals = rivals(board, from, piece.kind);
    let subject = match rivals.len() {
        0 => [name, sign(digits, file_number(from, piece.seat) - 1)?],
        2 => [sign("前后", index_of(&rivals, from)?)?, name],
        3 => [sign("前中后", index_of(&rivals, from)?)?, name],
        _ => [sign(NUMERALS, index_of(&rivals, from)?)?, name],
    };
    let (way, amount) = course(mv, piece.seat);
    let action = [sign("进退平", way as usize)?, sign(digits, amount.checked_sub(1)?)?];
    Some(subject.into_iter().chain(action).collect())
}

/// The pieces among which the one on `from` is told by its place: none if its file is enough.
fn rivals(board: &Board, from: Square, kind: Kind) -> Vec<Square> {
    // Of two advisors or elephants on a file, one can only advance and the other only retreat.
    if matches!(kind, Kind::Advisor | Kind::Elephant) || column(board, from).len() < 2 {
        Vec::new()
    } else {
        crowded(board, from)
    }
}

fn index_of(squares: &[Square], square: Square) -> Option<usize> {
    squares.iter().position(|&other| other == square)
}

fn sign(signs: &str, index: usize) -> Option<char> {
    signs.chars().nth(index)
}
