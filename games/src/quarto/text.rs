//! Moves, positions and boards as text.

use serde::{Serialize, Serializer};

use super::{Cell, Move, NO_PIECE, Piece, Quarto, QuartoOptions, Size};
use crate::RuleError;

const ATTRIBUTES: [[&str; 2]; 4] =
    [["black", "white"], ["short", "tall"], ["solid", "hollow"], ["square", "round"]];

/// The binary digits of each piece in turn.
const PIECES: &str = "0000000100100011010001010110011110001001101010111100110111101111";

pub(super) fn piece_text(size: Size, piece: Piece) -> &'static str {
    // An illegal move may name a piece that the small game lacks.
    let digits = if size.pieces() & piece.bit() == 0 { 4 } else { size.side() };
    &PIECES[4 * usize::from(piece.0)..][4 - digits..4]
}

fn parse_piece(size: Size, text: &str) -> Option<Piece> {
    Piece::each_in(size.pieces()).find(|&piece| piece_text(size, piece) == text)
}

pub(super) fn parse_move(size: Size, text: &str) -> Result<Move, RuleError> {
    let mut cells = Cell::each_in(size.cells());
    let place = cells.find(|cell| cell.name().eq_ignore_ascii_case(text)).map(Move::Place);
    place.or_else(|| parse_piece(size, text).map(Move::Give)).ok_or_else(|| {
        let (last, piece) = if size == Size::Two { ("b2", "01") } else { ("d4", "0110") };
        RuleError::new(format!(
            "`{text}` is not a move: write a cell from a1 to {last}, or a piece such as {piece}"
        ))
    })
}

/// The cells of each row, from the top.
fn rows(size: Size) -> impl Iterator<Item = impl Iterator<Item = Cell>> {
    (0..size.side()).rev().map(move |row| Cell::each_in(size.cells() & 0xf << (4 * row)))
}

/// Reads rows of hexadecimal pieces from the top, then perhaps the piece in hand.
pub(super) fn parse_position(options: QuartoOptions, text: &str) -> Result<Quarto, RuleError> {
    let size = options.size;
    let malformed = || {
        let example = if size == Size::Two { "../2. 01" } else { "..../.6../..../f... 0011" };
        RuleError::new(format!(
            "`{text}` is not a position: write the rows from the top, with a hexadecimal digit \
             for each piece, then any piece in hand, such as `{example}`"
        ))
    };
    let (board, hand) = text.split_once(' ').unwrap_or((text, ""));
    let symbols: Vec<char> = board.chars().filter(|&symbol| symbol != '/').collect();
    if symbols.len() != size.side().pow(2) {
        return Err(malformed());
    }
    let mut cells = [NO_PIECE; 16];
    for (cell, symbol) in rows(size).flatten().zip(symbols).filter(|(_, symbol)| *symbol != '.') {
        let piece = symbol.to_digit(16).filter(|bits| size.pieces() >> bits & 1 == 1);
        cells[cell.index()] = piece.ok_or_else(malformed)? as u8;
    }
    let in_hand = match hand.trim() {
        "" => NO_PIECE,
        hand => parse_piece(size, hand).ok_or_else(malformed)?.0,
    };
    let game = Quarto::arranged(options, cells, in_hand);
    check_reachable(&game)?;
    Ok(game)
}

fn check_reachable(game: &Quarto) -> Result<(), RuleError> {
    let QuartoOptions { size, .. } = game.options;
    let mut seen = 0;
    for piece in game.cells.iter().chain([&game.in_hand]).filter_map(|&p| Piece::new(p.into())) {
        if seen & piece.bit() != 0 {
            let piece = piece_text(size, piece);
            return Err(RuleError::new(format!("piece {piece} is there twice: keep one")));
        }
        seen |= piece.bit();
    }
    let could_be_last = |cell| !game.planes.cleared(cell).has_line(game.options);
    let ended_now = game.in_hand().is_none() && Cell::each_in(u16::MAX).any(could_be_last);
    if game.planes.has_line(game.options) && !ended_now {
        return Err(RuleError::new("this position goes on after a winning line"));
    }
    Ok(())
}

#[derive(Serialize)]
struct Shown {
    size: usize,
    squares: bool,
    #[serde(serialize_with = "by_cell")]
    board: Quarto,
    in_hand: Option<&'static str>,
    pool: Vec<&'static str>,
}

fn by_cell<S: Serializer>(game: &Quarto, serializer: S) -> Result<S::Ok, S::Error> {
    let size = game.options.size;
    let entry = |cell: Cell| (cell.name(), game.piece_at(cell).map(|it| piece_text(size, it)));
    serializer.collect_map(Cell::each_in(size.cells()).map(entry))
}

pub(super) fn script_view(game: Quarto) -> impl Serialize {
    let QuartoOptions { size, squares } = game.options;
    let text = |piece| piece_text(size, piece);
    Shown {
        size: size.side(),
        squares,
        in_hand: game.in_hand().map(text),
        pool: Piece::each_in(game.pool).map(text).collect(),
        board: game,
    }
}

fn describe(size: Size, piece: Piece) -> String {
    let bits = piece_text(size, piece);
    let words = bits.bytes().zip(ATTRIBUTES).map(|(bit, names)| names[usize::from(bit == b'1')]);
    format!("{bits} ({})", words.collect::<Vec<_>>().join(", "))
}

pub(super) fn draw(game: &Quarto) -> String {
    let size = game.options.size;
    let side = size.side();
    let mut lines = Vec::new();
    for (row, number) in rows(size).zip((1..=side).rev()) {
        let label = |cell| game.piece_at(cell).map_or(&"...."[..side], |p| piece_text(size, p));
        lines.push(format!("{number}  {}", row.map(label).collect::<Vec<_>>().join("  ")));
    }
    let files: Vec<String> = ('a'..).take(side).map(|file| format!("{file:^side$}")).collect();
    lines.push(format!("   {}", files.join("  ")).trim_end().to_owned());
    lines.extend(game.in_hand().map(|piece| format!("To place: {}", describe(size, piece))));
    if game.pool != 0 {
        let pool: Vec<&str> = Piece::each_in(game.pool).map(|p| piece_text(size, p)).collect();
        lines.push(format!("Pool: {}", pool.join(" ")));
    }
    lines.join("\n") + "\n"
}
