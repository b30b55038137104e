//! A running agent: its process, its pipes, and the deadline of what it is doing.

use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::inbox::{Inbox, LONGEST_MESSAGE};
use super::stderr::Stderr;
use super::{program, quoted, refusal};
use crate::config::settings::Isolation;
use crate::os::{Child, Death, Pipes, Placement, Sandbox, Stream};
use crate::play::player::{Fault, Launch, TurnTime};
use crate::store::record::Ending;

/// How long a process gets to leave by itself once its input has ended.
const TIME_TO_LEAVE: Duration = Duration::from_millis(250);
/// A process that is killed can no longer hold its pipes open for longer than this.
const TIME_TO_DRAIN: Duration = Duration::from_secs(1);

/// What an agent is asked to do. Only a move is on the game's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    StartUp,
    StartGame,
    Move(TurnTime),
    EndGame,
    Explain,
    Series,
    Save,
}

impl Step {
    fn when(self) -> &'static str {
        match self {
            Self::StartUp => "while starting up",
            Self::StartGame => "at the start of a game",
            Self::Move(_) => "on its move",
            Self::EndGame => "at the end of a game",
            Self::Explain => "while explaining its move",
            Self::Series => "while giving its series",
            Self::Save => "while saving",
        }
    }
}

pub struct Connection {
    child: Child,
    pipes: Pipes,
    unsent: Vec<u8>,
    inbox: Inbox,
    stderr: Stderr,
    placement: Placement,
    step: Step,
    began: Instant,
    deadline: Option<Instant>,
    off_clock_limit: Option<Duration>,
    memory: u64,
    /// A sandboxed process runs only while it has a step.
    stops_when_idle: bool,
    stopped: bool,
    failed: bool,
    /// Removed last, when the process is gone.
    _scratch: Option<TempDir>,
}

impl Connection {
    pub fn spawn(launch: &Launch) -> Result<Self, Fault> {
        let (mut child, scratch) = program::spawn(launch)?;
        Ok(Self {
            pipes: Pipes::of(&mut child).map_err(|why| refusal(format!("cannot start: {why}")))?,
            stderr: Stderr::new(launch, child.id()),
            child,
            unsent: Vec::new(),
            inbox: Inbox::default(),
            placement: Placement::default(),
            step: Step::StartUp,
            began: Instant::now(),
            deadline: None,
            off_clock_limit: launch.time.off_clock_limit(),
            memory: launch.memory,
            stops_when_idle: launch.isolation == Isolation::Sandbox,
            stopped: false,
            failed: false,
            _scratch: scratch,
        })
    }

    /// Lends the connection to `talk` for one step, within that step's time.
    pub fn during<T>(
        &mut self,
        step: Step,
        talk: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        (self.step, self.began) = (step, Instant::now());
        let limit =
            if let Step::Move(time) = step { time.deadline() } else { self.off_clock_limit };
        self.deadline = limit.and_then(|limit| self.began.checked_add(limit));
        self.placement.before_request(&self.child, self.began);
        let result = talk(self);
        self.failed |= result.is_err();
        self.stderr.forget_recent();
        self.set_stopped(self.stops_when_idle);
        result
    }

    /// Queues a line. It leaves with the next wait, so that several cost one wake-up.
    pub fn send_line(&mut self, line: &str) {
        self.stderr.add_dialogue('>', line);
        self.unsent.extend_from_slice(line.as_bytes());
        self.unsent.push(b'\n');
    }

    /// Queues bytes, as [`Self::send_line`] does.
    pub fn send(&mut self, bytes: &[u8]) {
        self.unsent.extend_from_slice(bytes);
    }

    pub fn line(&mut self) -> Result<String, Fault> {
        let line = self.receive(|inbox| Ok(inbox.line()))?;
        self.stderr.add_dialogue('<', &line);
        Ok(line)
    }

    pub fn frame(&mut self) -> Result<Vec<u8>, Fault> {
        let junk = |_| Fault::new(Ending::Protocol, "wrote junk into the arena's pipe");
        self.receive(|inbox| inbox.frame().map_err(junk))
    }

    /// Logs a line of standard output that is no part of the protocol.
    pub fn log_stray(&mut self, line: &str) {
        if !line.is_empty() {
            self.stderr.add(format!("{line}\n").as_bytes());
        }
    }

    /// Fails once the present step's time is up.
    pub fn check_time(&self) -> Result<(), Fault> {
        self.time_left().map(drop)
    }

    /// Ends the agent's input and waits for a clean exit.
    pub fn finish(&mut self) -> Result<(), Fault> {
        self.read_to_end()?;
        let left = self.deadline.map(|end| end.saturating_duration_since(Instant::now()));
        match self.child.wait(left) {
            Some(Death::Exited(0)) => Ok(()),
            Some(_) => Err(self.died()),
            None => Err(self.overdue()),
        }
    }

