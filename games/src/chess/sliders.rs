//! Where bishops, rooks and queens reach, by hyperbola quintessence. The magic bitboards of
//! `cozy-chess` need a table that does not fit a processor's cache.

use cozy_chess::{BitBoard, File, Square, get_rook_moves_const};

/// A rook's reach along a rank, by its file and by what stands on the six inner squares.
static ALONG_RANK: [[u8; 64]; 8] = {
    let (mut reach, mut index) = ([[0; 64]; 8], 0);
    while index < 8 * 64 {
        let (file, inner) = (index / 64, index % 64);
        reach[file][inner] =
            get_rook_moves_const(Square::ALL[file], BitBoard(2 * inner as u64)).0 as u8;
        index += 1;
    }
    reach
};

/// Each square's two diagonals, without the square.
static DIAGONALS: [[u64; 2]; 64] = {
    let (mut diagonals, mut index) = ([[0; 2]; 64], 0);
    while index < 64 * 64 {
        let (from, to) = (index / 64, index % 64);
        if from != to && usize::abs_diff(from % 8, to % 8) == usize::abs_diff(from / 8, to / 8) {
            diagonals[from][((from % 8 < to % 8) == (from < to)) as usize] |= 1 << to;
        }
        index += 1;
    }
    diagonals
};

#[inline]
pub(super) fn bishop(from: Square, occupied: BitBoard) -> BitBoard {
    let [one, other] = DIAGONALS[from as usize];
    BitBoard(along(one, from, occupied) | along(other, from, occupied))
}

#[inline]
pub(super) fn rook(from: Square, occupied: BitBoard) -> BitBoard {
    let (file, first) = (from as usize % 8, from as usize & 56);
    let rank = ALONG_RANK[file][(occupied.0 >> first) as usize >> 1 & 63];
    let line = File::A.bitboard().0 << file ^ from.bitboard().0;
    BitBoard(along(line, from, occupied) | u64::from(rank) << first)
}

/// `line` has at most one square on each rank.
#[inline]
fn along(line: u64, from: Square, occupied: BitBoard) -> u64 {
    let (blockers, piece) = (occupied.0 & line, from.bitboard().0);
    let down = blockers.swap_bytes().wrapping_sub(piece.swap_bytes()).swap_bytes();
    (blockers.wrapping_sub(piece) ^ down) & line
}
