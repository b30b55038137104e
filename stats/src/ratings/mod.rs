//! One joint Bradley-Terry fit of an event, on the Elo scale.

mod fit;
mod matrix;
mod reach;

use std::collections::BTreeMap;

use serde::Serialize;

use crate::elo::{self, PER_LOG_ODDS};
use crate::sheet::side_by_side;
use crate::{Estimate, Scores, Sheet};
use fit::{Link, Spread};
use matrix::Matrix;
use reach::Reach;

/// A match between the agents numbered `a` and `b`.
#[derive(Clone, Copy)]
pub struct Encounter<'a> {
    pub a: usize,
    pub b: usize,
    pub sheet: &'a Sheet,
    /// Its games are not independent, so the intervals count all of them as one observation.
    pub single_trial: bool,
}

/// How two agents fared against each other within one trial, perhaps with others at the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contest {
    pub a: usize,
    pub b: usize,
    pub games: u64,
    /// 2 for each game in which `a` finished ahead, and 1 for each in which they were level.
    pub half_points: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub elo: f64,
    /// `None` on the open side of a bound.
    pub low: Option<f64>,
    pub high: Option<f64>,
    pub bound: Option<Bound>,
}

/// How perfect scores leave a rating without a best finite value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Bound {
    /// The rating could be any amount higher.
    Lower,
    /// The rating could be any amount lower.
    Upper,
    /// Only perfect scores tie it to the baseline, and they point both ways.
    Open,
}

/// The Elo ratings of an event's agents, with their errors.
///
/// ```
/// use arena_stats::{Encounter, Layout, Ratings, Sheet};
///
/// // Agent 0 wins three games in four against agent 1, the baseline. Agent 2 has not played.
/// let mut sheet = Sheet::new(Layout::PAIRS, true);
/// (0..400).for_each(|game| sheet.record(game, if game % 4 == 0 { 0 } else { 2 }));
/// let encounter = Encounter { a: 0, b: 1, sheet: &sheet, single_trial: false };
/// let ratings = Ratings::fit(3, &[encounter], Some(1));
///
/// let elo = |agent| ratings.rating(agent, 0.05).map(|rating| rating.elo.round());
/// assert_eq!([0, 1, 2].map(elo), [Some(191.0), Some(0.0), None]);
/// ```
pub struct Ratings {
    /// The rated agents, in rising order. All else here goes by places in this list.
    field: Vec<usize>,
    baseline: Option<usize>,
    strengths: Vec<f64>,
    covariance: Matrix,
    freedom: f64,
    bounds: Vec<Option<Bound>>,
    /// The trials of each agent that won or lost every game against the baseline.
    sweeps: Vec<Option<Scores>>,
}

impl Ratings {
    /// Rates the agents that games connect to `baseline`. If there is none, or it has no games,
    /// rates the largest connected group, whose mean is then 0.
    ///
    /// # Panics
    ///
    /// It may panic if `baseline` or an agent of `encounters` is not below `agents`.
    pub fn fit(agents: usize, encounters: &[Encounter], baseline: Option<usize>) -> Self {
        let links = encounters.iter().filter_map(link).collect();
        // Every match has the same deals.
        Self::of_links(agents, links, baseline, |spread| {
            side_by_side(
                encounters,
                |encounter| encounter.sheet,
                |number, lasting| {
                    spread.add_trial(lasting.iter().map(|&&Encounter { a, b, sheet, .. }| {
                        let trial = sheet.trial(number);
                        Contest { a, b, games: trial.games, half_points: trial.half_points }
                    }));
                },
            );
        })
    }

