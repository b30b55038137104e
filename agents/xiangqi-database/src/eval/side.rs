//! What one side's pieces are worth where they stand.

use arena_sdk::Seat;
use arena_sdk::games::xiangqi::{Board, Kind, Piece, Square, between};

use super::phased::Phased;
use super::weights::{
    CANNON_MOBILITY, CHARIOT_MOBILITY, FACING_GENERAL, GUARD_PAIRS, HORSE_MOBILITY, MATERIAL,
    OPEN_GENERAL, PER_MISSING_GUARD, PLACEMENT, SIEGE, SIEGE_PER_MISSING_GUARD,
};

const GUARDS: [Kind; 2] = [Kind::Advisor, Kind::Elephant];
const ATTACKERS: [Kind; 4] = [Kind::Horse, Kind::Chariot, Kind::Cannon, Kind::Soldier];

/// The part of a side's worth that changes only where a move leaves and lands.
#[derive(Clone, Copy, Default)]
pub struct Side {
    placed: Phased,
    counts: [i8; 7],
    /// How strongly it has gathered around the other palace.
    siege: i8,
}

impl Side {
    /// Adds a piece if `change` is 1, and takes it away if that is -1.
    #[inline]
    pub fn update(&mut self, piece: Piece, square: Square, change: i8) {
        let (seen, kind) = (square.seen_by(piece.seat), piece.kind.index());
        let (rank, from_centre) = (seen.rank() as usize, seen.file().abs_diff(4) as usize);
        let runner = i8::from(rank >= 5) + i8::from(rank >= 6);
        let cannon = i8::from((rank >= 7) | (from_centre == 0));
        let soldier = i8::from((rank >= 6) & (from_centre <= 2));
        self.placed += (MATERIAL[kind] + PLACEMENT[kind][rank][from_centre]) * change.into();
        self.counts[kind] += change;
        self.siege += change * [0, 0, 0, runner, runner, cannon, soldier][kind];
    }

    pub fn count(&self, kind: Kind) -> i32 {
        self.counts[kind.index()].into()
    }

    pub fn guards(&self) -> i32 {
        self.count(Kind::Advisor) + self.count(Kind::Elephant)
    }

    /// Chariots count double, and soldiers not at all.
    pub fn force(&self) -> i32 {
        2 * self.count(Kind::Chariot) + self.count(Kind::Horse) + self.count(Kind::Cannon)
    }

    #[inline(always)]
    pub fn worth_against(&self, other: &Side) -> Phased {
        let siege = (self.siege as usize).min(SIEGE.len() - 1);
        let mut worth = self.placed + SIEGE[siege];
        for (index, guard) in GUARDS.into_iter().enumerate() {
            let missing = 2 - other.count(guard);
            worth += GUARD_PAIRS[index] * (self.count(guard) / 2);
            worth += SIEGE_PER_MISSING_GUARD[index] * (missing * siege as i32);
            for (weight, attacker) in PER_MISSING_GUARD[index].into_iter().zip(ATTACKERS) {
                worth += weight * (missing * self.count(attacker));
            }
        }
        worth
    }
}

/// What `seat`'s pieces gain by their freedom and their aim.
#[inline(always)]
pub fn activity(board: &Board, seat: Seat) -> Phased {
    let [horse, chariot, cannon] =
        [Kind::Horse, Kind::Chariot, Kind::Cannon].map(|kind| Piece { seat, kind });
    let general = board.general(seat);
    let far_end = Square::new(general.file(), 9 - 9 * seat.index() as i32).unwrap_or(general);
    let mut worth = OPEN_GENERAL * i32::from(!between(general, far_end).meets(board.army(seat)));
    for square in board.pieces(seat, Kind::Horse) {
        worth += HORSE_MOBILITY[board.mobility(horse, square)];
    }
    for square in board.pieces(seat, Kind::Chariot) {
        worth +=
            CHARIOT_MOBILITY[board.mobility(chariot, square) / 2] + aim(board, chariot, square);
    }
    for square in board.pieces(seat, Kind::Cannon) {
        worth += CANNON_MOBILITY[board.mobility(cannon, square) / 2] + aim(board, cannon, square);
    }
    worth
}

/// For standing on the other general's file or rank, by the pieces in between.
#[inline(always)]
fn aim(board: &Board, piece: Piece, square: Square) -> Phased {
    let general = board.general(piece.seat.other());
    let on_rank = square.rank() == general.rank();
    if !on_rank && square.file() != general.file() {
        return Phased::default();
    }
    let screens = (between(square, general) & board.occupied()).take(3).count();
    FACING_GENERAL[usize::from(piece.kind == Kind::Cannon)][usize::from(on_rank)][screens]
}
