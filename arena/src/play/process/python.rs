//! The interpreter of a Python script, and the modules of the arena that it can import.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use crate::config::settings::PYTHON;
use crate::play::Launch;

macro_rules! modules {
    ($($folder:literal: [$($file:literal),*],)*) => {
        &[$($(($file, include_str!(concat!("../../../../", $folder, "/", $file))),)*)*]
    };
}

const MODULES: &[(&str, &str)] = modules! {
    "agents/sdk/python": ["arena_agent.py", "arena_adapters.py"],
    "games/sdk/python": ["arena_game.py"],
    "games/bridges": [
        "arena_bridge/__init__.py",
        "arena_bridge/__main__.py",
        "arena_bridge/classics.py",
        "arena_bridge/common.py",
        "arena_bridge/environments.py",
        "arena_bridge/installed.py",
        "arena_bridge/openspiel.py",
        "arena_bridge/pettingzoo.py",
        "arena_bridge/resample.py",
        "arena_bridge/spiel_agents.py",
        "arena_bridge/spiel_games.py",
        "arena_bridge/tricks.py"
    ],
};

/// The rules behind `turn.state()`. It is empty in a build that leaves them out.
static RULES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/bundled_pythons.rs"));

/// What the user wants run in place of `program`, if that is `python3`, and where they said so.
///
/// The command itself stays as it is, and with it the keys of the agent's matches.
pub fn chosen(program: &str, launch: &Launch) -> Option<(PathBuf, &'static str)> {
    if program != PYTHON || launch.env.contains_key("PATH") {
        return None;
    }
    let from_variable = || {
        let value: OsString = env::var_os("ARENA_PYTHON").filter(|value| !value.is_empty())?;
        let is_path = value.as_encoded_bytes().contains(&b'/');
        let python = if is_path { std::path::absolute(value).ok()? } else { value.into() };
        Some((python, "ARENA_PYTHON"))
    };
    let (python, origin) =
        launch.python.clone().map(|python| (python, "`python`")).or_else(from_variable)?;
    let is_environment = python.is_absolute() && python.is_dir();
    Some((if is_environment { python.join("bin/python3") } else { python }, origin))
}

/// Writes the modules into `folder`, unless they are there.
pub fn write_modules(folder: &Path) -> io::Result<()> {
    if MODULES.last().is_some_and(|(last, _)| folder.join(last).exists()) {
        return Ok(());
    }
    let rules = RULES.iter().map(|&(_, library)| ("_arena_rules.abi3.so", library));
    for (name, content) in rules.chain(MODULES.iter().map(|&(name, text)| (name, text.as_bytes())))
    {
        let path = folder.join(name);
        let own_folder = path.parent().unwrap_or(folder);
        // Another worker may have just made it. If nobody could, the next step says why.
        let _ = fs::create_dir(own_folder);
        // Another worker's script may be importing it.
        let draft = tempfile::NamedTempFile::new_in(own_folder)?;
        fs::write(&draft, content)?;
        draft.persist(&path)?;
    }
    Ok(())
}
