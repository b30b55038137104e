//! The local game that a task defines, on a window cut from the board.

use arena_games::Seat;
use arena_games::go::{Board, Move, Points, scramble};

use super::{Fate, Goal, Task};
use crate::patterns::{Offset, Spot};
use crate::position::{Area, Position, Rectangle, area_of};
use crate::tactics::ko_after;

/// How often the side that ko favours may retake at once, as if it had played a threat elsewhere.
/// Without a limit, a dead group could hold out for ever on a false eye.
pub const KO_THREATS: u8 = 2;

/// A position of the local game.
#[derive(Clone, Copy, Debug)]
pub struct Node<const W: usize> {
    pub board: Board<W>,
    /// The stones, of both sides, whose chains have a liberty outside the region.
    pub safe: Points<W>,
    pub mover: Seat,
    pub ko: Option<u16>,
    pub threats: u8,
    /// The quiet moves that the attacker of a chain has left.
    pub quiet_moves: u8,
    /// Whether the attacker has just captured. Every cycle has such a position, so only they are
    /// checked for repetition.
    pub follows_capture: bool,
    /// A hash of the line's positions of that kind that could come again. A result depends on its
    /// line through them alone, so with this in its key it holds wherever it is looked up.
    pub trail: u64,
}

impl<const W: usize> Node<W> {
    /// Equal for a position and its repetition.
    #[inline]
    pub fn hash(&self) -> u64 {
        let turn = u64::from(self.ko.unwrap_or(u16::MAX)) << 16
            | u64::from(self.quiet_moves) << 8
            | u64::from(self.threats) << 1;
        let words = Seat::BOTH.into_iter().flat_map(|seat| self.board.stones(seat).words());
        scramble(words.fold(scramble(turn | self.mover as u64), |hash, word| {
            let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        }))
    }
}

/// What can be said of a position without searching.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outlook {
    Captured,
    Safe,
    /// How much work each side seems to have left.
    Open {
        attack: u32,
        defence: u32,
    },
}

#[derive(Clone, Copy)]
pub struct Fight<const W: usize> {
    pub defender: Seat,
    pub target: Points<W>,
    pub region: Points<W>,
    pub rim: Points<W>,
    /// The points on the edge of the whole board.
    pub first_line: Points<W>,
    pub root: Node<W>,
    /// The points where a new stone would have a liberty outside the region.
    pub exits: Points<W>,
    goal: Goal,
    corner: Offset,
    size: usize,
}

impl<const W: usize> Fight<W> {
    /// The region with two more lines, the outer of which is cleared: a chain that the window cuts
    /// gets a liberty there, and is safe.
    pub fn window(position: &Position, task: &Task) -> Rectangle {
        position.frame(task.region | task.target, 2)
    }

    pub fn new(position: &Position, task: &Task) -> Self {
        let window = Self::window(position, task);
        let corner = Offset::new(window.columns.start as i8, window.rows.start as i8);
        let cut = |area: Area| -> Points<W> {
            let inside = (area & window.points()).iter();
            inside
                .filter_map(|index| (Offset::of_index::<6>(index) - corner).index::<W>())
                .collect()
        };
        let cleared = (position.board.points() - window.points()).neighbours();
        let stones = Seat::BOTH.map(|seat| cut(position.board.stones(seat) - cleared));
        let (board, region) = (Board::new(cut(window.points()), stones), cut(task.region));
        let exits = (board.empty() - region).neighbours();
        let [black, white] = stones.map(|own| (own & exits).flood(own));
        let ko = cut(area_of(position.ko)).first().map(|index| index as u16);
        let (safe, mover) = (black | white, position.mover);
        let (rim, quiet_moves) = match task.goal {
            Goal::Life { rim } => (cut(rim), 0),
            Goal::Escape { quiet_moves, .. } => (Points::NONE, quiet_moves),
        };
        Self {
            defender: task.defender,
            target: cut(task.target),
            region,
            rim,
            first_line: cut(position.first_line()),
            root: Node {
                board,
                safe,
                mover,
                ko,
                threats: KO_THREATS,
                quiet_moves,
                follows_capture: false,
                trail: 0,
            },
            exits,
            goal: task.goal,
            corner,
            size: position.size,
        }
    }

