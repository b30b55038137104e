//! All checks of an agent at one game.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::trial::{Trial, TrialGame};
use super::verdict::{Failure, Grade, show};
use super::{Options, learning};
use crate::base::text::counted;
use crate::config::settings::{TimeControl, TimeLimit};
use crate::judge::advice;
use crate::play::player::Mode;
use crate::report::tables::cells::seconds;
use crate::store::record::Ending;
use crate::workshop::standalone::{Standalone, take_log};

const DEFAULT_GAMES: u64 = 20;
/// A slow agent gets fewer games, as each later check plays them again.
const TIME_FOR_GAMES: Duration = Duration::from_secs(1);

pub(super) const LOADS: &str = "loads";
const KEEPS_TIME: &str = "keeps time";
const REPEATS: &str = "repeats itself under one seed";
const SAVES: &str = "saves and loads its state";
const FROZEN: &str = "stays unchanged when frozen";
const EXPLAINS: &str = "explains its moves";

/// Prints each check's result, and returns how many failed.
pub(super) fn run(agent: &Standalone, options: &Options) -> Result<u64> {
    let trial = Trial::new(agent, &options.seed, options.start.as_ref());
    let mut exam = Exam { trial, options, played: Vec::new(), failed: 0 };
    exam.run().map(|()| exam.failed)
}

struct Exam<'a> {
    trial: Trial<'a>,
    options: &'a Options,
    played: Vec<TrialGame>,
    failed: u64,
}

