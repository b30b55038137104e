//! Each agent over all its tables, and the ratings that describe the field.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use arena_stats::{Contest, Interval, Means, Ratings, Scores};

use super::log::TableLog;
use super::sheet::Sheets;
use crate::judge::comparison::Place;
use crate::judge::standings::{ranked, without_results};
use crate::judge::survey::Effort;
use crate::judge::verdict::Ruling;
use crate::judge::{MatchReport, Standing, Tally, Verdict, places};
use crate::store::manifest::EventPlan;

/// Bradley-Terry, with each game counted once for every two of its agents.
pub(super) fn ratings(event: &EventPlan, sheets: &Sheets) -> Ratings {
    let mut clusters: BTreeMap<_, Vec<(usize, u64)>> = BTreeMap::new();
    for (table, sheet) in sheets.tables.iter().enumerate() {
        for trial in 0..sheet.end() / sheets.rounds.games_per_trial {
            clusters.entry(sheets.rounds.cluster(table, trial)).or_default().push((table, trial));
        }
    }
    let agent = |place: Place| event.matches[place.table].table[place.column];
    let contests = |&(table, trial): &(usize, u64)| {
        let own = (0..event.matches[table].table.len()).map(move |column| Place { table, column });
        let pairs = own.flat_map(move |one| rivals(event, one).map(move |other| [one, other]));
        pairs.filter(move |&[one, other]| agent(one) < agent(other)).filter_map(move |places| {
            let (sums, [a, b]) =
                (sheets.shared(places, sheets.games_of(trial))?, places.map(agent));
            Some(Contest { a, b, games: sums.games(), half_points: sums.half_points() })
        })
    };
    let trials = clusters.values().map(|trials| trials.iter().flat_map(contests));
    Ratings::of_trials(event.agents.len(), trials, event.baseline)
}

/// The others at its table. With one seat, all others, as they have the same deals.
fn rivals(event: &EventPlan, own: Place) -> impl Iterator<Item = Place> {
    let is_alone = event.settings.seat_count() == 1;
    let count = if is_alone { event.matches.len() } else { event.matches[own.table].table.len() };
    let place = move |index| match is_alone {
        true => Place { table: index, ..own },
        false => Place { column: index, ..own },
    };
    (0..count)
        .map(place)
        .filter(move |other| (other.table, other.column) != (own.table, own.column))
}

/// Best first, by what is scored.
pub(super) fn standings(
    event: &EventPlan,
    (sheets, logs): (&Sheets, &[TableLog]),
    matches: &[MatchReport],
    ratings: &Ratings,
    verdicts: (impl Iterator<Item = [usize; 2]>, &[Ruling]),
) -> Vec<Standing> {
    let mut places = vec![Vec::new(); event.agents.len()];
    for (table, pairing) in event.matches.iter().enumerate() {
        for (column, &agent) in pairing.table.iter().enumerate() {
            places[agent].push(Place { table, column });
        }
    }
    let standing = |(agent, places): (usize, &Vec<Place>)| {
        let mut effort = Effort::default();
        places.iter().for_each(|place| effort.add(&logs[place.table].efforts[place.column]));
        let forfeits = places.iter().map(|place| logs[place.table].forfeited[place.column]).sum();
        let standing = Standing { forfeits, ..without_results(event, agent, &effort, ratings) };
        with_results(event, (sheets, logs), places, standing)
    };
    // Rounded, so that the order in which tables are summed breaks no tie.
    let merit = |standing: &Standing| {
        let widest = sheets.valuation.widest_lead();
        let score = standing.tally.score.map(|score| (score * 1e12).round());
        let mean = standing.mean_return.map(|mean| (mean / widest * 1e12).round());
        if sheets.valuation.range.is_some() { [mean, score] } else { [score, mean] }
    };
    let (all, scored): (Vec<Standing>, Vec<Mean>) = places.iter().enumerate().map(standing).unzip();
    let is_sound = |own: &Vec<Place>| own.iter().all(|at| !logs[at.table].variety.is_repeating());
    let is_sound: Vec<bool> = places.iter().map(is_sound).collect();
    let means = || means(&scored, sheets.valuation.widest_lead());
    ranked(all, &places::of_tables(event, verdicts, means, &is_sound), merit, |agents| {
        let [name, next] = agents.map(|agent| &event.agents[agent].name);
        let played = matches.iter().find(|played| played.is_between(name, next));
        played.is_some_and(|played| played.seen_by(name).verdict == Verdict::A)
    })
}

