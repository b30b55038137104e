//! The games from outside that this user has run. Results from someone else can name any program,
//! and any hash for it, so only a list outside the results can say which to start.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::{env, fs};

use crate::base::hash;
use crate::config::settings::{EventSettings, OutsideGame};
use crate::store::manifest::Manifest;

/// Those of this process, so that a run without a home folder still draws its page.
static RUN_NOW: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// Notes the games of a plan that was made from the user's own tournament file.
pub fn remember(manifest: &Manifest) {
    for name in manifest.events.iter().filter_map(|event| name_of(&event.settings)) {
        // If this fails, `--game` still opens the results.
        if let Some(dir) = folder() {
            let _ = fs::create_dir_all(&dir).and_then(|()| fs::write(dir.join(&name), ""));
        }
        RUN_NOW.lock().unwrap_or_else(PoisonError::into_inner).push(name);
    }
}

pub fn contains(event: &EventSettings) -> bool {
    let Some(name) = name_of(event) else { return false };
    RUN_NOW.lock().unwrap_or_else(PoisonError::into_inner).contains(&name)
        || folder().is_some_and(|dir| dir.join(name).is_file())
}

/// It covers the command, its interpreter, its folder, the options and the files.
fn name_of(event: &EventSettings) -> Option<String> {
    let game = OutsideGame { info: None, ..event.outside.clone()? };
    Some(hash::of(&(game, &event.python)))
}

/// As the XDG Base Directory Specification has it.
fn folder() -> Option<PathBuf> {
    let chosen = env::var_os("XDG_STATE_HOME").map(PathBuf::from).filter(|dir| dir.is_absolute());
    let state = chosen.or_else(|| Some(env::home_dir()?.join(".local/state")))?;
    Some(state.join("arena/known-games"))
}
