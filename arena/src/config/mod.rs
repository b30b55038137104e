//! Tournament files: from bytes to [`Tournament`].
//!
//! `encoding` gives text, `yaml` a tree that knows its lines, and `keys` typed sections. Then
//! `event` and `agent` fill in defaults and refuse contradictions, while `each` and `copies` spell
//! out the entries that stand for many agents.

mod agent;
mod clock;
mod copies;
mod each;
mod encoding;
mod event;
mod fault;
mod keys;
mod limits;
pub mod openings;
mod quantity;
mod read;
mod schema;
pub mod settings;
mod source;
mod submission;
mod values;
mod yaml;

use std::fs::File;
use std::io::{self, Read as _};
use std::path::Path;

use anyhow::Result;

pub use schema::schema;

use crate::bad_input;
use crate::config::settings::{Event, Tournament};
use fault::{Checked, Fault};
use keys::{EventKeys, TopKeys};
use read::At;
use source::{Disk, Source};

/// Reads the tournament file at `path`, and finds the agents that its `each` entries match.
pub fn load(path: &Path) -> Result<Tournament> {
    let bytes = read_at_most(path, limits::FILE_BYTES).map_err(|error| {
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
    from_source(bytes, &Source::new(path, Disk::Ignored)?)
}

/// Reads a tournament that a command made from its arguments. Paths are relative to the current
/// folder, and a message names no file or line.
pub fn from_arguments(yaml: &str) -> Result<Tournament> {
    let source = Source::new("the command line".as_ref(), Disk::Real)?;
    tournament(yaml.as_bytes(), &source).map_err(|fault| bad_input!("{}", fault.message))
}

/// One byte more than `limit` is enough to refuse a file, however long it is.
fn read_at_most(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn from_source(bytes: &[u8], source: &Source) -> Result<Tournament> {
    tournament(bytes, source)
        .map_err(|fault| bad_input!("{}: {}", source.place(fault.line), fault.message))
}

fn tournament(bytes: &[u8], source: &Source) -> Checked<Tournament> {
    let mut root = yaml::parse(bytes, limits::FILE_BYTES)?;
    if root.is_null() {
        return Err(Fault::nowhere("the file is empty. The smallest tournament is `game: quarto`"));
    }
    root.retain_keys(|key| !keys::is_spare(key));
    let top = TopKeys::read_beside(&root, EventKeys::KEYS)?;
    let mut defaults = EventKeys::read_beside(&root, TopKeys::KEYS)?;
    let name = defaults.name.take().map_or_else(|| source.stem(), |name| name.value.0);
    let events = match top.events {
        Some(events) => listed_events(events.map(|list| list.0), &defaults, source)?,
        None => {
            let only = At { line: root.line, value: defaults };
            vec![event::resolve(only, &EventKeys::default(), source)?]
        }
    };
    Ok(Tournament {
        name,
        file: source.file().to_owned(),
        seed: top.seed.map(|seed| seed.value),
        plugin_dirs: source.plugin_dirs(top.plugins)?,
        events,
    })
}

fn listed_events(
    listed: At<Vec<At<EventKeys>>>,
    defaults: &EventKeys,
    source: &Source,
) -> Checked<Vec<Event>> {
    if listed.is_empty() {
        return Err(listed.fault("`events` is empty. List one, such as `- game: quarto`"));
    }
    limits::at_most(listed.len(), limits::EVENTS, "events", listed.line)?;
    let mut events: Vec<Event> = Vec::new();
    let mut agents = 0;
    for keys in listed.value {
        let (line, title) = (keys.line, keys.name.clone());
        let mut event = event::resolve(keys, defaults, source)?;
        agents += event.entries.len();
        limits::at_most(agents, limits::AGENTS_IN_FILE, "agents in all events", line)?;
        let taken = |name: &str| events.iter().any(|other| other.settings.name == name);
        let name = event.settings.name.clone();
        if let Some(title) = title.filter(|_| taken(&name)) {
            return Err(title.fault(format!("two events are named `{name}`. Rename one")));
        }
        for number in 2.. {
            if !taken(&event.settings.name) {
                break;
            }
            event.settings.name = format!("{name} ({number})");
        }
        events.push(event);
    }
    Ok(events)
}
