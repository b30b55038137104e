//! The 3x3 shapes that play-outs favour: hane, cuts and blocks on the edge (after Gelly et al., 2006).

use std::sync::LazyLock;

use arena_games::Seat;
use arena_games::go::{Board, Points};

use crate::patterns::{Offset, Symmetry};

/// Rows from the top, with the move in the middle. `X` and `O` are the two colours, either way
/// round; `x` is anything but `X`, `o` anything but `O`, `?` anything, and `#` is off the board.
const SHAPES: [&str; 13] = [
    "XOX ... ???",
    "XO. ... ?.?",
    "XO? X.. x.?",
    ".O. X.. ...",
    "XO? O.o ?o?",
    "XO? O.X ???",
    "?X? O.O ooo",
    "OX? o.O ???",
    "X.? O.? ###",
    "OX? X.O ###",
    "?X? x.O ###",
    "?XO x.x ###",
    "?OX X.O ###",
];

/// A bit for each 3x3 neighbourhood: nine bits of black stones, then nine of white, with both set
/// off the board.
pub struct Shapes(Vec<u64>);

impl Shapes {
    pub fn get() -> &'static Shapes {
        static TABLE: LazyLock<Shapes> = LazyLock::new(Shapes::build);
        &TABLE
    }

    fn build() -> Shapes {
        let mut bits = vec![0; (1 << 18) / 64];
        for (shape, symmetry) in
            SHAPES.iter().flat_map(|shape| Symmetry::all().map(move |way| (shape, way)))
        {
            for code in codes(shape, symmetry) {
                for coloured in [code, code >> 9 | (code & 0o777) << 9] {
                    bits[coloured / 64] |= 1 << (coloured % 64);
                }
            }
        }
        Shapes(bits)
    }

    /// Those of the empty `points` where a shape fits.
    #[inline]
    pub fn among<const W: usize>(&self, board: &Board<W>, points: Points<W>) -> Points<W> {
        let [not_black, not_white] =
            Seat::BOTH.map(|seat| (board.empty() | board.stones(seat.other())).words());
        let fits = |&index: &usize| {
            let code = !(window(&not_black, index) | window(&not_white, index) << 9) & 0o777_777;
            self.0[code / 64] >> (code % 64) & 1 == 1
        };
        points.iter().filter(fits).collect()
    }
}

/// Every neighbourhood that a shape stands for.
fn codes(shape: &str, symmetry: Symmetry) -> Vec<usize> {
    const EMPTY: usize = 0;
    const X: usize = 1;
    const O: usize = 1 << 9;
    let symbols = shape.chars().filter(|&symbol| symbol != ' ').zip(0..);
    symbols.fold(vec![0], |codes, (symbol, at)| {
        let Offset { x, y } = symmetry.apply(Offset::new(at % 3 - 1, at / 3 - 1));
        let choices: &[usize] = match symbol {
            'X' => &[X],
            'O' => &[O],
            'x' => &[EMPTY, O, X | O],
            'o' => &[EMPTY, X, X | O],
            '#' => &[X | O],
            '?' => &[EMPTY, X, O, X | O],
            _ => &[EMPTY],
        };
        let shift = 3 * (y + 1) + x + 1;
        codes
            .iter()
            .flat_map(|code| choices.iter().map(move |choice| code | choice << shift))
            .collect()
    })
}

/// The nine bits around `index`.
#[inline]
fn window<const W: usize>(words: &[u64; W], index: usize) -> usize {
    let stride = Points::<W>::STRIDE;
    // Counted from a word of zeros before the first, since the corner may lie below the board.
    let corner = index + 64 - stride - 1;
    let word = |at: usize| u128::from(words.get(at.wrapping_sub(1)).copied().unwrap_or(0));
    let bits = ((word(corner / 64) | word(corner / 64 + 1) << 64) >> (corner % 64)) as u64;
    (bits & 7 | (bits >> stride & 7) << 3 | (bits >> (2 * stride) & 7) << 6) as usize
}
