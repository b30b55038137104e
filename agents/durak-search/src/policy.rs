//! The policy: how good each move looks to a seat, without search.

use arena_sdk::Rng;
use arrayvec::ArrayVec;

use crate::cards::{CARDS, DONE, Set, each};
use crate::features::Sight;
use crate::network::{Network, ZERO};
use crate::rules::Public;

/// The score that an output of 1 stands for.
const UNIT: f32 = 0.25;

/// A number for each legal move, in the order of their codes.
pub type PerMove = ArrayVec<f32, CARDS>;

/// How far a player strays from the policy's best move.
#[derive(Clone, Copy)]
pub struct Noise {
    /// A move that looks worse by this much score is played `e` times less often.
    pub temperature: f32,
    /// The share of moves that are picked blindly.
    pub blind: f32,
}

impl Noise {
    /// The probability of each move.
    pub fn chances(self, ratings: &[f32]) -> PerMove {
        let best = ratings.iter().copied().fold(f32::MIN, f32::max);
        let mut odds: PerMove =
            ratings.iter().map(|rating| ((rating - best) / self.temperature).exp()).collect();
        let scale = (1.0 - self.blind) / odds.iter().sum::<f32>();
        odds.iter_mut().for_each(|odd| *odd = *odd * scale + self.blind / ratings.len() as f32);
        odds
    }
}

/// One of the `legal` moves, drawn by their `chances`.
pub fn pick(legal: Set, chances: &[f32], rng: &mut Rng) -> u8 {
    let mut left = rng.unit() as f32;
    let picked = each(legal).zip(chances).find(|&(_, chance)| {
        left -= chance;
        left < 0.0
    });
    picked.map_or(legal.ilog2() as u8, |(mv, _)| mv)
}

/// A network for each phase, with and without hidden cards.
pub struct Policy(pub [Network; 8]);

impl Policy {
    pub fn random(rng: &mut Rng) -> Policy {
        let public = Public::start(0, 0);
        let sight = Sight::new(&public, 0);
        let inputs = sight.of_move(sight.situation().1.end, DONE).end;
        Policy(std::array::from_fn(|_| Network::random(inputs, rng)))
    }

    /// Each legal move's expected score, up to a constant that they share.
    pub fn rate(&self, public: &Public, hand: Set) -> PerMove {
        let (network, sight) = (&self.0[network_for(public)], Sight::new(public, hand));
        let (ranks, rest) = sight.situation();
        let shared = network.add(network.add(ZERO, &ranks.active), &rest.active);
        let mut ratings = PerMove::new();
        for mv in each(public.legal(hand)) {
            let sums = network.add(shared, &sight.of_move(rest.end, mv).active);
            ratings.push(UNIT * network.output(&sums));
        }
        ratings
    }

    pub fn best(&self, public: &Public, hand: Set) -> u8 {
        let legal = public.legal(hand);
        if legal.is_power_of_two() {
            return legal.ilog2() as u8;
        }
        let ratings = self.rate(public, hand);
        let rated = each(legal).zip(&ratings);
        rated.reduce(|best, next| if next.1 > best.1 { next } else { best }).map_or(DONE, |m| m.0)
    }

    pub fn sample(&self, public: &Public, hand: Set, noise: Noise, rng: &mut Rng) -> u8 {
        let legal = public.legal(hand);
        if legal.is_power_of_two() {
            return legal.ilog2() as u8;
        }
        pick(legal, &noise.chances(&self.rate(public, hand)), rng)
    }

    /// The probability that the holder of `hand` plays `mv`, which must be legal.
    pub fn chance(&self, public: &Public, hand: Set, noise: Noise, mv: u8) -> f32 {
        let legal = public.legal(hand);
        if legal.is_power_of_two() {
            return 1.0;
        }
        let earlier = legal & ((1 << mv) - 1);
        noise.chances(&self.rate(public, hand))[earlier.count_ones() as usize]
    }

    /// Raises each legal move's rating by its step, which is a learning rate times a score.
    pub fn learn(&mut self, public: &Public, hand: Set, steps: impl Iterator<Item = f32>) {
        let (network, sight) = (&mut self.0[network_for(public)], Sight::new(public, hand));
        let (ranks, rest) = sight.situation();
        let shared = network.add(network.add(ZERO, &ranks.active), &rest.active);
        for (mv, step) in each(public.legal(hand)).zip(steps) {
            let own = sight.of_move(rest.end, mv).active;
            let sums = network.add(shared, &own);
            network.learn(&[&ranks.active, &rest.active, &own], &sums, step / UNIT);
        }
    }
}

fn network_for(public: &Public) -> usize {
    2 * public.phase as usize + usize::from(public.is_open())
}
