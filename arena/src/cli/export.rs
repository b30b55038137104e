use std::path::PathBuf;

use anyhow::Result;

use crate::base::error::Exit;
use crate::base::output::{print_with, warn};
use crate::report::export::{self, Filter, Format};
use crate::store::Store;
use crate::store::manifest::EventPlan;

/// Write stored games as JSON Lines, CSV, PGN (chess, xiangqi) or SGF (Go)
#[derive(clap::Args)]
#[command(after_help = "Examples:
  arena export results/tournament --agent mcts --result loss
  arena export results/chess-new-vs-old --format pgn > games.pgn")]
pub struct Args {
    /// A results folder
    dir: PathBuf,
    #[arg(long, value_enum, ignore_case = true, default_value = "jsonl")]
    format: Format,
    #[command(flatten)]
    filter: Filter,
}

pub fn run(args: &Args) -> Result<Exit> {
    let store = Store::open(&args.dir)?;
    let manifest = store.manifest()?;
    for EventPlan { settings, .. } in &manifest.events {
        if !settings.game.is_built_in() && settings.outside.is_none() {
            let game = settings.game.name();
            warn(&format!("this arena lacks the game `{game}`, so its moves are given as codes"));
        }
    }
    print_with(|out| {
        if export::write(&store, &manifest, &args.filter, args.format, out)? == 0 {
            warn("no stored game passes the filters");
        }
        Ok(())
    })?;
    Ok(Exit::Done)
}
