//! One event's section: standings, ratings, the win table, its matches and its learners.

use anyhow::Result;
use askama::Template;

use super::chart::{Axis, Estimate, Figure, interval_plot, win_table};
use super::matches::{self, MatchEntry};
use super::{Budget, LEARNING_BYTES, MATCH_BYTES, WIN_TABLE_CELLS, learning, words};
use crate::base::text;
use crate::judge::{EventReport, Report};
use crate::report::tables::cells;
use crate::store::manifest::EventPlan;

/// With more agents than this, each chart takes the page's whole width.
const SMALL_FIELD: usize = 12;
/// Further charts of learners are folded away.
const CHARTS_SHOWN: usize = 6;

#[derive(Template)]
#[template(path = "event.html")]
pub struct EventSection<'a> {
    number: usize,
    plan: &'a EventPlan,
    event: &'a EventReport,
    ratings: Option<Figure>,
    /// For a large field, on all but phones.
    wide_ratings: Option<Figure>,
    wins: Option<Figure>,
    /// As HTML, like `charts`.
    matches: Vec<String>,
    charts: Vec<String>,
    charts_left_out: usize,
}

impl<'a> EventSection<'a> {
    pub fn new(
        number: usize,
        plan: &'a EventPlan,
        event: &'a EventReport,
        report: &Report,
    ) -> Result<Self> {
        // Its part of what all events may take: mostly by what it has to show, and a quarter
        // evenly, so that a huge event does not crowd a small one out.
        let share = |whole: usize, size: fn(&EventReport) -> usize| {
            let all = report.events.iter().map(size).sum::<usize>().max(1);
            whole / 4 * 3 * size(event) / all + whole / 4 / report.events.len()
        };
        let order = matches::by_interest(event);
        let entries = order.iter().map(|&place| MatchEntry::new(number, place, plan, event));
        let entries = Budget(share(MATCH_BYTES, |event| event.matches.len())).fill(entries)?;
        let mut entries: Vec<(usize, String)> = order.iter().copied().zip(entries).collect();
        entries.sort_unstable();
        let anchor = |place| {
            let is_listed = entries.binary_search_by_key(&place, |entry| entry.0).is_ok();
            is_listed.then(|| matches::anchor(number, place))
        };
        let rows = share(WIN_TABLE_CELLS, |event| event.standings.len().pow(2)).isqrt();
        let wins = wins(event, rows, anchor);
        let wide_ratings = ratings(event, 900.0).filter(|_| event.standings.len() > SMALL_FIELD);

        let learners = learning::figures(event);
        let all_charts = learners.len();
        let bytes = share(LEARNING_BYTES, |event| event.curves.len() + event.series.len() + 1);
        let charts = Budget(bytes).fill(learners)?;
        let matches = entries.into_iter().map(|(_, html)| html).collect();
        let charts_left_out = all_charts - charts.len();
        Ok(Self {
            number,
            plan,
            event,
            ratings: ratings(event, 440.0),
            wide_ratings,
            wins,
            matches,
            charts,
            charts_left_out,
        })
    }
}

fn ratings(event: &EventReport, width: f64) -> Option<Figure> {
    let rated = event.standings.iter().filter_map(|standing| {
        Some(Estimate {
            name: &standing.agent,
            value: standing.elo?,
            text: cells::elo(standing),
            low: standing.elo_low,
            high: standing.elo_high,
        })
    });
    let estimates: Vec<Estimate> = rated.collect();
    let zero = event.baseline.as_deref().unwrap_or("the field's mean");
    let axis = Axis { holds: vec![0.0], ..Axis::new("Elo") };
    let is_open = estimates.iter().any(|row| row.low.is_none() || row.high.is_none());
    let arrows = if is_open { " An arrow is an end that a perfect score leaves open." } else { "" };
    (estimates.len() > 1).then(|| Figure {
        title: "Ratings".to_owned(),
        guide: format!(
            "The dot is the best estimate and the bar its {} interval, with {zero} at 0. A lead of \
             191 means scoring 75%.{arrows}",
            cells::confidence(event.alpha)
        ),
        picture: interval_plot(&estimates, &axis, width),
    })
}

fn wins(
    event: &EventReport,
    most_rows: usize,
    anchor: impl Fn(usize) -> Option<String>,
) -> Option<Figure> {
    let best = event.standings.iter().take(most_rows);
    let agents: Vec<&str> = best.map(|standing| standing.agent.as_str()).collect();
    let mut guide = "The row's score against the column, in percent. A filled cell with an arrow \
                     is settled, and a plain one is not."
        .to_owned();
    if agents.len() < event.standings.len() {
        guide += &format!(" Only the best {} agents are shown.", agents.len());
    }
    (event.games > 0).then(|| Figure {
        title: "Win table".to_owned(),
        guide,
        picture: win_table(&agents, &event.matches, anchor),
    })
}
