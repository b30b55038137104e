use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use super::{JobKind, ShardDirs, ask};
use crate::bad_input;
use crate::store::manifest::Shard;

/// Training, then the job array, then the merge.
pub struct Submission<'a> {
    pub dirs: &'a ShardDirs,
    pub file: &'a Path,
    /// Arguments for each `arena run`.
    pub run_arguments: Vec<String>,
    /// The cores of each task. `None` uses as many as Slurm gives it.
    pub jobs: Option<u16>,
    pub sbatch_options: &'a [String],
    pub needs_training: bool,
    pub shards: &'a [Shard],
}

/// Options of `sbatch` that would take the jobs out of the arena's hands, and what to do instead.
const RESERVED: &[(&str, &str, &str)] = &[
    ("--array", "-a", "--slurm N sets the array"),
    ("--job-name", "-J", "the arena finds its jobs by their names"),
    ("--clusters", "-M", "set SLURM_CLUSTERS, which `squeue` heeds too"),
    ("--chdir", "-D", "paths are relative to the tournament file"),
    ("--wait", "-W", "the arena waits by itself"),
    ("--wrap", "--wrap", "the arena writes the jobs' commands"),
    ("--test-only", "--test-only", "`arena check` shows the plan"),
];

pub fn check_options(options: &[String]) -> Result<()> {
    for option in options {
        let name = option.split('=').next().unwrap_or_default();
        let reserved =
            RESERVED.iter().find(|(long, short, _)| name == *long || name.starts_with(short));
        if let Some((long, _, why)) = reserved {
            return Err(bad_input!("sbatch's {long} can't be passed on: {why}"));
        }
    }
    Ok(())
}

impl Submission<'_> {
    /// Submits every kind, or none. Returns a line about the jobs.
    pub fn submit(&self) -> Result<String> {
        let mut jobs: Vec<(JobKind, String)> = Vec::new();
        for kind in JobKind::ALL.into_iter().filter(|&kind| self.has(kind)) {
            let submitted = self.sbatch(kind, jobs.last().map(|(_, job)| job.as_str()));
            if submitted.is_err() && !jobs.is_empty() {
                // Should this fail too, the next run finds them in the queue.
                let _ = ask(Command::new("scancel").args(jobs.iter().map(|(_, job)| job)));
            }
            jobs.push((kind, submitted?));
        }
        let told = jobs.iter().map(|(kind, job)| match kind {
            JobKind::Play => {
                format!("job {job} to play {}", crate::run::cluster::listed(self.shards))
            }
            _ => format!("job {job} to {}", kind.word()),
        });
        Ok(told.collect::<Vec<_>>().join("; "))
    }

    fn has(&self, kind: JobKind) -> bool {
        match kind {
            JobKind::Train => self.needs_training,
            JobKind::Play => !self.shards.is_empty(),
            JobKind::Merge => true,
        }
    }

    /// Of two settings `sbatch` takes the later, so the user's stand between defaults and musts.
    fn sbatch(&self, kind: JobKind, after: Option<&str>) -> Result<String> {
        let mut sbatch = Command::new("sbatch");
        let task = if kind == JobKind::Play { "-%a" } else { "" };
        sbatch.args(["--requeue", "--open-mode=append"]);
        sbatch.arg(format!("--output={}{task}.out", kind.word()));
        sbatch.args(
            self.jobs.filter(|_| kind != JobKind::Merge).map(|n| format!("--cpus-per-task={n}")),
        );
        sbatch.args(self.sbatch_options);
        sbatch.args(["--parsable", "--job-name", &kind.job_name(self.dirs)]);
        sbatch.arg("--chdir").arg(self.dirs.dir());
        if kind == JobKind::Play {
            sbatch.arg(format!("--array={}", array_indices(self.shards)));
        }
        if let Some(job) = after {
            // Shards need the training. The merge keeps whatever was played.
            let condition = if kind == JobKind::Play { "afterok" } else { "afterany" };
            sbatch.args([&format!("--dependency={condition}:{job}"), "--kill-on-invalid-dep=yes"]);
        }
        let answer = ask(sbatch.arg("--wrap").arg(self.script(kind)?))?;
        // `--parsable` gives `JOB` or `JOB;CLUSTER`, after whatever a site's filters print.
        let job = answer.lines().last().and_then(|line| line.split(';').next()).map(str::trim);
        let job = job.filter(|job| job.parse::<u64>().is_ok());
        job.map(str::to_owned).with_context(|| format!("`sbatch` named no job, but said: {answer}"))
    }

    fn script(&self, kind: JobKind) -> Result<String> {
        let arena = quoted(&std::env::current_exe()?)?;
        let (file, results) = (quoted(self.file)?, quoted(self.dirs.results())?);
        let more = shlex::try_join(self.run_arguments.iter().map(String::as_str))?;
        let jobs = self.jobs.map_or("\"${SLURM_CPUS_ON_NODE:-1}\"".into(), |jobs| jobs.to_string());
        let run = format!("{arena} run {file} --jobs {jobs} {more}");
        Ok(match kind {
            JobKind::Train => {
                format!(
                    "{run} --train-only --out {results} && exec {arena} slurm-step deal {results}"
                )
            }
            JobKind::Play => {
                let (index, count) = ("\"$SLURM_ARRAY_TASK_ID\"", self.shards[0].count);
                let out = quoted(&self.dirs.dir().join(ShardDirs::SHARD_PREFIX))?;
                format!("exec {run} --shard {index}/{count} --out {out}{index}")
            }
            JobKind::Merge => format!("exec {arena} slurm-step collect {results}"),
        })
    }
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
