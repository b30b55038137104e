//! The mean results of a field's agents, compared trial by trial.

use crate::ratings::Matrix;
use crate::sheet::side_by_side;
use crate::{Encounter, Estimate};

/// Means whose errors are linked, as agents share their deals. A gap is a paired t-test that, like
/// [`Scores`](crate::Scores), allows for one bad result that has not happened yet.
///
/// ```
/// use arena_stats::Means;
///
/// // Both agents have the same luck in each trial, so it is no part of their gap.
/// let mut means = Means::new(vec![0.6, 0.5], vec![0.01; 2]);
/// (0..100).for_each(|trial| means.add_trial(&[0, 1].map(|agent| (agent, [0.004, -0.004][trial % 2]))));
/// assert!(means.gap(0, 1).is_some_and(|gap| gap.p() < 0.001));
/// ```
pub struct Means {
    means: Vec<f64>,
    /// For each agent: how far one result could move its mean.
    swings: Vec<f64>,
    products: Matrix,
    trials: Vec<u64>,
    /// In a round robin: the row's score against the column, and for each agent the opponents whose
    /// match with it is one observation.
    scores: Matrix,
    single: Vec<Vec<usize>>,
}

impl Means {
    /// `swings` say how far one result could move each of the `means`.
    pub fn new(means: Vec<f64>, swings: Vec<f64>) -> Self {
        let agents = means.len();
        Self {
            means,
            swings,
            products: Matrix::zero(agents),
            trials: vec![0; agents],
            scores: Matrix::zero(0),
            single: vec![Vec::new(); agents],
        }
    }

    /// Each agent's total score on a deal. All matches but single trials must be equally long.
    ///
    /// # Panics
    ///
    /// If an agent is not below `agents`.
    pub fn of_round_robin(agents: usize, encounters: &[Encounter]) -> Self {
        let sheets = encounters.iter().filter(|one| !one.single_trial).map(|one| one.sheet);
        let trials = sheets.map(|sheet| sheet.trial_count()).max().unwrap_or(0);
        let mut means = Self::new(vec![0.0; agents], vec![1.0 / trials.max(1) as f64; agents]);
        means.scores = Matrix::zero(agents);
        let mut regular = Vec::with_capacity(encounters.len());
        for &Encounter { a, b, sheet, single_trial } in encounters {
            let total = sheet.total();
            let score = total.half_points as f64 / (2 * total.games).max(1) as f64;
            for (agent, other, score) in [(a, b, score), (b, a, 1.0 - score)] {
                means.means[agent] += score;
                means.scores[agent][other] = score;
                means.single[agent].extend(single_trial.then_some(other));
            }
            regular.extend((!single_trial).then_some((sheet, a, b, total.games.max(1) as f64)));
        }
        means.single.iter_mut().for_each(|others| others.sort_unstable());
        let mut shifts = vec![0.0; agents];
        side_by_side(
            &regular,
            |(sheet, ..)| sheet,
            |number, times, lasting| {
                let weight = (times as f64).sqrt();
                for &&(sheet, a, b, games) in lasting {
                    let trial = sheet.trial(number);
                    let expected = trial.games as f64 * means.scores[a][b];
                    let shift = weight * (trial.half_points as f64 / 2.0 - expected) / games;
                    shifts[a] += shift;
                    shifts[b] -= shift;
                }
                means.products.add_outer_product(&shifts);
                shifts.fill(0.0);
            },
        );
        means.trials.fill(trials);
        means
    }

    /// One independent trial: its agents, each with how far it moved that agent's mean.
    ///
    /// # Panics
    ///
    /// If an agent has no mean.
    pub fn add_trial(&mut self, shifts: &[(usize, f64)]) {
        for &(agent, shift) in shifts {
            self.trials[agent] += 1;
            shifts.iter().for_each(|&(other, by)| self.products[agent][other] += shift * by);
        }
    }

    /// How far `a` is ahead of `b`, less one swing. `None` with fewer than two trials.
    ///
    /// # Panics
    ///
    /// If an agent has no mean.
    pub fn gap(&self, a: usize, b: usize) -> Option<Estimate> {
        let trials = Some(self.trials[a].min(self.trials[b])).filter(|&trials| trials > 1)? as f64;
        let (gap, swing) = (self.means[a] - self.means[b], self.swings[a].max(self.swings[b]));
        let measured = self.products.of_difference(a, b) * trials / (trials - 1.0);
        Some(Estimate {
            value: gap - gap.clamp(-swing, swing),
            variance: measured + swing * swing + self.variance_of_single_trials(a, b),
            freedom: trials - 1.0,
        })
    }

    /// Between equal agents, what such a match adds to the gap could as well have had the other sign.
    fn variance_of_single_trials(&self, a: usize, b: usize) -> f64 {
        let only_of_b = self.single[b]
            .iter()
            .filter(|&&it| it != a && self.single[a].binary_search(&it).is_err());
        let added = |&other: &usize| {
            self.scores[a][other] - self.scores[b][if other == b { a } else { other }]
        };
        self.single[a].iter().chain(only_of_b).map(|other| added(other).powi(2)).sum()
    }
}
