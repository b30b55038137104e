use std::path::PathBuf;

use crate::play::referee::{Deals, Lineup};
use crate::store::manifest::MatchPlan;
use crate::store::state::Label;

/// A match, a training or a checkpoint, as the scheduler sees it.
#[derive(Clone, Debug)]
pub struct Task {
    /// An index into the manifest's events.
    pub event: usize,
    pub kind: Kind,
    pub plan: MatchPlan,
    pub lineup: Lineup,
    /// `a`, `b` and so on, and then any copies of them. In self-play there is only `a`.
    pub sides: Vec<TaskSide>,
    pub deals: Deals,
}

impl Task {
    /// Whether its games must be played in order, each batch from the state after the last.
    pub fn learns(&self) -> bool {
        self.sides.iter().any(|side| side.learns)
    }
}

#[derive(Clone, Debug)]
pub enum Kind {
    Rated,
    Checkpoint,
    Training {
        /// The counts of games after which its state is needed, in order. The last is its length.
        stops: Vec<u64>,
        /// The `state` folders that still lack the trained state, and the label for each.
        homes: Vec<(PathBuf, Label)>,
    },
}

#[derive(Clone, Debug)]
pub struct TaskSide {
    /// An index into the plan's launches.
    pub launch: usize,
    pub state: StateSource,
    pub learns: bool,
}

/// The state that a side starts from.
#[derive(Clone, Debug, PartialEq)]
pub enum StateSource {
    None,
    Given(PathBuf),
    /// What the training `task` left after `games` games, or when it ended if that was sooner.
    Trained {
        task: usize,
        games: u64,
    },
}
