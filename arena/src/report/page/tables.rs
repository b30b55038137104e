//! In an event with tables: a line for each two agents and for each table, which unfolds.

use std::collections::HashSet;

use askama::Template;

use super::links::Links;
use super::{matches, words};
use crate::base::text;
use crate::judge::{AgainstRandom, EventReport, Lead, MatchReport, Report, TableReport};
use crate::report::tables::cells;
use crate::report::tables::units::Units;
use crate::store::manifest::{EventPlan, MatchPlan};
use crate::store::record::GameId;

/// A lead as a bar from the middle, with its interval. All are shares of the gauge's width.
#[derive(Clone, Copy)]
pub struct Gauge {
    pub start: f64,
    pub width: f64,
    pub low: f64,
    pub high: f64,
}

impl Gauge {
    /// The gauge's ends are a lead of `reach` either way.
    fn of(lead: &Lead, reach: f64) -> Option<Self> {
        let place = |lead: f64| (0.5 + lead / reach / 2.0).clamp(0.0, 1.0);
        let [end, low, high] = [lead.lead?, lead.lead_low, lead.lead_high].map(place);
        Some(Self { start: end.min(0.5), width: (end - 0.5).abs(), low, high })
    }

    /// What holds all of `leads` with their intervals.
    pub fn reach(leads: impl Iterator<Item = Option<Lead>>) -> f64 {
        let measured = leads.flatten().filter(|lead| lead.lead.is_some());
        measured.map(|lead| lead.lead_high.max(-lead.lead_low)).fold(f64::MIN_POSITIVE, f64::max)
    }
}

#[derive(Template)]
#[template(path = "pair.html")]
pub struct PairEntry<'a> {
    anchor: String,
    links: Links,
    is_whole: bool,
    played: &'a MatchReport,
    lead: Lead,
    gauge: Option<Gauge>,
    units: Units,
    is_alone: bool,
}

/// The entries of the matches at these `places`.
pub fn pair_entries<'a>(
    links: Links,
    event: &'a EventReport,
    places: &'a [usize],
    is_whole: bool,
) -> impl Iterator<Item = PairEntry<'a>> {
    let reach = Gauge::reach(event.matches.iter().map(|played| played.lead));
    let (units, is_alone) = (Units::of(event), event.matches.len() == 1);
    places.iter().map(move |&place| {
        let (played, anchor) = (&event.matches[place], matches::anchor(links.0, place));
        let lead = played.lead.unwrap_or_default();
        PairEntry {
            anchor,
            links,
            is_whole,
            played,
            lead,
            gauge: Gauge::of(&lead, reach),
            units,
            is_alone,
        }
    })
}

#[derive(Template)]
#[template(path = "table.html")]
pub struct TableEntry<'a> {
    links: Links,
    table: &'a TableReport,
    plan: &'a MatchPlan,
    units: Units,
}

impl TableEntry<'_> {
    fn mean(&self, agent: usize) -> String {
        self.units.amount(self.table.mean_returns.get(agent).copied())
    }
}

/// In the plan's order, after one table for each agent that forfeited.
pub fn table_entries<'a>(
    links: Links,
    plan: &'a EventPlan,
    event: &'a EventReport,
) -> Vec<TableEntry<'a>> {
    let (units, mut shown) = (Units::of(event), HashSet::new());
    let tables = event.tables.iter().zip(&plan.matches);
    let entries =
        tables.map(|(table, pairing)| TableEntry { links, table, plan: &pairing.plan, units });
    let (mut faulty, others): (Vec<_>, Vec<_>) = entries.partition(|entry| {
        entry.table.forfeits.iter().filter(|group| shown.insert(&group.agent)).count() > 0
    });
    faulty.extend(others);
    faulty
}

/// One event's leads over random play.
pub struct Leads<'a> {
    pub units: Units,
    pub rows: Vec<(&'a AgainstRandom, Lead, Option<Gauge>)>,
}

/// Of each event with tables that has random play.
pub fn leads_over_random(report: &Report) -> Vec<Leads<'_>> {
    let events = report.leaderboard.chunk_by(|one, other| one.event == other.event);
    let of_event = |rows: &'_ [AgainstRandom]| {
        (Units::named(report, &rows[0].event), Gauge::reach(rows.iter().map(|row| row.lead)))
    };
    let leads = events.filter(|rows| rows[0].lead.is_some()).map(|rows| {
        let (units, reach) = of_event(rows);
        let rows =
            rows.iter().filter_map(|row| Some((row, row.lead?, Gauge::of(&row.lead?, reach))));
        Leads { units, rows: rows.collect() }
    });
    leads.collect()
}
