//! `arena agent xiangqi-database ...`

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use arena_sdk::Result;
use arena_sdk::anyhow::{Context, ensure};
use arena_sdk::games::xiangqi::{START_FEN, Xiangqi, notation};
use arena_sdk::games::{Game, NoOptions};
use clap::{Args, Parser};

use crate::database::{self, FILE_NAME};
use crate::knowledge::Knowledge;
use crate::search::Engine;
use crate::value::describe;
use crate::{Settings, report};

/// How many folders deep `show` looks for databases.
const SEARCH_DEPTH: usize = 6;

/// Looks into the xiangqi engine and its database.
#[derive(Parser)]
#[command(bin_name = "arena agent xiangqi-database")]
enum Command {
    /// List the stored positions
    Show {
        /// The agent's `state` folder, or any folder above it
        #[arg(default_value = ".")]
        state: PathBuf,
    },
    /// Search one position and explain the choice
    Search(SearchArgs),
}

#[derive(Args)]
struct SearchArgs {
    /// The position, as FEN
    #[arg(long, default_value = START_FEN, hide_default_value = true)]
    position: String,
    /// Moves to play first, in ICCS, WXF or Chinese notation
    #[arg(long, default_value = "", hide_default_value = true)]
    moves: String,
    /// Plies to search
    #[arg(long)]
    depth: Option<i32>,
    /// Positions to search
    #[arg(long)]
    nodes: Option<u64>,
    /// A `state` folder whose database the search uses
    #[arg(long)]
    state: Option<PathBuf>,
}

pub fn run(args: &[String]) -> Result<u8> {
    let text = match Command::try_parse_from(args).unwrap_or_else(|usage| usage.exit()) {
        Command::Show { state } => show(&state)?,
        Command::Search(args) => search(&args)?,
    };
    // A closed pipe is the reader's choice.
    _ = writeln!(io::stdout(), "{text}");
    Ok(0)
}

fn show(state: &Path) -> Result<String> {
    ensure!(state.exists(), "there is no {}: name the agent's `state` folder", state.display());
    let is_database = state.is_file() && state.ends_with(FILE_NAME);
    let folders =
        state_folders(state.parent().filter(|_| is_database).unwrap_or(state), SEARCH_DEPTH);
    if folders.is_empty() {
        return Ok(format!(
            "No {FILE_NAME} in {}: nothing is stored. An agent with `train` and `state` saves one.",
            state.display()
        ));
    }
    let list = |folder: &PathBuf| {
        let name = folder.join(FILE_NAME).display().to_string();
        Ok(format!("{name}\n{}", listing(&database::load(folder).context(name.clone())?)))
    };
    Ok(folders.iter().map(list).collect::<Result<Vec<_>>>()?.join("\n\n"))
}

/// `folder` if it has a database, or else the folders below it that do.
fn state_folders(folder: &Path, depth: usize) -> Vec<PathBuf> {
    if folder.join(FILE_NAME).is_file() {
        return vec![folder.to_owned()];
    }
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let below =
        entries.filter(|entry| depth > 0 && entry.file_type().is_ok_and(|kind| kind.is_dir()));
    let mut found: Vec<_> =
        below.flat_map(|entry| state_folders(&entry.path(), depth - 1)).collect();
    found.sort();
    found
}

fn listing(knowledge: &Knowledge) -> String {
    let count = |reward| knowledge.games.iter().filter(|game| game.reward == reward).count();
    let mut lines = vec![
        format!(
            "Games: {} ({} won, {} drawn, {} lost)",
            knowledge.games.len(),
            count(1),
            count(0),
            count(-1)
        ),
        format!("Positions: {}", knowledge.lessons.len()),
    ];
    if !knowledge.lessons.is_empty() {
        lines.push(format!("\n Game  {:>19}  Depth  Played  Position", "Value"));
    }
    lines.extend(knowledge.sorted_lessons().into_iter().map(|lesson| {
        let (game, value, depth) = (lesson.game, describe(lesson.value), lesson.depth);
        format!("{game:5}  {value:>19}  {depth:5}  {}    {}", lesson.played, lesson.fen)
    }));
    lines.join("\n")
}

fn search(args: &SearchArgs) -> Result<String> {
    let settings = Settings { depth: args.depth, nodes: args.nodes, ..Settings::default() };
    settings.check()?;
    let mut game = Xiangqi::from_position(NoOptions, &args.position)?;
    for text in args.moves.split_whitespace() {
        game.play(notation::read(game.board(), text)?);
    }
    ensure!(game.status().outcome().is_none(), "this game is over, so there is no move to find");
    if let Some(state) = &args.state {
        ensure!(state.join(FILE_NAME).is_file(), "there is no {FILE_NAME} in {}", state.display());
    }
    let knowledge = args.state.as_deref().map(database::load).transpose()?.unwrap_or_default();
    let (mut engine, started) = (Engine::new(settings.hash), Instant::now());
    let choice = engine.choose(&game, &knowledge.lessons, settings.limits(false));
    let speed = choice.nodes as f64 / started.elapsed().as_secs_f64();
    let explanation = report::explain(&engine, &knowledge, &game, choice);
    Ok(format!("{explanation}\nSpeed: {speed:.0} positions a second"))
}
