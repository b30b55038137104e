//! Positions as text, as JSON and as diagrams.

use std::fmt::Write;
use std::ops::Range;

use serde::Serialize;

use super::{COLUMNS, GoOptions, GoView, Move};
use crate::{MoveCode, RuleError};

const SYMBOLS: [char; 3] = ['.', 'x', 'o'];

/// Reads rows from the top, then perhaps `b` or `w` for the side to move.
pub(super) fn parse_position(options: GoOptions, text: &str) -> Result<GoView, RuleError> {
    let (size, text) = (options.size(), text.to_lowercase());
    let mut view = GoView::opening(options);
    let mut rows: Vec<&str> =
        text.split(|c: char| c == '/' || c.is_whitespace()).filter(|row| !row.is_empty()).collect();
    if let Some(side) = rows.pop_if(|last| matches!(*last, "b" | "w")) {
        view.to_move = u8::from(side == "w");
    }
    if rows.len() != size {
        return Err(RuleError::new(format!(
            "a board of size {size} has {size} rows, not {}: write them from the top with x, o \
             and `.`, joined by `/`, then b or w for the side to move",
            rows.len()
        )));
    }
    for (row, cells) in rows.into_iter().rev().enumerate() {
        let values: Option<Vec<u8>> =
            cells.chars().map(|c| SYMBOLS.iter().position(|&s| s == c).map(|v| v as u8)).collect();
        let values = values.filter(|values| values.len() == size).ok_or_else(|| {
            RuleError::new(format!("row {} is `{cells}`: write {size} of x, o and `.`", row + 1))
        })?;
        view.points[Move::at(0, row).code() as usize..][..size].copy_from_slice(&values);
    }
    match view.board::<6>().smothered().first().map(Move::from_index::<6>) {
        Some(at) => Err(RuleError::new(format!("the stones at {at} have no liberty: remove them"))),
        None => Ok(view),
    }
}

fn symbol(view: &GoView, column: usize, row: usize) -> char {
    SYMBOLS[view.stone(column, row).map_or(0, |seat| seat.index() + 1)]
}

pub(super) fn script_view(view: &GoView) -> impl Serialize {
    #[derive(Serialize)]
    struct Shown {
        size: usize,
        komi: f32,
        board: Vec<String>,
        to_move: u8,
        last_move: Option<String>,
        ko: Option<String>,
        passes: u8,
        moves_played: u16,
    }
    let size = usize::from(view.size);
    let row_text = |row| (0..size).map(|column| symbol(view, column, row)).collect();
    Shown {
        size,
        komi: view.komi,
        board: (0..size).rev().map(row_text).collect(),
        to_move: view.to_move,
        last_move: view.last().map(|mv| mv.to_string()),
        ko: view.ko_point().map(|mv| mv.to_string()),
        passes: view.passes,
        moves_played: view.moves_played,
    }
}

/// Part of a board with its coordinates. The `highlighted` point stands in brackets.
///
/// ```
/// use arena_games::go::{Move, diagram};
///
/// let text = diagram(0..3, 0..2, Some(Move::at(1, 0)), |_, _| '.');
/// assert_eq!(text, " 2 . . .\n 1 .(.).\n   a b c\n");
/// ```
///
/// # Panics
///
/// If the part reaches beyond a 19x19 board.
pub fn diagram(
    columns: Range<usize>,
    rows: Range<usize>,
    highlighted: Option<Move>,
    symbol: impl Fn(usize, usize) -> char,
) -> String {
    let mut text = String::new();
    for row in rows.rev() {
        let mut line = format!("{:2} ", row + 1);
        for column in columns.clone() {
            let marked = highlighted == Some(Move::at(column, row));
            if marked {
                line.pop();
                line.push('(');
            }
            line.extend([symbol(column, row), if marked { ')' } else { ' ' }]);
        }
        let _ = writeln!(text, "{}", line.trim_end());
    }
    text.push_str("  ");
    text.extend(COLUMNS[columns].iter().flat_map(|&letter| [' ', char::from(letter)]));
    text + "\n"
}

pub(super) fn draw(view: &GoView, score: f32) -> String {
    let size = usize::from(view.size);
    let board = diagram(0..size, 0..size, view.last(), |column, row| {
        symbol(view, column, row).to_ascii_uppercase()
    });
    let passed = if view.last() == Some(Move::PASS) { " The last move was a pass." } else { "" };
    format!("{board}X is Black. By area, with komi {}: {}.{passed}\n", view.komi, score_text(score))
}

/// Black's lead as GTP and SGF write it: `B+2.5`, `W+7` or `0`.
///
/// ```
/// assert_eq!([2.5, -7.0, 0.0].map(arena_games::go::score_text), ["B+2.5", "W+7", "0"]);
/// ```
pub fn score_text(score: f32) -> String {
    match score {
        0.0 => "0".to_owned(),
        ..0.0 => format!("W+{}", -score),
        _ => format!("B+{score}"),
    }
}
