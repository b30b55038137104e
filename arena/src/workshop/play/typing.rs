//! Moves as a person reads and types them.

use anyhow::Result;

use crate::base::text::{clipped, grouped, printable};
use crate::play::player::Turn;
use crate::play::rules::State;

/// So many legal moves are listed unasked.
pub(super) const FEW_MOVES: usize = 40;
/// A move may be typed by its name if there are no more than these to ask the game about.
const MAX_NAMED: usize = 2000;

pub(super) enum Typed {
    Move(u32),
    /// A move of the game, but not here.
    Illegal,
    Unknown(String),
}

/// `short` is `line` as messages quote it.
pub(super) fn read(turn: &Turn, line: &str, short: &str) -> Result<Typed> {
    let state = match turn.position {
        State::Outside(state) => state,
        State::BuiltIn(position) => {
            // What a record may hold, such as `C2=5` or `Nf3`, names a legal move or none.
            let written = || position.as_pieces()?.move_reader().play(short).ok();
            let read = position.parse_move(short);
            let legal = read.as_ref().ok().copied().filter(|code| turn.legal.contains(code));
            return Ok(match legal.or_else(written).map_or(read, Ok) {
                Ok(code) if turn.legal.contains(&code) => Typed::Move(code),
                Ok(_) => Typed::Illegal,
                Err(why) => Typed::Unknown(why.to_string()),
            });
        }
    };
    if let Some(code) = state.find_move(line)? {
        return Ok(Typed::Move(code));
    }
    let mut named = Vec::new();
    for &code in turn.legal.iter().filter(|_| turn.legal.len() <= MAX_NAMED && !line.is_empty()) {
        named.extend(state.move_name(code)?.eq_ignore_ascii_case(line).then_some(code));
    }
    Ok(match named[..] {
        [code] => Typed::Move(code),
        _ => Typed::Unknown(format!("`{short}` is not a legal move here")),
    })
}

/// The legal moves' texts, unless there are too many to ask the game about.
pub(super) fn texts(turn: &Turn) -> Result<Vec<String>> {
    let few = turn.legal.iter().filter(|_| turn.legal.len() <= MAX_NAMED);
    Ok(few.map(|&code| turn.position.move_text(code)).collect::<Result<_, _>>()?)
}

/// A legal move's text, with its name if that differs.
pub(super) fn described(state: &State, code: u32) -> Result<String> {
    let text = state.move_text(code)?;
    let name = state.outside().map(|state| state.move_name(code)).transpose()?;
    Ok(match name.filter(|name| *name != text) {
        Some(name) => format!("{text} ({})", clipped(&name, 200)),
        None => text,
    })
}

/// The first `limit` of them, each with its name if that differs from its text.
pub(super) fn legal_moves(turn: &Turn, limit: usize) -> Result<String> {
    let words = turn.legal.iter().take(limit).map(|&code| described(turn.position, code));
    let words = words.collect::<Result<Vec<_>>>()?;
    let more = match turn.legal.len() - words.len() {
        0 => String::new(),
        more => format!("\n  and {} more. Type `moves` for all", grouped(more as u64)),
    };
    Ok(format!("The legal moves: {}{more}", in_lines(&words, 16).join("\n  ")))
}

/// Moves with spaces between them, or fewer to a line and further apart if they hold spaces.
pub fn in_lines(moves: &[String], per_line: usize) -> Vec<String> {
    let has_spaces = moves.iter().any(|text| text.contains(' '));
    let (gap, per_line) = if has_spaces { (" | ", 4) } else { (" ", per_line) };
    moves.chunks(per_line).map(|line| printable(&line.join(gap))).collect()
}
