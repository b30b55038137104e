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
    /// A stone of `mover` at `point`, or a pass.
    #[inline]
    pub fn of<const W: usize>(
        point: Option<usize>,
        board: &Board<W>,
        safe: Points<W>,
        mover: Seat,
        defender: Seat,
    ) -> Self {
        let defends = mover == defender;
        let Some(index) = point else {
            return Self { defends, effect: PASS, patch: Patch::default() };
        };
        let (chain, liberties) = chain_after(board, mover, index);
        let beside = Points::single(index).neighbours();
        let pressed = (board.stones(mover.other()) - safe).parts_meeting(beside);
        let digits = [
            liberties.len().min(3),
            board.captives(mover, index).len().min(3),
            beside.meets(board.in_atari(mover)).into(),
            pressed.map(|chain| board.liberties(chain).len()).fold(4, usize::min),
            chain.meets(safe).into(),
        ];
        let effect = digits.into_iter().fold(0, |effect, digit| 10 * effect + digit as Effect);
        Self { defends, effect, patch: Patch::around(index, board, safe, mover) }
    }

    #[inline]
    pub(super) fn key(self) -> u128 {
        let start = u128::from(self.effect) << 1 | u128::from(self.defends);
        self.patch.0.into_iter().fold(start, |key, bits| key << 32 | u128::from(bits))
    }
}
