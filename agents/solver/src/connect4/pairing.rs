//! Proofs without search: the seat that has just moved answers each disc from a fixed pair of cells.
//!
//! The *follower* plays on top of the *leader's* disc, and so gets every other row. A playable cell of
//! the follower's rows has no cell below to pair with, so these *bases* are paired with each other.
//! In Allis's terms these are the rules claimeven, baseinverse and aftereven.

use super::board::{
    BOARD, BOTTOM, Board, ODD_ROWS, STEPS, column, column_of, each_cell, fours, has_four, line,
};
use crate::value::Value;

/// Whether following up is sure to bring `goal` to the seat that is not to move, which has `threats`.
#[inline]
pub fn follower_reaches(board: Board, threats: u64, goal: Value) -> bool {
    let (empty, playable) = (board.empty(), board.playable());
    if board.first_seat_moves() {
        let gained = empty & !ODD_ROWS & !playable;
        return (goal == Value::Draw || has_four(board.other | gained))
            && stops_every_line(board, empty, ODD_ROWS);
    }
    // The first seat follows only with a threat in an odd row. It takes that column's odd rows, and
    // the leader must in the end play below the threat.
    each_cell(threats & ODD_ROWS & !playable).any(|threat| {
        let column = column(column_of(threat));
        stops_every_line(board, empty & !(column & threat.wrapping_neg()), ODD_ROWS ^ column)
    })
}

/// Whether the leader gets no four, if the `open` cells are filled and it has `leader_rows`.
#[inline]
fn stops_every_line(board: Board, open: u64, leader_rows: u64) -> bool {
    let bases = board.playable() & open & !leader_rows;
    let leader = open & leader_rows | bases;
    let follower = open ^ leader;
    let (mut unpaired, mut pairs) = (bases, [u64::MAX; 3]);
    let mut paired = 0;
    for step in STEPS {
        for start in each_cell(fours(board.own | leader, step)) {
            let needed = line(start, step) & leader;
            // The follower's cells below are filled first, and may end the game.
            if has_four(board.other | follower & below(needed))
                || pairs.iter().any(|pair| pair & !needed == 0)
            {
                continue;
            }
            let mut free = each_cell(needed & unpaired);
            let (Some(one), Some(other)) = (free.next(), free.next()) else { return false };
            pairs[paired] = one | other;
            paired += 1;
            unpaired ^= one | other;
        }
    }
    true
}

/// The cells themselves, and all below them.
#[inline]
fn below(mut cells: u64) -> u64 {
    cells |= cells >> 1 & BOARD;
    cells |= cells >> 2 & (BOTTOM * 0b1111);
    cells | cells >> 4 & (BOTTOM * 0b11)
}
