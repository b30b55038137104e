//! Alpha-beta search with a null window: does the seat to move reach a goal?

use super::board::{Board, each_cell, has_four, threats};
use super::order::promise;
use super::pairing::follower_reaches;
use crate::search::{Proof, Search};
use crate::value::Value;

/// Later positions seldom meet their mirror images.
const MIRRORED_DISCS: u32 = 16;

/// A position in which the seat to move can't win at once.
#[derive(Clone, Copy, Default)]
struct Node {
    board: Board,
    /// Those that don't lose at once.
    moves: u64,
    key: u64,
}

pub fn reaches(board: Board, goal: Value, search: &mut Search) -> Proof {
    if threats(board.own, board.playable()) != 0 {
        return Ok(true);
    }
    let moves = board.safe_moves(threats(board.other, board.empty()));
    if moves == 0 {
        return Ok(false);
    }
    prove(Node { board, moves, key: key(board) }, goal, search)
}

#[inline]
fn key(board: Board) -> u64 {
    if board.discs <= MIRRORED_DISCS { board.canonical_key() } else { board.key() }
}

fn prove(node: Node, goal: Value, search: &mut Search) -> Proof {
    search.visit()?;
    let board = node.board;
    if board.discs >= 40 {
        return Ok(goal == Value::Draw);
    }
    if goal == Value::Win && !has_four(board.own | board.empty()) {
        return Ok(false);
    }
    if let Some(known) = search.table.get(node.key, goal) {
        return Ok(known);
    }
    let start = search.nodes();
    let reached = try_moves(node, goal, search)?;
    search.table.set(node.key, goal, reached, search.nodes() - start);
    Ok(reached)
}

#[inline]
fn try_moves(Node { board, moves, .. }: Node, goal: Value, search: &mut Search) -> Proof {
    let (mut children, mut count) = ([(Node::default(), 0); 7], 0);
    for cell in each_cell(moves) {
        let next = board.after(cell);
        let threats = threats(next.other, next.empty());
        let moves = next.safe_moves(threats);
        if moves == 0 || follower_reaches(next, threats, goal) {
            return Ok(true);
        }
        children[count] = (Node { board: next, moves, key: key(next) }, threats);
        count += 1;
    }
    let children = &children[..count];
    search.table.prefetch(children.iter().map(|(child, _)| child.key));

    // A child that is already refuted ends the search before any other is begun.
    let (mut ranks, mut open) = ([0; 7], 0);
    for (index, &(child, threats)) in children.iter().enumerate() {
        match search.table.get(child.key, goal.denial()) {
            Some(false) => return Ok(true),
            Some(true) => {}
            None => {
                let score = if count == 1 { 0 } else { promise(board, child.board, threats) };
                ranks[open] = !(score << 3 | index as i32);
                open += 1;
            }
        }
    }
    ranks[..open].sort_unstable();
    for rank in &ranks[..open] {
        if !prove(children[(!rank & 7) as usize].0, goal.denial(), search)? {
            return Ok(true);
        }
    }
    Ok(false)
}
