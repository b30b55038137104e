use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use arena_games::Seat;

use super::{Seating, TimedPlayer};
use crate::config::settings::TimeLimit;
use crate::os::{Clock, Heartbeat};
use crate::play::player::TurnTime;
use crate::play::{Blame, Fault};
use crate::store::record::Ending;

/// Under this, the coarse clock's tick would be too large a part of a move's time.
const SHORTEST_COARSE_LIMIT: Duration = Duration::from_secs(1);
/// Only moves as quick as this feel the cost of the precise clock.
const QUICK_MOVE_NANOS: u64 = 1000;

/// Both seats' clocks. It reads the time once a move: one move's end is the next one's start.
pub(super) struct Timekeeper<'a> {
    clock: Clock,
    may_be_coarse: bool,
    began: u64,
    now: u64,
    deadline: &'a AtomicU64,
    by_player: Vec<Allowance>,
    by_seat: [Allowance; 2],
    used: [u64; 2],
}

/// One player's time, with the sums that each move needs made beforehand, in nanoseconds.
#[derive(Clone, Copy, Default)]
struct Allowance {
    turn: TurnTime,
    /// The limit and the margin together.
    on_clock: u64,
    off_clock: u64,
    /// Or-ed into a deadline: a player in another process keeps its own deadlines.
    unwatched: u64,
}

fn nanos(time: Option<Duration>) -> u64 {
    time.and_then(|time| time.as_nanos().try_into().ok()).unwrap_or(u64::MAX)
}

impl Allowance {
    fn new(timed: &TimedPlayer) -> Self {
        let (limit, increment) = match timed.time.limit {
            TimeLimit::None => (None, None),
            TimeLimit::Move(limit) => (Some(limit), None),
            TimeLimit::Running { base, increment } => (Some(base), Some(increment)),
        };
        let turn = TurnTime { limit, increment, opponent: None, margin: timed.time.margin };
        Self {
            turn,
            on_clock: nanos(turn.deadline()),
            off_clock: nanos(timed.time.off_clock_limit()),
            unwatched: if timed.in_process { 0 } else { Heartbeat::NO_DEADLINE },
        }
    }

    /// A player in another process answers late only if the machine held it up.
    #[cold]
    fn late(&self, nanos: u64) -> Fault {
        let (taken, limit) = (nanos / 1_000_000, self.turn.limit.unwrap_or_default().as_millis());
        let took = format!("took {taken} ms for a move, and had {limit} ms");
        match self.unwatched {
            0 => Fault::new(Ending::Time, format!("ran out of time: it {took}")),
            _ => Fault::new(Ending::Time, took).blaming(Blame::HeldUp),
        }
    }

    fn is_long(&self) -> bool {
        self.turn.increment.is_none()
            && self.turn.limit.is_none_or(|limit| limit >= SHORTEST_COARSE_LIMIT)
    }
}

impl<'a> Timekeeper<'a> {
    pub(super) fn new(players: &[TimedPlayer], deadline: &'a AtomicU64) -> Self {
        let by_player: Vec<Allowance> = players.iter().map(Allowance::new).collect();
        let now = Clock::Precise.now();
        Self {
            clock: Clock::Precise,
            may_be_coarse: by_player.iter().all(Allowance::is_long),
            began: now,
            now,
            deadline,
            by_player,
            by_seat: Default::default(),
            used: [0; 2],
        }
    }

    #[inline]
    pub(super) fn new_game(&mut self, seatings: &[Seating; 2]) {
        for (allowance, seating) in self.by_seat.iter_mut().zip(seatings) {
            *allowance = self.by_player[seating.player];
        }
        self.used = [0; 2];
        self.show_opponents();
    }

    /// Reads the clock after something that is on neither seat's time.
    #[inline]
    pub(super) fn read(&mut self) {
        self.now = self.clock.now();
    }

    pub(super) fn elapsed(&self) -> Duration {
        // The coarse clock lags the precise one.
        Duration::from_nanos(self.now.saturating_sub(self.began))
    }

    #[inline]
    pub(super) fn off_clock(&self, seat: Seat) {
        self.watch(seat, self.by_seat[seat.index()].off_clock);
    }

    #[inline]
    pub(super) fn start_turn(&self, seat: Seat) -> &TurnTime {
        self.watch(seat, self.by_seat[seat.index()].on_clock);
        &self.by_seat[seat.index()].turn
    }

    #[inline]
    pub(super) fn end_turn(&mut self, seat: Seat) -> Result<(), Fault> {
        let started = self.now;
        self.read();
        let (taken, allowance) = (self.now - started, &mut self.by_seat[seat.index()]);
        self.used[seat.index()] += taken;
        let late = (taken > allowance.on_clock).then(|| allowance.late(taken));
        if let (Some(increment), Some(left)) = (allowance.turn.increment, allowance.turn.limit) {
            allowance.turn.limit =
                Some(left.saturating_sub(Duration::from_nanos(taken)) + increment);
            allowance.on_clock = nanos(allowance.turn.deadline());
            self.show_opponents();
        }
        late.map_or(Ok(()), Err)
    }

    /// Tells the supervisor that no plugin is running.
    #[inline]
    pub(super) fn rest(&self) {
        self.deadline.store(Heartbeat::NO_DEADLINE, Ordering::Relaxed);
    }

    /// Returns each seat's microseconds. After a very quick game the coarse clock takes over.
    #[inline]
    pub(super) fn end_game(&mut self, moves: usize) -> [u64; 2] {
        if self.may_be_coarse && self.used[0] + self.used[1] < moves as u64 * QUICK_MOVE_NANOS {
            (self.clock, self.may_be_coarse) = (Clock::Coarse, false);
        }
        self.used.map(|nanos| nanos / 1000)
    }

    #[inline]
    fn watch(&self, seat: Seat, allowed: u64) {
        let deadline = self.now.saturating_add(allowed) | self.by_seat[seat.index()].unwatched;
        self.deadline.store(deadline, Ordering::Relaxed);
    }

    #[inline]
    fn show_opponents(&mut self) {
        for seat in Seat::BOTH {
            let TurnTime { limit, increment, .. } = self.by_seat[seat.index()].turn;
            if increment.is_some() {
                self.by_seat[seat.other().index()].turn.opponent = limit.zip(increment);
            }
        }
    }
}
