//! The standings, and every score at a glance.

use super::cells::{self, NOTHING};
use super::grid::{Block, Cell, Kind, Rows, Tone};
use super::units::Units;
use crate::base::text::grouped;
use crate::judge::{EventReport, Standing, StopKind, Verdict};

/// With fewer agents the list of matches says it all, and more do not fit.
const CROSS_TABLE_AGENTS: std::ops::RangeInclusive<usize> = 5..=14;

pub(super) fn standings(event: &EventReport) -> Block {
    let has_forfeits = event.standings.iter().any(|standing| standing.forfeits > 0);
    let (range, units) = (format!("{} range", cells::confidence(event.alpha)), Units::of(event));
    let games = |standing: &Standing| grouped(standing.tally.games);
    let score = |standing: &Standing| cells::score(standing.tally.score);
    let mean_return = |standing: &Standing| units.amount(standing.mean_return);
    let rows = Rows::of(&event.standings)
        .figures("#", |standing| cells::rank(event, standing))
        .figures(
            "Place",
            |row| if event.standings.len() > 2 { row.places() } else { String::new() },
        )
        .words("Agent", |standing| &standing.agent);
    let rows = match event.scoring {
        None => rows
            .figures("Elo", |standing| cells::elo_in(event, standing))
            .figures(&range, |standing| cells::elo_range(event, standing))
            .column(Kind::Spare, "Games", games)
            .figures("W-D-L", |standing| cells::wins_draws_losses(&standing.tally))
            .figures("Score", score),
        Some(_) if units.by_returns => rows
            .figures("Mean return", mean_return)
            .figures(&range, |standing| units.range(standing.return_low, standing.return_high))
            .figures("Games", games),
        Some(_) => rows
            .figures("Score", score)
            .figures(&range, cells::score_range)
            .column(Kind::Spare, "Mean return", mean_return)
            .figures("Elo", cells::elo)
            .figures("Games", games),
    };
    rows.figures("Forfeits", |standing| match standing.forfeits {
        _ if !has_forfeits => Cell::default(),
        0 => "0".into(),
        forfeits => Cell { text: grouped(forfeits), tone: Tone::Caution },
    })
    .words("Against the next", |standing| against_the_next(event, standing))
    .block()
}

fn against_the_next(event: &EventReport, standing: &Standing) -> Cell {
    let Some(next) = event.standings.get(standing.rank) else { return Cell::default() };
    let played = event.match_between(&standing.agent, &next.agent);
    let (text, tone) = match played.map(|played| played.seen_by(&standing.agent).verdict) {
        _ if standing.ahead_of_next == Some(true) => ("better", Tone::Good),
        _ if event.stop == StopKind::Sprt => return Cell::default(),
        Some(Verdict::B) => ("loses to it", Tone::Bad),
        _ if standing.rank_worst < next.rank_best => ("higher place", Tone::Good),
        Some(Verdict::Withheld) => ("no verdict", Tone::Caution),
        _ if played.is_some_and(|played| played.retired.is_some()) => ("no verdict", Tone::Caution),
        _ if event.scoring.is_some() && played.is_none_or(|played| played.tally.games == 0) => {
            ("not compared", Tone::Plain)
        }
        _ if event.games > 0 && cells::are_level(event, standing, next) => ("level", Tone::Plain),
        _ => ("can't tell apart", Tone::Plain),
    };
    Cell { text: text.to_owned(), tone }
}

pub(super) fn cross_table(event: &EventReport) -> Vec<Block> {
    if event.gauntlet
        || event.scoring.is_some()
        || !CROSS_TABLE_AGENTS.contains(&event.standings.len())
    {
        return Vec::new();
    }
    let mut rows = Rows::of(&event.standings)
        .figures("#", |standing| standing.rank.to_string())
        .words("Agent", |standing| &standing.agent);
    for opponent in &event.standings {
        rows = rows.figures(&format!("{} ", opponent.rank), |standing| {
            score_against(event, standing, opponent)
        });
    }
    let guide = "Each row's score against each column, in percent. With + it is shown to be better, \
                 and with - worse.";
    vec![Block::Text(guide.to_owned()), rows.block()]
}

fn score_against(event: &EventReport, standing: &Standing, opponent: &Standing) -> Cell {
    let Some(played) = event.match_between(&standing.agent, &opponent.agent) else {
        return "· ".into();
    };
    let seen = played.seen_by(&standing.agent);
    let Some(score) = seen.tally.score else { return NOTHING.into() };
    let (sign, tone) = match seen.verdict {
        Verdict::A => ("+", Tone::Good),
        Verdict::B => ("-", Tone::Bad),
        Verdict::Undecided | Verdict::Withheld => (" ", Tone::Plain),
    };
    Cell { text: cells::whole_percent(score) + sign, tone }
}
