use std::fmt;

use crate::base::text::{clipped, printable};
use crate::store::record::Ending;

/// Why an agent cannot start or go on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub ending: Ending,
    pub blame: Blame,
    /// Reads on from the agent's name: "crashed with SIGSEGV".
    pub reason: Box<str>,
}

/// Whose fault a failure is, from the surest to be the agent's to the surest not to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Blame {
    Agent,
    /// The agent's, unless the run is stopped just after: it may have left on the same signal.
    AgentUnlessStopped,
    /// It was late, but the machine was paused or gave it no core.
    HeldUp,
    /// It was killed, or failed to start although it had before. Only a repeat shows it guilty.
    Unclear,
    /// The arena could not do its own part.
    Arena,
}

impl Fault {
    /// The agent's own. `reason` may quote it: that is cut short and made safe to print.
    #[cold]
    pub fn new(ending: Ending, reason: impl fmt::Display) -> Self {
        let reason = printable(&clipped(&reason.to_string(), 500)).into();
        Self { ending, blame: Blame::Agent, reason }
    }

    /// An error that the agent reported, or a reason why it cannot be used.
    pub fn error(reason: impl fmt::Display) -> Self {
        Self::new(Ending::Error, reason)
    }

    pub fn blaming(self, blame: Blame) -> Self {
        Self { blame, ..self }
    }

    /// A failure to start again, of an agent that started before the first game.
    pub fn on_restart(self) -> Self {
        let is_proven = matches!(self.ending, Ending::Time | Ending::Memory);
        let blame = if is_proven { self.blame } else { self.blame.max(Blame::Unclear) };
        self.blaming(blame)
    }

    pub fn with_advice(self, advice: &str) -> Self {
        let reason = format!("{}. {advice}", self.reason.trim_end_matches('.'));
        Self::new(self.ending, reason).blaming(self.blame)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason)
    }
}

impl std::error::Error for Fault {}
