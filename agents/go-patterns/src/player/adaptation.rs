//! Playouts that adapt to the position while it is searched, by policy gradient (Graf and Platzner, 2015).
//!
//! A move gets a weight for its point, its seat and its 3x3 view, so that playouts learn the
//! answers in a fight that the policy alone would get wrong.

use arena_games::Seat;

use super::policy::{Feature, STEPS_A_UNIT};

const BITS: u32 = 15;
/// A longer playout teaches only its last choices.
const MAX_WEIGHED: usize = 4096;
const RATE: f32 = 0.04;
/// Weights shrink as they are used, so that an answer that has stopped working is given up.
const DECAY: f32 = 0.003;

#[derive(Clone)]
pub struct Adaptation {
    /// In the steps of a table of weights, by a hash.
    weights: Box<[f32; 1 << BITS]>,
    /// The moves that this playout has weighed, each with the slope of its choice for Black.
    weighed: Box<[(u16, f32); MAX_WEIGHED]>,
    count: usize,
    /// Where the present choice begins among them.
    first: usize,
}

impl Default for Adaptation {
    fn default() -> Self {
        Self { weights: Box::new([0.0; _]), weighed: Box::new([(0, 0.0); _]), count: 0, first: 0 }
    }
}

impl Adaptation {
    #[inline(always)]
    pub fn slot(seat: Seat, point: usize, shape: Feature) -> u16 {
        let key = (shape.number() as u32) << 10 | (point as u32) << 1 | seat as u32;
        (key.wrapping_mul(0x9e37_79b1) >> (32 - BITS)) as u16
    }

    #[inline(always)]
    pub fn steps(&self, slot: u16) -> i32 {
        self.weights[usize::from(slot) % (1 << BITS)] as i32
    }

    #[inline(always)]
    pub fn weigh(&mut self, slot: u16, odds: f32) {
        self.weighed[self.count % MAX_WEIGHED] = (slot, odds);
        self.count += 1;
    }

    /// Ends a choice of `seat` among moves whose odds came to `total`.
    #[inline(always)]
    pub fn choose(&mut self, seat: Seat, picked: Option<u16>, total: f32) {
        let sign = if seat == Seat::First { 1.0 } else { -1.0 };
        let scale = -sign / total;
        for at in self.first..self.count {
            self.weighed[at % MAX_WEIGHED].1 *= scale;
        }
        self.weighed[self.count % MAX_WEIGHED] = (picked.unwrap_or(0), sign);
        self.count += usize::from(picked.is_some());
        self.first = self.count;
    }

    /// Ends a playout that went `surprise` better for Black than expected.
    pub fn reward(&mut self, surprise: f32) {
        let step = surprise * RATE * STEPS_A_UNIT;
        for &(slot, slope) in &self.weighed[..self.count.min(MAX_WEIGHED)] {
            let weight = &mut self.weights[usize::from(slot) % (1 << BITS)];
            *weight += step * slope - *weight * DECAY * slope.abs();
        }
        (self.count, self.first) = (0, 0);
    }
}
