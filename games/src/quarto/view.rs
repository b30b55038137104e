use bytemuck::{Pod, Zeroable};

/// Quarto. Moves 0 to 15 place the piece in hand on cell `4 * row + column`: `a1` is 0, `b1` is 1
/// and `d4` is 15. Moves 16 to 31 give piece `move - 16`, whose bits from the highest are white,
/// tall, hollow and round. At size 2 the cells are 0, 1, 4 and 5, and the pieces 0 to 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct QuartoView {
    /// The piece on each cell, or 255.
    pub cells: [u8; 16],
    /// The empty cells: bit `n` is cell `n`.
    pub empty: u16,
    /// The pieces that are still to be given: bit `n` is piece `n`.
    pub pool: u16,
    /// The piece that must be placed now, or 255 when one must be given.
    pub in_hand: u8,
    /// The side of the board: 2 or 4.
    pub size: u8,
    /// 1 if 2x2 blocks win as well as lines.
    pub squares: u8,
    /// Always 0.
    pub reserved: u8,
}
