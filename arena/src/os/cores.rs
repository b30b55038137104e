//! Which cores a thread may run on.

use std::sync::OnceLock;

use rustix::process::Pid;
use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

/// The cores that this process was started with.
pub(super) fn allowed_cores() -> CpuSet {
    static ALLOWED: OnceLock<CpuSet> = OnceLock::new();
    *ALLOWED.get_or_init(|| sched_getaffinity(None).unwrap_or_default())
}

/// Placement only changes speed, so a refusal is no error. `None` is the calling thread.
pub(super) fn run_on(thread: Option<Pid>, cores: &CpuSet) {
    let _ = sched_setaffinity(thread, cores);
}
