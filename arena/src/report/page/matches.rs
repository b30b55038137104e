//! One match: a line in its event's list, which unfolds into the details.

use std::collections::{BTreeMap, HashMap};

use askama::Template;

use super::chart::{Axis, Figure, Plot, Trace};
use super::links::Links;
use super::words;
use crate::base::text;
use crate::judge::{EventReport, MatchReport, Path, Tally};
use crate::report::tables::cells;
use crate::store::manifest::{EventPlan, MatchPlan};
use crate::store::record::GameId;

const MAX_BARS: usize = 24;

#[derive(Template)]
#[template(path = "match.html")]
pub struct MatchEntry<'a> {
    anchor: String,
    links: Links,
    /// If not, the browser asks for the details when it is opened.
    is_whole: bool,
    played: &'a MatchReport,
    plan: &'a MatchPlan,
    event: &'a EventReport,
    /// What players call each seat, and `a`'s results from there.
    seats: [(String, Tally); 2],
}

impl<'a> MatchEntry<'a> {
    pub fn new(
        links: Links,
        place: usize,
        plan: &'a EventPlan,
        event: &'a EventReport,
        is_whole: bool,
    ) -> Self {
        let (played, names) = (&event.matches[place], plan.settings.info().seat_names);
        Self {
            anchor: anchor(links.0, place),
            links,
            is_whole,
            played,
            plan: &plan.matches[place].plan,
            event,
            seats: [0, 1].map(|seat| (names[seat].clone(), played.by_seat[seat])),
        }
    }
}

pub fn figures(played: &MatchReport) -> impl Iterator<Item = Figure> {
    [sprt(played), decided(played), in_order(played), lengths(played)].into_iter().flatten()
}

fn has_pairs(played: &MatchReport) -> bool {
    played.pairs != [0; 5]
}

pub fn anchor(event_number: usize, place: usize) -> String {
    format!("match-{event_number}-{}", place + 1)
}

/// The matches' places, for a page with room for only some: those between neighbours in the standings
/// come first, so that every agent has some, after one match for each agent that forfeited.
pub fn by_interest(event: &EventReport) -> Vec<usize> {
    let ranks: HashMap<&String, usize> =
        event.standings.iter().map(|s| (&s.agent, s.rank)).collect();
    let mut first_forfeits = HashMap::new();
    for (place, played) in event.matches.iter().enumerate() {
        for group in &played.forfeits {
            first_forfeits.entry(&group.agent).or_insert(place);
        }
    }
    let mut places: Vec<usize> = (0..event.matches.len()).collect();
    places.sort_by_cached_key(|&place| {
        let MatchReport { a, b, .. } = &event.matches[place];
        let shows_a_fault = [a, b].iter().any(|name| first_forfeits.get(name) == Some(&place));
        let [a, b] = [a, b].map(|name| ranks.get(name).copied().unwrap_or(0));
        (!shows_a_fault, a.abs_diff(b), a)
    });
    places
}

fn lengths(played: &MatchReport) -> Option<Figure> {
    let (shortest, longest) = (played.lengths.first()?.moves, played.lengths.last()?.moves);
    let width = (longest - shortest + 1).div_ceil(MAX_BARS);
    let mut bars = BTreeMap::new();
    for length in &played.lengths {
        *bars.entry((length.moves - shortest) / width).or_insert(0.0) += length.games as f64;
    }
    // Empty bars keep their neighbours at their true width.
    let points = (0..=(longest - shortest) / width).map(|bar| {
        ((shortest + bar * width + width / 2) as f64, bars.get(&bar).copied().unwrap_or(0.0))
    });
    let mean = played.moves as f64 / bars.values().sum::<f64>();
    let plot = Plot {
        x: Axis::new("Moves"),
        y: Axis::new("Games"),
        traces: vec![Trace { points: points.collect(), ..Trace::default() }],
        bars: true,
        ..Plot::default()
    };
    Some(Figure {
        title: "Game lengths".to_owned(),
        guide: format!("From {shortest} to {longest} moves, and {mean:.1} on average."),
        picture: plot.picture(),
    })
}

fn sprt(played: &MatchReport) -> Option<Figure> {
    let sprt = played.sprt.as_ref()?;
    let names =
        [format!("H0: {} Elo", sprt.settings.elo0), format!("H1: {} Elo", sprt.settings.elo1)];
    let guide = format!(
        "The match stops when the path leaves the space between the dashed lines: upwards for H1, \
         downwards for H0. The Elo is {}'s lead.",
        played.a
    );
    Some(course(&sprt.course, "Log-likelihood ratio", names, guide))
}

fn decided(played: &MatchReport) -> Option<Figure> {
    let guide = "The evidence that one agent is the better. The match is decided, and stops, \
                 when the path reaches the dashed line.";
    let names = [String::new(), "decided".to_owned()];
    Some(course(played.decided.as_ref()?, "Evidence (log)", names, guide.to_owned()))
}

/// `names` are those of the lower and the upper bound.
fn course(path: &Path, measure: &str, names: [String; 2], guide: String) -> Figure {
    let points = path.path.iter().map(|&(games, evidence)| (games as f64, evidence));
    let bounds = [path.lower, Some(path.upper)].into_iter().zip(names);
    let plot = Plot {
        x: Axis::new("Games"),
        y: Axis {
            holds: vec![path.upper * 1.15, path.lower.unwrap_or(0.0) * 1.15],
            ..Axis::new(measure)
        },
        traces: vec![Trace {
            points: [(0.0, 0.0)].into_iter().chain(points).collect(),
            ..Trace::default()
        }],
        rules: bounds.filter_map(|(bound, name)| Some((bound?, name))).collect(),
        ..Plot::default()
    };
    Figure { title: "Sequential test".to_owned(), guide, picture: plot.picture() }
}

fn in_order(played: &MatchReport) -> Option<Figure> {
    let points = played.in_order.iter().filter_map(|stretch| {
        Some(((stretch.first_game + stretch.tally.games) as f64, 100.0 * stretch.tally.score?))
    });
    let trace = Trace { label: played.a.clone(), points: points.collect(), band: Vec::new() };
    (!trace.points.is_empty()).then(|| Figure {
        title: "Results in order".to_owned(),
        guide: "An agent learned during this match, so each point is the score over one stretch \
                of games."
            .to_owned(),
        picture: Plot::of_scores("Games played", vec![trace]).picture(),
    })
}
