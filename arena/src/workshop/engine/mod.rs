//! `arena engine`: an agent as other programs' engine, on standard input and output.

mod gtp;
mod line;
mod session;
mod uci;

use std::io::{self, BufRead, Read};

use anyhow::Result;

pub use session::Session;

use crate::base::output::print;
use crate::config::settings::{Protocol, Ranks};

/// Far more than the longest game's `position`.
const LONGEST_COMMAND: u64 = 1 << 20;

/// What a command leads to.
enum Flow {
    Next,
    Quit,
}

/// Answers commands until `quit` or the end of the input.
pub fn serve(session: Session, protocol: Protocol, ranks: Ranks) -> Result<()> {
    if protocol == Protocol::Gtp {
        let mut server = gtp::Server::new(session);
        return each_command(|command| server.obey(command));
    }
    let mut server = uci::Server::new(session, protocol == Protocol::Ucci, ranks);
    each_command(|command| server.obey(command))
}

fn each_command(mut obey: impl FnMut(&str) -> Result<Flow>) -> Result<()> {
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    while (&mut input).take(LONGEST_COMMAND).read_until(b'\n', &mut line)? > 0 {
        if let Flow::Quit = obey(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}'))? {
            break;
        }
        line.clear();
    }
    Ok(())
}

fn say(text: &str) -> Result<()> {
    print(&format!("{text}\n"))
}
