//! The generalised sequential probability ratio test on the five scores of a pair, after
//! Michel Van den Bergh, as fishtest and fastchess run it.

use std::array::from_fn;
use std::f64::consts::SQRT_2;

use serde::Serialize;

use crate::elo;

/// One number for each pair score.
type Five = [f64; 5];

const SCORES: Five = [0.0, 0.25, 0.5, 0.75, 1.0];
const IN_PLACE_OF_ZERO: f64 = 0.001;

/// A test of H0, a lead of `elo0`, against H1, a lead of `elo1`. `alpha` is the chance of accepting
/// H1 when H0 holds, and `beta` that of the reverse.
///
/// ```
/// use arena_stats::{Hypothesis, Model, Sprt};
///
/// let test = Sprt { elo0: 0.0, elo1: 5.0, alpha: 0.05, beta: 0.05, model: Model::Normalized };
/// assert_eq!(format!("{:.2?}", test.bounds()), "(-2.94, 2.94)");
/// assert_eq!(test.result(test.llr([10, 20, 40, 25, 12])), None);
/// assert_eq!(test.result(test.llr([1000, 2000, 4000, 2500, 1200])), Some(Hypothesis::H1));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    pub alpha: f64,
    pub beta: f64,
    pub model: Model,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Model {
    /// Elo in units of the scores' spread, so that a test's length is the same at any draw rate.
    Normalized,
    Logistic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Hypothesis {
    H0,
    H1,
}

impl Sprt {
    /// The ratios at which H0 and H1 are accepted.
    pub fn bounds(&self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }

    /// The log-likelihood ratio of H1 to H0, given how many pairs scored 0, ½, 1, 1½ and 2.
    pub fn llr(&self, pairs: [u64; 5]) -> f64 {
        self.weigh(pairs).0
    }

    pub fn result(&self, llr: f64) -> Option<Hypothesis> {
        let (lower, upper) = self.bounds();
        (llr <= lower).then_some(Hypothesis::H0).or((llr >= upper).then_some(Hypothesis::H1))
    }

    /// The ratio, and what a pair of each score adds to it.
    fn weigh(&self, pairs: [u64; 5]) -> (f64, Five) {
        if pairs == [0; 5] {
            return (0.0, [0.0; 5]);
        }
        let counts = pairs.map(|count| (count as f64).max(IN_PLACE_OF_ZERO));
        let seen = normalised(counts);
        let [fit0, fit1] = [self.elo0, self.elo1].map(|elo| self.model.fit(seen, elo));
        let steps = from_fn(|score| (fit1[score] / fit0[score]).ln());
        (dot(counts, steps), steps)
    }
}

impl Model {
    /// The likeliest frequencies with a lead of `elo`.
    fn fit(self, seen: Five, elo: f64) -> Five {
        match self {
            Model::Logistic => {
                let mean = elo::expected_score(elo).clamp(1e-9, 1.0 - 1e-9);
                tilt(seen, SCORES.map(|score| score - mean)).unwrap_or(seen)
            }
            Model::Normalized => fit_normalized(seen, SQRT_2 * elo / (2.0 * elo::PER_LOG_ODDS)),
        }
    }
}

/// The likeliest frequencies whose mean lies `lead` standard deviations above one half.
fn fit_normalized(seen: Five, lead: f64) -> Five {
    let around = |mean: f64, deviation: f64| {
        let spread = |score: f64| deviation + (score - mean).powi(2) / deviation;
        tilt(seen, SCORES.map(|score| score - 0.5 - lead / 2.0 * spread(score)))
    };
    let refit = |fit: Five| {
        let mean = dot(fit, SCORES);
        around(mean, dot(fit, SCORES.map(|score| (score - mean).powi(2))).sqrt())
    };
    // Beyond about 230 Elo nothing fits around the uniform start, so begin near the target.
    let narrow = 0.5 / (lead.abs() + 1.0);
    let mut fit = refit([0.2; 5]).or_else(|| around(0.5 + lead * narrow, narrow)).unwrap_or(seen);
    for _ in 0..200 {
        let Some(next) = refit(fit) else { break };
        let settled = next.iter().zip(fit).all(|(new, old)| (new - old).abs() < 1e-11);
        fit = next;
        if settled {
            break;
        }
    }
    fit
}

/// `seen / (1 + t gap)`, with the `t` that makes the mean gap zero, if the gaps have both signs.
fn tilt(seen: Five, gaps: Five) -> Option<Five> {
    let (least, most) = (gaps.into_iter().reduce(f64::min)?, gaps.into_iter().reduce(f64::max)?);
    if !(least < 0.0 && most > 0.0 && (most - least).is_finite()) {
        return None;
    }
    let divisors = |t: f64| gaps.map(|gap| (1.0 + t * gap).max(f64::EPSILON));
    let (mut below, mut t, mut above) = (-1.0 / most, 0.0, -1.0 / least);
    for _ in 0..200 {
        let divisors = divisors(t);
        let ratios: Five = from_fn(|score| gaps[score] / divisors[score]);
        let mean_gap = dot(seen, ratios);
        *(if mean_gap > 0.0 { &mut below } else { &mut above }) = t;
        let newton = t + mean_gap / dot(seen, ratios.map(|ratio| ratio * ratio));
        let next = if below < newton && newton < above { newton } else { below.midpoint(above) };
        if mean_gap.abs() < 1e-15 || newton == t || next == t {
            break;
        }
        t = next;
    }
    let divisors = divisors(t);
    Some(normalised(from_fn(|score| seen[score] / divisors[score])))
}

fn dot(one: Five, other: Five) -> f64 {
    one.iter().zip(other).map(|(x, y)| x * y).sum()
}

fn normalised(weights: Five) -> Five {
    let total: f64 = weights.iter().sum();
    weights.map(|weight| weight / total)
}

/// A test under way.
#[derive(Clone, Debug)]
pub struct SprtRun {
    test: Sprt,
    pairs: [u64; 5],
    /// How many more pairs cannot reach a bound. A fit costs more than a fast game does.
    safe_pairs: u64,
}

impl SprtRun {
    pub fn new(test: Sprt) -> Self {
        Self { test, pairs: [0; 5], safe_pairs: 0 }
    }

    /// Adds a pair that scored `half_points`, from 0 to 4, and gives the result if there is one.
    ///
    /// ```
    /// use arena_stats::{Hypothesis, Model, Sprt, SprtRun};
    ///
    /// let test = Sprt { elo0: 0.0, elo1: 20.0, alpha: 0.05, beta: 0.05, model: Model::Logistic };
    /// let mut run = SprtRun::new(test);
    /// let result = [0, 1, 2, 3].into_iter().cycle().take(1000).find_map(|pair| run.add(pair));
    /// assert_eq!(result, Some(Hypothesis::H0));
    /// assert!(run.llr() <= test.bounds().0);
    /// ```
    ///
    /// # Panics
    ///
    /// If `half_points` is above 4.
    pub fn add(&mut self, half_points: u8) -> Option<Hypothesis> {
        self.pairs[usize::from(half_points)] += 1;
        if self.safe_pairs > 0 {
            self.safe_pairs -= 1;
            return None;
        }
        let ((llr, steps), (lower, upper)) = (self.test.weigh(self.pairs), self.test.bounds());
        // Steps change little while the pairs grow by a sixteenth; doubling them covers that.
        let longest_step = 2.0 * steps.into_iter().map(f64::abs).fold(0.0, f64::max);
        let room = (llr - lower).min(upper - llr) / longest_step;
        self.safe_pairs = (room as u64).min(self.pairs.iter().sum::<u64>() / 16);
        self.test.result(llr)
    }

    pub fn llr(&self) -> f64 {
        self.test.llr(self.pairs)
    }

    pub fn test(&self) -> &Sprt {
        &self.test
    }
}
