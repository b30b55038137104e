//! The 3x3 shapes that are favoured before any learning: hane, cuts and blocks on the edge (after
//! Gelly et al., 2006).

use super::CELLS;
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

/// The eight cells of every view that a shape stands for.
pub fn codes() -> impl Iterator<Item = u64> {
    let turned = SHAPES.iter().flat_map(|shape| Symmetry::all().map(move |way| (shape, way)));
    turned
        .flat_map(|(shape, way)| [[2, 3], [3, 2]].map(|stones| spelt_out(shape, way, stones)))
        .flatten()
}

fn spelt_out(shape: &str, way: Symmetry, [x, o]: [u64; 2]) -> Vec<u64> {
    let (empty, edge) = (0, 1);
    (0..8).fold(vec![0], |codes, cell| {
        let offset = way.apply(Offset::new(CELLS[cell].0, CELLS[cell].1));
        let choices: &[u64] = match shape.as_bytes()[(4 * (1 - offset.y) + offset.x + 1) as usize] {
            b'X' => &[x],
            b'O' => &[o],
            b'x' => &[empty, o, edge],
            b'o' => &[empty, x, edge],
            b'#' => &[edge],
            b'?' => &[empty, x, o, edge],
            _ => &[empty],
        };
        let with = |code| choices.iter().map(move |choice| code | choice << (2 * cell));
        codes.into_iter().flat_map(with).collect()
    })
}
