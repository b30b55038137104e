//! Starts an agent, whatever it is.

use arena_games::Position;

use super::{Player, fresh, gtp, hosted, library, script, uci};
use crate::config::Family;
use crate::config::settings::{CommandSettings, Isolation, Protocol};
use crate::play::rules::State;
use crate::play::{Code, Fault, Launch};
use crate::store::record::Ending;

/// Starts an agent and waits until it is ready to play. A fault names the cause and the remedy.
pub fn open(launch: &Launch) -> Result<Box<dyn Player>, Fault> {
    if launch.isolation != Isolation::Sandbox {
        return open_one_process(launch);
    }
    let player = match launch.meets_no_deal_twice() {
        true => fresh::FreshEachDeal::open(launch).map(|player| Box::new(player) as _),
        false => open_one_process(launch),
    };
    player.map_err(|fault| match fault.ending {
        Ending::Crash => {
            fault.with_advice("If it lacks a file: the sandbox shows it only its `dir` and `read`")
        }
        _ => fault,
    })
}

pub(super) fn open_one_process(launch: &Launch) -> Result<Box<dyn Player>, Fault> {
    let command = match &launch.code {
        Code::Library(path) if launch.is_in_process() => {
            return library::open_beside_game(path, launch);
        }
        Code::Library(_) => return Ok(Box::new(hosted::Hosted::open(launch)?)),
        Code::Command(command) => command,
    };
    Ok(match command.protocol {
        Protocol::Json => Box::new(script::Script::open(launch)?),
        Protocol::Uci | Protocol::Ucci => Box::new(uci::UciEngine::open(launch, command)?),
        Protocol::Gtp => Box::new(gtp::GtpEngine::open(launch, command)?),
    })
}

/// Refuses what no engine of this protocol could do, before one is started.
pub(super) fn check_engine(launch: &Launch, command: &CommandSettings) -> Result<(), Fault> {
    let family = Family::of(command.protocol);
    if let Some(family) = family.filter(|family| !family.has(&launch.game.spec)) {
        let game = family.names();
        let (protocol, asked) = (format!("{:?}", command.protocol), launch.game.name());
        return Err(Fault::error(format!(
            "speaks {}, which is for {game} and not for {asked}. Change the game or `protocol`",
            protocol.to_uppercase()
        )));
    }
    let breaks = |text: &str| text.contains(['\n', '\r']);
    if let Some((name, _)) =
        command.options.iter().find(|(name, value)| breaks(name) || breaks(value))
    {
        return Err(Fault::error(format!("cannot be sent `{name}`: an option takes one line")));
    }
    if !launch.params.is_empty() {
        return Err(Fault::error(
            "is an engine, which takes no `params`. Put them under `options`",
        ));
    }
    Ok(())
}

/// Adds `advice` to a fault that is a silence, which at start-up is mostly the wrong protocol.
pub(super) fn if_silent(advice: &str) -> impl Fn(Fault) -> Fault {
    move |fault| if fault.ending == Ending::Time { fault.with_advice(advice) } else { fault }
}

/// The position of an engine's game, which [`check_engine`] has seen to be a built-in one.
pub(super) fn built_in(state: &State) -> Result<&dyn Position, Fault> {
    state.built_in().ok_or_else(|| Fault::error("plays no game from outside"))
}
