//! Exact search once no card is face down: alpha-beta over win, draw and loss.

use arena_sdk::games::durak::Phase;

use crate::cards::{ALL, each};
use crate::deadline::Deadline;
use crate::rules::Position;

/// A megabyte.
const TABLE_BITS: u32 = 17;
/// An entry is a key whose lowest bits give way to two bounds.
const BOUNDS: u64 = 0b1111;

#[derive(Default)]
pub struct Solver {
    /// Made when first needed. It holds the positions of one game, as keys leave out the trump.
    table: Vec<u64>,
    nodes_left: u32,
    /// The clock is read each time that this wraps around.
    searches: u8,
    deadline: Deadline,
}

impl Solver {
    pub fn forget(&mut self) {
        self.table.clear();
    }

    /// The mover's reward after `mv` and perfect play, or `None` if that takes more than `nodes`
    /// or the time. The nodes that it uses are taken off.
    pub fn solve(
        &mut self,
        position: &Position,
        mv: u8,
        nodes: &mut u32,
        deadline: Deadline,
    ) -> Option<i8> {
        self.table.resize(1 << TABLE_BITS, 0);
        (self.nodes_left, self.deadline) = (*nodes, deadline);
        let reward = self.after(position, mv, -1, 1);
        *nodes = self.nodes_left;
        reward
    }

    fn after(&mut self, position: &Position, mv: u8, alpha: i8, beta: i8) -> Option<i8> {
        let (mover, mut next) = (position.public.mover(), position.after(mv));
        while next.legal().is_power_of_two() {
            next.play(next.legal().ilog2() as u8);
        }
        if next.public.phase == Phase::Over {
            Some(next.public.reward(mover))
        } else if next.public.mover() == mover {
            self.search(&next, alpha, beta)
        } else {
            self.search(&next, -beta, -alpha).map(|reward| -reward)
        }
    }

    fn search(&mut self, position: &Position, alpha: i8, beta: i8) -> Option<i8> {
        let key = key(position);
        let slot = (key >> (u64::BITS - TABLE_BITS)) as usize;
        let entry = self.table[slot];
        let (mut low, mut high) = match entry & !BOUNDS == key {
            true => ((entry & 3) as i8 - 1, (entry >> 2 & 3) as i8 - 1),
            false => (-1, 1),
        };
        if low >= beta || low == high {
            return Some(low);
        }
        if high <= alpha {
            return Some(high);
        }
        // Every legal move counts as a node, so that a node of large hands takes no longer.
        self.nodes_left = self.nodes_left.checked_sub(position.legal().count_ones())?;
        self.searches = self.searches.wrapping_add(1);
        if self.searches == 0 && self.deadline.has_passed() {
            return None;
        }
        let (alpha, beta, mut best) = (alpha.max(low), beta.min(high), -1);
        for mv in cheapest_first(position) {
            best = best.max(self.after(position, mv, alpha.max(best), beta)?);
            if best >= beta {
                break;
            }
        }
        if best > alpha {
            low = best;
        }
        if best < beta {
            high = best;
        }
        self.table[slot] = key | (low + 1) as u64 | ((high + 1) as u64) << 2;
        Some(best)
    }
}

/// Plain cards, trumps, and then `take` or `done`. This proves more than the policy's order does.
fn cheapest_first(position: &Position) -> impl Iterator<Item = u8> {
    let (legal, plain) = (position.legal(), ALL & !position.public.trumps());
    each(legal & plain).chain(each(legal & !plain))
}

fn key(position: &Position) -> u64 {
    let public = &position.public;
    let unbeaten = if public.phase == Phase::Defend { public.last_attack } else { 0 };
    let small = u32::from_le_bytes([unbeaten, public.room, public.phase as u8, public.stock]);
    let words = [position.hand(), position.hands[1 - public.mover()], public.table, small.into()];
    let mix = |key: u64, word: u64| {
        let wide = u128::from(key ^ word) * 0x9e37_79b9_7f4a_7c15;
        wide as u64 ^ (wide >> 64) as u64
    };
    words.into_iter().fold(0x243f_6a88_85a3_08d3, mix) & !BOUNDS
}
