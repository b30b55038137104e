//! What the players that speak a protocol have in common.

use arena_games::Position;

use crate::config::Family;
use crate::config::settings::CommandSettings;
use crate::play::rules::State;
use crate::play::{Fault, Launch};
use crate::store::record::Ending;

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
