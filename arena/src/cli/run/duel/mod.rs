//! `arena match`: a tournament of two, made from one line and run like any other.

mod rules;

use std::path::Path;

use anyhow::Result;
use serde_json::{Value, json};

use super::flags::{PlayFlags, ResultFlags};
use crate::base::error::{Exit, is_bad_input};
use crate::base::output::print;
use crate::base::text::clipped;
use crate::cli::stats::TestFlags;
use crate::config::Family;
use crate::config::settings::{Entry, Tournament};
use crate::run::roster;
use crate::workshop::standalone::{self, AgentFlags};
use crate::{bad_input, config};
use rules::{Rules, section};

/// An engine uses all the time that it gets, so a file's 10 s a move would take days.
const ENGINE_TIME: &str = "10+0.1";

/// Play a match or an SPRT between two agents, with no tournament file
#[derive(clap::Args)]
#[command(after_help = "Examples:
  arena match connect4 mcts minimax --games 100
  arena match chess ./new ./old --protocol uci --time 10+0.1 --openings book.epd --sprt 0,5
  arena match connect4 mcts mcts --param-a simulations=2000 --print-file > match.yaml")]
#[command(mut_arg("out", |flag| flag.help("The results folder [default: results/GAME-A-vs-B]")))]
#[command(mut_arg("seed", |flag| flag.help(
    "A number or text that decides the games [default: the earlier run's, or a new one]"
)))]
pub struct Args {
    /// The game, with any options, such as go:size=9
    game: String,
    /// The agent whose lead is measured: a plugin's name, a library, a .py, a folder or a command
    a: String,
    /// Its opponent
    b: String,
    /// How many games to play at most [default: 200, or no limit for an SPRT]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// With `decided`, the match ends as soon as a winner can be named [default: fixed]
    #[arg(long, ignore_case = true, value_parser = ["fixed", "decided"], conflicts_with = "sprt")]
    stop: Option<String>,
    /// The clock: 2s a move, 10+0.1, 40/60, or none. Or A's and B's with a comma between
    /// [default: 10s, or 10+0.1 with an engine]
    #[arg(long, value_name = "T", value_delimiter = ',')]
    time: Vec<String>,
    /// What the agents that are programs speak, or A's and B's with a comma between
    #[arg(long, value_name = "P", ignore_case = true, value_delimiter = ',')]
    #[arg(value_parser = ["json", "uci", "ucci", "gtp"])]
    protocol: Vec<String>,
    /// A setting or an engine's option, for both. May be given several times
    #[arg(long, value_name = "NAME=VALUE")]
    param: Vec<String>,
    /// The same for A alone
    #[arg(long, value_name = "NAME=VALUE")]
    param_a: Vec<String>,
    /// The same for B alone
    #[arg(long, value_name = "NAME=VALUE")]
    param_b: Vec<String>,
    /// Each engine searches so many nodes a move, or A's and B's with a comma between
    #[arg(long, value_name = "N", value_delimiter = ',', requires = "protocol")]
    nodes: Vec<u64>,
    /// The same for the depth
    #[arg(long, value_name = "N", value_delimiter = ',', requires = "protocol")]
    depth: Vec<u64>,
    /// What to call the two
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    names: Vec<String>,
    /// Print the match as a tournament file, and play nothing
    #[arg(long)]
    print_file: bool,
    #[command(flatten)]
    playing: PlayFlags,
    #[command(flatten)]
    results: ResultFlags,
    #[command(flatten)]
    test: TestFlags,
    #[command(flatten)]
    rules: Rules,
}

pub fn run(args: &Args) -> Result<Exit> {
    play(args).map_err(|error| match args.missing_protocol().filter(|_| is_bad_input(&error)) {
        Some(advice) => bad_input!("{error:#}\n{advice}"),
        None => error,
    })
}

fn play(args: &Args) -> Result<Exit> {
    let mut keys = args.keys()?;
    let names = args.names(&mut keys)?;
    let title = names.join(" vs ");
    keys["name"] = clipped(&title, 150).into();
    let file = as_file(&keys)?;
    let tournament = read(&file)?;
    if args.print_file {
        return print(&file).map(|()| Exit::Done);
    }
    let game = tournament.events[0].settings.game.name();
    let folder = [game, &names[0], "vs", &names[1]].map(plain).join("-");
    let mut playing = args.playing.clone();
    playing.out.get_or_insert_with(|| Path::new("results").join(folder));
    let run = super::Args { playing, results: args.results.clone(), ..super::Args::default() };
    super::run_tournament(&run, &tournament, &crate::os::Interrupt::install()?)
}

