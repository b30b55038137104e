use crate::{Binomial, Estimate, Interval, beta};

/// The scores of independent trials, each from 0 to 1.
///
/// Its test of the mean is Gaffke's: weigh the trials at random, after adding one more with the
/// worst possible score. So a heavy loss that merely has not happened yet is allowed for, and no
/// interval has zero width. On wins and losses alone it is the exact binomial test.
///
/// ```
/// use arena_stats::{Binomial, Scores};
///
/// let scores = Scores::from_counts(&[20, 10, 50]);
/// assert_eq!((scores.trials(), scores.mean()), (80, 0.6875));
/// assert_eq!(scores.won_and_lost(), Binomial { wins: 50, losses: 20 });
/// assert!(scores.p() < 0.001 && !scores.interval(0.05).contains(0.5));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scores {
    /// Each score with its number of trials, in rising order.
    levels: Vec<(f64, u64)>,
}

impl Scores {
    /// From counts of evenly spaced scores, such as losses, draws and wins.
    pub fn from_counts(counts: &[u64]) -> Self {
        let step = 1.0 / (counts.len() as f64 - 1.0).max(1.0);
        let levels = counts.iter().enumerate().map(|(level, &count)| (level as f64 * step, count));
        Self { levels: levels.filter(|&(_, count)| count > 0).collect() }
    }

    /// Adds one trial.
    ///
    /// ```
    /// use arena_stats::Scores;
    ///
    /// let mut scores = Scores::from_counts(&[1, 0, 1]);
    /// scores.add(0.5);
    /// assert_eq!(scores, Scores::from_counts(&[1, 1, 1]));
    /// ```
    pub fn add(&mut self, score: f64) {
        self.add_alike(score, 1);
    }

    pub(crate) fn add_alike(&mut self, score: f64, trials: u64) {
        let place = self.levels.partition_point(|&(level, _)| level < score);
        match self.levels.get_mut(place) {
            Some((level, count)) if *level == score => *count += trials,
            _ => self.levels.insert(place, (score, trials)),
        }
    }

    pub fn trials(&self) -> u64 {
        self.count(|_| true)
    }

    /// The trials above one half against those below it.
    pub fn won_and_lost(&self) -> Binomial {
        Binomial { wins: self.count(|score| score > 0.5), losses: self.count(|score| score < 0.5) }
    }

    /// One half if there are no trials.
    pub fn mean(&self) -> f64 {
        (0.5 + self.average(|score| score - 0.5)).clamp(0.0, 1.0)
    }

    /// The variance of one trial's score.
    pub fn variance(&self) -> f64 {
        let mean = self.mean();
        self.average(|score| (score - mean).powi(2))
    }

    /// The mean with its error, which allows for one trial at an extreme.
    pub fn estimate(&self) -> Estimate {
        let trials = self.trials().max(1) as f64;
        let variance = (self.variance() + 0.25 / trials) / trials;
        Estimate { value: self.mean(), variance, freedom: (trials - 1.0).max(1.0) }
    }

    /// The two-sided p-value of a mean of one half.
    pub fn p(&self) -> f64 {
        (2.0 * self.tail(0.5, self.mean())).min(1.0)
    }

    /// The means that the test does not reject at level `alpha`.
    pub fn interval(&self, alpha: f64) -> Interval {
        let mean = self.mean();
        Interval::of_shares(mean, |supposed| self.tail(supposed, mean) <= alpha / 2.0)
    }

    pub(crate) fn sum(&self, of: impl Fn(f64) -> f64) -> f64 {
        self.levels.iter().map(|&(score, count)| count as f64 * of(score)).sum()
    }

    fn average(&self, of: impl Fn(f64) -> f64) -> f64 {
        self.sum(of) / self.sum(|_| 1.0).max(1.0)
    }

    fn count(&self, counts: impl Fn(f64) -> bool) -> u64 {
        let counted = self.levels.iter().filter(|&&(score, _)| counts(score));
        counted.fold(0, |total, &(_, count)| total.saturating_add(count))
    }

    /// The chance that exponential weights bring the trials' `mean` back to `supposed`. The pull
    /// of each side is taken as one gamma variable with the right mean and variance.
    fn tail(&self, supposed: f64, mean: f64) -> f64 {
        let (direction, worst) =
            if mean > supposed { (1.0, supposed) } else { (-1.0, 1.0 - supposed) };
        let pull = |sign: f64, extra: f64| {
            let distance = |score: f64| (sign * (score - supposed)).max(0.0);
            let total = self.sum(distance) + extra;
            let scale = (self.sum(|score| distance(score).powi(2)) + extra * extra) / total;
            (total > 0.0).then_some((total / scale, scale))
        };
        match (pull(direction, 0.0), pull(-direction, worst)) {
            (Some((ahead, ahead_scale)), Some((behind, behind_scale))) => {
                beta::cdf(ahead, behind, behind_scale / (ahead_scale + behind_scale))
            }
            _ => 1.0,
        }
    }
}

impl FromIterator<f64> for Scores {
    fn from_iter<I: IntoIterator<Item = f64>>(scores: I) -> Self {
        // In rising order, each new level goes at the end.
        let (mut all, mut scores) = (Self::default(), Vec::from_iter(scores));
        scores.sort_unstable_by(f64::total_cmp);
        scores.into_iter().for_each(|score| all.add(score));
        all
    }
}

impl std::iter::Sum for Scores {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let mut all = Self::default();
        parts.flat_map(|part| part.levels).for_each(|(score, trials)| all.add_alike(score, trials));
        all
    }
}
