//! Agents that run in a process of their own: hosted libraries, scripts and engines.

mod access;
mod forgetful;
mod gtp;
mod hosted;
mod inbox;
mod link;
mod prints;
mod program;
mod script;
mod uci;
mod warnings;

use std::fmt::Display;

pub use hosted::{describe, serve};

use super::{Code, Fault, Launch, Player};
use crate::record::Ending;
use crate::settings::{CommandSettings, Isolation, Protocol};

/// Starts an agent and waits until it is ready to play. A fault names the cause and the remedy.
pub fn open(launch: &Launch) -> Result<Box<dyn Player>, Fault> {
    if launch.isolation == Isolation::Sandbox && launch.game.facts().hidden {
        return Ok(Box::new(forgetful::Forgetful::open(launch)?));
    }
    open_one_process(launch)
}

fn open_one_process(launch: &Launch) -> Result<Box<dyn Player>, Fault> {
    let Code::Command(command) = &launch.code else {
        return Ok(Box::new(hosted::Hosted::open(launch)?));
    };
    Ok(match command.protocol {
        Protocol::Json => Box::new(script::Script::open(launch)?),
        Protocol::Uci | Protocol::Ucci => Box::new(uci::Engine::open(launch, command)?),
        Protocol::Gtp => Box::new(gtp::Engine::open(launch, command)?),
    })
}

/// Refuses what no engine of this protocol could do, before one is started.
fn check_engine(launch: &Launch, command: &CommandSettings, game: &str) -> Result<(), Fault> {
    if launch.game.name() != game {
        let (protocol, asked) = (format!("{:?}", command.protocol), launch.game.name());
        return Err(refusal(format!(
            "speaks {}, which is for {game} and not for {asked}. Change the game or `protocol`",
            protocol.to_uppercase()
        )));
    }
    if !launch.params.is_empty() {
        return Err(refusal("is an engine, which takes no `params`. Put them under `options`"));
    }
    Ok(())
}

fn refusal(reason: impl Display) -> Fault {
    Fault::new(Ending::Error, reason)
}

/// The start of something that an agent said, in backticks.
fn quoted(text: &str) -> String {
    format!("`{}`", crate::text::clipped(text.trim(), 80))
}
