//! A run that a test disturbs while it plays.

use std::fs::{self, File};
use std::os::fd::OwnedFd;
use std::path::Path;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use arena::store::Store;
use rustix::process::{Pid, PidfdFlags, Signal, pidfd_open, pidfd_send_signal};
use serde_json::Value;

use crate::support::{Folder, Ran};

const PATIENCE: Duration = Duration::from_secs(120);

/// It is killed when dropped.
pub struct Live<'a> {
    folder: &'a Folder,
    arena: Child,
}

/// A process of a run. Its handle can reach no other that later gets the same number.
pub struct Member {
    pub pid: Pid,
    /// 0 for the arena. Below it come a reaper, a worker, a reaper and an agent.
    pub depth: usize,
    handle: OwnedFd,
}

impl Member {
    /// Returns whether it was still there.
    pub fn signal(&self, signal: Signal) -> bool {
        pidfd_send_signal(&self.handle, signal).is_ok()
    }

    pub fn is_agent(&self) -> bool {
        self.depth == 4
    }
}

/// Stops `members` for a while. Returns whether any was there.
pub fn pause(members: &[Member], time: Duration) -> bool {
    let stopped = members.iter().filter(|member| member.signal(Signal::STOP)).count();
    std::thread::sleep(time);
    members.iter().rev().for_each(|member| _ = member.signal(Signal::CONT));
    stopped > 0
}

fn children(parent: Pid) -> Vec<Pid> {
    let threads = fs::read_dir(format!("/proc/{parent}/task")).into_iter().flatten().flatten();
    let lists: String =
        threads.flat_map(|thread| fs::read_to_string(thread.path().join("children"))).collect();
    lists.split_whitespace().flat_map(str::parse).filter_map(Pid::from_raw).collect()
}

/// How many games each match has stored.
pub fn stored(results: &Path) -> Vec<u64> {
    let count = || {
        let store = Store::open(results)?;
        let count = |key| Ok(store.spans(key)?.iter().map(|span| span.end - span.start).sum());
        let manifest = store.manifest()?;
        let keys = manifest.events[0].matches.iter().map(|met| met.plan.key.as_str());
        keys.map(count).collect::<anyhow::Result<_>>()
    };
    count().unwrap_or_default()
}

impl<'a> Live<'a> {
    /// Starts `tournament` as `t.yaml`.
    pub fn start(folder: &'a Folder, tournament: &Value, flags: &str) -> Self {
        folder.write("t.yaml", tournament.to_string());
        let [out, err] = ["out", "err"].map(|name| File::create(folder.path(name)).unwrap());
        let mut command = folder.command(&format!("run t.yaml --format json {flags}"));
        Self {
            folder,
            arena: command.stdin(Stdio::null()).stdout(out).stderr(err).spawn().unwrap(),
        }
    }

    pub fn has_ended(&mut self) -> bool {
        self.arena.try_wait().unwrap().is_some()
    }

    /// Returns false if the run ends first.
    pub fn wait_until(&mut self, holds: impl Fn(&Self) -> bool) -> bool {
        let began = Instant::now();
        while !self.has_ended() && !holds(self) {
            assert!(began.elapsed() < PATIENCE, "it never happened");
            std::thread::sleep(Duration::from_millis(10));
        }
        !self.has_ended()
    }

    /// Waits until it has stored another game in `results/t`. Returns false if it ends first.
    pub fn wait_for_progress(&mut self) -> bool {
        let results = self.folder.path("results/t");
        let total = || stored(&results).iter().sum::<u64>();
        let before = total();
        self.wait_until(|_| total() > before)
    }

    /// The arena and its descendants, parents first. Call it only before the run is found ended.
    pub fn family(&self) -> Vec<Member> {
        let member = |pid, depth| {
            Some(Member { pid, depth, handle: pidfd_open(pid, PidfdFlags::empty()).ok()? })
        };
        let mut family = Vec::from_iter(member(Pid::from_child(&self.arena), 0));
        let mut next = 0;
        while let Some(&Member { pid, depth, .. }) = family.get(next) {
            let found = children(pid).into_iter().filter_map(|child| member(child, depth + 1));
            let found: Vec<Member> = found.collect();
            // The number may have changed hands before the handle was taken.
            let still = children(pid);
            family.extend(found.into_iter().filter(|child| still.contains(&child.pid)));
            next += 1;
        }
        family
    }

    pub fn finish(mut self) -> Ran {
        self.wait_until(|_| false);
        let [out, err] = ["out", "err"].map(|name| fs::read_to_string(self.folder.path(name)));
        Ran { code: self.arena.wait().unwrap().code(), out: out.unwrap(), err: err.unwrap() }
    }
}

impl Drop for Live<'_> {
    fn drop(&mut self) {
        let _ = self.arena.kill();
        let _ = self.arena.wait();
    }
}
