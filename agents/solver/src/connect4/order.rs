//! Which move to search first. The weights were fitted to make proofs of random openings small.

use super::board::{Board, ODD_ROWS, STEPS, column_of, each_cell, fours, line, threats};

/// A threat in the rows that its seat gets when the board fills up.
const GOOD_THREAT: i32 = 56;
const OTHER_THREAT: i32 = 18;
/// A threat that must be answered at once leaves one reply to search.
const FORCING: i32 = 50;
/// A disc below one's own threat lets the opponent block it.
const WASTED_THREAT: i32 = -60;
const STEP_FROM_THE_MIDDLE: i32 = -6;
/// For each open line through the cell, by the discs that it holds.
const OWN_LINE: [i32; 4] = [2, 10, 2, 0];
const BLOCKED_LINE: [i32; 4] = [0, 3, 8, 0];

/// How well the move from `before` to `after` looks, if it leaves the mover with `made` as threats.
#[inline]
pub fn promise(before: Board, after: Board, made: u64) -> i32 {
    let cell = after.other ^ before.own;
    let own_rows = if before.first_seat_moves() { ODD_ROWS } else { !ODD_ROWS };
    let later = made & !after.playable();
    let weigh = |cells, weight| each_cell(cells).map(|_| weight).sum::<i32>();
    weigh(later & own_rows, GOOD_THREAT)
        + weigh(later & !own_rows, OTHER_THREAT)
        + FORCING * i32::from(made != later)
        + WASTED_THREAT * i32::from(threats(before.own, made & cell << 1) != 0)
        + STEP_FROM_THE_MIDDLE * column_of(cell).abs_diff(3) as i32
        + open_lines(cell, before.own, before.empty(), OWN_LINE)
        + open_lines(cell, before.other, before.empty(), BLOCKED_LINE)
}

/// Weighs the rows and diagonals through `cell` that the owner of `discs` can still fill.
#[inline]
fn open_lines(cell: u64, discs: u64, empty: u64, weights: [i32; 4]) -> i32 {
    let along = |&step: &u32| {
        let starts = cell | cell >> step | cell >> (2 * step) | cell >> (3 * step);
        let held = |start| (line(start, step) & discs).count_ones() as usize;
        each_cell(fours(discs | empty, step) & starts).map(|at| weights[held(at)]).sum::<i32>()
    };
    STEPS[..3].iter().map(along).sum()
}
