//! How a command line names an agent. It becomes a tournament's entry, so both read alike.

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::Result;
use arena_games::GameSpec;
use serde_json::{Map, Value, json};

use crate::base::error::did_you_mean;
use crate::config::settings::{
    AgentSettings, Entry, Event, EventSettings, Program, Protocol, Tournament, name_of_file,
};
use crate::config::{BUNDLED_GAMES, Family};
use crate::run::{plugins, roster};
use crate::{bad_input, config};

#[derive(clap::Args)]
#[command(next_help_heading = "The agent")]
pub struct AgentFlags {
    /// One of its settings, or an engine's option. May be given several times
    #[arg(long, value_name = "NAME=VALUE")]
    param: Vec<String>,
    /// The folder of what it has learned
    #[arg(long, value_name = "DIR")]
    state: Option<String>,
    /// The agent is a command that speaks this protocol
    #[arg(long, ignore_case = true, value_parser = ["json", "uci", "ucci", "gtp"])]
    protocol: Option<String>,
    /// Its clock: 2s a move, 10+0.1, 40/60, or none
    #[arg(long)]
    time: Option<String>,
    /// How far it is kept apart. `sandbox` shows how it fares in a class's league
    #[arg(long, ignore_case = true, value_parser = ["worker", "process", "sandbox"])]
    isolation: Option<String>,
    /// Take the agent of that name from a tournament file, with all its settings
    #[arg(long, value_name = "FILE", conflicts_with_all = ["param", "state", "protocol", "time", "isolation"])]
    from: Option<PathBuf>,
}

/// An agent and the event that it would play in.
pub struct Selection {
    pub agent: AgentSettings,
    pub event: EventSettings,
    pub plugin_dirs: Vec<PathBuf>,
}

impl AgentFlags {
    /// The flags but `--protocol`, for a command in which that means something else.
    pub fn of_plugin(
        param: Vec<String>,
        state: Option<String>,
        time: Option<String>,
        from: Option<PathBuf>,
    ) -> Self {
        Self { isolation: None, param, state, protocol: None, time, from }
    }

    /// `agent` at `game`, or else at every game that it might play. Never empty.
    ///
    /// An engine uses all the time that it gets, so `engine_time` is its default for a move.
    pub fn selections(
        &self,
        agent: &str,
        game: Option<&str>,
        engine_time: &str,
    ) -> Result<Vec<Selection>> {
        if let Some(file) = &self.from {
            return from_file(file, agent, game);
        }
        let protocol = self.protocol.as_deref().map(str::to_lowercase);
        let family = protocol.as_ref().map(|name| serde_json::from_value::<Protocol>(json!(name)));
        let family = family.transpose()?.and_then(Family::of);
        let built_in = GameSpec::all().filter(|game| family.is_none_or(|family| family.has(game)));
        let bundled =
            BUNDLED_GAMES.iter().filter(|_| family.is_none()).map(|&name| name.to_owned());
        let games: Vec<String> = match game {
            Some(game) => vec![game.to_owned()],
            None => built_in.map(|game| game.brief()).chain(bundled).collect(),
        };
        let default_time = family
            .is_some_and(|it| it != Family::Stones)
            .then(|| json!({"move": engine_time, "margin": "1s"}));
        let entry = self.entry(agent, protocol)?;
        let time = self.time.clone().map(Value::from).or(default_time);
        let mut selections = Vec::new();
        for game in games {
            let mut event = json!({"game": config::game_value(&game)?, "agents": [entry]});
            event["isolation"] = json!(self.isolation);
            if let Some(time) = &time {
                event["time"] = time.clone();
            }
            selections.extend(listed(roster::from_arguments(&event.to_string())?, |_| true)?);
        }
        if selections.is_empty() {
            return Err(bad_input!("`{agent}` is no agent. Name a plugin, a file or a command"));
        }
        Ok(selections)
    }

    /// The flags as they would be typed again.
    pub fn words(&self) -> Vec<String> {
        let from = self.from.as_ref().map(|file| file.display().to_string());
        let single = [
            ("state", &self.state),
            ("protocol", &self.protocol),
            ("time", &self.time),
            ("isolation", &self.isolation),
            ("from", &from),
        ];
        let given = single.into_iter().filter_map(|(flag, value)| Some((flag, value.as_ref()?)));
        let flags = self.param.iter().map(|param| ("param", param)).chain(given);
        flags.flat_map(|(flag, value)| [format!("--{flag}"), value.clone()]).collect()
    }

    /// The agent as an item of a file's `agents`.
    pub fn entry(&self, agent: &str, protocol: Option<String>) -> Result<Value> {
        let mut entry = program(agent, protocol.is_some())?;
        let is_engine = protocol.as_ref().is_some_and(|protocol| protocol != "json");
        let mut params = Map::new();
        for param in &self.param {
            let (name, text) = param.split_once('=').ok_or_else(|| {
                bad_input!("--param {param} has no value. Write it as in --param depth=3")
            })?;
            let typed = serde_yaml::from_str(text).ok().filter(|_| !is_engine);
            params.insert(name.to_owned(), typed.unwrap_or_else(|| text.into()));
        }
        let keys = [
            (
                if is_engine { "options" } else { "params" },
                (!params.is_empty()).then(|| params.into()),
            ),
            ("protocol", protocol.map(Value::from)),
            ("state", self.state.clone().map(Value::from)),
        ];
        for (key, value) in keys.into_iter().filter_map(|(key, value)| Some((key, value?))) {
            entry[key] = value;
        }
        Ok(entry)
    }
}

