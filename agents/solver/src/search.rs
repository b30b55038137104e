//! What the searches of both games share: the table, and the budget.

use std::fmt;
use std::time::Instant;

use crate::table::Table;

const NODES_BETWEEN_CLOCK_READS: u64 = 512;

/// The budget ran out before the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spent;

impl fmt::Display for Spent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the search ran out of its budget")
    }
}

impl std::error::Error for Spent {}

/// Whether a goal is reached.
pub type Proof = Result<bool, Spent>;

pub struct Search {
    pub table: Table,
    nodes: u64,
    last_node: u64,
    deadline: Option<Instant>,
    next_check: u64,
}

impl Search {
    /// A search without limits.
    pub fn new(table: Table) -> Self {
        Self { table, nodes: 0, last_node: u64::MAX, deadline: None, next_check: 0 }
    }

    /// The positions searched so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The positions that may still be searched.
    pub fn nodes_left(&self) -> u64 {
        self.last_node - self.nodes
    }

    /// Allows at most `nodes` more positions. Returns the limit before, for [`Search::restore_nodes`].
    pub fn limit_nodes(&mut self, nodes: u64) -> u64 {
        let before = self.last_node;
        self.restore_nodes(before.min(self.nodes.saturating_add(nodes)));
        before
    }

    pub fn restore_nodes(&mut self, limit: u64) {
        (self.last_node, self.next_check) = (limit, 0);
    }

    pub fn set_deadline(&mut self, deadline: Option<Instant>) {
        (self.deadline, self.next_check) = (deadline, 0);
    }

    pub fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Counts a position.
    #[inline]
    pub fn visit(&mut self) -> Result<(), Spent> {
        if self.nodes >= self.next_check {
            self.check_limits()?;
        }
        self.nodes += 1;
        Ok(())
    }

    #[cold]
    fn check_limits(&mut self) -> Result<(), Spent> {
        if self.nodes >= self.last_node || self.is_late() {
            return Err(Spent);
        }
        self.next_check = self.last_node.min(self.nodes + NODES_BETWEEN_CLOCK_READS);
        Ok(())
    }
}
