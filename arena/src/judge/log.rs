//! All that the report keeps of a match's games, gathered in one pass.

use std::ops::Range;

use anyhow::Result;
use arena_games::Seat;
use arena_stats::{Scores, Sheet, SprtRun};

use super::course::Course;
use super::incidents::IncidentLog;
use super::stopper::{self, Side, Stopped, Stopper};
use super::variety::Variety;
use super::{Length, Path, Tally};
use crate::config::settings::Sprt;
use crate::store::Store;
use crate::store::manifest::{EventPlan, MatchPlan};
use crate::store::record::{BatchTally, Ending, Mark, StoredGame};

/// Fewer games name no winner anyway, and may have had one seating by chance.
const FEWEST_FOR_A_VERDICT: u64 = 6;

pub struct MatchLog {
    plan: MatchPlan,
    pub(super) sheet: Sheet,
    pub(super) stopper: Stopper,
    pub(super) stopped: Option<Stopped>,
    /// `a`'s losses, draws and wins from each seat.
    results: [[u64; 3]; 2],
    /// The first game that `a` lost, drew and won, forfeits aside.
    pub(super) examples: [Option<u64>; 3],
    /// Games by their number of moves.
    pub(super) lengths: Lengths,
    /// The moves that the agents chose, and `a`'s and `b`'s time for them.
    pub(super) chosen_moves: u64,
    pub(super) micros: [u64; 2],
    pub(super) incidents: [IncidentLog; 2],
    pub(super) forfeits: Vec<ForfeitLog>,
    pub(super) variety: Variety,
    /// The sums of `a`'s and `b`'s returns, in a game from outside.
    pub(super) returns: Option<[f64; 2]>,
    /// Whether another program gave one agent the first seat throughout.
    pub(super) has_fixed_seats: bool,
    course: Course,
}

pub(super) struct ForfeitLog {
    pub side: Side,
    pub kind: Ending,
    pub games: u64,
    pub first_game: u64,
    pub reason: String,
}

impl MatchLog {
    pub fn new(event: &EventPlan, plan: &MatchPlan, stopper: Stopper) -> Self {
        Self {
            plan: plan.clone(),
            sheet: Sheet::new(stopper::layout(event), plan.a_leads),
            stopper,
            stopped: None,
            results: [[0; 3]; 2],
            examples: [None; 3],
            lengths: Lengths::default(),
            chosen_moves: 0,
            micros: [0; 2],
            incidents: Default::default(),
            forfeits: Vec::new(),
            variety: Variety::new(event),
            returns: event.settings.outside.is_some().then_some([0.0; 2]),
            has_fixed_seats: false,
            course: Course::new(2),
        }
    }

    /// Takes in the match's stored games.
    pub(crate) fn read(mut self, store: &Store) -> Result<Self> {
        let (key, wanted) = (self.plan.key.clone(), 0..self.plan.games.unwrap_or(u64::MAX));
        let mut next = wanted.start;
        for (games, tally) in store.tallies(&key, wanted.clone())? {
            if next < games.start {
                store.scan(&key, next..games.start, |number, game| self.record(number, game))?;
            }
            next = if self.record_tally(games.clone(), &tally) { games.end } else { games.start };
        }
        store.scan(&key, next..wanted.end, |number, game| self.record(number, game))?;
        self.variety.finish();
        Ok(self)
    }

    /// Takes in a whole batch, unless its games could tell more than their sums do.
    fn record_tally(&mut self, games: Range<u64>, tally: &BatchTally) -> bool {
        let seats = [0, 1].map(|half| self.plan.seat_of_a(games.start + half));
        let results = [0, 1].map(|half| tally.halves[half].results(seats[half]));
        let lacks_example = |result: usize| {
            self.examples[result].is_none() && results.iter().any(|of| of[result] > 0)
        };
        let is_enough = self.variety.is_settled() && self.stopper.is_idle();
        if self.stopped.is_some() || !is_enough || (0..3).any(lacks_example) {
            return false;
        }
        self.sheet.record_all(games.start, &tally.half_points(seats));
        for ((half, seat), results) in tally.halves.iter().zip(seats).zip(results) {
            let totals = self.results[seat.index()].iter_mut();
            totals.zip(results).for_each(|(total, games)| *total += games);
            self.add_time(seat, half.micros);
        }
        tally.lengths.iter().enumerate().for_each(|(moves, &games)| self.lengths.add(moves, games));
        self.chosen_moves += tally.chosen_moves;
        self.stopper.pass_over(games);
        true
    }

