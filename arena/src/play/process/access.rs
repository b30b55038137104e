//! Which files a sandboxed agent may reach.
//!
//! An agent with a `dir` may have chosen its own `command`, in a submitted `agent.yaml`, and its
//! folder may hold links to anywhere. Neither may widen the sandbox.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::lookup;
use crate::config::settings::CommandSettings;
use crate::os::Sandbox;
use crate::play::{Code, Launch};

/// A folder with one of these is all runtime: a virtual environment, conda, a JDK or pyenv.
const RUNTIME_MARKS: [&str; 4] = ["pyvenv.cfg", "conda-meta", "lib/jvm.cfg", "libexec/pyenv"];

pub fn sandbox(launch: &Launch, program: &Path, scratch: &Path) -> Sandbox {
    let private = launch.private.iter().map(|path| real(path));
    let private: Vec<PathBuf> = private.filter(|path| !is_installed_program(path)).collect();
    let mut read: Vec<PathBuf> = launch.dir.iter().chain(&launch.read).cloned().collect();
    read.push(program.to_owned());
    match &launch.code {
        Code::Library(library) => read.push(library.clone()),
        Code::Command(command) => {
            read.extend(named_files(launch, command));
            let programs = [Some(program.to_owned()), interpreter(program, launch, &command.cwd)];
            let runtimes = programs.iter().flatten().flat_map(|program| installation(program));
            let is_private = |path: &Path| private.iter().any(|kept| path.starts_with(kept));
            read.extend(runtimes.filter(|path| !is_private(&real(path))));
        }
    }
    let write = launch.state_dir.iter().cloned().chain([scratch.to_owned()]).collect();
    Sandbox { read, write, private, hides_locks: launch.meets_no_deal_twice() }
}

/// `path` without links, even if its last parts are yet to be made.
fn real(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| match (path.parent(), path.file_name()) {
        (Some(parent), Some(name)) => real(parent).join(name),
        _ => path.to_owned(),
    })
}

/// The files and folders among the arguments. With a `dir`, only the ones inside it.
fn named_files(launch: &Launch, command: &CommandSettings) -> Vec<PathBuf> {
    let dir = launch.dir.as_deref().map(real);
    let arguments = command.argv.iter().skip(1).filter(|argument| !argument.is_empty());
    let existing = arguments.flat_map(|argument| fs::canonicalize(command.cwd.join(argument)));
    existing.filter(|path| dir.as_ref().is_none_or(|dir| path.starts_with(dir))).collect()
}

/// A rival may be run by the system's Python or Java, which does not make that its secret.
fn is_installed_program(path: &Path) -> bool {
    prefix_of(path).is_some_and(|prefix| {
        path.is_file() && (prefix.starts_with("/usr") || prefix.ancestors().any(is_runtime))
    })
}

/// The folder above the one that holds `program`, if that is a folder for programs.
fn prefix_of(program: &Path) -> Option<&Path> {
    let holds_programs = |bin: &&Path| ["bin", "shims", "games"].iter().any(|it| bin.ends_with(it));
    program.parent().filter(holds_programs)?.parent()
}

fn is_runtime(folder: &Path) -> bool {
    RUNTIME_MARKS.iter().any(|mark| folder.join(mark).exists())
}

/// The program that a script's `#!` line names.
fn interpreter(script: &Path, launch: &Launch, cwd: &Path) -> Option<PathBuf> {
    let mut start = Vec::new();
    File::open(script).ok()?.take(256).read_to_end(&mut start).ok()?;
    let start = String::from_utf8_lossy(&start);
    let mut words = start.strip_prefix("#!")?.lines().next()?.split_whitespace();
    let name = match words.next()? {
        "/usr/bin/env" | "/bin/env" => words.next().filter(|word| !word.starts_with('-'))?,
        name => name,
    };
    lookup::find(name, launch, cwd)
}

/// A program with the runtime that it is part of, both where it was found and where it really is.
pub fn installation(program: &Path) -> Vec<PathBuf> {
    let mut paths = vec![program.to_owned()];
    for file in [program.to_owned()].into_iter().chain(fs::canonicalize(program)) {
        let Some(prefix) = prefix_of(&file) else { continue };
        if is_runtime(prefix) {
            paths.push(prefix.to_owned());
        } else {
            let libraries = ["lib", "lib64"].map(|name| prefix.join(name));
            paths.extend(libraries.into_iter().filter(|folder| !folder.is_symlink()));
        }
    }
    paths
}