/// The agents' means of what is scored, which can differ by `widest` in a game.
fn means(scored: &[Mean], widest: f64) -> Means {
    let (mut values, mut swings) = (Vec::new(), Vec::new());
    let mut trials: BTreeMap<_, Vec<(usize, f64)>> = BTreeMap::new();
    for (agent, own) in scored.iter().enumerate() {
        let (mean, all) = (own.value().unwrap_or(0.0), own.weight());
        for (cluster, (weight, sum)) in &own.0 {
            trials.entry(cluster).or_default().push((agent, (sum - weight * mean) / all));
        }
        values.push(mean);
        swings.push(own.0.values().map(|(weight, _)| widest * weight / all).fold(0.0, f64::max));
    }
    let mut means = Means::new(values, swings);
    trials.values().for_each(|shifts| means.add_trial(shifts));
    means
}

/// Also returns its mean of what is scored.
fn with_results(
    event: &EventPlan,
    (sheets, logs): (&Sheets, &[TableLog]),
    places: &[Place],
    standing: Standing,
) -> (Standing, Mean) {
    let (mut results, mut scores, mut returns) = ([0; 3], Mean::default(), Mean::default());
    for &place in places {
        // Each table weighs the same, however early it ended.
        let weight = 1.0 / logs[place.table].report.games as f64;
        for game in 0..sheets.tables[place.table].end() {
            let Some(own) = sheets.finish(place, game) else { continue };
            let (mut worst, mut half_points, mut rivals_seen) = (Ordering::Greater, 0.0, 0.0);
            for other in rivals(event, place).filter_map(|other| sheets.finish(other, game)) {
                let order = sheets.order(own, other);
                worst = worst.min(order);
                (half_points, rivals_seen) =
                    (half_points + f64::from(1 + order as i8), rivals_seen + 1.0);
            }
            let cluster = sheets.rounds.cluster(place.table, game / sheets.rounds.games_per_trial);
            results[if rivals_seen > 0.0 { (1 + worst as i8) as usize } else { 1 }] += 1;
            returns.add(cluster, weight, own.1);
            if rivals_seen > 0.0 {
                scores.add(cluster, weight, half_points / 2.0 / rivals_seen);
            }
        }
    }
    let alpha = event.settings.alpha;
    let of_score = scores.interval([0.0, 1.0], alpha);
    let of_return = sheets.valuation.range.and_then(|range| returns.interval(range, alpha));
    let standing = Standing {
        tally: Tally { score: scores.value(), ..Tally::from(results) },
        score_low: of_score.map(|interval| interval.low),
        score_high: of_score.map(|interval| interval.high),
        mean_return: returns.value(),
        return_low: of_return.map(|interval| interval.low),
        return_high: of_return.map(|interval| interval.high),
        ..standing
    };
    (standing, if sheets.valuation.range.is_some() { returns } else { scores })
}

/// A weighted mean: each independent cluster's weight and weighted sum.
#[derive(Default)]
struct Mean(BTreeMap<(u64, usize), (f64, f64)>);

impl Mean {
    fn add(&mut self, cluster: (u64, usize), weight: f64, value: f64) {
        let (weights, sum) = self.0.entry(cluster).or_default();
        (*weights, *sum) = (*weights + weight, *sum + weight * value);
    }

    fn weight(&self) -> f64 {
        self.0.values().map(|(weight, _)| weight).sum()
    }

    fn value(&self) -> Option<f64> {
        let sum: f64 = self.0.values().map(|(_, sum)| sum).sum();
        // Twelve digits, so that the weights' rounding errors don't show.
        let mean = (!self.0.is_empty()).then(|| sum / self.weight())?;
        format!("{mean:.11e}").parse().ok()
    }

    /// The test of the mean takes equal trials. So a cluster that weighs more is moved further
    /// from the mean, which gives it the same influence.
    fn interval(&self, [low, high]: [f64; 2], alpha: f64) -> Option<Interval> {
        let (mean, stretch) = (self.value()?, self.0.len() as f64 / self.weight());
        let trials = self.0.values().map(|(weight, sum)| mean + stretch * (sum - weight * mean));
        let (least, most) =
            (trials.clone().fold(low, f64::min), trials.clone().fold(high, f64::max));
        // Equal trials must stay equal, or the test would take as long as there are trials.
        let share = |trial: f64| ((trial - least) / (most - least) * 1e12).round() / 1e12;
        let interval = trials.map(share).collect::<Scores>().interval(alpha).scaled(least, most);
        Some(Interval { low: interval.low.max(low), high: interval.high.min(high) }.including(mean))
    }
}
