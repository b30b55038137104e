//! A knockout's tree and ties, a Swiss's table, and checkpoints' ratings by step.

use std::collections::HashMap;

use unicode_width::UnicodeWidthStr;

use super::cells;
use super::grid::{Block, Cell, Kind, Room, Rows, Tone};
use super::units::Units;
use crate::base::names::shortened;
use crate::base::text::{grouped, printable};
use crate::config::settings::Schedule;
use crate::judge::{Bracket, BracketRound, Decision, EventReport, Tie};

/// A screen has room for the last so many rounds.
const ROUNDS_DRAWN: usize = 4;
const ROUNDS_LISTED: usize = 6;
const SCREEN: usize = 100;

pub(crate) const OF_SWISS: &str = "A match won or a bye is 1 point, and a level match ½. Then come \
    Buchholz, the sum of the opponents' points, the lead in games, and the seed. Each round shows \
    the opponent's row, with + for a win, - for a loss and = for a draw.";

pub(super) fn blocks(event: &EventReport, room: Room) -> Vec<Block> {
    let Some(bracket) = event.bracket.as_ref().filter(|it| !it.rounds.is_empty()) else {
        return Vec::new();
    };
    if event.schedule == Some(Schedule::Swiss) {
        return vec![Block::Text(OF_SWISS.to_owned()), swiss(bracket)];
    }
    let last = |count: usize| &bracket.rounds[bracket.rounds.len().saturating_sub(count)..];
    match room {
        Room::Screen => vec![Block::Lines(tree(last(ROUNDS_DRAWN))), ties(last(ROUNDS_LISTED))],
        Room::Page => vec![ties(&bracket.rounds)],
    }
}

/// `3½`.
pub(crate) fn points(points: f64) -> String {
    match (points as u64, points.fract() > 0.0) {
        (0, true) => "½".to_owned(),
        (whole, has_half) => grouped(whole) + if has_half { "½" } else { "" },
    }
}

/// How a tie ended, and how sure that is.
pub(crate) fn outcome(tie: &Tie) -> &'static str {
    match tie.decision {
        None if tie.games > 0 => "under way",
        None => "to be played",
        Some(Decision::Bye) => "bye",
        Some(Decision::Draw) => "level",
        Some(Decision::Seed) => "level: the higher seed goes on",
        Some(Decision::TieBreak) => "won in the tie-break",
        Some(Decision::Games) if tie.is_significant => "won, and is better",
        Some(Decision::Games) => "won, which may be luck",
    }
}

/// For each entrant of a Swiss, its rounds: `+3 =5 -1 bye`.
pub(crate) fn records(bracket: &Bracket) -> Vec<String> {
    let rows: HashMap<&str, usize> =
        bracket.entrants.iter().map(|it| &*it.agent).zip(0..).collect();
    let mut records = vec![Vec::new(); rows.len()];
    for tie in bracket.rounds.iter().flat_map(|round| &round.ties) {
        for (own, other) in [(&tie.a, &tie.b), (&tie.b, &tie.a)] {
            let Some(name) = own else { continue };
            let sign = match tie.decision {
                None => '?',
                Some(Decision::Draw) => '=',
                _ if tie.winner == *own => '+',
                _ => '-',
            };
            let met = other.as_ref().map(|other| format!("{sign}{}", rows[&**other] + 1));
            records[rows[&**name]].push(met.unwrap_or_else(|| "bye".to_owned()));
        }
    }
    records.iter().map(|record| record.join(" ")).collect()
}

fn swiss(bracket: &Bracket) -> Block {
    let rows: Vec<_> = (1..).zip(&bracket.entrants).zip(records(bracket)).collect();
    Rows::of(&rows)
        .figures("#", |((rank, _), _)| u32::to_string(rank))
        .words("Agent", |((_, row), _)| &row.agent)
        .figures("Points", |((_, row), _)| points(row.points))
        .figures("Buchholz", |((_, row), _)| row.buchholz.map(points).unwrap_or_default())
        .figures("Lead", |((_, row), _)| cells::signed(row.lead as f64))
        .figures("Seed", |((_, row), _)| row.seed.to_string())
        .words("Rounds", |(_, record)| record)
        .block()
}

