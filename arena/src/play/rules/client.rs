//! A game in a process of its own, over the protocol of `docs/game-protocol.md`.

use std::cell::Cell;
use std::collections::HashSet;
use std::fmt::Write;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::contract::{Declared, GameError, GameResult, RawState, Rules, SEED_LIMIT, Seats};
use crate::base::text::clipped;
use crate::config::settings::MAX_SEATS;
use crate::play::process::{Connection, Step, quoted};
use crate::play::{Fault, Launch};

const PROTOCOL_VERSION: u32 = 1;

pub fn start(launch: &Launch) -> GameResult<Arc<dyn Rules>> {
    let mut line = Line {
        connection: Connection::spawn(launch).map_err(GameError::new)?,
        free: Vec::new(),
        states: 0,
    };
    let hello = json!({"type": "hello", "protocol": PROTOCOL_VERSION, "options": launch.params});
    let declared: Declared = line.ask(Step::StartUp, &hello.to_string())?;
    let wants_views = AtomicBool::new(!declared.offers("view"));
    Ok(Arc::new(Program(Arc::new(Client { line: Mutex::new(line), declared, wants_views }))))
}

struct Program(Arc<Client>);

struct Client {
    line: Mutex<Line>,
    declared: Declared,
    /// Set once a view of a real game was asked for. They then come with each position.
    wants_views: AtomicBool,
}

struct Line {
    connection: Connection,
    /// The numbers of dropped positions, and how many numbers there are.
    free: Vec<u32>,
    states: u32,
}

// SAFETY: a connection shares only the choice of cores with the others of its thread. Another thread
// reaches it only through an agent's simulator, under the lock, while that thread waits for the agent.
unsafe impl Send for Line {}

impl Line {
    fn ask<T: DeserializeOwned>(&mut self, step: Step, request: &str) -> GameResult<T> {
        let answer = self.connection.during(step, |connection| -> Result<String, Fault> {
            connection.send_line(request);
            loop {
                let line = connection.line()?;
                // A script may print before it has the chance to send that elsewhere.
                if step != Step::StartUp || line.starts_with('{') && !line.starts_with("{'") {
                    return Ok(line);
                }
                connection.log_stray(&line);
            }
        });
        let answer = answer.map_err(GameError::new)?;
        if answer.contains(r#""error""#)
            && let Ok(Value::Object(said)) = serde_json::from_str(&answer)
            && said.get("type").is_some_and(|kind| kind == "error")
        {
            let reason = said.get("reason").and_then(Value::as_str).unwrap_or("it gave no reason");
            return Err(GameError::new(format!("failed: {}", clipped(reason, 1000))));
        }
        serde_json::from_str(&answer).map_err(|error| {
            let why = if answer.starts_with('{') {
                error.to_string()
            } else {
                "that is no JSON message. Print to standard error instead".into()
            };
            GameError::new(format!("answered {} with {}: {why}", quoted(request), quoted(&answer)))
        })
    }
}

impl Client {
    fn line(&self) -> MutexGuard<'_, Line> {
        self.line.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn ask<T: DeserializeOwned>(&self, request: &Value) -> GameResult<T> {
        self.line().ask(Step::Rules, &request.to_string())
    }

    fn keeps_many(&self) -> bool {
        self.declared.offers("copy") || self.declared.offers("sample")
    }

    /// Sends `request` with a number for the position that it makes.
    fn new_state(
        self: &Arc<Self>,
        mut request: Value,
        is_real: bool,
    ) -> GameResult<Box<dyn RawState>> {
        let number = if self.keeps_many() {
            let mut line = self.line();
            line.free.pop().unwrap_or_else(|| {
                line.states += 1;
                line.states - 1
            })
        } else {
            0
        };
        let mut state = ProgramState {
            client: self.clone(),
            number,
            is_real,
            position: Position::default(),
            next_named: Cell::new(0),
        };
        request["state"] = number.into();
        request["views"] = state.wants_views().into();
        state.position = self.ask::<Position>(&request)?.checked()?;
        Ok(Box::new(state))
    }
}

impl Rules for Program {
    fn declared(&self) -> &Declared {
        &self.0.declared
    }

