//! Simulation balancing (Silver and Tesauro, 2009), on who owns each point instead of who wins.
//!
//! One game thus gives as many errors as the board has points, and a choice answers only for those near it.

use arena_games::Rng;
use arena_games::go::Points;

use super::gradient::Gradient;
use crate::player::ownership::Ownership;
use crate::player::playout::{self, Observer};
use crate::player::policy::{Feature, Table};
use crate::player::trial::Trial;

const PLAYOUTS: usize = 48;
/// How much of a point's reward is left one step away.
const FADING: f32 = 0.6;
/// Choices that were all but certain are left out.
const MIN_SURPRISE: f32 = 0.01;

/// The features that a playout weighed, each with its move's point and surprise.
#[derive(Default)]
struct Trace(Vec<(Feature, usize, f32)>);

impl Observer for Trace {
    fn chose<const N: usize, I>(&mut self, moves: impl FnOnce() -> I)
    where
        I: IntoIterator<Item = ([Feature; N], usize, f32)>,
    {
        for (features, point, surprise) in
            moves().into_iter().filter(|it| it.2.abs() > MIN_SURPRISE)
        {
            self.0.extend(features.map(|feature| (feature, point, surprise)));
        }
    }
}

/// The direction in which playouts from `start` come nearer to the `taught` ownership, on average.
pub fn gradient<const W: usize>(
    start: &Trial<W>,
    taught: &[f32],
    table: &Table,
    rng: &mut Rng,
) -> Gradient {
    let mut all = Ownership::new::<W>();
    let mut play = || {
        let (mut trial, mut trace) = (start.clone(), Trace::default());
        playout::finish(&mut trial, table, None, &mut trace, rng);
        all.add(trial.areas());
        (trial.areas(), trace)
    };
    let playouts: Vec<_> = (0..PLAYOUTS).map(|_| play()).collect();
    let (count, mut gradient) = (playouts.len() as f32, Gradient::default());
    for ([black, white], trace) in playouts {
        let mut rewards = vec![0.0; 64 * W];
        start.points().iter().for_each(|point| {
            let held = f32::from(black.contains(point)) - f32::from(white.contains(point));
            // The other playouts' mean is independent of this one, which keeps the estimate unbiased.
            let usual = (all.at(point) * count - held) / (count - 1.0);
            rewards[point] = (taught[point] - usual) * (held - usual);
        });
        spread::<W>(&mut rewards, start.size);
        for (feature, point, surprise) in trace.0 {
            gradient.add(&[feature], surprise * rewards[point] / count);
        }
    }
    gradient
}

/// Adds to each point the others' rewards, which fade with their distance.
fn spread<const W: usize>(rewards: &mut [f32], size: usize) {
    let stride = Points::<W>::STRIDE;
    for (along, across) in [(1, stride), (stride, 1)] {
        for first in (0..size).map(|line| line * across) {
            let mut before = [0.0; 19];
            for at in 1..size {
                before[at] = FADING * (before[at - 1] + rewards[first + (at - 1) * along]);
            }
            let mut after = 0.0;
            for at in (0..size).rev() {
                let reward = &mut rewards[first + at * along];
                let own = *reward;
                *reward += before[at] + after;
                after = FADING * (after + own);
            }
        }
    }
}
