use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use memmap2::MmapRaw;

/// A word of shared memory in which a worker says by when its plugin's call must return,
/// so that the supervisor can see a hang without a message for each move.
pub struct Heartbeat(MmapRaw);

impl Heartbeat {
    pub const NO_DEADLINE: u64 = u64::MAX;

    pub fn create(path: &Path) -> io::Result<Self> {
        // Written rather than extended: a hole could not be filled on a full disk.
        std::fs::write(path, Self::NO_DEADLINE.to_ne_bytes())?;
        Self::open(path)
    }

    pub fn open(path: &Path) -> io::Result<Self> {
        MmapRaw::map_raw(&File::options().read(true).write(true).open(path)?).map(Self)
    }

    /// A time on [`Clock`](super::Clock).
    pub fn deadline(&self) -> &AtomicU64 {
        // SAFETY: the mapping is page-aligned, lives as long as `self`, and is only used atomically.
        unsafe { AtomicU64::from_ptr(self.0.as_mut_ptr().cast()) }
    }

    pub fn is_overdue(&self, now: u64) -> bool {
        now > self.deadline().load(Ordering::Relaxed)
    }
}
