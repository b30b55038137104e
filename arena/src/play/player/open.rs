//! Starts an agent, whatever it is.

use super::connect::open_one_process;
use super::{Player, fresh};
use crate::config::settings::Isolation;
use crate::play::{Fault, Launch};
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
        Ending::Crash if could_lack_a_file(&fault.reason) => {
            fault.with_advice("If it lacks a file: the sandbox shows it only its `dir` and `read`")
        }
        _ => fault,
    })
}

fn could_lack_a_file(reason: &str) -> bool {
    let typos = ["SyntaxError", "IndentationError", "TabError"];
    !typos.iter().any(|error| reason.contains(error))
        && !reason.ends_with("status 0 while starting up")
}
