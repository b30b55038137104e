//! The checks of one agent, game by game.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::learning;
use super::trial::{Played, Trial};
use super::verdict::{Failure, Grade, show};
use crate::cli::{Exit, print};
use crate::guest::{Booking, Guest};
use crate::record::Ending;
use crate::roster::Refusal;
use crate::seat::Mode;
use crate::settings::{Opening, Program, Seed, TimeLimit};
use crate::tables::cells::seconds;
use crate::text::{counted, printable, shell_line};
use crate::workspace::Workspace;

const DEFAULT_GAMES: u64 = 20;
/// A slow agent gets fewer games, as each later check plays them again.
const TIME_FOR_GAMES: Duration = Duration::from_secs(1);

const LOADS: &str = "loads";
const PLAYS: &str = "plays legally from both seats";
const KEEPS_TIME: &str = "keeps time";
const REPEATS: &str = "repeats itself under one seed";
const SAVES: &str = "saves and loads its state";
const FROZEN: &str = "stays unchanged when frozen";
const EXPLAINS: &str = "explains its moves";

pub struct Options {
    /// The agent as the user named it.
    pub agent: String,
    /// The command that checks it, without the game, the seed and the number of games.
    pub command: Vec<String>,
    pub seed: Seed,
    pub games: Option<u64>,
    /// Where every game starts, in place of the usual deals and openings.
    pub start: Option<Opening>,
    pub goes_by_clock: bool,
    pub debug: bool,
}

/// Checks the agent in each of `bookings` that it accepts, and prints as it goes.
pub fn check_agent(bookings: &[Booking], options: &Options, workspace: &Workspace) -> Result<Exit> {
    let admit = if options.debug { Guest::for_debugging } else { Guest::admit };
    let (mut checked, mut failed, mut refusals) = (0, 0, Vec::new());
    for booking in bookings {
        let began = Instant::now();
        match admit(booking, workspace) {
            Ok(guest) => {
                heading(options, &guest.launch.game.brief())?;
                let trial = Trial::new(&guest, &options.seed, options.start.as_ref());
                let mut exam = Exam { trial, options, played: Vec::new(), failed: 0 };
                exam.run()?;
                (checked, failed) = (checked + 1, failed + exam.failed);
            }
            Err(Refusal::OtherGame(_)) if bookings.len() > 1 => {}
            Err(Refusal::Broken(why)) => refusals.push((booking, why)),
            Err(refusal) => return Err(refusal.into_error(&options.agent)),
        }
        // One that hangs as it starts would hang for every game.
        if checked == 0 && began.elapsed() >= booking.agent.clock(&booking.event).startup {
            break;
        }
    }
    // A script can tell which games it plays only by refusing the others.
    let is_script = matches!(bookings[0].agent.program, Program::Command(_));
    let is_picky = is_script && checked > 0;
    for alike in refusals.chunk_by(|one, other| one.1 == other.1).filter(|_| !is_picky) {
        show_refusal(alike, options, workspace)?;
        failed += 1;
    }
    if checked + failed == 0 {
        return Err(crate::bad_input!("`{}` plays none of this arena's games", options.agent));
    }
    print(&match failed {
        0 => "No faults found.\n".to_owned(),
        _ if is_script && checked > 1 => format!(
            "{} failed. If the script is not meant for every game, name its own with --game.\n",
            counted(failed, "check")
        ),
        _ => format!("{} failed.\n", counted(failed, "check")),
    })?;
    Ok(if failed == 0 { Exit::Done } else { Exit::Failed })
}

fn heading(options: &Options, games: &str) -> Result<()> {
    print(&format!("{} at {games}\n", printable(&options.agent)))
}

