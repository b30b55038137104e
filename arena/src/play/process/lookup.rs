//! Finds a program by its name, in the environment that its agent will see.

use std::env;
use std::ffi::OsString;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use crate::config::settings::Isolation;
use crate::play::Launch;

/// Debian keeps its engines here, which is not on every user's PATH.
const GAMES_FOLDER: &str = "/usr/games";
/// All that a sandbox inherits of the arena's environment.
pub const INHERITED: [&str; 6] = ["PATH", "LANG", "LC_ALL", "TZ", "JAVA_HOME", "PYENV_VERSION"];

/// Links are not followed: Python finds its virtual environment by the path that it was run by.
pub fn find(name: &str, launch: &Launch, cwd: &Path) -> Option<PathBuf> {
    let search = variable(launch, "PATH").filter(|_| !name.contains('/'));
    let folders = search.iter().flat_map(env::split_paths);
    let on_path = folders.map(|folder| cwd.join(folder).join(name)).find(|file| can_run(file));
    let among_games = || Some(Path::new(GAMES_FOLDER).join(name)).filter(|file| can_run(file));
    let found = on_path.or_else(|| Some(cwd.join(name)).filter(|file| file.is_file()));
    Some(found.or_else(among_games)?.components().collect())
}

pub fn can_run(file: &Path) -> bool {
    file.metadata().is_ok_and(|facts| facts.is_file() && facts.permissions().mode() & 0o111 != 0)
}

/// A variable as the agent will see it.
pub fn variable(launch: &Launch, name: &str) -> Option<OsString> {
    let inherits = launch.isolation != Isolation::Sandbox || INHERITED.contains(&name);
    launch.env.get(name).map(OsString::from).or_else(|| env::var_os(name).filter(|_| inherits))
}
