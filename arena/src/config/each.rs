//! `each`: one agent for every file or folder that a pattern matches, named after it.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use glob::{MatchOptions, Pattern};

use super::agent::{self, EventContext};
use super::error::{FileError, FileResult, quoted};
use super::keys::{AgentKeys, EventKeys};
use super::read::{Located, refuse};
use super::source::{Disk, Source};
use super::submission::Submission;
use super::values::Line;
use super::{copies, limits};
use crate::base::output::warn;
use crate::base::text::{as_name, natural_order};
use crate::config::settings::{
    AgentSettings, CommandSettings, Entry, EventSettings, Program, name_of_file,
};

/// In a `command` beside `each`, it stands for the matched file.
const PLACEHOLDER: &str = "{}";
/// The last is the Python helper, which lies beside the agents that use it.
const CLUTTER: [&str; 6] =
    ["__pycache__", "__MACOSX", "Thumbs.db", "desktop.ini", "__init__.py", "arena_agent.py"];

/// An entry with `each`, and the paths that it matches.
pub struct Each {
    /// Each with the name that it gives its agent.
    pub matches: Vec<(PathBuf, String)>,
    /// Whether a file names one path without a wildcard, which may then hold a whole class.
    pub is_literal: bool,
    /// How many other entries stand before it.
    pub(super) position: usize,
    keys: Located<AgentKeys>,
    event_keys: EventKeys,
    source: Source,
}

impl Each {
    /// `None` if the disk is not looked at.
    pub(super) fn find(
        pattern: &Located<Line>,
        keys: Located<AgentKeys>,
        position: usize,
        context: &EventContext,
    ) -> FileResult<Option<Self>> {
        check_shared_keys(&keys, context)?;
        let matches = matches(pattern, &keys, context)?;
        Ok((!matches.is_empty()).then(|| Self {
            matches,
            is_literal: !is_wild(pattern.0.as_ref()) && !context.source.is_command_line(),
            position,
            keys,
            event_keys: EventKeys { time: context.keys.time.clone(), ..EventKeys::default() },
            source: context.source.clone(),
        }))
    }

    /// `None` for a command line.
    pub fn tournament_folder(&self) -> Option<&Path> {
        (!self.source.is_command_line()).then(|| self.source.folder())
    }

    pub fn is_tournament_in(&self, folder: &Path) -> bool {
        self.source.lies_in(folder)
    }

    /// What the keys beside `each` run in every folder, if anything.
    pub fn program_in(&self, folder: &Path) -> Result<Option<Program>, String> {
        agent::program(&self.keys, folder, |typed| self.source.path(typed))
            .map_err(|error| error.message)
    }

    /// The `command` beside `each` with `path` in place of `{}`, if it has one.
    pub fn program_for(&self, path: &Path) -> Option<Program> {
        let folder = self.source.folder();
        let Ok(Some(Program::Command(mut command))) = self.program_in(folder) else { return None };
        command.argv.iter().find(|word| word.contains(PLACEHOLDER))?;
        let relative = Path::new(".").join(path.strip_prefix(folder).unwrap_or(path));
        for word in &mut command.argv {
            *word = word.replace(PLACEHOLDER, &relative.to_string_lossy());
        }
        Some(Program::Command(command))
    }

    pub fn sets_program(&self) -> bool {
        self.keys.plugin.is_some() || self.keys.command.is_some()
    }

    pub fn sets_protocol(&self) -> bool {
        self.keys.protocol.is_some()
    }

