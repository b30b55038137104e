//! The errors of the strengths: a sandwich estimate, clustered by deal.
//!
//! An agent's own few trials say little of its variance. So where they are few, it is moved towards
//! the variance of the model, scaled by how far the whole field's surprises exceed that.

use super::Contest;
use super::fit::{Link, derivatives};
use super::matrix::Matrix;

/// Shared deals borrow from the field until they have this many degrees of freedom.
const ENOUGH_FREEDOM: f64 = 30.0;
/// In matches with their own deals, the field counts as this many of an agent's trials, and the
/// model as this many of the field's.
const BORROWED_TRIALS: f64 = 10.0;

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
        self.add_alike(1, contests);
    }

    #[inline]
    pub fn add_alike(&mut self, trials: u64, contests: impl IntoIterator<Item = Contest>) {
        let (mut games, weight) = (0, (trials as f64).sqrt());
        for contest in contests {
            let (Some(a), Some(b)) = (self.places[contest.a], self.places[contest.b]) else {
                continue;
            };
            let surprise =
                contest.half_points as f64 / 2.0 - contest.games as f64 * self.chances[a][b];
            self.surprises[a] += weight * surprise;
            self.surprises[b] -= weight * surprise;
            games += contest.games;
        }
        self.trials += if games > 0 { trials as f64 } else { 0.0 };
        self.squares.add_outer_product(&self.surprises);
        self.surprises.fill(0.0);
    }

    /// The strengths' covariance and its degrees of freedom.
    pub fn covariance(mut self, links: &[Link]) -> (Matrix, f64) {
        let freedom = [self.weigh_shared_deals(links), self.add_own_deals(links)];
        let Self { strengths, mut squares, chances, .. } = self;
        drop(chances);
        for link in links {
            squares.link(link.a, link.b, link.unseen_variance(link.chance(strengths)));
        }
        let freedom = freedom.into_iter().flatten().reduce(f64::min).unwrap_or(1.0).max(1.0);
        (derivatives(links, strengths).1.factor().sandwich(squares), freedom)
    }

    /// Returns the degrees of freedom, if there are such deals.
    fn weigh_shared_deals(&mut self, links: &[Link]) -> Option<f64> {
        let shared = || links.iter().filter(|link| link.own_deals.is_none());
        shared().next()?;
        let own = f64::max(self.trials - 1.0, 1.0);
        self.squares.scale(self.trials / own);
        let of_others = (self.strengths.len() as f64 - 2.0) * (self.trials - 1.0);
        let borrowed = (ENOUGH_FREEDOM - own).min(of_others).max(0.0);
        if borrowed > 0.0 {
            let expected: f64 = shared().map(|link| 2.0 * link.information(self.strengths)).sum();
            let (excess, share) = (self.squares.trace() / expected, borrowed / (own + borrowed));
            self.squares.scale(1.0 - share);
            for link in shared() {
                self.squares.link(
                    link.a,
                    link.b,
                    share * excess * link.information(self.strengths),
                );
            }
        }
        Some(own + borrowed)
    }

    /// Returns the degrees of freedom, if there are such deals.
    fn add_own_deals(&mut self, links: &[Link]) -> Option<f64> {
        let strengths = self.strengths;
        let surprises = links.iter().filter_map(|link| {
            let ([points, both, games], chance) = (link.own_deals?, link.chance(strengths));
            Some((link, (points - 2.0 * chance * both + chance * chance * games).max(0.0)))
        });
        surprises.clone().next()?;
        let (mut trials_of, mut seen, mut expected) = (vec![0.0; strengths.len()], 0.0, 0.0);
        for link in links {
            [link.a, link.b].into_iter().for_each(|agent| trials_of[agent] += link.trials as f64);
        }
        for (link, squares) in surprises.clone().filter(|(link, _)| !link.single_trial) {
            (seen, expected) = (seen + squares, expected + link.information(strengths));
        }
        // Each fitted strength takes up one trial's surprise.
        let (trials, agents) = (trials_of.iter().sum::<f64>() / 2.0, strengths.len() as f64);
        let (left, prior) = ((trials - agents + 1.0).max(0.0), BORROWED_TRIALS.min(agents - 2.0));
        let measured = if expected > 0.0 { seen / expected * trials } else { left };
        let excess = (measured + prior) / (left + prior).max(1.0);
        for (link, squares) in surprises.filter(|(link, _)| !link.single_trial) {
            let own_trials = trials_of[link.a].min(trials_of[link.b]) * left / trials;
            let own = own_trials / (own_trials + BORROWED_TRIALS);
            let variance = own * squares * trials / left.max(1.0)
                + (1.0 - own) * excess * link.information(strengths);
            self.squares.link(link.a, link.b, variance);
        }
        Some(left + prior)
    }
}
