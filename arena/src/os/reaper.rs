//! The small process that stands between a spawner and its child.
//!
//! It adopts the child's orphans, so that none escapes by `setsid` or a double fork. It kills them
//! all when the child ends, when a cap is passed, or when its lifeline to the spawner closes,
//! which the kernel does even after `kill -9`.

use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd, RawFd};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{
    self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, WaitOptions, getpid,
};

use super::{Death, tree};

/// How often the caps are checked. A hog gains some tens of megabytes in this time.
const CHECK_EVERY: Timespec = Timespec { tv_sec: 0, tv_nsec: 20_000_000 };

/// The most that a child and its descendants may have, all together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Caps {
    /// Resident bytes.
    pub memory: u64,
    pub processes: usize,
    pub threads: usize,
}

impl Caps {
    pub const NONE: Self = Self { memory: u64::MAX, processes: usize::MAX, threads: usize::MAX };

    /// Fails as soon as a cap is passed.
    fn count_processes(self) -> Result<usize, Death> {
        let (mut memory, mut threads) = (0, 0);
        tree::descendants(getpid()).try_fold(0, |others, process| {
            memory += process.resident_bytes();
            threads += process.threads.len();
            [
                (others >= self.processes, Death::TooManyProcesses),
                (threads > self.threads, Death::TooManyThreads),
                (memory > self.memory, Death::TooMuchMemory),
            ]
            .into_iter()
            .find(|&(passed, _)| passed)
            .map_or(Ok(others + 1), |(_, death)| Err(death))
        })
    }
}

/// Forks a newly forked process again. The parent stays as the reaper, and only the child returns.
pub fn split_off(lifeline: RawFd, caps: Caps) -> io::Result<()> {
    block_signals(libc::SIG_BLOCK);
    process::setpgid(None, None)?;
    process::setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })?;
    process::set_child_subreaper(Some(getpid()))?;
    let exits = child_exits()?;
    // SAFETY: this process has one thread.
    let forked = unsafe { libc::fork() };
    if forked < 0 {
        return Err(io::Error::last_os_error());
    }
    let Some(child) = Pid::from_raw(forked) else {
        process::setpgid(None, None)?;
        process::set_parent_process_death_signal(Some(Signal::KILL))?;
        block_signals(libc::SIG_UNBLOCK);
        return Ok(());
    };
    // SAFETY: the spawner keeps the descriptor open over the fork, and nothing here closes it.
    keep(child, unsafe { BorrowedFd::borrow_raw(lifeline) }, &exits, caps)
}

fn keep(child: Pid, lifeline: BorrowedFd, exits: &OwnedFd, caps: Caps) -> ! {
    // Under another name it survives a `killall arena`, and clears up after it.
    let _ = rustix::thread::set_name(c"agent-reaper");
    // Where it may, it goes ahead of the processes that it has to stop.
    let _ = process::setpriority_process(None, -20);
    let _ = rustix::io::write(lifeline, &child.as_raw_pid().to_ne_bytes());
    close_all_but([lifeline.as_raw_fd(), exits.as_raw_fd()]);
    let death = watch(child, lifeline, exits, caps);
    kill_all(child);
    let _ = rustix::io::write(lifeline, &death.to_bytes());
    // SAFETY: ends the process without running the spawner's exit handlers.
    unsafe { libc::_exit(0) }
}

fn watch(child: Pid, lifeline: BorrowedFd, exits: &OwnedFd, caps: Caps) -> Death {
    let timeout = (caps != Caps::NONE).then_some(&CHECK_EVERY);
    // The child's processor time when it was last seen to be alone and within the caps.
    let mut checked_at = None;
    loop {
        let mut ready = [PollFd::new(&lifeline, PollFlags::IN), PollFd::new(exits, PollFlags::IN)];
        let _ = poll(&mut ready, timeout);
        let _ = rustix::io::read(exits, &mut [0; 1024]);
        if let Some(death) = death_of(child) {
            return death;
        }
        if !ready[0].revents().is_empty() {
            return Death::HungUp;
        }
        if timeout.is_some() {
            // Many agents wait at a time, and one that has not run has not changed.
            let used = tree::own_processor_time(child);
            if checked_at == Some(used) && !used.is_zero() {
                continue;
            }
            match caps.count_processes() {
                Ok(count) => checked_at = (count == 1).then_some(used),
                Err(death) => return death,
            }
        }
        for orphan in tree::children(getpid()).into_iter().filter(|&pid| pid != child) {
            let _ = process::waitpid(Some(orphan), WaitOptions::NOHANG);
        }
    }
}

/// Leaves the child unreaped, so that its number still names its group and no other.
fn death_of(child: Pid) -> Option<Death> {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    let status = process::waitid(WaitId::Pid(child), options).ok()??;
    status.exit_status().map(Death::Exited).or(status.terminating_signal().map(Death::Signalled))
}

/// Each round's orphans become the reaper's children, and die in the next.
fn kill_all(child: Pid) {
    let _ = process::kill_process_group(child, Signal::KILL);
    let mut doomed = vec![child];
    while !doomed.is_empty() {
        doomed.retain(|&pid| process::kill_process(pid, Signal::KILL).is_ok());
        let mut reaped = false;
        for &pid in &doomed {
            reaped |= process::waitpid(Some(pid), WaitOptions::empty()).is_ok();
        }
        doomed = if reaped { tree::children(getpid()) } else { Vec::new() };
    }
}

fn block_signals(how: libc::c_int) {
    let mut all = MaybeUninit::uninit();
    // SAFETY: `sigfillset` initialises the set before it is read.
    unsafe {
        libc::sigfillset(all.as_mut_ptr());
        libc::sigprocmask(how, all.as_ptr(), std::ptr::null_mut());
    }
}

/// A descriptor that is readable when a child has exited, but not when one was only stopped.
fn child_exits() -> io::Result<OwnedFd> {
    // SAFETY: all zeroes is the default action with an empty set, and a descriptor that
    // `signalfd` returns has no other owner.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        action.sa_flags = libc::SA_NOCLDSTOP;
        libc::sigaction(libc::SIGCHLD, &action, std::ptr::null_mut());
        libc::sigaddset(&mut action.sa_mask, libc::SIGCHLD);
        match libc::signalfd(-1, &action.sa_mask, libc::SFD_CLOEXEC | libc::SFD_NONBLOCK) {
            -1 => Err(io::Error::last_os_error()),
            fd => Ok(OwnedFd::from_raw_fd(fd)),
        }
    }
}

/// The reaper must hold none of the spawner's pipes and locks.
fn close_all_but(kept: [RawFd; 2]) {
    let open: Vec<RawFd> = tree::numbered_entries("/proc/self/fd").collect();
    let open = if open.is_empty() { (0..1024).collect() } else { open };
    for fd in open.into_iter().filter(|fd| !kept.contains(fd)) {
        // SAFETY: the reaper never returns to the code that owned these descriptors.
        unsafe { libc::close(fd) };
    }
}
