//! The Elo scale, on which 400 points are odds of ten to one.

use statrs::function::erf::erfc;

use crate::Scores;

/// 95% of a normal distribution lie within so many deviations of its mean.
const Z_95: f64 = 1.959_963_984_540_054;

/// Elo points in one unit of natural log-odds.
pub(crate) const PER_LOG_ODDS: f64 = 400.0 / std::f64::consts::LN_10;

/// The expected score of an agent that is `elo` ahead.
///
/// ```
/// assert!((arena_stats::elo::expected_score(400.0) - 10.0 / 11.0).abs() < 1e-12);
/// ```
pub fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + (-elo / PER_LOG_ODDS).exp())
}

/// The lead that gives `score`. A perfect score has none.
///
/// ```
/// assert_eq!(arena_stats::elo::lead(0.75).map(f64::round), Some(191.0));
/// ```
pub fn lead(score: f64) -> Option<f64> {
    Some(PER_LOG_ODDS * (score / (1.0 - score)).ln()).filter(|elo| elo.is_finite())
}

/// A lead as fishtest and fastchess state it, by the normal approximation.
///
/// ```
/// use arena_stats::Scores;
/// use arena_stats::elo::Figures;
///
/// let pairs = Scores::from_counts(&[6, 2, 9, 2, 11]);
/// let figures = Figures::of(&pairs, 2);
/// assert_eq!(format!("{:.2?}", [figures.elo, figures.nelo]), "[Some(58.45), Some(54.13)]");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Figures {
    pub elo: Option<f64>,
    /// Half the width of its 95% interval.
    pub error: Option<f64>,
    /// Normalized Elo: the lead in units of the scores' spread.
    pub nelo: Option<f64>,
    /// The likelihood of superiority, from 0 to 1.
    pub los: Option<f64>,
}

impl Figures {
    /// A figure that is not finite is `None`, and so is one that needs a spread where there is none.
    pub fn of(scores: &Scores, games_per_trial: u64) -> Self {
        let (mean, variance, trials) = (scores.mean(), scores.variance(), scores.trials() as f64);
        let elo = lead(mean).filter(|_| trials > 0.0);
        if variance < 1e-24 {
            return Self { elo, ..Self::default() };
        }
        let deviation_of_mean = (variance / trials).sqrt();
        let [low, high] = [-Z_95, Z_95].map(|z| lead(mean + z * deviation_of_mean));
        let deviation_of_game = (variance * games_per_trial.max(1) as f64).sqrt();
        Self {
            elo,
            error: low.zip(high).map(|(low, high)| (high - low) / 2.0),
            nelo: Some(2.0 * PER_LOG_ODDS * (mean - 0.5) / deviation_of_game),
            los: Some(erfc((0.5 - mean) / deviation_of_mean / std::f64::consts::SQRT_2) / 2.0),
        }
    }
}
