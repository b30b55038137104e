//! Opens players, and keeps them waiting while there is room, since starting one can cost more than a batch.

use std::cell::OnceCell;
use std::collections::VecDeque;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use anyhow::Result;
use tempfile::TempDir;

use super::{Hang, Side};
use crate::judge::FORFEITS_TO_RETIRE;
use crate::os::{Clock, Heartbeat, Room};
use crate::play::player::{self, End, Player, Reply, Start, Turn};
use crate::play::referee::TimedPlayer;
use crate::play::{Code, Fault, Game, Launch};
use crate::store::record::Ending;
use crate::store::state::{Links, StateFiles};

/// So many wait besides those of the last batch, whatever they take.
const MIN_WAITING: usize = 2;

pub(super) struct PlayerPool<'a> {
    dir: &'a Path,
    heartbeat: &'a Heartbeat,
    /// The one that has waited longest comes first.
    waiting: VecDeque<Waiting>,
    /// As it was when the first player waited that didn't have to.
    room: OnceCell<Room>,
}

struct Waiting {
    side: Side,
    timed: TimedPlayer,
    state: Option<TempDir>,
    /// What its processes take. Measured once it is no longer among the last to have played.
    size: Option<Room>,
}

impl Waiting {
    /// Sends an engine the options in which `launch` differs. False if it must be started anew.
    fn retune(&mut self, launch: &Launch) -> bool {
        let (Code::Command(old), Code::Command(new), Some(engine)) =
            (&self.side.launch.code, &launch.code, self.timed.player.as_engine())
        else {
            return false;
        };
        let mut changed = new.options.clone();
        changed.retain(|option| !old.options.contains(option));
        engine.set_options(&changed).is_ok()
    }
}

impl<'a> PlayerPool<'a> {
    pub(super) fn new(dir: &'a Path, heartbeat: &'a Heartbeat) -> Self {
        Self { dir, heartbeat, waiting: VecDeque::new(), room: OnceCell::new() }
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
            let (own, other) = (&side.launch, &other.launch);
            other.name == own.name && (other.code == own.code || other.is_tuned && own.is_tuned)
        };
        let found = self.waiting.iter().position(|other| is_same_agent(&other.side));
        match found.and_then(|index| self.waiting.remove(index)) {
            Some(other) if other.side == *side => return Ok((other.timed, other.state)),
            Some(mut other) if side.launch.is_tuned && side.hang.is_none() => {
                if other.retune(&side.launch) {
                    return Ok((other.timed, other.state));
                }
                self.end(Some(other));
            }
            other => self.end(other),
        }
        if let Some(hang) = side.hang {
            let (player, time) = (Box::new(Hung(hang)), side.launch.time);
            return Ok((TimedPlayer { player, time, in_process: false }, None));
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
        self.waiting.push_back(Waiting { side: side.clone(), timed, state, size: None });
        let Some(index) = self.waiting.len().checked_sub(MIN_WAITING + sides.max(2) + 1) else {
            return;
        };
        // The newcomer among the older ones is the one to go. A round robin comes back to its agents
        // in turn, so ending the oldest would end each just before it is needed.
        if self.waiting[index].size.is_none() && !self.finds_room(index) {
            let surplus = self.waiting.remove(index);
            self.end(surplus);
        }
    }

    /// A library in this process can't be measured, and a script that computes would slow the games.
    fn finds_room(&mut self, index: usize) -> bool {
        let connections = self.waiting[index].timed.player.connections();
        if connections.is_empty() || connections.iter().any(|one| one.is_restless()) {
            return false;
        }
        let bytes = connections.iter().map(|one| one.resident_bytes()).sum();
        let processes = connections.len();
        self.waiting[index].size = Some(Room { bytes, processes });
        let (room, sizes) =
            (self.room.get_or_init(Room::now), self.waiting.iter().filter_map(|one| one.size));
        sizes.clone().map(|size| size.bytes).sum::<u64>() <= room.bytes
            && sizes.map(|size| size.processes).sum::<usize>() <= room.processes
    }

    fn end(&self, waiting: Option<Waiting>) {
        if let Some(Waiting { side, timed, state: _state, .. }) = waiting {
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

/// Stands in for an agent that hangs in every game, and forfeits where that would.
struct Hung(Hang);

impl Hung {
    fn fault() -> Fault {
        let reason = format!(
            "ran out of time before its first move in {FORFEITS_TO_RETIRE} games running, and is \
             no longer waited for"
        );
        Fault::new(Ending::Time, reason)
    }
}

impl Player for Hung {
    fn start(&mut self, _: &Start) -> Result<(), Fault> {
        if self.0 == Hang::AtStart { Err(Self::fault()) } else { Ok(()) }
    }

    fn choose(&mut self, _: &Turn) -> Result<Reply, Fault> {
        Err(Self::fault())
    }

    fn end(&mut self, _: &End) -> Result<bool, Fault> {
        Ok(false)
    }
}