    /// Takes in a game, unless the match is over. Games come in rising order, perhaps with gaps.
    #[inline]
    pub fn record(&mut self, number: u64, game: &StoredGame) -> Result<()> {
        if self.stopped.is_some() {
            return Ok(());
        }
        let seat = self.plan.seat_of_a(number);
        let mark = game.mark(seat);
        let result = usize::from(mark.half_points());
        self.sheet.record(number, mark.half_points());
        self.results[seat.index()][result] += 1;
        match &mut self.returns {
            None => self.variety.record_built_in(seat, game),
            Some(returns) => {
                let seats = game.seats()?;
                seats.iter().for_each(|seat| returns[seat.agent.min(1)] += seat.value);
                self.variety.record_outside(&seats, game);
            }
        }
        self.record_effort(seat, game);
        if game.ending.is_forfeit() {
            self.record_forfeit(number, mark, game)?;
        } else {
            self.examples[result].get_or_insert(number);
        }
        // After a gap, nobody can say where the match would have stopped.
        if number == self.stopper.games() {
            self.stopped = self.stopper.push(mark);
            self.course.extend(number + 1, || self.stopper.evidence());
        }
        Ok(())
    }

    /// Tests all the whole pairs of another program's match, wherever that program stopped.
    pub(crate) fn weigh(&mut self, test: Sprt) {
        let (mut run, mut games) = (SprtRun::new(test.into()), 0);
        for first in (0..self.sheet.end()).step_by(2) {
            let [losses, draws, wins] = self.sheet.results(first..first + 2);
            if losses + draws + wins == 2 {
                run.add((draws + 2 * wins) as u8);
                games += 2;
                self.course.extend(games, || Some(run.llr()));
            }
        }
        self.stopped = run.test().result(run.llr()).map(Stopped::Sprt);
        self.stopper = Stopper::after(run, games);
    }

    /// Ends a match from another program's records, whatever gaps it has.
    pub(crate) fn close(&mut self, knows_seats: bool) {
        let [first, second] = self.by_seat().map(|tally| tally.games);
        self.has_fixed_seats =
            knows_seats && first.min(second) == 0 && first + second >= FEWEST_FOR_A_VERDICT;
        self.plan.games = Some(self.stopper.games());
        self.variety.finish();
    }

    /// Whether the match has stopped or has all its games.
    pub fn is_over(&self) -> bool {
        self.stopped.is_some() || Some(self.stopper.games()) == self.plan.games
    }

    pub(super) fn by_seat(&self) -> [Tally; 2] {
        self.results.map(Tally::from)
    }

    pub(super) fn tally(&self) -> Tally {
        self.by_seat().into_iter().sum()
    }

    /// The whole match as one observation, for when its games are not independent.
    pub(super) fn as_one_trial(&self) -> Scores {
        self.tally().score.into_iter().collect()
    }

    /// The course of the sequential test, if there is one.
    pub(super) fn course(&self) -> Option<Path> {
        Some(self.course.path(
            self.stopper.bounds()?,
            self.stopper.games(),
            self.stopper.evidence()?,
        ))
    }

    #[inline]
    fn record_effort(&mut self, seat_of_a: Seat, game: &StoredGame) {
        let moves = game.moves.count();
        self.lengths.add(moves, 1);
        self.chosen_moves += (moves - game.opening_plies) as u64;
        self.add_time(seat_of_a, game.micros);
        if let Some(incidents) = game.incidents() {
            for (log, seat) in self.incidents.iter_mut().zip([seat_of_a, seat_of_a.other()]) {
                log.add(&IncidentLog::of_seat(&incidents, seat.index()));
            }
        }
    }

    #[inline]
    fn add_time(&mut self, seat_of_a: Seat, by_seat: [u64; 2]) {
        for (total, seat) in self.micros.iter_mut().zip([seat_of_a, seat_of_a.other()]) {
            *total = total.saturating_add(by_seat[seat.index()]);
        }
    }

    fn record_forfeit(&mut self, number: u64, mark: Mark, game: &StoredGame) -> Result<()> {
        let (side, kind) = (if mark == Mark::Forfeited { Side::A } else { Side::B }, game.ending);
        match self.forfeits.iter_mut().find(|known| (known.side, known.kind) == (side, kind)) {
            Some(known) => known.games += 1,
            None => {
                let reason = game.details().map_or_else(|why| why.to_string(), |all| all.reason);
                self.forfeits.push(ForfeitLog { side, kind, games: 1, first_game: number, reason });
            }
        }
        Ok(())
    }
}

/// Games by their number of moves.
#[derive(Default)]
pub(super) struct Lengths(Vec<u64>);

impl Lengths {
    #[inline]
    pub fn add(&mut self, moves: usize, games: u64) {
        if moves >= self.0.len() {
            self.0.resize(moves + 1, 0);
        }
        self.0[moves] += games;
    }

    /// Shortest first.
    pub fn list(&self) -> Vec<Length> {
        let lengths = self.0.iter().enumerate().map(|(moves, &games)| Length { moves, games });
        lengths.filter(|length| length.games > 0).collect()
    }
}
