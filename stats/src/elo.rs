//! The Elo scale, on which 400 points are odds of ten to one.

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
