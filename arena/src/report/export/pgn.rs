//! PGN, with the tags that the game's rules name.

use std::io::Write;

use anyhow::{Context, Result};
use arena_games::{Outcome, Position, Seat};

use crate::base::text::printable;
use crate::config::settings::TimeLimit;
use crate::play::player::Evaluation;
use crate::report::replay::{MoveNotes, Played};
use crate::store::record::Ending;

const LINE_WIDTH: usize = 79;
/// Scripts read engines' comments line by line, so one this short is never broken.
const SHORT_COMMENT: usize = 32;

pub(super) fn write(game: &Played, tournament: &str, day: &str, out: &mut dyn Write) -> Result<()> {
    let mut position = game.start()?;
    let start = position.as_pieces().context("this game has no PGN")?;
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
    match game.names().map(|name| time_control(game, name)) {
        [Some(first), Some(second)] if first == second => tag("TimeControl", &first)?,
        clocks => {
            for (seat, clock) in own.seats.iter().zip(clocks) {
                clock.iter().try_for_each(|clock| tag(&format!("{seat}TimeControl"), clock))?;
            }
        }
    }
    tag("PlyCount", &game.record.moves.len().to_string())?;
    tag("Termination", termination(game.record.ending))?;

    let first_ply = 2 * usize::from(start.move_number())
        + usize::from(position.status().to_move() == Some(Seat::Second));
    let moves = move_texts(game, &mut *position)?;
    let mut comments: Vec<String> = game.notes().iter().map(move_comment).collect();
    comments.iter_mut().take(game.record.opening_plies).for_each(|it| *it = "book".to_owned());
    let mut words = Vec::new();
    if game.record.ending != Ending::Rules || game.record.outcome == Outcome::Draw {
        match (comments.last_mut(), game.ending(&*position)) {
            (None, ending) => words.extend(comment(&ending)),
            (Some(last), ending) if last.is_empty() => *last = ending,
            (Some(last), ending) => *last = format!("{}, {ending}", last.trim_end_matches('.')),
        }
    }
    for ((ply, mv), remark) in (first_ply..).zip(moves).zip(comments) {
        if ply % 2 == 0 {
            words.push(format!("{}.", ply / 2));
        } else if words.last().is_none_or(|last| last.ends_with('}')) {
            words.push(format!("{}...", ply / 2));
        }
        words.push(mv);
        words.extend(comment(&remark));
    }
    words.push(result.to_owned());
    Ok(writeln!(out, "\n{}\n", wrapped(&words))?)
}

/// An agent's running clock, in seconds: `40/60+0.5`.
fn time_control(game: &Played, name: &str) -> Option<String> {
    let event = game.of.event;
    let clock =
        event.agents.iter().find(|agent| agent.name == name)?.settings.clock(&event.settings);
    let TimeLimit::Running { base, increment } = clock.limit else { return None };
    let period = clock.period.map_or_else(String::new, |moves| format!("{moves}/"));
    let gain =
        if increment.is_zero() { String::new() } else { format!("+{}", increment.as_secs_f64()) };
    Some(format!("{period}{}{gain}", base.as_secs_f64()))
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

/// Plays the game on `position`.
fn move_texts(game: &Played, position: &mut dyn Position) -> Result<Vec<String>> {
    let write_and_play = |&code: &u32| {
        let text = position.as_pieces()?.pgn_move(code)?;
        position.play(code).map(|_| text)
    };
    let texts: Option<_> = game.record.moves.iter().map(write_and_play).collect();
    texts.with_context(|| game.unplayable())
}

/// As cutechess writes it: `+0.94/5 0.012s`, in pawns for the mover, or `-M4/9 1.5s`, in plies.
fn move_comment(notes: &MoveNotes) -> String {
    let evaluation = notes.evaluation.map(|Evaluation { score, depth }| {
        let sign = ["-", "", "+"][(score.signum() + 1) as usize];
        match notes.plies_to_mate() {
            Some(plies) => format!("{sign}M{plies}/{depth}"),
            None => format!("{sign}{:.2}/{depth}", f64::from(score).abs() / 100.0),
        }
    });
    let time = notes.search.map(|(micros, _)| {
        let decimals = [100_000, 1_000_000, 10_000_000].iter().filter(|&&it| micros < it).count();
        format!("{:.decimals$}s", micros as f64 / 1e6)
    });
    // An engine explains only with its main line, which would make some games' comments differ.
    let explanation = notes.explanation.clone().filter(|_| notes.main_line().is_none());
    [evaluation, time, explanation].into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn quoted(value: &str) -> String {
    printable(value).replace('\\', "\\\\").replace('"', "\\\"")
}

/// A comment has no escapes. Braces would end it, and programs obey `[%...]` inside it.
fn comment(text: &str) -> Vec<String> {
    let text = printable(text).replace(['{', '['], "(").replace(['}', ']'], ")");
    match format!("{{{}}}", text.trim()) {
        _ if text.trim().is_empty() => Vec::new(),
        whole if whole.len() <= SHORT_COMMENT => vec![whole],
        whole => whole.split_whitespace().map(str::to_owned).collect(),
    }
}

/// Breaks lines between words, but never before a `%`, which would hide its line from readers.
fn wrapped(words: &[String]) -> String {
    let (mut wrapped, mut line_start) = (String::new(), 0);
    for word in words {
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
    fn a_search_is_written_as_cutechess_writes_it() {
        for (score, micros, expected) in [
            (94, 12_400, "+0.94/5 0.012s"),
            (0, 250_000, "0.00/5 0.25s"),
            (-7, 61_000_000, "-0.07/5 61s"),
            (4 - Evaluation::MATE, 1_500_000, "-M4/5 1.5s"),
        ] {
            let notes = MoveNotes {
                evaluation: Some(Evaluation { score, depth: 5 }),
                search: Some((micros, Some(9))),
                explanation: Some(format!("score {score} at depth 5, main line e2e4")),
            };
            assert_eq!(move_comment(&notes), expected);
        }
    }

    #[test]
    fn text_cannot_leave_its_tag_or_comment() {
        assert_eq!(quoted("a\"]\n[Result \"\\"), r#"a\"] [Result \"\\"#);
        assert_eq!(comment("} 1-0\n[%clk 0] {"), ["{) 1-0 (%clk 0) (}"]);
        let text = wrapped(&comment(&"word % ".repeat(100)));
        assert!(text.lines().count() > 5);
        assert!(text.lines().all(|line| !line.starts_with('%') && line.len() <= LINE_WIDTH + 3));
    }
}
