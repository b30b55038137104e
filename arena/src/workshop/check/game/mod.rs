//! The conformance suite for games. It plays random games once, and each later check holds the game
//! to what they showed.

mod built_in;
mod copies;
mod foresight;
mod games;
mod secrets;
mod target;
mod trace;

use std::sync::Arc;

use anyhow::Result;

use super::verdict::{Grade, show};
use crate::base::error::Exit;
use crate::base::output::print;
use crate::base::text::{counted, printable, shell_line};
use crate::config::settings::{EventSettings, GameInfo, Seed};
use crate::play::Game;
use crate::play::rules::{GameError, GameResult, LoadedGame, position_note};
use crate::run::roster;
use crate::store::workspace::Workspace;
use crate::workshop::standalone::take_log;
use trace::Trace;

const ENDS: &str = "ends and keeps its bounds";

/// How to check a game.
pub struct GameOptions {
    pub seed: Seed,
    pub games: Option<u64>,
    /// The command that checks it so.
    pub command: Vec<String>,
}

/// What a check that did not fail has to say.
enum Finding {
    Passed(String),
    Noted(String),
}

struct Suite<'a> {
    game: Game,
    options: &'a GameOptions,
    traces: Vec<Trace>,
}

/// Checks the game that `target` names, or each game of a tournament file.
pub fn check_games(target: &str, options: &GameOptions, workspace: &Workspace) -> Result<Exit> {
    let mut failed = 0;
    for event in target::events(target)? {
        failed += u64::from(!passes(event, options, workspace)?);
    }
    match failed {
        0 => print("No faults found.\n").map(|()| Exit::Done),
        _ => print(&format!("{} failed.\n", counted(failed, "check"))).map(|()| Exit::Failed),
    }
}

/// Prints each check's result. It stops at a failure, since each check relies on those before it.
fn passes(mut event: EventSettings, options: &GameOptions, workspace: &Workspace) -> Result<bool> {
    let fail = |check: &str, why: &str| {
        let (what, position) = why.split_once('\n').unwrap_or((why, ""));
        let again = format!("To reproduce it:\n  {}", shell_line(&options.command));
        let details = [Some(position.to_owned()), take_log(workspace), Some(again)];
        let details: Vec<String> =
            details.into_iter().flatten().filter(|it| !it.is_empty()).collect();
        show(Grade::Failed, check, what, &details).map(|()| false)
    };
    let game = match roster::game::load(&mut event, workspace, None) {
        Ok((game, _)) => game.isolated(),
        Err(error) => {
            print(&format!("{}\n", printable(event.game.name())))?;
            let check = if crate::base::error::is_bad_input(&error) { "loads" } else { ENDS };
            return fail(check, &format!("{error:#}"));
        }
    };
    print(&format!("{}: {}\n", printable(&game.spec.brief()), traits(&game.info)))?;
    let mut suite = Suite { game, options, traces: Vec::new() };
    type Check = fn(&mut Suite) -> GameResult<Finding>;
    let checks: [(&str, Check); 6] = [
        (ENDS, games::play),
        ("repeats under a seed", games::repeat),
        ("copies truly", copies::check_copies),
        ("samples keep the seat's view", copies::check_samples),
        ("search foresees nothing", foresight::check),
        ("views keep secrets", secrets::check),
    ];
    for (name, check) in checks {
        let found = check(&mut suite);
        LoadedGame::release_all();
        match found {
            Ok(Finding::Passed(remark)) => show(Grade::Passed, name, &remark, &[])?,
            Ok(Finding::Noted(remark)) => show(Grade::Noted, name, &remark, &[])?,
            Err(error) => return fail(name, &error.0),
        }
    }
    take_log(workspace);
    Ok(true)
}

fn traits(info: &GameInfo) -> String {
    let bounds = info.bounds.map(|[low, high]| format!("returns from {low} to {high}"));
    let traits = [
        (info.simultaneous, "simultaneous moves"),
        (info.chance, "chance"),
        (info.hidden, "hidden information"),
    ];
    let traits = traits.iter().filter(|(has, _)| *has).map(|(_, name)| (*name).to_owned());
    let seats = counted(info.seats() as u64, "seat");
    [seats].into_iter().chain(traits).chain(bounds).collect::<Vec<_>>().join(", ")
}

impl Suite<'_> {
    /// The game in a new process.
    fn start(&self) -> GameResult<Arc<LoadedGame>> {
        if self.game.is_built_in() {
            return Ok(LoadedGame::keep(self.game.clone(), built_in::rules(&self.game)));
        }
        LoadedGame::release_all();
        LoadedGame::get(&self.game).map_err(|why| GameError::new(format!("it {why}")))
    }

    /// A failure after `ply` moves of `trace`.
    fn fault(&self, trace: &Trace, ply: usize, what: impl std::fmt::Display) -> GameError {
        let start = match self.game.is_built_in() {
            true => built_in::deal(&self.game.spec, trace.seed),
            false => trace.seed.to_string(),
        };
        let moves = trace.moves[..ply].iter().map(|(_, text)| text.as_str());
        GameError::new(format!("{what}\n{}", position_note(&self.game, &start, moves)))
    }

    /// Gives a position to a failure in a copy, which has none of its own.
    fn in_copy<T>(&self, trace: &Trace, ply: usize, result: GameResult<T>) -> GameResult<T> {
        result.map_err(|why| match why.0.contains("\n  arena rules ") {
            true => why,
            false => self.fault(trace, ply, format!("{why}\nThat was in a copy.")),
        })
    }
}
