//! Events with other than two seats, or whose returns are scored.
//!
//! Their games are filed by table. Each two agents' trials are pooled over the tables that they
//! share, and `verdict` then rules on them as on any match.

mod games;
mod log;
mod pairs;
mod sheet;
mod standings;
mod stopper;

use anyhow::Result;
use arena_stats::Estimate;

pub use games::Games;
pub(super) use sheet::Valuation;
pub use stopper::{TableStopper, ends_of_tables};

use super::comparison::{Comparison, is_compared_with_later};
use super::methods::{self, Findings, Scale};
use super::verdict::{self, Ruling};
use super::{EventReport, Gaps, Lead, MatchReport, Scoring, leaderboard};
use crate::store::manifest::EventPlan;
use log::TableLog;
use pairs::Pooled;
use sheet::Sheets;

/// Adds the tables, matches, standings and methods to `report`.
pub(super) fn judge(
    report: EventReport,
    event: &EventPlan,
    games: &impl Games,
) -> Result<EventReport> {
    let (stopper, mut sheets) = (TableStopper::open(event, games)?, Sheets::new(event));
    let read = |table| {
        let end = stopper.as_ref().and_then(|stopper| stopper.end(table));
        TableLog::read(event, games, &mut sheets, table, end)
    };
    let logs: Vec<TableLog> = (0..event.matches.len()).map(read).collect::<Result<_>>()?;
    let (comparisons, read) = (Comparison::all(event), (&sheets, &logs[..]));
    let pool = |(index, comparison)| {
        Pooled::new(event, read, comparison, stopper.as_ref().map(|stopper| &stopper.tests[index]))
    };
    let (pooled, evidence): (Vec<Pooled>, Vec<_>) =
        comparisons.iter().enumerate().map(pool).unzip();
    let sides = || comparisons.iter().map(|comparison| comparison.agents);
    let against_random = leaderboard::judge(
        event,
        sides(),
        |index| evidence[index].clone(),
        |index, ruling| pooled[index].describe(ruling),
    );
    let rulings = verdict::rule(event, evidence);
    let met: Vec<MatchReport> =
        pooled.iter().zip(&rulings).map(|(pair, ruling)| pair.describe(ruling)).collect();

    let widest = sheets.valuation.widest_lead();
    let (methods, method_comparisons) = compare_methods(event, &met, &rulings, widest);
    let ratings = standings::ratings(event, &sheets);
    let standings = standings::standings(event, read, &met, &ratings, (sides(), &rulings));
    let games = logs.iter().map(|log| log.report.games).sum();
    let of_seat = |seat| logs.iter().map(|log| log.seat_returns[seat]).sum::<f64>() / games as f64;
    Ok(EventReport {
        scoring: Some(Scoring {
            seats: sheets.seats,
            score: event.settings.score(),
            clip: event.settings.clip,
            seat_returns: (0..sheets.seats).filter(|_| games > 0).map(of_seat).collect(),
        }),
        games,
        against_random,
        rating_gaps: Gaps::new(event, &standings, ratings),
        standings,
        matches: with_strangers(event, &comparisons, met, widest),
        tables: logs.into_iter().map(|log| log.report).collect(),
        methods,
        method_comparisons,
        ..report
    })
}

/// A copy is measured by its lead over the reference.
fn compare_methods(
    event: &EventPlan,
    met: &[MatchReport],
    rulings: &[Ruling],
    widest: f64,
) -> Findings {
    let scale =
        Scale { range: [-widest, widest], of_copy: |played, copy| played.lead_of(copy)?.lead };
    // The copies may share all their deals, so their mean is given the error of one of them.
    methods::compare(event, met, &scale, |copies| {
        let errors = copies.iter().map(|&copy| rulings[copy].scores.estimate());
        let variance =
            errors.clone().map(|error| error.variance).sum::<f64>() / copies.len() as f64;
        let freedom = errors.map(|error| error.freedom).fold(f64::MAX, f64::min);
        Estimate { value: 0.0, variance: variance * (2.0 * widest).powi(2), freedom }
    })
}

/// A row for each two agents, also where a sample of tables never seats them together.
fn with_strangers(
    event: &EventPlan,
    comparisons: &[Comparison],
    met: Vec<MatchReport>,
    widest: f64,
) -> Vec<MatchReport> {
    let (count, mut met) = (event.agents.len(), comparisons.iter().zip(met).peekable());
    let firsts = (0..count).filter(|&a| is_compared_with_later(event, a));
    let row = |agents: [usize; 2]| match met.next_if(|(next, _)| next.agents == agents) {
        Some((_, played)) => played,
        None => MatchReport {
            a: event.agents[agents[0]].name.clone(),
            b: event.agents[agents[1]].name.clone(),
            score_high: 1.0,
            lead: Some(Lead { lead_low: -widest, lead_high: widest, ..Lead::default() }),
            p: 1.0,
            p_adjusted: 1.0,
            verdict_text: "never met".to_owned(),
            ..MatchReport::default()
        },
    };
    firsts.flat_map(|a| (a + 1..count).map(move |b| [a, b])).map(row).collect()
}
