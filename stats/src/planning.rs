//! How many games a verdict takes.

use statrs::distribution::{ContinuousCDF, Normal};

use crate::{Scores, elo};

/// The chance of a verdict that advice on an undecided match aims for.
const USUAL_POWER: f64 = 0.8;

/// A paired match of fixed length that should show a given lead.
///
/// ```
/// use arena_stats::Plan;
///
/// let plan = Plan { elo: 20.0, draw_rate: 0.3, alpha: 0.05, power: 0.8 };
/// assert_eq!(plan.games(), Some(1922));
/// assert_eq!(Plan { draw_rate: 0.99, ..plan }.games(), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plan {
    pub elo: f64,
    pub draw_rate: f64,
    pub alpha: f64,
    /// The wanted chance of naming the better agent.
    pub power: f64,
}

impl Plan {
    /// The highest share of draws that still allows the lead.
    pub fn highest_draw_rate(&self) -> f64 {
        2.0 * elo::expected_score(-self.elo.abs())
    }

    /// `None` if the lead is too small to count the games, or the draw rate rules it out.
    pub fn games(&self) -> Option<u64> {
        let draw = self.draw_rate;
        let loss = Some((self.highest_draw_rate() - draw) / 2.0).filter(|&loss| loss >= 0.0)?;
        let win = 1.0 - draw - loss;
        let chances = [
            loss * loss,
            2.0 * loss * draw,
            draw * draw + 2.0 * win * loss,
            2.0 * win * draw,
            win * win,
        ];
        let pairs = Scores::from_counts(&chances.map(|chance| (chance * 1e18) as u64));
        trials_needed(&pairs, self.alpha, self.power).map(|pairs| 2 * pairs)
    }
}

/// The fewest trials that can give a verdict at level `alpha`, if one side wins them all.
///
/// ```
/// assert_eq!(arena_stats::fewest_trials(0.05), 6);
/// ```
pub fn fewest_trials(alpha: f64) -> u64 {
    (2.0 / alpha).log2().ceil() as u64
}

/// About how many trials in all would settle a match that went on as `scores` did.
/// `None` if neither side leads both in trials won and in score.
///
/// ```
/// use arena_stats::{Scores, trials_to_settle};
///
/// assert_eq!(trials_to_settle(&Scores::from_counts(&[45, 55]), 0.05), Some(803));
/// assert_eq!(trials_to_settle(&Scores::from_counts(&[50, 50]), 0.05), None);
/// ```
pub fn trials_to_settle(scores: &Scores, alpha: f64) -> Option<u64> {
    trials_needed(scores, alpha, USUAL_POWER)
}

/// As [`trials_to_settle`], where the mean score alone decides. `None` if it is level.
///
/// ```
/// use arena_stats::{Scores, trials_to_settle_mean};
///
/// // With no spread at all, it takes enough trials to outweigh one of the worst score.
/// let steady: Scores = [0.505; 10].into_iter().collect();
/// assert_eq!(trials_to_settle_mean(&steady, 0.05), Some(373));
/// ```
pub fn trials_to_settle_mean(scores: &Scores, alpha: f64) -> Option<u64> {
    let lead = (2.0 * scores.mean() - 1.0).abs();
    let by_spread = size(lead, 4.0 * scores.variance() + lead * lead, alpha, USUAL_POWER);
    let needed = (by_spread + ((2.0 / alpha).ln() - 2.0).max(0.0) / lead).ceil();
    (needed < 1e18).then(|| (needed as u64).max(fewest_trials(alpha)))
}

/// A winner must pass both the test of trials won and the test of the mean score.
fn trials_needed(scores: &Scores, alpha: f64, power: f64) -> Option<u64> {
    let (split, trials) = (scores.won_and_lost(), scores.trials() as f64);
    let (won, lost) = (split.wins as f64 / trials, split.losses as f64 / trials);
    let lead = 2.0 * scores.mean() - 1.0;
    let by_count = size(won - lost, won + lost, alpha, power);
    let by_score = size(lead, 4.0 * scores.variance() + lead * lead, alpha, power);
    let needed = by_count.max(by_score).ceil();
    ((won - lost) * lead > 0.0 && needed < 1e18).then(|| (needed as u64).max(fewest_trials(alpha)))
}

/// The trials that show a mean of `lead` in outcomes from -1 to 1 whose mean square is `square`:
/// the normal approximation, with a term for the tests' being exact.
fn size(lead: f64, square: f64, alpha: f64, power: f64) -> f64 {
    let z = |chance: f64| Normal::standard().inverse_cdf(chance.clamp(1e-300, 1.0 - 1e-15));
    let spread = (square - lead * lead).max(0.0).sqrt();
    let reach = (z(power) * spread - z(alpha / 2.0) * square.sqrt()).max(0.0);
    (reach / lead).powi(2) + 2.0 / lead.abs()
}
