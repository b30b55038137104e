use std::fmt::Write;

use anyhow::{Context, Result};
use arena_games::{GameSpec, Outcome, Position, Status};
use serde_json::json;

use super::TextOrJson;
use crate::base::error::Exit;
use crate::base::output::print;
use crate::base::text::grouped;

/// Show a position: its board, legal moves and outcome
#[derive(clap::Args)]
#[command(after_help = "Example:\n  arena rules tictactoe --moves \"5 1 9\" --perft 3")]
pub struct Args {
    /// A game, with any options: go:size=9,komi=7.5
    game: String,
    /// The position to start from, in the game's notation
    #[arg(long, value_name = "P")]
    position: Option<String>,
    /// Moves to play first, with spaces between
    #[arg(long, value_name = "MOVES", default_value = "", hide_default_value = true)]
    moves: String,
    /// Count the lines of N moves from the position
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=200))]
    perft: Option<u32>,
    #[arg(long, value_enum, ignore_case = true, default_value = "text")]
    format: TextOrJson,
}

pub fn run(args: &Args) -> Result<Exit> {
    let game: GameSpec = args.game.parse()?;
    let mut position =
        game.position(args.position.as_deref().unwrap_or("")).context("--position")?;
    position.play_line(&args.moves).context("--moves")?;
    let mut legal = position.move_texts(&position.legal_moves());
    legal.sort();
    let nodes = args.perft.map(|depth| position.perft(depth));
    print(&match args.format {
        TextOrJson::Json => as_json(position.status(), &legal, nodes),
        TextOrJson::Text => as_text(&*position, &legal, nodes)?,
    })?;
    Ok(Exit::Done)
}

fn as_json(status: Status, legal: &[String], nodes: Option<u64>) -> String {
    let mut answer = json!({
        "to_move": status.to_move().map(|seat| seat.index()),
        "legal": legal,
        "outcome": status.outcome().map(Outcome::name),
    });
    if let Some(nodes) = nodes {
        answer["nodes"] = nodes.into();
    }
    format!("{answer}\n")
}

fn as_text(position: &dyn Position, legal: &[String], nodes: Option<u64>) -> Result<String> {
    let seat_name = |seat: arena_games::Seat| position.facts().seat_names[seat.index()];
    let mut text = format!("{}\n\n", position.draw(None).trim_end());
    match position.status() {
        Status::ToMove(seat) => {
            writeln!(text, "To move: {} (seat {})", seat_name(seat), seat.index())?;
            writeln!(text, "Legal moves ({}):", legal.len())?;
            legal.chunks(18).try_for_each(|line| writeln!(text, "  {}", line.join(" ")))?;
        }
        Status::Over(outcome) => match outcome.winner() {
            Some(seat) => {
                writeln!(text, "Game over: {} (seat {}) won", seat_name(seat), seat.index())?
            }
            None => writeln!(text, "Game over: a draw")?,
        },
    }
    if let Some(nodes) = nodes {
        writeln!(text, "Perft: {}", grouped(nodes))?;
    }
    Ok(text)
}
