//! A child process that takes all its descendants with it when it goes.

use std::io::{self, Read};
use std::net::Shutdown;
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{self, ChildStderr, ChildStdin, ChildStdout, Command};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process, kill_process_group};

use super::cores::{allowed_cores, run_on};
use super::reaper::{self, Caps};
use super::{Activity, Death, tree};

/// How long a process that has closed its pipes gets to finish dying.
const TIME_TO_DIE: Duration = Duration::from_secs(1);

/// A process outside the terminal's foreground group, below a [`reaper`] of its own.
///
/// It and all its descendants are killed when it exits, when this is dropped, and when the
/// process that spawned it ends in any way. It leaves no core file.
pub struct Child {
    pub stdin: Option<ChildStdin>,
    pub stdout: Option<ChildStdout>,
    pub stderr: Option<ChildStderr>,
    pid: Pid,
    reaper: process::Child,
    /// The reaper reports on it, and kills everything when it closes.
    lifeline: UnixStream,
    death: Option<Death>,
}

impl Child {
    pub fn spawn(command: Command) -> io::Result<Self> {
        Self::spawn_within(command, Caps::NONE, || Ok(()))
    }

    /// `confine` runs in the new process, just before its program does, and takes no lock.
    pub(super) fn spawn_within(
        mut command: Command,
        caps: Caps,
        mut confine: impl FnMut() -> io::Result<()> + Send + Sync + 'static,
    ) -> io::Result<Self> {
        let (mut lifeline, reapers_end) = UnixStream::pair()?;
        let reapers_fd = reapers_end.as_raw_fd();
        let cores = allowed_cores();
        let before_exec = move || {
            run_on(None, &cores);
            reaper::split_off(reapers_fd, caps)?;
            confine()
        };
        // SAFETY: between fork and exec the closure takes no lock but the allocator's, which the
        // C library's `fork` leaves usable.
        let mut reaper = unsafe { command.pre_exec(before_exec) }.spawn()?;
        drop(reapers_end);
        let mut pid = [0; 4];
        if let Err(error) = lifeline.read_exact(&mut pid) {
            let _ = reaper.wait();
            return Err(io::Error::new(io::ErrorKind::Interrupted, error));
        }
        Ok(Self {
            stdin: reaper.stdin.take(),
            stdout: reaper.stdout.take(),
            stderr: reaper.stderr.take(),
            pid: Pid::from_raw(i32::from_ne_bytes(pid)).ok_or(io::ErrorKind::InvalidData)?,
            reaper,
            lifeline,
            death: None,
        })
    }

    /// Starts a process that is killed as soon as it passes one of `caps`.
    pub fn spawn_capped(command: Command, caps: Caps) -> io::Result<Self> {
        Self::spawn_within(command, caps, || Ok(()))
    }

    pub fn id(&self) -> u32 {
        self.pid.as_raw_pid().cast_unsigned()
    }

    /// The resident memory of the process and all its descendants.
    pub fn resident_bytes(&self) -> u64 {
        self.processes().map(|process| process.resident_bytes()).sum()
    }

    /// What the process and all its descendants are doing.
    pub fn activity(&self) -> Activity {
        let mut all = Activity::default();
        for one in self.processes().map(|process| process.activity()) {
            all.processor_time += one.processor_time;
            all.wants_a_core |= one.wants_a_core;
        }
        all
    }

    /// How it ended, such as "crashed with SIGSEGV". Ask once its pipes have closed.
    pub fn ending(&mut self) -> String {
        self.death().to_string()
    }

    /// How it ended. One that lives on with its pipes closed is killed.
    pub fn death(&mut self) -> Death {
        self.wait(Some(TIME_TO_DIE)).unwrap_or_else(|| {
            self.kill();
            self.wait(None).unwrap_or(Death::HungUp)
        })
    }

