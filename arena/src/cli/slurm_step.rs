//! What Slurm jobs do besides `arena run`.

use std::path::PathBuf;

use anyhow::Result;

use crate::base::error::Exit;
use crate::base::output::note;
use crate::report::tables::Format;
use crate::run::cluster::ShardDirs;
use crate::run::cluster::slurm::{Cluster, Relay};

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_enum)]
    step: Step,
    results: PathBuf,
    /// The number of the round that is collected, if the jobs play in rounds.
    #[arg(long)]
    round: Option<u64>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Step {
    /// Hand the trained states to the shards.
    Deal,
    /// Merge the shards, report, and submit any next round.
    Collect,
}

pub fn run(args: &Args) -> Result<Exit> {
    let dirs = ShardDirs::of(&args.results);
    match args.step {
        Step::Deal => dirs.deal_again()?,
        Step::Collect => collect(&dirs, args.round)?,
    }
    Ok(Exit::Done)
}

fn collect(dirs: &ShardDirs, round: Option<u64>) -> Result<()> {
    let relay = round.map(|_| Relay::read(&Relay::file(dirs))).transpose()?;
    if relay.as_ref().map(|relay| relay.number) != round {
        // This job was requeued after it had done its work, and the stores are the next round's.
        return Ok(());
    }
    let store = dirs.collect()?;
    let next = relay.map(|relay| relay.deal_next(&store, dirs)).transpose()?.flatten();
    super::merge::report(&store, &store.manifest()?, Format::Table, Default::default())?;
    drop(store);
    if let Some(next) = next {
        // This job is still in the queue, so a command that follows it never finds that empty.
        let (_, jobs) = next.submit(&Cluster::recorded(dirs)?.unwrap_or_default(), dirs, false)?;
        note(&format!("Slurm: for round {}, submitted {jobs}.", next.number));
    }
    Ok(())
}
