//! Which files a sandboxed agent may reach.
//!
//! An agent with a `dir` may have chosen its own `command`, in a submitted `agent.yaml`, and its
//! folder may hold links to anywhere. Neither may widen the sandbox.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::program;
use crate::os::Sandbox;
use crate::seat::{Code, Launch};
use crate::settings::CommandSettings;

/// A folder with one of these is all runtime: a virtual environment, conda, a JDK or pyenv.
const RUNTIME_MARKS: [&str; 4] = ["pyvenv.cfg", "conda-meta", "lib/jvm.cfg", "libexec/pyenv"];

pub fn sandbox(launch: &Launch, program: &Path, scratch: &Path) -> Sandbox {
    let mut read: Vec<PathBuf> = launch.dir.iter().chain(&launch.read).cloned().collect();
    match &launch.code {
        Code::Library(library) => read.extend([library.clone(), program.to_owned()]),
        Code::Command(command) => {
            read.extend(named_files(launch, command, program));
            let programs = [Some(program.to_owned()), interpreter(program, launch, &command.cwd)];
            let runtimes = programs.iter().flatten().flat_map(|program| installation(program));
            read.extend(runtimes.filter(|path| !is_private(launch, path)));
        }
    }
    let write = launch.state_dir.iter().cloned().chain([scratch.to_owned()]).collect();
    Sandbox { read, write, private: launch.private.clone() }
}

/// The files and folders that `command` names. With a `dir`, only the ones inside it.
fn named_files(launch: &Launch, command: &CommandSettings, program: &Path) -> Vec<PathBuf> {
    let dir = launch.dir.as_ref().map(|dir| fs::canonicalize(dir).unwrap_or_else(|_| dir.clone()));
    let arguments = command.argv.iter().skip(1).filter(|argument| !argument.is_empty());
    let paths = arguments.map(|argument| command.cwd.join(argument)).chain([program.to_owned()]);
    let existing = paths.flat_map(fs::canonicalize);
    existing.filter(|path| dir.as_ref().is_none_or(|dir| path.starts_with(dir))).collect()
}

fn is_private(launch: &Launch, path: &Path) -> bool {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    launch.private.iter().flat_map(fs::canonicalize).any(|private| path.starts_with(private))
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
    program::find(name, launch, cwd)
}

/// A program with the runtime that it is part of, both where it was found and where it really is.
fn installation(program: &Path) -> Vec<PathBuf> {
    let mut paths = vec![program.to_owned()];
    for file in [program.to_owned()].into_iter().chain(fs::canonicalize(program)) {
        let bin = file.parent().filter(|bin| bin.ends_with("bin") || bin.ends_with("shims"));
        let Some(prefix) = bin.and_then(Path::parent) else { continue };
        if RUNTIME_MARKS.iter().any(|mark| prefix.join(mark).exists()) {
            paths.push(prefix.to_owned());
        } else {
            let libraries = ["lib", "lib64"].map(|name| prefix.join(name));
            paths.extend(libraries.into_iter().filter(|folder| !folder.is_symlink()));
        }
    }
    paths
}
