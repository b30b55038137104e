//! The course of a sequential test, in few enough points to draw.

use super::Path;

const MAX_POINTS: usize = 128;

pub(super) struct Course {
    /// `(games, evidence)`.
    points: Vec<(u64, f64)>,
    /// A point is due at each multiple of this, and `due` is the next.
    stride: u64,
    due: u64,
}

impl Course {
    pub fn new(stride: u64) -> Self {
        Self { points: Vec::new(), stride, due: stride }
    }

    /// Adds a point if one is due, and drops every other one when there are too many.
    #[inline]
    pub fn extend(&mut self, games: u64, evidence: impl FnOnce() -> Option<f64>) {
        if games != self.due {
            return;
        }
        let Some(evidence) = evidence() else { return };
        self.points.push((games, evidence));
        if self.points.len() == MAX_POINTS {
            self.stride *= 2;
            self.points.retain(|(games, _)| games.is_multiple_of(self.stride));
        }
        self.due += self.stride;
    }

    /// The points so far, ending with the `evidence` after all `games`.
    pub fn path(&self, (lower, upper): (Option<f64>, f64), games: u64, evidence: f64) -> Path {
        let earlier = self.points.iter().copied().filter(|&(at, _)| at < games);
        Path { lower, upper, path: earlier.chain([(games, evidence)]).collect() }
    }
}
