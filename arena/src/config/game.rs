//! The key `game`: a built-in game, or one from outside, with its options.

use std::path::{Path, PathBuf};

use arena_games::GameSpec;

use super::error::{FileError, FileResult, quoted};
use super::read::{Located, Read, schema};
use super::source::{Disk, Source};
use super::values::{Command, Line, Setting, argv};
use super::yaml::{Content, Node};
use super::{bridge, normalize};
use crate::config::settings::{
    Bridge, CommandSettings, OutsideGame, Package, Params, Program, name_of_file, options_in,
};

/// The games that come with the arena as libraries.
pub const BUNDLED_GAMES: &[&str] = &["othello"];

#[derive(Clone)]
pub enum Game {
    BuiltIn(GameSpec),
    Outside { rules: Rules, dir: Option<Located<Line>>, options: Params },
}

#[derive(Clone)]
pub enum Rules {
    /// A path, or a name that is yet to be found.
    Named(String),
    Command(Vec<String>),
    Bridged(Bridge),
}

impl Read for Game {
    fn read(node: &Node) -> FileResult<Self> {
        let Content::Map(members) = &node.content else {
            let line = Line::read(node).map_err(|_| node.expected("one game, such as `quarto`"))?;
            return Self::named(&line.0, node.line);
        };
        let member = |key: &str| members.iter().find(|member| member.key == key);
        let mut game = match (member("name"), member("command")) {
            (Some(name), None) => Self::named(&Line::read(&name.value)?.0, name.line)?,
            (None, Some(command)) => {
                let command = Located { line: command.line, value: Command::read(&command.value)? };
                let rules = Rules::Command(argv(&command)?);
                Self::Outside { rules, dir: None, options: Params::new() }
            }
            (Some(_), Some(command)) => {
                return Err(FileError::at(
                    command.line,
                    "a game has a `name` or a `command`. Keep one",
                ));
            }
            (None, None) => {
                let message = "`game` has no `name`. Write `{name: go, size: 9}`";
                return Err(FileError::at(node.line, message));
            }
        };
        let Self::Outside { dir, options, .. } = &mut game else {
            return built_in(&spec_of_map(node)?, node.line);
        };
        for member in members {
            match member.key.as_str() {
                "name" | "command" => {}
                "dir" => {
                    *dir = Some(Located { line: member.line, value: Line::read(&member.value)? })
                }
                option => {
                    drop(options.insert(option.to_owned(), Setting::read(&member.value)?.json))
                }
            }
        }
        Ok(game)
    }
}

impl Game {
    /// `NAME` or `NAME:OPTIONS`.
    fn named(text: &str, line: usize) -> FileResult<Self> {
        let (name, options) = text.split_once(':').unwrap_or((text, ""));
        if normalize::word(text)
            .split(':')
            .next()
            .is_some_and(|name| name.parse::<GameSpec>().is_ok())
        {
            return built_in(text, line);
        }
        let (rules, options) = match bridge::parse(text, line)? {
            Some((bridge, options)) => (Rules::Bridged(bridge), options),
            None => (Rules::Named(name.trim().to_owned()), options),
        };
        let options = options_in(options).map_err(|option| {
            FileError::at(
                line,
                format!("the option {} has no value. Write `stones=21`", quoted(option)),
            )
        })?;
        Ok(Self::Outside { rules, dir: None, options })
    }
}

/// The game's name with its options, and where its rules are if they come from outside.
pub fn resolve(
    game: &Located<Game>,
    source: &Source,
) -> FileResult<(GameSpec, Option<OutsideGame>)> {
    let (rules, dir, mut options) = match &game.value {
        Game::BuiltIn(spec) => return Ok((spec.clone(), None)),
        Game::Outside { rules, dir, options } => (rules, dir, options.clone()),
    };
    let dir = dir.as_ref().map(|dir| source.existing("dir", dir)).transpose()?;
    let cwd = dir.as_deref().unwrap_or(source.folder());
    let program = match rules {
        Rules::Named(name) => {
            find(&Located { line: game.line, value: Line(name.clone()) }, source)?
        }
        Rules::Command(argv) => Program::Command(CommandSettings::script(argv.clone(), cwd.into())),
        Rules::Bridged(game) => Program::Command(bridge::command(game, &mut options, cwd, source)),
    };
    let outside = OutsideGame { program, dir, options, info: None, hash: String::new() };
    Ok((GameSpec::outside(&outside.name(), outside.options.clone()), Some(outside)))
}

