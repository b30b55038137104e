use std::collections::BTreeSet;

use anyhow::Result;

use super::{Cluster, JobKind, ShardDirs, ask};
use crate::base::text::counted;

/// A tournament's jobs that have not ended.
pub struct Queued(Vec<QueueEntry>);

/// A job, or one task of the array.
struct QueueEntry {
    kind: JobKind,
    job: String,
    state: String,
    reason: String,
}

impl Queued {
    pub fn look(cluster: &Cluster, dirs: &ShardDirs) -> Result<Self> {
        let names = JobKind::ALL.map(|kind| kind.job_name(dirs));
        let mut squeue = cluster.command("squeue");
        // A federation may run a job on another of its clusters.
        squeue.args(["--noheader", "--all", "--federation", "--array", "--format=%j|%F|%T|%r"]);
        squeue.arg(format!("--name={}", names.join(",")));
        Ok(Self::read(&ask(&mut squeue)?, &names))
    }

    fn read(listing: &str, names: &[String; 3]) -> Self {
        let task = |line: &str| {
            let mut fields = line.trim().splitn(4, '|').map(str::to_owned);
            let name = fields.next()?;
            let kind = JobKind::ALL[names.iter().position(|known| *known == name)?];
            Some(QueueEntry {
                kind,
                job: fields.next()?,
                state: fields.next()?,
                reason: fields.next()?,
            })
        };
        Self(listing.lines().filter_map(task).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The command that cancels the work, and leaves the merge to keep what was played.
    pub fn cancel_command(&self, cluster: &Cluster) -> String {
        let only_merges = self.0.iter().all(|task| task.kind == JobKind::Merge);
        let tasks = self.0.iter().filter(|task| only_merges || task.kind != JobKind::Merge);
        let jobs: BTreeSet<&str> = tasks.map(|task| task.job.as_str()).collect();
        let option = cluster.option().map(|option| option + " ").unwrap_or_default();
        format!("scancel {option}{}", Vec::from_iter(jobs).join(" "))
    }

    /// How far the earliest job that is left has got.
    pub fn status(&self) -> String {
        let of = |kind| self.0.iter().filter(move |task| task.kind == kind);
        let Some(kind) = JobKind::ALL.into_iter().find(|&kind| of(kind).next().is_some()) else {
            return "all jobs have ended".into();
        };
        let pending = || of(kind).filter(|task| task.state == "PENDING");
        let (left, waiting) = (of(kind).count(), pending().count());
        let why = pending().find(|task| task.reason != "None");
        let why = why.map_or_else(String::new, |task| format!(" ({})", task.reason));
        match kind {
            JobKind::Play => {
                let (shards, running) = (counted(left as u64, "shard"), left - waiting);
                format!("{shards} left: {running} running, {waiting} waiting{why}")
            }
            _ if waiting > 0 => format!("waiting to {}{why}", kind.word()),
            JobKind::Train => "training".into(),
            JobKind::Merge => "merging".into(),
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
        assert_eq!(
            [all.status(), all.cancel_command(&Cluster::Local)],
            ["training", "scancel 7 8"]
        );
        assert!(read("other|1|RUNNING|None").is_empty());
    }
}
