//! The rules of a fight for two eyes.

use arena_games::go::Points;

use super::benson::unconditionally_alive;
use super::fight::{Fight, Node, Outlook};
use crate::tactics::falsified;

impl<const W: usize> Fight<W> {
    #[inline]
    pub(super) fn life_moves(&self, node: &Node<W>) -> Points<W> {
        let (board, own) = (&node.board, node.board.stones(self.defender));
        let reach = self.reach(node);
        if node.mover == self.defender {
            let rest = board.points() - own;
            let solid_eyes = board.empty() - rest.neighbours() - rest.diagonals();
            reach - self.rim - solid_eyes
        } else {
            // A point on the rim matters once a stone that can be captured stands next to it.
            let unsafe_stones = reach - board.empty();
            (reach - self.rim) | (self.rim & unsafe_stones.neighbours())
        }
    }

    #[inline]
    pub(super) fn life_outlook(&self, node: &Node<W>, standing: Points<W>) -> Outlook {
        let (board, own) = (&node.board, node.board.stones(self.defender));
        let wall = node.safe - own;
        let outside = wall | self.rim | (board.empty() - self.region);
        let rest = board.points() - own;
        let room = (rest & self.region)
            - outside
            - outside.neighbours()
            - falsified(wall, self.first_line);
        let Some(first) = room.first() else { return self.without_eyes(node) };
        let others = room - Points::single(first);
        if !others.has_several() && (others - Points::single(first).neighbours()).is_empty() {
            return self.without_eyes(node);
        }
        if node.mover != self.defender
            && unconditionally_alive(board, self.defender, outside).meets(standing)
        {
            return Outlook::Safe;
        }
        let eyes = room - rest.neighbours();
        let half_eyes = room - rest.double_neighbours() - eyes;
        let defence = match (eyes.len(), half_eyes.len()) {
            (2.., _) => 1,
            (1, 1..) => 2,
            (0, 3..) => 3,
            (1, 0) => 4,
            (0, 1..) => 5,
            _ => 7,
        };
        Outlook::Open { attack: (room.len() + 2 * eyes.len()) as u32, defence }
    }

    /// With room for one eye at most, a group dies unless it can get out.
    fn without_eyes(&self, node: &Node<W>) -> Outlook {
        let havens = node.safe & node.board.stones(self.defender);
        let ways_out = (self.exits - self.rim) & node.board.empty() | havens.neighbours();
        if ways_out.meets(self.region) && (self.reach(node) - self.rim).meets(ways_out) {
            Outlook::Open { attack: 1, defence: 8 }
        } else {
            Outlook::Captured
        }
    }

    /// The part of the region that the attacker's safe stones have not cut off from the target.
    #[inline]
    fn reach(&self, node: &Node<W>) -> Points<W> {
        let open = self.region - node.safe;
        let inner = (self.target & open).flood(open - self.rim);
        inner | (inner.neighbours() & open)
    }
}
