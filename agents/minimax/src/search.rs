//! Iterative deepening with alpha-beta pruning. A seat may move twice running.

use std::time::Instant;

use arena_sdk::{AnyMove, Host, Seat, State, Status};

use crate::table::{Entry, Table};

pub const MAX_DEPTH: u32 = u8::MAX as u32;
/// A win in n moves is worth `WIN - n`. A draw, or an open end, is worth 0.
const WIN: i32 = 30_000;
const NODES_BETWEEN_CLOCK_READS: u64 = 256;

pub fn moves_to_end(value: i32) -> i32 {
    WIN - value.abs()
}

#[derive(Clone, Copy)]
pub struct Limits {
    pub depth: u32,
    pub nodes: u64,
    pub deadline: Option<Instant>,
}

/// The result of the deepest search that finished.
#[derive(Clone, Copy)]
pub struct Best {
    pub mv: AnyMove,
    pub seat: Seat,
    pub value: i32,
    pub depth: u32,
    pub nodes: u64,
    /// Whether the value rests on finished games alone.
    pub solved: bool,
}

/// A position under search. Values between `alpha` and `beta` must be exact.
#[derive(Clone, Copy)]
struct Node {
    seat: Seat,
    ply: usize,
    depth: u32,
    alpha: i32,
    beta: i32,
}

impl Node {
    fn root(seat: Seat, depth: u32) -> Self {
        Self { seat, ply: 0, depth, alpha: -WIN, beta: WIN }
    }
}

pub struct Search {
    host: Host,
    /// The position at each ply.
    states: Vec<State>,
    /// The moves of every ply, one list after another.
    moves: Vec<AnyMove>,
    table: Table,
    limits: Limits,
    nodes: u64,
    /// How often a line was cut off before the game's end.
    open_ends: u64,
}

impl Search {
    pub fn new(host: Host, limits: Limits) -> Self {
        let table = Table::new(limits.nodes.min(4u64.saturating_pow(limits.depth)));
        let states = vec![host.new_state()];
        Self { host, states, moves: Vec::new(), table, limits, nodes: 0, open_ends: 0 }
    }

    pub fn root(&mut self) -> &mut State {
        &mut self.states[0]
    }

    /// The first of `moves` that has the best value. Depth 1 is searched whatever the limits.
    pub fn deepen(&mut self, seat: Seat, moves: &[AnyMove], limits: Limits) -> Best {
        self.begin();
        let mut best = Best { mv: moves[0], seat, value: 0, depth: 0, nodes: 0, solved: false };
        while best.depth < limits.depth && best.value == 0 && !best.solved {
            let depth = best.depth + 1;
            if self.states.len() <= depth as usize {
                self.states.push(self.host.new_state());
            }
            self.open_ends = 0;
            self.moves.clear();
            self.moves.extend(moves);
            let Some((value, mv)) = self.best_listed(Node::root(seat, depth), 0) else { break };
            best = Best { mv, value, depth, solved: self.open_ends == 0, ..best };
            self.limits = limits;
            if moves.len() == 1 {
                break;
            }
        }
        Best { nodes: self.nodes, ..best }
    }

    /// The exact value of each root move, at the depth that gave `best`.
    pub fn value_each(&mut self, moves: &[AnyMove], best: Best) -> Vec<(i32, AnyMove)> {
        self.begin();
        let root = Node::root(best.seat, best.depth);
        moves.iter().filter_map(|&mv| Some((self.value_after(root, mv)?, mv))).collect()
    }

    /// Starts afresh, and without limits.
    fn begin(&mut self) {
        self.table.clear();
        self.nodes = 0;
        self.limits = Limits { depth: MAX_DEPTH, nodes: u64::MAX, deadline: None };
    }

    fn is_spent(&self) -> bool {
        self.nodes >= self.limits.nodes
            || self.nodes.is_multiple_of(NODES_BETWEEN_CLOCK_READS)
                && self.limits.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// The value of `mv` for the node's seat, or `None` once the limits are spent.
    fn value_after(&mut self, node: Node, mv: AnyMove) -> Option<i32> {
        if self.is_spent() {
            return None;
        }
        self.nodes += 1;
        let ply = node.ply + 1;
        let (before, after) = self.states.split_at_mut(ply);
        after[0].copy_from(&before[node.ply]);
        let next = Node { ply, depth: node.depth - 1, ..node };
        Some(match after[0].play(mv) {
            Status::Over(outcome) => outcome.reward(node.seat) * (WIN - ply as i32),
            Status::ToMove(_) if next.depth == 0 => {
                self.open_ends += 1;
                0
            }
            Status::ToMove(seat) if seat == node.seat => self.value(next)?,
            Status::ToMove(seat) => {
                -self.value(Node { seat, alpha: -node.beta, beta: -node.alpha, ..next })?
            }
        })
    }

    fn value(&mut self, node: Node) -> Option<i32> {
        let key = self.states[node.ply].key();
        let known = self.table.get(key);
        if let Some(value) = known.and_then(|entry| self.recall(entry, node)) {
            return Some(value);
        }
        let (first, open_ends) = (self.moves.len(), self.open_ends);
        self.states[node.ply].push_legal(&mut self.moves);
        let listed = &mut self.moves[first..];
        if let Some(at) = known.and_then(|entry| listed.iter().position(|&mv| mv == entry.best)) {
            listed.swap(0, at);
        }
        let (value, best) = self.best_listed(node, first)?;
        self.moves.truncate(first);

        let from_here = (value + value.signum() * node.ply as i32) as i16;
        let entry = Entry {
            low: if value > node.alpha { from_here } else { -WIN as i16 },
            high: if value < node.beta { from_here } else { WIN as i16 },
            depth: (self.open_ends > open_ends).then_some(node.depth as u8),
            best,
        };
        self.table.set(key, entry);
        Some(value)
    }

    /// The stored value, if it is deep enough and settles the node.
    fn recall(&mut self, entry: Entry, node: Node) -> Option<i32> {
        let from_root = |value: i16| i32::from(value - value.signum() * node.ply as i16);
        let value = match (from_root(entry.low), from_root(entry.high)) {
            _ if entry.depth.is_some_and(|depth| u32::from(depth) < node.depth) => return None,
            (low, high) if low == high || low >= node.beta => low,
            (_, high) if high <= node.alpha => high,
            _ => return None,
        };
        self.open_ends += u64::from(entry.depth.is_some());
        Some(value)
    }

    /// The best of the moves that are listed from index `first` on.
    fn best_listed(&mut self, mut node: Node, first: usize) -> Option<(i32, AnyMove)> {
        let enough = node.beta.min(WIN - node.ply as i32 - 1);
        let mut best = (-WIN, self.moves[first]);
        for at in first..self.moves.len() {
            let mv = self.moves[at];
            let value = self.value_after(node, mv)?;
            if value > best.0 {
                best = (value, mv);
                node.alpha = node.alpha.max(value);
            }
            if value >= enough {
                break;
            }
        }
        Some(best)
    }
}
