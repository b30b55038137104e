use std::fmt;

use super::resources::is_file_size_below;

/// The largest file that a sandboxed process may write.
pub(super) const LARGEST_FILE: u64 = 1 << 30;

/// How a child process ended. It reads on from the agent's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Death {
    Exited(i32),
    Signalled(i32),
    TooMuchMemory,
    TooManyProcesses,
    TooManyThreads,
    /// It closed its pipes and lived on.
    HungUp,
}

impl Death {
    /// Whether a person, a batch system or the kernel may have ended it. Shells and Java pass such a
    /// signal on as the status 128 plus its number.
    pub fn may_come_from_outside(self) -> bool {
        use libc::{SIGHUP, SIGINT, SIGKILL, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU};
        let signal = match self {
            Self::Signalled(signal) => signal,
            Self::Exited(status) => status - 128,
            _ => return false,
        };
        [SIGHUP, SIGINT, SIGQUIT, SIGKILL, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU].contains(&signal)
    }

    /// Whether it met a `ulimit -f` that the arena inherited, and that is below the sandbox's own.
    pub fn is_due_to_file_limit(self) -> bool {
        [Self::Signalled(libc::SIGXFSZ), Self::Exited(128 + libc::SIGXFSZ)].contains(&self)
            && is_file_size_below(LARGEST_FILE)
    }

    pub(super) const BYTES: usize = 2;

    pub(super) fn to_bytes(self) -> [u8; Self::BYTES] {
        match self {
            Self::Exited(status) => [0, status as u8],
            Self::Signalled(signal) => [1, signal as u8],
            Self::TooMuchMemory => [2, 0],
            Self::TooManyProcesses => [3, 0],
            Self::TooManyThreads => [4, 0],
            Self::HungUp => [5, 0],
        }
    }

    pub(super) fn from_bytes([kind, number]: [u8; Self::BYTES]) -> Self {
        match kind {
            0 => Self::Exited(number.into()),
            1 => Self::Signalled(number.into()),
            2 => Self::TooMuchMemory,
            3 => Self::TooManyProcesses,
            4 => Self::TooManyThreads,
            _ => Self::HungUp,
        }
    }
}

impl fmt::Display for Death {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use libc::{SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS, SIGTRAP, SIGXFSZ};
        match *self {
            Self::Exited(status) => write!(f, "exited with status {status}"),
            Self::Signalled(SIGXFSZ) => f.write_str("wrote a file past the cap on size (SIGXFSZ)"),
            Self::Signalled(signal) => {
                let crashes = [SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS, SIGTRAP];
                let verb = if crashes.contains(&signal) { "crashed with" } else { "was killed by" };
                match signal_hook::low_level::signal_name(signal) {
                    Some(name) => write!(f, "{verb} {name}"),
                    None => write!(f, "{verb} signal {signal}"),
                }
            }
            Self::TooMuchMemory => f.write_str("used too much memory"),
            Self::TooManyProcesses => f.write_str("started too many processes"),
            Self::TooManyThreads => f.write_str("started too many threads"),
            Self::HungUp => f.write_str("closed its input or output"),
        }
    }
}
