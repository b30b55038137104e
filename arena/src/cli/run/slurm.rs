//! `arena run --slurm`: submits what is missing, follows the jobs and reports.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::Args;
use crate::bad_input;
use crate::base::error::Exit;
use crate::base::output::note;
use crate::config::settings::Tournament;
use crate::os::Interrupt;
use crate::run::cluster::slurm::{self, Queued, Submission};
use crate::run::cluster::{self, ShardDirs};
use crate::run::schedule::Outcome;
use crate::store::manifest::Manifest;
use crate::store::{FolderLock, Store};

/// A busy controller may time out now and then.
const MAX_FAILED_LOOKS: u32 = 10;

#[derive(clap::Args)]
#[command(next_help_heading = "On a cluster")]
pub struct SlurmArgs {
    /// Play in N shards, as a Slurm job array, and merge them
    #[arg(long = "slurm", value_name = "N", conflicts_with_all = ["shard", "train_only"],
          value_parser = clap::value_parser!(u16).range(1..))]
    pub shards: Option<u16>,
    /// Return once the jobs are submitted
    #[arg(long, requires = "shards", conflicts_with = "require")]
    detach: bool,
    /// Options for sbatch, such as --partition=short --time=30
    #[arg(last = true, value_name = "SBATCH-OPTION", requires = "shards")]
    sbatch_options: Vec<String>,
}

pub fn run(
    args: &Args,
    count: u64,
    tournament: &Tournament,
    interrupt: &Interrupt,
) -> Result<Exit> {
    slurm::check_options(&args.slurm.sbatch_options)?;
    let _sole_submitter = FolderLock::take(ShardDirs::of(&args.results_dir()).dir())?;
    let dirs = ShardDirs::of(&args.results_dir().canonicalize()?);
    let earlier = Queued::look(&dirs)?;
    if !earlier.is_empty() {
        if args.fresh {
            let remedy = earlier.cancel_command();
            return Err(bad_input!("jobs are still queued for these results. First run: {remedy}"));
        }
        note("Slurm: the jobs of an earlier run are still queued.");
        if let Some(exit) = follow(args, &dirs, interrupt)? {
            return Ok(exit);
        }
    }
    let (games_before, has_jobs) = submit(args, count, tournament, &dirs)?;
    if has_jobs && let Some(exit) = follow(args, &dirs, interrupt)? {
        return Ok(exit);
    }
    conclude(args, count, &dirs, games_before)
}

/// Returns how many rated games were already there, and whether anything was submitted.
fn submit(
    args: &Args,
    count: u64,
    tournament: &Tournament,
    dirs: &ShardDirs,
) -> Result<(u64, bool)> {
    if !args.fresh {
        dirs.collect()?;
    }
    let (plan, store, workspace) = args.begin(tournament)?;
    dirs.discard()?;
    let games_before = rated_games(&store, &plan.manifest)?;
    let shards = cluster::unfinished_shards(&store, &plan.manifest, count)?;
    let needs_training = !cluster::is_trained(&store, &plan.manifest)?;
    if shards.is_empty() && !needs_training {
        return Ok((games_before, false));
    }
    dirs.deal(&store, &shards)?;
    // From here on the stores are the jobs'. The work folder goes while the store holds the lock.
    drop((workspace, store));
    // Any other seed reaches the shards in their stores, where no list of processes shows it.
    let seed = args.seed.as_ref().map(|seed| format!("--seed={seed}"));
    let dialogue = args.log_dialogue.then(|| "--log-dialogue".to_owned());
    let submission = Submission {
        dirs,
        file: &tournament.file,
        run_arguments: seed.into_iter().chain(dialogue).collect(),
        jobs: args.jobs,
        sbatch_options: &args.slurm.sbatch_options,
        needs_training,
        shards: &shards,
    };
    note(&format!("Slurm: submitted {}.", submission.submit()?));
    Ok((games_before, true))
}

/// Waits for the jobs to end. `Some` means that the command ends before they do.
fn follow(args: &Args, dirs: &ShardDirs, interrupt: &Interrupt) -> Result<Option<Exit>> {
    let (start, mut shown) = (Instant::now(), String::new());
    interrupt.defer(|is_interrupted| {
        loop {
            let queued = look(dirs)?;
            if queued.is_empty() {
                return Ok(None);
            }
            if shown != queued.status() {
                shown = queued.status();
                note(&format!("Slurm: {shown}"));
            }
            // The controller serves a whole cluster, so a long run asks it seldom.
            let pause =
                (start.elapsed() / 20).clamp(Duration::from_secs(1), Duration::from_secs(60));
            if args.slurm.detach || !sleep(pause, is_interrupted) {
                let cancel = queued.cancel_command();
                note(&format!(
                    "The jobs go on. Run again to follow them, or stop them with: {cancel}"
                ));
                return Ok(Some(if args.slurm.detach { Exit::Done } else { Exit::Interrupted }));
            }
        }
    })
}

fn look(dirs: &ShardDirs) -> Result<Queued> {
    for _ in 1..MAX_FAILED_LOOKS {
        match Queued::look(dirs) {
            Ok(queued) => return Ok(queued),
            Err(_) => std::thread::sleep(Duration::from_secs(1)),
        }
    }
    Queued::look(dirs).context("the jobs go on unwatched: run again to follow them")
}

/// False if it was interrupted.
fn sleep(time: Duration, is_interrupted: &dyn Fn() -> bool) -> bool {
    let end = Instant::now() + time;
    while Instant::now() < end && !is_interrupted() {
        std::thread::sleep(Duration::from_millis(100));
    }
    !is_interrupted()
}

fn conclude(args: &Args, count: u64, dirs: &ShardDirs, games_before: u64) -> Result<Exit> {
    // The merge job has done this, unless it was cancelled too.
    let store = dirs.collect()?;
    let manifest = store.manifest()?;
    let rated_games = rated_games(&store, &manifest)?.saturating_sub(games_before);
    let exit = args.conclude(&store, &manifest, &Outcome { rated_games, was_interrupted: false });
    let unfinished = cluster::unfinished_shards(&store, &manifest, count)?;
    if unfinished.is_empty() {
        return exit;
    }
    note(&format!(
        "error: {} did not finish. The jobs' output in {} says why. The games so far are stored: \
         run the same command to submit the rest",
        cluster::listed(&unfinished),
        dirs.dir().display()
    ));
    Ok(Exit::Failed)
}

fn rated_games(store: &Store, manifest: &Manifest) -> Result<u64> {
    let stored = |key| Ok(store.spans(key)?.iter().map(|span| span.end - span.start).sum::<u64>());
    let matches = manifest.events.iter().flat_map(|event| &event.matches);
    matches.map(|pairing| stored(&pairing.plan.key)).sum()
}
