//! What Slurm jobs do besides `arena run`.

use std::path::PathBuf;

use anyhow::Result;

use crate::cluster::Depot;
use crate::error::Exit;
use crate::tables::Format;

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
    let depot = Depot::of(&args.results);
    match args.step {
        Step::Deal => depot.deal_again()?,
        Step::Collect => {
            let store = depot.collect()?;
            super::merge::report(&store, &store.manifest()?, Format::Table, Default::default())?;
        }
    }
    Ok(Exit::Done)
}
