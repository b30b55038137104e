//! The rules of a fight over one chain: ladders, nets and capturing races.

use arena_games::Seat;
use arena_games::go::{Board, Points};

use super::fight::{Fight, Node, Outlook};

/// The last liberties of both sides' chains.
#[inline]
fn ataris<const W: usize>(board: &Board<W>) -> Points<W> {
    board.capturing(Seat::First) | board.capturing(Seat::Second)
}

impl<const W: usize> Fight<W> {
    /// The chain's liberties, the points next to those, and the liberties of weak chains nearby.
    #[inline]
    pub(super) fn escape_moves(&self, node: &Node<W>) -> Points<W> {
        let board = &node.board;
        let (friends, foes) = (board.stones(self.defender), board.stones(self.defender.other()));
        let chain = (self.target & friends).flood(friends);
        let liberties = board.liberties(chain);
        let count = liberties.len();
        if count == 0 {
            return self.target;
        }
        if count == 1 && node.ko.is_none() {
            let prey = board.in_atari(self.defender.other());
            return liberties | board.liberties((chain.neighbours() & prey).flood(prey));
        }
        let mut moves = liberties | board.liberties(liberties);
        moves |= node.ko.map(usize::from).into_iter().collect();
        for foe in (foes - node.safe).parts_meeting(chain.neighbours() | liberties.neighbours()) {
            let its_liberties = board.liberties(foe);
            let its_count = its_liberties.len();
            let in_contact = foe.meets(chain.neighbours());
            if its_count <= if in_contact { count + 1 } else { 2 } {
                moves |= its_liberties;
            }
            if in_contact && its_count <= count {
                moves |= self.weak_liberties(node, friends - chain, foe, its_count.min(3));
                if its_count > 1 {
                    moves |= board.liberties(its_liberties);
                }
            }
        }
        moves |= self.weak_liberties(node, friends - chain, liberties, 2);
        if node.mover != self.defender && node.quiet_moves == 0 {
            moves &= liberties | ataris(board);
        }
        moves
    }

    #[inline]
    pub(super) fn is_forcing(&self, node: &Node<W>, index: usize) -> bool {
        let (stone, friends) = (Points::single(index), node.board.stones(self.defender));
        let beside = (stone.neighbours() & friends).flood(friends);
        beside.meets(self.target) || stone.meets(ataris(&node.board))
    }

    /// The liberties of those chains of `stones` that touch `place` and have at most `most`.
    #[inline]
    fn weak_liberties(
        &self,
        node: &Node<W>,
        stones: Points<W>,
        place: Points<W>,
        most: usize,
    ) -> Points<W> {
        let chains = (stones - node.safe).parts_meeting(place.neighbours());
        let liberties = chains.map(|chain| node.board.liberties(chain));
        liberties
            .filter(|points| points.len() <= most)
            .fold(Points::NONE, |all, points| all | points)
    }

    #[inline]
    pub(super) fn escape_outlook(
        &self,
        node: &Node<W>,
        standing: Points<W>,
        enough: usize,
    ) -> Outlook {
        let board = &node.board;
        let chain = standing.flood(board.stones(self.defender));
        let count = board.liberties(chain).len();
        if count > enough {
            return Outlook::Safe;
        }
        if count == 1 && node.mover != self.defender && chain.has_several() {
            return Outlook::Captured;
        }
        let has_prey = chain.neighbours().meets(board.in_atari(self.defender.other()));
        let strength = (count + usize::from(has_prey)) as u32;
        Outlook::Open { attack: strength * strength, defence: 2 * (enough as u32 + 2 - strength) }
    }
}
