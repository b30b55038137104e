//! Serves any [`Rules`] over the game protocol, so that a library can have a process of its own.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::json;
use serde_json::value::RawValue;

use super::contract::{GameError, GameResult, RawState, Rules};
use super::library;
use crate::config::settings::Params;
use crate::os;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Request {
    #[serde(rename = "type")]
    kind: String,
    options: Params,
    state: u32,
    from: u32,
    seat: Option<usize>,
    seed: Option<u64>,
    views: bool,
    moves: Vec<(usize, String)>,
    #[serde(rename = "move")]
    text: String,
}

/// Views stay as the game wrote them, so that agents get the same text wherever it runs.
#[derive(Default, Serialize)]
struct Position {
    to_move: Vec<usize>,
    legal: Vec<Vec<String>>,
    codes: Vec<Vec<u32>>,
    returns: Vec<f64>,
    views: Vec<Box<RawValue>>,
    chance: Vec<String>,
}

/// Answers the arena for the library at `path`, on standard input and output.
pub fn serve_library(path: &Path) -> Result<()> {
    let (input, output) = os::take_stdio()?;
    let path = std::path::absolute(path)?;
    serve(BufReader::new(input), output, |options| library::load(&path, options))
}

/// Answers the arena until `input` ends. `open` makes the rules for the options of `hello`.
pub fn serve(
    input: impl BufRead,
    mut output: impl Write,
    open: impl Fn(&Params) -> GameResult<Arc<dyn Rules>>,
) -> Result<()> {
    let mut server: Option<Server> = None;
    for line in input.lines() {
        let request: Request =
            serde_json::from_str(&line?).context("that is no request of the game protocol")?;
        let answer = match &mut server {
            Some(server) => server.answer(&request),
            None => open(&request.options).map(|rules| {
                let mut ready = json!(rules.declared());
                ready["type"] = "ready".into();
                server = Some(Server { rules, states: HashMap::new() });
                ready.to_string()
            }),
        };
        let answer = answer.unwrap_or_else(|error| {
            // The other end puts this word back.
            let reason = error.0.strip_prefix("failed: ").unwrap_or(&error.0);
            json!({"type": "error", "reason": reason}).to_string()
        });
        output.write_all((answer + "\n").as_bytes())?;
    }
    Ok(())
}

struct Server {
    states: HashMap<u32, Box<dyn RawState>>,
    rules: Arc<dyn Rules>,
}

impl Server {
    fn answer(&mut self, request: &Request) -> GameResult<String> {
        let (seat, seed) = (request.seat.unwrap_or(0), request.seed.unwrap_or(0));
        let new = match request.kind.as_str() {
            "start" => self.rules.start(seed)?,
            "copy" => self.state(request.from)?.copy(request.seed)?,
            "sample" => self.state(request.from)?.sample(seat, seed)?,
            _ => return self.answer_in_place(request, seat, seed),
        };
        self.states.insert(request.state, new);
        self.position(request)
    }

    fn answer_in_place(&mut self, request: &Request, seat: usize, seed: u64) -> GameResult<String> {
        let state = self.state(request.state)?;
        match request.kind.as_str() {
            "play" => {
                let coded =
                    |(seat, text): &(usize, String)| Ok((*seat, code_of(state, *seat, text)?));
                let moves: Vec<_> = request.moves.iter().map(coded).collect::<GameResult<_>>()?;
                state.play(&moves)?;
                self.position(request)
            }
            "playout" => {
                state.play_out(seed)?;
                self.position(request)
            }
            "view" => Ok(format!(r#"{{"view":{}}}"#, view(state, seat)?)),
            "key" => Ok(json!({"key": state.key()?}).to_string()),
            "draw" => Ok(state.draw(request.seat)?.to_string()),
            "name" => {
                let name = state.move_name(seat, code_of(state, seat, &request.text)?)?;
                Ok(json!({"text": name}).to_string())
            }
            kind => Err(GameError::new(format!("there is no request `{kind}`"))),
        }
    }

    fn state(&mut self, number: u32) -> GameResult<&mut dyn RawState> {
        let state =
            self.states.get_mut(&number).ok_or_else(|| GameError::new("there is no such state"))?;
        Ok(&mut **state)
    }

    fn position(&mut self, request: &Request) -> GameResult<String> {
        let seats = self.rules.declared().seats;
        let state = self.state(request.state)?;
        let (to_move, chance) = (state.to_move().iter().collect(), state.chance().to_vec());
        let mut position = Position { to_move, chance, ..Position::default() };
        let moves = position.to_move.iter().map(|&seat| legal(state, seat));
        (position.codes, position.legal) = moves.collect::<GameResult<_>>()?;
        if position.to_move.is_empty() {
            state.returns(&mut position.returns)?;
        }
        if request.views {
            let views =
                |seat: &usize| position.to_move.is_empty() || position.to_move.contains(seat);
            position.views = (0..seats)
                .filter(views)
                .map(|seat| view(state, seat))
                .collect::<GameResult<_>>()?;
        }
        serde_json::to_string(&position).map_err(GameError::new)
    }
}

fn legal(state: &dyn RawState, seat: usize) -> GameResult<(Vec<u32>, Vec<String>)> {
    let mut codes = Vec::new();
    state.legal(seat, &mut codes)?;
    let mut texts = vec![String::new(); codes.len()];
    codes.iter().zip(&mut texts).try_for_each(|(&code, text)| state.move_text(seat, code, text))?;
    Ok((codes, texts))
}

fn code_of(state: &dyn RawState, seat: usize, text: &str) -> GameResult<u32> {
    let (codes, texts) = legal(state, seat)?;
    let index = texts.iter().position(|legal| legal == text);
    index
        .map(|index| codes[index])
        .ok_or_else(|| GameError::new(format!("`{text}` was legal, and no longer is")))
}

fn view(state: &dyn RawState, seat: usize) -> GameResult<Box<RawValue>> {
    let mut json = String::new();
    state.view(seat, &mut json)?;
    RawValue::from_string(json).map_err(GameError::new)
}
