//! The supervisor's handle on a worker.

use std::io::{self, PipeReader, Read};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use tempfile::TempDir;

use super::job::Message;
use super::{BatchResult, Job, wire};
use crate::os::{self, Child, Clock, Heartbeat};

pub(super) const HEARTBEAT_FILE: &str = "heartbeat";

/// How often a busy worker's deadline and memory are looked at.
const WATCH_INTERVAL: Duration = Duration::from_millis(25);
/// A worker sends its answer in one go, so a pause this long within it is a hang.
const LONGEST_PAUSE: Duration = Duration::from_secs(10);

pub struct Worker {
    child: Child,
    pub cores: Vec<usize>,
    socket: UnixStream,
    /// Its standard output and error, on which only a plugin's prints and a panic appear.
    prints: PipeReader,
    heartbeat: Heartbeat,
    /// Set while it plays a job with a library in its own process.
    memory_cap: Option<u64>,
    memory_checked: Instant,
    _dir: TempDir,
}

pub enum Answer {
    Played(Box<BatchResult>),
    /// The worker must be replaced, and none of its batch counts. The text says what happened.
    Lost(String),
}

impl Worker {
    /// It is kept on `cores`, unless there are none.
    pub fn spawn(work_dir: &Path, cores: &[usize]) -> Result<Self> {
        let spawn = || -> io::Result<Self> {
            let dir = TempDir::with_prefix_in("worker-", work_dir)?;
            let heartbeat = Heartbeat::create(&dir.path().join(HEARTBEAT_FILE))?;
            let ((socket, its_socket), (prints, its_prints)) = (UnixStream::pair()?, io::pipe()?);
            socket.set_read_timeout(Some(LONGEST_PAUSE))?;
            rustix::io::ioctl_fionbio(&prints, true)?;
            let mut command = os::this_program();
            command.arg("worker").arg(dir.path()).stdin(OwnedFd::from(its_socket));
            command.args(cores.iter().map(usize::to_string));
            command.stdout(its_prints.try_clone()?).stderr(its_prints);
            let (child, memory_checked) = (Child::spawn(command)?, Instant::now());
            Ok(Self {
                child,
                cores: cores.to_owned(),
                socket,
                prints,
                heartbeat,
                memory_cap: None,
                memory_checked,
                _dir: dir,
            })
        };
        spawn().with_context(|| format!("cannot start a worker in {}", work_dir.display()))
    }

    /// A worker that cannot take the job is found dead by [`Worker::answer`].
    pub fn begin(&mut self, job: &Job) {
        self.memory_cap = job.libraries().map(|launch| launch.memory).min();
        if wire::send(&mut self.socket, job).is_err() {
            self.child.kill();
        }
    }

    /// Returns when one of `workers` may have an answer, or soon after anyway.
    pub fn wait_for_any<'a>(workers: impl Iterator<Item = &'a Worker>) {
        let watch = |worker: &'a Worker| {
            [PollFd::new(&worker.socket, PollFlags::IN), PollFd::new(&worker.prints, PollFlags::IN)]
        };
        is_readable(&mut workers.flat_map(watch).collect::<Vec<_>>(), WATCH_INTERVAL);
    }

    /// The answer to the job in hand, or `None` while it is being played.
    pub fn answer(&mut self) -> Result<Option<Answer>> {
        let has_spoken =
            is_readable(&mut [PollFd::new(&self.socket, PollFlags::IN)], Duration::ZERO);
        let answer =
            if has_spoken { Some(self.receive()?) } else { self.trouble().map(Answer::Lost) };
        let mut printed = [0; 500];
        Ok(match self.prints.read(&mut printed) {
            Ok(length @ 1..) => Some(Answer::Lost(format!(
                "printed {:?}",
                String::from_utf8_lossy(&printed[..length])
            ))),
            _ => answer,
        })
    }

    /// Lets it end its agents in good order. Whatever is left when it is dropped is killed.
    pub fn dismiss(&mut self) {
        let _ = self.socket.shutdown(std::net::Shutdown::Both);
    }

    pub fn await_exit(mut self, limit: Duration) {
        self.child.wait(Some(limit));
    }

    fn receive(&mut self) -> Result<Answer> {
        let played = match wire::receive(&mut self.socket) {
            Ok(Message::Played(summary)) => BatchResult::receive(summary, &mut self.socket),
            Ok(Message::Spoiled) => return Ok(Answer::Lost("had a plugin fail".into())),
            // A plugin may have caused this too, say by using up the worker's files.
            Ok(Message::Failed(why)) if self.memory_cap.is_some() => return Ok(Answer::Lost(why)),
            Ok(Message::Failed(why)) => {
                bail!(
                    "{why}\nNo agent is charged, and the games so far are stored: run again to go on"
                )
            }
            Err(error) => Err(error),
        };
        Ok(played.map(Box::new).map_or_else(|_| Answer::Lost(self.child.ending()), Answer::Played))
    }

    fn trouble(&mut self) -> Option<String> {
        let cap = self.memory_cap?;
        if self.heartbeat.is_overdue(Clock::Coarse.now()) {
            return Some("hung".into());
        }
        if self.memory_checked.elapsed() < WATCH_INTERVAL {
            return None;
        }
        self.memory_checked = Instant::now();
        (self.child.resident_bytes() > cap).then(|| "ran out of memory".into())
    }
}

/// A signal ends the wait early, which the caller's next look makes up for.
fn is_readable(files: &mut [PollFd], wait: Duration) -> bool {
    poll(files, Timespec::try_from(wait).ok().as_ref()).is_ok_and(|ready| ready > 0)
}
