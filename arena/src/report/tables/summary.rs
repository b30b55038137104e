//! One screen for a tournament of several events: each one's leader, and the scores against random
//! play.

use super::answer::Answer;
use super::cells;
use super::grid::{Block, Cell, Rows};
use super::units::Units;
use crate::judge::{AgainstRandom, EventReport, Report, Verdict};

/// Of each event's agents against random play. The leaderboard has all.
const MAX_SCORES: usize = 4;

pub(super) fn blocks(report: &Report) -> Vec<Block> {
    let answers = report.events.iter().filter_map(|event| Some((event, Answer::of(event)?)));
    let answers: Vec<(&EventReport, Answer)> = answers.collect();
    if answers.len() < 2 {
        return Vec::new();
    }
    let table = Rows::of(&answers)
        .words("Event", |(event, _)| &event.name)
        .words("Leader", |(_, answer)| &answer.leader)
        .words("How sure", |(_, answer)| Cell { text: answer.certainty.clone(), tone: answer.tone })
        .words("Against random play", |(event, _)| against_random(report, event));
    let mut guide = "\"Better\" means that luck is ruled out.".to_owned();
    if !report.leaderboard.is_empty() {
        guide += " Random play scores 50% against itself, and 100% is a win in every game.";
    }
    if report.leaderboard.iter().any(is_open) {
        guide += " A figure with ? could be luck.";
    }
    vec![Block::Heading(2, "Summary".to_owned()), Block::Text(guide), table.block()]
}

fn is_open(row: &AgainstRandom) -> bool {
    matches!(row.verdict, Verdict::Undecided | Verdict::Withheld)
}

fn against_random(report: &Report, event: &EventReport) -> String {
    let rows: Vec<_> = report.leaderboard.iter().filter(|row| row.event == event.name).collect();
    let score = |row: &&AgainstRandom| {
        let figure = match row.lead {
            Some(lead) => Units::of(event).lead(lead.lead),
            None => cells::whole_percent(row.tally.score.unwrap_or(0.5)) + "%",
        };
        // Lines break only between the agents.
        format!("{}\u{a0}{figure}{}", row.agent, if is_open(row) { "?" } else { "" })
    };
    let more = (rows.len() > MAX_SCORES).then(|| format!("{} more", rows.len() - MAX_SCORES));
    rows.iter().take(MAX_SCORES).map(score).chain(more).collect::<Vec<_>>().join(", ")
}