    /// Waits for it and its descendants to be gone. `None` if `limit` passes first.
    pub fn wait(&mut self, limit: Option<Duration>) -> Option<Death> {
        if self.death.is_none() {
            let _ = self.lifeline.set_read_timeout(limit.map(|t| t.max(Duration::from_micros(1))));
            let mut report = [0; Death::BYTES];
            self.death = match self.lifeline.read_exact(&mut report) {
                Ok(()) => Some(Death::from_bytes(report)),
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => None,
                // The reaper was killed, and its child with it.
                Err(_) => Some(Death::Signalled(libc::SIGKILL)),
            };
        }
        self.death
    }

    /// Returns once it and all its descendants are gone.
    pub fn kill(&mut self) {
        let _ = self.lifeline.shutdown(Shutdown::Write);
        if let Ok(None) = self.reaper.try_wait() {
            // A stopped reaper would never finish.
            let _ = kill_process(Pid::from_child(&self.reaper), Signal::CONT);
            let _ = self.reaper.wait();
        }
    }

    /// What the kernel calls it, such as `python3`.
    pub fn name(&self) -> String {
        let name = std::fs::read_to_string(format!("/proc/{}/comm", self.pid));
        name.unwrap_or_default().trim_end().to_owned()
    }

    /// Signals the process alone.
    pub fn signal(&self, signal: Signal) {
        if self.death.is_none() {
            let _ = kill_process(self.pid, signal);
        }
    }

    /// Stops its process group, or lets it go on.
    pub fn set_stopped(&self, stopped: bool) {
        if self.death.is_none() {
            let _ = kill_process_group(self.pid, if stopped { Signal::STOP } else { Signal::CONT });
        }
    }

    pub(super) fn processes(&self) -> impl Iterator<Item = tree::Process> {
        tree::descendants(Pid::from_child(&self.reaper))
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.kill();
    }
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader};
    use std::path::Path;
    use std::process::Stdio;

    use super::*;

    fn shell(script: &str) -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", script]).stdin(Stdio::piped()).stdout(Stdio::piped());
        command
    }

    #[test]
    fn tells_how_it_ended() {
        for (script, ending) in [
            ("exit 3", "exited with status 3"),
            ("kill -SEGV $$", "crashed with SIGSEGV"),
            ("kill -KILL $$", "was killed by SIGKILL"),
            ("sleep 30 & exit 0", "exited with status 0"),
        ] {
            let mut child = Child::spawn(shell(script)).unwrap();
            io::copy(child.stdout.as_mut().unwrap(), &mut io::sink()).unwrap();
            assert_eq!(child.ending(), ending);
        }
    }

    #[test]
    fn a_missing_program_is_an_error() {
        let error = Child::spawn(Command::new("./no-such-program")).err().unwrap();
        assert_eq!(error.kind(), io::ErrorKind::NotFound);
    }

    #[test]
    fn dropping_it_kills_an_orphan_in_another_session() {
        let script = "(setsid sh -c 'echo $$; exec sleep 30' &); sleep 30";
        let mut child = Child::spawn(shell(script)).unwrap();
        let mut orphan = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut orphan).unwrap();
        let entry = Path::new("/proc").join(orphan.trim());
        assert!(entry.exists());
        assert!(child.resident_bytes() > 100_000);
        drop(child);
        assert!(!entry.exists());
    }

    #[test]
    fn caps_count_the_whole_tree() {
        let script = "for i in 1 2 3 4 5 6 7 8; do sleep 30 & done; wait";
        for (caps, death) in [
            (Caps { processes: 4, ..Caps::NONE }, Death::TooManyProcesses),
            (Caps { threads: 4, ..Caps::NONE }, Death::TooManyThreads),
            (Caps { memory: 100_000, ..Caps::NONE }, Death::TooMuchMemory),
        ] {
            assert_eq!(Child::spawn_capped(shell(script), caps).unwrap().wait(None), Some(death));
        }
    }
}
