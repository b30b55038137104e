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

pub struct Side {
    /// Its worth, apart from how it matches the other side's guards.
    placed: Phased,
    counts: [i32; 7],
    /// How strongly it has gathered around the other palace.
    siege: usize,
}

impl Side {
    #[inline(always)]
    pub fn survey(board: &Board, seat: Seat) -> Side {
        let mut side = Side { placed: Phased::default(), counts: [0; 7], siege: 0 };
        // Spelt out, so that each call is compiled for its kind.
        side.add_all(board, Piece { seat, kind: Kind::General });
        side.add_all(board, Piece { seat, kind: Kind::Advisor });
        side.add_all(board, Piece { seat, kind: Kind::Elephant });
        side.add_all(board, Piece { seat, kind: Kind::Horse });
        side.add_all(board, Piece { seat, kind: Kind::Chariot });
        side.add_all(board, Piece { seat, kind: Kind::Cannon });
        side.add_all(board, Piece { seat, kind: Kind::Soldier });
        side
    }

    pub fn count(&self, kind: Kind) -> i32 {
        self.counts[kind.index()]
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
        let siege = self.siege.min(SIEGE.len() - 1);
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

    #[inline(always)]
    fn add_all(&mut self, board: &Board, piece: Piece) {
        for square in board.pieces(piece.seat, piece.kind) {
            let (seen, kind) = (square.seen_by(piece.seat), piece.kind.index());
            let (rank, from_centre) = (seen.rank() as usize, seen.file().abs_diff(4) as usize);
            self.placed += MATERIAL[kind] + PLACEMENT[kind][rank][from_centre];
            self.placed += activity(board, piece, square);
            self.counts[kind] += 1;
            self.siege += match piece.kind {
                Kind::Chariot | Kind::Horse => usize::from(rank >= 5) + usize::from(rank >= 6),
                Kind::Cannon => usize::from(rank >= 7 || from_centre == 0),
                Kind::Soldier => usize::from(rank >= 6 && from_centre <= 2),
                _ => 0,
            };
        }
    }
}

#[inline(always)]
fn activity(board: &Board, piece: Piece, square: Square) -> Phased {
    let mobility = || board.moves_of(piece, square).len();
    match piece.kind {
        Kind::Horse => HORSE_MOBILITY[mobility()],
        Kind::Chariot => CHARIOT_MOBILITY[mobility() / 2] + aim(board, piece, square, 0),
        Kind::Cannon => CANNON_MOBILITY[mobility() / 2] + aim(board, piece, square, 1),
        Kind::General => {
            let far_end = Square::new(square.file(), 9 - 9 * piece.seat.index() as i32);
            let file = between(square, far_end.unwrap_or(square));
            OPEN_GENERAL * i32::from(!file.meets(board.army(piece.seat)))
        }
        _ => Phased::default(),
    }
}

/// For standing on the other general's file or rank, by the pieces in between.
#[inline(always)]
fn aim(board: &Board, piece: Piece, square: Square, table: usize) -> Phased {
    let general = board.general(piece.seat.other());
    let on_rank = square.rank() == general.rank();
    if !on_rank && square.file() != general.file() {
        return Phased::default();
    }
    let screens = (between(square, general) & board.occupied()).take(3).count();
    FACING_GENERAL[table][usize::from(on_rank)][screens]
}