    fn start(&self, seed: u64) -> GameResult<Box<dyn RawState>> {
        self.0.new_state(json!({"type": "start", "seed": seed % SEED_LIMIT}), true)
    }
}

#[derive(Deserialize)]
struct View {
    view: Box<RawValue>,
}

#[derive(Default, Deserialize)]
struct Position {
    to_move: Vec<usize>,
    #[serde(default)]
    legal: Vec<Vec<String>>,
    #[serde(default)]
    codes: Vec<Vec<u32>>,
    #[serde(default)]
    views: Vec<Box<RawValue>>,
    #[serde(default)]
    returns: Vec<f64>,
    #[serde(default)]
    chance: Vec<String>,
}

impl Position {
    /// Also gives each move its code.
    fn checked(mut self) -> GameResult<Self> {
        if !self.to_move.is_sorted_by(|one, next| one < next)
            || self.to_move.last() >= Some(&MAX_SEATS)
        {
            let seats = &self.to_move;
            return Err(GameError::new(format!(
                "gave {seats:?} as `to_move`. List its seats in rising order"
            )));
        }
        if self.legal.len() != self.to_move.len() {
            return Err(GameError::new("must give one list in `legal` for each seat of `to_move`"));
        }
        if self.codes.is_empty() {
            self.codes =
                self.legal.iter().map(|texts| codes_of(texts)).collect::<Result<_, _>>()?;
            return Ok(self);
        }
        if !self.codes.iter().map(Vec::len).eq(self.legal.iter().map(Vec::len)) {
            return Err(GameError::new("must give one of `codes` for each move in `legal`"));
        }
        for (texts, codes) in self.legal.iter().zip(&self.codes) {
            codes_of(texts)?;
            if !codes.is_sorted_by(|one, next| one < next)
                && codes.iter().collect::<HashSet<_>>().len() < codes.len()
            {
                return Err(GameError::new("gives two legal moves one number in `codes`"));
            }
        }
        Ok(self)
    }
}

/// A move's own number, or else its text's hash, so that it has one code in every position.
fn codes_of(texts: &[String]) -> GameResult<Vec<u32>> {
    const HASHED: u32 = 1 << 31;
    let code_of = |text: &String| match text.parse::<u32>() {
        Ok(number) if number < HASHED && (text == "0" || !text.starts_with(['0', '+'])) => number,
        // FNV-1a. The codes are stored, so it never changes.
        _ => {
            text.bytes().fold(0x811c_9dc5_u32, |hash, byte| {
                (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
            }) | HASHED
        }
    };
    let mut codes: Vec<u32> = texts.iter().map(code_of).collect();
    if codes.is_sorted_by(|one, next| one < next) {
        return Ok(codes);
    }
    let mut taken =
        HashSet::with_capacity_and_hasher(codes.len(), foldhash::fast::FixedState::default());
    for (index, code) in codes.iter_mut().enumerate() {
        while !taken.insert(*code) {
            if texts[..index].contains(&texts[index]) {
                return Err(GameError::new(format!(
                    "lists the legal move {} twice",
                    quoted(&texts[index])
                )));
            }
            *code = code.wrapping_add(1) | HASHED;
        }
    }
    Ok(codes)
}

struct ProgramState {
    client: Arc<Client>,
    number: u32,
    /// False in an agent's search, which seldom wants views.
    is_real: bool,
    position: Position,
    /// Thousands of moves are mostly named in their order, which then takes no search.
    next_named: Cell<usize>,
}

impl ProgramState {
    fn wants_views(&self) -> bool {
        (self.is_real || !self.client.declared.offers("view"))
            && self.client.wants_views.load(Ordering::Relaxed)
    }

    fn place_of(&self, seat: usize) -> Option<usize> {
        self.position.to_move.iter().position(|&mover| mover == seat)
    }

    fn text_of(&self, seat: usize, code: u32) -> &str {
        let found = self.place_of(seat).and_then(|place| {
            let codes = &self.position.codes[place];
            let next = Some(self.next_named.get()).filter(|&next| codes.get(next) == Some(&code));
            let index = next
                .or_else(|| codes.binary_search(&code).ok())
                .or_else(|| codes.iter().position(|&legal| legal == code))?;
            self.next_named.set(index + 1);
            Some(&self.position.legal[place][index])
        });
        found.map_or("", String::as_str)
    }
}

impl RawState for ProgramState {
    fn to_move(&self) -> Seats {
        Seats(self.position.to_move.iter().map(|seat| 1 << seat).sum())
    }

    fn legal(&self, seat: usize, codes: &mut Vec<u32>) -> GameResult<()> {
        codes.extend(self.place_of(seat).iter().flat_map(|&place| &self.position.codes[place]));
        Ok(())
    }

    fn move_text(&self, seat: usize, code: u32, text: &mut String) -> GameResult<()> {
        text.push_str(self.text_of(seat, code));
        Ok(())
    }

    fn play(&mut self, moves: &[(usize, u32)]) -> GameResult<()> {
        // Put together by hand, since a game is only as quick as this.
        let mut request = format!(
            r#"{{"type":"play","state":{},"views":{},"moves":["#,
            self.number,
            self.wants_views()
        );
        for &(seat, code) in moves {
            let _ = write!(request, "[{seat},{}],", json!(self.text_of(seat, code)));
        }
        request.pop();
        request.push_str("]}");
        self.position = self.client.line().ask::<Position>(Step::Rules, &request)?.checked()?;
        Ok(())
    }

    fn view(&self, seat: usize, json: &mut String) -> GameResult<()> {
        let place = if self.position.to_move.is_empty() { Some(seat) } else { self.place_of(seat) };
        match place.map(|place| self.position.views.get(place)) {
            Some(Some(view)) => json.push_str(view.get()),
            _ if self.client.declared.offers("view") => {
                self.client.wants_views.fetch_or(self.is_real, Ordering::Relaxed);
                let request = json!({"type": "view", "state": self.number, "seat": seat});
                json.push_str(self.client.ask::<View>(&request)?.view.get());
            }
            Some(None) => {
                return Err(GameError::new(format!("gave no view for seat {seat} in `views`")));
            }
            None => json.push_str("null"),
        }
        Ok(())
    }

    fn view_in(&self, seat: usize, form: &str, json: &mut String) -> GameResult<()> {
        let request = json!({"type": "view", "state": self.number, "seat": seat, "form": form});
        json.push_str(self.client.ask::<View>(&request)?.view.get());
        Ok(())
    }

    fn returns(&self, returns: &mut Vec<f64>) -> GameResult<()> {
        returns.extend(&self.position.returns);
        Ok(())
    }

    fn copy(&self, seed: Option<u64>) -> GameResult<Box<dyn RawState>> {
        let seed = seed.map(|seed| seed % SEED_LIMIT);
        self.client.new_state(json!({"type": "copy", "from": self.number, "seed": seed}), false)
    }

    fn sample(&self, seat: usize, seed: u64) -> GameResult<Box<dyn RawState>> {
        let request =
            json!({"type": "sample", "from": self.number, "seat": seat, "seed": seed % SEED_LIMIT});
        self.client.new_state(request, false)
    }

    fn key(&self) -> GameResult<u64> {
        let answer: Value = self.client.ask(&json!({"type": "key", "state": self.number}))?;
        // A library in its own process gives its number, and keeps it.
        Ok(answer["key"]
            .as_u64()
            .unwrap_or_else(|| super::contract::hash(&answer["key"].to_string())))
    }

    fn draw(&self, seat: Option<usize>) -> GameResult<Value> {
        self.client.ask(&json!({"type": "draw", "state": self.number, "seat": seat}))
    }

    fn chance(&self) -> &[String] {
        &self.position.chance
    }

    fn move_name(&self, seat: usize, code: u32) -> GameResult<Option<String>> {
        if !self.client.declared.offers("name") {
            return Ok(None);
        }
        let request = json!({"type": "name", "state": self.number, "seat": seat, "move": self.text_of(seat, code)});
        Ok(self.client.ask::<Value>(&request)?["text"].as_str().map(str::to_owned))
    }

    fn play_out(&mut self, seed: u64) -> GameResult<bool> {
        if !self.client.declared.offers("playout") {
            return Ok(false);
        }
        let request = json!({"type": "playout", "state": self.number, "seed": seed % SEED_LIMIT, "views": self.wants_views()});
        self.position = self.client.ask::<Position>(&request)?.checked()?;
        Ok(true)
    }
}

impl Drop for ProgramState {
    fn drop(&mut self) {
        if self.client.keeps_many() {
            self.client.line().free.push(self.number);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_get_distinct_codes_that_never_change() {
        let codes = |texts: &[&str]| {
            codes_of(&texts.iter().map(|text| text.to_string()).collect::<Vec<_>>())
        };
        // The last two have one FNV-1a hash.
        let found = codes(&["12", "0", "012", "a", "costarring", "liquid"]).unwrap();
        assert_eq!(found[..2], [12, 0]);
        assert_eq!((found[3], found[5] - found[4]), (0xe40c_292c, 1));
        assert!(found[2] > 1 << 31);
        assert!(codes(&["a", "7", "a"]).unwrap_err().to_string().contains("`a` twice"));
    }
}
