//! Which of a site's clusters the jobs are on, and what it allows.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs, io};

use anyhow::{Context, Result};

use super::{ShardDirs, ask};
use crate::bad_input;

/// The variables that stand for reserved options. `sbatch` is not shown them.
pub const RESERVED_VARIABLES: [&str; 3] = ["SBATCH_ARRAY_INX", "SBATCH_JOB_NAME", "SBATCH_WAIT"];

/// In the order in which `sbatch` prefers them.
pub(super) const CLUSTER_VARIABLES: [&str; 2] = ["SLURM_CLUSTERS", "SBATCH_CLUSTERS"];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Cluster {
    /// The one of this login node. Naming it would need Slurm's accounting database.
    #[default]
    Local,
    Named(String),
}

impl Cluster {
    /// The file that names the cluster while jobs may be queued. The next run may have other
    /// options or another login node, and must still look there.
    pub fn record_file(dirs: &ShardDirs) -> PathBuf {
        dirs.dir().join("cluster")
    }

    pub fn recorded(dirs: &ShardDirs) -> Result<Option<Self>> {
        let file = Self::record_file(dirs);
        let name = match fs::read_to_string(&file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            read => read.with_context(|| format!("cannot read {}", file.display()))?,
        };
        let name = name.trim();
        let is_local = name.is_empty() || name == Self::Local.name();
        Ok(Some(if is_local { Self::Local } else { Self::Named(name.to_owned()) }))
    }

    pub(super) fn record(&self, dirs: &ShardDirs) -> Result<()> {
        let file = Self::record_file(dirs);
        let draft = file.with_extension("part");
        fs::write(&draft, self.name() + "\n")
            .and_then(|()| fs::rename(&draft, &file))
            .with_context(|| format!("cannot write {}", file.display()))
    }

    /// Refuses an array of `tasks` that the cluster would refuse after the training is submitted.
    pub fn check_array_size(&self, tasks: u64) -> Result<()> {
        let config = self.config();
        let scheduler = setting(config.lines(), "SchedulerParameters").unwrap_or_default();
        let limits = [
            ("MaxArraySize", setting(config.lines(), "MaxArraySize")),
            ("max_array_tasks", setting(scheduler.split(','), "max_array_tasks")),
        ];
        let known = limits.into_iter().filter_map(|(key, max)| Some((max?.parse().ok()?, key)));
        match known.min() {
            Some((0, key)) => Err(bad_input!(
                "--slurm needs job arrays, and this cluster's {key} is 0. Submit a job for each --shard"
            )),
            Some((max, key)) if tasks > max => Err(bad_input!(
                "--slurm {tasks} is more than this cluster's {key} allows. Use --slurm {max}, and \
                 --jobs for more cores in each task"
            )),
            _ => Ok(()),
        }
    }

    /// The option that sends a command there.
    pub(super) fn option(&self) -> Option<String> {
        match self {
            Self::Local => None,
            Self::Named(name) => Some(format!("--clusters={name}")),
        }
    }

    /// One of Slurm's commands, without the user's defaults that could hide a job or move it.
    pub(super) fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        let is_filter = |name: &str| name.starts_with("SQUEUE_") || name.starts_with("SCANCEL_");
        for name in env::vars_os().filter_map(|(name, _)| name.into_string().ok()) {
            let is_ours = CLUSTER_VARIABLES.iter().chain(&RESERVED_VARIABLES).any(|&it| it == name);
            if is_ours || is_filter(&name) {
                command.env_remove(name);
            }
        }
        command.args(self.option());
        command
    }

    /// Empty if it is not known.
    fn name(&self) -> String {
        match self {
            Self::Local => setting(self.config().lines(), "ClusterName").unwrap_or_default().into(),
            Self::Named(name) => name.clone(),
        }
    }

    /// Empty at a site that keeps `scontrol` from its users.
    fn config(&self) -> String {
        ask(self.command("scontrol").args(["show", "config"])).unwrap_or_default()
    }
}

fn setting<'a>(items: impl Iterator<Item = &'a str>, wanted: &str) -> Option<&'a str> {
    let mut pairs = items.filter_map(|item| item.split_once('='));
    pairs.find(|(key, _)| key.trim().eq_ignore_ascii_case(wanted)).map(|(_, value)| value.trim())
}
