//! `arena agent solver review`: counts the turns of stored games that gave a result away.

use std::collections::BTreeMap;

use arena_sdk::anyhow::{Context, bail};
use arena_sdk::games::connect4::ConnectFour;
use arena_sdk::games::quarto::Quarto;
use arena_sdk::games::{Game, GameSpec};
use arena_sdk::{Result, Status};
use serde::Deserialize;

use crate::prover::Prover;
use crate::rules::{Solvable, play_text};
use crate::value::Value;

const TABLE_MIB: usize = 256;

/// What it needs of a line of `arena export`.
#[derive(Deserialize)]
struct Record {
    game: String,
    agents: Vec<String>,
    #[serde(default)]
    position: String,
    #[serde(default)]
    opening_plies: usize,
    moves: Vec<String>,
}

/// An agent's turns, by the value before and then by the value after.
type Turns = [[u64; 3]; 3];

pub fn report(jsonl: &str) -> Result<String> {
    let mut by_game: BTreeMap<String, Vec<(usize, Record)>> = BTreeMap::new();
    for (line, at) in jsonl.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()) {
        let record: Record = serde_json::from_str(line).with_context(|| {
            format!("line {at} is not a game as `arena export` writes it in JSON Lines")
        })?;
        by_game.entry(record.game.clone()).or_default().push((at, record));
    }
    let mut tables = Vec::new();
    for (game, records) in &by_game {
        match game.parse::<GameSpec>() {
            Ok(spec) if spec.name() == Quarto::FACTS.name => {
                tables.push(table(&spec, &count::<Quarto>(&spec, records)?));
            }
            Ok(spec) if spec.name() == ConnectFour::FACTS.name => {
                tables.push(table(&spec, &count::<ConnectFour>(&spec, records)?));
            }
            _ => eprintln!("warning: the games of `{game}` are left out, as it is not solved"),
        }
    }
    if tables.is_empty() {
        bail!("there is no game of quarto or connect4 to review");
    }
    Ok(tables.join("\n"))
}

fn count<G: Solvable>(
    spec: &GameSpec,
    records: &[(usize, Record)],
) -> Result<BTreeMap<String, Turns>> {
    let options = GameSpec::options_of::<G>(&spec.to_string())?;
    let starts = |(at, record): &(usize, Record)| {
        turn_starts::<G>(options, record).with_context(|| format!("line {at}"))
    };
    // Every line is checked before the long work begins.
    let games = records.iter().map(starts).collect::<Result<Vec<_>>>()?;
    let mut prover = Prover::<G>::new(options, TABLE_MIB, true)?;
    let mut counts = BTreeMap::<String, Turns>::new();
    for (starts, (_, record)) in games.iter().zip(records) {
        // From the end, as later proofs shorten earlier ones.
        for turn in starts.windows(2).rev() {
            let Status::ToMove(seat) = turn[0].status() else { continue };
            let (after, before) = (prover.value(&turn[1], seat)?, prover.value(&turn[0], seat)?);
            let turns = counts.entry(record.agents[seat.index()].clone()).or_default();
            turns[before as usize][after as usize] += 1;
        }
    }
    Ok(counts)
}

/// The position after the opening, and after each whole turn from there.
fn turn_starts<G: Solvable>(options: G::Options, record: &Record) -> Result<Vec<G>> {
    if record.agents.len() != 2 {
        bail!("`agents` must name two");
    }
    let mut game = match record.position.as_str() {
        "" => G::start(options),
        text => G::from_position(options, text)?,
    };
    let mut starts = vec![game];
    for (mv, played) in record.moves.iter().zip(1..) {
        let before = game.status();
        play_text(&mut game, options, mv)?;
        if played <= record.opening_plies {
            starts[0] = game;
        } else if game.status() != before {
            starts.push(game);
        }
    }
    Ok(starts)
}

fn table(spec: &GameSpec, counts: &BTreeMap<String, Turns>) -> String {
    let title = spec.brief();
    let width = counts.keys().chain([&title]).map(|name| name.chars().count()).max().unwrap_or(0);
    let row = |name: &str, [won, drew, lost, drawn, spoilt]: [String; 5]| {
        format!("{name:width$}  {won:>13}  {drew:>14}  {lost:>14}  {drawn:>15}  {spoilt:>14}\n")
    };
    let heads = ["Won positions", "Made a draw", "Made a loss", "Drawn positions", "Made a loss"];
    let mut text = row(&title, heads.map(String::from));
    for (name, [_, drawn, won]) in counts {
        let all = |turns: &[u64; 3]| turns.iter().sum::<u64>();
        let share = |turns: &[u64; 3], after: Value| match (turns[after as usize], all(turns)) {
            (_, 0) => "-".to_owned(),
            (count, all) => format!("{count} ({:.1}%)", 100.0 * count as f64 / all as f64),
        };
        let cells = [
            all(won).to_string(),
            share(won, Value::Draw),
            share(won, Value::Loss),
            all(drawn).to_string(),
            share(drawn, Value::Loss),
        ];
        text += &row(name, cells);
    }
    text
}
