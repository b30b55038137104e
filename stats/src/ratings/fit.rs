//! The Bradley-Terry fit of one connected field, in natural log-odds.

use super::matrix::Matrix;
use crate::Sheet;
use crate::sheet::side_by_side;

/// A match between two of the field.
pub(super) struct Link<'a> {
    pub a: usize,
    pub b: usize,
    pub sheet: &'a Sheet,
    pub games: f64,
    /// `a`'s points.
    pub points: f64,
    pub single_trial: bool,
    /// The weight of the match in anything that each agent is given once.
    pub share: f64,
    /// Whether a perfect score would push the two sides infinitely far apart.
    pub unbounded: bool,
}

impl Link<'_> {
    fn deals_per_trial(&self) -> f64 {
        let deals = self.games / self.sheet.layout().games_per_deal() as f64;
        let trials = if self.single_trial { 1 } else { self.sheet.trial_count() };
        (deals / trials as f64).max(1.0)
    }

    /// Games and points, with the share of a drawn game that keeps a perfect score finite.
    fn fitted_totals(&self) -> (f64, f64) {
        let draws = if self.unbounded { self.share * self.deals_per_trial() } else { 0.0 };
        (self.games + draws, self.points + draws / 2.0)
    }

    fn chance(&self, strengths: &[f64]) -> f64 {
        1.0 / (1.0 + (strengths[self.b] - strengths[self.a]).exp())
    }

    fn log_likelihood(&self, strengths: &[f64]) -> f64 {
        let surprise = |lead: f64| (-lead).max(0.0) + (-lead.abs()).exp().ln_1p();
        let ((games, points), lead) = (self.fitted_totals(), strengths[self.a] - strengths[self.b]);
        -points * surprise(lead) - (games - points) * surprise(-lead)
    }

    /// The variance in points that the residuals cannot show: that of one more even pair, so
    /// that no interval has zero width, or that of a match which is one observation.
    fn unseen_variance(&self, chance: f64) -> f64 {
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

fn derivatives(links: &[Link], strengths: &[f64]) -> (Vec<f64>, Matrix) {
    let (mut slope, mut curvature) = (vec![0.0; strengths.len()], Matrix::zero(strengths.len()));
    for link in links {
        let ((games, points), chance) = (link.fitted_totals(), link.chance(strengths));
        slope[link.a] += points - games * chance;
        slope[link.b] -= points - games * chance;
        curvature.link(link.a, link.b, games * chance * (1.0 - chance));
    }
    (slope, curvature)
}

/// The strengths' covariance and its degrees of freedom. Every match has the same deals, so one
/// deal's surprises in all of them are summed before they are squared.
pub(super) fn covariance(links: &[Link], strengths: &[f64]) -> (Matrix, f64) {
    let fitted: Vec<(&Link, f64)> =
        links.iter().map(|link| (link, link.chance(strengths))).collect();
    let (mut spread, mut surprises) = (Matrix::zero(strengths.len()), vec![0.0; strengths.len()]);
    let mut deals = 0.0;
    side_by_side(
        &fitted,
        |(link, _)| link.sheet,
        |number, fitted| {
            let mut games = 0;
            for (link, chance) in fitted {
                let trial = link.sheet.trial(number);
                let surprise = trial.half_points as f64 / 2.0 - trial.games as f64 * chance;
                surprises[link.a] += surprise;
                surprises[link.b] -= surprise;
                games += trial.games;
            }
            deals += f64::from(games > 0);
            spread.add_outer_product(&surprises);
            surprises.fill(0.0);
        },
    );
    let freedom = f64::max(deals - 1.0, 1.0);
    spread.scale(deals / freedom);
    for (link, chance) in fitted {
        spread.link(link.a, link.b, link.unseen_variance(chance));
    }
    (derivatives(links, strengths).1.factor().sandwich(spread), freedom)
}