/// Those whose two agents are known, the winner first.
fn ties(rounds: &[BracketRound]) -> Block {
    let mut rows = Vec::new();
    for round in rounds {
        let known =
            round.ties.iter().filter_map(|tie| Some((tie, tie.a.as_ref()?, tie.b.as_ref()?)));
        rows.extend(known.enumerate().map(|(index, (tie, a, b))| {
            let mut sides = [(a, tie.points_a), (b, tie.points_b)];
            sides.rotate_left(usize::from(tie.winner == tie.b));
            (if index == 0 { &*round.name } else { "" }, sides, tie)
        }));
    }
    Rows::of(&rows)
        .words("Round", |(round, ..)| *round)
        .words("Agent", |(_, sides, _)| sides[0].0)
        .words("Opponent", |(_, sides, _)| sides[1].0)
        .figures("Points", |(_, sides, _)| sides.map(|(_, own)| points(own)).join("–"))
        .words("Result", |(.., tie)| Cell {
            text: outcome(tie).to_owned(),
            tone: if tie.is_significant { Tone::Good } else { Tone::Plain },
        })
        .block()
}

/// Each agent stands on a line that runs into its next tie, with its points in that.
fn tree(rounds: &[BracketRound]) -> Vec<String> {
    let slots = |round: &BracketRound| -> Vec<(String, String)> {
        let of_tie = |tie: &Tie| {
            let nobody = if tie.decision == Some(Decision::Bye) { "(bye)" } else { "" };
            [(&tie.a, tie.points_a), (&tie.b, tie.points_b)].map(|(name, own)| {
                let own = if tie.games > 0 { format!(" {}", points(own)) } else { String::new() };
                (printable(name.as_deref().unwrap_or(nobody)), own)
            })
        };
        round.ties.iter().flat_map(of_tie).collect()
    };
    let columns: Vec<Vec<(String, String)>> = rounds.iter().map(slots).collect();
    let widest = columns.iter().flatten().map(|(name, own)| name.width() + own.width()).max();
    let width = (widest.unwrap_or(0) + 4).min(SCREEN / (rounds.len() + 1) - 1);
    let mut lines = vec![String::new(); 2 * columns[0].len() - 1];
    for (depth, column) in columns.iter().enumerate() {
        // This column's agents stand on every `step`th line, from line `first`.
        let (step, first) = (2 << depth, (1 << depth) - 1);
        for (number, line) in lines.iter_mut().enumerate() {
            let (slot, offset) = (number / step, number % step);
            let within = number % (2 * step);
            if offset == first {
                let (name, own) = &column[slot];
                let name = shortened(name, width.saturating_sub(own.width() + 3));
                let label = if name.is_empty() { name } else { format!(" {name}{own} ") };
                *line += &(label.clone() + &"─".repeat(width.saturating_sub(label.width())));
                line.push(if slot % 2 == 0 { '┐' } else { '┘' });
            } else {
                *line += &" ".repeat(width);
                line.push(match within {
                    _ if within == step - 1 => '├',
                    _ if (first..step + first).contains(&within) => '│',
                    _ => ' ',
                });
            }
        }
    }
    let champion = rounds.last().and_then(|round| round.ties[0].winner.as_deref());
    let middle = lines.len() / 2;
    lines[middle] += &format!(" {}", shortened(champion.unwrap_or("?"), width - 1));
    lines.iter().map(|line| line.trim_end().to_owned()).collect()
}

/// The standings go by rating, and this by step.
pub(super) fn progressions(event: &EventReport) -> Option<Block> {
    let runs = event.progressions.iter();
    let rows: Vec<_> = runs.flat_map(|run| run.points.iter().map(move |it| (run, it))).collect();
    let rows: Vec<_> = rows
        .into_iter()
        .filter_map(|(run, point)| {
            Some((run, point.step, event.standings.iter().find(|row| row.agent == point.agent)?))
        })
        .collect();
    let table = Rows::of(&rows)
        .words(
            "Checkpoints",
            |(run, step, _)| if *step == run.points[0].step { &*run.name } else { "" },
        )
        .figures("Step", |(_, step, _)| match step.fract() {
            0.0 => grouped(*step as u64),
            _ => step.to_string(),
        });
    let (range, units) = (format!("{} range", cells::confidence(event.alpha)), Units::of(event));
    let table = match units.by_returns {
        true => table
            .figures("Mean return", |(.., row)| units.amount(row.mean_return))
            .figures(&range, |(.., row)| units.range(row.return_low, row.return_high)),
        false => table
            .figures("Elo", |(.., row)| cells::elo(row))
            .figures(&range, |(.., row)| cells::elo_range(event, row)),
    };
    let table = table.column(Kind::Spare, "Place", |(.., row)| row.places());
    (!rows.is_empty()).then(|| table.block())
}
