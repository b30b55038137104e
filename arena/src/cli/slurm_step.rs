//! What Slurm jobs do besides `arena run`.

use std::path::PathBuf;

use anyhow::Result;

use crate::base::error::Exit;
use crate::report::tables::Format;
use crate::run::cluster::ShardDirs;

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_enum)]
    step: Step,
    results: PathBuf,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Step {
    /// Hand the trained states to the shards.
    Deal,
    /// Merge the shards and report.
    Collect,
}

pub fn run(args: &Args) -> Result<Exit> {
    let dirs = ShardDirs::of(&args.results);
    match args.step {
        Step::Deal => dirs.deal_again()?,
        Step::Collect => {
            let store = dirs.collect()?;
            super::merge::report(&store, &store.manifest()?, Format::Table, Default::default())?;
        }
    }
    Ok(Exit::Done)
}
