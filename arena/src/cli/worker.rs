use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::base::error::Exit;

/// A worker of `arena run`
#[derive(clap::Args)]
pub struct Args {
    dir: PathBuf,
    /// The cores that it and its agents are kept on
    cores: Vec<usize>,
}

pub fn run(args: &Args) -> Result<Exit> {
    if !args.cores.is_empty() {
        crate::os::pin_to(&args.cores).context("cannot pin a worker to its cores")?;
    }
    crate::run::worker::serve(&args.dir).map(|()| Exit::Done)
}
