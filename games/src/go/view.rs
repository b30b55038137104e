use bytemuck::{Pod, Zeroable};

/// Go. A move is `19 * row + column` on a board of any size, or 361 to pass. Rows count from 0 at
/// the bottom and columns from 0 at the left, so `a1` is 0, `b1` is 1 and `a2` is 19.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct GoView {
    /// What White adds to its area: a multiple of 0.5.
    pub komi: f32,
    /// Moves so far, passes included. The game ends at `4 * size * size`.
    pub moves_played: u16,
    /// The last move, or 65535 before the first.
    pub last_move: u16,
    /// The point where the seat to move may not retake a ko, or 65535. Superko can bar other points
    /// too: the legal moves have the last word.
    pub ko: u16,
    /// The length of a side, from 5 to 19.
    pub size: u8,
    /// The seat whose turn it is: 0 for Black, 1 for White.
    pub to_move: u8,
    /// The passes that have just been played in a row. Two end the game.
    pub passes: u8,
    /// Always 0.
    pub reserved: [u8; 2],
    /// Each point by its move: 0 if empty or off the board, 1 for a black stone, 2 for a white one.
    pub points: [u8; 361],
}