    fn receive<T>(
        &mut self,
        mut take: impl FnMut(&mut Inbox) -> Result<Option<T>, Fault>,
    ) -> Result<T, Fault> {
        loop {
            self.flush();
            if self.unsent.len() > LONGEST_MESSAGE {
                return Err(Fault::new(Ending::Protocol, "does not read its input"));
            }
            if let Some(message) = take(&mut self.inbox)? {
                return Ok(message);
            }
            if !self.pipes.is_open(Stream::Output) {
                return Err(self.died());
            }
            self.wait()?;
        }
    }

    fn flush(&mut self) {
        self.pipes.write(&mut self.unsent);
        self.set_stopped(false);
    }

    fn set_stopped(&mut self, stopped: bool) {
        if std::mem::replace(&mut self.stopped, stopped) != stopped {
            self.child.set_stopped(stopped);
        }
    }

    /// Waits until the agent writes or reads something, or for a while.
    fn wait(&mut self) -> Result<(), Fault> {
        let (now, mut timeout) = self.time_left()?;
        if now - self.began < Placement::PATIENCE {
            timeout = timeout.min(Placement::PATIENCE);
        } else {
            self.placement.release(&self.child);
        }
        self.pipes.read(!self.unsent.is_empty(), timeout, |stream, bytes| match stream {
            Stream::Output => self.inbox.push(bytes),
            Stream::Errors => self.stderr.add(bytes),
        });
        Ok(())
    }

    fn time_left(&self) -> Result<(Instant, Duration), Fault> {
        let now = Instant::now();
        match self.deadline {
            None => Ok((now, Duration::from_secs(3600))),
            Some(deadline) if now < deadline => Ok((now, deadline - now)),
            Some(_) => Err(self.overdue()),
        }
    }

    fn read_to_end(&mut self) -> Result<(), Fault> {
        while self.pipes.is_open(Stream::Output) || self.pipes.is_open(Stream::Errors) {
            self.flush();
            if self.unsent.is_empty() {
                self.pipes.close_input();
            }
            self.wait()?;
            while let Some(line) = self.inbox.line() {
                self.stderr.add_dialogue('<', &line);
            }
        }
        Ok(())
    }

    /// Logs what a dead process left in its pipes.
    fn drain(&mut self) {
        let began = Instant::now();
        let mut take = |stream, bytes: &[u8]| {
            if stream == Stream::Errors {
                self.stderr.add(bytes);
            }
        };
        while self.pipes.read(false, Duration::ZERO, &mut take) && began.elapsed() < TIME_TO_DRAIN {
        }
    }

    fn overdue(&self) -> Fault {
        let (limit, when) = (self.off_clock_limit.unwrap_or_default(), self.step.when());
        let reason = match self.step {
            Step::Move(time) => {
                let limit =
                    Duration::from_millis(time.limit.unwrap_or_default().as_millis() as u64);
                format!("ran out of time: it made no move within {limit:?}")
            }
            _ => format!("took over {limit:?} {when}. If it needs longer, raise `time.startup`"),
        };
        Fault::new(Ending::Time, reason)
    }

    fn died(&mut self) -> Fault {
        let death = self.child.death();
        self.drain();
        let (ending, detail) = match death {
            Death::TooMuchMemory => {
                let cap = self.memory as f64 / f64::from(1 << 20);
                (Ending::Memory, format!("`memory` allows {cap:.0} MiB"))
            }
            Death::TooManyProcesses => {
                (Ending::Memory, format!("the sandbox allows {}", Sandbox::MAX_PROCESSES))
            }
            Death::TooManyThreads => {
                (Ending::Memory, format!("the sandbox allows {}", Sandbox::MAX_THREADS))
            }
            // Stderr stay out of the games' records. They only tell why an agent cannot start.
            _ if self.step == Step::StartUp => (Ending::Crash, self.stderr.last_words()),
            _ if self.stderr.last_words().is_empty() => (Ending::Crash, String::new()),
            _ => (Ending::Crash, "see its log".to_owned()),
        };
        let colon = if detail.is_empty() { "" } else { ": " };
        Fault::new(ending, format!("{death} {}{colon}{detail}", self.step.when()))
    }

    /// A fault for an answer that makes no sense.
    pub fn nonsense(&self, answer: &str, why: &str) -> Fault {
        let reason = format!("said {} {}: {why}", quoted(answer), self.step.when());
        Fault::new(Ending::Protocol, reason)
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        if !self.failed {
            self.began = Instant::now();
            self.deadline = Some(self.began + TIME_TO_LEAVE);
            let _ = self.read_to_end();
        }
        self.child.kill();
        self.drain();
    }
}
