//! The opening book: positions that take long to prove, each with its value and one best turn.
//!
//! After the version and the game, each line is `MOVES: VALUE TURN`. A position stands for all that are
//! symmetric to it.

pub mod making;

use std::collections::HashMap;

use arena_sdk::Result;
use arena_sdk::anyhow::{Context, ensure};
use arena_sdk::games::GameSpec;

use crate::rules::{Rules, Solvable, play_text};
use crate::value::Value;

const VERSION_LINE: &str = "arena solver book 1";

#[derive(Default)]
pub struct Book {
    /// By class, for the seat to move. It includes the positions after the book's turns.
    values: HashMap<u128, Value>,
    /// The class of the position after the best turn.
    turns: HashMap<u128, u128>,
}

/// One line.
pub struct Entry<G> {
    pub game: G,
    pub value: Value,
    pub after: G,
}

impl Book {
    pub fn read<G: Solvable>(
        text: &str,
        options: G::Options,
        rules: &dyn Rules<G>,
    ) -> Result<Self> {
        let mut book = Self::default();
        for Entry { game, value, after } in entries::<G>(text, options)? {
            let (class, after) = (rules.class(&game), rules.class(&after));
            book.values.extend([(class, value), (after, -value)]);
            book.turns.insert(class, after);
        }
        Ok(book)
    }

    pub fn value(&self, class: u128) -> Option<Value> {
        self.values.get(&class).copied()
    }

    /// The value, and the class that the best turn leads to.
    pub fn turn(&self, class: u128) -> Option<(Value, u128)> {
        self.value(class).zip(self.turns.get(&class).copied())
    }
}

pub fn entries<G: Solvable>(text: &str, options: G::Options) -> Result<Vec<Entry<G>>> {
    let mut lines = text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty());
    let mut next = || lines.next().map_or("", |(line, _)| line);
    ensure!(next() == VERSION_LINE, "it does not begin with `{VERSION_LINE}`");
    let spec: GameSpec = next().strip_prefix("game ").context("it names no game")?.parse()?;
    ensure!(
        spec.name() == G::FACTS.name && GameSpec::options_of::<G>(&spec.to_string())? == options,
        "it is for {}",
        spec.brief()
    );
    lines.map(|(line, at)| entry(line, options).with_context(|| format!("line {at}"))).collect()
}

fn entry<G: Solvable>(line: &str, options: G::Options) -> Result<Entry<G>> {
    let parts =
        line.split_once(": ").and_then(|(moves, rest)| Some((moves, rest.split_once(' ')?)));
    let (moves, (value, turn)) = parts.context("it is not `MOVES: VALUE TURN`")?;
    let value = Value::ALL.into_iter().find(|known| known.name() == value);
    let play = |mut game: G, moves: &str| -> Result<G> {
        for mv in moves.split_whitespace() {
            play_text(&mut game, options, mv)?;
        }
        Ok(game)
    };
    let game = play(G::start(options), moves)?;
    let after = play(game, turn)?;
    ensure!(after.status() != game.status(), "`{turn}` is not a whole turn");
    Ok(Entry { game, value: value.context("the value is not win, draw or loss")?, after })
}
