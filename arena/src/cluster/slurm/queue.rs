use std::collections::BTreeSet;
use std::process::Command;

use anyhow::Result;

use super::{Depot, Stage, ask};
use crate::text::counted;

/// A tournament's jobs that have not ended.
pub struct Queued(Vec<Task>);

/// A job, or one task of the array.
struct Task {
    stage: Stage,
    job: String,
    state: String,
    reason: String,
}

impl Queued {
    pub fn look(depot: &Depot) -> Result<Self> {
        let names = Stage::ALL.map(|stage| stage.job_name(depot));
        let mut squeue = Command::new("squeue");
        squeue.args(["--noheader", "--all", "--array", "--format=%j|%F|%T|%r"]);
        squeue.arg(format!("--name={}", names.join(",")));
        // A user's own defaults could hide jobs, or show those that have ended.
        for (name, _) in std::env::vars_os() {
            if name.as_encoded_bytes().starts_with(b"SQUEUE_") {
                squeue.env_remove(name);
            }
        }
        Ok(Self::read(&ask(&mut squeue)?, &names))
    }

    fn read(listing: &str, names: &[String; 3]) -> Self {
        let task = |line: &str| {
            let mut fields = line.trim().splitn(4, '|').map(str::to_owned);
            let name = fields.next()?;
            let stage = Stage::ALL[names.iter().position(|known| *known == name)?];
            Some(Task { stage, job: fields.next()?, state: fields.next()?, reason: fields.next()? })
        };
        Self(listing.lines().filter_map(task).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The command that cancels the work, and leaves the merge to keep what was played.
    pub fn cancel_command(&self) -> String {
        let only_merges = self.0.iter().all(|task| task.stage == Stage::Merge);
        let tasks = self.0.iter().filter(|task| only_merges || task.stage != Stage::Merge);
        let jobs: BTreeSet<&str> = tasks.map(|task| task.job.as_str()).collect();
        format!("scancel {}", Vec::from_iter(jobs).join(" "))
    }

    /// How far the earliest stage that is left has got.
    pub fn status(&self) -> String {
        let of = |stage| self.0.iter().filter(move |task| task.stage == stage);
        let Some(stage) = Stage::ALL.into_iter().find(|&stage| of(stage).next().is_some()) else {
            return "all jobs have ended".into();
        };
        let pending = || of(stage).filter(|task| task.state == "PENDING");
        let (left, waiting) = (of(stage).count(), pending().count());
        let why = pending().find(|task| task.reason != "None");
        let why = why.map_or_else(String::new, |task| format!(" ({})", task.reason));
        match stage {
            Stage::Play => {
                let (shards, running) = (counted(left as u64, "shard"), left - waiting);
                format!("{shards} left: {running} running, {waiting} waiting{why}")
            }
            _ if waiting > 0 => format!("waiting to {}{why}", stage.word()),
            Stage::Train => "training".into(),
            Stage::Merge => "merging".into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_listing_is_told_by_its_earliest_stage() {
        let read = |listing: &str| Queued::read(listing, &["t", "p", "m"].map(String::from));
        let later = "m|9|PENDING|Dependency\np|8|PENDING|Resources\np|8|RUNNING|None\n";
        assert_eq!(read(later).status(), "2 shards left: 1 running, 1 waiting (Resources)");
        let all = read(&format!("CLUSTER: big\n{later}t|7|RUNNING|None"));
        assert_eq!([all.status(), all.cancel_command()], ["training", "scancel 7 8"]);
        assert!(read("other|1|RUNNING|None").is_empty());
    }
}
