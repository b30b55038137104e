//! `arena agent durak-search ...`

use std::fs::{self, OpenOptions};
use std::path::PathBuf;

use arena_sdk::Result;
use arena_sdk::anyhow::Context;
use clap::{Parser, value_parser};

use crate::training::train;

/// Makes the weights that are compiled into the searching Durak player.
#[derive(Parser)]
#[command(bin_name = "arena agent durak-search")]
enum Command {
    /// Learn the networks by self-play. The defaults give the weights that ship
    Train {
        /// Where to write the weights
        file: PathBuf,
        /// How many games to learn from
        #[arg(long, default_value_t = 1_000_000, value_parser = value_parser!(u32).range(1..))]
        games: u32,
        /// Decides the first weights and the deals
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
}

pub fn run(args: &[String]) -> Result<u8> {
    let Command::Train { file, games, seed } =
        Command::try_parse_from(args).unwrap_or_else(|usage| usage.exit());
    let unwritable =
        || format!("cannot write {}: name a file in a folder of yours", file.display());
    // A wrong path should not cost minutes of training, nor an interrupted run the old weights.
    OpenOptions::new().create(true).append(true).open(&file).with_context(unwritable)?;
    fs::write(&file, train(games, seed).into_bytes()).with_context(unwritable)?;
    println!("Wrote the weights from {games} games to {}.", file.display());
    Ok(0)
}
