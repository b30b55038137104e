use std::path::PathBuf;

use anyhow::Result;

use crate::bad_input;
use crate::base::error::Exit;
use crate::config::Family;
use crate::config::settings::{Protocol, Ranks, Seed};
use crate::workshop::engine::{self, Session};
use crate::workshop::standalone::{AgentFlags, Standalone, with_workspace};

/// Serve an agent as an engine for other programs, over UCI, UCCI or GTP
#[derive(clap::Args)]
#[command(after_help = "Examples:
  arena engine mcts --game chess --protocol uci --param simulations=2000
  arena engine xiangqi-database --game xiangqi --protocol ucci --state memory
  arena engine go-patterns --game go --protocol gtp")]
pub struct Args {
    /// A plugin's name, a library, a .py, a folder or a script's command
    agent: String,
    /// The game, with any options
    #[arg(long)]
    game: String,
    /// What to speak [default: gtp for Go, else uci]
    #[arg(long, ignore_case = true, value_parser = ["uci", "ucci", "gtp"])]
    protocol: Option<String>,
    /// One of its settings. May be given several times
    #[arg(long, value_name = "NAME=VALUE")]
    param: Vec<String>,
    /// The folder of what it has learned, which is only read
    #[arg(long, value_name = "DIR")]
    state: Option<String>,
    /// Its time for a move when it is told no clock [default: 10s]
    #[arg(long)]
    time: Option<String>,
    /// Take the agent of that name from a tournament file, with all its settings
    #[arg(long, value_name = "FILE", conflicts_with_all = ["param", "state", "time"])]
    from: Option<PathBuf>,
    /// A number or text that decides its choices, as a tournament's seed does
    #[arg(long, value_name = "N", default_value = "1", allow_negative_numbers = true)]
    seed: String,
    /// How to number xiangqi's ranks
    #[arg(long, default_value = "0-9", value_parser = ["0-9", "1-10"])]
    ranks: String,
}

pub fn run(args: &Args) -> Result<Exit> {
    let flags = AgentFlags::of_plugin(
        args.param.clone(),
        args.state.clone(),
        args.time.clone(),
        args.from.clone(),
    );
    let selection = flags.selections(&args.agent, Some(&args.game), "1s")?.swap_remove(0);
    let game = &selection.event.game;
    let usual = if Family::Stones.has(game) { "gtp" } else { "uci" };
    let name = args.protocol.as_deref().unwrap_or(usual).to_lowercase();
    let protocol: Protocol = serde_json::from_value(name.as_str().into())?;
    if let Some(family) = Family::of(protocol).filter(|family| !family.has(game)) {
        return Err(bad_input!(
            "{} is for {}, and not for {}. Change --game or --protocol",
            name.to_uppercase(),
            family.names(),
            game.name()
        ));
    }
    let ranks: Ranks = serde_json::from_value(args.ranks.as_str().into())?;
    with_workspace(|workspace| {
        let agent =
            Standalone::admit(&selection, workspace).map_err(|why| why.into_error(&args.agent))?;
        let session = Session::new(agent, Seed(args.seed.clone()))?;
        engine::serve(session, protocol, ranks).map(|()| Exit::Done)
    })
}
