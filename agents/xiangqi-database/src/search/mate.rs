//! A search for short mates, whose sacrifices and quiet moves the main search would prune.

use arena_sdk::games::xiangqi::Move;

use super::node::Node;
use super::{Search, has_passed};
use crate::value::MATE;

const MAX_MOVES: i32 = 3;

/// A few milliseconds.
const MAX_NODES: u64 = 5000;

/// A mate within `moves`, all of them checks but for one quiet threat, and any that escape a check.
#[derive(Clone, Copy)]
struct Goal {
    moves: i32,
    may_threaten: bool,
}

impl Search<'_> {
    /// The first move of the shortest such mate, with its value.
    pub(super) fn short_mate(&mut self, root: &Node) -> Option<(Move, i32)> {
        (1..=MAX_MOVES.min((self.limits.depth + 1) / 2)).find_map(|moves| {
            let mv = self.mating_move(root, Goal { moves, may_threaten: true })?;
            Some((mv, MATE - (2 * moves - 1)))
        })
    }

    fn mating_move(&mut self, node: &Node, goal: Goal) -> Option<Move> {
        let (legal, rest) = (node.board.legal_moves(), Goal { moves: goal.moves - 1, ..goal });
        let moves = |checking| {
            legal.iter().copied().filter(move |&mv| node.board.gives_check(mv) == checking)
        };
        let check = moves(true)
            .find(|&mv| self.holds_after(node, mv, |search, next| search.is_mated(next, rest)));
        if check.is_some() || !goal.may_threaten || rest.moves == 0 {
            return check;
        }
        let rest = Goal { may_threaten: node.in_check(), ..rest };
        moves(false).find(|&mv| {
            self.holds_after(node, mv, |search, next| {
                search.fails_to_defend(next, Move::NONE, rest) && search.is_mated(next, rest)
            })
        })
    }

    fn is_mated(&mut self, node: &Node, goal: Goal) -> bool {
        node.board.legal_moves().iter().all(|&reply| self.fails_to_defend(node, reply, goal))
    }

    fn fails_to_defend(&mut self, node: &Node, reply: Move, goal: Goal) -> bool {
        goal.moves > 0
            && self
                .holds_after(node, reply, |search, next| search.mating_move(next, goal).is_some())
    }

    /// Whether play goes on after `mv`, and `test` holds there. Most of the nodes are kept for
    /// the main search.
    fn holds_after(
        &mut self,
        node: &Node,
        mv: Move,
        test: impl Fn(&mut Self, &Node) -> bool,
    ) -> bool {
        if self.nodes >= (self.limits.nodes / 3).min(MAX_NODES) || has_passed(self.limits.deadline)
        {
            return false;
        }
        self.nodes += 1;
        self.path.push(node, mv);
        let child = node.child(mv);
        let holds = self.path.ruling(&child).is_none() && test(self, &child);
        self.path.pop();
        holds
    }
}
