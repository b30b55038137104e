use serde::{Deserialize, Serialize};

/// Why a game ended. The numbers are stored, so they never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[repr(u8)]
pub enum Ending {
    Rules = 0,
    Resignation = 1,
    Adjudication = 2,
    /// This one and all below are forfeits by the loser.
    IllegalMove = 3,
    Time = 4,
    Crash = 5,
    /// The agent reported a failure, or panicked.
    Error = 6,
    /// A reply that made no sense.
    Protocol = 7,
    Memory = 8,
}

impl Ending {
    const ALL: [(Ending, &'static str); 9] = [
        (Ending::Rules, "rules"),
        (Ending::Resignation, "resignation"),
        (Ending::Adjudication, "adjudication"),
        (Ending::IllegalMove, "illegal move"),
        (Ending::Time, "time"),
        (Ending::Crash, "crash"),
        (Ending::Error, "error"),
        (Ending::Protocol, "bad reply"),
        (Ending::Memory, "memory"),
    ];

    #[inline]
    pub(super) fn from_code(code: u8) -> Option<Self> {
        Self::ALL.get(usize::from(code)).map(|(ending, _)| *ending)
    }

    #[inline]
    pub fn is_forfeit(self) -> bool {
        self >= Ending::IllegalMove
    }

    /// A word or two for tables and exports.
    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }
}
