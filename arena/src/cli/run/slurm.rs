//! `arena run --slurm`: submits what is missing, follows the jobs and reports.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::Args;
use crate::bad_input;
use crate::base::error::Exit;
use crate::base::output::{note, warn};
use crate::base::text::grouped;
use crate::config::settings::Tournament;
use crate::os::Interrupt;
use crate::run::cluster::slurm::{
    Cluster, JobOptions, Queued, RESERVED_VARIABLES, Relay, SbatchOptions,
};
use crate::run::cluster::{self, Round, ShardDirs};
use crate::run::schedule::Outcome;
use crate::store::manifest::{EventPlan, Manifest};
use crate::store::{FolderLock, Store};

/// A busy controller may time out now and then.
const MAX_FAILED_LOOKS: u32 = 10;

#[derive(Default, clap::Args)]
#[command(next_help_heading = "On a cluster")]
pub struct SlurmArgs {
    /// Play in N shards, as a Slurm job array, and merge them
    #[arg(long = "slurm", value_name = "N", conflicts_with_all = ["shard", "train_only"],
          value_parser = clap::value_parser!(u16).range(1..))]
    pub shards: Option<u16>,
    /// Run at most N of the shards at once
    #[arg(long, value_name = "N", requires = "shards",
          value_parser = clap::value_parser!(u16).range(1..))]
    throttle: Option<u16>,
    /// Return once the jobs are submitted
    #[arg(long, requires = "shards", conflicts_with = "require")]
    detach: bool,
    /// For a task of the array: the file that names its round.
    #[arg(long, hide = true, requires = "shard")]
    round: Option<PathBuf>,
    /// Options for sbatch, such as --partition=short --time=30
    #[arg(last = true, value_name = "SBATCH-OPTION", requires = "shards")]
    sbatch_options: Vec<String>,
}

impl SlurmArgs {
    pub fn has_round(&self) -> bool {
        self.round.is_some()
    }

    pub fn round(&self) -> Result<Round> {
        self.round.as_deref().map_or(Ok(Round::default()), |file| Ok(Relay::read(file)?.round))
    }
}

pub fn run(
    args: &Args,
    count: u64,
    tournament: &Tournament,
    interrupt: &Interrupt,
) -> Result<Exit> {
    let options = SbatchOptions::parse(&args.slurm.sbatch_options)?;
    for name in RESERVED_VARIABLES.iter().filter(|name| std::env::var_os(name).is_some()) {
        warn(&format!("{name} is ignored, since the arena names, splits and follows its own jobs"));
    }
    let _sole_submitter = FolderLock::take(ShardDirs::of(&args.results_dir()).dir())?;
    let dirs = ShardDirs::of(&args.results_dir().canonicalize()?);
    if let Some(exit) = follow_earlier(args, &options.cluster, &dirs, interrupt)? {
        return Ok(exit);
    }
    options.cluster.check_array_size(count)?;
    let (games_before, cluster) = submit(args, count, &options, tournament, &dirs)?;
    if let Some(cluster) = cluster {
        loop {
            if let Some(exit) = follow(args, &cluster, &dirs, interrupt)? {
                return Ok(exit);
            }
            let Some(relay) = Relay::recorded(&dirs)?.filter(|it| it.is_refused) else { break };
            let (_, jobs) = relay.submit(&cluster, &dirs, false)?;
            note(&format!("Slurm: the merge job could not submit, so this command did: {jobs}."));
        }
    }
    conclude(args, count, &dirs, games_before)
}

/// As [`follow`], for the jobs that an earlier run left. No shard's store is touched before this.
fn follow_earlier(
    args: &Args,
    wanted: &Cluster,
    dirs: &ShardDirs,
    interrupt: &Interrupt,
) -> Result<Option<Exit>> {
    let cluster = Cluster::recorded(dirs)?.unwrap_or_else(|| wanted.clone());
    let earlier = Queued::look(&cluster, dirs).map_err(|error| match &cluster {
        Cluster::Named(name) if cluster != *wanted => error.context(format!(
            "an earlier run's jobs went to the cluster `{name}`. Run this there or, if they have all \
             ended, remove {}",
            Cluster::record_file(dirs).display()
        )),
        _ => error,
    })?;
    if earlier.is_empty() {
        return Ok(None);
    }
    if args.playing.fresh {
        let remedy = earlier.cancel_command(&cluster);
        return Err(bad_input!("jobs are still queued for these results. First run: {remedy}"));
    }
    note("Slurm: the jobs of an earlier run are still queued.");
    follow(args, &cluster, dirs, interrupt)
}

