//! A position in the search tree, and the way to it.

use arena_sdk::games::xiangqi::{Board, Move, QUIET_PLY_LIMIT, Safety, Xiangqi, rule_on_cycle};

use crate::eval::Balance;
use crate::value::PERPETUAL;

pub struct Node {
    pub board: Board,
    pub safety: Safety,
    /// Moves from the root.
    pub ply: usize,
    /// [`Move::NONE`] at the root and after a pass.
    pub last_move: Move,
    balance: Balance,
    quiet_plies: u16,
    /// How many moves back a repetition can reach.
    span: usize,
}

impl Node {
    pub fn root(game: &Xiangqi) -> Node {
        Node {
            board: game.board().clone(),
            safety: game.board().safety(),
            ply: 0,
            last_move: Move::NONE,
            balance: Balance::of(game.board()),
            quiet_plies: game.quiet_plies(),
            span: game.history().count(),
        }
    }

    /// [`Move::NONE`] passes.
    #[inline]
    pub fn child(&self, mv: Move) -> Node {
        let mut child =
            Node { board: self.board.clone(), ply: self.ply + 1, last_move: mv, ..*self };
        if mv == Move::NONE {
            child.board.pass();
            child.span = 0;
        } else {
            child.balance.play(&self.board, mv);
            (child.quiet_plies, child.span) = match child.board.play(mv) {
                Some(_) => (0, 0),
                None => (self.quiet_plies + 1, self.span + 1),
            };
        }
        child.safety = child.board.safety();
        child
    }

    pub fn in_check(&self) -> bool {
        self.safety.in_check()
    }

    #[inline]
    pub fn is_capture(&self, mv: Move) -> bool {
        self.board.piece(mv.to()).is_some()
    }

    /// The evaluation, which fades as the no-capture draw comes near.
    pub fn estimate(&self) -> i32 {
        self.balance.evaluate(&self.board) * (200 - i32::from(self.quiet_plies)) / 200
    }
}

/// The game's last quiet moves and then the search's, each with the key of the board before it.
#[derive(Default)]
pub struct Path {
    keys: Vec<u64>,
    moves: Vec<Move>,
}

impl Path {
    pub fn of(game: &Xiangqi) -> Path {
        let (keys, moves) = game.history().unzip();
        Path { keys, moves }
    }

    pub fn push(&mut self, node: &Node, mv: Move) {
        self.keys.push(node.board.key());
        self.moves.push(mv);
    }

    pub fn pop(&mut self) {
        self.keys.pop();
        self.moves.pop();
    }

    /// The value of `node`, the path's end, if the repetition or no-capture rule settles it.
    ///
    /// One repetition within the search is enough, as whoever gains by it can repeat it.
    pub fn ruling(&self, node: &Node) -> Option<i32> {
        let end = self.keys.len();
        let mut repeats = (2..=node.span / 2)
            .map(|turns| 2 * turns)
            .filter(|back| self.keys[end - back] == node.board.key());
        if let Some(back) =
            repeats.next().filter(|&back| back <= node.ply).or_else(|| repeats.next())
        {
            let outcome = rule_on_cycle(&node.board, &self.moves[end - back..]);
            return Some(PERPETUAL * outcome.reward(node.board.to_move()));
        }
        (node.quiet_plies >= QUIET_PLY_LIMIT && !node.board.legal_moves().is_empty()).then_some(0)
    }
}
