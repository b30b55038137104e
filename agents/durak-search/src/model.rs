//! All that was learned: the policy and the value, and the weights that ship.

use std::sync::LazyLock;

use arena_sdk::Rng;

use crate::cards::DONE;
use crate::network::Network;
use crate::policy::Policy;
use crate::rules::Position;
use crate::value::Value;

/// A weight is stored as a little-endian `i16`, in this many steps to 1.
const STEPS: f32 = 2048.0;

pub const WEIGHTS: &[u8] = include_bytes!("weights.bin");
pub static SHIPPED: LazyLock<Model> = LazyLock::new(|| Model::from_bytes(WEIGHTS));

pub struct Model {
    pub policy: Policy,
    pub value: Value,
}

impl Model {
    pub fn random(rng: &mut Rng) -> Model {
        Model { policy: Policy::random(rng), value: Value::random(rng) }
    }

    /// Plays `mv` and then the policy's moves to the end of the bout, and gives the mover's score.
    /// Play-outs of five bouts cost three times as much, and played no better.
    pub fn play_out(&self, from: &Position, mut mv: u8) -> f32 {
        let mut position = from.after(mv);
        while mv != DONE {
            mv = self.policy.best(&position.public, position.hand());
            position.play(mv);
        }
        self.value.score(&position, from.public.mover())
    }

    pub fn from_bytes(bytes: &[u8]) -> Model {
        let mut model = Model::random(&mut Rng::new(0));
        for (weight, &stored) in model.weights().zip(bytes.as_chunks().0) {
            *weight = f32::from(i16::from_le_bytes(stored)) / STEPS;
        }
        model
    }

    pub fn into_bytes(mut self) -> Vec<u8> {
        self.weights().flat_map(|weight| ((*weight * STEPS).round() as i16).to_le_bytes()).collect()
    }

    fn weights(&mut self) -> impl Iterator<Item = &mut f32> {
        self.policy.0.iter_mut().chain(&mut self.value.0).flat_map(Network::weights)
    }
}
