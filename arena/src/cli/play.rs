use anyhow::{Context, Result};

use crate::base::error::Exit;
use crate::config::settings::Seed;
use crate::play::Game;
use crate::play::rules::State;
use crate::report::replay::seats;
use crate::workshop::play::{CtrlC, Manners, Session};
use crate::workshop::standalone::{AgentFlags, with_game};
use crate::{bad_input, config};

/// Play at the terminal against an agent, or against another person
#[derive(clap::Args)]
#[command(after_help = "Examples:
  arena play tictactoe --against minimax --seat second
  arena play go:size=9 --against mcts --param simulations=5000
  arena play tictactoe --against tictactoe-td --state memory --games 5
  arena play durak --against human")]
pub struct Args {
    /// A game, with any options: go:size=9,komi=7.5 or ./nim.py:stones=21
    game: String,
    /// A plugin's name, a library, a .py, a folder, a command, or `human`. It takes all other seats
    #[arg(long, value_name = "AGENT")]
    against: String,
    /// Your seat: first, second and so on, its number from 0, its name in the game, or random
    #[arg(long, default_value = "first")]
    seat: String,
    /// How many games to play. You move on one seat after each
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// The position to start from, in the game's notation. For a game from outside, a seed
    #[arg(long, value_name = "P")]
    position: Option<String>,
    /// A number or text that decides the deals and the agent's choices [default: random]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<String>,
    /// Show the agent's reasoning after each of its moves
    #[arg(long)]
    explain: bool,
    /// Play with open cards, which also lets the agent give its reasoning at once
    #[arg(long)]
    reveal: bool,
    /// Leave the agent's state as it is
    #[arg(long)]
    frozen: bool,
    #[command(flatten)]
    agent: AgentFlags,
}

pub fn run(args: &Args) -> Result<Exit> {
    if args.against.eq_ignore_ascii_case("human") {
        let event = config::event_for(&args.game)?;
        if let Some(flag) = args.agent.words().first() {
            return Err(bad_input!("{flag} is for an agent, not for `human`. Remove it"));
        }
        return with_game(event, |game, _| exit(args.session(game)?.between_people()));
    }
    let selection = args.agent.selections(&args.against, Some(&args.game), "1s")?.swap_remove(0);
    with_game(selection.event.clone(), |game, workspace| {
        let session = args.session(game)?;
        exit(session.against(&selection, &args.against, args.frozen, workspace))
    })
}

fn exit(played: Result<()>) -> Result<Exit> {
    match played {
        Err(error) if error.is::<CtrlC>() => Ok(Exit::Interrupted),
        played => played.map(|()| Exit::Done),
    }
}

impl Args {
    fn session(&self, game: &Game) -> Result<Session> {
        if let Some(position) = &self.position {
            State::new(game, position).context("--position")?;
        }
        let is_chosen = !self.seat.eq_ignore_ascii_case("random");
        Ok(Session {
            game: game.clone(),
            seat: is_chosen.then(|| seats::named(&self.seat, &game.info.seat_names)).transpose()?,
            games: self.games,
            position: self.position.clone(),
            seed: self.seed.clone().map(Seed).map_or_else(Seed::random, Ok)?,
            manners: Manners { explains: self.explain, reveals: self.reveal },
        })
    }
}
