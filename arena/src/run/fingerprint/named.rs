//! The files that an agent's arguments, `params`, `options` and `env` name.

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::config::settings::{AgentSettings, Program};
use crate::store;

/// Words that mark a setting as an output, as in `--log-file` or `Debug Log File`.
const OUTPUT_WORDS: &str = "log logfile logs out outfile output trace debug dump";
const LOG_ENDINGS: [&str; 3] = ["log", "out", "err"];
/// Their files have no content that stays.
const SYSTEM_FOLDERS: [&str; 3] = ["/dev", "/proc", "/sys"];

/// Each text as a path, whether or not there is such a file: the agent may be about to write it.
pub(super) fn paths(settings: &AgentSettings, tournament: Option<&Path>) -> Vec<PathBuf> {
    let mut texts: Vec<(&str, &str)> = Vec::new();
    let cwd = match &settings.program {
        Program::Command(command) => {
            texts.extend(command.argv.windows(2).map(|words| argument(&words[0], &words[1])));
            texts.extend(command.options.iter().map(|(name, value)| (&**name, &**value)));
            command.cwd.clone()
        }
        _ => settings.dir.clone().or_else(|| std::env::current_dir().ok()).unwrap_or_default(),
    };
    settings.params.iter().for_each(|(name, value)| add_texts(name, value, &mut texts));
    // A variable's folder, as in `PATH` or `HOME`, holds much that is not the agent's.
    let variables = settings.env.iter().map(|(name, value)| (&**name, &**value));
    texts
        .extend(variables.filter(|(_, text)| !text.split(':').any(|part| cwd.join(part).is_dir())));
    let homes = [Some(&*cwd), tournament.and_then(Path::parent)].into_iter().flatten();
    let homes: Vec<PathBuf> = homes.flat_map(Path::canonicalize).collect();
    let inputs = texts.into_iter().filter(|(setting, _)| !is_output(setting));
    // A class path lists several.
    let parts =
        inputs.flat_map(|(_, text)| text.split(':').chain(text.contains(':').then_some(text)));
    let paths = parts.filter(|text| !text.is_empty()).map(|text| in_real_folder(&cwd.join(text)));
    paths.filter(|path| can_count(path, &homes)).collect()
}

/// The setting that an argument belongs to, and its value.
fn argument<'a>(before: &'a str, word: &'a str) -> (&'a str, &'a str) {
    word.split_once('=').unwrap_or((
        if before.starts_with('-') && !before.contains('=') { before } else { "" },
        word,
    ))
}

fn add_texts<'a>(name: &'a str, value: &'a Value, texts: &mut Vec<(&'a str, &'a str)>) {
    match value {
        Value::String(text) => texts.push((name, text)),
        Value::Array(items) => items.iter().for_each(|item| add_texts(name, item, texts)),
        Value::Object(keys) => keys.iter().for_each(|(name, item)| add_texts(name, item, texts)),
        _ => {}
    }
}

fn is_output(setting: &str) -> bool {
    // `--debug net.bin` is as likely a switch and an input.
    let is_switch =
        matches!(setting.trim_start_matches('-'), "debug" | "trace") && setting.starts_with('-');
    let mut words = setting.split(|c: char| !c.is_alphanumeric());
    !is_switch
        && words.any(|word| OUTPUT_WORDS.split(' ').any(|known| word.eq_ignore_ascii_case(known)))
}

pub(super) fn is_log(path: &Path) -> bool {
    path.extension().is_some_and(|ending| LOG_ENDINGS.iter().any(|known| ending == *known))
        && !is_executable(path)
}

pub(super) fn is_executable(file: &Path) -> bool {
    file.metadata().is_ok_and(|facts| facts.is_file() && facts.permissions().mode() & 0o111 != 0)
}

/// A folder counts only inside one of `homes`: `.` or `/tmp` holds much that is not the agent's.
fn can_count(path: &Path, homes: &[PathBuf]) -> bool {
    if path.is_dir() {
        return homes.iter().any(|home| path.starts_with(home))
            && !homes.iter().any(|home| home.starts_with(path))
            && !path.join(store::LOCK_FILE).exists();
    }
    let is_unreadable = path.is_file() && std::fs::File::open(path).is_err();
    !(is_log(path) || is_unreadable || SYSTEM_FOLDERS.iter().any(|system| path.starts_with(system)))
}

/// One spelling for each file. A link keeps its own name, so that pointing it elsewhere is a change.
pub(super) fn in_real_folder(path: &Path) -> PathBuf {
    let real = match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) if !path.is_dir() => {
            folder.canonicalize().map(|real| real.join(name))
        }
        _ => path.canonicalize(),
    };
    real.unwrap_or_else(|_| path.to_owned())
}
