//! The lines that a script is sent, and what it may say. `docs/protocol.md` describes them.

use std::fmt::Write;
use std::time::Duration;

use arena_games::{Position, Seat};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::base::text::clipped;
use crate::config::settings::GameInfo;
use crate::play::Launch;
use crate::play::player::{End, Start, Turn, TurnTime};
use crate::play::process::quoted;
use crate::play::rules::State;
use crate::store::record::Ending;

const PROTOCOL_VERSION: u32 = 1;

/// Anything that a script says. Each kind of message uses a few of the keys.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Message {
    #[serde(rename = "type")]
    pub kind: Option<String>,
    #[serde(rename = "move")]
    pub choice: Value,
    pub resign: Value,
    pub score: Value,
    pub depth: Value,
    pub features: Value,
    pub view: Value,
    pub trained: Value,
    pub reason: Value,
    pub text: Value,
    pub series: Value,
    pub usage: Value,
}

impl Message {
    pub fn read(line: &str) -> Option<Self> {
        line.starts_with('{').then(|| serde_json::from_str(line).ok())?
    }

    /// Whether it is a move or a resignation.
    pub fn decides(&self) -> bool {
        !self.choice.is_null() || self.resign == true
    }
}

/// An illegal answer, as the script is told of it.
#[derive(Serialize)]
pub struct Rejection {
    #[serde(rename = "move")]
    text: String,
    reason: String,
}

impl Rejection {
    /// `is_a_move` if it could be legal in another position.
    pub fn new(text: &str, is_a_move: bool) -> Self {
        let what =
            if is_a_move { "illegal in this position" } else { "not one of the legal moves" };
        Self { text: clipped(text, 1000), reason: format!("{} is {what}", quoted(text)) }
    }
}

/// Text as it is, and any other value as JSON.
pub fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// A built-in game's stays as it was released, and `state_dir` last: shell scripts cut it from the end.
pub fn hello(launch: &Launch) -> String {
    let state_dir = launch.state_dir.as_ref().map(|dir| dir.to_string_lossy());
    let facts = if launch.game.is_built_in() { String::new() } else { facts(&launch.game.info) };
    format!(
        r#"{{"type":"hello","protocol":{PROTOCOL_VERSION},{facts}"game":{},"game_options":{},"params":{},"state_dir":{}}}"#,
        json!(launch.game.name()),
        launch.game.spec.options_json(),
        json!(launch.params),
        json!(state_dir),
    )
}

fn facts(info: &GameInfo) -> String {
    let GameInfo { hidden, chance, simultaneous, searchable, .. } = info;
    let (seats, bounds) = (info.seats(), json!(info.bounds));
    format!(
        r#""seats":{seats},"hidden":{hidden},"chance":{chance},"simultaneous":{simultaneous},"bounds":{bounds},"simulator":{searchable},"#
    )
}

/// Writes the lines of a game. They are put together by hand, since a quick script is only as
/// quick as this.
#[derive(Default)]
pub struct MessageWriter {
    line: String,
    /// Each move's JSON, by its code. Empty until it is first needed.
    texts: Vec<String>,
    /// The items of this game's `moves`, and their number.
    moves: (String, usize),
}

impl MessageWriter {
    pub fn start(&mut self, Start { seat, seed, mode, position }: &Start) -> &str {
        self.moves.0.clear();
        self.moves.1 = 0;
        self.begin("start", *seat);
        // Every language's generator takes 32 bits.
        let (seed, position) = (*seed as u32, (!position.is_empty()).then_some(position));
        let _ = write!(
            self.line,
            r#","seed":{seed},"learn":{},"training":{},"both_seats":{},"explain":{},"position":{}}}"#,
            mode.learn,
            mode.training,
            mode.both_seats,
            mode.explain,
            json!(position),
        );
        &self.line
    }

    pub fn turn(&mut self, turn: &Turn) -> &str {
        self.begin("turn", turn.seat);
        self.view_and_moves(turn.position, turn.seat, turn.view, turn.moves);
        self.line.push_str(r#","legal":["#);
        match turn.position {
            State::BuiltIn(position) => {
                list(&mut self.line, &mut self.texts, &**position, turn.legal)
            }
            State::Outside(state) => {
                // If the game fails here, the referee finds that after the turn.
                let texts =
                    turn.legal.iter().map(|&code| state.move_text(code).unwrap_or_default());
                texts.for_each(|text| add_item(&mut self.line, &json!(text).to_string()));
            }
        }
        let milliseconds = |time: Duration| time.as_millis() as u64;
        let _ = write!(self.line, r#"],"time_ms":{}"#, json!(turn.time.limit.map(milliseconds)));
        if let Some(increment) = turn.time.increment {
            let _ = write!(self.line, r#","increment_ms":{}"#, milliseconds(increment));
        }
        self.line.push('}');
        &self.line
    }

    /// The same turn after illegal answers. Its clock has run on for `elapsed`.
    pub fn turn_again(&mut self, turn: &Turn, rejected: &[Rejection], elapsed: Duration) -> &str {
        let limit = turn.time.limit.map(|limit| limit.saturating_sub(elapsed));
        self.turn(&Turn { time: &TurnTime { limit, ..*turn.time }, ..*turn });
        self.line.pop();
        let _ = write!(self.line, r#","rejected":{}}}"#, json!(rejected));
        &self.line
    }

    pub fn end(&mut self, end: &End) -> &str {
        self.begin("end", end.seat);
        self.view_and_moves(end.position, end.seat, end.view, end.moves);
        let result = ["loss", "draw", "win"][(end.reward.signum() + 1) as usize];
        let played_out = end.ending == Ending::Rules;
        let _ = write!(
            self.line,
            r#","result":"{result}","return":{},"played_out":{played_out}}}"#,
            json!(end.value)
        );
        &self.line
    }

    fn begin(&mut self, kind: &str, seat: usize) {
        self.line.clear();
        let _ = write!(self.line, r#"{{"type":"{kind}","seat":{seat}"#);
    }

    fn view_and_moves(&mut self, position: &State, seat: usize, view: &[u8], moves: &[u32]) {
        let (items, count) = &mut self.moves;
        let told = std::mem::replace(count, moves.len());
        let view = match position {
            State::BuiltIn(position) => {
                list(items, &mut self.texts, &**position, moves.get(told..).unwrap_or_default());
                position.view_json_text(Seat::from_index(seat)).into()
            }
            State::Outside(state) => {
                let new = state.history().moves().take(moves.len()).skip(told);
                new.for_each(|(_, text)| add_item(items, &json!(text).to_string()));
                String::from_utf8_lossy(view)
            }
        };
        self.line.extend([r#","view":"#, &view, r#","moves":["#, items, "]"]);
    }
}

/// Adds moves to the items of a JSON list.
fn list(out: &mut String, texts: &mut Vec<String>, rules: &dyn Position, codes: &[u32]) {
    for &code in codes {
        let index = code as usize;
        if index >= texts.len() {
            texts.resize(index + 1, String::new());
        }
        if texts[index].is_empty() {
            texts[index] = json!(rules.move_text(code)).to_string();
        }
        add_item(out, &texts[index]);
    }
}

fn add_item(list: &mut String, json: &str) {
    if list.ends_with('"') {
        list.push(',');
    }
    list.push_str(json);
}
