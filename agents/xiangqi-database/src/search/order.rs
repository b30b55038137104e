//! The order in which moves are tried.

use arena_sdk::games::MoveCode;
use arena_sdk::games::xiangqi::{Board, Move, Moves, Square};

use super::exchange::{gains, worth};
use super::node::Node;
use crate::value::MAX_PLY;

/// Each piece on each point.
const ARRIVALS: usize = 14 * Square::COUNT;

/// Records stay within this, either way.
const MAX_RECORD: i32 = 8192;

const GOOD_CAPTURE: i32 = 3 * MAX_RECORD;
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

    fn priority(&self, node: &Node, mv: Move) -> i32 {
        let board = &node.board;
        if node.is_capture(mv) {
            let gain = worth(board, mv.to()) * 4 - worth(board, mv.from()) / 64;
            gain + if gains(board, mv, 0) { GOOD_CAPTURE } else { -MAX_RECORD }
        } else if let Some(age) = self.killers[node.ply].iter().position(|&killer| killer == mv) {
            KILLER - age as i32
        } else {
            self.record(node, mv)
        }
    }
}

fn indices(node: &Node, mv: Move) -> (usize, usize) {
    let (seat, to) = (node.board.to_move().index(), mv.to().index());
    let kind = node.board.piece(mv.from()).map_or(0, |piece| piece.kind.index());
    let record = (seat * Square::COUNT + mv.from().index()) * Square::COUNT + to;
    (record, node.last_move.to().index() * ARRIVALS + (seat * 7 + kind) * Square::COUNT + to)
}

/// Hands out a node's legal moves, best first. Most nodes need only the first few.
pub struct Picker {
    stage: Stage,
    hint: Move,
    generate: fn(&Board) -> Moves,
    /// Each move's priority, above its code.
    waiting: [i32; Moves::CAPACITY],
    len: usize,
}

enum Stage {
    Hint,
    Generate,
    Rest,
}

impl Picker {
    /// `hint` comes first, if it is legal.
    pub fn all(hint: Move) -> Picker {
        let (waiting, generate) = ([0; Moves::CAPACITY], Board::candidate_moves);
        Picker { stage: Stage::Hint, hint, generate, waiting, len: 0 }
    }

    pub fn captures() -> Picker {
        Picker { generate: Board::candidate_captures, ..Picker::all(Move::NONE) }
    }

    pub fn next(&mut self, node: &Node, experience: &Experience) -> Option<Move> {
        if let Stage::Hint = self.stage {
            self.stage = Stage::Generate;
            if self.hint != Move::NONE && node.board.is_legal(self.hint) {
                return Some(self.hint);
            }
        }
        if let Stage::Generate = self.stage {
            self.stage = Stage::Rest;
            self.fill(node, experience);
        }
        self.len = self.len.checked_sub(1)?;
        Move::from_code(self.waiting[self.len] as u32 & 0xffff)
    }

    fn fill(&mut self, node: &Node, experience: &Experience) {
        for &mv in (self.generate)(&node.board).iter() {
            if mv != self.hint && node.safety.allows(&node.board, mv) {
                self.waiting[self.len] = experience.priority(node, mv) << 16 | mv.code() as i32;
                self.len += 1;
            }
        }
        self.waiting[..self.len].sort_unstable();
    }
}
