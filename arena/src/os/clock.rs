use rustix::time::{ClockId, clock_gettime};

/// The system's monotonic clock in nanoseconds. All processes share it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    /// A few milliseconds a tick, and several times as quick to read.
    Coarse,
    Precise,
}

impl Clock {
    #[inline]
    pub fn now(self) -> u64 {
        let time = clock_gettime(match self {
            Clock::Coarse => ClockId::MonotonicCoarse,
            Clock::Precise => ClockId::Monotonic,
        });
        time.tv_sec as u64 * 1_000_000_000 + time.tv_nsec as u64
    }
}
