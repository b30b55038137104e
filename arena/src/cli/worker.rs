use std::path::PathBuf;

use anyhow::Result;

use crate::base::error::Exit;

/// A worker of `arena run`
#[derive(clap::Args)]
pub struct Args {
    dir: PathBuf,
}

pub fn run(args: &Args) -> Result<Exit> {
    crate::run::worker::serve(&args.dir).map(|()| Exit::Done)
}
