//! The value of a position between two bouts, with both hands known.

use arena_sdk::Rng;
use arena_sdk::games::durak::Phase;

use crate::features::of_bout;
use crate::network::{Network, ZERO};
use crate::rules::Position;

/// A network each for an empty, a short and a long stock.
pub struct Value(pub [Network; 3]);

impl Value {
    pub fn random(rng: &mut Rng) -> Value {
        let inputs = of_bout(&Position::shuffled(rng)).2.end;
        Value(std::array::from_fn(|_| Network::random(inputs, rng)))
    }

    /// The score that `seat` expects, from 0 to 1, if both seats go on by the policy.
    pub fn score(&self, position: &Position, seat: usize) -> f32 {
        if position.public.phase == Phase::Over {
            return 0.5 + 0.5 * f32::from(position.public.reward(seat));
        }
        let network = &self.0[network_for(position)];
        let sums = with_inputs(position, |all| all.iter().fold(ZERO, |s, on| network.add(s, on)));
        let attackers = logistic(network.output(&sums));
        if seat == position.public.mover() { attackers } else { 1.0 - attackers }
    }

    /// Moves the attacker's score towards `target`.
    pub fn learn(&mut self, position: &Position, target: f32, rate: f32) {
        let network = &mut self.0[network_for(position)];
        with_inputs(position, |all| {
            let sums = all.iter().fold(ZERO, |sums, active| network.add(sums, active));
            network.learn(all, &sums, rate * (target - logistic(network.output(&sums))));
        });
    }
}

#[inline]
fn with_inputs<T>(position: &Position, call: impl FnOnce(&[&[u16]]) -> T) -> T {
    let ([a, b], [c, d], rest) = of_bout(position);
    call(&[&a.active, &b.active, &c.active, &d.active, &rest.active])
}

fn network_for(position: &Position) -> usize {
    usize::from(position.public.stock > 0) + usize::from(position.public.stock > 8)
}

fn logistic(x: f32) -> f32 {
    1.0 / (1.0 + (-x).exp())
}