impl Args {
    /// The tournament file, but for its names.
    fn keys(&self) -> Result<Value> {
        if let Some(odd) = self.games.filter(|games| games % 2 == 1)
            && config::event_for(&self.game)?.outside.is_none()
        {
            return Err(bad_input!(
                "--games {odd} is an odd number, but games are played in pairs. Make it even"
            ));
        }
        let agents = [self.entry(0)?, self.entry(1)?];
        let has_limits = !self.nodes.is_empty() || !self.depth.is_empty();
        if has_limits && !agents.iter().any(is_engine) {
            return Err(bad_input!(
                "--nodes and --depth limit engines, and neither agent is one. Give a plugin's own \
                 settings with --param"
            ));
        }
        let is_unlimited = |entry: &Value| is_engine(entry) && entry["limits"].is_null();
        let engine_time = agents.iter().any(is_unlimited).then_some(ENGINE_TIME);
        let time = match &self.time[..] {
            [] => engine_time,
            [both] => Some(both.as_str()),
            _ => None,
        };
        let sprt = self.test.sprt().map(|sprt| json!({"sprt": sprt}));
        let keys = section([
            ("game", Some(config::game_value(&self.game)?)),
            ("games_per_match", self.games.map(Value::from)),
            ("time", time.map(Value::from)),
            ("stop", sprt.or(self.stop.clone().map(Value::from))),
            ("alpha", self.test.alpha().map(Value::from)),
            ("openings", self.rules.openings()),
            ("adjudicate", self.rules.adjudicate()),
            ("seed", self.playing.seed.clone().map(Value::from)),
            ("agents", Some(json!(agents))),
        ]);
        Ok(keys.unwrap_or_default())
    }

    fn entry(&self, side: usize) -> Result<Value> {
        let (agent, own) = [(&self.a, &self.param_a), (&self.b, &self.param_b)][side];
        let protocol = for_side(&self.protocol, side, "protocol")?;
        let protocol = protocol.filter(|_| standalone::is_program(agent));
        let flags = AgentFlags::of_plugin([&self.param[..], own].concat(), None, None, None);
        let mut entry = flags.entry(agent, protocol.map(|name| name.to_lowercase()))?;
        let limits = section([
            ("depth", for_side(&self.depth, side, "depth")?.map(|depth| json!(depth))),
            ("nodes", for_side(&self.nodes, side, "nodes")?.map(|nodes| json!(nodes))),
        ]);
        if let Some(limits) = limits.filter(|_| is_engine(&entry)) {
            entry["limits"] = limits;
        }
        if let Some(time) = for_side(&self.time, side, "time")?.filter(|_| self.time.len() == 2) {
            entry["time"] = json!(time);
        }
        Ok(entry)
    }

    /// Without `--protocol`, an engine is taken for a plugin or a script, and fails as one.
    fn missing_protocol(&self) -> Option<String> {
        let game = config::event_for(&self.game).ok().filter(|_| self.protocol.is_empty())?.game;
        let families = [
            (Family::PiecesWithUcci, "uci or ucci"),
            (Family::Pieces, "uci"),
            (Family::Stones, "gtp"),
        ];
        let (_, protocol) = families.iter().find(|(family, _)| family.has(&game))?;
        let agent = [&self.a, &self.b].into_iter().find(|agent| standalone::is_program(agent))?;
        Some(format!("If `{agent}` is an engine, add --protocol {protocol}."))
    }

    /// The agents' names. They are written into `keys`, unless they are the agents' own.
    fn names(&self, keys: &mut Value) -> Result<[String; 2]> {
        let entries = read(&keys.to_string())?.events.swap_remove(0).entries;
        let own: Vec<String> = entries.iter().filter_map(standalone::name_of).collect();
        let Ok(own) = <[String; 2]>::try_from(own) else {
            return Err(bad_input!(
                "a match has two agents. Name each: a plugin, a file or a command"
            ));
        };
        let typed = [&self.a, &self.b].map(|word| word.trim_start_matches("./").to_owned());
        let is_handy = |word: &String| word.len() <= 24 && !word.contains(' ');
        let names = match &self.names[..] {
            [a, b] if a != b => [a.clone(), b.clone()],
            [] if own[0] != own[1] => return Ok(own),
            [] if typed[0] != typed[1] && typed.iter().all(is_handy) => typed,
            [] => ["a", "b"].map(|side| format!("{}-{side}", own[0])),
            _ => {
                return Err(bad_input!("--names takes two different names, as in --names new,old"));
            }
        };
        for (side, name) in names.iter().enumerate() {
            keys["agents"][side]["name"] = name.as_str().into();
        }
        Ok(names)
    }
}

/// What a flag that takes one value for both agents, or one for each, says of this one.
fn for_side<'a, T>(values: &'a [T], side: usize, flag: &str) -> Result<Option<&'a T>> {
    match values.len() {
        0..=2 => Ok(values.get(side).or(values.first())),
        _ => Err(bad_input!("--{flag} takes one value for both agents, or two: A's and B's")),
    }
}

fn is_engine(entry: &Value) -> bool {
    entry["protocol"].as_str().is_some_and(|protocol| protocol != "json")
}

/// YAML with the title first and the agents last, as people write it.
fn as_file(keys: &Value) -> Result<String> {
    let mut keys: Vec<_> = keys.as_object().into_iter().flatten().collect();
    keys.sort_by_key(|(key, _)| (*key != "name", *key != "game", *key == "agents"));
    keys.into_iter().map(|(key, value)| Ok(serde_yaml::to_string(&json!({key: value}))?)).collect()
}

/// Nobody has seen the file, so no message may name its lines.
fn read(file: &str) -> Result<Tournament> {
    let mut tournament = roster::from_arguments(file)?;
    for event in &mut tournament.events {
        event.place.line = None;
        for entry in &mut event.entries {
            if let Entry::Agent { place, .. } | Entry::Broken { place, .. } = entry {
                place.line = None;
            }
        }
    }
    Ok(tournament)
}

/// A short part of a folder's name.
fn plain(name: &str) -> String {
    let signs = name.chars().take(20);
    signs
        .map(|sign| if sign.is_alphanumeric() || "-_.".contains(sign) { sign } else { '_' })
        .collect()
}
