//! The win table: each match with its verdict.

use std::collections::HashMap;

use unicode_width::UnicodeWidthStr;

use super::cells::{self, NOTHING};
use super::grid::{Block, Cell, Kind, Room, Rows, Tone};
use super::units::Units;
use crate::base::text::{counted, grouped};
use crate::judge::{EventReport, Hypothesis, MatchReport, NoteKind, Seen, StopKind, Verdict};

/// A round robin of 16 agents. On a screen, a larger one lists only its most telling matches.
const MAX_ROWS: usize = 120;
/// A verdict repeats the winner's name if no name is wider than this.
const SHORT_NAME: usize = 10;

/// A match from the side of the agent that its row begins with.
struct Row<'a> {
    played: &'a MatchReport,
    agent: &'a str,
    opponent: &'a str,
    ranks: [usize; 2],
    seen: Seen,
}

pub(super) fn verdicts(event: &EventReport, room: Room) -> Vec<Block> {
    let (mut rows, mut blocks) = (rows(event), Vec::new());
    if room == Room::Screen && !event.gauntlet && rows.len() > MAX_ROWS {
        rows.retain(|row| {
            row.ranks[0].abs_diff(row.ranks[1]) == 1 || row.seen.verdict == Verdict::B
        });
        blocks.push(Block::Text(format!(
            "Of {}, these are the ones between neighbours, and the upsets. The Markdown, CSV and \
             JSON reports list them all.",
            counted(event.matches.len() as u64, "match")
        )));
    }
    if rows.is_empty() {
        return blocks;
    }
    let names_fit = event.standings.iter().all(|standing| standing.agent.width() <= SHORT_NAME);
    let table = Rows::of(&rows)
        .column(Kind::Group, "Agent", |row| row.agent)
        .words("Opponent", |row| row.opponent);
    let (units, lead) =
        (Units::of(event), |row: &Row| row.played.lead_of(row.agent).unwrap_or_default());
    let table = match event.scoring {
        None => table
            .figures("W-D-L", |row| cells::wins_draws_losses(&row.seen.tally))
            .figures("Score", |row| cells::score(row.seen.tally.score))
            .figures("Range", range),
        Some(_) => table
            .column(Kind::Spare, "Games", |row| grouped(row.seen.tally.games))
            .figures("Lead", |row| units.lead(lead(row).lead))
            .figures("Range", |row| units.lead_range(&lead(row))),
    };
    let table = table
        .figures("Adj. p", |row| match row.seen.verdict {
            _ if event.stop == StopKind::Sprt => String::new(),
            Verdict::Withheld => NOTHING.to_owned(),
            _ => cells::p_value(row.played.p_adjusted),
        })
        .words("Verdict", |row| verdict(row, names_fit || room == Room::Page))
        .figures("To settle", |row| row.played.games_to_settle.map_or_else(String::new, about));
    blocks.push(table.block());
    blocks
}

/// In the order of the standings, the higher agent first. A gauntlet and an SPRT are about `a`.
fn rows(event: &EventReport) -> Vec<Row<'_>> {
    let ranks: HashMap<&str, usize> =
        event.standings.iter().map(|standing| (standing.agent.as_str(), standing.rank)).collect();
    let rows = event.matches.iter().map(|played| {
        let mut sides = [played.a.as_str(), &played.b]
            .map(|name| (ranks.get(name).copied().unwrap_or(0), name));
        if !event.gauntlet && event.stop != StopKind::Sprt {
            sides.sort_unstable();
        }
        let [agent, opponent] = sides.map(|(_, name)| name);
        Row {
            played,
            agent,
            opponent,
            ranks: sides.map(|(rank, _)| rank),
            seen: played.seen_by(agent),
        }
    });
    let mut rows: Vec<Row> = rows.collect();
    rows.sort_by_key(|row| row.ranks);
    rows
}

fn range(row: &Row) -> String {
    match row.seen.tally.games {
        0 => NOTHING.to_owned(),
        _ => cells::percent_range(row.seen.low, row.seen.high),
    }
}

fn verdict(row: &Row, with_name: bool) -> Cell {
    let played = row.played;
    let mut cell = verdict_cell(
        row.seen.verdict,
        played.provisional,
        ["better", "worse"],
        &played.verdict_text,
    );
    if with_name {
        cell.text.clone_from(&played.verdict_text);
    }
    cell
}

fn about(games: u64) -> String {
    match games {
        ..1_000_000 => format!("~{}", grouped(games)),
        1_000_000..1_000_000_000 => format!("~{}M", games as f64 / 1e6),
        _ => "billions".to_owned(),
    }
}

/// A named winner in the `words` for `a` and for `b`, and anything else as `otherwise`.
pub(super) fn verdict_cell(
    verdict: Verdict,
    provisional: bool,
    words: [&str; 2],
    otherwise: &str,
) -> Cell {
    let (text, tone) = match verdict {
        Verdict::A => (words[0], Tone::Good),
        Verdict::B => (words[1], Tone::Bad),
        Verdict::Undecided => return otherwise.into(),
        Verdict::Withheld => return Cell { text: otherwise.to_owned(), tone: Tone::Caution },
    };
    match provisional {
        true => Cell { text: format!("{text} (provisional)"), tone: Tone::Caution },
        false => Cell { text: text.to_owned(), tone },
    }
}

pub(super) fn sprts(event: &EventReport) -> Vec<Block> {
    let tests = event.matches.iter().filter_map(|played| Some((played, played.sprt.as_ref()?)));
    let tests: Vec<_> = tests.collect();
    let Some((_, first)) = tests.first() else { return Vec::new() };
    let table = Rows::of(&tests)
        .words("Agent", |(played, _)| &played.a)
        .words("Opponent", |(played, _)| &played.b)
        .figures("Games", |(played, _)| grouped(played.tally.games))
        .figures("Pairs, 0 to 2 points", |(played, _)| {
            let counts = played.pairs.map(|count| count.to_string()).join(", ");
            if event.paired { counts } else { String::new() }
        })
        .figures("LLR (bounds)", |(_, sprt)| cells::ratio_and_bounds(sprt))
        .words("Result", |(played, sprt)| {
            let (text, tone) = match sprt.result {
                None => ("none".to_owned(), Tone::Plain),
                Some(result) if played.note(NoteKind::Sprt).is_none() => {
                    (format!("{result:?}, unsound"), Tone::Caution)
                }
                Some(Hypothesis::H1) => ("H1 accepted".to_owned(), Tone::Good),
                Some(Hypothesis::H0) => ("H0 accepted".to_owned(), Tone::Bad),
            };
            Cell { text, tone }
        });
    let guide = format!("SPRT of the agent's lead. {}.", cells::hypotheses(&first.settings));
    vec![Block::Text(guide), table.block()]
}
