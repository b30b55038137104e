//! The Bradley-Terry fit of one connected field, in natural log-odds.

use super::matrix::Matrix;

/// A match between two of the field.
#[derive(Default)]
pub(super) struct Link {
    pub a: usize,
    pub b: usize,
    pub games: f64,
    /// `a`'s points.
    pub points: f64,
    pub deals: f64,
    pub trials: u64,
    pub single_trial: bool,
    /// The weight of the match in anything that each agent is given once.
    pub share: f64,
    /// Whether a perfect score would push the two sides infinitely far apart.
    pub unbounded: bool,
    /// Set if no other match has its deals: its trials' sums of points², points × games and games².
    pub own_deals: Option<[f64; 3]>,
}

impl Link {
    fn deals_per_trial(&self) -> f64 {
        (self.deals / self.trials as f64).max(1.0)
    }

    /// Games and points, with the share of a drawn game that keeps a perfect score finite.
    fn fitted_totals(&self) -> (f64, f64) {
        let draws = if self.unbounded { self.share * self.deals_per_trial() } else { 0.0 };
        (self.games + draws, self.points + draws / 2.0)
    }

    pub fn chance(&self, strengths: &[f64]) -> f64 {
        1.0 / (1.0 + (strengths[self.b] - strengths[self.a]).exp())
    }

    /// The variance of its points, if each game were an independent win or loss.
    pub fn information(&self, strengths: &[f64]) -> f64 {
        let chance = self.chance(strengths);
        self.fitted_totals().0 * chance * (1.0 - chance)
    }

    fn log_likelihood(&self, strengths: &[f64]) -> f64 {
        let ((games, points), lead) = (self.fitted_totals(), strengths[self.a] - strengths[self.b]);
        -games * (-lead.abs()).exp().ln_1p()
            - points * (-lead).max(0.0)
            - (games - points) * lead.max(0.0)
    }

    /// The variance in points that the residuals cannot show: that of one more even pair, so
    /// that no interval has zero width, or that of a match which is one observation.
    pub fn unseen_variance(&self, chance: f64) -> f64 {
        let of_one_deal =
            if self.single_trial { 2.0 * chance * (1.0 - chance) } else { 0.5 * self.share };
        of_one_deal * self.deals_per_trial().powi(2)
    }
}

/// The likeliest strengths, by Newton's method. The first agent's is 0.
pub(super) fn strengths(agents: usize, links: &[Link]) -> Vec<f64> {
    let likelihood = |at: &[f64]| links.iter().map(|link| link.log_likelihood(at)).sum::<f64>();
    let mut strengths = vec![0.0; agents];
    for _ in 0..100 {
        let (mut step, curvature) = derivatives(links, &strengths);
        curvature.factor().solve(&mut step);
        let to_beat = likelihood(&strengths) * (1.0 + 1e-12);
        let moved = |halvings: i32| -> Vec<f64> {
            strengths.iter().zip(&step).map(|(at, by)| at + by * 0.5_f64.powi(halvings)).collect()
        };
        let Some(better) = (0..60).map(moved).find(|next| likelihood(next) >= to_beat) else {
            break;
        };
        strengths = better;
        if step.iter().all(|by| by.abs() < 1e-8) {
            break;
        }
    }
    strengths
}

pub(super) fn derivatives(links: &[Link], strengths: &[f64]) -> (Vec<f64>, Matrix) {
    let (mut slope, mut curvature) = (vec![0.0; strengths.len()], Matrix::zero(strengths.len()));
    for link in links {
        let ((games, points), chance) = (link.fitted_totals(), link.chance(strengths));
        slope[link.a] += points - games * chance;
        slope[link.b] -= points - games * chance;
        curvature.link(link.a, link.b, games * chance * (1.0 - chance));
    }
    (slope, curvature)
}
