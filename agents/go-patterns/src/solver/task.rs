//! One exact question: can these stones be taken, with play kept to these points?

use arena_games::Seat;

use crate::position::Area;

const MAX_QUIET_MOVES: u8 = 3;

/// What becomes of a target, from worst to best for its owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Fate {
    Dead,
    /// It depends on who has more ko threats.
    Ko,
    /// It cannot be captured, but neither can it make two eyes.
    Seki,
    /// It has two eyes, or it has got out.
    Alive,
}

impl Fate {
    pub fn name(self) -> &'static str {
        ["dead", "ko", "seki", "alive"][self as usize]
    }

    /// What follows "the group is".
    pub fn phrase(self) -> &'static str {
        ["dead", "in ko", "alive in seki", "alive"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// An enclosed group needs two eyes or a seki. Only the attacker may play on the `rim`, the part
    /// of the region that closes the gaps in its wall.
    Life { rim: Area },
    /// A chain in the open is safe once it has more than `liberties`, or if it cannot be taken with
    /// `quiet_moves` that neither fill a liberty of it, nor capture, nor get out of atari.
    Escape { liberties: usize, quiet_moves: u8 },
}

/// Points outside the region stay as they are, so a chain with a liberty there is safe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Task {
    pub defender: Seat,
    /// The attacker has won when none of these stones is left.
    pub target: Area,
    pub region: Area,
    pub goal: Goal,
    /// Roughly how many points hang on it.
    pub stake: usize,
}

impl Task {
    pub fn is_life(&self) -> bool {
        matches!(self.goal, Goal::Life { .. })
    }

    /// The same task with safety harder to reach, up to a limit.
    pub fn stricter(&self) -> Option<Task> {
        let Goal::Escape { liberties, quiet_moves } = self.goal else { return None };
        let liberties = liberties + usize::from(quiet_moves % 2 == 0);
        let goal = Goal::Escape { liberties, quiet_moves: quiet_moves + 1 };
        (quiet_moves < MAX_QUIET_MOVES).then_some(Task { goal, ..*self })
    }
}
