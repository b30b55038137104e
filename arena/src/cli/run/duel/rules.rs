//! The flags of `arena match` that say how its games start and end.

use serde_json::{Map, Value, json};

#[derive(clap::Args)]
#[command(next_help_heading = "How games start and end")]
pub struct Rules {
    /// An opening book: EPD, PGN, SGF or lists of moves
    #[arg(long, alias = "book", value_name = "FILE")]
    openings: Option<String>,
    /// Play only so many moves of each of the book's lines
    #[arg(long, value_name = "N", requires = "openings")]
    plies: Option<u64>,
    /// The order of the book's lines [default: random]
    #[arg(long, ignore_case = true, value_parser = ["random", "sequential"], requires = "openings")]
    order: Option<String>,
    /// Start each pair of games with so many random moves
    #[arg(long, value_name = "N", conflicts_with = "openings")]
    random_moves: Option<u64>,
    /// A win once both agents see a lead of SCORE, for MOVES moves each
    #[arg(long, value_name = "SCORE[,MOVES]", value_parser = |text: &str| numbers(text, &RESIGN))]
    resign: Option<Value>,
    /// A draw once both scores stay within SCORE for MOVES moves each, from move AFTER
    #[arg(long, value_name = "SCORE[,MOVES[,AFTER]]")]
    #[arg(value_parser = |text: &str| numbers(text, &DRAW))]
    draw: Option<Value>,
    /// A draw after so many moves by each seat
    #[arg(long, value_name = "N")]
    max_moves: Option<u64>,
    /// In Go, take off the stones that both engines name dead
    #[arg(long)]
    dead_stones: bool,
}

const RESIGN: [&str; 2] = ["score", "moves"];
const DRAW: [&str; 3] = ["score", "moves", "after"];

impl Rules {
    pub fn openings(&self) -> Option<Value> {
        section([
            ("file", self.openings.clone().map(Value::from)),
            ("plies", self.plies.map(Value::from)),
            ("order", self.order.as_ref().map(|order| order.to_lowercase().into())),
            ("random_moves", self.random_moves.map(Value::from)),
        ])
    }

    pub fn adjudicate(&self) -> Option<Value> {
        section([
            ("resign", self.resign.clone()),
            ("draw", self.draw.clone()),
            ("max_moves", self.max_moves.map(Value::from)),
            ("dead_stones", self.dead_stones.then_some(json!(true))),
        ])
    }
}

/// A map of the keys that have a value, if any has.
pub fn section<'a>(keys: impl IntoIterator<Item = (&'a str, Option<Value>)>) -> Option<Value> {
    let given = keys.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?)));
    Some(given.collect::<Map<_, _>>()).filter(|map| !map.is_empty()).map(Value::from)
}

/// `600,3` as `{score: 600, moves: 3}`.
fn numbers(text: &str, keys: &[&str]) -> Result<Value, String> {
    let numbers: Option<Vec<u32>> = text.split(',').map(|word| word.trim().parse().ok()).collect();
    let numbers = numbers.filter(|numbers| numbers.len() <= keys.len()).ok_or_else(|| {
        format!("give 1 to {} whole numbers with commas between: {}", keys.len(), keys.join(", "))
    })?;
    Ok(keys.iter().copied().zip(numbers).collect())
}