    /// The entries of one submission, or the one that says why it is broken.
    pub fn entries(
        &self,
        name: &str,
        submission: Result<Submission, String>,
        settings: &EventSettings,
    ) -> Result<Vec<Entry>> {
        let context = EventContext { keys: &self.event_keys, settings, source: &self.source };
        let agent = submission.and_then(|Submission { program, dir, manifest }| {
            let agent = context.agent_settings(&manifest.under(self.keys.value.clone()), program);
            Ok(AgentSettings { dir, ..agent.map_err(|error| error.message)? })
        });
        match agent {
            Ok(agent) => {
                let state = agent.state.as_ref().map(|state| state.join(copies::folder_name(name)));
                let agent = AgentSettings { name: Some(name.to_owned()), state, ..agent };
                context.expand(agent, &self.keys, true).map_err(|error| self.refusal(error))
            }
            Err(reason) => {
                let place = self.source.place(Some(self.line()));
                Ok(vec![Entry::Broken { name: name.to_owned(), reason, place }])
            }
        }
    }

    /// Refuses more submissions than an event may have, before any is looked at.
    pub fn check_count(&self, count: usize) -> Result<()> {
        limits::at_most(count, limits::AGENTS_IN_EVENT, "agents in an event", self.line())
            .map_err(|error| self.refusal(error))
    }

    /// An error of the organiser's, at this entry's line.
    pub fn error(&self, message: String) -> anyhow::Error {
        self.refusal(self.keys.error(message))
    }

    pub(super) fn refusal(&self, error: FileError) -> anyhow::Error {
        self.source.refusal(error)
    }

    pub(super) fn line(&self) -> usize {
        self.keys.line
    }
}

fn matches(
    pattern: &Located<Line>,
    keys: &Located<AgentKeys>,
    context: &EventContext,
) -> FileResult<Vec<(PathBuf, String)>> {
    let (start, rest) = context.source.start_of(&pattern.0);
    let glob = format!("{}/{rest}", Pattern::escape(start.to_string_lossy().trim_end_matches('/')));
    let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
    let found = glob::glob_with(&glob, options).map_err(|error| {
        pattern.error(format!("{} is not a valid pattern: {}", quoted(&pattern.0), error.msg))
    })?;
    if context.source.disk == Disk::Ignored {
        return Ok(Vec::new());
    }
    let fixed: PathBuf =
        Path::new(rest).iter().take_while(|part| !is_wild(part.as_ref())).collect();
    let base = start.join(fixed);
    // A folder that can't be read stays, to be listed as broken.
    let paths = found.map(|path| path.unwrap_or_else(|error| error.path().to_owned()));
    let wanted = paths.filter(|path| !is_clutter(path, &base) && path != context.source.file());
    let mut paths: Vec<PathBuf> = wanted.take(limits::AGENTS_IN_EVENT + 1).collect();
    limits::at_most(paths.len(), limits::AGENTS_IN_EVENT, "agents in an event", keys.line)?;
    for (path, why) in near_misses(&start, rest, &paths) {
        let place = context.source.place(Some(keys.line));
        let path = path.strip_prefix(&start).unwrap_or(&path).display();
        warn(&format!("{place}: `each` skips `{path}`, {why}"));
    }
    if paths.is_empty() {
        let (typed, start) = (quoted(&pattern.0), start.display());
        return Err(pattern.error(format!("`each` finds nothing: {typed} has no match in {start}")));
    }
    let program = agent::program(keys, context.source.folder(), |path| context.source.path(path));
    let are_data = matches!(program, Ok(Some(Program::Command(command)))
        if command.argv.iter().any(|word| word.contains(PLACEHOLDER)));
    if are_data {
        paths.sort_by(|one, other| natural_order(&one.to_string_lossy(), &other.to_string_lossy()));
    }
    let names = names(&paths, &base, rest, are_data);
    Ok(paths.into_iter().zip(names).collect())
}

/// An error in the keys beside `each` is the organiser's, and must not pass for a submission's.
fn check_shared_keys(keys: &Located<AgentKeys>, context: &EventContext) -> FileResult<()> {
    refuse(&keys.name, "`each` names its agents after their files. Remove `name`")?;
    refuse(&keys.dir, "with `each`, a matched folder is its agent's `dir`. Remove `dir`")?;
    let folder = context.source.folder();
    let any_script =
        || Program::Command(CommandSettings::script(vec!["any".into()], folder.into()));
    let program =
        agent::program(keys, folder, |path| folder.join(path))?.unwrap_or_else(any_script);
    context.expand(context.agent_settings(keys, program)?, keys, true).map(drop)
}

