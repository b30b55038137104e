//! Finds lines for all attributes at once.
//!
//! A word holds four 16-bit boards, one for each attribute. One word marks the pieces that have
//! the attribute, and a second those that lack it.

use super::{Cell, Piece, QuartoOptions, Size};

/// Multiplying a board by this repeats it for each attribute.
const EACH: u64 = 0x0001_0001_0001_0001;
const DIAGONALS: u64 = 0x9669 * EACH;
/// The lower left cells of the 2x2 blocks.
const BLOCK_CORNERS: u64 = 0x0777 * EACH;
/// For each attribute, the pieces that have it.
const PIECES_WITH: [u16; 4] = [0xaaaa, 0xcccc, 0xf0f0, 0xff00];

/// A set of cells for each value of each attribute.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Planes {
    pub(super) with: u64,
    pub(super) without: u64,
}

impl Planes {
    /// `cells` in the planes that `piece` belongs to.
    #[inline]
    fn of(piece: Piece, cells: u16) -> Self {
        let with = (piece.index() as u64 * 0x0000_2000_4000_8001) & EACH;
        Self { with: with * u64::from(cells), without: (with ^ EACH) * u64::from(cells) }
    }

    #[inline]
    pub(super) fn add(&mut self, piece: Piece, cell: Cell) {
        let added = Self::of(piece, cell.bit());
        self.with |= added.with;
        self.without |= added.without;
    }

    pub(super) fn cleared(self, cell: Cell) -> Self {
        let others = !(EACH << cell.index());
        Self { with: self.with & others, without: self.without & others }
    }

    #[inline]
    pub(super) fn has_line(self, options: QuartoOptions) -> bool {
        match options.size {
            Size::Four => lines(self.with, options) | lines(self.without, options) != 0,
            Size::Two => [self.with, self.without].into_iter().any(|w| w & small_gaps(w) != 0),
        }
    }

    #[inline]
    pub(super) fn threats(self, empty: u16, options: QuartoOptions) -> Threats {
        let open = |word| {
            let gaps = match options.size {
                Size::Four => gaps(word, options),
                Size::Two => small_gaps(word),
            };
            gaps & (u64::from(empty) * EACH)
        };
        Threats(Planes { with: open(self.with), without: open(self.without) })
    }
}

/// The lines that lack only one piece.
#[derive(Clone, Copy, Debug)]
pub struct Threats(Planes);

impl Threats {
    /// The empty cells on which `piece` wins: bit `n` is cell `n`.
    #[inline]
    pub fn winning_cells(self, piece: Piece) -> u16 {
        let own = Planes::of(piece, u16::MAX);
        let cells = self.0.with & own.with | self.0.without & own.without;
        let halves = cells | cells >> 32;
        (halves | halves >> 16) as u16
    }

    /// The pieces, used or not, that win on some cell: bit `n` is piece `n`.
    #[inline]
    pub fn winning_pieces(self) -> u16 {
        PIECES_WITH.iter().enumerate().fold(0, |found, (attribute, &pieces)| {
            let open = |word: u64| u16::from((word >> (16 * attribute)) as u16 != 0).wrapping_neg();
            found | pieces & open(self.0.with) | !pieces & open(self.0.without)
        })
    }
}

/// One bit for each whole line.
#[inline]
fn lines(word: u64, options: QuartoOptions) -> u64 {
    let run = |step: u32, starts: u64| {
        let pairs = word & word >> step;
        pairs & pairs >> (2 * step) & (starts * EACH)
    };
    let pairs = word & word >> 1;
    let blocks = if options.squares { pairs & pairs >> 4 & BLOCK_CORNERS } else { 0 };
    run(1, 0x1111) | run(4, 0x000f) | run(5, 0x0001) | run(3, 0x0008) | blocks
}

/// Moves each cell `n` to cell `n ^ step`, for a `step` of 1, 2, 4 or 8.
#[inline]
fn exchange(word: u64, step: u32) -> u64 {
    let lower = u64::MAX / ((1 << step) + 1);
    (word & lower) << step | word >> step & lower
}

/// The cells whose three partners in some line are all marked.
///
/// The partners of cell `n` are `n ^ a`, `n ^ b` and `n ^ a ^ b`, where `a` and `b` are 1 and 2
/// in a row, 4 and 8 in a column, and 5 and 10 in a diagonal.
#[inline]
fn gaps(word: u64, options: QuartoOptions) -> u64 {
    let (beside, above) = (exchange(word, 1), exchange(word, 4));
    let across = exchange(beside, 4);
    let rows = beside & exchange(word & beside, 2);
    let columns = above & exchange(word & above, 8);
    let diagonals = across & exchange(exchange(word & across, 2), 8) & DIAGONALS;
    rows | columns | diagonals | if options.squares { block_gaps(word) } else { 0 }
}

#[inline]
fn block_gaps(word: u64) -> u64 {
    let [a, b, c, d] = [0, 1, 4, 5].map(|offset| word >> offset & BLOCK_CORNERS);
    b & c & d | (a & c & d) << 1 | (a & b & d) << 4 | (a & b & c) << 5
}

/// At size 2 any other cell is a partner, and only two attributes count.
#[inline]
fn small_gaps(word: u64) -> u64 {
    let beside = exchange(word, 1);
    (beside | exchange(word | beside, 4)) & 0x0033_0033
}
