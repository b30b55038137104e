//! Which cores a thread may run on.

use std::io;
use std::sync::OnceLock;

use rustix::process::Pid;
use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

pub fn cores_at_hand() -> usize {
    std::thread::available_parallelism().map_or(1, std::num::NonZero::get)
}

/// The cores that this process was started with.
pub(super) fn allowed_cores() -> CpuSet {
    static ALLOWED: OnceLock<CpuSet> = OnceLock::new();
    *ALLOWED.get_or_init(|| sched_getaffinity(None).unwrap_or_default())
}

/// Placement only changes speed, so a refusal is no error. `None` is the calling thread.
pub(super) fn run_on(thread: Option<Pid>, cores: &CpuSet) {
    let _ = sched_setaffinity(thread, cores);
}

/// Keeps the calling thread, and all that it will start, on `cores`. Call it before anything else
/// asks for the allowed cores.
pub fn pin_to(cores: &[usize]) -> io::Result<()> {
    let mut set = CpuSet::new();
    cores.iter().filter(|&&core| core < CpuSet::MAX_CPU).for_each(|&core| set.set(core));
    Ok(sched_setaffinity(None, &set)?)
}

/// The allowed cores in `count` equal shares. `None` if there are fewer cores than that.
pub fn share_cores(count: usize) -> Option<Vec<Vec<usize>>> {
    let allowed = allowed_cores();
    let first_sibling = |core: usize| {
        let path = format!("/sys/devices/system/cpu/cpu{core}/topology/thread_siblings_list");
        std::fs::read_to_string(path).ok()?.trim().split([',', '-']).next()?.parse().ok()
    };
    let cores = (0..CpuSet::MAX_CPU).filter(|&core| allowed.is_set(core));
    shares(cores.map(|core| (first_sibling(core).unwrap_or(core), core)).collect(), count)
}

/// `cores` has each one's physical core before its number. Two shares split a physical core only if
/// there are more shares than those.
fn shares(mut cores: Vec<(usize, usize)>, count: usize) -> Option<Vec<Vec<usize>>> {
    cores.sort_unstable();
    let mut units: Vec<&[(usize, usize)]> = cores.chunk_by(|one, other| one.0 == other.0).collect();
    if units.len() < count {
        units = cores.chunks(1).collect();
    }
    let each = units.len().checked_div(count).filter(|&each| each > 0)?;
    let numbers = |share: &[&[(usize, usize)]]| share.concat().iter().map(|core| core.1).collect();
    Some(units.chunks_exact(each).take(count).map(numbers).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_are_equal_and_keep_a_physical_core_whole_while_they_can() {
        let of = |count| shares((0..8).map(|core| (core % 4, core)).collect(), count);
        assert_eq!(of(2).unwrap(), [[0, 4, 1, 5], [2, 6, 3, 7]]);
        assert_eq!(of(3).unwrap(), [[0, 4], [1, 5], [2, 6]]);
        assert_eq!(of(5).unwrap(), [[0], [4], [1], [5], [2]]);
        assert_eq!(of(9), None);
    }
}