/// Whether `agent` may speak a protocol: it is no plugin, library or folder.
pub fn is_program(agent: &str) -> bool {
    let is_library = |path: &Path| matches!(Program::in_file(path), Some(Program::Library(_)));
    let dropped_in = Path::new("plugins").read_dir().into_iter().flatten().flatten();
    let mut names = dropped_in.map(|file| name_of_file(&file.path()));
    let is_named = |name: &str| plugins::is_same_name(name, agent);
    let path = Path::new(agent);
    !(plugins::bundled_names().any(is_named)
        || is_library(path)
        || path.is_dir()
        || !path.exists() && names.any(|name| is_named(&name)))
}

/// The key that runs `agent`: a plugin's name, a library, a script, a folder or a command.
fn program(agent: &str, is_command: bool) -> Result<Value> {
    let path = Path::new(agent);
    let is_plugin_file = Program::in_file(path).is_some();
    let is_executable = path.metadata().is_ok_and(|file| file.permissions().mode() & 0o111 != 0);
    Ok(if !is_command && plugins::bundled_names().any(|name| plugins::is_same_name(name, agent)) {
        json!({"plugin": agent})
    } else if !is_command && path.is_file() && roster::is_submission(path) && !is_executable {
        json!({"each": glob::Pattern::escape(&path.canonicalize()?.to_string_lossy())})
    } else if path.is_file() && (is_command || is_executable) && !is_plugin_file {
        json!({"command": [std::path::absolute(path)?.to_string_lossy()]})
    } else if path.is_file() {
        json!({"plugin": std::path::absolute(path)?.to_string_lossy()})
    } else if is_command || agent.contains(' ') && !path.exists() {
        json!({"command": agent})
    } else if path.is_dir() {
        json!({"each": glob::Pattern::escape(&path.canonicalize()?.to_string_lossy())})
    } else if is_plugin_file || roster::is_submission(path) || agent.contains('/') {
        return Err(bad_input!("{agent} does not exist. Check the path, or build it first"));
    } else {
        json!({"plugin": agent})
    })
}

pub fn name_of(entry: &Entry) -> Option<String> {
    match entry {
        Entry::Agent { agent, .. } => agent.name.clone().or_else(|| Some(agent.program.name())),
        Entry::Broken { name, .. } => Some(name.clone()),
        Entry::DroppedIn | Entry::Bundled => None,
    }
}

fn listed(tournament: Tournament, is_wanted: impl Fn(&Entry) -> bool) -> Result<Vec<Selection>> {
    let mut selections = Vec::new();
    for event in tournament.events {
        match event.entries.into_iter().find(&is_wanted) {
            Some(Entry::Agent { agent, .. }) => selections.push(Selection {
                agent: *agent,
                event: event.settings,
                plugin_dirs: tournament.plugin_dirs.clone(),
            }),
            Some(Entry::Broken { name, reason, .. }) => {
                let own = event.settings.hand_ins.iter().find(|hand_in| hand_in.name == name);
                let output = own.map_or("", |hand_in| &hand_in.output);
                return Err(bad_input!("{}", format!("`{name}`: {reason}\n{output}").trim_end()));
            }
            _ => {}
        }
    }
    Ok(selections)
}

fn from_file(path: &Path, agent: &str, game: Option<&str>) -> Result<Vec<Selection>> {
    let mut tournament = roster::load(path)?;
    let events = &mut tournament.events;
    // The file may know a game by a name that means nothing here.
    let own = game.and_then(|name| {
        events
            .iter()
            .find(|event| event.settings.outside.is_some() && event.settings.game.name() == name)
    });
    let own = own.map(|event| Ok(event.settings.clone()));
    let wanted = own.or_else(|| game.map(config::event_for)).transpose()?;
    let game = wanted.as_ref().map(|event| &event.game);
    events.retain(|event| game.is_none_or(|game| game.name() == event.settings.game.name()));
    // A game's bare name stands for whatever options the file gives it.
    if let Some(wanted) = wanted.as_ref().filter(|it| it.game.brief() != it.game.name()) {
        for Event { settings, .. } in events.iter_mut() {
            (settings.game, settings.outside) = (wanted.game.clone(), wanted.outside.clone());
        }
    }
    events.sort_by_key(|event| game != Some(&event.settings.game));
    let names: Vec<String> = events.iter().flat_map(|e| &e.entries).filter_map(name_of).collect();
    let mut selections = listed(tournament, |entry| name_of(entry).as_deref() == Some(agent))?;
    if selections.is_empty() {
        let at_game = game.map_or_else(String::new, |game| format!(" for {}", game.name()));
        let guess = did_you_mean(agent, names.iter().map(String::as_str));
        return Err(bad_input!("{} lists no agent `{agent}`{at_game}.{guess}", path.display()));
    }
    if game.is_some() {
        selections.truncate(1);
    }
    Ok(selections)
}
