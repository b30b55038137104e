//! An agent's hash: its files and settings, wherever on disk they lie.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::json;

use crate::base::hash;
use crate::config::settings::{AgentSettings, CommandSettings, Program, is_script};
use crate::run::plugins::LibraryImage;
use crate::store::{self, state};

const MAX_FILES: usize = 200_000;

const CACHES: &[&str] =
    &["__pycache__", ".git", ".cache", ".mypy_cache", ".ruff_cache", ".pytest_cache", ".DS_Store"];

/// `tournament` may lie in the agent's folder, and is left out.
pub(super) fn of(
    settings: &AgentSettings,
    library: Option<&LibraryImage>,
    tournament: Option<&Path>,
) -> Result<String> {
    let code = match &settings.program {
        Program::Command(command) => {
            let files = code_files(command).chain(on_search_path(command, settings));
            let hashes: Vec<String> = files.map(|path| hash_file(&path)).collect::<Result<_>>()?;
            let CommandSettings { argv, protocol, options, limits, ranks, cwd: _ } = command;
            json!([argv, protocol, options, limits.depth, limits.nodes, ranks, hashes])
        }
        _ => json!(library.map(|library| &library.hash)),
    };
    let left_out = [tournament, settings.state.as_deref()]
        .map(|path| path.and_then(|path| path.canonicalize().ok()));
    let folder = settings.dir.as_deref().map(|dir| hash_folder(dir, &left_out)).transpose()?;
    Ok(hash::of(&json!([code, folder, settings.params, settings.env])))
}

/// The files and folders that belong to this agent rather than to the system.
pub(super) fn own_paths(settings: &AgentSettings) -> impl Iterator<Item = PathBuf> {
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
    let program = command.argv.first().filter(|_| code_files(command).next().is_none())?;
    let search = settings.env.get("PATH").map(Into::into).or_else(|| std::env::var_os("PATH"))?;
    let folders = std::env::split_paths(&search).chain(["/usr/games".into()]);
    folders.map(|dir| dir.join(program)).find(|path| path.is_file())
}

fn hash_file(path: &Path) -> Result<String> {
    hash::of_file(path).with_context(|| path.display().to_string())
}

fn hash_folder(dir: &Path, left_out: &[Option<PathBuf>]) -> Result<String> {
    let root = dir.canonicalize().with_context(|| format!("its folder {}", dir.display()))?;
    let (mut files, mut folders) = (BTreeMap::new(), vec![root.clone()]);
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(&folder).with_context(|| folder.display().to_string())? {
            let (path, kind) = entry.and_then(|entry| Ok((entry.path(), entry.file_type()?)))?;
            if is_cache(&path) || left_out.iter().flatten().any(|out| *out == path) {
                continue;
            }
            let name = path.strip_prefix(&root)?.to_string_lossy().into_owned();
            if kind.is_dir() {
                folders.push(path);
            } else if path.is_file() {
                files.insert(name, hash_file(&path)?);
            }
            ensure!(
                files.len() <= MAX_FILES,
                "its folder has over {MAX_FILES} files. Give it a `dir` of its own"
            );
        }
    }
    Ok(hash::of(&files))
}

/// What tools and the arena itself leave in a folder as a side effect.
fn is_cache(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    CACHES.contains(&&*name)
        || name.ends_with(".pyc")
        || ["CACHEDIR.TAG", store::LOCK_FILE, state::LABEL_FILE]
            .iter()
            .any(|tag| path.join(tag).exists())
}
