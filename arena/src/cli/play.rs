use anyhow::{Context, Result};
use arena_games::{GameSpec, Seat};

use crate::bad_input;
use crate::base::error::Exit;
use crate::config::settings::Seed;
use crate::workshop::play::{Manners, Session};
use crate::workshop::standalone::AgentFlags;

/// Play at the terminal against an agent, or against another person
#[derive(clap::Args)]
#[command(after_help = "Examples:
  arena play tictactoe --against minimax --seat second
  arena play go:size=9 --against mcts --param simulations=5000
  arena play tictactoe --against tictactoe-td --state memory --games 5
  arena play durak --against human")]
pub struct Args {
    /// A game, with any options: go:size=9,komi=7.5
    game: String,
    /// A plugin's name, a library, a .py, a folder, a command, or `human`
    #[arg(long, value_name = "AGENT")]
    against: String,
    /// Your seat: first, second, random, or its name in the game
    #[arg(long, default_value = "first")]
    seat: String,
    /// How many games to play. The seats swap after each
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// The position to start from, in the game's notation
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
    let game: GameSpec = args.game.parse()?;
    if args.against.eq_ignore_ascii_case("human") {
        if let Some(flag) = args.agent.words().first() {
            return Err(bad_input!("{flag} is for an agent, not for `human`. Remove it"));
        }
        return args.session(game)?.between_people().map(|()| Exit::Done);
    }
    let selection = args.agent.selections(&args.against, Some(&game), "1s")?.swap_remove(0);
    let session = args.session(selection.event.game.clone())?;
    session.against(&selection, &args.against, args.frozen)
}

impl Args {
    fn session(&self, game: GameSpec) -> Result<Session> {
        game.position(self.position.as_deref().unwrap_or("")).context("--position")?;
        Ok(Session {
            seat: self.seat(&game)?,
            games: self.games,
            position: self.position.clone(),
            seed: self.seed.clone().map(Seed).map_or_else(Seed::random, Ok)?,
            manners: Manners { explains: self.explain, reveals: self.reveal },
            game,
        })
    }

    /// `None` is a random seat.
    fn seat(&self, game: &GameSpec) -> Result<Option<Seat>> {
        let names = [["first", "second"], ["0", "1"], game.facts().seat_names];
        let is_named = |seat: &Seat| {
            names.iter().any(|pair| pair[seat.index()].eq_ignore_ascii_case(&self.seat))
        };
        match Seat::BOTH.into_iter().find(is_named) {
            None if !self.seat.eq_ignore_ascii_case("random") => Err(bad_input!(
                "`{}` is no seat. Write first (or 0), second (or 1) or random",
                self.seat
            )),
            seat => Ok(seat),
        }
    }
}
