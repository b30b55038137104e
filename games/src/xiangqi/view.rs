use bytemuck::{Pod, Zeroable};

/// Xiangqi. A point is `rank * 9 + file`, from 0 (`a0`, at Red's left) to 89 (`i9`). A move is
/// `from * 256 + to`, so `h2e2` is 25 * 256 + 22. Seat 0 is Red.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct XiangqiView {
    /// Each point: 0 if empty, else 8 for Red or 16 for Black, plus the kind: 0 general,
    /// 1 advisor, 2 elephant, 3 horse, 4 chariot, 5 cannon, 6 soldier.
    pub board: [u8; 90],
    /// The seat whose turn it is.
    pub to_move: u8,
    /// How many of `history` are in use.
    pub history_len: u8,
    /// Plies since the last capture. At 120 the game is drawn.
    pub quiet_plies: u16,
    /// FEN's move number, which grows after each move of Black.
    pub move_number: u16,
    /// The moves since the last capture or the game's start, oldest first, then zeros. Taking
    /// them back gives every position that can still be repeated.
    pub history: [u16; 120],
}
