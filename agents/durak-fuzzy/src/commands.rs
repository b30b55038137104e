//! `arena agent durak-fuzzy ...`

use std::io::{self, Write};
use std::path::PathBuf;

use arena_sdk::Result;
use arena_sdk::anyhow::Context;
use clap::{Args, Parser, value_parser};

use crate::learning::Learned;
use crate::model::Model;
use crate::{experiment, show};

/// Looks into the fuzzy Durak player.
#[derive(Parser)]
#[command(bin_name = "arena agent durak-fuzzy")]
enum Command {
    /// Print the scale of card values, and the changes that learning kept
    Show(Source),
    /// Print the values, membership functions and rule tables as YAML for `params`
    Params(Source),
    /// Step through a game against the unchanged player, with the reasoning for each move
    Game {
        #[command(flatten)]
        source: Source,
        /// Picks the deal
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// Repeat the paper's table of periods, and measure the players that its rule produces
    Periods {
        /// Training runs for each period length
        #[arg(long, default_value_t = 200, value_parser = value_parser!(u32).range(2..))]
        runs: u32,
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
}

#[derive(Args)]
struct Source {
    /// A trained agent's `state` folder. Without it, the untrained player
    state: Option<PathBuf>,
}

impl Source {
    fn load(self) -> Result<Learned> {
        let Some(dir) = self.state else { return Ok(Learned::new(Model::default())) };
        Learned::load(&dir)?.with_context(|| {
            format!("{} has no saved player: name a trained agent's `state` folder", dir.display())
        })
    }
}

pub fn run(args: &[String]) -> Result<u8> {
    let text = match Command::try_parse_from(args).unwrap_or_else(|usage| usage.exit()) {
        Command::Show(source) => show::scale(&source.load()?),
        Command::Params(source) => show::params(&source.load()?.model),
        Command::Game { source, seed } => show::game(&source.load()?, seed),
        Command::Periods { runs, seed } => experiment::periods(runs, seed),
    };
    // A closed pipe is the reader's choice.
    _ = io::stdout().write_all(text.as_bytes());
    Ok(0)
}