fn show_refusal(
    alike: &[(&Booking, String)],
    options: &Options,
    workspace: &Workspace,
) -> Result<()> {
    let games: Vec<String> = alike.iter().map(|(booking, _)| booking.event.game.brief()).collect();
    let (booking, why) = &alike[0];
    heading(options, &games.join(", "))?;
    let log = Guest::for_debugging(booking, workspace).ok().and_then(|guest| guest.log_tail());
    let details: Vec<String> =
        log.into_iter().chain([reproduction(options, &games[0], &[])]).collect();
    show(Grade::Failed, LOADS, &format!("it {why}"), &details)
}

fn reproduction(options: &Options, game: &str, more: &[String]) -> String {
    let words = [&options.command[..], &["--game".to_owned(), game.to_owned()], more].concat();
    format!("To reproduce it:\n  {}", shell_line(&words))
}

/// All checks at one game.
struct Exam<'a> {
    trial: Trial<'a>,
    options: &'a Options,
    played: Vec<Played>,
    failed: u64,
}

impl Exam<'_> {
    fn run(&mut self) -> Result<()> {
        if let Err(error) = self.play_first_games() {
            let failure = Failure::within(error)?;
            let check = match (&failure.scene, failure.ending) {
                (None, _) => LOADS,
                (_, Some(Ending::Time)) => KEEPS_TIME,
                _ => PLAYS,
            };
            return self.fail(check, &failure);
        }
        show(Grade::Passed, PLAYS, &self.results(), &[])?;
        if self.options.debug {
            return Ok(());
        }
        show(Grade::Passed, KEEPS_TIME, &self.times(), &[])?;
        let repeats = self.check_repeats()?;
        if self.trial.guest.is_engine() {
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
        let mut visit = self.trial.open_as_given()?;
        show(Grade::Passed, LOADS, "", &[])?;
        let began = Instant::now();
        for number in 0..self.options.games.unwrap_or(DEFAULT_GAMES) {
            let may_stop = self.options.games.is_none() && number > 0 && number % 2 == 0;
            if may_stop && began.elapsed() > TIME_FOR_GAMES {
                break;
            }
            self.played.push(self.trial.play(&mut visit, number, Mode::default())?);
        }
        let warnings = visit.guest().take_warnings();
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
        let limit = match self.trial.guest.launch.time.limit {
            TimeLimit::None => "with no clock".to_owned(),
            TimeLimit::Move(limit) => format!("of {limit:?} allowed"),
            TimeLimit::Running { base, increment } => {
                format!("on a clock of {base:?}+{increment:?}")
            }
        };
        format!("its slowest move took {}, {limit}", seconds(slowest.as_secs_f64()))
    }

    /// Tells whether it repeats itself. If not, later checks cannot compare its moves.
    fn check_repeats(&mut self) -> Result<bool> {
        if self.options.goes_by_clock || self.trial.guest.is_engine() {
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
        let (mut visit, mode) =
            (self.trial.open_as_given()?, Mode { explain: true, ..Mode::default() });
        if repeats {
            let cause = "Being asked to explain changes its moves: explain without side effects";
            self.trial.replay(&mut visit, self.played.first(), mode, cause)?;
        } else {
            self.trial.play(&mut visit, 0, mode)?;
        }
        let seen = visit.seen.borrow();
        Ok(seen.iter().any(|seen| seen.explanation.is_some()))
    }

    fn replay<'p>(&self, games: impl Iterator<Item = &'p Played>, cause: &str) -> Result<()> {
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
        let (guest, seed) = (self.trial.guest, &self.options.seed);
        let games = self.played.len() + usize::from([LOADS, PLAYS, KEEPS_TIME].contains(&check));
        let same_games = [format!("--seed={seed}"), format!("--games={games}")];
        let scene = failure.scene.as_ref().map(|scene| scene.describe(&guest.launch.game));
        let reproduction = reproduction(self.options, &guest.launch.game.brief(), &same_games);
        let details = [scene.transpose()?, guest.log_tail(), Some(reproduction)];
        show(
            Grade::Failed,
            check,
            &failure.what,
            &details.into_iter().flatten().collect::<Vec<_>>(),
        )
    }
}
