//! Opens players, and keeps a few waiting, since starting one can cost more than a batch.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use anyhow::Result;
use tempfile::TempDir;

use super::Side;
use crate::os::{Clock, Heartbeat};
use crate::play::player::{self, End, Player, Reply, Start, Turn};
use crate::play::referee::TimedPlayer;
use crate::play::{Fault, Game, Launch};
use crate::store::state::{Links, StateFiles};

/// So many wait besides those of the last batch.
const MAX_WAITING: usize = 2;

pub(super) struct PlayerPool<'a> {
    dir: &'a Path,
    heartbeat: &'a Heartbeat,
    /// The one that has waited longest comes first.
    waiting: VecDeque<(Side, TimedPlayer, Option<TempDir>)>,
}

impl<'a> PlayerPool<'a> {
    pub(super) fn new(dir: &'a Path, heartbeat: &'a Heartbeat) -> Self {
        Self { dir, heartbeat, waiting: VecDeque::new() }
    }

    /// The worker's own folder.
    pub(super) fn dir(&self) -> &'a Path {
        self.dir
    }

    pub(super) fn deadline(&self) -> &'a AtomicU64 {
        self.heartbeat.deadline()
    }

    /// A player for `side`, and its copy of the state. One that cannot start forfeits its game.
    pub(super) fn take(&mut self, side: &Side) -> Result<(TimedPlayer, Option<TempDir>)> {
        // A second instance of a library would share the first one's globals.
        let is_same_agent = |other: &Side| {
            other.launch.name == side.launch.name && other.launch.code == side.launch.code
        };
        let found = self.waiting.iter().position(|(other, ..)| is_same_agent(other));
        if let Some((other, timed, state)) = found.and_then(|index| self.waiting.remove(index)) {
            if other == *side {
                return Ok((timed, state));
            }
            self.watched(&other.launch, || drop(timed));
        }
        let state = side.state.as_deref().map(|state| self.copy(state)).transpose()?;
        let state_dir = state.as_ref().map(|copy| copy.path().to_owned());
        let launch = Launch { state_dir, ..side.launch.clone() };
        let player = self.watched(&launch, || player::open(&launch));
        let player = player.unwrap_or_else(|fault| Box::new(Absent(fault.on_restart())));
        Ok((TimedPlayer { player, time: launch.time, in_process: launch.is_in_process() }, state))
    }

    pub(super) fn put_back(
        &mut self,
        side: &Side,
        timed: TimedPlayer,
        state: Option<TempDir>,
        sides: usize,
    ) {
        self.waiting.push_back((side.clone(), timed, state));
        if self.waiting.len() > MAX_WAITING + sides.max(2)
            && let Some((side, timed, _state)) = self.waiting.pop_front()
        {
            self.watched(&side.launch, || drop(timed));
        }
    }

    /// Makes a call that is off the clock, so that the supervisor sees if a library hangs in it.
    pub(super) fn watched<T>(&self, launch: &Launch, call: impl FnOnce() -> T) -> T {
        if let Some(limit) = launch.time.off_clock_limit().filter(|_| launch.is_in_process()) {
            let deadline = Duration::from_nanos(Clock::Coarse.now()).saturating_add(limit);
            let deadline = deadline.as_nanos().try_into().unwrap_or(Heartbeat::NO_DEADLINE);
            self.deadline().store(deadline, Ordering::Relaxed);
        }
        let result = call();
        self.deadline().store(Heartbeat::NO_DEADLINE, Ordering::Relaxed);
        result
    }

    /// The same for a call of the game.
    pub(super) fn in_game<T>(&self, game: &Game, call: impl FnOnce() -> T) -> T {
        match &game.program {
            Some(program) => self.watched(program, call),
            None => call(),
        }
    }

    fn copy(&self, state: &Path) -> Result<TempDir> {
        let copy = TempDir::with_prefix_in("state-", self.dir)?;
        StateFiles::read(state, Links::Skip)?.unpack(copy.path())?;
        Ok(copy)
    }
}

/// Stands in for an agent that could not start, or has been ended.
pub(super) struct Absent(pub(super) Fault);

impl Player for Absent {
    fn start(&mut self, _: &Start) -> Result<(), Fault> {
        Err(self.0.clone())
    }

    fn choose(&mut self, _: &Turn) -> Result<Reply, Fault> {
        Err(self.0.clone())
    }

    fn end(&mut self, _: &End) -> Result<bool, Fault> {
        Err(self.0.clone())
    }
}
