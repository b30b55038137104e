//! Whom to pair next, so that games go where the order is still open.
//!
//! A fit of the games so far says how likely each two agents are to stand the wrong way round. A
//! game is worth what it takes off the variances of those gaps, each weighted by that doubt. The
//! choice is no part of any test, so it can waste games and never break a verdict.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use crate::ratings::Matrix;

/// Before its games, an agent is taken to be within about 1,000 Elo of the field's middle.
const PRIOR_PRECISION: f64 = 1.0 / 36.0;
/// A round is shared out in at most so many parts for each agent.
const PARTS_AN_AGENT: u64 = 8;
/// Each agent's most useful opponents are the only ones that it may get in a round.
const OPPONENTS_CONSIDERED: usize = 24;

/// The games of `a` and `b` so far, and `a`'s points in them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Record {
    pub a: usize,
    pub b: usize,
    pub games: f64,
    pub points: f64,
}

/// What the games so far suggest of each agent's strength.
///
/// ```
/// use arena_stats::{Outlook, Record};
///
/// // Agents 0 and 1 are close, and both are far ahead of 2.
/// let record = |a, b, points| Record { a, b, games: 40.0, points };
/// let outlook = Outlook::new(3, &[record(0, 1, 21.0), record(0, 2, 38.0), record(1, 2, 38.0)]);
/// assert_eq!(outlook.share_out(10, 2, |_, _| true, |_, _| 100), [(0, 1, 10)]);
/// ```
pub struct Outlook {
    /// In log-odds. Place 0 is the field's middle, and each agent stands one after its number.
    strengths: Vec<f64>,
    curvature: Matrix,
}

impl Outlook {
    /// # Panics
    ///
    /// If an agent is not below `agents`.
    pub fn new(agents: usize, records: &[Record]) -> Self {
        let mut strengths = vec![0.0; agents + 1];
        for step in 0.. {
            let (mut slope, mut curvature) = (vec![0.0; agents + 1], Matrix::zero(agents + 1));
            for place in 1..=agents {
                slope[place] = -PRIOR_PRECISION * strengths[place];
                curvature.link(0, place, PRIOR_PRECISION);
            }
            for &Record { a, b, games, points } in records {
                // A part of a draw keeps a short sweep from passing for a wide gap.
                let (games, points) = (games + 0.2, points + 0.1);
                let chance = chance(strengths[a + 1] - strengths[b + 1]);
                slope[a + 1] += points - games * chance;
                slope[b + 1] -= points - games * chance;
                curvature.link(a + 1, b + 1, games * chance * (1.0 - chance));
            }
            curvature.clone().factor().solve(&mut slope);
            let furthest = slope.iter().fold(0.0, |most: f64, by| most.max(by.abs()));
            if furthest < 0.01 || step == 30 {
                return Self { strengths, curvature };
            }
            let scale = (2.0 / furthest).min(1.0);
            strengths.iter_mut().zip(&slope).for_each(|(at, by)| *at += scale * by);
        }
        unreachable!("the steps are counted")
    }

