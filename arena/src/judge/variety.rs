//! How much a match's games differ. The same moves in another seating are another game.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, Hash, Hasher};

use arena_games::Seat;
use foldhash::quality::FixedState;

use crate::store::manifest::EventPlan;
use crate::store::record::{BatchTally, SeatResult, StoredGame};

/// Distinct games are counted no further, which bounds the memory.
pub(super) const MAX_DISTINCT: u64 = BatchTally::FIRST_GAME;

#[derive(Default)]
pub(super) struct Variety {
    pub distinct: u64,
    /// A game from outside starts from a seed, which only chance makes a part of it.
    has_chance: bool,
    seen: HashSet<u64, FixedState>,
    /// For each seating, the first game that had no forfeit.
    firsts: HashMap<u64, u64, FixedState>,
    /// The games without a forfeit, and those of them that were the same as their seating's first.
    games: u64,
    repeats: u64,
    /// Whether one was not.
    varied: bool,
}

impl Variety {
    pub fn new(event: &EventPlan) -> Self {
        let info = event.settings.outside.as_ref().and_then(|game| game.info.as_ref());
        Self { has_chance: info.is_some_and(|info| info.chance), ..Self::default() }
    }

    /// Frees what only further games would need.
    pub fn finish(&mut self) {
        (self.seen, self.firsts) = Default::default();
    }

    pub fn is_capped(&self) -> bool {
        self.distinct == MAX_DISTINCT
    }

    /// Whether no further game could change anything here.
    pub fn is_settled(&self) -> bool {
        self.is_capped() && self.varied
    }

    /// Whether a seating always gives the same game, forfeits aside, and a quarter of the games
    /// are repeats. With many seats, most seatings come only once.
    pub fn is_repeating(&self) -> bool {
        !self.varied && self.repeats > 0 && 4 * self.repeats >= self.games
    }

    #[inline]
    pub fn record_built_in(&mut self, seat_of_a: Seat, game: &StoredGame) {
        if !self.is_settled() {
            let print = FixedState::default().hash_one((seat_of_a, game.position, game.moves));
            self.record(seat_of_a.index() as u64, print, game);
        }
    }

    pub fn record_outside(&mut self, seats: &[SeatResult], game: &StoredGame) {
        let mut hasher = FixedState::default().build_hasher();
        seats.iter().for_each(|seat| seat.agent.hash(&mut hasher));
        let seating = hasher.finish();
        (self.has_chance.then_some(game.position), game.moves).hash(&mut hasher);
        // These give away chance that is too rare to have been noticed before play.
        seats.iter().for_each(|seat| seat.value.to_bits().hash(&mut hasher));
        self.record(seating, hasher.finish(), game);
    }

    #[inline]
    fn record(&mut self, seating: u64, print: u64, game: &StoredGame) {
        if !self.is_capped() {
            self.distinct += u64::from(self.seen.insert(print));
        }
        if self.varied || game.ending.is_forfeit() {
            return;
        }
        self.games += 1;
        match self.firsts.entry(seating) {
            Entry::Occupied(first) if *first.get() == print => self.repeats += 1,
            Entry::Occupied(_) => self.varied = true,
            Entry::Vacant(first) => drop(first.insert(print)),
        }
    }
}
