//! How a command line names the games to check.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::Result;
use serde_json::json;

use crate::config;
use crate::config::settings::{EventSettings, Program};
use crate::run::roster;

/// An event for each game. `target` is a game, a command, a tournament file or a project's folder.
pub(super) fn events(target: &str) -> Result<Vec<EventSettings>> {
    let path = Path::new(target);
    let in_project = path.join("tournament.yaml");
    let is_yaml = path.extension().is_some_and(|ending| ending == "yaml" || ending == "yml");
    let is_executable = path.metadata().is_ok_and(|file| file.permissions().mode() & 0o111 != 0);
    let before_options = Path::new(target.split(':').next().unwrap_or_default());
    let command =
        |command| roster::from_arguments_as_is(&json!({"game": {"command": command}}).to_string());
    let tournament = if is_yaml {
        roster::load_as_is(path)?
    } else if in_project.is_file() {
        roster::load_as_is(&in_project)?
    } else if path.is_file() && is_executable && Program::in_file(path).is_none() {
        command(json!([Path::new(".").join(path).to_string_lossy()]))?
    } else if before_options.to_string_lossy().contains(' ')
        && !before_options.exists()
        && !target.starts_with('{')
    {
        command(json!(target))?
    } else {
        return Ok(vec![config::event_for(target)?]);
    };
    let mut events: Vec<EventSettings> = Vec::new();
    for event in tournament.events.into_iter().map(|event| event.settings) {
        if !events.iter().any(|known| known.game == event.game && known.outside == event.outside) {
            events.push(event);
        }
    }
    Ok(events)
}
