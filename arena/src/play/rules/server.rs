//! Serves any [`Rules`] over the game protocol, so that a library can have a process of its own.

use std::collections::HashMap;
use std::io::{BufRead, Write};
use std::sync::Arc;

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};

use super::contract::{GameError, GameResult, RawState, Rules};
use crate::config::settings::Params;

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
}

/// Answers the arena until `input` ends. `open` makes the rules for the options of `hello`.
pub fn serve(
    input: impl BufRead,
    mut output: impl Write,
    open: impl Fn(&Params) -> GameResult<Arc<dyn Rules>>,
) -> Result<()> {
    let mut server: Option<Server> = None;
    for line in input.lines() {
        let request: Request = serde_json::from_str(&line?)?;
        let answer = match &mut server {
            Some(server) => server.answer(&request),
            None => open(&request.options).map(|rules| {
                let mut ready = json!(rules.declared());
                ready["type"] = "ready".into();
                server = Some(Server { rules, states: HashMap::new() });
                ready
            }),
        };
        let answer = answer.unwrap_or_else(|error| json!({"type": "error", "reason": error.0}));
        output.write_all(format!("{answer}\n").as_bytes())?;
    }
    Ok(())
}

struct Server {
    /// First, so that they are dropped before their rules.
    states: HashMap<u32, Box<dyn RawState>>,
    rules: Arc<dyn Rules>,
}

impl Server {
    fn answer(&mut self, request: &Request) -> GameResult<Value> {
        let (seat, seed) = (request.seat.unwrap_or(0), request.seed.unwrap_or(0));
        let new = match request.kind.as_str() {
            "start" => self.rules.start(seed)?,
            "copy" => self.state(request.from)?.copy(request.seed)?,
            "sample" => self.state(request.from)?.sample(seat, seed)?,
            "play" => {
                let state = self.state(request.state)?;
                let moves = request
                    .moves
                    .iter()
                    .map(|(seat, text)| Ok((*seat, code_of(state, *seat, text)?)));
                let moves: Vec<_> = moves.collect::<GameResult<_>>()?;
                state.play(&moves)?;
                return self.position(request);
            }
            "view" => return Ok(json!({"view": view(self.state(request.state)?, seat)?})),
            "key" => return Ok(json!({"key": self.state(request.state)?.key()?})),
            "draw" => return self.state(request.state)?.draw(request.seat),
            kind => return Err(GameError::new(format!("there is no request `{kind}`"))),
        };
        self.states.insert(request.state, new);
        self.position(request)
    }

    fn state(&mut self, number: u32) -> GameResult<&mut dyn RawState> {
        let state =
            self.states.get_mut(&number).ok_or_else(|| GameError::new("there is no such state"))?;
        Ok(&mut **state)
    }

    fn position(&mut self, request: &Request) -> GameResult<Value> {
        let seats = self.rules.declared().seats;
        let state = self.state(request.state)?;
        let (mut viewers, mut returns) = (state.to_move().iter().collect::<Vec<_>>(), Vec::new());
        let moves = viewers.iter().filter(|&&seat| seat < seats).map(|&seat| legal(state, seat));
        let (codes, legal): (Vec<_>, Vec<_>) = moves.collect::<GameResult<_>>()?;
        let mut position = json!({"to_move": viewers, "legal": legal, "codes": codes});
        if viewers.is_empty() {
            state.returns(&mut returns)?;
            (position["returns"], viewers) = (returns.into(), (0..seats).collect());
        }
        if request.views {
            position["views"] =
                viewers.into_iter().map(|seat| view(state, seat)).collect::<GameResult<_>>()?;
        }
        Ok(position)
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

fn view(state: &dyn RawState, seat: usize) -> GameResult<Value> {
    let mut json = String::new();
    state.view(seat, &mut json)?;
    serde_json::from_str(&json)
        .map_err(|error| GameError::new(format!("its view is no JSON: {error}")))
}
