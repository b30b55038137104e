//! Tournament files: from bytes to [`Tournament`].
//!
//! `yaml` gives a tree that knows its lines, and `keys` reads it into typed sections. Then `event`,
//! `entries` and `agent` fill in defaults and refuse contradictions, while `each` and `copies` expand
//! the entries that stand for many agents. The result is a [`Draft`], which the roster completes.

mod agent;
mod bridge;
mod clock;
mod copies;
mod draft;
mod each;
mod entries;
mod error;
mod event;
mod formats;
mod game;
mod keys;
mod league;
mod limits;
mod marks;
mod normalize;
pub mod openings;
mod quantity;
mod read;
mod schema;
pub mod settings;
mod source;
mod submission;
mod tune;
mod values;
mod yaml;

use std::io;
use std::path::Path;

use anyhow::Result;

pub use draft::Draft;
pub use each::Each;
pub use formats::Family;
pub use game::BUNDLED_GAMES;
pub use quantity::integer;
pub use schema::schema;
pub use source::{COMMAND_LINE, STANDARD_INPUT, read_at_most, stem_of};
pub use submission::{AgentManifest, Submission};
pub use values::truth;

use crate::bad_input;
use crate::config::settings::{Event, Tournament};
use error::{FileError, FileResult};
use keys::{EventKeys, TopKeys};
use read::Located;
use source::{Disk, Source};

/// Reads the tournament file at `path`, and finds the paths that its `each` entries match. `-` is
/// standard input, and its paths start from the current folder.
pub fn read_file(path: &Path) -> Result<Draft> {
    let bytes = match path == Path::new(STANDARD_INPUT) {
        true => source::take_at_most(io::stdin(), limits::FILE_BYTES),
        false => read_at_most(path, limits::FILE_BYTES),
    };
    let bytes = bytes.map_err(|error| {
        let cause = match error.kind() {
            io::ErrorKind::NotFound => "there is no such file. `arena init` writes one".into(),
            io::ErrorKind::IsADirectory => "this is a folder. Name a tournament file".into(),
            _ => format!("it can't be read: {error}"),
        };
        bad_input!("{}: {cause}", path.display())
    })?;
    from_source(&bytes, &Source::new(path, Disk::Real)?)
}

/// Reads `bytes` as if they were the file at `path`, without a look at the disk: every path is
/// taken to exist, and `each` matches nothing.
pub fn from_bytes(bytes: &[u8], path: &Path) -> Result<Tournament> {
    Ok(from_source(bytes, &Source::new(path, Disk::Ignored)?)?.tournament)
}

/// Reads a tournament that a command made from its arguments. Paths are relative to the current
/// folder, and a message names no file or line.
pub fn read_arguments(yaml: &str) -> Result<Draft> {
    from_source(yaml.as_bytes(), &Source::command_line()?)
}

/// An event with every default, for a game as the command line names it.
pub fn event_for(game: &str) -> Result<settings::EventSettings> {
    let event = serde_json::json!({"game": game_value(game)?, "agents": ["random"]});
    Ok(read_arguments(&event.to_string())?.tournament.events.swap_remove(0).settings)
}

/// The key `game` for a word of the command line, where a map is written in braces.
pub fn game_value(typed: &str) -> Result<serde_json::Value> {
    if !typed.trim_start().starts_with('{') {
        return Ok(typed.into());
    }
    serde_yaml::from_str(typed).map_err(|error| {
        bad_input!(r#"the game cannot be read: {error}. Write '{{"command": "java Referee"}}'"#)
    })
}

fn from_source(bytes: &[u8], source: &Source) -> Result<Draft> {
    draft(bytes, source).map_err(|error| source.refusal(error))
}

fn draft(bytes: &[u8], source: &Source) -> FileResult<Draft> {
    let mut root = yaml::parse(bytes, limits::FILE_BYTES)?;
    if root.is_null() {
        return Err(FileError::of_file(
            "the file is empty. The smallest tournament is `game: quarto`",
        ));
    }
    root.retain_keys(|key| !keys::is_ignored(key));
    let top = TopKeys::read_beside(&root, EventKeys::KEYS)?;
    let mut defaults = EventKeys::read_beside(&root, TopKeys::KEYS)?;
    let name = defaults.name.take().map_or_else(|| source.stem(), |name| name.value.0);
    source.set_plugin_dirs(top.plugins)?;
    let events = match top.events {
        Some(events) => listed_events(events.map(|list| list.0), &defaults, source)?,
        None => {
            let only = Located { line: root.line, value: defaults };
            let only = event::resolve(only, &EventKeys::default(), source)?;
            league::check_seeding(&only.0.settings, std::iter::empty(), root.line)?;
            vec![only]
        }
    };
    let (events, pending) = events.into_iter().unzip();
    let tournament = Tournament {
        name,
        file: source.file().to_owned(),
        seed: top.seed.map(|seed| seed.value),
        plugin_dirs: source.plugin_dirs().to_vec(),
        events,
    };
    Ok(Draft { tournament, pending, tunings: source.take_tunings() })
}

fn listed_events(
    listed: Located<Vec<Located<EventKeys>>>,
    defaults: &EventKeys,
    source: &Source,
) -> FileResult<Vec<(Event, Vec<Each>)>> {
    if listed.is_empty() {
        return Err(listed.error("`events` is empty. List one, such as `- game: quarto`"));
    }
    limits::at_most(listed.len(), limits::EVENTS, "events", listed.line)?;
    let mut events: Vec<(Event, Vec<Each>)> = Vec::new();
    let mut agents = 0;
    for keys in listed.value {
        let (line, title) = (keys.line, keys.name.clone());
        let (mut event, pending) = event::resolve(keys, defaults, source)?;
        let earlier = events.iter().map(|(other, _)| other.settings.name.as_str());
        league::check_seeding(&event.settings, earlier, line)?;
        agents += event.entries.len();
        limits::at_most(agents, limits::AGENTS_IN_FILE, "agents in all events", line)?;
        let taken = |name: &str| events.iter().any(|(other, _)| other.settings.name == name);
        let name = event.settings.name.clone();
        if let Some(title) = title.filter(|_| taken(&name)) {
            return Err(title.error(format!("two events are named `{name}`. Rename one")));
        }
        for number in 2.. {
            if !taken(&event.settings.name) {
                break;
            }
            event.settings.name = format!("{name} ({number})");
        }
        events.push((event, pending));
    }
    Ok(events)
}
