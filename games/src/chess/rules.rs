//! What the library's board leaves to its users.

use cozy_chess::{BitBoard, Board, Color, File, Piece, Rank, Square, get_pawn_attacks};

/// The file of a capture en passant, if one is legal. Only then does it tell positions apart.
#[inline]
pub(super) fn en_passant(board: &Board) -> Option<File> {
    let (file, mover) = (board.en_passant()?, board.side_to_move());
    let to = Square::new(file, Rank::Sixth.relative_to(mover));
    let pawns = get_pawn_attacks(to, !mover) & board.colored_pieces(mover, Piece::Pawn);
    board.generate_moves_for(pawns, |moves| moves.to.has(to)).then_some(file)
}

#[inline]
pub(super) fn key(board: &Board) -> u64 {
    if en_passant(board).is_some() { board.hash() } else { board.hash_without_ep() }
}

/// Whether the pieces allow `side` a mate, with whatever help from the other side.
#[inline]
pub(super) fn can_mate(board: &Board, side: Color) -> bool {
    let [pawns, knights, bishops, rooks, queens, kings] = Piece::ALL.map(|it| board.pieces(it));
    let (own, other) = (board.colors(side) & !kings, board.colors(!side) & !kings);
    if !own.is_disjoint(pawns | rooks | queens) {
        true
    } else if !own.is_disjoint(knights) {
        // A lone knight needs the king hemmed in, and a queen beside it could always take.
        own.len() > 1 || !other.is_subset(queens)
    } else {
        let on_one_colour = bishops.is_disjoint(BitBoard::DARK_SQUARES)
            || bishops.is_disjoint(BitBoard::LIGHT_SQUARES);
        !(own.is_empty() || on_one_colour && (pawns | knights).is_empty())
    }
}

pub(super) fn perft(board: &Board, depth: u32) -> u64 {
    if depth == 0 {
        return 1;
    }
    let mut nodes = 0;
    board.generate_moves(|moves| {
        if depth == 1 {
            nodes += moves.len() as u64;
            return false;
        }
        for mv in moves {
            let mut next = board.clone();
            next.play_unchecked(mv);
            nodes += perft(&next, depth - 1);
        }
        false
    });
    nodes
}
