//! The kernel's restrictions on a process that is not trusted: Landlock for files, tracing and
//! signals, seccomp for the network and the rest, and no capabilities even for root.

mod files;
mod filter;
mod syscalls;

use std::io;
use std::path::PathBuf;
use std::process::Command;

use rustix::process::{Resource, Rlimit, getpid, getrlimit, setrlimit};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};

use super::death::LARGEST_FILE;
use super::{Caps, Child};

const MAX_OPEN_FILES: u64 = 1024;

/// What a sandboxed process may reach, besides the system's programs and libraries.
#[derive(Clone, Debug, Default)]
pub struct Sandbox {
    /// Files and folders to read and run.
    pub read: Vec<PathBuf>,
    /// Folders to read and write.
    pub write: Vec<PathBuf>,
    /// Left out of any folder to read that holds them. These paths have no links in them.
    pub private: Vec<PathBuf>,
    /// Locking a file then succeeds and does nothing. Two processes that may read one file could
    /// otherwise tell each other anything, by which of its bytes they lock.
    pub hides_locks: bool,
}

impl Sandbox {
    pub const MAX_PROCESSES: usize = 64;
    pub const MAX_THREADS: usize = 1024;

    /// Says why, if this machine cannot enforce a sandbox.
    pub fn check() -> Result<(), String> {
        let lacking = if !files::available() {
            "Landlock, as Linux 6.2 and later have it"
        } else if !filter::available() {
            "seccomp filters"
        } else {
            return Ok(());
        };
        Err(format!(
            "`isolation: sandbox` needs {lacking}, and this kernel or container does not offer \
             that. Use another machine, or `isolation: process` for agents that you trust"
        ))
    }

    /// `memory` caps the resident bytes of the process and its descendants.
    pub fn spawn(&self, command: Command, memory: u64) -> io::Result<Child> {
        self.spawn_with(command, memory, files::can_scope_signals())
    }

    fn spawn_with(&self, command: Command, memory: u64, scoped: bool) -> io::Result<Child> {
        Self::check().map_err(io::Error::other)?;
        let mut rules = Some(files::Rules::new(self, scoped).map_err(io::Error::other)?);
        let caps = Caps { memory, processes: Self::MAX_PROCESSES, threads: Self::MAX_THREADS };
        let hides_locks = self.hides_locks;
        Child::spawn_within(command, caps, move || {
            limit_resources()?;
            close_inherited_on_exec()?;
            let none = CapabilitySet::empty();
            let sets = CapabilitySets { effective: none, permitted: none, inheritable: none };
            set_capabilities(None, sets)?;
            rules.take().ok_or(io::ErrorKind::InvalidInput)?.enforce().map_err(io::Error::other)?;
            filter::enforce((!scoped).then(getpid), hides_locks).map_err(io::Error::other)
        })
    }
}

fn limit_resources() -> io::Result<()> {
    // The reaper counts processes only now and then. This limit, which covers all that the user
    // runs, holds a fork bomb in between.
    let tasks = tasks_on_machine().saturating_add(4 * Sandbox::MAX_THREADS as u64);
    let limits = [
        (Resource::Fsize, LARGEST_FILE),
        (Resource::Nofile, MAX_OPEN_FILES),
        (Resource::Nproc, tasks),
    ];
    limits.into_iter().try_for_each(|(resource, most)| {
        let most = Some(getrlimit(resource).maximum.map_or(most, |hard| hard.min(most)));
        Ok(setrlimit(resource, Rlimit { current: most, maximum: most })?)
    })
}

fn tasks_on_machine() -> u64 {
    let load = std::fs::read_to_string("/proc/loadavg").unwrap_or_default();
    let total = load.split_once('/').and_then(|(_, rest)| rest.split(' ').next()?.parse().ok());
    total.unwrap_or(u32::MAX.into())
}

/// A descriptor that the arena's own parent left open would get round every rule on paths.
fn close_inherited_on_exec() -> io::Result<()> {
    // SAFETY: it only sets a flag on descriptors.
    match unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::os::Death;

    /// Kernels before 6.12 take the second way.
    #[test]
    fn signals_stay_inside_with_landlock_or_with_seccomp() {
        if let Err(why) = Sandbox::check() {
            assert!(std::env::var_os("ARENA_NO_SKIPS").is_none(), "may not be skipped: {why}");
            return eprintln!("skipped: {why}");
        }
        let mut bystander = Command::new("sleep").arg("30").spawn().unwrap();
        for scoped in [files::can_scope_signals(), false] {
            let mut shell = Command::new("/bin/sh");
            let script = format!("kill {} 2>/dev/null || kill -USR1 $$", bystander.id());
            shell.args(["-c", &script]);
            let death = Sandbox::default().spawn_with(shell, u64::MAX, scoped).unwrap().wait(None);
            assert_eq!(death, Some(Death::Signalled(libc::SIGUSR1)));
        }
        assert!(bystander.try_wait().unwrap().is_none());
        bystander.kill().unwrap();
        bystander.wait().unwrap();
    }
}
