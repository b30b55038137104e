//! What a match of `each` runs. A stranger may have written it, so it can't reach out of its folder.

use std::fs;
use std::path::{Path, PathBuf};

use super::agent::{self, EventContext};
use super::error::{FileError, FileResult, quoted};
use super::keys::{AgentKeys, EventKeys, refuse_unknown};
use super::read::{Located, Pairs, Read};
use super::source::read_at_most;
use super::{limits, yaml};
use crate::config::settings::{AgentSettings, CommandSettings, Program};

/// Why a submission is no agent.
type Reason = String;

const DESCRIPTIONS: [&str; 2] = ["agent.yaml", "agent.yml"];
/// What an `agent.yaml` may set. Its `name` is accepted and has no effect.
const ALLOWED: &[&str] = &["plugin", "command", "params", "protocol", "options", "ranks", "name"];
/// Where a submitted command may find programs and libraries, besides its own folder.
const SYSTEM: [&str; 4] = ["/usr", "/bin", "/lib", "/opt"];

/// The agent at `path`, with the organiser's `shared` keys, and as yet without a name.
pub fn inspect(
    path: &Path,
    shared: &AgentKeys,
    context: &EventContext,
) -> Result<AgentSettings, Reason> {
    let real = path.canonicalize().map_err(|error| format!("it can't be read: {error}"))?;
    if !real.is_dir() {
        let program = lone_file(path, &real, shared)?;
        return context.agent_settings(shared, program).map_err(|error| error.message);
    }
    let siblings = path.parent().and_then(|parent| parent.canonicalize().ok());
    if context.source.lies_in(&real) || siblings.is_some_and(|all| all.starts_with(&real)) {
        return Err("this folder holds the tournament file or other submissions".into());
    }
    let own = description(&real)?;
    let locate = |typed: &str| real.join(typed).components().collect();
    let imposed = agent::program(shared, &real, |typed| context.source.path(typed));
    let program = match imposed.map_err(|error| error.message)? {
        Some(program) => program,
        None => {
            let described = agent::program(&own, &real, locate).map_err(in_description)?;
            confined(described.map_or_else(|| entry_point(&real), Ok)?, &real)?
        }
    };
    let agent = context.agent_settings(&combined(own, shared.clone()), program);
    Ok(AgentSettings { dir: Some(real), ..agent.map_err(|error| error.message)? })
}

fn lone_file(path: &Path, real: &Path, shared: &AgentKeys) -> Result<Program, Reason> {
    if shared.plugin.is_some() || shared.command.is_some() {
        return Err("it is a file, and a `plugin` or `command` beside `each` needs folders".into());
    }
    if !real.is_file() {
        return Err("it is neither a file nor a folder".into());
    }
    // A link must be to a program too, or `bot.py` could lend the sandbox any file.
    match Program::in_file(path).filter(|_| Program::in_file(real).is_some()) {
        Some(program) => Ok(program),
        None if shared.protocol.is_some() => {
            let (argv, cwd) = (vec![path.display().to_string()], path.parent().unwrap_or(path));
            Ok(Program::Command(CommandSettings::script(argv, cwd.to_owned())))
        }
        None => Err("it is not a library (.so), a .py file or a folder".into()),
    }
}

/// The folder's `agent.yaml`, or no keys if it has none.
fn description(folder: &Path) -> Result<AgentKeys, Reason> {
    let mut files = DESCRIPTIONS.iter().map(|name| folder.join(name));
    let Some(file) = files.find(|file| file.symlink_metadata().is_ok()) else {
        return Ok(AgentKeys::default());
    };
    if !file.is_file() || leaves(&file, folder) {
        return Err("agent.yaml is not a file of this folder".into());
    }
    let bytes = read_at_most(&file, limits::SUBMITTED_BYTES)
        .map_err(|error| format!("agent.yaml can't be read: {error}"))?;
    submitted_keys(&bytes).map_err(in_description)
}

fn submitted_keys(bytes: &[u8]) -> FileResult<AgentKeys> {
    let root = yaml::parse(bytes, limits::SUBMITTED_BYTES)?;
    if root.is_null() {
        return Ok(AgentKeys::default());
    }
    let is_reserved = |key: &str| {
        [AgentKeys::KEYS, EventKeys::KEYS].concat().contains(&key) && !ALLOWED.contains(&key)
    };
    if let Some(member) = root.members()?.iter().find(|member| is_reserved(&member.key)) {
        let message = format!("only the tournament file may set `{}`. Remove it", member.key);
        return Err(FileError::at(member.line, message));
    }
    refuse_unknown(&root, ALLOWED)?;
    AgentKeys::read(&root)
}

fn in_description(error: FileError) -> Reason {
    let place = crate::config::settings::Place { file: DESCRIPTIONS[0].into(), line: error.line };
    format!("{place}: {}", error.message)
}

