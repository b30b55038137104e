//! A process's descendants, as `/proc` shows them. One that has just gone is left out.

use std::fs;
use std::path::Path;
use std::time::Duration;

use rustix::process::Pid;

pub struct Process {
    pid: Pid,
    pub threads: Vec<Pid>,
}

#[derive(Clone, Copy, Default)]
pub struct Activity {
    /// Since it started, with that of the children that it has waited for.
    pub processor_time: Duration,
    /// Whether a thread is running, waiting for a core or stopped, rather than asleep.
    pub wants_a_core: bool,
}

impl Process {
    fn new(pid: Pid) -> Self {
        let threads = numbered_entries(&format!("/proc/{pid}/task"));
        Self { pid, threads: threads.filter_map(Pid::from_raw).collect() }
    }

    pub fn resident_bytes(&self) -> u64 {
        // A first thread that has exited shows no memory, so ask until one does.
        let pages = |&thread| self.numbers(thread, "statm").get(1).copied().filter(|&n| n > 0);
        self.threads.iter().find_map(pages).unwrap_or(0) * rustix::param::page_size() as u64
    }

    pub fn activity(&self) -> Activity {
        // In proc_pid_stat(5), the state is field 3, and the children's times are 16 and 17.
        let is_awake = |&thread: &Pid| self.stat(thread).starts_with(['R', 'T', 't']);
        let stat = self.stat(self.pid);
        let ticks: u64 = stat.split(' ').skip(13).take(2).flat_map(str::parse::<u64>).sum();
        let children = Duration::from_secs(ticks) / rustix::param::clock_ticks_per_second() as u32;
        Activity {
            processor_time: own_processor_time(self.pid) + children,
            wants_a_core: self.threads.iter().any(is_awake),
        }
    }

    /// A thread's `stat` from its third field. The second is its name, which may hold anything.
    fn stat(&self, thread: Pid) -> String {
        let line = fs::read(format!("/proc/{}/task/{thread}/stat", self.pid)).unwrap_or_default();
        String::from_utf8_lossy(&line).rsplit(") ").next().unwrap_or_default().to_owned()
    }

    fn children(&self) -> Vec<Pid> {
        if !Path::new("/proc/thread-self/children").exists() {
            return children_by_search(self.pid);
        }
        let numbers = self.threads.iter().flat_map(|&thread| self.numbers(thread, "children"));
        numbers.filter_map(|number| Pid::from_raw(number as i32)).collect()
    }

    fn numbers(&self, thread: Pid, file: &str) -> Vec<u64> {
        let text = fs::read_to_string(format!("/proc/{}/task/{thread}/{file}", self.pid));
        text.unwrap_or_default().split_whitespace().flat_map(str::parse).collect()
    }
}

/// Of all its threads, without its children.
pub fn own_processor_time(pid: Pid) -> Duration {
    let (mut clock, mut time) = (0, libc::timespec { tv_sec: 0, tv_nsec: 0 });
    // SAFETY: each call only writes the variable that it is given.
    unsafe {
        if libc::clock_getcpuclockid(pid.as_raw_pid(), &mut clock) == 0 {
            libc::clock_gettime(clock, &mut time);
        }
    }
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

pub fn children(parent: Pid) -> Vec<Pid> {
    Process::new(parent).children()
}

/// For a kernel that keeps no lists of children.
fn children_by_search(parent: Pid) -> Vec<Pid> {
    let line = format!("PPid:\t{parent}");
    let is_child = |pid: &i32| {
        let status = fs::read(format!("/proc/{pid}/status")).unwrap_or_default();
        String::from_utf8_lossy(&status).lines().any(|candidate| candidate == line)
    };
    numbered_entries("/proc").filter(is_child).filter_map(Pid::from_raw).collect()
}

pub fn descendants(root: Pid) -> impl Iterator<Item = Process> {
    let mut unvisited = children(root);
    std::iter::from_fn(move || {
        let process = Process::new(unvisited.pop()?);
        unvisited.extend(process.children());
        Some(process)
    })
}

pub fn numbered_entries(folder: &str) -> impl Iterator<Item = i32> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ways_find_a_child() {
        let mut child = std::process::Command::new("sleep").arg("30").spawn().unwrap();
        for find in [children, children_by_search] {
            assert!(find(rustix::process::getpid()).contains(&Pid::from_child(&child)));
        }
        child.kill().unwrap();
        child.wait().unwrap();
    }
}
