//! One seat's choice among its legal moves, and what the simulations say of it.
//!
//! A seat that moves alone goes by UCB1. Among simultaneous moves the best play is often a mixture, which
//! regret matching finds.

use std::fmt;

use arena_sdk::{AnyMove, Rng};

/// Beyond this many moves, only every other visit tries a new one, and nothing is mixed.
const FEW_MOVES: usize = 32;
/// The share of regret matching's picks that are uniform.
const UNIFORM_SHARE: f64 = 0.1;
/// A move with less than this of the likeliest one's share is noise.
const NEGLIGIBLE: f64 = 0.05;

/// A move that has been tried.
#[derive(Clone, Copy, Default)]
struct Arm {
    visits: u32,
    mean: f64,
    regret: f64,
    /// Its part in all mixtures so far, of which the later count for more.
    weight: f64,
}

pub struct Decision {
    /// Arm `n` is legal move `(first + n * stride) % count`: a random order that takes no memory.
    arms: Vec<Arm>,
    first: usize,
    stride: usize,
    count: usize,
    /// So many moves are tried before any is tried twice.
    breadth: usize,
    visits: u32,
    mixes: bool,
}

#[derive(Clone, Copy)]
pub struct Pick {
    arm: usize,
    /// How likely it was, if it was drawn from a mixture.
    probability: Option<f64>,
}

/// A move of the root.
pub struct Choice {
    pub mv: AnyMove,
    visits: u32,
    mean: f64,
    share: Option<f64>,
}

impl Decision {
    pub fn new(count: usize, is_simultaneous: bool, rng: &mut Rng) -> Self {
        let (first, mut stride) = (rng.below(count), rng.below(count));
        while gcd(stride, count) != 1 {
            stride += 1;
        }
        let mixes = is_simultaneous && count <= FEW_MOVES;
        Self { arms: Vec::new(), first, stride, count, breadth: FEW_MOVES, visits: 0, mixes }
    }

    pub fn try_all_first(&mut self) {
        self.breadth = self.count;
    }

    /// The index of a pick among the legal moves.
    pub fn place_of(&self, pick: Pick) -> usize {
        self.place(pick.arm)
    }

    /// `exploration` is in the units of what is learned.
    pub fn pick(&mut self, exploration: f64, rng: &mut Rng) -> Pick {
        let tried = self.arms.len();
        if tried < self.count && (tried < self.breadth || 2 * tried <= self.visits as usize) {
            self.arms.push(Arm::default());
            return Pick { arm: tried, probability: None };
        }
        if self.mixes {
            let (share, uniform) = (self.mixture(), UNIFORM_SHARE / tried as f64);
            let probability = |arm| (1.0 - UNIFORM_SHARE) * share(arm) + uniform;
            let arm = draw(self.arms.iter().map(probability), rng);
            return Pick { arm, probability: Some(probability(&self.arms[arm])) };
        }
        let curiosity = exploration * f64::from(self.visits).ln().sqrt();
        let bounds =
            self.arms.iter().map(|arm| arm.mean + curiosity / f64::from(arm.visits).sqrt());
        let best = bounds.enumerate().max_by(|one, other| one.1.total_cmp(&other.1));
        Pick { arm: best.map_or(0, |(arm, _)| arm), probability: None }
    }

    pub fn learn(&mut self, pick: Pick, worth: f64) {
        self.visits += 1;
        let surprise = worth - self.arms[pick.arm].mean;
        if let Some(probability) = pick.probability {
            // Each move is taken to be worth its mean, and the picked one's correction makes that fair.
            let (share, correction) = (self.mixture(), surprise / probability);
            let expected = self.arms.iter().map(|arm| share(arm) * arm.mean).sum::<f64>()
                + share(&self.arms[pick.arm]) * correction;
            for arm in &mut self.arms {
                arm.weight += f64::from(self.visits) * share(arm);
                arm.regret += arm.mean - expected;
            }
            self.arms[pick.arm].regret += correction;
        }
        let arm = &mut self.arms[pick.arm];
        arm.visits += 1;
        arm.mean += surprise / f64::from(arm.visits);
    }

    /// The tried moves, with the one to play first: the most visited, or one drawn from the mixture.
    pub fn choices(&self, legal: &[AnyMove], rng: &mut Rng) -> Vec<Choice> {
        let most = self.arms.iter().map(|arm| arm.weight).fold(0.0, f64::max);
        let weight = |arm: &Arm| if arm.weight < NEGLIGIBLE * most { 0.0 } else { arm.weight };
        let total: f64 = self.arms.iter().map(weight).sum();
        let choice = |(index, arm): (usize, &Arm)| Choice {
            mv: legal[self.place(index)],
            visits: arm.visits,
            mean: arm.mean,
            share: (total > 0.0).then(|| weight(arm) / total),
        };
        let mut choices: Vec<Choice> = self.arms.iter().enumerate().map(choice).collect();
        choices.sort_by(|a, b| b.visits.cmp(&a.visits).then(b.mean.total_cmp(&a.mean)));
        if total > 0.0 {
            let drawn = draw(choices.iter().filter_map(|choice| choice.share), rng);
            choices[..=drawn].rotate_right(1);
        }
        choices
    }

    fn place(&self, arm: usize) -> usize {
        (self.first + arm * self.stride) % self.count
    }

    /// Gives each arm's share of the present mixture.
    fn mixture(&self) -> impl Fn(&Arm) -> f64 + use<> {
        let total: f64 = self.arms.iter().map(|arm| arm.regret.max(0.0)).sum();
        let even = 1.0 / self.arms.len() as f64;
        move |arm| if total > 0.0 { arm.regret.max(0.0) / total } else { even }
    }
}

/// An index, by probabilities that add up to 1.
fn draw(mut probabilities: impl Iterator<Item = f64>, rng: &mut Rng) -> usize {
    let mut left = rng.unit();
    let is_reached = |probability| {
        left -= probability;
        left < 0.0
    };
    probabilities.position(is_reached).unwrap_or(0)
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { visits, mean, share, .. } = *self;
        write!(f, "{visits:>7} visit{} score {mean:.2}", if visits == 1 { ", " } else { "s," })?;
        share.map_or(Ok(()), |share| write!(f, ", played {:.0}% of the time", 100.0 * share))
    }
}
