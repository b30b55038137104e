//! One event's section: standings, ratings, the win table, its matches and its learners.

use anyhow::Result;
use askama::Template;

use super::chart::{Axis, Estimate, Figure, interval_plot, win_table};
use super::links::Links;
use super::matches::{self, MatchEntry};
use super::{
    AGENT_BYTES, Budget, LEARNING_BYTES, MATCH_BYTES, TABLE_BYTES, WIN_TABLE_CELLS, agent,
    learning, tables, words,
};
use crate::base::text;
use crate::judge::{EventReport, Report, Standing, StopKind};
use crate::report::tables::answer::{self, Answer};
use crate::report::tables::cells::{self, Rating};
use crate::report::tables::units::Units;
use crate::store::manifest::EventPlan;

/// With more agents than this, each chart takes the page's whole width.
const SMALL_FIELD: usize = 12;
/// Further charts of learners are folded away.
const CHARTS_SHOWN: usize = 6;

#[derive(Template)]
#[template(path = "event.html")]
pub struct EventSection<'a> {
    links: Links,
    plan: &'a EventPlan,
    event: &'a EventReport,
    answer: Option<Answer>,
    units: Units,
    ratings: Option<Figure>,
    /// For a large field, on all but phones.
    wide_ratings: Option<Figure>,
    wins: Option<Figure>,
    /// As HTML, like `charts`.
    matches: Vec<String>,
    tables: Vec<String>,
    charts: Vec<String>,
    charts_left_out: usize,
    /// The agents' views, which stand apart from the section.
    pub agents: Vec<String>,
}

impl<'a> EventSection<'a> {
    pub fn new(
        number: usize,
        plan: &'a EventPlan,
        event: &'a EventReport,
        report: &Report,
        is_served: bool,
    ) -> Result<Self> {
        let (links, is_whole) = (Links(number), !is_served || event.matches.len() == 1);
        // Its part of what all events may take: mostly by what it has to show, and a quarter
        // evenly, so that a huge event does not crowd a small one out.
        let share = |whole: usize, size: fn(&EventReport) -> usize| {
            let all = report.events.iter().map(size).sum::<usize>().max(1);
            whole / 4 * 3 * size(event) / all + whole / 4 / report.events.len()
        };
        let order = matches::by_interest(event);
        let mut budget = Budget(share(MATCH_BYTES, |event| event.matches.len()));
        let entries = match event.scoring {
            Some(_) => budget.fill(tables::pair_entries(links, event, &order, is_whole))?,
            None => budget.fill(
                order.iter().map(|&place| MatchEntry::new(links, place, plan, event, is_whole)),
            )?,
        };
        let tables = Budget(share(TABLE_BYTES, |event| event.tables.len()))
            .fill(tables::table_entries(links, plan, event))?;
        let mut entries: Vec<(usize, String)> = order.iter().copied().zip(entries).collect();
        entries.sort_unstable();
        let anchor = |place| {
            let is_listed = entries.binary_search_by_key(&place, |entry| entry.0).is_ok();
            (is_listed || is_served).then(|| matches::anchor(number, place))
        };
        let rows = share(WIN_TABLE_CELLS, |event| event.standings.len().pow(2)).isqrt();
        let linked = |figure: Figure| figure.linked(|agent| links.agent_anchor(agent));
        let wins = wins(event, rows, anchor).map(linked);
        let wide_ratings =
            ratings(event, 900.0).filter(|_| event.standings.len() > SMALL_FIELD).map(linked);
        let bytes = share(AGENT_BYTES, |event| event.matches.len() + event.standings.len());
        let viewed = if is_served { &[] } else { &event.standings[..] };
        let agents = Budget(bytes + bytes / 4).fill(agent::views(
            links,
            plan,
            event,
            viewed,
            bytes / viewed.len().max(1),
        ))?;

        let learners = learning::figures(event);
        let all_charts = learners.len();
        let bytes = share(LEARNING_BYTES, |event| event.curves.len() + event.series.len() + 1);
        let charts = Budget(bytes).fill(learners)?;
        let matches = entries.into_iter().map(|(_, html)| html).collect();
        let charts_left_out = all_charts - charts.len();
        Ok(Self {
            links,
            plan,
            event,
            answer: Answer::of(event),
            agents,
            ratings: ratings(event, 440.0).map(linked),
            wide_ratings,
            wins,
            matches,
            tables,
            units: Units::of(event),
            charts,
            charts_left_out,
        })
    }
}

/// What the standings of an event with tables are ordered by.
fn means(event: &EventReport, width: f64) -> Option<Figure> {
    let units = Units::of(event);
    let figures = |row: &Standing| match units.by_returns {
        true => ([row.mean_return, row.return_low, row.return_high], units.amount(row.mean_return)),
        false => ([row.tally.score, row.score_low, row.score_high], cells::score(row.tally.score)),
    };
    let estimates = event.standings.iter().filter_map(|row| {
        let (figures, text) = figures(row);
        let [value, low, high] = figures.map(|figure| Some(figure? * units.factor()));
        Some(Estimate { name: &row.agent, value: value?, text, low, high })
    });
    let estimates: Vec<Estimate> = estimates.collect();
    let (label, holds) =
        if units.by_returns { ("Mean return", vec![]) } else { ("Score", vec![50.0]) };
    let axis = Axis { holds, unit: units.unit(), ..Axis::new(label) };
    (estimates.len() > 1).then(|| Figure {
        title: format!("{label}s"),
        guide: format!(
            "The dot is the mean over all of an agent's tables, and the bar its {} interval. Bars \
             may overlap where a match, which compares the same deals, names a winner.",
            cells::confidence(event.alpha)
        ),
        picture: interval_plot(&estimates, &axis, width),
    })
}

pub(super) fn ratings(event: &EventReport, width: f64) -> Option<Figure> {
    if event.scoring.is_some() {
        return means(event, width);
    }
    let rated = event.standings.iter().filter_map(|standing| {
        let rating @ Rating { elo, low, high, .. } = Rating::of(event, standing);
        Some(Estimate { name: &standing.agent, value: elo?, text: rating.text(), low, high })
    });
    let estimates: Vec<Estimate> = rated.collect();
    let zero = cells::baseline(event).unwrap_or("the field's mean");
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

pub(super) fn wins(
    event: &EventReport,
    most_rows: usize,
    anchor: impl Fn(usize) -> Option<String>,
) -> Option<Figure> {
    let best = event.standings.iter().take(most_rows);
    let agents: Vec<&str> = best.map(|standing| standing.agent.as_str()).collect();
    let units = event.scoring.as_ref().map(|_| Units::of(event));
    let (title, cell) = match units {
        None => ("Win table", "score against the column, in percent"),
        Some(units) if units.by_returns => ("Leads", "lead over the column in mean return"),
        Some(_) => ("Leads", "lead over the column in points of score"),
    };
    let mut guide = format!(
        "The row's {cell}. A filled cell with an arrow is settled, and a plain one is not."
    );
    if agents.len() < event.standings.len() {
        guide += &format!(" Only the best {} agents are shown.", agents.len());
    }
    (event.games > 0 && event.stop != StopKind::Sprt).then(|| Figure {
        title: title.to_owned(),
        guide,
        picture: win_table(&agents, &event.matches, units, anchor),
    })
}