/// What a wildcard fits and `found` has nothing of, with the reason. Below `**` that would be most
/// folders, so the search ends there.
fn near_misses(start: &Path, pattern: &str, found: &[PathBuf]) -> Vec<(PathBuf, String)> {
    let parts: Vec<&str> = pattern.split('/').filter(|part| !part.is_empty()).collect();
    let (mut folders, mut misses) = (vec![start.to_owned()], Vec::new());
    for (index, part) in parts.iter().enumerate().take_while(|(_, part)| **part != "**") {
        let Some(wildcard) = Pattern::new(part).ok().filter(|_| is_wild(part.as_ref())) else {
            folders.iter_mut().for_each(|folder| folder.push(part));
            continue;
        };
        let tail = parts[index + 1..].join("/");
        for entry in std::mem::take(&mut folders).iter().flat_map(fs::read_dir).flatten().flatten()
        {
            let (name, path) = (entry.file_name(), entry.path());
            if !wildcard.matches(&name.to_string_lossy()) || is_clutter(name.as_ref(), "".as_ref())
            {
                continue;
            }
            if name.to_str().is_none() {
                misses.push((path, "whose name is not UTF-8. Rename it".to_owned()));
            } else if found.iter().any(|found| found.starts_with(&path)) {
                folders.push(path);
            } else if !tail.is_empty() && path.is_dir() && name != "results" {
                misses.push((path, format!("which has no `{tail}`")));
            }
        }
    }
    misses.sort();
    misses
}

fn is_wild(part: &Path) -> bool {
    part.to_string_lossy().contains(['*', '?', '['])
}

/// What editors, archivers and interpreters leave behind, if a wildcard matched it.
fn is_clutter(path: &Path, base: &Path) -> bool {
    path.strip_prefix(base).unwrap_or(Path::new("")).iter().any(|part| {
        let part = part.to_string_lossy();
        part.starts_with('.') || part.ends_with('~') || CLUTTER.contains(&&*part)
    })
}

/// Each match is named after the last part of its path that a wildcard matched, so that
/// `class/*/bot.py` gives the folders' names. Where two would share a name, both take their paths.
/// Files that `are_data` for a command lose their endings, as programs do.
fn names(paths: &[PathBuf], base: &Path, pattern: &str, are_data: bool) -> Vec<String> {
    let parts = || Path::new(pattern).iter().rev();
    let fixed_tail = parts().position(|part| is_wild(part.as_ref())).unwrap_or(0);
    let short = |path: &PathBuf| match path.ancestors().nth(fixed_tail).unwrap_or(path) {
        file if !file.is_dir() && Program::in_file(file).is_some() => name_of_file(file),
        file if are_data && !file.is_dir() && has_ending(file) => {
            as_name(&file.file_stem().unwrap_or_default().to_string_lossy())
        }
        other => as_name(&other.file_name().unwrap_or_default().to_string_lossy()),
    };
    let mut uses: HashMap<String, usize> = HashMap::new();
    paths.iter().for_each(|path| *uses.entry(short(path)).or_default() += 1);
    let name = |path: &PathBuf| match short(path) {
        name if uses.get(&name) == Some(&1) => name,
        _ => as_name(&path.strip_prefix(base).unwrap_or(path).to_string_lossy()),
    };
    paths.iter().map(name).collect()
}

/// What follows the last dot of `model.ckpt-300` or `step.300` is no ending.
fn has_ending(file: &Path) -> bool {
    let ending = file.extension().unwrap_or_default().to_string_lossy();
    ending.starts_with(char::is_alphabetic)
        && ending.chars().all(char::is_alphanumeric)
        && ending.matches(char::is_numeric).count() <= 1
}
