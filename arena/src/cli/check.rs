use std::path::Path;

use anyhow::{Context, Result};

use super::Kind;
use crate::bad_input;
use crate::base::error::Exit;
use crate::base::output::{print, warn};
use crate::base::text::shell_line;
use crate::config::settings::{EventSettings, Opening, Seed};
use crate::play::rules::State;
use crate::run::plan::Plan;
use crate::run::roster;
use crate::store::workspace::Workspace;
use crate::workshop::check::{self, GameOptions, Options};
use crate::workshop::standalone::{self, AgentFlags};

/// Check an agent or a game for faults, or a tournament file and print its plan. Nothing is rated
#[derive(clap::Args)]
#[command(after_help = "Examples:
  arena check tournament.yaml
  arena check ./libmine.so
  arena check nim.py --kind game
  arena check bot.py --game durak --param depth=3
  arena check \"gnugo --mode gtp --max-level 0\" --protocol gtp
  gdb --args arena check ./mine.so --debug")]
pub struct Args {
    /// A tournament file, or an agent: a plugin's name, a library, a .py, a folder or a command
    #[arg(value_name = "FILE-OR-PLUGIN", required = true)]
    words: Vec<String>,
    /// What the file or command is
    #[arg(long, value_enum, ignore_case = true, default_value = "agent")]
    kind: Kind,
    /// The game to check it at [default: each that it plays]
    #[arg(long)]
    game: Option<String>,
    /// How many games to play [default: 20, or 100 to check a game; fewer if they are long]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=100_000))]
    games: Option<u64>,
    /// Start every game from this position, in the game's notation
    #[arg(long, value_name = "P", requires = "game")]
    position: Option<String>,
    /// Start every game after these moves, such as those of a game that it lost
    #[arg(long, value_name = "MOVES", requires = "game")]
    moves: Option<String>,
    /// A number or text that decides the games
    #[arg(long, value_name = "N", default_value = "1", allow_negative_numbers = true)]
    seed: String,
    /// It thinks by the clock, so don't expect it to repeat itself
    #[arg(long)]
    goes_by_clock: bool,
    /// Only play the games, with the clock off, where gdb or pdb can reach the agent
    #[arg(long)]
    debug: bool,
    #[command(flatten)]
    agent: AgentFlags,
}

pub fn run(args: &Args) -> Result<Exit> {
    let target = match &args.words[..] {
        [word] => word.clone(),
        words => shell_line(words),
    };
    let path = Path::new(&target);
    let has_ending = |ending| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending));
    let is_yaml = ["yaml", "yml", "json"].into_iter().any(has_ending);
    let is_command = target.contains(' ') && !path.exists();
    standalone::with_workspace(|workspace| {
        if args.kind == Kind::Game {
            args.check_game(&target, workspace)
        } else if is_yaml && !is_command {
            args.check_file(path, workspace)
        } else {
            args.check_agent(&target, workspace)
        }
    })
}

impl Args {
    fn check_agent(&self, agent: &str, workspace: &Workspace) -> Result<Exit> {
        let selections = self.agent.selections(agent, self.game.as_deref(), "100ms")?;
        let mut command = ["arena", "check", agent].map(String::from).to_vec();
        command.extend(self.agent.words());
        command.extend(self.goes_by_clock.then(|| "--goes-by-clock".to_owned()));
        for (flag, value) in [("--position", &self.position), ("--moves", &self.moves)] {
            command.extend(value.iter().flat_map(|value| [flag.to_owned(), value.clone()]));
        }
        let options = Options {
            agent: agent.to_owned(),
            command,
            seed: Seed(self.seed.clone()),
            games: self.games,
            start: self.start(&selections[0].event, workspace)?,
            goes_by_clock: self.goes_by_clock,
            debug: self.debug,
        };
        check::check_agent(&selections, &options, workspace)
    }

    fn start(&self, event: &EventSettings, workspace: &Workspace) -> Result<Option<Opening>> {
        if self.position.is_none() && self.moves.is_none() {
            return Ok(None);
        }
        let position = self.position.clone().unwrap_or_default();
        let game = roster::game::load(&mut event.clone(), workspace, None)?.0.isolated();
        let mut reached = State::new(&game, &position).context("--position")?;
        let moves = reached.play_line(self.moves.as_deref().unwrap_or("")).context("--moves")?;
        if reached.to_move().is_none() {
            return Err(bad_input!("the game is over in that position. Start from an earlier one"));
        }
        Ok(Some(Opening { position, moves }))
    }

    fn check_game(&self, target: &str, workspace: &Workspace) -> Result<Exit> {
        let has_values = self.game.is_some() || !self.agent.words().is_empty();
        if has_values || self.debug || self.goes_by_clock {
            return Err(bad_input!(
                "a game is checked with only --games and --seed. Its options follow its name, as in \
                 nim.py:stones=5"
            ));
        }
        let mut command = ["arena", "check", target, "--kind", "game"].map(String::from).to_vec();
        command.extend(self.games.iter().map(|games| format!("--games={games}")));
        command.extend((self.seed != "1").then(|| format!("--seed={}", self.seed)));
        let options = GameOptions { seed: Seed(self.seed.clone()), games: self.games, command };
        check::check_games(target, &options, workspace)
    }

    fn check_file(&self, path: &Path, workspace: &Workspace) -> Result<Exit> {
        let has_values =
            self.game.is_some() || self.games.is_some() || !self.agent.words().is_empty();
        if has_values || self.debug || self.goes_by_clock {
            return Err(bad_input!(
                "these flags are for an agent. To check one of this file's: arena check NAME --from {}",
                path.display()
            ));
        }
        let draft = crate::config::read_file(path)?;
        let search = super::tune::as_tournament(&draft)?;
        let tournament = search.map_or_else(|| roster::complete(draft), Ok)?;
        let fields = roster::resolve(&tournament, workspace, false)?;
        let seed = tournament.seed.clone().map_or_else(Seed::random, Ok)?;
        let plan = Plan::new(&tournament, &fields, seed, workspace, None)?;
        super::run::warnings(&plan).iter().for_each(|warning| warn(warning));
        print(&check::outline(&plan.manifest))?;
        Ok(Exit::Done)
    }
}