    /// The side that must get somewhere if the target is to fare as well as `bar`. It loses a
    /// standstill or a repetition.
    #[inline]
    pub fn burdened(&self, bar: Fate) -> Seat {
        if bar == Fate::Alive { self.defender } else { self.defender.other() }
    }

    /// The points worth playing.
    #[inline]
    pub fn moves(&self, node: &Node<W>, bar: Fate) -> Points<W> {
        let relevant = match self.goal {
            Goal::Life { .. } => self.life_moves(node),
            Goal::Escape { .. } => self.escape_moves(node),
        };
        let moves = relevant & self.region & node.board.playable(node.mover);
        let favoured = if bar == Fate::Ko { self.defender } else { self.defender.other() };
        match node.ko {
            Some(ko) if node.mover != favoured || node.threats == 0 => {
                moves - Points::single(ko.into())
            }
            _ => moves,
        }
    }

    /// The points worth playing, and then `None` for a pass. That gains the burdened side nothing,
    /// unless it is waiting to retake a ko.
    #[inline]
    pub fn options(&self, node: &Node<W>, bar: Fate) -> impl Iterator<Item = Option<usize>> {
        let may_pass = node.mover != self.burdened(bar) || node.ko.is_some();
        self.moves(node, bar).iter().map(Some).chain(may_pass.then_some(None))
    }

    /// The position after a stone at `point`, or a pass.
    #[inline]
    pub fn after(&self, node: &Node<W>, point: Option<usize>) -> Node<W> {
        let mut next =
            Node { mover: node.mover.other(), ko: None, follows_capture: false, ..*node };
        let Some(index) = point else { return next };
        if node.quiet_moves > 0 && node.mover != self.defender && !self.is_forcing(node, index) {
            next.quiet_moves -= 1;
        }
        let captured = next.board.play(node.mover, index);
        let (stone, own) = (Points::single(index), next.board.stones(node.mover));
        if stone.meets(self.exits) || stone.neighbours().meets(node.safe & own) {
            next.safe |= stone.flood(own - node.safe);
            // A safe stone stays, so no earlier position can come again.
            next.trail = 0;
        }
        if !captured.is_empty() {
            next.ko = ko_after(&next.board, node.mover, index, captured).map(|ko| ko as u16);
            next.threats = node.threats.saturating_sub((node.ko == Some(index as u16)).into());
            if node.mover != self.defender {
                next.follows_capture = true;
                next.trail = next.trail.wrapping_add(scramble(next.hash()));
            }
        }
        next
    }

    #[inline]
    pub fn outlook(&self, node: &Node<W>) -> Outlook {
        let standing = self.target & node.board.stones(self.defender);
        if standing.is_empty() {
            let may_return = node.ko.is_some_and(|ko| self.target.contains(ko.into()));
            return if may_return {
                Outlook::Open { attack: 1, defence: 4 }
            } else {
                Outlook::Captured
            };
        }
        if standing.meets(node.safe) {
            return Outlook::Safe;
        }
        match self.goal {
            Goal::Life { .. } => self.life_outlook(node, standing),
            Goal::Escape { liberties, .. } => self.escape_outlook(node, standing, liberties),
        }
    }

    pub fn spot<'a>(&self, node: &'a Node<W>, index: usize) -> Spot<'a, W> {
        let origin = Offset::of_index::<W>(index);
        Spot { board: &node.board, mover: node.mover, origin, corner: self.corner, size: self.size }
    }

    /// The move on the whole board.
    pub fn outer(&self, index: usize) -> Move {
        let Offset { x, y } = self.corner + Offset::of_index::<W>(index);
        Move::at(x as usize, y as usize)
    }
}
