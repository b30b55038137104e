//! One joint Bradley-Terry fit of an event, on the Elo scale.

mod fit;
mod matrix;
mod reach;
mod selection;
mod spread;

use std::collections::BTreeMap;

use serde::Serialize;

use crate::elo::{self, PER_LOG_ODDS};
use crate::sheet::side_by_side;
use crate::{Estimate, Scores, Sheet};
use fit::Link;
pub(crate) use matrix::Matrix;
pub(crate) use reach::Reach;
use spread::Spread;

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
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ratings {
    /// The rated agents, in rising order. All else here goes by places in this list.
    field: Vec<usize>,
    baseline: Option<usize>,
    strengths: Vec<f64>,
    covariance: Matrix,
    /// Each strength's covariance with the field's mean.
    with_mean: Vec<f64>,
    freedom: f64,
    /// Who took points from whom.
    scored: Reach,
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
        // One deal can't show how much deals matter, so its matches are taken as independent.
        match encounters.iter().all(|encounter| encounter.sheet.trial_count() <= 1) {
            true => Self::with_own_deals(agents, &[], encounters, baseline),
            false => Self::with_own_deals(agents, encounters, &[], baseline),
        }
    }

    /// As [`fit`](Self::fit), whose matches all have the same deals. Here only the `shared` ones do.
    ///
    /// # Panics
    ///
    /// It may panic if `baseline` or an agent of a match is not below `agents`.
    pub fn with_own_deals(
        agents: usize,
        shared: &[Encounter],
        own: &[Encounter],
        baseline: Option<usize>,
    ) -> Self {
        Self::of_matches(agents, [shared, own], baseline, false)
    }

    /// As [`with_own_deals`](Self::with_own_deals), where the `own` matches were chosen for looking
    /// close. That stretches the scale, which this corrects.
    ///
    /// # Panics
    ///
    /// It may panic if `baseline` or an agent of a match is not below `agents`.
    pub fn of_adaptive_play(
        agents: usize,
        shared: &[Encounter],
        own: &[Encounter],
        baseline: Option<usize>,
    ) -> Self {
        Self::of_matches(agents, [shared, own], baseline, true)
    }

    fn of_matches(
        agents: usize,
        [shared, own]: [&[Encounter]; 2],
        baseline: Option<usize>,
        is_adaptive: bool,
    ) -> Self {
        let apart = |one: &Encounter| Some(Link { own_deals: Some(products(one)), ..link(one)? });
        let links = shared.iter().filter_map(link).chain(own.iter().filter_map(apart)).collect();
        Self::of_links(agents, links, baseline, is_adaptive, |spread| {
            side_by_side(
                shared,
                |encounter| encounter.sheet,
                |number, times, lasting| {
                    spread.add_alike(
                        times,
                        lasting.iter().map(|&&Encounter { a, b, sheet, .. }| {
                            let trial = sheet.trial(number);
                            Contest { a, b, games: trial.games, half_points: trial.half_points }
                        }),
                    );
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
        Self::of_links(agents, links.collect(), baseline, false, |spread| {
            trials.for_each(|trial| spread.add_trial(trial));
        })
    }

    fn of_links(
        agents: usize,
        mut links: Vec<Link>,
        baseline: Option<usize>,
        is_adaptive: bool,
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
            let mut strengths = fit::strengths(field.len(), &links);
            let places: Vec<Option<usize>> = (0..agents).map(place).collect();
            let mut spread = Spread::new(&links, &strengths, &places);
            add_trials(&mut spread);
            let (mut covariance, freedom) = spread.covariance(&links);
            if is_adaptive {
                selection::correct(&links, &mut strengths, &mut covariance);
            }
            (strengths, (covariance, freedom))
        };
        let bounds = bounds(field.len(), &scored, baseline);
        let sweeps = sweeps(field.len(), &links, baseline);
        let mean = |row: usize| covariance[row].iter().sum::<f64>() / field.len() as f64;
        let with_mean = (0..field.len()).map(mean).collect();
        Self { field, baseline, strengths, covariance, with_mean, freedom, scored, bounds, sweeps }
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
            Some(baseline) => self.difference(place, baseline),
            None => {
                let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
                self.in_elo(
                    self.strengths[place] - mean(&self.strengths),
                    self.covariance[place][place] - 2.0 * self.with_mean[place]
                        + mean(&self.with_mean),
                )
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
        Some(self.difference(self.place(a)?, self.place(b)?))
    }

    /// Each given gap with its interval, which is open on a side where a perfect score leaves it so.
    ///
    /// # Panics
    ///
    /// If `alpha` is NaN.
    pub fn gaps(&self, alpha: f64) -> impl Fn(usize, usize) -> Option<Rating> {
        let reach = Estimate { value: 0.0, variance: 1.0, freedom: self.freedom.max(1.0) };
        let reach = reach.interval(alpha).high;
        move |a, b| {
            let (a, b) = (self.place(a)?, self.place(b)?);
            let Estimate { value, variance, .. } = self.difference(a, b);
            let held = [self.scored.leads(a, b), self.scored.leads(b, a)];
            Some(Rating {
                elo: value,
                low: held[0].then(|| value - reach * variance.sqrt()),
                high: held[1].then(|| value + reach * variance.sqrt()),
                bound: match held {
                    [true, true] => None,
                    [true, false] => Some(Bound::Lower),
                    [false, true] => Some(Bound::Upper),
                    [false, false] => Some(Bound::Open),
                },
            })
        }
    }

    fn place(&self, agent: usize) -> Option<usize> {
        self.field.binary_search(&agent).ok()
    }

    fn difference(&self, a: usize, b: usize) -> Estimate {
        self.in_elo(self.strengths[a] - self.strengths[b], self.covariance.of_difference(a, b))
    }

    fn in_elo(&self, value: f64, variance: f64) -> Estimate {
        Estimate {
            value: value * PER_LOG_ODDS,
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

/// As [`Link::own_deals`].
fn products(&Encounter { sheet, .. }: &Encounter) -> [f64; 3] {
    (0..sheet.trial_count()).map(|number| sheet.trial(number)).fold([0.0; 3], |sums, trial| {
        let (points, games) = (trial.half_points as f64 / 2.0, trial.games as f64);
        [sums[0] + points * points, sums[1] + points * games, sums[2] + games * games]
    })
}

/// For each agent: the winner's trials, if it or the baseline won every game of their match.
fn sweeps(agents: usize, links: &[Link], baseline: Option<usize>) -> Vec<Option<Scores>> {
    let mut sweeps = vec![None; agents];
    for link in links.iter().filter(|link| link.unbounded) {
        for (agent, other) in [(link.a, link.b), (link.b, link.a)] {
            if Some(other) == baseline {
                sweeps[agent] = Some(Scores::from_counts(&[0, link.trials]));
            }
        }
    }
    sweeps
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
