//! Boards as numbers, and their eight symmetries.

use arena_sdk::games::tictactoe::TicTacToeView;

pub const CELLS: usize = 9;
const MARKS: [char; 3] = ['.', 'x', 'o'];

/// Where each cell goes under each rotation and reflection. The identity is first.
const SYMMETRIES: [[usize; CELLS]; 8] = [
    [0, 1, 2, 3, 4, 5, 6, 7, 8],
    [2, 5, 8, 1, 4, 7, 0, 3, 6],
    [8, 7, 6, 5, 4, 3, 2, 1, 0],
    [6, 3, 0, 7, 4, 1, 8, 5, 2],
    [2, 1, 0, 5, 4, 3, 8, 7, 6],
    [0, 3, 6, 1, 4, 7, 2, 5, 8],
    [6, 7, 8, 3, 4, 5, 0, 1, 2],
    [8, 5, 2, 7, 4, 1, 6, 3, 0],
];

/// For each set of cells and each symmetry, the base-3 number with a 1 at each cell's image.
static IMAGES: [[u16; 8]; 512] = {
    let mut images = [[0; 8]; 512];
    let mut at = 0;
    while at < 512 * 8 * CELLS {
        let (cells, symmetry, cell) = (at / (8 * CELLS), at / CELLS % 8, at % CELLS);
        let digit = (cells >> cell & 1) as u16;
        images[cells][symmetry] += digit * 3u16.pow(SYMMETRIES[symmetry][cell] as u32);
        at += 1;
    }
    images
};

/// A board as a base-3 number: cell `n` is digit `n`, with 1 for `x` and 2 for `o`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board(pub usize);

impl Board {
    pub const COUNT: usize = 3usize.pow(CELLS as u32);

    /// With `fold`, the least of the eight images stands for them all.
    pub fn new(view: TicTacToeView, fold: bool) -> Board {
        let [x, o] = view.marks.map(|cells| &IMAGES[usize::from(cells)]);
        let images = (0..if fold { 8 } else { 1 }).map(|symmetry| x[symmetry] + 2 * o[symmetry]);
        Board(images.fold(u16::MAX, u16::min).into())
    }

    /// Nine of `x`, `o` and `.`, row by row.
    pub fn text(self) -> String {
        (0..CELLS as u32).map(|cell| MARKS[self.0 / 3usize.pow(cell) % 3]).collect()
    }

    pub fn parse(text: &str) -> Option<Board> {
        if text.len() != CELLS {
            return None;
        }
        let mut digits = text.chars().rev().map(|mark| MARKS.iter().position(|&m| m == mark));
        digits.try_fold(0, |number, digit| Some(3 * number + digit?)).map(Board)
    }
}
