//! What a grade may know of a move: the points around it, and its effect on liberties.

use arena_games::Seat;
use arena_games::go::{Board, Points};

use super::patch::Patch;
use crate::tactics::chain_after;

/// What a move does, as five decimal digits. In order: its chain's liberties (to 3), the stones that
/// it takes (to 3), whether it joins a chain in atari, the liberties that the weakest chain of the
/// other side beside it had (to 4), and whether it joins safe stones.
pub type Effect = u16;

/// No stone is left without a liberty, so none has this effect.
pub const PASS: Effect = 1;
/// Stands in for the effect in a view of the stones alone.
pub const ANY: Effect = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glimpse {
    /// Whether the mover owns the group in question.
    pub defends: bool,
    pub effect: Effect,
    pub patch: Patch,
}

impl Glimpse {
    #[inline]
    pub(super) fn key(self) -> u64 {
        let [own, other, rest] = self.patch.0.map(u64::from);
        let context = u64::from(self.effect) << 1 | u64::from(self.defends);
        let [low, high] = [own | other << 32, rest | context << 32];
        let product =
            u128::from(low ^ 0x9e37_79b9_7f4a_7c15) * u128::from(high ^ 0xd1b5_4a32_d192_ed03);
        product as u64 ^ (product >> 64) as u64
    }
}

/// What the glimpses of one position's moves have in common.
pub struct Survey<'a, const W: usize> {
    board: &'a Board<W>,
    mover: Seat,
    defends: bool,
    planes: [Points<W>; 3],
    /// The liberties of the other side's chains that have one, at most two and at most three.
    pressing: [Points<W>; 3],
    /// Where a stone is sure of three liberties.
    roomy: Points<W>,
    rescuing: Points<W>,
    joining_safe: Points<W>,
}

impl<'a, const W: usize> Survey<'a, W> {
    /// `safe` are the stones, of both sides, that cannot be taken.
    #[inline]
    pub fn new(board: &'a Board<W>, safe: Points<W>, mover: Seat, defender: Seat) -> Self {
        let (own, other) = (board.stones(mover), board.stones(mover.other()));
        let mut pressing = [board.capturing(mover); 3];
        for chain in (other - safe - board.in_atari(mover.other())).parts() {
            let liberties = board.liberties(chain);
            pressing.iter_mut().skip(liberties.len().max(1) - 1).for_each(|set| *set |= liberties);
        }
        let (empty, joining_safe) = (board.empty(), (own & safe).neighbours());
        let [north, south, east, west] = [empty.north(), empty.south(), empty.east(), empty.west()];
        Self {
            roomy: joining_safe | (north & south & (east | west)) | (east & west & (north | south)),
            board,
            mover,
            defends: mover == defender,
            planes: [own, other, board.empty() | safe],
            pressing,
            rescuing: board.in_atari(mover).neighbours(),
            joining_safe,
        }
    }

    /// A stone at `point`, or a pass.
    #[inline]
    pub fn glimpse(&self, point: Option<usize>) -> Glimpse {
        let Self { board, mover, defends, .. } = *self;
        let Some(index) = point else {
            return Glimpse { defends, effect: PASS, patch: Patch::default() };
        };
        let is_in = |points: &Points<W>| usize::from(points.contains(index));
        let (is_safe, captures) = (is_in(&self.joining_safe), is_in(&self.pressing[0]));
        let digits = [
            if is_in(&self.roomy) == 1 {
                3
            } else {
                chain_after(board, mover, index).1.len().min(3)
            },
            if captures == 1 { board.captives(mover, index).len().min(3) } else { 0 },
            is_in(&self.rescuing),
            4 - self.pressing.iter().map(is_in).sum::<usize>(),
            is_safe,
        ];
        let effect = digits.into_iter().fold(0, |effect, digit| 10 * effect + digit as Effect);
        Glimpse { defends, effect, patch: Patch::around(index, &self.planes) }
    }
}
