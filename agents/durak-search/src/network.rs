//! A network with one hidden layer, whose inputs are all 0 or 1.

use std::array::from_fn;

use arena_sdk::Rng;

const HIDDEN: usize = 32;
/// The slope below zero, which keeps every unit learning.
const LEAK: f32 = 0.0625;

/// A number for each hidden unit.
pub type Row = [f32; HIDDEN];
pub const ZERO: Row = [0.0; HIDDEN];

/// The inputs that are 1: one for each of `N` features.
pub struct Inputs<const N: usize> {
    pub active: [u16; N],
    /// The first input that these features don't use.
    pub end: usize,
}

impl<const N: usize> Inputs<N> {
    /// Each feature is a value, and the highest value that has an input of its own.
    #[inline(always)]
    pub fn one_hot(first: usize, features: [(u32, u32); N]) -> Self {
        let mut inputs = Inputs { active: [0; N], end: first };
        for (active, (value, highest)) in inputs.active.iter_mut().zip(features) {
            *active = (inputs.end + value.min(highest) as usize) as u16;
            inputs.end += highest as usize + 1;
        }
        inputs
    }
}

pub struct Network {
    rows: Vec<Row>,
    output: Row,
}

impl Network {
    pub fn random(inputs: usize, rng: &mut Rng) -> Network {
        let mut row = |_| from_fn(|_| 0.1 * rng.unit() as f32 - 0.05);
        let output = from_fn(|unit| if unit % 2 == 0 { 0.2 } else { -0.2 });
        Network { rows: (0..inputs).map(&mut row).collect(), output }
    }

    pub fn weights(&mut self) -> impl Iterator<Item = &mut f32> {
        self.rows.as_flattened_mut().iter_mut().chain(&mut self.output)
    }

    /// Adds the `active` inputs to the hidden units' sums. Inlined, these stay in registers.
    #[inline(always)]
    pub fn add(&self, mut sums: Row, active: &[u16]) -> Row {
        for &input in active {
            for (sum, weight) in sums.iter_mut().zip(&self.rows[usize::from(input)]) {
                *sum += weight;
            }
        }
        sums
    }

    /// Inlined, this would lose its vector instructions.
    #[inline(never)]
    pub fn output(&self, sums: &Row) -> f32 {
        let mut lanes = [0.0; 4];
        for (sums, weights) in sums.as_chunks::<4>().0.iter().zip(self.output.as_chunks::<4>().0) {
            for lane in 0..4 {
                lanes[lane] += activation(sums[lane]) * weights[lane];
            }
        }
        lanes.iter().sum()
    }

    /// A step of gradient descent: `step` is the learning rate times the output's shortfall.
    pub fn learn(&mut self, active: &[&[u16]], sums: &Row, step: f32) {
        let slope = |unit: usize| if sums[unit] > 0.0 { 1.0 } else { LEAK };
        let change: Row = from_fn(|unit| step * slope(unit) * self.output[unit]);
        self.output = from_fn(|unit| self.output[unit] + step * activation(sums[unit]));
        for &input in active.iter().copied().flatten() {
            let row = &mut self.rows[usize::from(input)];
            *row = from_fn(|unit| row[unit] + change[unit]);
        }
    }
}

#[inline]
fn activation(sum: f32) -> f32 {
    if sum > LEAK * sum { sum } else { LEAK * sum }
}
