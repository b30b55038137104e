//! One agent's view of an event: all results from its side.

use std::collections::{BTreeMap, HashMap};

use askama::Template;

use super::links::Links;
use super::{matches, words};
use crate::base::text;
use crate::judge::{EventReport, Forfeits, Lead, MatchReport, Seen, Standing, Verdict};
use crate::report::tables::cells;
use crate::report::tables::units::Units;
use crate::store::manifest::EventPlan;
use crate::store::record::{Ending, GameId};

/// About what a row takes without its names, and how often those stand in it.
const ROW_BYTES: usize = 430;
const NAMES_A_ROW: usize = 9;
const FRAME_BYTES: usize = 2_000;

#[derive(Template)]
#[template(path = "agent.html")]
pub struct AgentView<'a> {
    links: Links,
    plan: &'a EventPlan,
    event: &'a EventReport,
    units: Units,
    row: &'a Standing,
    /// Its best result first.
    meetings: Vec<Meeting<'a>>,
    /// How many are missing from their middle.
    left_out: usize,
    /// Of each kind: how many, and the first.
    forfeits: BTreeMap<Ending, (u64, GameId, &'a Forfeits)>,
}

/// A match from the agent's side.
struct Meeting<'a> {
    place: usize,
    played: &'a MatchReport,
    opponent: &'a str,
    seen: Seen,
    lead: Option<Lead>,
}

impl Meeting<'_> {
    fn merit(&self) -> f64 {
        self.lead.map_or(self.seen.tally.score, |lead| lead.lead).unwrap_or(0.0)
    }

    fn verdict(&self) -> String {
        let caution = if self.played.provisional { " (provisional)" } else { "" };
        match self.seen.verdict {
            Verdict::A => format!("better{caution}"),
            Verdict::B => format!("worse{caution}"),
            Verdict::Undecided | Verdict::Withheld => self.played.verdict_text.clone(),
        }
    }
}

impl AgentView<'_> {
    fn figure(&self, meeting: &Meeting) -> String {
        match meeting.lead {
            Some(lead) => self.units.lead(lead.lead),
            None => cells::score(meeting.seen.tally.score),
        }
    }

    fn range(&self, meeting: &Meeting) -> String {
        match meeting.lead {
            Some(lead) => self.units.lead_range(&lead),
            None => cells::percent_range(meeting.seen.low, meeting.seen.high),
        }
    }

    /// Its games won, drawn and lost against one opponent, each with the address of their list. At
    /// tables those count who finished ahead, which no list goes by.
    fn counts(&self, meeting: &Meeting) -> [(String, Option<String>); 3] {
        let tally = meeting.seen.tally;
        [(tally.wins, "win"), (tally.draws, "draw"), (tally.losses, "loss")].map(
            |(games, result)| {
                let list = || self.links.games(&self.row.agent, meeting.opponent, result);
                (text::grouped(games), (games > 0 && meeting.lead.is_none()).then(list))
            },
        )
    }

    fn extremes(&self) -> Vec<(&'static str, &Meeting<'_>)> {
        match &self.meetings[..] {
            [best, .., worst] => vec![("Best against", best), ("Worst against", worst)],
            _ => Vec::new(),
        }
    }
}

/// The views of those of `rows`, each in about `bytes`.
pub fn views<'a>(
    links: Links,
    plan: &'a EventPlan,
    event: &'a EventReport,
    rows: &'a [Standing],
    bytes: usize,
) -> impl Iterator<Item = AgentView<'a>> {
    let mut places: HashMap<&str, Vec<usize>> = HashMap::new();
    for (place, played) in event.matches.iter().enumerate().filter(|(_, it)| it.tally.games > 0) {
        [&played.a, &played.b].into_iter().for_each(|it| places.entry(it).or_default().push(place));
    }
    let units = Units::of(event);
    rows.iter().map(move |row| {
        let name = row.agent.as_str();
        let meeting = |&place: &usize| {
            let played = &event.matches[place];
            let opponent = if played.a == name { &played.b } else { &played.a };
            let (seen, lead) = (played.seen_by(name), played.lead_of(name));
            Meeting { place, played, opponent, seen, lead }
        };
        let mut meetings: Vec<_> = places.get(name).into_iter().flatten().map(meeting).collect();
        meetings.sort_by(|one, other| other.merit().total_cmp(&one.merit()));
        let room = bytes.saturating_sub(FRAME_BYTES) / (ROW_BYTES + NAMES_A_ROW * name.len());
        let left_out = meetings.len().saturating_sub(room.max(2));
        let middle = (meetings.len() - left_out) / 2;
        meetings.drain(middle..middle + left_out);
        let forfeits = forfeits(plan, event, row);
        AgentView { links, plan, event, units, row, meetings, left_out, forfeits }
    })
}

fn forfeits<'a>(
    plan: &EventPlan,
    event: &'a EventReport,
    row: &Standing,
) -> BTreeMap<Ending, (u64, GameId, &'a Forfeits)> {
    let mut kinds = BTreeMap::new();
    for (place, pairing) in plan.matches.iter().enumerate().filter(|_| row.forfeits > 0) {
        let of_table = event.tables.get(place).map(|table| &table.forfeits);
        let groups = of_table.or_else(|| Some(&event.matches.get(place)?.forfeits));
        for group in groups.into_iter().flatten().filter(|group| group.agent == row.agent) {
            let first = (0, GameId::new(&pairing.plan, group.first_game), group);
            kinds.entry(group.kind).or_insert(first).0 += group.games;
        }
    }
    kinds
}
