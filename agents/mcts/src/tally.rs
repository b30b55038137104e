//! What the simulations say of a move.

use std::cmp::Reverse;
use std::fmt;

use arena_sdk::AnyMove;

/// A move's results for the seat that plays it.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub visits: u32,
    half_points: u32,
    /// Kept ready, as selection reads them far more often than they change.
    mean: f32,
    uncertainty: f32,
}

impl Tally {
    pub fn add(&mut self, reward: i32) {
        self.visits += 1;
        self.half_points += (reward + 1) as u32;
        let share = 1.0 / self.visits as f32;
        self.mean = 0.5 * self.half_points as f32 * share;
        self.uncertainty = share.sqrt();
    }

    /// The UCB1 bound, given the [`curiosity`].
    pub fn upper_bound(&self, curiosity: f32) -> f32 {
        self.mean + curiosity * self.uncertainty
    }
}

/// The weight of uncertainty for a move that could have been chosen `chances` times.
pub fn curiosity(exploration: f32, chances: u32) -> f32 {
    exploration * (chances as f32).ln().sqrt()
}

/// A move of the root.
pub struct Candidate {
    pub mv: AnyMove,
    pub tally: Tally,
    /// The reward with best play, if the search has proven it.
    pub proven: Option<i32>,
}

/// Sorts the best first: by proof, then by visits. A sure draw beats an open move that scores less.
pub fn rank(candidates: &mut [Candidate]) {
    let has_draw = candidates.iter().any(|candidate| candidate.proven == Some(0));
    candidates.sort_by_key(|Candidate { tally, proven, .. }| {
        let class = match proven {
            Some(reward) => 2 * reward,
            None if has_draw && tally.mean <= 0.5 => -1,
            None => 0,
        };
        Reverse((class, tally.visits, tally.half_points))
    });
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Tally { visits, mean, .. } = self.tally;
        write!(f, "{visits:>7} visit{} score {mean:.2}", if visits == 1 { ", " } else { "s," })?;
        self.proven.map_or(Ok(()), |reward| {
            write!(f, ", a proven {}", ["loss", "draw", "win"][(reward + 1) as usize])
        })
    }
}
