//! `game: openspiel:NAME(PARAMS)` and `game: pettingzoo:MODULE`.

use std::path::Path;

use super::error::{FileError, FileResult, quoted};
use super::source::{Disk, Source, read_at_most};
use crate::config::settings::{Bridge, CommandSettings, Package, Params};

/// The option that names the file or module which registers an OpenSpiel game.
const IMPORT: &str = "import";
const MAX_BYTES_READ: usize = 1 << 20;

/// The bridged game that `text` names, and the text of its options. `None` for any other game.
pub fn parse(text: &str, line: usize) -> FileResult<Option<(Bridge, &str)>> {
    let (prefix, rest) = text.split_once(':').unwrap_or((text, ""));
    let Some(package) = Package::named(&prefix.trim().to_lowercase().replace(['_', '-'], ""))
    else {
        return Ok(None);
    };
    let refusal = |why: &str| {
        let example = package.example();
        FileError::at(line, format!("{} {why}. Write it as `{example}`", quoted(text)))
    };
    let (target, options) = rest.split_at(rest.find(['(', ':']).unwrap_or(rest.len()));
    let options = match options.trim_end().strip_prefix('(') {
        Some(open) => open.strip_suffix(')').ok_or_else(|| {
            refusal("lacks its last `)`. Within [] or {} a game with commas needs quotes")
        })?,
        None => options.trim_start_matches(':'),
    };
    if target.trim().is_empty() {
        return Err(refusal("names no game"));
    }
    Ok(Some((Bridge { package, target: target.trim().to_owned() }, options)))
}

/// Runs in `cwd`, from which a user's module is found.
pub fn command(
    bridge: &Bridge,
    options: &mut Params,
    cwd: &Path,
    source: &Source,
) -> CommandSettings {
    let module = match bridge.package {
        Package::PettingZoo => return bridge.command(None, cwd),
        Package::OpenSpiel => options.get(IMPORT).and_then(|module| module.as_str()),
    };
    let beside = || file_that_registers(&bridge.target, cwd).filter(|_| source.disk == Disk::Real);
    let module = module.map(str::to_owned).or_else(beside);
    options.extend(module.iter().map(|module| (IMPORT.into(), module.as_str().into())));
    bridge.command(module.as_deref(), cwd)
}

fn file_that_registers(game: &str, folder: &Path) -> Option<String> {
    let registers = |name: &String| {
        let bytes = read_at_most(&folder.join(name), MAX_BYTES_READ).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        let names_it = ['"', '\''].iter().any(|mark| text.contains(&format!("{mark}{game}{mark}")));
        names_it && text.contains("register_game(") && text.contains("GameType(")
    };
    let entries = std::fs::read_dir(folder).ok()?.flatten().filter(|entry| entry.path().is_file());
    let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
    names.filter(|name| name.ends_with(".py")).filter(registers).min()
}
