//! `arena agent solver ...`

use std::io::{self, Write};
use std::path::PathBuf;

use arena_sdk::anyhow::{Context, bail};
use arena_sdk::games::connect4::ConnectFour;
use arena_sdk::games::quarto::Quarto;
use arena_sdk::games::{Game, GameSpec};
use arena_sdk::{Result, Status};
use clap::{Args, Parser, ValueEnum};
use serde::Serialize;

use crate::book::Book;
use crate::book::making::{self, Scope};
use crate::input::read_text;
use crate::prover::Prover;
use crate::review;
use crate::rules::{Solvable, moves_text, play_text};
use crate::value::Value;

const TABLE_MIB: usize = 64;

/// Solves Quarto and Connect Four.
#[derive(Parser)]
#[command(bin_name = "arena agent solver")]
enum Command {
    /// Print a position's value under perfect play, and a best turn
    Solve(Solve),
    /// Count each agent's turns that gave away a win or a draw
    Review {
        /// Games from `arena export`, or `-` for standard input
        file: PathBuf,
    },
    /// Print an opening book. The defaults are those of the bundled ones
    Book(MakeBook),
}

#[derive(Args)]
struct Solve {
    /// `connect4` or `quarto`, with any options
    #[arg(value_parser = solved_game)]
    game: GameSpec,
    /// The position to start from, in the game's notation
    #[arg(long)]
    position: Option<String>,
    /// Moves to play first, between spaces or commas
    #[arg(long, default_value = "", hide_default_value = true)]
    moves: String,
    /// Also give the value of every legal move
    #[arg(long)]
    all: bool,
    /// Give up after so many positions, and exit with 1
    #[arg(long)]
    nodes: Option<u64>,
    /// Prove everything by search
    #[arg(long)]
    no_book: bool,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

#[derive(Args)]
struct MakeBook {
    /// `connect4` or `quarto`, with any options
    #[arg(value_parser = solved_game)]
    game: GameSpec,
    /// Cover every opening of up to so many moves [default: 4, or 5 at Quarto]
    #[arg(long)]
    openings: Option<usize>,
    /// Follow the solver's own play for up to so many moves [default: all, or 7 at Quarto]
    #[arg(long)]
    depth: Option<usize>,
    /// Leave out what a search of so many positions proves
    #[arg(long, default_value_t = 300_000)]
    nodes: u64,
    /// Take over what this book has proven, to extend it or to finish an interrupted one
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
}

/// Values are those of the seat to move, and `None` where the budget ran out.
#[derive(Serialize)]
struct Solution {
    to_move: &'static str,
    value: Option<Value>,
    best: Option<String>,
    nodes: u64,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    moves: Vec<Valued>,
}

#[derive(Serialize)]
struct Valued {
    #[serde(rename = "move")]
    text: String,
    value: Option<Value>,
}

fn solved_game(text: &str) -> Result<GameSpec> {
    let spec: GameSpec = text.parse()?;
    if ![Quarto::FACTS.name, ConnectFour::FACTS.name].contains(&spec.name()) {
        bail!("only quarto and connect4 are solved");
    }
    Ok(spec)
}

pub fn run(args: &[String]) -> Result<u8> {
    let command = Command::try_parse_from(args).unwrap_or_else(|usage| usage.exit());
    match execute(command, &mut io::stdout()) {
        // A closed pipe is the reader's choice.
        Err(error) if error.downcast_ref().is_some_and(is_closed_pipe) => Ok(0),
        status => status,
    }
}

fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

fn execute(command: Command, out: &mut dyn Write) -> Result<u8> {
    let is_quarto = |spec: &GameSpec| spec.name() == Quarto::FACTS.name;
    match command {
        Command::Solve(asked) if is_quarto(&asked.game) => return asked.answer::<Quarto>(out),
        Command::Solve(asked) => return asked.answer::<ConnectFour>(out),
        Command::Book(asked) if is_quarto(&asked.game) => asked.write::<Quarto>(out)?,
        Command::Book(asked) => asked.write::<ConnectFour>(out)?,
        Command::Review { file } if file.is_dir() => {
            let folder = file.display();
            bail!("{folder} is a folder. Run `arena export {folder} | arena agent solver review -`")
        }
        Command::Review { file } => {
            out.write_all(review::report(&read_text(&file)?)?.as_bytes())?
        }
    }
    Ok(0)
}

impl MakeBook {
    fn write<G: Solvable>(&self, out: &mut dyn Write) -> Result<()> {
        let scope = Scope {
            openings: self.openings.unwrap_or(G::BOOK_OPENINGS),
            depth: self.depth.unwrap_or(G::BOOK_DEPTH),
            nodes: self.nodes,
        };
        let options = GameSpec::options_of::<G>(&self.game.to_string())?;
        let earlier = self.from.as_ref().map(|file| {
            Book::read(&read_text(file)?, options, &*G::rules(options))
                .with_context(|| format!("{} is no book of this game", file.display()))
        });
        making::write::<G>(&self.game, &scope, earlier.transpose()?.unwrap_or_default(), out)
    }
}

impl Solve {
    fn answer<G: Solvable>(&self, out: &mut dyn Write) -> Result<u8> {
        let options = GameSpec::options_of::<G>(&self.game.to_string())?;
        let mut game = match &self.position {
            Some(text) => G::from_position(options, text)?,
            None => G::start(options),
        };
        for mv in self.moves.replace(',', " ").split_whitespace() {
            play_text(&mut game, options, mv)?;
        }
        let mut prover = Prover::new(options, TABLE_MIB, !self.no_book)?;
        let nodes = self.nodes.unwrap_or(u64::MAX);
        let solution = prover.within(nodes, |prover| self.solve(prover, options, &game))?;
        match self.format {
            Format::Text => write!(out, "{}\n{}", game.draw(None), solution.text())?,
            Format::Json => writeln!(out, "{}", serde_json::to_string(&solution)?)?,
        }
        let mut values = solution.moves.iter().map(|it| it.value).chain([solution.value]);
        Ok(values.any(|value| value.is_none()).into())
    }

