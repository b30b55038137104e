//! How long a search may go on.

use std::time::{Duration, Instant};

use arena_sdk::anyhow::ensure;
use arena_sdk::{AnyGame, Host, Result, Rng, Setup, Turn};

use crate::Settings;

/// A node's half points must fit in 32 bits.
const MAX_SIMULATIONS: u32 = 2_000_000_000;
const SIMULATIONS_BETWEEN_CLOCK_READS: u32 = 4;
const FEWEST_BY_DEFAULT: u32 = 100;

pub struct Budget {
    simulations: Option<u32>,
    move_time: Option<Duration>,
    by_the_clock: bool,
    default_simulations: u32,
    is_built_in: bool,
}

/// The budget of one move.
pub struct Limit {
    simulations: u32,
    deadline: Option<Instant>,
    /// One simulation of a game from outside may take long.
    always_reads_clock: bool,
}

impl Budget {
    pub fn new(settings: &Settings, setup: &Setup) -> Result<Self> {
        ensure!(
            settings.simulations.is_none_or(|count| (1..=MAX_SIMULATIONS).contains(&count)),
            "the setting `simulations` must be from 1 to {MAX_SIMULATIONS}"
        );
        ensure!(settings.move_ms != Some(0), "the setting `move_ms` must be at least 1");
        Ok(Self {
            simulations: settings.simulations,
            move_time: settings.move_ms.map(|ms| Duration::from_millis(ms.into())),
            by_the_clock: settings.clock,
            default_simulations: settings.simulations.unwrap_or_else(|| default_simulations(setup)),
            is_built_in: setup.facts().built_in,
        })
    }

    /// The event's clock always binds, so that a large budget never loses on time.
    pub fn for_turn(&self, turn: &Turn<AnyGame>) -> Limit {
        let share = turn.time_budget();
        let is_timed = self.move_time.is_some() || self.by_the_clock && share.is_some();
        let fallback = if is_timed { MAX_SIMULATIONS } else { self.default_simulations };
        Limit {
            simulations: self.simulations.unwrap_or(fallback),
            deadline: share.into_iter().chain(self.move_time).min().map(|t| Instant::now() + t),
            always_reads_clock: !self.is_built_in,
        }
    }
}

impl Limit {
    /// The simulations that it allows, unless it goes by time alone.
    pub fn count(&self) -> Option<u32> {
        (self.simulations < MAX_SIMULATIONS).then_some(self.simulations)
    }

    /// Whether another simulation may follow `done` of them.
    pub fn allows(&self, done: u32) -> bool {
        let is_late = || self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        let reads_clock = (done + 1).is_multiple_of(SIMULATIONS_BETWEEN_CLOCK_READS)
            || self.always_reads_clock && done > 0;
        done < self.simulations && !(reads_clock && is_late())
    }
}

/// Fewer in a long game, but enough to spread over many deals where cards are hidden.
fn default_simulations(setup: &Setup) -> u32 {
    let (work, most) = match setup.facts() {
        facts if !facts.built_in => (100_000, 1000),
        facts if facts.hidden => return 3000,
        _ => (1_000_000, 5000),
    };
    let cost = moves_listed_in_a_game(&setup.host(), work / FEWEST_BY_DEFAULT);
    (work / cost).clamp(FEWEST_BY_DEFAULT, most)
}

/// What a simulation costs, in a measure that is the same on every machine. It stops at `enough`.
fn moves_listed_in_a_game(host: &Host, enough: u32) -> u32 {
    const GAMES: usize = 4;
    let (mut rng, mut moves) = (Rng::new(0), Vec::new());
    for _ in 0..GAMES {
        let mut state = host.new_state();
        while state.to_move().is_some() && moves.len() < GAMES * enough as usize {
            let listed = moves.len();
            state.push_legal(&mut moves);
            state.advance(rng.pick(&moves[listed..]));
        }
    }
    (moves.len() / GAMES).max(1) as u32
}
