//! Connect Four as bitboards, in the layout of the game's view: bit `7 * column + row`.

pub const BOTTOM: u64 = 0x0408_1020_4081;
pub const BOARD: u64 = BOTTOM * 0b11_1111;
/// Rows 1, 3 and 5, counted from the bottom.
pub const ODD_ROWS: u64 = BOTTOM * 0b01_0101;
/// From a cell to the next of a line: across, along both diagonals, and up.
pub const STEPS: [u32; 4] = [7, 6, 8, 1];

#[derive(Clone, Copy, Default)]
pub struct Board {
    /// The discs of the seat to move.
    pub own: u64,
    pub other: u64,
    pub discs: u32,
}

impl Board {
    /// From each seat's discs.
    pub fn new([first, second]: [u64; 2]) -> Self {
        let discs = (first | second).count_ones();
        let (own, other) = if discs % 2 == 0 { (first, second) } else { (second, first) };
        Self { own, other, discs }
    }

    #[inline]
    pub fn first_seat_moves(self) -> bool {
        self.discs.is_multiple_of(2)
    }

    #[inline]
    pub fn empty(self) -> u64 {
        BOARD ^ self.own ^ self.other
    }

    #[inline]
    pub fn playable(self) -> u64 {
        ((self.own | self.other) + BOTTOM) & BOARD
    }

    #[inline]
    pub fn after(self, cell: u64) -> Self {
        Self { own: self.other, other: self.own | cell, discs: self.discs + 1 }
    }

    /// The playable cells after which the opponent, who has these `threats`, can't win at once.
    #[inline]
    pub fn safe_moves(self, threats: u64) -> u64 {
        let playable = self.playable();
        let forced = playable & threats;
        let moves = if forced == 0 { playable } else { forced };
        if forced & forced.wrapping_sub(1) == 0 { moves & !(threats >> 1) } else { 0 }
    }

    /// A number of 49 bits that no other position has.
    #[inline]
    pub fn key(self) -> u64 {
        self.own + (self.own | self.other) + BOTTOM
    }

    /// The same for the position and its mirror image.
    #[inline]
    pub fn canonical_key(self) -> u64 {
        let key = self.key();
        key.min((0..7).fold(0, |mirrored, at| mirrored << 7 | key >> (7 * at) & 0x7f))
    }
}

/// The column of a cell.
#[inline]
pub fn column_of(cell: u64) -> usize {
    cell.trailing_zeros() as usize / 7
}

#[inline]
pub fn column(index: usize) -> u64 {
    0b11_1111 << (7 * index)
}

/// The lowest cell of each line of four that runs by `step`.
#[inline]
pub fn fours(cells: u64, step: u32) -> u64 {
    let pairs = cells & cells >> step;
    pairs & pairs >> (2 * step)
}

/// The four cells from `start` on.
#[inline]
pub fn line(start: u64, step: u32) -> u64 {
    start * (1 | 1 << step | 1 << (2 * step) | 1 << (3 * step))
}

#[inline]
pub fn has_four(cells: u64) -> bool {
    STEPS.iter().fold(0, |found, &step| found | fours(cells, step)) != 0
}

/// The cells of `empty` that would complete a line of `discs`.
#[inline]
pub fn threats(discs: u64, empty: u64) -> u64 {
    let gaps = |step: u32| {
        let (before, after) = (discs << step, discs >> step);
        before & discs << (2 * step) & (discs << (3 * step) | after)
            | after & discs >> (2 * step) & (discs >> (3 * step) | before)
    };
    (discs << 1 & discs << 2 & discs << 3 | gaps(6) | gaps(7) | gaps(8)) & empty
}

/// Each cell of a set, as a set of its own.
#[inline]
pub fn each_cell(mut cells: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let lowest = cells & cells.wrapping_neg();
        cells ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}
