//! How much of the machine is free for processes that only wait.

use std::fs;
use std::path::Path;

use rustix::process::{Resource, getrlimit};

use super::cores::allowed_cores;

const MAX_PROCESSES: u64 = 128;
/// Each process takes four of its worker's files, and a JVM some dozens of the user's threads.
const FILES_FOR_A_PROCESS: u64 = 10;
const THREADS_FOR_A_PROCESS: u64 = 100;

/// One worker's share, if there is a worker on each core and they leave half of the memory.
#[derive(Clone, Copy)]
pub struct Room {
    pub bytes: u64,
    pub processes: usize,
}

impl Room {
    pub fn now() -> Self {
        let cores = u64::from(allowed_cores().count()).max(1);
        let limit = |resource| getrlimit(resource).current.unwrap_or(u64::MAX);
        let processes = (limit(Resource::Nofile) / FILES_FOR_A_PROCESS)
            .min(limit(Resource::Nproc) / THREADS_FOR_A_PROCESS / cores)
            .min(MAX_PROCESSES);
        let bytes = available_memory().min(left_in_control_groups().unwrap_or(u64::MAX));
        Self { bytes: bytes / 2 / cores, processes: processes as usize }
    }
}

fn available_memory() -> u64 {
    let facts = fs::read_to_string("/proc/meminfo").unwrap_or_default();
    let line = facts.lines().find_map(|line| line.strip_prefix("MemAvailable:"));
    line.and_then(|rest| rest.split_whitespace().next()?.parse::<u64>().ok()).unwrap_or(0) << 10
}

/// A container or a batch system's job may have less than the machine.
fn left_in_control_groups() -> Option<u64> {
    let groups = fs::read_to_string("/proc/self/cgroup").ok()?;
    let left_in = |line: &str| {
        let (root, most, used, group) = match line.split_once(":memory:") {
            Some((_, group)) => {
                ("/sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.usage_in_bytes", group)
            }
            None => ("/sys/fs/cgroup", "memory.max", "memory.current", line.strip_prefix("0::")?),
        };
        let left = |group: &Path| {
            let folder = Path::new(root).join(group);
            let number =
                |file| fs::read_to_string(folder.join(file)).ok()?.trim().parse::<u64>().ok();
            Some(number(most)?.saturating_sub(number(used)?))
        };
        Path::new(group.trim_start_matches('/')).ancestors().filter_map(left).min()
    };
    groups.lines().filter_map(left_in).min()
}
