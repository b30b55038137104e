//! Quarto as what matters to the result: which lines can still be won, and by which traits.
//!
//! A *trait* is one value of an attribute, so a piece has four of eight. Each line has a byte, with a
//! bit for each trait that all its pieces share. A board has `W` words of such bytes.

use std::array::from_fn;

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

pub type Lines<const W: usize> = [u64; W];

/// For each set of traits, the pieces that have one of them.
static PIECES_WITH: [u16; 256] = {
    let mut pieces = [0; 256];
    let mut at = 0;
    while at < 256 * 16 {
        if traits(at % 16) as usize & (at / 16) != 0 {
            pieces[at / 16] |= 1 << (at % 16);
        }
        at += 1;
    }
    pieces
};

/// Each piece's traits, with a byte for each.
static SPREAD: [u64; 16] = {
    let mut spread = [0; 16];
    let mut at = 0;
    while at < 16 * 8 {
        spread[at / 8] |= (traits(at / 8) as u64 >> (at % 8) & 1) << (8 * (at % 8));
        at += 1;
    }
    spread
};

const fn traits(piece: usize) -> u8 {
    (piece | !piece << 4) as u8
}

/// A variant's lines and its empty board.
pub struct Layout<const W: usize> {
    /// For each cell, the bytes of its lines.
    through: [Lines<W>; 16],
    pub start: Board<W>,
}

impl<const W: usize> Layout<W> {
    /// Each line is a set of cells. `side` is their number, and that of the attributes.
    pub fn new(lines: &[u16], side: usize) -> Self {
        let bytes = |cells: u16| {
            let mut words = [0; W];
            for (at, _) in lines.iter().enumerate().filter(|(_, line)| *line & cells != 0) {
                words[at / 8] |= 0xff << (8 * (at % 8));
            }
            words
        };
        let (all, pieces) = (bytes(u16::MAX), 1 << side);
        let start = Board {
            shared: all.map(|word| word & (EACH_BYTE * 0x11 * (pieces as u64 - 1))),
            // A short line counts as one that has been begun.
            filled: from_fn(|count| if count + side < 4 { all } else { [0; W] }),
            stock: SPREAD[..pieces].iter().sum(),
            planes: 0,
            empty: lines.iter().fold(0, |cells, line| cells | line),
            pool: u16::MAX >> (16 - pieces),
            left: pieces as u32,
        };
        Self { through: from_fn(|cell| bytes(1 << cell)), start }
    }

    /// The position after a placement that wins nothing.
    #[inline]
    pub fn place(&self, board: &Board<W>, piece: usize, cell: usize) -> Board<W> {
        let through = self.through[cell];
        let lacked = EACH_BYTE * u64::from(!traits(piece));
        let [one, two, three] = board.filled;
        let filled = [
            from_fn(|at| one[at] | through[at]),
            from_fn(|at| two[at] | one[at] & through[at]),
            from_fn(|at| three[at] | two[at] & through[at]),
        ];
        let stock = board.stock - SPREAD[piece];
        // A line is dead for a trait once too few pieces with it remain.
        let supply = [4, 3, 2, 1].map(|count| at_least(stock, count));
        let supplied = |at: usize| {
            (0..3).fold(supply[0], |all, count| all | supply[count + 1] & filled[count][at])
        };
        Board {
            shared: from_fn(|at| board.shared[at] & !(through[at] & lacked) & supplied(at)),
            filled,
            stock,
            planes: board.planes | spread_over_planes(piece) << cell,
            empty: board.empty & !(1 << cell),
            pool: board.pool & !(1 << piece),
            left: board.left - 1,
        }
    }

    /// The traits that are alive in the lines through a cell. Two empty cells that agree are alike.
    #[inline]
    pub fn role(&self, board: &Board<W>, cell: usize) -> Lines<W> {
        from_fn(|at| board.shared[at] & self.through[cell][at])
    }

    /// One empty cell of each role.
    #[inline]
    pub fn distinct_cells(&self, board: &Board<W>) -> u16 {
        let (mut roles, mut count, mut cells) = ([[0; W]; 16], 0, 0);
        for cell in members(board.empty) {
            let role = self.role(board, cell);
            if !roles[..count].contains(&role) {
                roles[count] = role;
                count += 1;
                cells |= 1 << cell;
            }
        }
        cells
    }
}

/// A position in which no piece has been given yet.
#[derive(Clone, Copy)]
pub struct Board<const W: usize> {
    pub shared: Lines<W>,
    /// The lines with at least one, two and three pieces.
    filled: [Lines<W>; 3],
    /// For each trait, a byte that counts the pool's pieces with it.
    stock: u64,
    /// For each attribute, 16 bits for the cells whose pieces have it.
    pub planes: u64,
    pub empty: u16,
    pub pool: u16,
    /// The number of empty cells.
    pub left: u32,
}

impl<const W: usize> Board<W> {
    /// The pool's pieces that complete no line.
    #[inline]
    pub fn safe_pieces(&self) -> u16 {
        let threats = any_byte::<W>(from_fn(|at| self.shared[at] & self.filled[2][at]));
        self.pool & !PIECES_WITH[usize::from(threats)]
    }

    /// The attributes by which a line can still be won. Pieces that agree in them are alike.
    #[inline]
    pub fn live_attributes(&self) -> usize {
        let live = usize::from(any_byte(self.shared));
        (live | live >> 4) & 15
    }

    /// The traits alive in lines of exactly two pieces, and in those of three.
    #[inline]
    pub fn live_traits(&self) -> [i32; 2] {
        let [_, two, three] = self.filled;
        let count = |lines: Lines<W>| {
            (0..W).map(|at| (self.shared[at] & lines[at]).count_ones()).sum::<u32>()
        };
        [count(from_fn(|at| two[at] & !three[at])) as i32, count(three) as i32]
    }
}

/// A piece's attributes in the four planes, at cell 0.
#[inline]
fn spread_over_planes(piece: usize) -> u64 {
    (piece as u64 * 0x0000_2000_4000_8001) & 0x0001_0001_0001_0001
}

/// The traits whose count in `stock` is at least `count`, in every byte.
#[inline]
fn at_least(stock: u64, count: u64) -> u64 {
    let flags = (stock + EACH_BYTE * (0x80 - count)) >> 7 & EACH_BYTE;
    (flags.wrapping_mul(0x0102_0408_1020_4080) >> 56) * EACH_BYTE
}

#[inline]
fn any_byte<const W: usize>(lines: Lines<W>) -> u8 {
    let word = lines.iter().fold(0, |all, word| all | word);
    [32, 16, 8].iter().fold(word, |word, shift| word | word >> shift) as u8
}

#[inline]
pub fn members(mut set: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}
