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
            return Ok(match position.parse_move(short) {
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

/// The first `limit` of them, each with its name if that differs from its text.
pub(super) fn legal_moves(turn: &Turn, limit: usize) -> Result<String> {
    let mut words = Vec::new();
    for &code in turn.legal.iter().take(limit) {
        let text = turn.position.move_text(code)?;
        let name = turn.position.outside().map(|state| state.move_name(code)).transpose()?;
        words.push(match name.filter(|name| *name != text) {
            Some(name) => format!("{text} ({})", clipped(&name, 200)),
            None => text,
        });
    }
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
