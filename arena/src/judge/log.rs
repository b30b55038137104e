//! All that the report keeps of a match's games, gathered in one pass.

use std::collections::HashSet;
use std::hash::BuildHasher;

use anyhow::Result;
use arena_games::Seat;
use arena_stats::{Scores, Sheet};
use foldhash::quality::FixedState;

use super::incidents::IncidentLog;
use super::stopper::{self, Side, Stopped, Stopper};
use super::{Length, Path, Tally};
use crate::store::Store;
use crate::store::manifest::{EventPlan, MatchPlan};
use crate::store::record::{Ending, Mark, StoredGame};

/// Distinct games are counted no further, which bounds the memory.
const MAX_DISTINCT: u64 = 10_000;
const MAX_PATH_POINTS: usize = 128;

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
    lengths: Vec<u64>,
    /// The moves that the agents chose, and `a`'s and `b`'s time for them.
    pub(super) chosen_moves: u64,
    pub(super) micros: [u64; 2],
    pub(super) incidents: [IncidentLog; 2],
    pub(super) forfeits: Vec<ForfeitLog>,
    pub(super) variety: Variety,
    path: Vec<(u64, f64)>,
    path_stride: u64,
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
            lengths: Vec::new(),
            chosen_moves: 0,
            micros: [0; 2],
            incidents: Default::default(),
            forfeits: Vec::new(),
            variety: Variety::default(),
            path: Vec::new(),
            path_stride: 2,
        }
    }

    /// Takes in the match's stored games.
    pub(super) fn read(mut self, store: &Store) -> Result<Self> {
        let (key, wanted) = (self.plan.key.clone(), 0..self.plan.games.unwrap_or(u64::MAX));
        store.scan(&key, wanted, |number, game| self.record(number, game))?;
        self.variety.seen = HashSet::default();
        Ok(self)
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
        self.variety.record(seat, game);
        self.record_effort(seat, game);
        if game.ending.is_forfeit() {
            self.record_forfeit(number, mark, game)?;
        } else {
            self.examples[result].get_or_insert(number);
        }
        // After a gap, nobody can say where the match would have stopped.
        if number == self.stopper.games() {
            self.stopped = self.stopper.push(mark);
            if (number + 1) & (self.path_stride - 1) == 0 {
                self.extend_path();
            }
        }
        Ok(())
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

    pub(super) fn lengths(&self) -> Vec<Length> {
        let lengths =
            self.lengths.iter().enumerate().map(|(moves, &games)| Length { moves, games });
        lengths.filter(|length| length.games > 0).collect()
    }

    /// The course of the sequential test, if there is one.
    pub(super) fn course(&self) -> Option<Path> {
        let ((lower, upper), games) = (self.stopper.bounds()?, self.stopper.games());
        let earlier = self.path.iter().copied().filter(|&(at, _)| at < games);
        Some(Path {
            lower,
            upper,
            path: earlier.chain([(games, self.stopper.evidence()?)]).collect(),
        })
    }

    #[inline]
    fn record_effort(&mut self, seat_of_a: Seat, game: &StoredGame) {
        let moves = game.moves.count();
        if moves >= self.lengths.len() {
            self.lengths.resize(moves + 1, 0);
        }
        self.lengths[moves] += 1;
        self.chosen_moves += (moves - game.opening_plies) as u64;
        for (total, seat) in self.micros.iter_mut().zip([seat_of_a, seat_of_a.other()]) {
            *total = total.saturating_add(game.micros[seat.index()]);
        }
        if let Some(incidents) = game.incidents() {
            for (log, seat) in self.incidents.iter_mut().zip([seat_of_a, seat_of_a.other()]) {
                log.add(IncidentLog::of_seat(&incidents, seat.index()));
            }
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

    /// Adds a point, and drops every other one when the path is full.
    fn extend_path(&mut self) {
        let Some(evidence) = self.stopper.evidence() else {
            self.path_stride = 1 << 63;
            return;
        };
        self.path.push((self.stopper.games(), evidence));
        if self.path.len() == MAX_PATH_POINTS {
            self.path_stride *= 2;
            self.path.retain(|(games, _)| games.is_multiple_of(self.path_stride));
        }
    }
}

/// How much a match's games differ. The same moves with the seats swapped are another game.
#[derive(Default)]
pub(super) struct Variety {
    pub distinct: u64,
    seen: HashSet<u64, FixedState>,
    /// For each of `a`'s seats, the first game that was no forfeit.
    firsts: [Option<u64>; 2],
    /// Whether a later one was the same as the first, and whether one was not.
    repeated: bool,
    varied: bool,
}

impl Variety {
    pub fn is_capped(&self) -> bool {
        self.distinct == MAX_DISTINCT
    }

    /// Whether every pair, forfeits aside, is the same two games.
    pub fn is_one_pair(&self) -> bool {
        self.repeated && !self.varied
    }

    #[inline]
    fn record(&mut self, seat_of_a: Seat, game: &StoredGame) {
        if self.is_capped() && self.varied {
            return;
        }
        let print = FixedState::default().hash_one((seat_of_a, game.position, game.moves));
        if !self.is_capped() {
            self.distinct += u64::from(self.seen.insert(print));
        }
        if !game.ending.is_forfeit() {
            match &mut self.firsts[seat_of_a.index()] {
                Some(first) if *first == print => self.repeated = true,
                Some(_) => self.varied = true,
                first => *first = Some(print),
            }
        }
    }
}
