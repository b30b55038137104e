//! Who ends with each point, on average.

use arena_games::Rng;
use arena_games::go::Points;

use super::playout;
use super::policy::Table;
use super::trial::Trial;

/// By a point's index: from -1 if it is always White's to 1 if always Black's.
#[derive(Clone, Debug)]
pub struct Ownership {
    sums: Vec<f32>,
    pub games: u32,
}

impl Ownership {
    pub fn new<const W: usize>() -> Self {
        Self { sums: vec![0.0; 64 * W], games: 0 }
    }

    /// Adds a playout from `start`.
    pub fn sample<const W: usize>(&mut self, start: &Trial<W>, table: &Table, rng: &mut Rng) {
        let mut trial = start.clone();
        playout::finish(&mut trial, table, None, &mut (), rng);
        self.add(trial.areas());
    }

    pub fn add<const W: usize>(&mut self, [black, white]: [Points<W>; 2]) {
        black.iter().for_each(|point| self.sums[point] += 1.0);
        white.iter().for_each(|point| self.sums[point] -= 1.0);
        self.games += 1;
    }

    #[inline]
    pub fn at(&self, point: usize) -> f32 {
        self.sums[point] / self.games.max(1) as f32
    }

    pub fn means(&self) -> Vec<f32> {
        (0..self.sums.len()).map(|point| self.at(point)).collect()
    }
}
