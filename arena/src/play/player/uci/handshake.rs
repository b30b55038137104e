//! Gets an engine ready: the greeting, the variant, its options and its numbering of the ranks.

use super::MILLISECONDS;
use super::go::Dialect;
use super::identity::Identity;
use super::notation::Notation;
use crate::config::settings::{CommandSettings, Protocol, Ranks};
use crate::play::Fault;
use crate::play::player::open::if_silent;
use crate::play::process::Connection;
use crate::play::process::quoted;

const VARIANT: &str = "UCI_Variant";

pub fn greet(connection: &mut Connection, protocol: Protocol) -> Result<Identity, Fault> {
    let greeting = if protocol == Protocol::Uci { "uci" } else { "ucci" };
    let (mut identity, done) = (Identity::default(), format!("{greeting}ok"));
    let advice = format!("It never said `{done}`: check `protocol`");
    connection.send_line(greeting);
    loop {
        let line = connection.line().map_err(if_silent(&advice))?;
        if line == done {
            return Ok(identity);
        }
        identity.hear(&line);
    }
}

/// Sends the variant and the user's options, and returns the dialect that they leave it in.
pub fn configure(
    connection: &mut Connection,
    identity: &Identity,
    command: &CommandSettings,
    game: &str,
) -> Result<Dialect, Fault> {
    let is_ucci = command.protocol == Protocol::Ucci;
    let mut settings = Vec::new();
    if let Some(variant) = identity.option(VARIANT) {
        let refused = |_| Fault::error(format!("does not offer {game} as its `{VARIANT}`"));
        settings.push((variant.name.clone(), variant.spelling_of(game).map_err(refused)?));
    }
    if let Some(unit) = identity.option(MILLISECONDS).filter(|_| is_ucci) {
        settings.push((unit.name.clone(), "true".to_owned()));
    }
    for (name, value) in &command.options {
        settings.push(identity.checked(name, value)?);
    }
    for (name, value) in &settings {
        let line = match (is_ucci, value.is_empty()) {
            (true, _) => format!("setoption {name} {value}"),
            (false, true) => format!("setoption name {name}"),
            (false, false) => format!("setoption name {name} value {value}"),
        };
        connection.send_line(line.trim_end());
    }
    let unit = settings.iter().rfind(|(name, _)| name.eq_ignore_ascii_case(MILLISECONDS));
    Ok(match unit.map_or(identity.is_fairy_stockfish(), |(_, value)| value == "true") {
        _ if !is_ucci => Dialect::Uci,
        true => Dialect::UcciInMilliseconds,
        false => Dialect::UcciInSeconds,
    })
}

pub fn wait_until_ready(connection: &mut Connection) -> Result<(), Fault> {
    connection.send_line("isready");
    while connection.line()? != "readyok" {}
    Ok(())
}

/// An illegal move may be the answer to an earlier `go`, and then the real one is still to come.
pub fn check_in_step(connection: &mut Connection) -> Result<(), Fault> {
    connection.send_line("stop");
    connection.send_line("isready");
    loop {
        match connection.line()? {
            line if line == "readyok" => return Ok(()),
            line if line.starts_with("bestmove") => {
                return Err(connection.nonsense(&line, "it has answered twice to one `go`"));
            }
            _ => {}
        }
    }
}

/// Asks for a first move. No piece starts on a point that has a piece in the other numbering, so
/// the move is legal in just one of the two.
pub fn find_ranks(connection: &mut Connection, notation: &mut Notation) -> Result<(), Fault> {
    connection.send_line("position startpos");
    connection.send_line("go depth 1");
    let line = loop {
        let line = connection.line()?;
        if line.starts_with("bestmove") || line.starts_with("nobestmove") {
            break line;
        }
    };
    for ranks in [Ranks::FromZero, Ranks::FromOne] {
        notation.ranks = ranks;
        if notation.is_first_move(line.split_whitespace().nth(1).unwrap_or_default()) {
            return Ok(());
        }
    }
    let (line, game) = (quoted(&line), notation.variant());
    Err(Fault::error(format!(
        "opens with {line}, which is no first move of {game} with ranks 0-9 or 1-10. Check that \
         it plays {game}, or set `ranks`"
    )))
}
