use std::path::PathBuf;

use anyhow::Result;
use arena_games::GameSpec;

use crate::base::error::Exit;
use crate::base::output::print;
use crate::base::text::shell_line;
use crate::workshop::scaffold::{Language, Project};

/// Write a working agent, and a tournament for it against `random`
#[derive(clap::Args)]
#[command(after_help = "Example:\n  arena new mybot --lang python --game quarto")]
pub struct Args {
    /// The project's folder, after which the agent is named
    dir: PathBuf,
    #[arg(long, value_enum, ignore_case = true)]
    lang: Language,
    /// A game, with any options: go:size=9,komi=7.5
    #[arg(long)]
    game: String,
}

pub fn run(args: &Args) -> Result<Exit> {
    let game: GameSpec = args.game.parse()?;
    let project = Project::new(&args.dir, args.lang, game.clone());
    project.write(&args.dir)?;

    let (product, spec) = (project.product(), game.brief());
    let mut commands = vec![shell_line(&["cd", &args.dir.to_string_lossy()])];
    commands.extend(project.build_command().map(str::to_owned));
    commands.push("arena run tournament.yaml".to_owned());
    print(&format!(
        "Wrote an agent for {}. Its code is {}. Next:\n\n  {}\n\n\
         To check it for faults, or to play against it:\n\n  \
         arena check {product} --game {spec}\n  arena play {spec} --against {product}\n",
        game.facts().title,
        args.dir.join(project.source()).display(),
        commands.join("\n  "),
    ))?;
    Ok(Exit::Done)
}
