//! A running agent: its process, its pipes, and the deadline of what it is doing.

use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::inbox::{Inbox, LONGEST_MESSAGE};
use super::program;
use super::stack::{self, Runtime};
use super::stderr::Stderr;
use super::stopwatch::Stopwatch;
use crate::config::settings::Isolation;
use crate::os::{Child, Death, Pipes, Placement, Sandbox, Stream};
use crate::play::turn_time::TurnTime;
use crate::play::{Blame, Fault, Launch};
use crate::store::record::Ending;

/// How long a process gets to leave by itself once its input has ended.
const TIME_TO_LEAVE: Duration = Duration::from_millis(250);
/// A process that is killed can no longer hold its pipes open for longer than this.
const TIME_TO_DRAIN: Duration = Duration::from_secs(1);
/// How long a runtime gets to print its stack.
const TIME_FOR_A_STACK: Duration = Duration::from_millis(500);

/// In the sandbox, an explanation may take a tenth of a move's time, within these bounds. It would
/// otherwise be a way to think off the clock.
const TIME_TO_EXPLAIN: [Duration; 2] = [Duration::from_millis(50), Duration::from_secs(1)];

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
    /// A game from outside answers for its rules.
    Rules,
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
            Self::Rules => "in play",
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
    stopwatch: Stopwatch,
    off_clock_limit: Option<Duration>,
    /// Set if it is tighter than `off_clock_limit`.
    explain_limit: Option<Duration>,
    off_clock_time: Duration,
    /// What the machine has taken from its running clock in this game.
    owed: Duration,
    memory: u64,
    /// A sandboxed process runs only while it has a step.
    stops_when_idle: bool,
    stopped: bool,
    failed: bool,
    has_moved: bool,
    /// Whether its last step ended with its time used up.
    is_overdue: bool,
    /// Removed last, when the process is gone.
    _scratch: Option<TempDir>,
}

impl Connection {
    pub fn spawn(launch: &Launch) -> Result<Self, Fault> {
        let (mut child, scratch) = program::spawn(launch)?;
        Ok(Self {
            pipes: Pipes::of(&mut child).map_err(|why| {
                Fault::error(format!("cannot start: {why}")).blaming(Blame::Arena)
            })?,
            stderr: Stderr::new(launch, child.id()),
            child,
            unsent: Vec::new(),
            inbox: Inbox::default(),
            placement: Placement::default(),
            step: Step::StartUp,
            stopwatch: Stopwatch::start(Instant::now(), None),
            explain_limit: None,
            off_clock_time: Duration::ZERO,
            owed: Duration::ZERO,
            off_clock_limit: launch.time.off_clock_limit(),
            memory: launch.memory,
            stops_when_idle: launch.isolation == Isolation::Sandbox,
            stopped: false,
            failed: false,
            has_moved: false,
            is_overdue: false,
            _scratch: scratch,
        })
    }

    /// Lends the connection to `talk` for one step, within that step's time.
    pub fn during<T>(
        &mut self,
        step: Step,
        talk: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let (now, limit) = (Instant::now(), self.limit_of(step));
        (self.step, self.stopwatch) = (step, Stopwatch::start(now, limit));
        self.placement.before_request(&self.child, now);
        let result = talk(self);
        self.account();
        self.failed |= result.is_err();
        self.has_moved |= result.is_ok() && matches!(step, Step::Move(_));
        self.is_overdue =
            matches!(result, Err(Fault { ending: Ending::Time, blame: Blame::Agent, .. }));
        self.stderr.forget_recent();
        self.set_stopped(self.stops_when_idle);
        result
    }

    pub fn has_moved(&self) -> bool {
        self.has_moved
    }

    /// The step in which it ran out of time, if it did.
    pub fn overdue_step(&self) -> Option<Step> {
        self.is_overdue.then_some(self.step)
    }

    pub fn resident_bytes(&self) -> u64 {
        self.child.resident_bytes()
    }

