//! Checks an agent at each game that it accepts, and prints as it goes.

use std::time::Instant;

use anyhow::Result;

use super::Options;
use super::exam::{self, LOADS};
use super::verdict::{Grade, show};
use crate::bad_input;
use crate::base::error::Exit;
use crate::base::output::print;
use crate::base::text::{counted, printable};
use crate::config::settings::Program;
use crate::judge::advice;
use crate::run::roster::{self, Refusal};
use crate::store::workspace::Workspace;
use crate::workshop::standalone::{Selection, Standalone, take_log};

/// A game for which the agent did not start.
struct NoStart {
    game: String,
    why: String,
    log: Option<String>,
}

pub fn check_agent(
    selections: &[Selection],
    options: &Options,
    workspace: &Workspace,
) -> Result<Exit> {
    // A script can tell which games it plays only by refusing the others.
    let is_guessing =
        selections.len() > 1 && matches!(selections[0].agent.program, Program::Command(_));
    if is_guessing && options.debug {
        return Err(bad_input!("to debug a script, name its game with --game"));
    }
    let admit = if options.debug { Standalone::for_debugging } else { Standalone::admit };
    let (mut checked, mut failed, mut no_starts) = (0, 0, Vec::new());
    for selection in selections {
        let (began, game) = (Instant::now(), roster::game::as_typed(&selection.event));
        let admitted = admit(selection, workspace);
        let log = take_log(workspace);
        match admitted {
            Ok(agent) => {
                heading(options, &game)?;
                (checked, failed) = (checked + 1, failed + exam::run(&agent, options)?);
                take_log(workspace);
            }
            Err(Refusal::OtherGame(_)) if selections.len() > 1 => {}
            Err(Refusal::Broken(why)) => no_starts.push(NoStart { game, why, log }),
            Err(refusal) => return Err(refusal.into_error(&options.agent)),
        }
        // One that hangs as it starts would hang for every game.
        if checked == 0 && began.elapsed() >= selection.agent.clock(&selection.event).startup {
            break;
        }
    }
    if !is_guessing || checked == 0 {
        failed += show_no_starts(&no_starts, options)?;
    }
    match (checked, failed) {
        (0, 0) => Err(bad_input!("`{}` plays none of this arena's games", options.agent)),
        (_, 0) => print("No faults found.\n").map(|()| Exit::Done),
        _ => {
            let hint = " If the script is not meant for every game, name its own with --game.";
            let hint = if is_guessing && checked > 1 { hint } else { "" };
            print(&format!("{} failed.{hint}\n", counted(failed, "check"))).map(|()| Exit::Failed)
        }
    }
}

fn heading(options: &Options, games: &str) -> Result<()> {
    print(&format!("{} at {games}\n", printable(&options.agent)))
}

/// Shows each reason once, and returns how many there were.
fn show_no_starts(no_starts: &[NoStart], options: &Options) -> Result<u64> {
    let mut reasons = 0;
    for alike in no_starts.chunk_by(|one, other| one.why == other.why) {
        let games: Vec<&str> = alike.iter().map(|one| one.game.as_str()).collect();
        let NoStart { game, why, log } = &alike[0];
        heading(options, &games.join(", "))?;
        let details: Vec<String> = advice(None, why)
            .map(str::to_owned)
            .into_iter()
            .chain(log.clone())
            .chain([options.reproduction(game, &[])])
            .collect();
        show(Grade::Failed, LOADS, &format!("it {why}"), &details)?;
        reasons += 1;
    }
    Ok(reasons)
}
