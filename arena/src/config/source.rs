//! Where a tournament file lies, which its paths and messages start from.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read as _};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use anyhow::{Context, Result};

use super::error::{FileError, FileResult, quoted};
use super::limits::Budget;
use super::read::{List, Located};
use super::settings::tuning::Tuning;
use super::values::Line;
use crate::bad_input;
use crate::config::settings::Place;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Disk {
    Real,
    /// Every path is taken to exist, and no pattern matches.
    Ignored,
}

/// What stands for the file of a tournament that a command made.
pub const COMMAND_LINE: &str = "the command line";

/// The name of the file that is read from standard input.
pub const STANDARD_INPUT: &str = "-";

/// What a tournament file's results and title are named after.
pub fn stem_of(file: &Path) -> &OsStr {
    file.file_stem()
        .map_or("".as_ref(), |stem| if stem == STANDARD_INPUT { "stdin".as_ref() } else { stem })
}

#[derive(Clone)]
pub struct Source {
    as_named: String,
    file: PathBuf,
    pub disk: Disk,
    pub budget: Budget,
    plugin_dirs: OnceLock<Vec<PathBuf>>,
    /// The agents with `tune` that have been read so far.
    tunings: Arc<Mutex<Vec<Tuning>>>,
}

impl Source {
    pub fn new(path: &Path, disk: Disk) -> Result<Self> {
        let mut file = std::path::absolute(path).context("finding the current folder")?;
        // One file has one folder, by whichever way it is named.
        let folder = file.parent().filter(|_| disk == Disk::Real).map(Path::canonicalize);
        if let (Some(Ok(folder)), Some(name)) = (folder, file.file_name()) {
            file = folder.join(name);
        }
        let is_input = path == Path::new(STANDARD_INPUT);
        Ok(Self {
            as_named: if is_input { "standard input".into() } else { path.display().to_string() },
            file,
            disk,
            budget: Budget::default(),
            plugin_dirs: OnceLock::new(),
            tunings: Arc::default(),
        })
    }

    /// For a tournament that a command made from its arguments.
    pub fn command_line() -> Result<Self> {
        Self::new(COMMAND_LINE.as_ref(), Disk::Real)
    }

    pub fn is_command_line(&self) -> bool {
        self.as_named == COMMAND_LINE
    }

    /// `error` as the user hears it.
    pub fn refusal(&self, error: FileError) -> anyhow::Error {
        match self.is_command_line() {
            true => bad_input!("{}", error.message),
            false => bad_input!("{}: {}", self.place(error.line), error.message),
        }
    }

    pub fn add_tuning(&self, tuning: Tuning) {
        self.tunings.lock().expect("no thread panics with the lock").push(tuning);
    }

    pub fn take_tunings(&self) -> Vec<Tuning> {
        std::mem::take(&mut self.tunings.lock().expect("no thread panics with the lock"))
    }

    pub fn file(&self) -> &Path {
        &self.file
    }

    pub fn folder(&self) -> &Path {
        self.file.parent().unwrap_or(&self.file)
    }

    /// A command line lies nowhere.
    pub fn lies_in(&self, folder: &Path) -> bool {
        self.file.starts_with(folder) && self.file.exists()
    }

    pub fn stem(&self) -> String {
        stem_of(&self.file).to_string_lossy().into_owned()
    }

    pub fn place(&self, line: Option<usize>) -> Place {
        Place { file: self.as_named.clone(), line }
    }

    /// `typed` from the file's folder, or from the user's home if it starts with `~/`.
    pub fn path(&self, typed: &str) -> PathBuf {
        let (start, rest) = self.start_of(typed);
        start.join(rest).components().collect()
    }

    /// The folder from which `typed` starts, and the way from there.
    pub fn start_of<'a>(&self, typed: &'a str) -> (PathBuf, &'a str) {
        let at_home = typed.strip_prefix("~/").and_then(|rest| Some((std::env::home_dir()?, rest)));
        let at_root = || typed.strip_prefix('/').map(|rest| ("/".into(), rest));
        at_home.or_else(at_root).unwrap_or_else(|| (self.folder().to_owned(), typed))
    }

    /// The path under `key`, which must exist.
    pub fn existing(&self, key: &str, typed: &Located<Line>) -> FileResult<PathBuf> {
        let path = self.path(&typed.0);
        if self.disk == Disk::Real && !path.exists() {
            let (name, path) = (quoted(&typed.0), path.display());
            let cause = format!("`{key}` names {name}, but {path} does not exist");
            let hint = if self.file.exists() { ". Paths are relative to this file" } else { "" };
            return Err(typed.error(cause + hint));
        }
        Ok(path)
    }

    pub fn plugin_dirs(&self) -> &[PathBuf] {
        self.plugin_dirs.get().map_or(&[], Vec::as_slice)
    }

    pub fn set_plugin_dirs(&self, listed: Option<Located<List<Line>>>) -> FileResult<()> {
        let dirs = self.listed_dirs(listed)?;
        self.plugin_dirs.get_or_init(|| dirs);
        Ok(())
    }

    fn listed_dirs(&self, listed: Option<Located<List<Line>>>) -> FileResult<Vec<PathBuf>> {
        let default = self.path("plugins");
        let Some(listed) = listed else { return Ok(vec![default]) };
        let folder = |typed: &Located<Line>| match self.path(&typed.0) {
            path if path == default => Ok(path),
            path if self.disk == Disk::Real && path.is_file() => {
                Err(typed.error("`plugins` lists folders to search. A file goes under `agents`"))
            }
            _ => self.existing("plugins", typed),
        };
        listed.0.iter().map(folder).collect()
    }
}

/// One byte more than `limit` is enough to refuse a file, however long it is.
pub fn read_at_most(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    take_at_most(File::open(path)?, limit)
}

pub fn take_at_most(input: impl io::Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
