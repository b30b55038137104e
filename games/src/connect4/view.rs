use bytemuck::{Pod, Zeroable};

/// Connect Four. A move is a column from 0 to 6, from the left, written `1` to `7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct ConnectFourView {
    /// Each seat's discs: bit `7 * column + row`, with rows 0 to 5 from the bottom.
    pub discs: [u64; 2],
}
