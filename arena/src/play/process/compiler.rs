//! Runs a compiler on a stranger's source, in the same sandbox as an agent.

use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fmt};

use super::{access, lookup, program};
use crate::os::{Caps, Child, Death, Sandbox};

/// Processor time, so that a busy machine fails no build.
const MAX_WORK: Duration = Duration::from_secs(60);
/// For a build that waits rather than works.
const MAX_WAIT: Duration = Duration::from_secs(600);
const MAX_MEMORY: u64 = 2 << 30;
const KEPT_OUTPUT: u64 = 6000;
const CHECK_EVERY: Duration = Duration::from_millis(200);

/// One call of a compiler.
#[derive(Clone, serde::Serialize)]
pub struct Call {
    pub program: PathBuf,
    pub arguments: Vec<String>,
    pub env: Vec<(String, String)>,
    /// What it may read besides the system, its own installation and the source.
    pub read: Vec<PathBuf>,
}

/// Why a build gave no program.
pub enum Failure {
    /// With the start of what the compiler said.
    Rejected(String),
    TooSlow,
    Died(Death),
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rejected(_) => f.write_str("does not compile"),
            Self::TooSlow => write!(f, "takes over {} s to compile", MAX_WORK.as_secs()),
            Self::Died(Death::TooMuchMemory) => {
                write!(f, "takes over {} GiB to compile", MAX_MEMORY >> 30)
            }
            Self::Died(death) => write!(f, "does not compile: the compiler {death}"),
        }
    }
}

/// A program on the PATH, unless that leads into the current folder.
pub fn find(name: &str) -> Option<PathBuf> {
    let search = env::var_os("PATH")?;
    let folders = env::split_paths(&search).filter(|folder| folder.is_absolute());
    folders.map(|folder| folder.join(name)).find(|file| lookup::can_run(file))
}

impl Call {
    /// Runs it in `dir`. It can write only there and in `scratch`. The outer error is the machine's.
    ///
    /// Only where the kernel offers no sandbox does it run without, and no event with
    /// `isolation: sandbox` gets that far there.
    pub fn run(&self, dir: &Path, scratch: &Path) -> io::Result<Result<(), Failure>> {
        let mut output = tempfile::tempfile_in(scratch)?;
        let mut command = Command::new(&self.program);
        program::set_sandbox_variables(&mut command, scratch);
        command.args(&self.arguments).envs(self.env.iter().cloned()).current_dir(dir);
        command.stdin(Stdio::null()).stdout(output.try_clone()?).stderr(output.try_clone()?);
        let mut child = if Sandbox::check().is_ok() {
            let read = [access::installation(&self.program), self.read.clone()].concat();
            let write = vec![dir.to_owned(), scratch.to_owned()];
            Sandbox { read, write, ..Sandbox::default() }.spawn(command, MAX_MEMORY)?
        } else {
            Child::spawn_capped(command, Caps { memory: MAX_MEMORY, ..Caps::NONE })?
        };
        let began = Instant::now();
        loop {
            match child.wait(Some(CHECK_EVERY)) {
                Some(Death::Exited(0)) => return Ok(Ok(())),
                Some(Death::Exited(_)) => break,
                Some(death) => return Ok(Err(Failure::Died(death))),
                None if child.activity().processor_time > MAX_WORK
                    || began.elapsed() > MAX_WAIT =>
                {
                    return Ok(Err(Failure::TooSlow));
                }
                None => {}
            }
        }
        let mut said = Vec::new();
        output.rewind()?;
        output.take(KEPT_OUTPUT).read_to_end(&mut said)?;
        Ok(Err(Failure::Rejected(String::from_utf8_lossy(&said).into_owned())))
    }
}