    /// As [`fit`](Self::fit), for games of many seats: each counts once for every two of its agents.
    /// `trials` gives the contests of each independent trial, and is read twice.
    ///
    /// ```
    /// use arena_stats::{Contest, Ratings};
    ///
    /// let contest = |a, b, half_points| Contest { a, b, games: 4, half_points };
    /// let trial = [contest(0, 1, 6), contest(0, 2, 6), contest(1, 2, 4)];
    /// let ratings = Ratings::of_trials(3, std::iter::repeat_n(trial, 50), Some(2));
    /// assert_eq!(ratings.rating(0, 0.05).map(|rating| rating.elo.round()), Some(191.0));
    /// ```
    ///
    /// # Panics
    ///
    /// It may panic if `baseline` or an agent of `trials` is not below `agents`.
    pub fn of_trials(
        agents: usize,
        trials: impl Iterator<Item: IntoIterator<Item = Contest>> + Clone,
        baseline: Option<usize>,
    ) -> Self {
        // Each link, and the last trial that added to it.
        let mut links: BTreeMap<(usize, usize), (Link, Option<usize>)> = BTreeMap::new();
        for (number, trial) in trials.clone().enumerate() {
            for Contest { a, b, games, half_points } in trial {
                let (link, last) = links.entry((a, b)).or_default();
                (link.a, link.b) = (a, b);
                link.games += games as f64;
                link.points += half_points as f64 / 2.0;
                link.trials += u64::from(last.replace(number) != Some(number));
                link.deals = link.games / 2.0;
            }
        }
        let links = links.into_values().map(|(link, _)| link).filter(|link| link.games > 0.0);
        Self::of_links(agents, links.collect(), baseline, |spread| {
            trials.for_each(|trial| spread.add_trial(trial));
        })
    }

    fn of_links(
        agents: usize,
        mut links: Vec<Link>,
        baseline: Option<usize>,
        add_trials: impl FnOnce(&mut Spread),
    ) -> Self {
        let met = Reach::new(agents, links.iter().flat_map(|l| [(l.a, l.b), (l.b, l.a)]));
        let around_baseline =
            baseline.map(|agent| met.group(agent)).filter(|group| group.len() > 1);
        let field = around_baseline.or_else(|| met.largest_group()).unwrap_or_default();
        let place = |agent: usize| field.binary_search(&agent).ok();
        links.retain_mut(|link| {
            place(link.a).zip(place(link.b)).map(|(a, b)| (link.a, link.b) = (a, b)).is_some()
        });
        let baseline = baseline.and_then(place);

        let scored = weigh(field.len(), &mut links);
        let (strengths, (covariance, freedom)) = if field.is_empty() {
            (Vec::new(), (Matrix::zero(0), 1.0))
        } else {
            let strengths = fit::strengths(field.len(), &links);
            let places: Vec<Option<usize>> = (0..agents).map(place).collect();
            let mut spread = Spread::new(&links, &strengths, &places);
            add_trials(&mut spread);
            let covariance = spread.covariance(&links);
            (strengths, covariance)
        };
        let bounds = bounds(field.len(), &scored, baseline);
        let sweeps = (0..field.len()).map(|agent| sweep(&links, agent, baseline?)).collect();
        Self { field, baseline, strengths, covariance, freedom, bounds, sweeps }
    }

    /// Whether the baseline is at 0, rather than the field's mean.
    pub fn has_baseline(&self) -> bool {
        self.baseline.is_some()
    }

    /// `None` for an agent that nothing connects.
    ///
    /// # Panics
    ///
    /// If `alpha` is NaN.
    pub fn rating(&self, agent: usize, alpha: f64) -> Option<Rating> {
        let place = self.place(agent)?;
        let estimate = match self.baseline {
            Some(baseline) => self.contrast(&[(place, 1.0), (baseline, -1.0)]),
            None => {
                let share = -1.0 / self.field.len() as f64;
                let mean = (0..self.field.len()).map(|other| (other, share));
                self.contrast(&mean.chain([(place, 1.0)]).collect::<Vec<_>>())
            }
        };
        let (mut interval, bound) = (estimate.interval(alpha), self.bounds[place]);
        // At a perfect score the likelihood is so flat that the fit's interval could even reach
        // across the baseline. The match's own interval does not.
        if let Some(trials) = &self.sweeps[place] {
            let margin = elo::lead(trials.interval(alpha).low).unwrap_or(f64::NEG_INFINITY);
            match bound {
                Some(Bound::Lower) if margin < estimate.value => {
                    interval.low = interval.low.max(margin);
                }
                Some(Bound::Upper) if -margin > estimate.value => {
                    interval.high = interval.high.min(-margin);
                }
                _ => {}
            }
        }
        Some(Rating {
            elo: estimate.value,
            low: matches!(bound, None | Some(Bound::Lower)).then_some(interval.low),
            high: matches!(bound, None | Some(Bound::Upper)).then_some(interval.high),
            bound,
        })
    }

