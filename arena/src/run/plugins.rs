//! Where plugins come from: inside this program, or files in the plugin folders.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ffi::CStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use elf::ElfBytes;
use elf::endian::AnyEndian;

use crate::bad_input;
use crate::base::hash;
use crate::config::settings::Program;
use crate::play::player::library::Description;
use crate::play::player::{self};
use crate::play::{Fault, Launch};
use crate::store::record::Ending;
use crate::store::workspace::Workspace;

/// Each bundled agent's name and library.
static BUNDLED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/bundled_agents.rs"));
static GAMES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/bundled_games.rs"));

/// The Python helpers may lie beside the scripts that import them.
const PYTHON_HELPERS: [&str; 2] = ["arena_agent.py", "arena_game.py"];

pub fn bundled_names() -> impl Iterator<Item = &'static str> {
    BUNDLED.iter().map(|(name, _)| *name)
}

/// The library of one of [`BUNDLED_GAMES`](crate::config::BUNDLED_GAMES).
pub fn bundled_game(name: &str) -> Option<LibraryImage> {
    LibraryImage::among(GAMES, name)
}

/// Whether a file of a plugin folder is a game, told without running it.
pub fn is_game(file: &Path) -> bool {
    let Some(program) = Program::in_file(file).filter(|_| file.is_file()) else { return false };
    let bytes = fs::read(file).unwrap_or_default();
    if matches!(program, Program::Library(_)) {
        return defines(&bytes, arena_game_sdk::abi::ENTRY).unwrap_or(false);
    }
    let code = String::from_utf8_lossy(&bytes);
    let imports = |module: &str| {
        let is_import = |line: &&str| line.starts_with("from ") || line.starts_with("import ");
        code.lines().map(str::trim_start).filter(is_import).any(|line| line.contains(module))
    };
    imports("arena_game") && !imports("arena_agent") && code.contains("serve(")
}

fn defines(library: &[u8], entry: &CStr) -> Option<bool> {
    let file = ElfBytes::<AnyEndian>::minimal_parse(library).ok()?;
    let (symbols, names) = file.dynamic_symbol_table().ok()??;
    let mut defined = symbols.iter().filter(|symbol| !symbol.is_undefined());
    Some(
        defined.any(|it| {
            names.get_raw(it.st_name as usize).is_ok_and(|name| name == entry.to_bytes())
        }),
    )
}

/// Whether two names of a plugin are one, whatever their letter case and dashes.
pub fn is_same_name(one: &str, other: &str) -> bool {
    let plain = |name: &str| name.to_lowercase().replace('_', "-");
    plain(one) == plain(other)
}

/// A library as it was when it was read. Overwriting its file changes nothing here.
#[derive(Clone)]
pub struct LibraryImage {
    bytes: Cow<'static, [u8]>,
    pub hash: String,
}

impl LibraryImage {
    pub fn bundled(name: &str) -> Option<Self> {
        Self::among(BUNDLED, name)
    }

    fn among(bundle: &[(&str, &'static [u8])], name: &str) -> Option<Self> {
        let (_, bytes) = bundle.iter().find(|(known, _)| is_same_name(known, name))?;
        Some(Self { bytes: Cow::Borrowed(bytes), hash: hash::of_bytes(bytes) })
    }

    pub fn read(path: &Path) -> Result<Self, Fault> {
        let refusal = |why: &dyn std::fmt::Display| {
            let path = path.display();
            Fault::new(
                Ending::Error,
                format!("cannot be read from {path}: {why}. Check the path, or build it first"),
            )
        };
        if !fs::metadata(path).map_err(|error| refusal(&error))?.is_file() {
            return Err(refusal(&"it is not a file"));
        }
        let bytes = fs::read(path).map_err(|error| refusal(&error))?;
        Ok(Self { hash: hash::of_bytes(&bytes), bytes: Cow::Owned(bytes) })
    }

    pub fn is_bundled(&self) -> bool {
        matches!(self.bytes, Cow::Borrowed(_))
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// A copy for one agent alone: a file that is opened twice shares its globals.
    pub fn copy(&self, workspace: &Workspace) -> Result<PathBuf> {
        workspace.file("so", &self.bytes)
    }
}

pub struct Catalog {
    dropped: Vec<PathBuf>,
    /// By the library's hash.
    descriptions: Mutex<HashMap<String, Description>>,
}

impl Catalog {
    /// Lists `dirs`, passing over any that is missing.
    pub fn new(dirs: &[PathBuf]) -> Result<Self> {
        let mut dropped = Vec::new();
        for dir in dirs.iter().filter(|dir| dir.is_dir()) {
            let entries = fs::read_dir(dir).map_err(|error| {
                bad_input!("cannot read the plugin folder {}: {error}", dir.display())
            })?;
            let mut files: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
            files.retain(|path| {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                !(name.starts_with('.')
                    || PYTHON_HELPERS.contains(&&*name)
                    || path.is_dir()
                    || dropped.contains(path))
            });
            files.sort();
            dropped.extend(files);
        }
        Ok(Self { dropped, descriptions: Mutex::default() })
    }

    /// For a command without a tournament file: `dirs`, or else `plugins` in the current folder.
    pub fn near(dirs: &[PathBuf]) -> Result<Self> {
        let usual = ["plugins".into()];
        let dirs = if dirs.is_empty() { &usual } else { dirs };
        Self::new(&dirs.iter().map(std::path::absolute).collect::<Result<Vec<_>, _>>()?)
    }

    /// Forgets the files that are no agents, such as games.
    pub fn leave_out(&mut self, is_no_agent: impl Fn(&Path) -> bool) {
        self.dropped.retain(|file| !is_no_agent(file));
    }

    /// Every file of the plugin folders, whether it is a plugin or not.
    pub fn dropped(&self) -> &[PathBuf] {
        &self.dropped
    }

    /// Asks another process what the library that `launch` names says of itself.
    pub fn describe(&self, image: &LibraryImage, launch: &Launch) -> Result<Description, Fault> {
        let known = || self.descriptions.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(description) = known().get(&image.hash) {
            return Ok(description.clone());
        }
        // A failure is not kept: it may be due to this entry's own `env`, `dir` or clock.
        let description = player::describe(launch)?;
        known().insert(image.hash.clone(), description.clone());
        Ok(description)
    }
}
