//! `arena agent tictactoe-td ...`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use arena_sdk::anyhow::Context;
use arena_sdk::games::tictactoe::{Cell, TicTacToe};
use arena_sdk::games::{Game, NoOptions};
use arena_sdk::{Result, Seat};
use clap::{Args, Parser};

use crate::audit::audit;
use crate::board::CELLS;
use crate::experiment;
use crate::table::Table;

/// Looks into the tic-tac-toe learner.
#[derive(Parser)]
#[command(bin_name = "arena agent tictactoe-td")]
enum Command {
    /// Print what a saved learner knows, and walk every opposing line to see if it can lose
    Show {
        /// The agent's `state` folder
        state: PathBuf,
    },
    /// Measure the games and the time that learning takes with and without symmetries
    Symmetry(Runs),
    /// Measure exactly how well it plays after self-play, and after training against random
    Strength(Runs),
}

#[derive(Args)]
struct Runs {
    /// Training runs of each kind
    #[arg(long, default_value_t = 30, value_parser = clap::value_parser!(u32).range(2..))]
    runs: u32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(args: &[String]) -> Result<u8> {
    let text = match Command::try_parse_from(args).unwrap_or_else(|usage| usage.exit()) {
        Command::Show { state } => show(&state)?,
        Command::Symmetry(Runs { runs, seed }) => experiment::symmetry(runs, seed),
        Command::Strength(Runs { runs, seed }) => experiment::strength(runs, seed),
    };
    // A closed pipe is the reader's choice.
    _ = io::stdout().write_all(text.as_bytes());
    Ok(0)
}

fn show(state: &Path) -> Result<String> {
    let table = Table::load(state)?.with_context(|| {
        format!("{} holds nothing learned: name a trained agent's `state` folder", state.display())
    })?;
    let seats = Seat::BOTH.map(|seat| {
        let audit = audit(&table, seat);
        format!(
            "As {}: loses {} lines. Against random it wins {:.2}% and loses {:.2}%\n",
            TicTacToe::FACTS.seat_names[seat.index()],
            audit.lost_lines,
            100.0 * audit.win_chance,
            100.0 * audit.loss_chance
        )
    });
    Ok(format!(
        "{} games, {} boards, symmetry {}\n\nValues of the first move:\n{}\n{}",
        table.games,
        table.known().count(),
        if table.symmetry { "on" } else { "off" },
        value_grid(&table, TicTacToe::start(NoOptions)),
        seats.concat()
    ))
}

/// The board, with each free cell's value in it.
pub fn value_grid(table: &Table, game: TicTacToe) -> String {
    let label = |cell| match game.owner(cell) {
        Some(seat) => format!("{:^6}", TicTacToe::FACTS.seat_names[seat.index()]),
        None => format!("{:+6.2}", table.entry(game, cell).value),
    };
    let labels: Vec<String> = (0..CELLS).filter_map(Cell::new).map(label).collect();
    labels.chunks(3).map(|row| row.join(" ").trim_end().to_owned() + "\n").collect()
}
