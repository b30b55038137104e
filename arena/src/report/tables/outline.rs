//! What a report says, and in which order.

use std::collections::HashSet;

use super::answer::{self, Answer};
use super::grid::{Block, Room, Rows};
use super::units::Units;
use super::{bracket, cells, learning, marks, matches, standings, summary};
use crate::base::text::grouped;
use crate::judge::{AgainstRandom, EventReport, Note, NoteKind, Report, StopKind};

pub(super) fn of(report: &Report, room: Room) -> Vec<Block> {
    let seed = report.seed.as_str().map_or_else(|| report.seed.to_string(), str::to_owned);
    let mut blocks = vec![Block::Heading(1, report.name.clone())];
    blocks.extend((!report.seed.is_null()).then(|| Block::Text(format!("Seed: {seed}"))));
    // A page is read from its top, and a terminal is left at its end.
    blocks.extend(summary::blocks(report).into_iter().filter(|_| room == Room::Page));
    let mut said = Said::default();
    blocks.extend(report.events.iter().flat_map(|event| of_event(event, room, &mut said)));
    if !report.leaderboard.is_empty() {
        blocks.push(Block::Heading(2, "Against random play".to_owned()));
        let (leads, scores): (Vec<_>, Vec<_>) =
            report.leaderboard.iter().partition(|row| row.lead.is_some());
        blocks.extend([scores, leads].iter().filter_map(|rows| leaderboard(report, rows)));
    }
    let judged = || report.events.iter().filter(|event| !event.matches.is_empty());
    let sentences = [
        (judged().any(|event| event.standings.len() > 2), OF_PLACES),
        (judged().any(|event| event.scoring.is_none()), OF_MATCHES),
        (judged().any(|event| event.scoring.is_some() && !event.scores_returns()), OF_RANKS),
        (judged().any(|event| event.scoring.is_some()), OF_LEADS),
        (judged().next().is_some(), OF_RANGES),
        (judged().any(|event| event.stop != StopKind::Sprt), OF_TESTS),
        (judged().any(has_error), cells::OF_ERRORS),
    ];
    let guide: Vec<&str> =
        sentences.iter().filter(|(applies, _)| *applies).map(|(_, text)| *text).collect();
    blocks.extend((!guide.is_empty()).then(|| Block::Text(guide.join(" "))));
    blocks.extend(summary::blocks(report).into_iter().filter(|_| room == Room::Screen));
    blocks
}

const OF_PLACES: &str = "Place is the range in which an agent's true place in this field lies, \
    going by all its games. The ranges hold for all agents at once.";
const OF_MATCHES: &str = "W-D-L is wins, draws and losses. Score counts a win as 1 and a draw as \
    ½, and a lead of 100 Elo is a score of 64%.";
const OF_RANKS: &str = "By rank, Score is the share of its opponents that an agent finished ahead \
    of, with ½ for each that was level.";
const OF_LEADS: &str =
    "Lead is the difference in what is scored, over the deals that both agents played.";
const OF_RANGES: &str = "A range shows where the true figure plausibly lies.";
const OF_TESTS: &str = "Adj. p, the adjusted p-value, is how often equal agents would get so \
    clear a result somewhere in the event by luck alone: the smaller, the surer.";

fn has_error(event: &EventReport) -> bool {
    matches!(&event.matches[..], [only] if only.strength.elo_error.is_some())
}

/// The advice and the general remarks that earlier events have given.
#[derive(Default)]
struct Said(HashSet<String>);

impl Said {
    fn new_notes(&mut self, notes: &[Note]) -> Vec<Note> {
        use NoteKind::{Bounds, Methods, Sprt, Undecided};
        let mut kept = Vec::new();
        for note in notes {
            let remedy = note.remedy.clone().filter(|remedy| self.0.insert(remedy.clone()));
            let is_general = matches!(note.kind, Bounds | Methods | Sprt | Undecided);
            // What an event adds to a general remark does not make it a new one.
            let start = note.text.split(". ").next().unwrap_or_default().trim_end_matches('.');
            if !is_general || self.0.insert(start.to_owned()) || remedy.is_some() {
                kept.push(Note { remedy, ..note.clone() });
            }
        }
        kept
    }
}

fn of_event(event: &EventReport, room: Room, said: &mut Said) -> Vec<Block> {
    let caution = if event.provisional { " (provisional)" } else { "" };
    let mut blocks = vec![Block::Heading(2, format!("{}{caution}", event.name))];
    blocks.extend(Answer::of(event).map(|answer| Block::Answer(answer.text(), answer.tone)));
    blocks.push(Block::Text(cells::event_line(event)));
    if let [only] = &event.matches[..] {
        blocks.extend(Some(only.headline()).filter(|lines| !lines.is_empty()).map(Block::Lines));
    }
    blocks.extend(bracket::blocks(event, room));
    blocks.extend(matches::sprts(event));
    let mut learners = learning::methods(event);
    learners.extend(learning::training(event).into_iter().chain(learning::curves(event)));
    if answer::compares_methods(event) {
        blocks.append(&mut learners);
        let guide = "Each training run by itself. The best of them may only be the luckiest.";
        blocks.push(Block::Text(guide.to_owned()));
    }
    if !event.standings.is_empty() {
        blocks.push(standings::standings(event));
    }
    blocks.extend(bracket::progressions(event));
    blocks.extend(standings::cross_table(event));
    blocks.extend(matches::verdicts(event, room));
    blocks.extend(learning::in_order(event));
    blocks.append(&mut learners);
    blocks.extend(Some(said.new_notes(&event.notes)).filter(|it| !it.is_empty()).map(Block::Notes));
    blocks.extend(marks::blocks(event));
    blocks
}

/// All `rows` have a lead, or none has.
fn leaderboard(report: &Report, rows: &[&AgainstRandom]) -> Option<Block> {
    let has_leads = rows.first()?.lead.is_some();
    let starts_event = |index: usize| index == 0 || rows[index - 1].event != rows[index].event;
    let rows: Vec<(bool, &&AgainstRandom)> = (0..rows.len()).map(starts_event).zip(rows).collect();
    let table = Rows::of(&rows)
        .words("Event", |(starts_event, row)| if *starts_event { row.event.as_str() } else { "" })
        .words("Agent", |(_, row)| &row.agent);
    let units = |row: &AgainstRandom| Units::named(report, &row.event);
    let table = match has_leads {
        false => table
            .figures("W-D-L", |(_, row)| cells::wins_draws_losses(&row.tally))
            .figures("Score", |(_, row)| cells::score(row.tally.score))
            .figures("Range", |(_, row)| cells::percent_range(row.low, row.high)),
        true => table
            .figures("Games", |(_, row)| grouped(row.tally.games))
            .figures("Lead", |(_, row)| units(row).lead(row.lead.unwrap_or_default().lead))
            .figures("Range", |(_, row)| units(row).lead_range(&row.lead.unwrap_or_default())),
    };
    let table = table.words("Verdict", |(_, row)| {
        let words = ["better than random", "worse than random"];
        matches::verdict_cell(row.verdict, row.provisional, words, &row.verdict_text)
    });
    Some(table.block())
}