/// Where both set something, the organiser wins.
fn combined(own: AgentKeys, shared: AgentKeys) -> AgentKeys {
    fn overlaid<T>(
        own: Option<Located<Pairs<T>>>,
        shared: Option<Located<Pairs<T>>>,
    ) -> Option<Located<Pairs<T>>> {
        let Some(mut all) = own else { return shared };
        for (key, value) in shared.into_iter().flat_map(|pairs| pairs.value.0) {
            all.value.0.retain(|(other, _)| *other != key);
            all.value.0.push((key, value));
        }
        Some(all)
    }
    AgentKeys {
        params: overlaid(own.params, shared.params),
        options: overlaid(own.options, shared.options),
        protocol: shared.protocol.or(own.protocol),
        ranks: shared.ranks.or(own.ranks),
        ..shared
    }
}

fn leaves(path: &Path, folder: &Path) -> bool {
    path.canonicalize().is_ok_and(|real| !real.starts_with(folder))
}

/// The sandbox lets an agent read the files that it is started with, so they must be its own.
fn confined(program: Program, folder: &Path) -> Result<Program, Reason> {
    let is_foreign = |path: &PathBuf| {
        let holds_it =
            |system: &&str| !folder.starts_with(system) && !leaves(path, system.as_ref());
        leaves(path, folder) && !SYSTEM.iter().any(holds_it)
    };
    let stray = match &program {
        Program::Plugin(_) => None,
        Program::Library(path) => Some(path.clone()).filter(|path| leaves(path, folder)),
        Program::Command(command) => {
            let words = command.argv.iter().map(|word| command.cwd.join(word));
            words.chain([command.cwd.clone()]).find(is_foreign)
        }
    };
    stray.map_or(Ok(program), |path| {
        let path = path.strip_prefix(folder).unwrap_or(&path).to_string_lossy();
        Err(format!("{} lies outside the submission's folder", quoted(&path)))
    })
}

/// The one library or Python file that a folder without an `agent.yaml` means to run.
fn entry_point(folder: &Path) -> Result<Program, Reason> {
    let mut files = programs_in(folder).map_err(|error| format!("it can't be read: {error}"))?;
    if files.is_empty() {
        files = programs_in(&folder.join("target/release")).unwrap_or_default();
    }
    let own_name = format!("{}.py", folder.file_name().unwrap_or_default().to_string_lossy());
    let usual = ["main.py", "__main__.py", "agent.py", "bot.py", &own_name];
    files.retain(|file| !is_never_an_agent(module(file)));
    // A usual name comes first, since a training script may well import the agent.
    let named = usual.iter().find_map(|name| files.iter().find(|file| file.ends_with(name)));
    let imported: Vec<String> = files.iter().flat_map(|file| imports_of(file)).collect();
    let mut unused = files.iter().filter(|file| !imported.iter().any(|name| name == module(file)));
    let only_unused = unused.next().filter(|_| unused.next().is_none());
    let chosen = named.or(only_unused).or(files.first().filter(|_| files.len() == 1));
    chosen.and_then(|file| Program::in_file(file)).ok_or_else(|| {
        let names = files.iter().filter_map(|file| file.file_name()?.to_str()).take(5);
        match names.collect::<Vec<_>>().join(", ") {
            none if none.is_empty() => {
                "it has nothing to run: no library (.so), no .py file and no agent.yaml. \
                 Build the library, or give the `command` in an agent.yaml"
                    .to_owned()
            }
            names => format!("it could run any of {names}. Name one in an agent.yaml"),
        }
    })
}

fn programs_in(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)?.flatten();
    let shown = entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let paths = shown.map(|entry| entry.path());
    let mut files: Vec<_> =
        paths.filter(|path| path.is_file() && Program::in_file(path).is_some()).collect();
    files.sort();
    Ok(files)
}

/// The modules that a Python file imports, as far as its lines show.
fn imports_of(file: &Path) -> Vec<String> {
    if !matches!(Program::in_file(file), Some(Program::Command(_))) {
        return Vec::new();
    }
    let bytes = read_at_most(file, limits::FILE_BYTES).unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    let lists = text.lines().filter_map(|line| {
        let line = line.trim_start();
        line.strip_prefix("import ").or_else(|| line.strip_prefix("from ")?.split(' ').next())
    });
    let modules = lists.flat_map(|list| list.split(','));
    modules.filter_map(|module| module.split_whitespace().next().map(str::to_owned)).collect()
}

/// A file's name as a Python module.
fn module(file: &Path) -> &str {
    let name = file.file_name().and_then(|name| name.to_str());
    name.and_then(|name| name.split('.').next()).unwrap_or_default()
}

fn is_never_an_agent(module: &str) -> bool {
    module.starts_with("test_")
        || ["arena_agent", "__init__", "setup", "conftest"].contains(&module)
}
