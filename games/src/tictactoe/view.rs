use bytemuck::{Pod, Zeroable};

/// Tic-tac-toe. A move is a cell from 0 to 8, row by row, written `1` to `9`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct TicTacToeView {
    /// The cells that each seat has marked: bit `n` is cell `n`. Seat 0 plays `x`.
    pub marks: [u16; 2],
}