impl Exam<'_> {
    fn seats(&self) -> u64 {
        self.trial.agent.launch.game.info.seats() as u64
    }

    fn plays(&self) -> &'static str {
        if self.seats() == 2 {
            "plays legally from both seats"
        } else {
            "plays legally from every seat"
        }
    }

    fn run(&mut self) -> Result<()> {
        if let Err(error) = self.play_first_games() {
            let failure = Failure::within(error)?;
            let check = match (&failure.scene, failure.ending) {
                (None, _) => LOADS,
                (_, Some(Ending::Time)) => KEEPS_TIME,
                _ => self.plays(),
            };
            return self.fail(check, &failure);
        }
        show(Grade::Passed, self.plays(), &self.results(), &[])?;
        if self.options.debug {
            return Ok(());
        }
        show(Grade::Passed, KEEPS_TIME, &self.times(), &[])?;
        let repeats = self.check_repeats()?;
        if self.trial.agent.is_engine() {
            return Ok(());
        }
        self.check_memory(repeats)?;
        let explained = self.explain(repeats);
        match self.judge(EXPLAINS, explained)? {
            Some(true) => show(Grade::Passed, EXPLAINS, "", &[]),
            _ => Ok(()),
        }
    }

    fn play_first_games(&mut self) -> Result<()> {
        let mut instance = self.trial.open_as_given()?;
        show(Grade::Passed, LOADS, "", &[])?;
        let began = Instant::now();
        for number in 0..self.options.games.unwrap_or(DEFAULT_GAMES) {
            let may_stop = self.options.games.is_none() && number > 0 && number % self.seats() == 0;
            if may_stop && began.elapsed() > TIME_FOR_GAMES {
                break;
            }
            self.played.push(self.trial.play(&mut instance, number, Mode::default())?);
        }
        let warnings = instance.agent().take_warnings();
        warnings.iter().try_for_each(|warning| show(Grade::Noted, "warns", warning, &[]))
    }

    fn results(&self) -> String {
        let count = |reward| self.played.iter().filter(|game| game.reward() == reward).count();
        let (won, drew, lost) = (count(1), count(0), count(-1));
        let games = counted(self.played.len() as u64, "game");
        format!("{games} against random moves, {won} won, {drew} drawn, {lost} lost")
    }

    fn times(&self) -> String {
        let slowest = self.played.iter().map(|game| game.slowest_move).max().unwrap_or_default();
        let TimeControl { limit, margin, .. } = self.trial.agent.launch.time;
        let limit = match limit {
            TimeLimit::None => "with no clock".to_owned(),
            TimeLimit::Move(limit) => format!("with {limit:?} allowed and a margin of {margin:?}"),
            TimeLimit::Running { base, increment } => {
                format!("on a clock of {base:?}+{increment:?}")
            }
        };
        format!("its slowest move took {}, {limit}", seconds(slowest.as_secs_f64()))
    }

    /// Tells whether it repeats itself. If not, later checks cannot compare its moves.
    fn check_repeats(&mut self) -> Result<bool> {
        if self.options.goes_by_clock || self.trial.agent.is_engine() {
            let who = if self.options.goes_by_clock { "goes by the clock" } else { "gets no seed" };
            return show(Grade::Noted, REPEATS, &format!("not checked, as it {who}"), &[])
                .map(|()| false);
        }
        let cause = "Draw all randomness from the game's seed, or check with --goes-by-clock";
        let replayed = self.replay(self.played.iter(), cause);
        self.pass_or_fail(REPEATS, replayed)
    }

    fn check_memory(&mut self, repeats: bool) -> Result<()> {
        let saved = learning::saves_and_loads(&self.trial, &self.played, repeats);
        let state = self.judge(SAVES, saved)?;
        match &state {
            Some(Some(files)) => {
                show(Grade::Passed, SAVES, &counted(files.files().count() as u64, "file"), &[])?;
            }
            Some(None) => show(Grade::Noted, SAVES, "it keeps none", &[])?,
            None => {}
        }
        let state = state.flatten();
        if !repeats && state.is_none() {
            return Ok(());
        }
        let cause = "Its moves depend on earlier games: forget them, and seed anew, at each start";
        let forgets = if repeats { self.replay(self.played.iter().rev(), cause) } else { Ok(()) };
        let unchanged = forgets.and_then(|()| {
            state.map_or(Ok(()), |state| learning::leaves_alone(&self.trial, &self.played, &state))
        });
        self.pass_or_fail(FROZEN, unchanged).map(drop)
    }

    /// Tells whether it gave any explanation.
    fn explain(&self, repeats: bool) -> Result<bool> {
        let (mut instance, mode) =
            (self.trial.open_as_given()?, Mode { explain: true, ..Mode::default() });
        if repeats {
            let cause = "Being asked to explain changes its moves: explain without side effects";
            self.trial.replay(&mut instance, self.played.first(), mode, cause)?;
        } else {
            self.trial.play(&mut instance, 0, mode)?;
        }
        let seen = instance.seen.borrow();
        Ok(seen.iter().any(|seen| seen.explanation.is_some()))
    }

    fn replay<'p>(&self, games: impl Iterator<Item = &'p TrialGame>, cause: &str) -> Result<()> {
        self.trial.replay(&mut self.trial.open_as_given()?, games, Mode::default(), cause)
    }

    fn pass_or_fail(&mut self, check: &str, result: Result<()>) -> Result<bool> {
        let passed = self.judge(check, result)?.is_some();
        if passed {
            show(Grade::Passed, check, "", &[])?;
        }
        Ok(passed)
    }

    /// Shows the agent's failure, if `result` is one.
    fn judge<T>(&mut self, check: &str, result: Result<T>) -> Result<Option<T>> {
        result.map(Some).or_else(|error| self.fail(check, &Failure::within(error)?).map(|()| None))
    }

    fn fail(&mut self, check: &str, failure: &Failure) -> Result<()> {
        self.failed += 1;
        let (agent, seed) = (self.trial.agent, &self.options.seed);
        let games =
            self.played.len() + usize::from([LOADS, self.plays(), KEEPS_TIME].contains(&check));
        let same_games = [format!("--seed={seed}"), format!("--games={games}")];
        let scene = failure.scene.as_ref().map(|scene| scene.describe(&agent.launch.game));
        let reproduction = self.options.reproduction(&agent.launch.game.typed, &same_games);
        let advice = advice(failure.ending, &failure.what).map(str::to_owned);
        let details = [advice, scene.transpose()?, take_log(agent.workspace), Some(reproduction)];
        show(
            Grade::Failed,
            check,
            &failure.what,
            &details.into_iter().flatten().collect::<Vec<_>>(),
        )
    }
}
