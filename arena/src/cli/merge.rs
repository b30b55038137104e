use std::path::PathBuf;

use anyhow::Result;

use super::report::Output;
use crate::base::error::Exit;
use crate::base::output::{note, warn};
use crate::report::tables::{Format, Table};
use crate::run::cluster;
use crate::store::Store;
use crate::store::manifest::Manifest;

/// Join the shards of a tournament into the results of a single run
#[derive(clap::Args)]
#[command(after_help = "Example:\n  arena run t.yaml --seed 1 --shard 0/2 --out part-0\n  \
    arena run t.yaml --seed 1 --shard 1/2 --out part-1\n  arena merge part-0 part-1 --out results/t")]
pub struct Args {
    /// The shards' results folders. They are left as they are
    #[arg(required = true, value_name = "DIR")]
    parts: Vec<PathBuf>,
    /// The folder to merge into. Games that it already has stay
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[arg(long, value_enum, ignore_case = true, default_value = "table")]
    format: Format,
    /// The table that CSV holds
    #[arg(long, value_enum, ignore_case = true, default_value = "standings")]
    table: Table,
}

pub fn run(args: &Args) -> Result<Exit> {
    let merged = cluster::merge(&args.parts, &args.out)?;
    for learner in &merged.diverged {
        warn(&format!(
            "the shards trained `{learner}` into different states, so its games may be those of \
             several agents. Train once with --train-only, and start each shard from a copy of \
             that results folder"
        ));
    }
    let printed = report(&merged.store, &merged.manifest, args.format, args.table);
    if merged.missing.is_empty() {
        return printed.map(|()| Exit::Done);
    }
    note(&format!(
        "error: games of {} are missing, so the results are provisional. Play them with \
         `arena run FILE --shard I/N`, and merge again",
        cluster::listed(&merged.missing)
    ));
    Ok(Exit::Failed)
}

/// Writes the page and prints the tables.
pub(super) fn report(
    store: &Store,
    manifest: &Manifest,
    format: Format,
    table: Table,
) -> Result<()> {
    let mut manifest = manifest.clone();
    let report = Output::Tables(format).judge(store, &mut manifest, table)?;
    super::report::publish(store, &manifest, &report, format, table)
}