    fn solve<G: Solvable>(
        &self,
        prover: &mut Prover<G>,
        options: G::Options,
        game: &G,
    ) -> Result<Solution> {
        let Status::ToMove(seat) = game.status() else {
            bail!(
                "the game is over, so there is nothing to solve:\n{}",
                game.draw(None).trim_end()
            );
        };
        let choices = prover.choices(game);
        let found =
            prover.recall(game, &choices).unwrap_or_else(|| prover.solve(&choices, Value::Draw));
        let value = found.value();
        let best = found.turn.filter(|_| value > Some(Value::Loss));
        let valued = |mv| {
            let mut next = *game;
            next.play(mv);
            Valued { text: G::move_text(options, mv), value: prover.value(&next, seat).ok() }
        };
        let moves = game.legal_moves().into_iter().filter(|_| self.all).map(valued).collect();
        Ok(Solution {
            to_move: G::FACTS.seat_names[seat.index()],
            value,
            best: best.map(|turn| moves_text::<G>(options, &turn.moves)),
            nodes: prover.search.nodes(),
            moves,
        })
    }
}

impl Solution {
    fn text(&self) -> String {
        let best = self.best.as_ref().map_or(String::new(), |best| format!(", with {best}"));
        let verdict = match self.value {
            Some(value) => format!("a {value}{best}"),
            None => "not proven. Raise --nodes".to_owned(),
        };
        let mut text = format!("For {}, who is to move: {verdict}.\n", self.to_move);
        let kinds = [
            ("Win", Some(Value::Win)),
            ("Draw", Some(Value::Draw)),
            ("Loss", Some(Value::Loss)),
            ("Not proven", None),
        ];
        for (label, value) in kinds {
            let equal = self.moves.iter().filter(|it| it.value == value);
            let equal: Vec<&str> = equal.map(|it| it.text.as_str()).collect();
            if !equal.is_empty() {
                text += &format!("{label}: {}\n", equal.join(" "));
            }
        }
        text + &format!("Positions searched: {}\n", self.nodes)
    }
}

#[cfg(test)]
pub fn output(args: &[&str]) -> Result<(u8, String)> {
    let (command, mut out) = (Command::try_parse_from([&["solver"], args].concat())?, Vec::new());
    Ok((execute(command, &mut out)?, String::from_utf8(out)?))
}