    /// How far `a` is rated above `b`.
    pub fn gap(&self, a: usize, b: usize) -> Option<Estimate> {
        Some(self.contrast(&[(self.place(a)?, 1.0), (self.place(b)?, -1.0)]))
    }

    fn place(&self, agent: usize) -> Option<usize> {
        self.field.binary_search(&agent).ok()
    }

    /// A weighted sum of ratings.
    fn contrast(&self, weights: &[(usize, f64)]) -> Estimate {
        let of =
            |row: &[f64]| weights.iter().map(|&(place, weight)| weight * row[place]).sum::<f64>();
        let variance: f64 =
            weights.iter().map(|&(row, weight)| weight * of(&self.covariance[row])).sum();
        Estimate {
            value: of(&self.strengths) * PER_LOG_ODDS,
            variance: variance.max(0.0) * PER_LOG_ODDS.powi(2),
            freedom: self.freedom,
        }
    }
}

fn link(&Encounter { a, b, sheet, single_trial }: &Encounter) -> Option<Link> {
    let total = sheet.total();
    let (games, points) = (total.games as f64, total.half_points as f64 / 2.0);
    let deals = games / sheet.layout().games_per_deal() as f64;
    let trials = if single_trial { 1 } else { sheet.trial_count() };
    let link = Link { a, b, games, points, deals, trials, single_trial, ..Link::default() };
    (total.games > 0).then_some(link)
}

/// The winner's trials, if one of the two won every game of their match.
fn sweep(links: &[Link], one: usize, other: usize) -> Option<Scores> {
    let link =
        links.iter().find(|link| [(one, other), (other, one)].contains(&(link.a, link.b)))?;
    link.unbounded.then(|| Scores::from_counts(&[0, link.trials]))
}

/// Fills in each link's share and whether it is unbounded. Returns who took points from whom.
fn weigh(agents: usize, links: &mut [Link]) -> Reach {
    let took_points = |link: &Link| {
        let by_a = (link.points > 0.0).then_some((link.a, link.b));
        by_a.into_iter().chain((link.points < link.games).then_some((link.b, link.a)))
    };
    let scored = Reach::new(agents, links.iter().flat_map(took_points));
    let mut opponents = vec![0_u32; agents];
    links.iter().flat_map(|link| [link.a, link.b]).for_each(|agent| opponents[agent] += 1);
    for link in links {
        link.share = 1.0 / f64::from(opponents[link.a].min(opponents[link.b]));
        link.unbounded = !scored.both_ways(link.a, link.b);
    }
    scored
}

fn bounds(agents: usize, scored: &Reach, baseline: Option<usize>) -> Vec<Option<Bound>> {
    let reference = baseline.or_else(|| scored.largest_group().map(|group| group[0]));
    let bound = |agent: usize| {
        let held = |leads: &dyn Fn(usize) -> bool| match reference {
            Some(reference) => leads(reference),
            None => (0..agents).any(|other| other != agent && leads(other)),
        };
        let from_below = held(&|other| scored.leads(agent, other));
        let from_above = held(&|other| scored.leads(other, agent));
        match (from_below, from_above) {
            (true, true) if reference.is_some() => None,
            (true, false) => Some(Bound::Lower),
            (false, true) => Some(Bound::Upper),
            _ => Some(Bound::Open),
        }
    };
    (0..agents).map(bound).collect()
}