/// Returns how many rated games were already there, and the cluster if anything was submitted.
fn submit(
    args: &Args,
    count: u64,
    options: &SbatchOptions,
    tournament: &Tournament,
    dirs: &ShardDirs,
) -> Result<(u64, Option<Cluster>)> {
    if !args.playing.fresh {
        dirs.collect()?;
    }
    let (plan, store, workspace) = args.begin(tournament)?;
    dirs.discard()?;
    let games_before = rated_games(&store, &plan.manifest)?;
    let round = cluster::next_round(&store, &plan.manifest, count)?;
    let shards = cluster::unfinished_shards(&store, &plan.manifest, &round, count)?;
    let needs_training = !cluster::is_trained(&store, &plan.manifest)?;
    if shards.is_empty() && !needs_training {
        return Ok((games_before, None));
    }
    dirs.deal(&store, &round, &shards)?;
    // From here on the stores are the jobs'. The work folder goes while the store holds the lock.
    drop((workspace, store));
    // Any other seed reaches the shards in their stores, where no list of processes shows it.
    let seed = args.playing.seed.as_ref().map(|seed| format!("--seed={seed}"));
    let dialogue = args.playing.log_dialogue.then(|| "--log-dialogue".to_owned());
    let pinning = args.playing.pin_cores.then(|| "--pin-cores".to_owned());
    let job_options = JobOptions {
        file: tournament.file.clone(),
        run_arguments: seed.into_iter().chain(dialogue).chain(pinning).collect(),
        jobs: args.playing.jobs,
        throttle: args.slurm.throttle,
        sbatch_words: options.words.clone(),
    };
    let relay = Relay::first(round, shards, job_options, &plan.manifest);
    let (cluster, jobs) = relay.submit(&options.cluster, dirs, needs_training)?;
    note(&format!("Slurm: submitted {jobs}."));
    Ok((games_before, Some(cluster)))
}

/// Waits for the jobs to end. `Some` means that the command ends before they do.
fn follow(
    args: &Args,
    cluster: &Cluster,
    dirs: &ShardDirs,
    interrupt: &Interrupt,
) -> Result<Option<Exit>> {
    let (start, mut shown) = (Instant::now(), String::new());
    interrupt.defer(|is_interrupted| {
        loop {
            let queued = look(cluster, dirs)?;
            if queued.is_empty() {
                return Ok(None);
            }
            let status = round_in_words(dirs) + &queued.status();
            if shown != status {
                shown = status;
                note(&format!("Slurm: {shown}"));
            }
            // The controller serves a whole cluster, so a long run asks it seldom.
            let pause =
                (start.elapsed() / 20).clamp(Duration::from_secs(1), Duration::from_secs(60));
            if args.slurm.detach || !sleep(pause, is_interrupted) {
                let cancel = queued.cancel_command(cluster);
                note(&format!(
                    "The jobs go on. Run again to follow them, or stop them with: {cancel}"
                ));
                return Ok(Some(if args.slurm.detach { Exit::Done } else { Exit::Interrupted }));
            }
        }
    })
}

fn round_in_words(dirs: &ShardDirs) -> String {
    let words = |relay: Relay| match relay.round.end() {
        0 => format!("round {}: ", relay.number),
        end => format!("round {}, up to game {}: ", relay.number, grouped(end)),
    };
    Relay::recorded(dirs).ok().flatten().map(words).unwrap_or_default()
}

fn look(cluster: &Cluster, dirs: &ShardDirs) -> Result<Queued> {
    for _ in 1..MAX_FAILED_LOOKS {
        match Queued::look(cluster, dirs) {
            Ok(queued) => return Ok(queued),
            Err(_) => std::thread::sleep(Duration::from_secs(1)),
        }
    }
    Queued::look(cluster, dirs).context("the jobs go on unwatched: run again to follow them")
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
    // No job is left. A record that stays costs the next run only one look at the queue.
    let _ = std::fs::remove_file(Cluster::record_file(dirs));
    // The merge job has done this, unless it was cancelled too.
    let store = dirs.collect()?;
    let manifest = store.manifest()?;
    let rated_games = rated_games(&store, &manifest)?.saturating_sub(games_before);
    let exit = args.conclude(&store, &manifest, &Outcome { rated_games, was_interrupted: false });
    let has_rounds_left = manifest.events.iter().any(EventPlan::has_rounds_left);
    if !has_rounds_left
        && cluster::unfinished_shards(&store, &manifest, &Round::default(), count)?.is_empty()
    {
        return exit;
    }
    let round = Relay::recorded(dirs)?.map(|relay| relay.round).unwrap_or_default();
    let unfinished = match &cluster::unfinished_shards(&store, &manifest, &round, count)?[..] {
        [] => "the merge job".to_owned(),
        shards => cluster::listed(shards),
    };
    note(&format!(
        "error: {unfinished} did not finish. The jobs' output in {} says why. The games so far \
         are stored: run the same command to submit the rest",
        dirs.dir().display()
    ));
    Ok(Exit::Failed)
}

fn rated_games(store: &Store, manifest: &Manifest) -> Result<u64> {
    let stored = |key| Ok(store.spans(key)?.iter().map(|span| span.end - span.start).sum::<u64>());
    let matches = manifest.events.iter().flat_map(|event| &event.matches);
    matches.map(|pairing| stored(&pairing.plan.key)).sum()
}
