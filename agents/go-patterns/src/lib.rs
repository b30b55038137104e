//! Learns patterns from life-and-death problems and from games, guides search with them, and plays Go.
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
use std::path::Path;
use std::time::Duration;

use anyhow::ensure;
use arena_games::go::{Go, Move};
use arena_sdk::{Agent, End, Resign, Result, Setup, Start, Turn};
use serde::{Deserialize, Serialize};

use patterns::Library;
use player::{Player, Policy, Practice, Situation, Thought};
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
    from_scratch: bool,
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
            from_scratch: false,
            resign: 0.0,
        }
    }
}

struct GoPatterns {
    settings: Settings,
    library: Cow<'static, Library>,
    policy: Cow<'static, Policy>,
    /// Set while it learns from a game.
    practice: Option<Practice>,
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
            policy: &self.policy,
            simulations: simulations.unwrap_or(if by_time { 1 << 24 } else { DEFAULT_SIMULATIONS }),
            time,
            reading: affordable.min(reading.into()),
            komi: turn.view().komi,
            is_learning: false,
        }
    }
}

impl Agent for GoPatterns {
    type Game = Go;
    type Settings = Settings;
    const NAME: &str = "go-patterns";
    const ABOUT: &str = "Tree search with life-and-death reading, guided by learned patterns";
    const LEARNS: bool = true;
    const SETTINGS_HELP: &[(&str, &str)] = &[
        ("simulations", "Simulations a move; 500 unless it goes by time"),
        ("move_ms", "Milliseconds to think about each move"),
        ("clock", "Think for as long as the event's clock allows"),
        ("reading", "Positions that the life-and-death solver may read for each move"),
        ("patterns", "Use the patterns of the `state` folder, or else the bundled ones"),
        ("from_scratch", "Start without the bundled patterns from games, to learn its own"),
        ("resign", "Give up when the score has been below this for three moves; 0 never does"),
    ];

    fn new(settings: Settings, setup: &Setup) -> Result<Self> {
        ensure!(settings.simulations != Some(0), "the setting `simulations` must be at least 1");
        ensure!(settings.move_ms != Some(0), "the setting `move_ms` must be at least 1");
        ensure!(
            (0.0..0.5).contains(&settings.resign),
            "the setting `resign` must be from 0 to below 0.5"
        );
        let dir = setup.state_dir().filter(|_| settings.patterns);
        let library = match dir {
            _ if !settings.patterns => Cow::Owned(Library::default()),
            Some(dir) if Store::exists_in(dir) => Cow::Owned(Store::load(dir)?.library),
            _ => Cow::Borrowed(&Store::bundled().library),
        };
        let learned = dir.map(Policy::load).transpose()?.flatten();
        let holds_other_files =
            |dir: &Path| dir.read_dir().is_ok_and(|mut files| files.next().is_some());
        if learned.is_none()
            && matches!(library, Cow::Borrowed(_))
            && dir.is_some_and(holds_other_files)
        {
            setup.host().warn(
                "its `state` folder holds no patterns, so it uses the bundled ones: give it `train`, \
                 or fill it with `arena agent go-patterns learn PATH... --store DIR`",
            );
        }
        let policy = match learned {
            Some(learned) => Cow::Owned(learned),
            None if settings.patterns && !settings.from_scratch => Cow::Borrowed(Policy::bundled()),
            None => Cow::Owned(Policy::untrained()),
        };
        Ok(Self { settings, library, policy, practice: None, last: None, lost_moves: [0; 2] })
    }

    fn start(&mut self, start: &Start) -> Result<()> {
        (self.last, self.lost_moves) = (None, [0; 2]);
        let learns = start.learn && self.settings.patterns;
        self.practice = learns.then(|| Practice::new(start.training, start.seed));
        Ok(())
    }

    fn choose(&mut self, turn: &mut Turn<Go>) -> Result<Move> {
        let (legal, moves): (Vec<Move>, Vec<Move>) =
            (turn.legal().collect(), turn.moves().collect());
        let situation = Situation { view: &turn.view(), moves: &moves, legal: &legal };
        let (earlier, mut practice) = (self.last.take(), self.practice.take());
        let thought = match &mut practice {
            Some(practice) => practice.think(self.player(turn), situation, earlier.as_ref()),
            None => self.player(turn).think(situation, earlier.as_ref(), turn.rng()),
        };
        self.practice = practice;
        let thought = self.last.insert(thought);
        if let Some(score) = thought.score {
            turn.report(((score - 0.5) * 2000.0) as i32, 1);
            let lost_moves = &mut self.lost_moves[turn.seat().index()];
            *lost_moves = if f64::from(score) < self.settings.resign { *lost_moves + 1 } else { 0 };
            ensure!(*lost_moves < LOST_MOVES_TO_RESIGN, Resign);
        }
        Ok(thought.mv)
    }

    fn end(&mut self, _: &End<Go>) -> Result<()> {
        // In self-play the first seat's end teaches the whole game.
        if let Some(practice) = self.practice.take() {
            practice.teach(self.policy.to_mut());
        }
        Ok(())
    }

    fn save(&mut self, state_dir: &Path) -> Result<()> {
        if self.settings.patterns { self.policy.save(state_dir) } else { Ok(()) }
    }

    fn explain(&mut self) -> Option<String> {
        self.last.as_ref().map(Thought::explain)
    }

    fn command(args: &[String]) -> Result<u8> {
        commands::run(args)
    }
}

arena_sdk::export_agent!(GoPatterns);
