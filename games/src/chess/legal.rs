//! A position's legal moves, listed once for the ruling, the agent and the check of its move.

use cozy_chess::{
    BitBoard, Board, CastleRights, File, Piece, PieceMoves, Rank, Square, get_king_moves,
    get_knight_moves,
};

use super::Move;
use super::sliders::{bishop, rook};
use crate::MAX_LEGAL_MOVES;

/// Few positions have more moves. Always handling this many spares a mispredicted branch.
const USUAL: usize = 48;
/// Pads the list, and is never a move's code.
const NONE: u16 = u16::MAX;
const LAST_RANKS: BitBoard = BitBoard(Rank::First.bitboard().0 | Rank::Eighth.bitboard().0);

/// In the order of `cozy-chess`, on which seeded games depend.
#[derive(Clone)]
pub(super) struct Legal {
    codes: [u16; MAX_LEGAL_MOVES + USUAL],
    len: usize,
}

impl Legal {
    pub const NONE: Self = Self { codes: [NONE; _], len: 0 };

    #[inline]
    pub fn codes(&self) -> &[u16] {
        &self.codes[..self.len]
    }

    #[inline]
    pub fn has(&self, mv: Move) -> bool {
        let holds = |codes: &[u16]| codes.iter().fold(false, |found, &code| found | (code == mv.0));
        let found =
            if self.len <= USUAL { holds(&self.codes[..USUAL]) } else { holds(self.codes()) };
        found && mv.0 != NONE
    }

    /// Writes the codes, and others after them.
    #[inline]
    pub fn list(&self, room: &mut [u32]) -> usize {
        let mut write =
            |codes: &[u16]| room.iter_mut().zip(codes).for_each(|(to, &code)| *to = code.into());
        if self.len <= USUAL {
            write(&self.codes[..USUAL])
        } else {
            write(self.codes())
        }
        self.len
    }

    pub fn fill(&mut self, board: &Board, chess960: bool) {
        let (side, mut len) = (board.side_to_move(), 0);
        let king = board.king(side);
        let may_castle = *board.castle_rights(side) != CastleRights::EMPTY;
        let own = |piece| board.colored_pieces(side, piece);
        let steppers = own(Piece::Pawn) | own(Piece::Knight);
        // Checks, pins and castling are left to the library.
        let is_plain =
            !may_castle && (board.checkers() | (board.pinned() & board.colors(side))).is_empty();
        board.generate_moves_for(
            if is_plain { steppers } else { BitBoard::FULL },
            #[inline(always)]
            |moves| {
                len = match moves.piece {
                    Piece::Pawn if moves.to.is_disjoint(LAST_RANKS) => {
                        self.write::<2>(len, moves.from, moves.to)
                    }
                    Piece::Pawn | Piece::King => self.write_special(len, moves, board, chess960),
                    _ => self.write::<8>(len, moves.from, moves.to),
                };
                false
            },
        );
        if is_plain {
            let (occupied, free) = (board.occupied(), !board.colors(side));
            for from in own(Piece::Bishop) {
                len = self.write::<9>(len, from, bishop(from, occupied) & free);
            }
            for from in own(Piece::Rook) {
                len = self.write::<14>(len, from, rook(from, occupied) & free);
            }
            for from in own(Piece::Queen) {
                len = self.write::<12>(
                    len,
                    from,
                    (bishop(from, occupied) | rook(from, occupied)) & free,
                );
            }
            len = self.write::<8>(len, king, get_king_moves(king) & free & !attacked(board));
        }
        self.codes[len..][..USUAL].fill(NONE);
        self.len = len;
    }

    /// Writes plain moves from `len` on, `N` at a time whether there are so many or not.
    #[inline(always)]
    fn write<const N: usize>(&mut self, mut len: usize, from: Square, to: BitBoard) -> usize {
        let (from, mut targets) = ((from as u16) << 6, to.0);
        loop {
            for code in &mut self.codes[len..][..N] {
                *code = from | (targets | 1 << 63).trailing_zeros() as u16;
                len += usize::from(targets != 0);
                targets &= targets.wrapping_sub(1);
            }
            if targets == 0 {
                return len;
            }
        }
    }

    /// Moves that may be promotions or castling.
    #[inline(never)]
    fn write_special(
        &mut self,
        len: usize,
        moves: PieceMoves,
        board: &Board,
        chess960: bool,
    ) -> usize {
        for (code, mv) in self.codes[len..].iter_mut().zip(moves) {
            *code = Move::of(board, mv, chess960).0;
        }
        len + moves.len()
    }
}

/// The squares that the mover's king may not step onto.
#[inline]
fn attacked(board: &Board) -> BitBoard {
    let (side, other) = (board.side_to_move(), !board.side_to_move());
    let blockers = board.occupied() ^ board.king(side).bitboard();
    let theirs = |piece| board.colored_pieces(other, piece);
    let pawns = theirs(Piece::Pawn).0;
    let beside = (pawns & !File::A.bitboard().0) >> 1 | (pawns & !File::H.bitboard().0) << 1;
    let mut all =
        get_king_moves(board.king(other)) | BitBoard(beside.rotate_left([8, 56][other as usize]));
    for from in theirs(Piece::Knight) {
        all |= get_knight_moves(from);
    }
    for from in theirs(Piece::Bishop) | theirs(Piece::Queen) {
        all |= bishop(from, blockers);
    }
    for from in theirs(Piece::Rook) | theirs(Piece::Queen) {
        all |= rook(from, blockers);
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn the_list_is_that_of_cozy_chess_in_its_order() {
        let (mut rng, mut legal) = (Rng::new(1), Legal::NONE);
        for chess960 in [false, true].repeat(40) {
            let start = if chess960 { rng.below(960) as u32 } else { 518 };
            let mut board = Board::chess960_startpos(start);
            for _ in 0..300 {
                let mut moves = Vec::new();
                board.generate_moves(|some| {
                    moves.extend(some);
                    false
                });
                let codes: Vec<u16> =
                    moves.iter().map(|&mv| Move::of(&board, mv, chess960).0).collect();
                legal.fill(&board, chess960);
                assert_eq!(legal.codes(), codes, "{board}");
                let other = rng.below(1 << 12) as u16;
                assert_eq!(legal.has(Move(other)), codes.contains(&other));
                if moves.is_empty() {
                    break;
                }
                board.play_unchecked(rng.pick(&moves));
            }
        }
    }
}
