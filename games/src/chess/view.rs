use bytemuck::{Pod, Zeroable};

/// Chess. A square is `rank * 8 + file`, from 0 (`a1`) to 63 (`h8`). A move is
/// `promotion * 4096 + from * 64 + to`, where the promotion is a kind, or 0 for none. Castling is
/// the king's move of two squares, or in Chess960 its move onto its rook. Seat 0 is White.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct ChessView {
    /// Each square: 0 if empty, else 8 for White or 16 for Black, plus the kind: 0 pawn, 1 knight,
    /// 2 bishop, 3 rook, 4 queen, 5 king.
    pub board: [u8; 64],
    /// The files of the rooks that may still castle, or 255: White's short and long, then Black's.
    pub castling: [u8; 4],
    /// The file on which a pawn can be taken en passant, or 255.
    pub en_passant: u8,
    /// The seat whose turn it is.
    pub to_move: u8,
    /// 1 in Chess960, else 0.
    pub chess960: u8,
    /// How many of `history` are in use.
    pub history_len: u8,
    /// Plies since the last capture or pawn move. At 100 the game is drawn.
    pub quiet_plies: u16,
    /// FEN's move number, which grows after each move of Black.
    pub move_number: u16,
    /// The latest moves, oldest first, then zeros. Taking them back gives every position that can
    /// still be repeated.
    pub history: [u16; 100],
}
