//! Starts one copy of an agent, under its own protocol.

use super::{Player, gtp, hosted, library, script, uci};
use crate::config::settings::Protocol;
use crate::play::{Code, Fault, Launch};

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
