use std::path::Path;

use anyhow::{Context, Result};

use super::{Cluster, JobKind, Relay, ShardDirs, ask};
use crate::bad_input;
use crate::store::manifest::Shard;

impl Relay {
    /// Submits its jobs, whose stores have been dealt. Returns their cluster, and a line about them.
    pub fn submit(
        &self,
        cluster: &Cluster,
        dirs: &ShardDirs,
        needs_training: bool,
    ) -> Result<(Cluster, String)> {
        self.record(dirs, false)?;
        let submitted = Submission { dirs, relay: self, needs_training }.submit(cluster);
        if submitted.is_err() && self.number > 1 {
            self.record(dirs, true)?;
        }
        submitted
    }
}

/// Training, then the job array, then the merge.
struct Submission<'a> {
    dirs: &'a ShardDirs,
    relay: &'a Relay,
    needs_training: bool,
}

impl Submission<'_> {
    /// Submits every job, or none. Returns their cluster, and a line about them.
    fn submit(&self, cluster: &Cluster) -> Result<(Cluster, String)> {
        let (mut cluster, mut jobs) = (cluster.clone(), Vec::new());
        if let Err(error) = self.submit_each(&mut cluster, &mut jobs) {
            if !jobs.is_empty() {
                // Should this fail too, the next run finds them in the queue.
                let _ = ask(cluster.command("scancel").args(jobs.iter().map(|(_, job)| job)));
            }
            return Err(error);
        }
        let told = jobs.iter().map(|(kind, job)| match kind {
            JobKind::Play => {
                format!("job {job} to play {}", crate::run::cluster::listed(&self.relay.shards))
            }
            _ => format!("job {job} to {}", kind.word()),
        });
        let mut line = told.collect::<Vec<_>>().join("; ");
        if let Cluster::Named(name) = &cluster {
            line += &format!(", on cluster {name}");
        }
        Ok((cluster, line))
    }

    fn submit_each(&self, cluster: &mut Cluster, jobs: &mut Vec<(JobKind, String)>) -> Result<()> {
        cluster.record(self.dirs)?;
        for kind in JobKind::ALL.into_iter().filter(|&kind| self.has(kind)) {
            let after = jobs.last().map(|(_, job)| job.as_str());
            let (job, elsewhere) = self.sbatch(cluster, kind, after)?;
            jobs.push((kind, job));
            // A site's filters may choose the cluster. The later jobs must join the first.
            if let Some(actual) = elsewhere.filter(|actual| actual != cluster) {
                *cluster = actual;
                cluster.record(self.dirs)?;
            }
        }
        Ok(())
    }

    fn has(&self, kind: JobKind) -> bool {
        match kind {
            JobKind::Train => self.needs_training,
            JobKind::Play => !self.relay.shards.is_empty(),
            JobKind::Merge => true,
        }
    }

    /// Of two settings `sbatch` takes the later, so the user's stand between defaults and musts.
    fn sbatch(
        &self,
        cluster: &Cluster,
        kind: JobKind,
        after: Option<&str>,
    ) -> Result<(String, Option<Cluster>)> {
        let (mut sbatch, options) = (cluster.command("sbatch"), &self.relay.options);
        let task = if kind == JobKind::Play { "-%a" } else { "" };
        sbatch.args(["--requeue", "--open-mode=append"]);
        sbatch.arg(format!("--output={}{task}.out", kind.word()));
        sbatch.args(
            options.jobs.filter(|_| kind != JobKind::Merge).map(|n| format!("--cpus-per-task={n}")),
        );
        sbatch.args(&options.sbatch_words);
        // Twice, since a last option that lacks its value would take the first for it.
        sbatch.args(["--parsable", "--parsable", "--job-name", &kind.job_name(self.dirs)]);
        sbatch.arg("--chdir").arg(self.dirs.dir());
        if kind == JobKind::Play {
            let throttle = options.throttle.map(|tasks| format!("%{tasks}")).unwrap_or_default();
            sbatch.arg(format!("--array={}{throttle}", array_indices(&self.relay.shards)));
        }
        if let Some(job) = after {
            // Shards need the training. The merge keeps whatever was played.
            let condition = if kind == JobKind::Play { "afterok" } else { "afterany" };
            sbatch.args([&format!("--dependency={condition}:{job}"), "--kill-on-invalid-dep=yes"]);
        }
        let answer = ask(sbatch.arg("--wrap").arg(self.script(kind)?))?;
        read_answer(&answer).with_context(|| format!("`sbatch` named no job, but said: {answer}"))
    }

    fn script(&self, kind: JobKind) -> Result<String> {
        let (arena, options) = (quoted(&std::env::current_exe()?)?, &self.relay.options);
        let (file, results) = (quoted(&options.file)?, quoted(self.dirs.results())?);
        let more = shlex::try_join(options.run_arguments.iter().map(String::as_str))?;
        let jobs =
            options.jobs.map_or("\"${SLURM_CPUS_ON_NODE:-1}\"".into(), |jobs| jobs.to_string());
        let run = format!("{arena} run {file} --jobs {jobs} {more}");
        let mut work = match kind {
            JobKind::Train => {
                format!(
                    "{run} --train-only --out {results} && exec {arena} slurm-step deal {results}"
                )
            }
            JobKind::Play => {
                let (index, count) = ("\"$SLURM_ARRAY_TASK_ID\"", self.relay.count());
                let out = quoted(&self.dirs.dir().join(ShardDirs::SHARD_PREFIX))?;
                format!("exec {run} --shard {index}/{count} --out {out}{index}")
            }
            JobKind::Merge => format!("exec {arena} slurm-step collect {results}"),
        };
        if self.relay.is_one_of_several() {
            match kind {
                JobKind::Train => {}
                JobKind::Play => work += &format!(" --round {}", quoted(&Relay::file(self.dirs))?),
                JobKind::Merge => work += &format!(" --round {}", self.relay.number),
            }
        }
        // Slurm goes on in /tmp if `--chdir` fails, and `arena run` would make moved results anew.
        Ok(format!("cd {} && {work}", quoted(self.dirs.dir())?))
    }
}

/// `--parsable` gives `JOB` or `JOB;CLUSTER`, among whatever a site's filters print.
fn read_answer(answer: &str) -> Option<(String, Option<Cluster>)> {
    answer.lines().rev().find_map(|line| {
        let mut fields = line.trim().split(';');
        let job = fields.next().filter(|job| job.parse::<u64>().is_ok())?;
        let cluster = fields.next().filter(|name| !name.is_empty());
        Some((job.to_owned(), cluster.map(|name| Cluster::Named(name.to_owned()))))
    })
}

fn quoted(path: &Path) -> Result<String> {
    let text = path.to_str().ok_or_else(|| bad_input!("--slurm needs paths in UTF-8: {path:?}"))?;
    Ok(shlex::try_quote(text)?.into_owned())
}

/// `0-2,5`.
fn array_indices(shards: &[Shard]) -> String {
    let runs = shards.chunk_by(|one, next| one.index + 1 == next.index).map(|run| match run {
        [first, .., last] => format!("{}-{}", first.index, last.index),
        _ => run[0].index.to_string(),
    });
    runs.collect::<Vec<_>>().join(",")
}