fn find(name: &Located<Line>, source: &Source) -> FileResult<Program> {
    if name.0.contains('/') || Program::in_file(name.0.as_ref()).is_some() {
        return source.existing("game", name).map(|path| Program::dropped_in(&path));
    }
    if let Some(bundled) =
        BUNDLED_GAMES.iter().find(|bundled| bundled.eq_ignore_ascii_case(&name.0))
    {
        return Ok(Program::Plugin((*bundled).to_owned()));
    }
    let folders = source.plugin_dirs().iter().filter(|_| source.disk == Disk::Real);
    let files: Vec<PathBuf> = folders.flat_map(|folder| files_named(&name.0, folder)).collect();
    match &files[..] {
        [file] => Ok(Program::dropped_in(file)),
        [one, other, ..] => Err(name.error(format!(
            "the game {} could be {} or {}. Give the path of the one that you mean",
            quoted(&name.0),
            one.display(),
            other.display()
        ))),
        [] => {
            let beside = (source.disk == Disk::Real).then(|| files_named(&name.0, source.folder()));
            let file = beside.iter().flatten().find_map(|file| file.file_name());
            Err(name.error(file.map_or_else(
                || unknown(&name.0),
                |file| {
                    let (name, file) = (quoted(&name.0), file.display());
                    format!(
                        "unknown game {name}. A game of your own is named by its path: ./{file}"
                    )
                },
            )))
        }
    }
}

fn files_named(name: &str, folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let is_wanted = |path: &PathBuf| {
        Program::in_file(path).is_some() && name_of_file(path).eq_ignore_ascii_case(name)
    };
    let mut files: Vec<PathBuf> = paths.filter(is_wanted).collect();
    files.sort();
    files
}

fn unknown(name: &str) -> String {
    let names: Vec<&str> =
        GameSpec::all().map(|game| game.name()).chain(BUNDLED_GAMES.iter().copied()).collect();
    let guess = crate::base::error::did_you_mean(&name.to_lowercase(), names.iter().copied());
    format!(
        "unknown game {}.{guess} The games are {}. A game of your own goes into plugins/, or is named \
         by its path, as in ./nim.py. Those of other packages are openspiel:NAME and pettingzoo:MODULE",
        quoted(name),
        names.join(", ")
    )
}

fn built_in(spec: &str, line: usize) -> FileResult<Game> {
    normalize::word(spec)
        .parse()
        .map(Game::BuiltIn)
        .map_err(|error| FileError::at(line, format!("{error}")))
}

/// `{name: go, size: 9}` as `go:size=9`.
fn spec_of_map(node: &Node) -> FileResult<String> {
    let (mut spec, mut lines) = (String::new(), Vec::new());
    let refusal =
        |spec: &str| normalize::word(spec).parse::<GameSpec>().err().map(|error| error.to_string());
    let (name, options): (Vec<_>, Vec<_>) =
        node.members()?.iter().partition(|member| member.key == "name");
    for member in name.into_iter().chain(options).take(100) {
        let Line(value) = Line::read(&member.value)?;
        if spec.is_empty() {
            spec = if value.contains(':') { value } else { value + ":" };
        } else if value.contains(',') {
            return Err(member.value.expected("written without a comma, such as 7.5"));
        } else {
            spec += &format!(",{}={value}", member.key);
        }
        lines.push((member.line, refusal(&spec)));
    }
    // The line at fault is the first with which the game is refused as it is in the end.
    let Some(message) = refusal(&spec) else { return Ok(spec) };
    let first = lines.iter().find(|(_, refusal)| refusal.as_ref() == Some(&message));
    Err(FileError::at(first.map_or(node.line, |(line, _)| *line), message))
}

schema!([] Game, _ => {
    let names: Vec<&str> = GameSpec::all().map(|game| game.name()).chain(BUNDLED_GAMES.iter().copied()).collect();
    let bridged = [Package::OpenSpiel, Package::PettingZoo].map(Package::example);
    let examples = [&names[..], &bridged].concat();
    let name = schemars::json_schema!({ "type": "string", "examples": examples });
    let named = schemars::json_schema!({
        "type": "object", "properties": { "name": name }, "required": ["name"]
    });
    let command = schemars::json_schema!({ "type": "object", "required": ["command"] });
    schemars::json_schema!({ "anyOf": [name, named, command] })
});
