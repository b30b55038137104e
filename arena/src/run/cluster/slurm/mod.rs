//! Slurm, through `sbatch`, `squeue`, `scancel` and `scontrol`.
//!
//! A tournament's jobs are named after its results folder, which names their cluster before the
//! first is submitted. A submitter that is killed thus leaves none that the next can't find.

mod cluster;
mod options;
mod queue;
mod relay;
mod submit;

use std::io::ErrorKind;
use std::process::{Command, Stdio};

use anyhow::{Result, anyhow};

pub use cluster::{Cluster, RESERVED_VARIABLES};
pub use options::SbatchOptions;
pub use queue::Queued;
pub use relay::{JobOptions, Relay};

use super::ShardDirs;
use crate::bad_input;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum JobKind {
    Train,
    Play,
    Merge,
}

impl JobKind {
    const ALL: [Self; 3] = [Self::Train, Self::Play, Self::Merge];

    fn word(self) -> &'static str {
        ["train", "play", "merge"][self as usize]
    }

    fn job_name(self, dirs: &ShardDirs) -> String {
        let folder = blake3::hash(dirs.results().as_os_str().as_encoded_bytes()).to_hex();
        format!("arena-{}-{}", self.word(), &folder[..10])
    }
}

/// Runs one of Slurm's commands, and returns what it prints.
fn ask(command: &mut Command) -> Result<String> {
    let name = command.get_program().to_string_lossy().into_owned();
    let output = command.stdin(Stdio::null()).output().map_err(|error| match error.kind() {
        ErrorKind::NotFound => bad_input!(
            "--slurm needs Slurm's `sbatch` and `squeue`, and `{name}` is not on PATH. Run this on \
             the cluster's login node, or use --shard with another batch system"
        ),
        _ => anyhow!("cannot run `{name}`: {error}"),
    })?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    if !output.status.success() {
        return Err(anyhow!("`{name}` failed: {}", complaint.trim()));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
