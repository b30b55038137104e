//! Which files are an agent's.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::version::{Stamp, Stamps};
use super::{bytecode, imports, named};
use crate::config::settings::{AgentSettings, Bridge, CommandSettings, Program, is_script};
use crate::store::{self, state};

const MAX_FILES: usize = 200_000;

const CACHES: &[&str] =
    &["__pycache__", ".git", ".cache", ".mypy_cache", ".ruff_cache", ".pytest_cache", ".DS_Store"];

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Sources {
    /// A command's program, and the scripts among its arguments.
    pub(super) programs: Vec<PathBuf>,
    pub(super) dir: Option<PathBuf>,
    /// What those scripts import from beside them.
    pub(super) modules: Vec<PathBuf>,
    /// The files and folders that its settings name. They need not exist.
    pub(super) named: Vec<PathBuf>,
    /// The tournament file and its `state`, which may lie in its folder.
    left_out: Vec<PathBuf>,
}

impl Sources {
    pub fn find(settings: &AgentSettings, tournament: Option<&Path>) -> Result<Self> {
        let real_dir = |dir: &Path| {
            dir.canonicalize().with_context(|| format!("its folder {}", dir.display()))
        };
        let left_out = [tournament, settings.state.as_deref()].into_iter().flatten();
        let mut sources = Self {
            dir: settings.dir.as_deref().map(real_dir).transpose()?,
            named: named::paths(settings, tournament),
            left_out: left_out.map(named::in_real_folder).collect(),
            ..Self::default()
        };
        if let Program::Command(command) = &settings.program {
            let programs = code_files(command).chain(on_search_path(command, settings));
            sources.programs = programs.map(|path| named::in_real_folder(&path)).collect();
            sources.modules = imports::modules(command, &sources.programs, &settings.env);
        }
        Ok(sources)
    }

    /// Whether only a person would change this file.
    pub(super) fn is_code(&self, path: &Path) -> bool {
        let is_compiled = path.extension().is_some_and(|ending| ending == "class");
        !is_compiled && (is_script(path) || self.programs.iter().any(|program| program == path))
    }

    /// Call it before the agent is first started. Returns its files as they are then.
    pub fn prepare(&self) -> Result<Stamps> {
        let stamps = self.stamps()?;
        stamps.iter().for_each(|(path, stamp)| bytecode::remove_stale(path, stamp));
        Ok(stamps)
    }

    /// Every file that is there now.
    pub(super) fn stamps(&self) -> Result<Stamps> {
        let mut stamps = Stamps::new();
        for path in self.programs.iter().chain(&self.modules).chain(&self.named).chain(&self.dir) {
            match fs::metadata(path) {
                _ if self.left_out.contains(path) => {}
                Ok(facts) if facts.is_file() => stamps.extend([(path.clone(), Stamp::of(&facts))]),
                Ok(facts) if facts.is_dir() => self.add_folder(path, &mut stamps)?,
                _ => {}
            }
        }
        Ok(stamps)
    }

    fn add_folder(&self, root: &Path, stamps: &mut Stamps) -> Result<()> {
        let mut folders = vec![root.to_owned()];
        while let Some(folder) = folders.pop() {
            let entries = match fs::read_dir(&folder) {
                // The agent may be at work in it.
                Err(error) if error.kind() == std::io::ErrorKind::NotFound => continue,
                entries => entries.with_context(|| folder.display().to_string())?,
            };
            for entry in entries.flatten() {
                let path = entry.path();
                if is_cache(&path) || self.left_out.contains(&path) {
                    continue;
                }
                if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                    folders.extend((!is_cache_folder(&path)).then_some(path));
                } else if let Some(facts) = fs::metadata(&path).ok().filter(fs::Metadata::is_file) {
                    stamps.insert(path, Stamp::of(&facts));
                }
            }
            ensure!(
                stamps.len() <= MAX_FILES,
                "{} has over {MAX_FILES} files. Give the agent a folder of its own",
                root.display()
            );
        }
        Ok(())
    }
}

/// The files and folders that belong to this agent rather than to the system.
pub fn own_paths(settings: &AgentSettings) -> impl Iterator<Item = PathBuf> {
    let code = match &settings.program {
        Program::Plugin(_) => Vec::new(),
        Program::Library(path) => vec![path.clone()],
        Program::Command(command) => {
            // The program is its interpreter, which others share, if a script follows it.
            let files: Vec<PathBuf> = code_files(command).collect();
            let scripts: Vec<PathBuf> =
                files.iter().filter(|path| is_script(path)).cloned().collect();
            if scripts.is_empty() { files } else { scripts }
        }
    };
    code.into_iter().chain(settings.dir.clone()).chain(settings.state.clone())
}

/// The program if the command gives its path, and the scripts among its arguments.
fn code_files(command: &CommandSettings) -> impl Iterator<Item = PathBuf> {
    let is_wanted = |&(index, word): &(usize, &String)| index == 0 || is_script(Path::new(word));
    let words = command.argv.iter().enumerate().filter(is_wanted);
    words.map(|(_, word)| command.cwd.join(word)).filter(|path| path.is_file())
}

/// An engine that is named without a path. An interpreter is the system's, and doesn't count.
fn on_search_path(command: &CommandSettings, settings: &AgentSettings) -> Option<PathBuf> {
    let is_interpreter = code_files(command).next().is_some() || Bridge::of(command).is_some();
    let program = command.argv.first().filter(|_| !is_interpreter)?;
    let search = settings.env.get("PATH").map(Into::into).or_else(|| std::env::var_os("PATH"))?;
    let folders = std::env::split_paths(&search).chain(["/usr/games".into()]);
    folders.map(|dir| dir.join(program)).find(|path| path.is_file())
}

/// What tools and the arena itself leave in a folder as a side effect.
fn is_cache(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    CACHES.contains(&&*name) || name.ends_with(".pyc") || name.contains(".arena-")
}

fn is_cache_folder(path: &Path) -> bool {
    ["CACHEDIR.TAG", store::LOCK_FILE, state::LABEL_FILE].iter().any(|tag| path.join(tag).exists())
}
