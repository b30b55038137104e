//! Holm's correction, which bounds the chance of any false rejection among many tests.

/// The adjusted p-values, in the order given.
///
/// ```
/// assert_eq!(arena_stats::holm(&[0.04, 0.01, 0.5]), [0.08, 0.03, 0.5]);
/// ```
pub fn holm(p: &[f64]) -> Vec<f64> {
    let mut adjusted = vec![1.0; p.len()];
    let mut highest: f64 = 0.0;
    for (index, remaining) in steps(p) {
        highest = highest.max(p[index] * remaining);
        adjusted[index] = highest.min(1.0);
    }
    adjusted
}

/// The level at which Holm's procedure holds each test. It rejects exactly those whose p is
/// within their level, so intervals at these levels agree with its verdicts.
///
/// ```
/// assert_eq!(arena_stats::holm_levels(&[0.001, 0.02, 0.001, 0.01], 0.1), [0.025, 0.1, 0.025, 0.05]);
/// ```
pub fn holm_levels(p: &[f64], alpha: f64) -> Vec<f64> {
    let mut levels = vec![alpha; p.len()];
    let mut stuck_at = None;
    for (index, remaining) in steps(p) {
        levels[index] = stuck_at.unwrap_or(alpha / remaining);
        if p[index] > levels[index] {
            stuck_at = Some(levels[index]);
        }
    }
    levels
}

/// Each test from the smallest p up, with the number of tests that remain. Equal ones share a step.
fn steps(p: &[f64]) -> Vec<(usize, f64)> {
    let mut order: Vec<usize> = (0..p.len()).collect();
    order.sort_by(|&one, &other| p[one].total_cmp(&p[other]));
    let smaller = |index: usize| order.partition_point(|&other| p[other] < p[index]);
    order.iter().map(|&index| (index, (p.len() - smaller(index)) as f64)).collect()
}
