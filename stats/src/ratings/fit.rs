//! The Bradley-Terry fit of one connected field, in natural log-odds.

use super::Contest;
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

/// The surprises of an event's trials, from which the strengths' errors follow.
pub(super) struct Spread<'a> {
    strengths: &'a [f64],
    /// Each agent's place among the strengths, if it has one.
    places: &'a [Option<usize>],
    /// The chance of the row's agent against the column's.
    chances: Matrix,
    squares: Matrix,
    surprises: Vec<f64>,
    trials: f64,
}

impl<'a> Spread<'a> {
    pub fn new(links: &[Link], strengths: &'a [f64], places: &'a [Option<usize>]) -> Self {
        let (squares, surprises) = (Matrix::zero(strengths.len()), vec![0.0; strengths.len()]);
        let mut chances = squares.clone();
        links.iter().for_each(|link| chances[link.a][link.b] = link.chance(strengths));
        Self { strengths, places, chances, squares, surprises, trials: 0.0 }
    }

    /// One trial's contests share their luck, so their surprises are summed before they are squared.
    #[inline]
    pub fn add_trial(&mut self, contests: impl IntoIterator<Item = Contest>) {
        let mut games = 0;
        for contest in contests {
            let (Some(a), Some(b)) = (self.places[contest.a], self.places[contest.b]) else {
                continue;
            };
            let surprise =
                contest.half_points as f64 / 2.0 - contest.games as f64 * self.chances[a][b];
            self.surprises[a] += surprise;
            self.surprises[b] -= surprise;
            games += contest.games;
        }
        self.trials += f64::from(games > 0);
        self.squares.add_outer_product(&self.surprises);
        self.surprises.fill(0.0);
    }

    /// The strengths' covariance and its degrees of freedom.
    pub fn covariance(self, links: &[Link]) -> (Matrix, f64) {
        let Self { strengths, mut squares, trials, .. } = self;
        let freedom = f64::max(trials - 1.0, 1.0);
        squares.scale(trials / freedom);
        for link in links {
            squares.link(link.a, link.b, link.unseen_variance(link.chance(strengths)));
        }
        (derivatives(links, strengths).1.factor().sandwich(squares), freedom)
    }
}
