use std::fmt::Write;

use anyhow::{Context, Result};
use arena_games::{Outcome, Seat};
use serde_json::{Value, json};

use super::TextOrJson;
use crate::base::error::{Exit, is_bad_input};
use crate::base::output::print;
use crate::base::text::{grouped, listed};
use crate::config;
use crate::play::Game;
use crate::play::rules::{GameResult, State};
use crate::report::replay::{Picture, seats};
use crate::workshop::play::in_lines;
use crate::workshop::standalone::with_game;

/// Show a position: its board, legal moves and outcome
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  arena rules tictactoe --moves \"5 1 9\" --perft 3\n  \
    arena rules ./nim.py:stones=21 --moves \"3 1\"")]
pub struct Args {
    /// A game, with any options: go:size=9,komi=7.5 or ./nim.py:stones=21
    game: String,
    /// The position to start from, in the game's notation. For a game from outside, a seed
    #[arg(long, value_name = "P")]
    position: Option<String>,
    /// Moves to play first, with spaces between or as a JSON list
    #[arg(
        long,
        value_name = "MOVES",
        allow_hyphen_values = true,
        default_value = "",
        hide_default_value = true
    )]
    moves: String,
    /// Show only what this seat sees. JSON gains its `view`
    #[arg(long)]
    seat: Option<String>,
    /// Count the lines of N moves from the position
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=200))]
    perft: Option<u32>,
    #[arg(long, value_enum, ignore_case = true, default_value = "text")]
    format: TextOrJson,
}

pub fn run(args: &Args) -> Result<Exit> {
    let event = config::event_for(&args.game)?;
    if event.outside.is_none() {
        return args.show(&Game::built_in(event.game));
    }
    with_game(event, |game, _| args.show(game))
}

impl Args {
    fn show(&self, game: &Game) -> Result<Exit> {
        let names = &game.info.seat_names;
        let viewer = self.seat.as_ref().map(|seat| seats::named(seat, names)).transpose()?;
        let position = self.position.as_deref().unwrap_or("");
        let mut state = State::new(game, position).map_err(blaming("--position"))?;
        let mut line = state.play_line(&self.moves).map_err(blaming("--moves"))?;
        let legal = state.legal_moves().into_iter().map(|code| state.move_text(code));
        let mut legal = legal.collect::<GameResult<Vec<_>>>()?;
        legal.sort();
        let mut nodes = |state: &State| {
            self.perft.map(|depth| perft(game, position, &mut line, state, depth)).transpose()
        };
        print(&match self.format {
            TextOrJson::Json => {
                let mut answer = as_json(&state, &legal, viewer)?;
                if let Some(nodes) = nodes(&state)? {
                    answer["nodes"] = nodes.into();
                }
                format!("{answer}\n")
            }
            TextOrJson::Text => {
                let text = as_text(&state, names, &legal, viewer)?;
                let nodes = nodes(&state)?.map(|nodes| format!("Perft: {}\n", grouped(nodes)));
                text + &nodes.unwrap_or_default()
            }
        })?;
        Ok(Exit::Done)
    }
}

/// Names the flag, unless it is the game that failed.
fn blaming(flag: &'static str) -> impl Fn(anyhow::Error) -> anyhow::Error {
    move |error| if is_bad_input(&error) { error.context(flag) } else { error }
}

/// `state` is after `line` from `position`. A game that can't be copied is played again for each line.
fn perft(
    game: &Game,
    position: &str,
    line: &mut Vec<u32>,
    state: &State,
    depth: u32,
) -> Result<u64> {
    let state = match state {
        State::BuiltIn(position) => return Ok(position.perft(depth)),
        State::Outside(state) if depth > 1 => state,
        State::Outside(state) => {
            return Ok(if depth == 0 { 1 } else { state.legal().len() as u64 });
        }
    };
    let mut nodes = 0;
    for &code in state.legal() {
        line.push(code);
        let (mut next, known) = match state.loaded().offers("copy") {
            true => (State::Outside(state.copy()?.into()), line.len() - 1),
            false => (State::new(game, position)?, 0),
        };
        line[known..].iter().try_for_each(|&code| next.play(code).map(drop))?;
        nodes += perft(game, position, line, &next, depth - 1)?;
        line.pop();
    }
    Ok(nodes)
}

/// `None` before the end, and with other than two seats.
fn outcome(state: &State) -> Option<Outcome> {
    match state {
        State::BuiltIn(position) => position.status().outcome(),
        State::Outside(state) => match *state.returns() {
            [first, second] if first > second => Some(Outcome::First),
            [first, second] if first < second => Some(Outcome::Second),
            [_, _] => Some(Outcome::Draw),
            _ => None,
        },
    }
}

/// Empty unless several seats move at once.
fn at_once(state: &State) -> Vec<usize> {
    let seats: Vec<usize> =
        state.outside().iter().flat_map(|state| state.movers().iter()).collect();
    if seats.len() > 1 { seats } else { Vec::new() }
}

fn as_json(state: &State, legal: &[String], viewer: Option<usize>) -> Result<Value> {
    let outcome = outcome(state).map(Outcome::name);
    let mut answer = json!({"to_move": state.to_move(), "legal": legal, "outcome": outcome});
    if let Some(state) = state.outside().filter(|state| state.to_move().is_none()) {
        answer["returns"] = seats::returns_json(state.returns());
    }
    if !at_once(state).is_empty() {
        answer["at_once"] = at_once(state).into();
    }
    if let Some(seat) = viewer {
        answer["view"] = match state {
            State::BuiltIn(position) => position.view_json(Seat::from_index(seat)),
            State::Outside(state) => {
                let mut json = String::new();
                state.write_view(seat, &mut json)?;
                serde_json::from_str(&json).context("the game's view is no JSON")?
            }
        };
    }
    Ok(answer)
}

fn as_text(
    state: &State,
    names: &[String],
    legal: &[String],
    viewer: Option<usize>,
) -> Result<String> {
    let named = |seat: usize| match format!("seat {seat}") {
        number if number == names[seat] => number,
        number => format!("{} ({number})", names[seat]),
    };
    let mut text = format!("{}\n\n", Picture::as_text(state, viewer)?);
    if let Some(seat) = state.to_move() {
        let others: Vec<_> =
            at_once(state).into_iter().filter(|&it| it != seat).map(named).collect();
        let others = (!others.is_empty()).then(|| format!(", at once with {}", listed(&others)));
        writeln!(text, "To move: {}{}", named(seat), others.unwrap_or_default())?;
        writeln!(text, "Legal moves ({}):", legal.len())?;
        in_lines(legal, 18).iter().try_for_each(|line| writeln!(text, "  {line}"))?;
        return Ok(text);
    }
    match outcome(state).map(Outcome::winner) {
        Some(Some(seat)) => writeln!(text, "Game over: {} won", named(seat.index()))?,
        Some(None) => writeln!(text, "Game over: a draw")?,
        None => writeln!(text, "Game over")?,
    }
    if let Some(state) = state.outside() {
        writeln!(text, "{}", seats::returns_in_words(names, state.returns()))?;
    }
    Ok(text)
}