    /// Whether it is computing, though it was asked for nothing.
    pub fn is_restless(&self) -> bool {
        !self.stopped && self.child.activity().wants_a_core
    }

    /// Names the game that its next prints belong to.
    pub fn mark_log(&mut self, title: &str) {
        self.stderr.set_title(title);
    }

    pub fn log_mark(&self) -> &str {
        self.stderr.title()
    }

    /// Call it before each game.
    pub fn reset_clock(&mut self) {
        self.owed = Duration::ZERO;
    }

    pub fn last_step_time(&self) -> Duration {
        self.stopwatch.elapsed()
    }

    pub fn take_off_clock_time(&mut self) -> Duration {
        std::mem::take(&mut self.off_clock_time)
    }

    fn limit_of(&self, step: Step) -> Option<Duration> {
        match step {
            Step::Move(time) => time.deadline().map(|limit| limit.saturating_add(self.owed)),
            Step::Explain => self.explain_limit.or(self.off_clock_limit),
            _ => self.off_clock_limit,
        }
    }

    /// Books the time of the step that has just ended.
    fn account(&mut self) {
        let (elapsed, held_up) = (self.stopwatch.elapsed(), self.stopwatch.held_up());
        match self.step {
            Step::Move(time) => {
                if let Some(deadline) = time.deadline().filter(|_| time.increment.is_some()) {
                    self.owed =
                        (self.owed + held_up).saturating_sub(elapsed.saturating_sub(deadline));
                }
                let [least, most] = TIME_TO_EXPLAIN;
                let limit = time.limit.filter(|_| self.stops_when_idle);
                self.explain_limit =
                    limit.map(|limit| (limit / 10).clamp(least, most) + time.margin);
            }
            Step::StartGame | Step::Explain | Step::EndGame => {
                self.off_clock_time += elapsed.saturating_sub(held_up);
            }
            Step::StartUp | Step::Series | Step::Save | Step::Rules => {}
        }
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

    /// A line that has already come, if any.
    pub fn unread_line(&mut self) -> Option<String> {
        let line = self.inbox.line().or_else(|| {
            self.read(Duration::ZERO);
            self.inbox.line()
        })?;
        self.stderr.add_dialogue('<', &line);
        Some(line)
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

    /// Keeps a line of the protocol, to be quoted if the agent dies in this step.
    pub fn overhear(&mut self, line: &str) {
        self.stderr.overhear(line);
    }

    /// Fails once the present step's time is up.
    pub fn check_time(&mut self) -> Result<(), Fault> {
        self.stopwatch.allow_for_work();
        self.stopwatch.update(Instant::now(), || self.child.activity());
        self.stopwatch.time_left().map(drop).ok_or_else(|| self.overdue())
    }

    /// Ends the agent's input and waits for a clean exit.
    pub fn finish(&mut self) -> Result<(), Fault> {
        self.read_to_end(drop)?;
        loop {
            let sleep = self.stopwatch.next_sleep().ok_or_else(|| self.overdue())?;
            match self.child.wait(Some(sleep)) {
                Some(Death::Exited(0)) => return Ok(()),
                Some(_) => return Err(self.died()),
                None => self.stopwatch.update(Instant::now(), || self.child.activity()),
            }
        }
    }

    /// Ends the agent's input, and hands `take` the lines that it writes within `limit`.
    pub fn close(&mut self, limit: Duration, take: impl FnMut(String)) {
        self.stopwatch = Stopwatch::start(Instant::now(), Some(limit + TIME_TO_LEAVE));
        let _ = self.read_to_end(take);
        self.failed = true;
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
        let sleep = self.stopwatch.next_sleep().ok_or_else(|| self.overdue())?;
        if self.stopwatch.elapsed() >= Placement::PATIENCE {
            self.placement.release(&self.child);
        }
        self.read(sleep);
        self.stopwatch.update(Instant::now(), || self.child.activity());
        Ok(())
    }

    fn read(&mut self, timeout: Duration) {
        self.pipes.read(!self.unsent.is_empty(), timeout, |stream, bytes| match stream {
            Stream::Output => self.inbox.push(bytes),
            Stream::Errors => self.stderr.add(bytes),
        });
    }

    fn read_to_end(&mut self, mut take: impl FnMut(String)) -> Result<(), Fault> {
        while self.pipes.is_open(Stream::Output) || self.pipes.is_open(Stream::Errors) {
            self.flush();
            if self.unsent.is_empty() {
                self.pipes.close_input();
            }
            self.wait()?;
            while let Some(line) = self.inbox.line() {
                self.stderr.add_dialogue('<', &line);
                take(line);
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

    fn log_stack(&mut self) {
        let Some(runtime) = Runtime::named(&self.child.name()) else { return };
        self.stderr.add(b"[Out of time. The arena stops it, and asks where it was.]\n");
        self.child.signal(runtime.signal());
        self.set_stopped(false);
        self.unsent.clear();
        let (began, mut dump) = (Instant::now(), Vec::new());
        while self.pipes.is_open(Stream::Errors) && began.elapsed() < TIME_FOR_A_STACK {
            self.read(TIME_FOR_A_STACK.saturating_sub(began.elapsed()));
            dump.extend(std::iter::from_fn(|| self.inbox.line()));
            if let Some(frames) = stack::java_main_thread(&dump) {
                return self.stderr.add(frames.as_bytes());
            }
        }
    }

    fn overdue(&self) -> Fault {
        let whole = |time: Duration| Duration::from_millis(time.as_millis() as u64);
        let (limit, when) = (whole(self.limit_of(self.step).unwrap_or_default()), self.step.when());
        let reason = match self.step {
            Step::Move(time) => format!(
                "ran out of time: it made no move within {:?}, and used {:?} of processor time",
                whole(time.limit.unwrap_or_default()),
                whole(self.stopwatch.processor_time())
            ),
            Step::Explain if self.explain_limit.is_some() => format!(
                "took over {limit:?} off the clock, {when}, and the sandbox allows no more. Work \
                 the explanation out during the move"
            ),
            _ => format!("took over {limit:?} {when}. If it needs longer, raise `time.startup`"),
        };
        // A prompt for the keyboard, or an answer that lacks its line break.
        let reason = match self.inbox.unfinished_line() {
            Some(line) => format!("{reason}. It wrote {} without ending the line", quoted(&line)),
            None => reason,
        };
        let blame = if self.stopwatch.gave_up() { Blame::HeldUp } else { Blame::Agent };
        Fault::new(Ending::Time, reason).blaming(blame)
    }

    fn died(&mut self) -> Fault {
        let death = self.child.death();
        if let Some(unfinished) = self.inbox.unfinished_line() {
            self.stderr.overhear(&unfinished);
        }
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
            _ if death.is_due_to_file_limit() => (Ending::Crash, "raise `ulimit -f`".to_owned()),
            _ => (Ending::Crash, self.stderr.last_words()),
        };
        let colon = if detail.is_empty() { "" } else { ": " };
        let blame = match death {
            _ if death.is_due_to_file_limit() => Blame::Arena,
            _ if death.may_come_from_outside() => Blame::Unclear,
            Death::Exited(_) => Blame::AgentUnlessStopped,
            _ => Blame::Agent,
        };
        Fault::new(ending, format!("{death} {}{colon}{detail}", self.step.when())).blaming(blame)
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
            self.close(Duration::ZERO, drop);
        } else if self.is_overdue {
            self.log_stack();
        }
        self.child.kill();
        self.drain();
    }
}

/// The start of something that an agent said, in backticks.
pub fn quoted(text: &str) -> String {
    format!("`{}`", crate::base::text::clipped(text.trim(), 80))
}