    /// The agents, strongest first.
    pub fn order(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.strengths.len() - 1).collect();
        order.sort_by(|&a, &b| self.strengths[b + 1].total_cmp(&self.strengths[a + 1]));
        order
    }

    /// Up to `games` more games as `(a, b, games)`, in multiples of `unit`. `is_open` says whether
    /// the order of two agents is wanted, and `room` how many games their match may get. Both are
    /// asked with the lower number first.
    pub fn share_out(
        &self,
        games: u64,
        unit: u64,
        is_open: impl Fn(usize, usize) -> bool,
        room: impl Fn(usize, usize) -> u64,
    ) -> Vec<(usize, usize, u64)> {
        let agents = self.strengths.len() - 1;
        let (covariance, worth) = self.worth(is_open);
        let offers = self.offers(&worth, |a, b| room(a, b) >= unit);
        let part = (games / (PARTS_AN_AGENT * agents as u64) / unit).max(1) * unit;
        // What this round has added to each agent's information, and to each match's games.
        let (mut added, mut given) = (vec![0.0; agents + 1], vec![0; offers.len()]);
        let mut queue: BinaryHeap<Bid> =
            offers.iter().enumerate().map(|(index, offer)| Bid(offer.worth, index)).collect();
        let mut left = games;
        while left >= unit
            && let Some(Bid(bid, index)) = queue.pop()
        {
            let Offer { a, b, worth, information } = offers[index];
            let (own, others) = (information * given[index] as f64, |at: usize| added[at + 1]);
            let of_agent = |at: usize| (others(at) - own) / self.curvature[at + 1][at + 1];
            // Each game tells less than the one before it.
            let known =
                own * covariance.of_difference(a + 1, b + 1) + (of_agent(a) + of_agent(b)) / 2.0;
            let now = worth / (1.0 + known).powi(2);
            if now < bid * (1.0 - 1e-9) {
                queue.push(Bid(now, index));
                continue;
            }
            let more = part.min(left).min(room(a, b) - given[index]) / unit * unit;
            if more > 0 {
                (given[index], left) = (given[index] + more, left - more);
                [a, b].into_iter().for_each(|at| added[at + 1] += information * more as f64);
                queue.push(Bid(now, index));
            }
        }
        let chosen = offers.iter().zip(given).filter(|&(_, games)| games > 0);
        chosen.map(|(offer, games)| (offer.a, offer.b, games)).collect()
    }

    /// The strengths' covariance, and a matrix whose variance of a difference is what a unit of
    /// information about that difference is worth.
    fn worth(&self, is_open: impl Fn(usize, usize) -> bool) -> (Matrix, Matrix) {
        let (size, factor) = (self.strengths.len(), self.curvature.clone().factor());
        let (covariance, mut doubts) = (factor.inverse(), Matrix::zero(size));
        for (a, b) in (1..size).flat_map(|a| (a + 1..size).map(move |b| (a, b))) {
            if is_open(a - 1, b - 1) {
                let variance = covariance.of_difference(a, b);
                let square = (self.strengths[a] - self.strengths[b]).powi(2) / variance;
                doubts.link(a, b, doubt(square) / variance);
            }
        }
        (covariance, factor.sandwich(doubts))
    }

    fn offers(&self, worth: &Matrix, has_room: impl Fn(usize, usize) -> bool) -> Vec<Offer> {
        let (agents, mut offers) = (self.strengths.len() - 1, Vec::new());
        for agent in 0..agents {
            let pairs = (0..agents).map(|other| (agent.min(other), agent.max(other)));
            let own = pairs.filter(|&(a, b)| a != b && has_room(a, b)).map(|(a, b)| {
                let chance = chance(self.strengths[a + 1] - self.strengths[b + 1]);
                let information = chance * (1.0 - chance);
                Offer { a, b, information, worth: information * worth.of_difference(a + 1, b + 1) }
            });
            let mut own: Vec<Offer> = own.filter(|offer| offer.worth > 0.0).collect();
            own.sort_by(|one, other| other.worth.total_cmp(&one.worth));
            offers.extend(own.into_iter().take(OPPONENTS_CONSIDERED));
        }
        offers.sort_by_key(|offer| (offer.a, offer.b));
        offers.dedup_by_key(|offer| (offer.a, offer.b));
        offers
    }
}

/// How much two agents' order is in doubt, by the square of their gap in standard errors. A little
/// stays when a wrong order is unlikely, as a gap must reach several errors to be shown.
fn doubt(square: f64) -> f64 {
    (-square / 2.0).exp() + 0.002 / (1.0 + square)
}

fn chance(lead: f64) -> f64 {
    1.0 / (1.0 + (-lead).exp())
}

/// A match that could be played on: what a game of it tells, and what that is worth.
#[derive(Clone, Copy)]
struct Offer {
    a: usize,
    b: usize,
    information: f64,
    worth: f64,
}

/// An offer's worth when it was last worked out, and its number. Of equal ones the first wins.
#[derive(PartialEq)]
struct Bid(f64, usize);

impl Eq for Bid {}

impl Ord for Bid {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.total_cmp(&other.0).then(other.1.cmp(&self.1))
    }
}

impl PartialOrd for Bid {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
