use std::path::PathBuf;

use anyhow::Result;

use super::Kind;
use crate::bad_input;
use crate::base::error::Exit;
use crate::base::output::print;
use crate::base::text::shell_line;
use crate::config;
use crate::play::Game;
use crate::run::roster;
use crate::workshop::scaffold::{GameProject, Language, Project};
use crate::workshop::standalone::with_game;

/// Write a working agent or game, and a tournament for it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  arena new mybot --lang python --game quarto
  arena new mygame --lang python --kind game")]
pub struct Args {
    /// The project's folder, after which the agent or the game is named
    dir: PathBuf,
    #[arg(long, value_enum, ignore_case = true)]
    lang: Language,
    /// The agent's game, with any options: go:size=9,komi=7.5 or ./nim.py:stones=21
    #[arg(long)]
    game: Option<String>,
    #[arg(long, value_enum, ignore_case = true, default_value = "agent")]
    kind: Kind,
}

pub fn run(args: &Args) -> Result<Exit> {
    match (args.kind, &args.game) {
        (Kind::Agent, Some(game)) => new_agent(args, game),
        (Kind::Game, None) => new_game(args),
        (Kind::Agent, None) => Err(bad_input!(
            "an agent needs a game, as in --game quarto. To write a game instead, add --kind game"
        )),
        (Kind::Game, Some(_)) => {
            Err(bad_input!("--game is for an agent. A new game is named after its folder"))
        }
    }
}

fn new_game(args: &Args) -> Result<Exit> {
    let project = GameProject::new(&args.dir, args.lang);
    project.write(&args.dir)?;
    let product = project.product();
    print(&format!(
        "Wrote a game, which starts out as Nim. Its rules are {}. Next:\n\n  {}\n\n\
         To check it for faults, or to play it:\n\n  \
         arena check {product} --kind game\n  arena play ./{product} --against mcts\n",
        args.dir.join(project.source()).display(),
        first_commands(args),
    ))?;
    Ok(Exit::Done)
}

fn first_commands(args: &Args) -> String {
    let mut commands = vec![shell_line(&["cd", &args.dir.to_string_lossy()])];
    commands.extend(args.lang.build_command().map(str::to_owned));
    commands.push("arena run tournament.yaml".to_owned());
    commands.join("\n  ")
}

fn new_agent(args: &Args, game: &str) -> Result<Exit> {
    let event = config::event_for(game)?;
    let typed = roster::game::typed_in(&event, &std::path::absolute(&args.dir)?);
    with_game(event, |game, _| write_agent(args, &Game { typed, ..game.clone() }))
}

fn write_agent(args: &Args, game: &Game) -> Result<Exit> {
    let project = Project::new(&args.dir, args.lang, game.clone());
    project.write(&args.dir)?;

    let (product, spec) = (project.product(), shell_line(&[&game.typed]));
    print(&format!(
        "Wrote an agent for {}. Its code is {}. Next:\n\n  {}\n\n\
         To check it for faults, or to play against it:\n\n  \
         arena check {product} --game {spec}\n  arena play {spec} --against {product}\n",
        game.info.title,
        args.dir.join(project.source()).display(),
        first_commands(args),
    ))?;
    Ok(Exit::Done)
}
