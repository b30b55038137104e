use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::{Seating, TimedPlayer};
use crate::config::settings::{MAX_SEATS, TimeLimit};
use crate::os::{Clock, Heartbeat};
use crate::play::player::TurnTime;
use crate::play::{Blame, Fault};
use crate::store::record::Ending;

/// Under this, the coarse clock's tick would be too large a part of a move's time.
const SHORTEST_COARSE_LIMIT: Duration = Duration::from_secs(1);
/// Only moves as quick as this feel the cost of the precise clock.
const QUICK_MOVE_NANOS: u64 = 1000;

/// The seats' clocks. It reads the time once a move: one move's end is the next one's start.
pub(super) struct Timekeeper<'a> {
    clock: Clock,
    may_be_coarse: bool,
    began: u64,
    now: u64,
    deadline: &'a AtomicU64,
    by_player: Vec<Allowance>,
    by_seat: [Allowance; MAX_SEATS],
    used: [u64; MAX_SEATS],
    last_turn: u64,
    lateness: Option<Fault>,
    seats: usize,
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
    /// The moves of a period, and its time.
    period: Option<(u32, Duration)>,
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
        let (moves_to_go, margin) = (timed.time.period, timed.time.margin);
        let turn = TurnTime { limit, increment, moves_to_go, opponent: None, margin };
        Self {
            turn,
            period: moves_to_go.zip(limit),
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

    /// Counts a move, and returns the time of the period that it opens, if any.
    fn count_move(&mut self) -> Duration {
        let Some(((moves, time), left)) = self.period.zip(self.turn.moves_to_go.as_mut()) else {
            return Duration::ZERO;
        };
        *left = if *left == 1 { moves } else { *left - 1 };
        if *left == moves { time } else { Duration::ZERO }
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
            used: [0; MAX_SEATS],
            last_turn: 0,
            lateness: None,
            seats: 0,
        }
    }

    #[inline]
    pub(super) fn new_game(&mut self, seatings: &[Seating]) {
        self.seats = seatings.len();
        for (seat, seating) in seatings.iter().enumerate() {
            (self.by_seat[seat], self.used[seat]) = (self.by_player[seating.player], 0);
        }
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
    pub(super) fn off_clock(&self, seat: usize) {
        self.watch(seat, self.by_seat[seat].off_clock);
    }

    #[inline]
    pub(super) fn start_turn(&self, seat: usize) -> &TurnTime {
        self.watch(seat, self.by_seat[seat].on_clock);
        &self.by_seat[seat].turn
    }

    /// False if the move was late.
    #[inline(always)]
    pub(super) fn end_turn(&mut self, seat: usize) -> bool {
        let started = self.now;
        self.read();
        self.last_turn = self.now - started;
        // Most quick moves fall within one tick of the coarse clock, which no running clock uses.
        (self.last_turn == 0 && self.clock == Clock::Coarse) || self.charge(seat)
    }

    #[inline(never)]
    fn charge(&mut self, seat: usize) -> bool {
        let (taken, allowance) = (self.last_turn, &mut self.by_seat[seat]);
        self.used[seat] += taken;
        self.lateness = (taken > allowance.on_clock).then(|| allowance.late(taken));
        if let (Some(increment), Some(left)) = (allowance.turn.increment, allowance.turn.limit) {
            let gain = increment + allowance.count_move();
            allowance.turn.limit = Some(left.saturating_sub(Duration::from_nanos(taken)) + gain);
            allowance.on_clock = nanos(allowance.turn.deadline());
            self.show_opponents();
        }
        self.lateness.is_none()
    }

    /// The fault of the last move, if it was late.
    pub(super) fn take_lateness(&mut self) -> Option<Fault> {
        self.lateness.take()
    }

    /// Tells the supervisor that no plugin is running.
    #[inline]
    pub(super) fn rest(&self) {
        self.deadline.store(Heartbeat::NO_DEADLINE, Ordering::Relaxed);
    }

    /// Tells the supervisor by when a game's library in this process must return.
    #[inline]
    pub(super) fn watch_game(&self, limit: Option<Duration>) {
        self.deadline.store(self.now.saturating_add(nanos(limit)), Ordering::Relaxed);
    }

    /// After a very quick game the coarse clock takes over.
    #[inline]
    pub(super) fn end_game(&mut self, moves: usize) {
        if self.may_be_coarse && self.used.iter().sum::<u64>() < moves as u64 * QUICK_MOVE_NANOS {
            (self.clock, self.may_be_coarse) = (Clock::Coarse, false);
        }
    }

    pub(super) fn last_turn_micros(&self) -> u64 {
        self.last_turn / 1000
    }

    /// A seat's time in this game.
    #[inline]
    pub(super) fn micros(&self, seat: usize) -> u64 {
        self.used[seat] / 1000
    }

    #[inline]
    fn watch(&self, seat: usize, allowed: u64) {
        let deadline = self.now.saturating_add(allowed) | self.by_seat[seat].unwatched;
        self.deadline.store(deadline, Ordering::Relaxed);
    }

    #[inline]
    fn show_opponents(&mut self) {
        for seat in 0..2 {
            let TurnTime { limit, increment, .. } = self.by_seat[seat].turn;
            if increment.is_some() && self.seats == 2 {
                self.by_seat[1 - seat].turn.opponent = limit.zip(increment);
            }
        }
    }
}
