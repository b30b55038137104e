//! PGN, with the tags that the game's rules name.

use std::io::Write;

use anyhow::{Context, Result};
use arena_games::Seat;

use crate::base::text::printable;
use crate::report::replay::Played;
use crate::store::record::Ending;

const LINE_WIDTH: usize = 79;

pub(super) fn write(game: &Played, tournament: &str, day: &str, out: &mut dyn Write) -> Result<()> {
    let start = game.start()?;
    let second_starts = start.status().to_move() == Some(Seat::Second);
    let start = start.as_pieces().context("this game has no PGN")?;
    let own = start.pgn_tags();
    let result = ["1-0", "0-1", "1/2-1/2"][game.record.outcome as usize];
    let mut tag = |name: &str, value: &str| writeln!(out, "[{name} \"{}\"]", quoted(value));
    own.leading.iter().try_for_each(|(name, value)| tag(name, value))?;
    tag("Event", tournament)?;
    tag("Site", "?")?;
    tag("Date", &day.replace('-', "."))?;
    tag("Round", &(game.index + 1).to_string())?;
    own.seats.iter().zip(game.names()).try_for_each(|(seat, agent)| tag(seat, agent))?;
    tag("Result", result)?;
    tag("Section", &game.of.event.settings.name)?;
    tag("GameId", &game.id().to_string())?;
    own.trailing.iter().try_for_each(|(name, value)| tag(name, value))?;
    if !game.record.position.is_empty() {
        tag("SetUp", "1")?;
        tag("FEN", &start.fen())?;
    }
    tag("PlyCount", &game.record.moves.len().to_string())?;
    tag("Termination", termination(game.record.ending))?;

    let mut text =
        move_text(game, 2 * usize::from(start.move_number()) + usize::from(second_starts));
    if game.record.ending != Ending::Rules {
        text += &comment(&game.ending(&*game.replay(|_, _| {})?));
    }
    Ok(writeln!(out, "\n{}\n", wrapped(&(text + result)))?)
}

/// The PGN standard's own words.
fn termination(ending: Ending) -> &'static str {
    match ending {
        Ending::Rules | Ending::Resignation => "normal",
        Ending::Adjudication => "adjudication",
        Ending::Time => "time forfeit",
        Ending::IllegalMove | Ending::Protocol | Ending::Memory => "rules infraction",
        Ending::Crash | Ending::Error => "abandoned",
    }
}

fn move_text(game: &Played, first_ply: usize) -> String {
    let mut text = String::new();
    for ((ply, mv), remark) in (first_ply..).zip(game.moves()).zip(game.remarks()) {
        if ply % 2 == 0 {
            text += &format!("{}. ", ply / 2);
        } else if text.is_empty() || text.ends_with("} ") {
            text += &format!("{}... ", ply / 2);
        }
        text += &format!("{mv} {}", comment(&remark));
    }
    text
}

fn quoted(value: &str) -> String {
    printable(value).replace('\\', "\\\\").replace('"', "\\\"")
}

/// A comment has no escapes. Braces would end it, and programs obey `[%...]` inside it.
fn comment(text: &str) -> String {
    let text = printable(text).replace(['{', '['], "(").replace(['}', ']'], ")");
    if text.trim().is_empty() { String::new() } else { format!("{{{}}} ", text.trim()) }
}

/// Breaks lines between words, but never before a `%`, which would hide its line from readers.
fn wrapped(text: &str) -> String {
    let (mut wrapped, mut line_start) = (String::new(), 0);
    for word in text.split_whitespace() {
        if wrapped.len() - line_start + word.len() >= LINE_WIDTH && !word.starts_with('%') {
            wrapped.push('\n');
            line_start = wrapped.len();
        } else if !wrapped.is_empty() {
            wrapped.push(' ');
        }
        wrapped += word;
    }
    wrapped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_cannot_leave_its_tag_or_comment() {
        assert_eq!(quoted("a\"]\n[Result \"\\"), r#"a\"] [Result \"\\"#);
        assert_eq!(comment("} 1-0\n[%clk 0] {"), "{) 1-0 (%clk 0) (} ");
        let text = wrapped(&comment(&"word % ".repeat(100)));
        assert!(text.lines().count() > 5);
        assert!(text.lines().all(|line| !line.starts_with('%') && line.len() <= LINE_WIDTH + 3));
    }
}
