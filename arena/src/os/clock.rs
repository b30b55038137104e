use rustix::time::{ClockId, clock_gettime};

/// Nanoseconds. All processes share the first two, which are the system's monotonic clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    /// A few milliseconds a tick, and several times as quick to read.
    Coarse,
    Precise,
    /// The processor time of this thread alone.
    Thread,
}

impl Clock {
    #[inline]
    pub fn now(self) -> u64 {
        let time = clock_gettime(match self {
            Clock::Coarse => ClockId::MonotonicCoarse,
            Clock::Precise => ClockId::Monotonic,
            Clock::Thread => ClockId::ThreadCPUTime,
        });
        time.tv_sec as u64 * 1_000_000_000 + time.tv_nsec as u64
    }
}
