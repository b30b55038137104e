//! The order in which moves are tried.

use arena_sdk::games::MoveCode;
use arena_sdk::games::xiangqi::{Move, Moves, Square};
use arrayvec::ArrayVec;

use super::exchange::{gains, worth};
use super::node::Node;
use crate::value::MAX_PLY;

/// Each piece on each point.
const ARRIVALS: usize = 14 * Square::COUNT;

/// Records stay within this, either way.
const MAX_RECORD: i32 = 8192;

const LOSING_CAPTURE: i32 = -MAX_RECORD;
const KILLER: i32 = 2 * MAX_RECORD + 2;

/// Which quiet moves have caused cutoffs in this game.
pub struct Experience {
    killers: [[Move; 2]; MAX_PLY],
    /// By seat, origin and destination.
    records: Vec<i16>,
    /// By the point that the last move reached, and the reply's piece and destination.
    replies: Vec<i16>,
}

impl Default for Experience {
    fn default() -> Self {
        Experience {
            killers: [[Move::NONE; 2]; MAX_PLY],
            records: vec![0; 2 * Square::COUNT * Square::COUNT],
            replies: vec![0; Square::COUNT * ARRIVALS],
        }
    }
}

impl Experience {
    /// How well a quiet move has done, within twice [`MAX_RECORD`].
    #[inline]
    pub fn record(&self, node: &Node, mv: Move) -> i32 {
        let (record, reply) = indices(node, mv);
        i32::from(self.records[record]) + i32::from(self.replies[reply])
    }

    /// Notes that `best` caused a cutoff after `failed` had not.
    pub fn reward(&mut self, node: &Node, depth: i32, best: Move, failed: &[Move]) {
        let killers = &mut self.killers[node.ply];
        if killers[0] != best {
            *killers = [best, killers[0]];
        }
        let bonus = (150 * depth - 50).min(1200);
        for (mv, change) in failed.iter().map(|&mv| (mv, -bonus)).chain([(best, bonus)]) {
            let (record, reply) = indices(node, mv);
            for entry in [&mut self.records[record], &mut self.replies[reply]] {
                *entry += (change - i32::from(*entry) * change.abs() / MAX_RECORD) as i16;
            }
        }
    }

    #[inline]
    fn priority(&self, node: &Node, mv: Move) -> i32 {
        match self.killers[node.ply].iter().position(|&killer| killer == mv) {
            Some(age) => KILLER - age as i32,
            None => self.record(node, mv),
        }
    }
}

#[inline]
fn indices(node: &Node, mv: Move) -> (usize, usize) {
    let (seat, to) = (node.board.to_move().index(), mv.to().index());
    let kind = node.board.piece(mv.from()).map_or(0, |piece| piece.kind.index());
    let record = (seat * Square::COUNT + mv.from().index()) * Square::COUNT + to;
    (record, node.last_move.to().index() * ARRIVALS + (seat * 7 + kind) * Square::COUNT + to)
}

/// Hands out a node's legal moves, best first. Most nodes need only the first few, so each
/// group is generated when it is reached.
pub struct Picker {
    stage: Stage,
    hint: Move,
    wanted: Wanted,
    /// Each move's priority above its code, with the best last.
    waiting: ArrayVec<i32, { Moves::CAPACITY }>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    All,
    /// Of the quiet moves, only those that give check.
    CapturesAndChecks,
    /// Only captures that lose no material.
    SoundCaptures,
}

#[derive(PartialEq)]
enum Stage {
    Start,
    Hint,
    SoundCaptures,
    Rest,
}

impl Picker {
    /// `hint` comes first, if it is legal.
    #[inline]
    pub fn new(hint: Move, wanted: Wanted) -> Picker {
        Picker { stage: Stage::Start, hint, wanted, waiting: ArrayVec::new() }
    }

    /// Leaves out, from now on, the quiet moves that give no check.
    pub fn skip_dull_moves(&mut self, node: &Node) {
        if self.wanted == Wanted::All {
            self.wanted = Wanted::CapturesAndChecks;
            self.waiting.retain(|entry| {
                node.is_capture(unpack(*entry)) || node.board.gives_check(unpack(*entry))
            });
        }
    }

    #[inline]
    pub fn next(&mut self, node: &Node, experience: &Experience) -> Option<Move> {
        if self.stage == Stage::Start {
            self.stage = Stage::Hint;
            if self.hint != Move::NONE && node.board.is_legal(self.hint) {
                return Some(self.hint);
            }
        }
        if self.stage == Stage::Hint {
            self.stage = Stage::SoundCaptures;
            self.add_captures(node);
        }
        if self.stage == Stage::SoundCaptures && self.waiting.last().is_none_or(|&best| best < 0) {
            if self.wanted == Wanted::SoundCaptures {
                return None;
            }
            self.stage = Stage::Rest;
            self.add_quiet_moves(node, experience);
        }
        self.waiting.pop().map(unpack)
    }

    fn add_captures(&mut self, node: &Node) {
        let board = &node.board;
        for &mv in board.candidate_captures().iter() {
            let gain = worth(board, mv.to()) * 4 - worth(board, mv.from()) / 64;
            self.add(node, mv, gain + if gains(board, mv, 0) { 0 } else { LOSING_CAPTURE });
        }
        self.waiting.sort_unstable();
    }

    fn add_quiet_moves(&mut self, node: &Node, experience: &Experience) {
        for &mv in node.board.candidate_moves().iter() {
            if !node.is_capture(mv) && (self.wanted == Wanted::All || node.board.gives_check(mv)) {
                self.add(node, mv, experience.priority(node, mv));
            }
        }
        self.waiting.sort_unstable();
    }

    #[inline]
    fn add(&mut self, node: &Node, mv: Move, priority: i32) {
        if mv != self.hint && node.safety.allows(&node.board, mv) {
            self.waiting.push(priority << 16 | mv.code() as i32);
        }
    }
}

fn unpack(entry: i32) -> Move {
    Move::from_code(entry as u32 & 0xffff).unwrap_or(Move::NONE)
}
