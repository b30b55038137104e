//! Learns patterns from life-and-death problems, prunes search with them, and plays Go.
//!
//! After Li Wenfeng and others, "Representation and extraction of patterns in computer Go" (2007).

mod commands;
#[cfg(feature = "fuzzing")]
pub mod fuzzing;
mod generate;
mod grades;
mod patterns;
mod player;
mod position;
mod problem;
mod sgf;
mod solver;
mod store;
mod tactics;
#[cfg(test)]
mod testing;
mod text;

use std::borrow::Cow;
use std::time::{Duration, Instant};

use anyhow::ensure;
use arena_games::go::{Go, Move};
use arena_sdk::{Agent, Resign, Result, Setup, Start, Turn};
use serde::{Deserialize, Serialize};

use patterns::Library;
use player::{Player, Thought};
use store::Store;

const DEFAULT_SIMULATIONS: u32 = 500;
/// One simulation's score is too unsteady to give up on.
const LOST_MOVES_TO_RESIGN: u32 = 3;

#[derive(Serialize, Deserialize)]
struct Settings {
    simulations: Option<u32>,
    move_ms: Option<u32>,
    clock: bool,
    reading: u32,
    patterns: bool,
    resign: f64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            simulations: None,
            move_ms: None,
            clock: false,
            reading: 3000,
            patterns: true,
            resign: 0.0,
        }
    }
}

struct GoPatterns {
    settings: Settings,
    library: Cow<'static, Library>,
    last: Option<Thought>,
    /// How many moves running each seat has seemed lost.
    lost_moves: [u32; 2],
}

impl GoPatterns {
    /// Whatever the settings, a move ends before the event's clock does.
    fn player(&self, turn: &Turn<Go>) -> Player<'_> {
        let Settings { simulations, move_ms, clock, reading, .. } = self.settings;
        let chosen = move_ms.map(|ms| Duration::from_millis(ms.into()));
        let time = [chosen, turn.time_budget()].into_iter().flatten().min();
        let by_time = chosen.is_some() || (clock && time.is_some());
        // The solver reads some thousands of positions a millisecond, and gets a tenth of the time.
        let affordable = time.map_or(u64::MAX, |time| time.as_micros() as u64 / 4);
        Player {
            library: &self.library,
            simulations: simulations.unwrap_or(if by_time { 1 << 24 } else { DEFAULT_SIMULATIONS }),
            deadline: time.map(|time| Instant::now() + time),
            reading: affordable.min(reading.into()),
        }
    }
}

impl Agent for GoPatterns {
    type Game = Go;
    type Settings = Settings;
    const NAME: &str = "go-patterns";
    const ABOUT: &str = "Tree search with life-and-death reading, pruned by learned patterns";
    const SETTINGS_HELP: &[(&str, &str)] = &[
        ("simulations", "Simulations a move; 500 unless it goes by time"),
        ("move_ms", "Milliseconds to think about each move"),
        ("clock", "Think for as long as the event's clock allows"),
        ("reading", "Positions that the life-and-death solver may read for each move"),
        ("patterns", "Use the patterns of the `state` folder, or else the bundled ones"),
        ("resign", "Give up when the score has been below this for three moves; 0 never does"),
    ];

    fn new(settings: Settings, setup: &Setup) -> Result<Self> {
        ensure!(settings.simulations != Some(0), "the setting `simulations` must be at least 1");
        ensure!(settings.move_ms != Some(0), "the setting `move_ms` must be at least 1");
        ensure!(
            (0.0..0.5).contains(&settings.resign),
            "the setting `resign` must be from 0 to below 0.5"
        );
        let library = match setup.state_dir() {
            _ if !settings.patterns => Cow::Owned(Library::default()),
            Some(dir) if Store::exists_in(dir) => Cow::Owned(Store::load(dir)?.library),
            dir => {
                if dir.is_some() {
                    setup.host().warn(
                        "its `state` folder holds no pattern store, so it uses the bundled patterns: \
                         fill it with `arena agent go-patterns learn PATH... --store DIR`",
                    );
                }
                Cow::Borrowed(&Store::bundled().library)
            }
        };
        Ok(Self { settings, library, last: None, lost_moves: [0; 2] })
    }

    fn start(&mut self, _: &Start) -> Result<()> {
        (self.last, self.lost_moves) = (None, [0; 2]);
        Ok(())
    }

    fn choose(&mut self, turn: &mut Turn<Go>) -> Result<Move> {
        let legal: Vec<Move> = turn.legal().collect();
        let thought = self.player(turn).think(&turn.view(), &legal, turn.rng());
        let thought = self.last.insert(thought);
        if let Some(score) = thought.score {
            turn.report(((score - 0.5) * 2000.0) as i32, 1);
            let lost_moves = &mut self.lost_moves[turn.seat().index()];
            *lost_moves = if f64::from(score) < self.settings.resign { *lost_moves + 1 } else { 0 };
            ensure!(*lost_moves < LOST_MOVES_TO_RESIGN, Resign);
        }
        Ok(thought.mv)
    }

    fn explain(&mut self) -> Option<String> {
        self.last.as_ref().map(Thought::explain)
    }

    fn command(args: &[String]) -> Result<u8> {
        commands::run(args)
    }
}

arena_sdk::export_agent!(GoPatterns);
