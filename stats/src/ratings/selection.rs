//! Takes out of the strengths what adaptive pairing puts into them.
//!
//! A match that looks close is played on, and one that looks lopsided is left, luck and all. So each
//! gap comes out a little too wide, and along a ladder that adds up to far more than its error. To
//! first order, a match whose length falls as a power of its gap adds its leverage over that gap to
//! the slope of the likelihood. The constants were set by simulation.

use super::fit::{Link, derivatives};
use super::matrix::Matrix;

/// The power by which a match's length falls with its gap.
const STEEPNESS: f64 = 2.0;
/// A gap keeps some of its size, and so its sign.
const MOST_SHRINKAGE: f64 = 0.85;
/// The correction is rough, so this share of it counts as a further error.
const DOUBT: f64 = 0.5;

pub(super) fn correct(links: &[Link], strengths: &mut [f64], covariance: &mut Matrix) {
    let mut shifts = vec![0.0; strengths.len()];
    for link in links.iter().filter(|link| link.own_deals.is_some()) {
        let (gap, information) =
            (strengths[link.a] - strengths[link.b], link.information(strengths));
        let variance = covariance.of_difference(link.a, link.b).min(1.0 / information);
        // The first term is Firth's, for the bias of any logistic fit.
        let of_fit = (link.chance(strengths) - 0.5).abs() / gap.abs().max(1e-9);
        let shrinkage = variance * (of_fit + STEEPNESS / (gap * gap + STEEPNESS * variance));
        let pull = information * gap * shrinkage.min(MOST_SHRINKAGE);
        shifts[link.a] -= pull;
        shifts[link.b] += pull;
    }
    derivatives(links, strengths).1.factor().solve(&mut shifts);
    for (strength, shift) in strengths.iter_mut().zip(&mut shifts) {
        *strength += *shift;
        *shift *= DOUBT;
    }
    covariance.add_outer_product(&shifts);
}
