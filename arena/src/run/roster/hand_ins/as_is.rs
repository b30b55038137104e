//! A submission that runs where it lies: a library, a Python file, or a folder with one at its top.
//! A stranger may have written it, so it can't reach out of its folder.

use std::fs;
use std::path::{Path, PathBuf};

use super::files::{file_name, text_of};
use crate::base::text::{clipped, printable};
use crate::config::settings::{CommandSettings, Program};
use crate::config::{AgentManifest, Each, Submission};

/// Why a submission is no agent.
type Reason = String;

/// Where a submitted command may find programs and libraries, besides its own folder.
const SYSTEM: [&str; 4] = ["/usr", "/bin", "/lib", "/opt"];

pub(super) fn inspect(path: &Path, each: &Each) -> Result<Submission, Reason> {
    let real = real_path(path, each)?;
    let alone = |program| Submission { program, dir: None, manifest: AgentManifest::default() };
    if let Some(program) = each.program_for(path) {
        return Ok(alone(program));
    }
    if !real.is_dir() {
        return lone_file(path, &real, each).map(alone);
    }
    let manifest = manifest_in(&real)?;
    let program = match each.program_in(&real)? {
        Some(program) => program,
        None => confined(manifest.program(&real)?.map_or_else(|| entry_point(&real), Ok)?, &real)?,
    };
    Ok(Submission { program, dir: Some(real), manifest })
}

/// `path` without links, unless it would lend the agent what is not its own.
pub(super) fn real_path(path: &Path, each: &Each) -> Result<PathBuf, Reason> {
    let real = path.canonicalize().map_err(|error| format!("it can't be read: {error}"))?;
    let siblings = path.parent().and_then(|parent| parent.canonicalize().ok());
    let holds_others = siblings.is_some_and(|all| all.starts_with(&real));
    if real.is_dir() && (each.is_tournament_in(&real) || holds_others) {
        return Err("this folder holds the tournament file or other submissions".into());
    }
    Ok(real)
}

fn lone_file(path: &Path, real: &Path, each: &Each) -> Result<Program, Reason> {
    if each.sets_program() {
        return Err("it is a file, and a `plugin` or `command` beside `each` needs folders, or `{}` for the file".into());
    }
    if !real.is_file() {
        return Err("it is neither a file nor a folder".into());
    }
    // A link must be to a program too, or `bot.py` could lend the sandbox any file.
    match Program::in_file(path).filter(|_| Program::in_file(real).is_some()) {
        Some(program) => Ok(program),
        None if each.sets_protocol() => {
            let (argv, cwd) = (vec![path.display().to_string()], path.parent().unwrap_or(path));
            Ok(Program::Command(CommandSettings::script(argv, cwd.to_owned())))
        }
        None => Err("it is not a library (.so), a .py file or a folder".into()),
    }
}

/// The folder's `agent.yaml`, or no keys if it has none.
pub(super) fn manifest_in(folder: &Path) -> Result<AgentManifest, Reason> {
    let mut files = AgentManifest::FILES.iter().map(|name| folder.join(name));
    let Some(file) = files.find(|file| file.symlink_metadata().is_ok()) else {
        return Ok(AgentManifest::default());
    };
    if !file.is_file() || leaves(&file, folder) {
        return Err("agent.yaml is not a file of this folder".into());
    }
    AgentManifest::read(&file)
}

fn leaves(path: &Path, folder: &Path) -> bool {
    path.canonicalize().is_ok_and(|real| !real.starts_with(folder))
}

/// The sandbox lets an agent read the files that it is started with, so they must be its own.
pub(super) fn confined(program: Program, folder: &Path) -> Result<Program, Reason> {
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
        Err(format!("`{}` lies outside the submission's folder", printable(&clipped(&path, 80))))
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
pub(super) fn imports_of(file: &Path) -> Vec<String> {
    if !matches!(Program::in_file(file), Some(Program::Command(_))) {
        return Vec::new();
    }
    let text = text_of(file);
    let lists = text.lines().filter_map(|line| {
        let line = line.trim_start();
        line.strip_prefix("import ").or_else(|| line.strip_prefix("from ")?.split(' ').next())
    });
    let modules = lists.flat_map(|list| list.split(','));
    modules.filter_map(|module| module.split_whitespace().next().map(str::to_owned)).collect()
}

/// A file's name as a Python module.
pub(super) fn module(file: &Path) -> &str {
    file_name(file).split('.').next().unwrap_or_default()
}

pub(super) fn is_never_an_agent(module: &str) -> bool {
    module.starts_with("test_")
        || ["arena_agent", "__init__", "setup", "conftest"].contains(&module)
}
