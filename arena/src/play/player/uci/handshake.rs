//! Gets an engine ready: the greeting, the variant, its options and its numbering of the ranks.

use arena_games::formats::Pieces;

use super::MILLISECONDS;
use super::declared::Setting;
use super::go::Dialect;
use super::identity::Identity;
use super::notation::Notation;
use crate::config::settings::{CommandSettings, Protocol, Ranks};
use crate::play::Fault;
use crate::play::player::protocols::if_silent;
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
        overhear(connection, &line);
    }
}

/// The options that make it play `game`.
fn for_game(identity: &Identity, game: &dyn Pieces) -> Result<Vec<(String, Setting)>, Fault> {
    let mut settings = Vec::new();
    if let Some(variant) = identity.option(VARIANT) {
        let game = game.uci_variant();
        let refused = |_| Fault::error(format!("does not offer {game} as its `{VARIANT}`"));
        settings.push((variant.name.clone(), variant.setting(game).map_err(refused)?));
    }
    match game.uci_switch().map(|(name, is_on)| (name, is_on, identity.option(name))) {
        Some((name, true, None)) if !identity.declares_nothing() => {
            return Err(Fault::error(format!(
                "has no option `{name}`, so it does not play this game. Enter another engine"
            )));
        }
        Some((name, true, _)) => settings.push(identity.checked(name, "true")?),
        _ => {}
    }
    Ok(settings)
}

/// Sends the game's options and the user's, and returns the dialect that they leave it in.
pub fn configure(
    connection: &mut Connection,
    identity: &Identity,
    command: &CommandSettings,
    game: &dyn Pieces,
) -> Result<Dialect, Fault> {
    let (is_ucci, on) = (command.protocol == Protocol::Ucci, || Setting::Value("true".to_owned()));
    let mut settings = for_game(identity, game)?;
    if let Some(unit) = identity.option(MILLISECONDS).filter(|_| is_ucci) {
        settings.push((unit.name.clone(), on()));
    }
    for (name, value) in &command.options {
        let (name, setting) = identity.checked(name, value)?;
        let contradicts = |&(switch, is_on): &(&str, bool)| {
            name.eq_ignore_ascii_case(switch) && is_on != (setting == on())
        };
        if game.uci_switch().as_ref().is_some_and(contradicts) {
            return Err(Fault::error(format!(
                "would play another game than the event's with that `{name}`. Remove it: the \
                 arena sets it by the game's options"
            )));
        }
        settings.push((name, setting));
    }
    settings.iter().for_each(|option| send_option(connection, option, is_ucci));
    let unit = settings.iter().rfind(|(name, _)| name.eq_ignore_ascii_case(MILLISECONDS));
    Ok(match unit.map_or(identity.is_fairy_stockfish(), |(_, setting)| *setting == on()) {
        _ if !is_ucci => Dialect::Uci,
        true => Dialect::UcciInMilliseconds,
        false => Dialect::UcciInSeconds,
    })
}

pub fn send_option(connection: &mut Connection, option: &(String, Setting), is_ucci: bool) {
    let (name, setting) = option;
    connection.send_line(&match setting {
        Setting::Nothing => return,
        Setting::Press if is_ucci => format!("setoption {name}"),
        Setting::Press => format!("setoption name {name}"),
        Setting::Value(value) if is_ucci => format!("setoption {name} {value}"),
        Setting::Value(value) => format!("setoption name {name} value {value}"),
    });
}

pub fn wait_until_ready(connection: &mut Connection) -> Result<(), Fault> {
    connection.send_line("isready");
    loop {
        match connection.line()? {
            line if line == "readyok" => return Ok(()),
            line => overhear(connection, &line),
        }
    }
}

/// Engines say why they leave on standard output, mostly as `info string`.
pub fn overhear(connection: &mut Connection, line: &str) {
    match line.split_once(' ').unwrap_or((line, "")) {
        ("info", words) => match words.trim_start().split_once(' ') {
            Some(("string" | "message", text)) => connection.overhear(text),
            _ if words.contains(|sign: char| sign.is_ascii_digit()) => {}
            _ => connection.overhear(words),
        },
        ("id" | "option", _) => {}
        _ => connection.overhear(line),
    }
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

/// Asks for a first move, since many engines load their network only then.
///
/// Where there are two numberings of the ranks, no piece starts on a point that has a piece in the
/// other, so the move is legal in just one.
pub fn try_a_move(connection: &mut Connection, notation: &mut Notation) -> Result<(), Fault> {
    connection.send_line("position startpos");
    connection.send_line("go depth 1");
    let line = loop {
        let line = connection.line()?;
        if line.starts_with("bestmove") || line.starts_with("nobestmove") {
            break line;
        }
        overhear(connection, &line);
    };
    if !notation.rules().has_ucci() {
        return Ok(());
    }
    for ranks in [Ranks::FromZero, Ranks::FromOne] {
        notation.ranks = ranks;
        if notation.is_first_move(line.split_whitespace().nth(1).unwrap_or_default()) {
            return Ok(());
        }
    }
    let (line, game) = (quoted(&line), notation.rules().uci_variant());
    Err(Fault::error(format!(
        "opens with {line}, which is no first move of {game} with ranks 0-9 or 1-10. Check that \
         it plays {game}, or set `ranks`"
    )))
}
