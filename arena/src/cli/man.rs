use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::CommandFactory;

use super::Cli;
use crate::base::error::Exit;

/// Write the man pages into a folder
#[derive(clap::Args)]
#[command(after_help = "Example:\n  arena man ~/.local/share/man/man1")]
pub struct Args {
    /// The folder, which is made if it is missing
    dir: PathBuf,
}

pub fn run(args: &Args) -> Result<Exit> {
    std::fs::create_dir_all(&args.dir)
        .and_then(|()| clap_mangen::generate_to(Cli::command(), &args.dir))
        .with_context(|| format!("writing the man pages into {}", args.dir.display()))?;
    Ok(Exit::Done)
}
