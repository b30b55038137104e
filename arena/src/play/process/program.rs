//! Starts an agent's program, in its folder, environment and isolation.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, io};

use tempfile::TempDir;

use super::lookup::{INHERITED, can_run, find, variable};
use super::{access, python};
use crate::config::settings::{CommandSettings, Isolation, Protocol};
use crate::os::{self, Caps, Child};
use crate::play::{Blame, Code, Fault, Launch};

/// Returns the process, and its scratch folder if it is sandboxed.
pub fn spawn(launch: &Launch) -> Result<(Child, Option<TempDir>), Fault> {
    let mut command = match &launch.code {
        Code::Library(_) => library_host(launch),
        Code::Command(settings) => outside_command(launch, settings)?,
    };
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let program = PathBuf::from(command.get_program());
    let scratch = (launch.isolation == Isolation::Sandbox).then(|| scratch(launch)).transpose()?;
    if let Some(scratch) = &scratch {
        set_sandbox_variables(&mut command, scratch.path());
        if command.get_current_dir().is_none() {
            command.current_dir(scratch.path());
        }
    }
    command.envs(&launch.env);
    let helper = is_script(launch).then(|| set_up_python(launch, &mut command)).transpose()?;
    let child = match &scratch {
        None => Child::spawn_capped(command, Caps { memory: launch.memory, ..Caps::NONE }),
        Some(scratch) => {
            let mut sandbox = access::sandbox(launch, &program, scratch.path());
            let rules = launch.game.library_for_scripts().filter(|_| helper.is_some());
            sandbox.read.extend(helper.into_iter().chain(rules.map(Path::to_owned)));
            sandbox.spawn(command, launch.memory)
        }
    };
    Ok((child.map_err(|error| cannot_start(launch, &program, &error))?, scratch))
}

pub fn set_sandbox_variables(command: &mut Command, scratch: &Path) {
    let inherited = INHERITED.iter().filter_map(|&name| Some((name, env::var_os(name)?)));
    command.env_clear().envs(inherited).env("HOME", scratch).env("TMPDIR", scratch);
}

/// A new, empty folder, which is removed when it is dropped.
pub fn scratch(launch: &Launch) -> Result<TempDir, Fault> {
    let root = &launch.scratch_root;
    // Another process of the agent could learn the sizes of its files, if it guessed the name.
    tempfile::Builder::new().rand_bytes(16).tempdir_in(root).map_err(|why| no_room(root, &why))
}

fn no_room(folder: &Path, why: &io::Error) -> Fault {
    Fault::error(format!("cannot start, as the arena cannot write in {}: {why}", folder.display()))
        .blaming(Blame::Arena)
}

fn library_host(launch: &Launch) -> Command {
    let mut command = os::this_program();
    command.arg("host-library");
    if let Some(dir) = &launch.dir {
        command.current_dir(dir);
    }
    command
}

fn outside_command(launch: &Launch, settings: &CommandSettings) -> Result<Command, Fault> {
    let (name, cwd) = (settings.argv.first().map_or("", String::as_str), &settings.cwd);
    if !cwd.is_dir() {
        return Err(Fault::error(format!(
            "cannot start: {} is no folder. Check `dir`",
            cwd.display()
        )));
    }
    let chosen = python::chosen(name, launch);
    let (name, origin) = chosen
        .as_ref()
        .map_or((name.into(), "`command`"), |(path, by)| (path.to_string_lossy(), *by));
    let program = find(&name, launch, cwd).ok_or_else(|| {
        let place = if name.contains('/') { "" } else { "on the PATH or " };
        Fault::error(format!(
            "cannot start: `{name}` was not found {place}from {}. Install it, or correct {origin}",
            cwd.display()
        ))
    })?;
    let mut command = Command::new(program);
    command.args(&settings.argv[1..]).current_dir(cwd);
    Ok(command)
}

/// A warning, if the program that runs is not the one of that name in the agent's folder.
pub fn warning_of_namesake(launch: &Launch) -> Option<String> {
    let Code::Command(CommandSettings { argv, cwd, .. }) = &launch.code else { return None };
    let name = argv.first().filter(|name| python::chosen(name, launch).is_none())?;
    let (own, found) = (cwd.join(name), find(name, launch, cwd)?);
    (own.is_file() && own.canonicalize().ok()? != found.canonicalize().ok()?).then(|| {
        format!(
            "it runs {}, from the PATH, and not the `{name}` in {}. For that one, write `./{name}`",
            found.display(),
            cwd.display()
        )
    })
}

fn is_script(launch: &Launch) -> bool {
    matches!(&launch.code, Code::Command(command) if command.protocol == Protocol::Json)
}

/// Lets any Python script import the helpers and repeat itself. Returns their folder.
fn set_up_python(launch: &Launch, command: &mut Command) -> Result<PathBuf, Fault> {
    let folder = launch.scratch_root.join("python");
    python::write_modules(&folder).map_err(|why| no_room(&folder, &why))?;
    let own = variable(launch, "PYTHONPATH").filter(|path| !path.is_empty());
    let paths: Vec<&OsStr> = own.as_deref().into_iter().chain([folder.as_os_str()]).collect();
    command.env("PYTHONPATH", paths.join(OsStr::new(":")));
    // For the stack of a script that runs out of time.
    command.env("PYTHONFAULTHANDLER", "1");
    // The order of a set of texts would otherwise differ from run to run.
    command.env("PYTHONHASHSEED", variable(launch, "PYTHONHASHSEED").unwrap_or("0".into()));
    Ok(folder)
}

fn cannot_start(launch: &Launch, program: &Path, error: &io::Error) -> Fault {
    if os::is_shortage(error) {
        let reason = format!("cannot start: {error}. Check `ulimit -a`, or lower --jobs");
        return Fault::error(reason).blaming(Blame::Arena);
    }
    let file = program.display();
    Fault::error(match error.kind() {
        io::ErrorKind::NotFound if program.exists() => format!(
            "cannot start: the interpreter that {file} asks for is missing. Check its `#!` line, \
             which must not end in CRLF"
        ),
        io::ErrorKind::PermissionDenied if !can_run(program) => format!(
            "cannot start: {file} is not executable. Run `chmod +x` on it, or put its interpreter \
             first in `command`"
        ),
        io::ErrorKind::PermissionDenied if launch.isolation == Isolation::Sandbox => {
            format!("cannot start: the sandbox does not let it run {file}. Add that to `read`")
        }
        _ => format!("cannot start: {error}"),
    })
}
