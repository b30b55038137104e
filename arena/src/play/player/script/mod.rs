//! A program that speaks the JSON protocol of `docs/protocol.md`.

pub(super) mod messages;
pub(super) mod simulate;
mod trial;
mod words;

use std::time::Duration;

use arena_sdk::Series;
use serde_json::Value;

use messages::{Message, MessageWriter, Rejection, plain};

use super::warnings::Warnings;
use crate::play::player::protocols::if_silent;
use crate::play::player::search::{no_simulator, unusual_turns_or_ends};
use crate::play::player::{End, Evaluation, Expenses, Player, Reply, Start, Turn};
use crate::play::process::quoted;
use crate::play::process::{Connection, Step};
use crate::play::rules::State;
use crate::play::{Fault, Game, Launch};
use crate::store::record::Ending;

/// Other types of message are ignored.
const KNOWN_TYPES: [&str; 7] =
    ["ready", "pong", "saved", "explanation", "series", "simulate", "describe"];

pub struct Script {
    connection: Connection,
    writer: MessageWriter,
    features: Vec<String>,
    view_form: Option<String>,
    /// The present game's starting position, as it was told.
    start: String,
    learning: bool,
    launch: Launch,
    /// Its longest think since it started, which bounds the wait for a move too many.
    slowest_move: Duration,
    /// Set when its process was ended after a game.
    needs_restart: bool,
    has_simulated: bool,
    asides: Asides,
}

/// What a script tells besides its answers.
#[derive(Default)]
struct Asides {
    warnings: Warnings,
    expenses: Expenses,
}

impl Script {
    pub fn open(launch: &Launch) -> Result<Self, Fault> {
        let mut script = Self {
            connection: Connection::spawn(launch)?,
            writer: MessageWriter::default(),
            features: Vec::new(),
            view_form: None,
            start: String::new(),
            learning: false,
            launch: launch.clone(),
            slowest_move: Duration::ZERO,
            needs_restart: false,
            has_simulated: false,
            asides: Asides::default(),
        };
        let ready = script.ask(Step::StartUp, &messages::hello(launch), "ready");
        let ready = ready
            .map_err(if_silent("A script must answer `hello` with `ready`, and flush each line"))?;
        script.features = ready.features.as_array().into_iter().flatten().map(plain).collect();
        script.view_form = view_form(&ready.view, &launch.game)?;
        Ok(script)
    }

    fn offers(&self, feature: &str) -> bool {
        self.features.iter().any(|offered| offered == feature)
    }

    fn ask(&mut self, step: Step, request: &str, wanted: &str) -> Result<Message, Fault> {
        self.connection.during(step, |connection| {
            connection.send_line(request);
            match listen(connection, &mut self.asides)? {
                (said, _) if said.kind.as_deref() == Some(wanted) => Ok(said),
                (said, line) if said.decides() && step != Step::StartUp => Err(unasked(&line)),
                (_, line) => {
                    Err(connection.nonsense(&line, &format!(r#"expected {{"type": "{wanted}"}}"#)))
                }
            }
        })
    }

    /// Waits until the script has dealt with all that it was sent, if it can say so.
    fn catch_up(&mut self, step: Step) -> Result<Message, Fault> {
        if !self.offers("ping") {
            return Ok(Message::default());
        }
        self.ask(step, r#"{"type":"ping"}"#, "pong")
    }

    /// An illegal move may be the answer to an earlier turn, and then the real one is still to come.
    /// A script that has no `ping` shows that only by ending, and starts anew.
    fn check_in_step(&mut self) -> Result<(), Fault> {
        if self.offers("ping") {
            return self.catch_up(Step::EndGame).map(drop);
        }
        let mut extra = None;
        self.connection.close(2 * self.slowest_move, |line| {
            if Message::read(&line).is_some_and(|said| said.decides()) {
                extra.get_or_insert(line);
            }
        });
        self.needs_restart = true;
        extra.map_or(Ok(()), |line| Err(unasked(&line)))
    }
}

/// The form that a script asks for in `ready`, which its game must have.
fn view_form(asked: &Value, game: &Game) -> Result<Option<String>, Fault> {
    let Some(form) = asked.as_str() else { return Ok(None) };
    let forms = &game.info.forms;
    if forms.iter().any(|offered| offered == form) {
        return Ok(Some(form.to_owned()));
    }
    let others: String = forms.iter().map(|other| format!(", `{other}`")).collect();
    let (form, name) = (quoted(form), game.name());
    Err(Fault::error(format!(
        "asks for its views as {form}, which {name} lacks. It has the usual form{others}"
    )))
}

/// The next message that asks something of the host, with its line.
fn listen(connection: &mut Connection, asides: &mut Asides) -> Result<(Message, String), Fault> {
    loop {
        let line = connection.line()?;
        if let Some(said) = hear(connection, asides, &line)? {
            return Ok((said, line));
        }
    }
}

/// The message in `line`, if it asks something of the host.
fn hear(
    connection: &mut Connection,
    asides: &mut Asides,
    line: &str,
) -> Result<Option<Message>, Fault> {
    if line.is_empty() {
        return Ok(None);
    }
    let Some(said) = Message::read(line) else {
        connection.log_stray(line);
        let why = "that is no JSON message. Print to standard error instead";
        return Err(connection.nonsense(line, why));
    };
    if let Some(usage) = said.usage.as_object() {
        asides.expenses.usage.add_json("", usage);
    } else if !said.usage.is_null() {
        asides
            .warnings
            .add(r#"its `usage` is not counted. Send an object, such as {"tokens": 120}"#);
    }
    match said.kind.as_deref() {
        Some("error") => return Err(Fault::error(format!("failed: {}", plain(&said.reason)))),
        Some("warning") => asides.warnings.add(&plain(&said.text)),
        Some(kind) if !said.decides() && !KNOWN_TYPES.contains(&kind) => {}
        _ => return Ok(Some(said)),
    }
    Ok(None)
}

fn unasked(line: &str) -> Fault {
    let reason = format!(
        "answered twice: it said {} when no move was asked for. Answer each `turn` once, and \
         neither `start` nor `end`",
        quoted(line)
    );
    Fault::new(Ending::Protocol, reason)
}

fn reply(said: &Message, turn: &Turn) -> Result<Reply, Fault> {
    if said.resign == true {
        return Ok(Reply::Resign);
    }
    let text = plain(&said.choice);
    let code = match turn.position {
        State::BuiltIn(position) => position.parse_move(&text).ok(),
        State::Outside(state) => state.find_move(&text).ok().flatten(),
    };
    let code = code.ok_or_else(|| {
        let reason = format!("played {}, which is no move. Choose from `legal`", quoted(&text));
        Fault::new(Ending::IllegalMove, reason)
    })?;
    let depth = said.depth.as_f64().unwrap_or(0.0) as u32;
    let evaluation = said.score.as_f64().map(|score| Evaluation { score: score as i32, depth });
    Ok(Reply::Move { code, evaluation })
}

fn is_legal(reply: &Result<Reply, Fault>, turn: &Turn) -> bool {
    match reply {
        Ok(Reply::Move { code, .. }) => turn.legal.contains(code),
        other => other.is_ok(),
    }
}

impl Player for Script {
    fn connections(&mut self) -> Vec<&mut Connection> {
        vec![&mut self.connection]
    }

    fn start(&mut self, start: &Start) -> Result<(), Fault> {
        if self.needs_restart {
            let mut restarted = Self::open(&self.launch).map_err(Fault::on_restart)?;
            restarted.connection.mark_log(self.connection.log_mark());
            *self = Self { asides: std::mem::take(&mut self.asides), ..restarted };
        }
        start.position.clone_into(&mut self.start);
        self.learning = start.mode.learn;
        self.connection.reset_clock();
        self.connection.send_line(self.writer.start(start));
        self.catch_up(Step::StartGame).map(drop)
    }

    fn choose(&mut self, turn: &Turn) -> Result<Reply, Fault> {
        let start = Some((&self.launch.game, self.start.as_str()));
        let context = simulate::Context { form: self.view_form.as_deref(), start };
        let reply = self.connection.during(Step::Move(*turn.time), |connection| {
            while let Some(line) = connection.unread_line() {
                connection.check_time()?;
                if hear(connection, &mut self.asides, &line)?.is_some() {
                    return Err(unasked(&line));
                }
            }
            connection.send_line(self.writer.turn(turn));
            let mut rejected = Vec::new();
            loop {
                let (said, line) = listen(connection, &mut self.asides)?;
                if said.decides() {
                    let reply = reply(&said, turn);
                    let may_retry = rejected.len() < self.launch.remote.retries as usize;
                    if !may_retry || is_legal(&reply, turn) {
                        return reply;
                    }
                    connection.check_time()?;
                    self.asides.expenses.retries += 1;
                    rejected.push(Rejection::new(&plain(&said.choice), reply.is_ok()));
                    let elapsed = connection.last_step_time();
                    connection.send_line(self.writer.turn_again(turn, &rejected, elapsed));
                    continue;
                }
                let answer = match said.kind.as_deref() {
                    Some("simulate") => {
                        self.has_simulated = true;
                        connection.check_time()?;
                        simulate::answer(&line, turn, context, || connection.check_time().is_ok())
                    }
                    Some("describe") => words::answer(&self.launch.game, turn),
                    _ => return Err(connection.nonsense(&line, r#"expected {"move": ...}"#)),
                };
                connection.check_time()?;
                connection.send_line(&answer);
            }
        });
        self.slowest_move = self.slowest_move.max(self.connection.last_step_time());
        reply
    }

    fn end(&mut self, end: &End) -> Result<bool, Fault> {
        self.connection.send_line(self.writer.end(end));
        if end.ending == Ending::IllegalMove && end.reward < 0 && !self.learning {
            self.check_in_step()?;
        }
        Ok(self.learning && self.catch_up(Step::EndGame)?.trained == true)
    }

    fn view_form(&self) -> Option<&str> {
        self.view_form.as_deref()
    }

    /// The Python helper lists `simulator` for every agent, so only a turn shows whether it searches.
    fn refusal(&mut self) -> Option<String> {
        let game = self.launch.game.clone();
        let why = if game.info.searchable {
            let what = unusual_turns_or_ends(&game.info).filter(|_| !self.offers("any_kind"))?;
            format!(
                "{}, which {what}: it searches for two seats that move in turn, to a win, a draw or \
                 a loss. Delete its old copy of arena_agent.py, or have it list `any_kind` among its \
                 `features`",
                game.name()
            )
        } else {
            format!("{}: it searches, and {}", game.name(), no_simulator(&game))
        };
        let time = self.launch.time;
        let has_moved = self.offers("simulator").then(|| trial::one_turn(self, &game, time))??;
        let is_unfit = self.has_simulated && (game.info.searchable || !has_moved);
        is_unfit.then(|| format!("does not play {why}"))
    }

    fn explain(&mut self) -> Result<Option<String>, Fault> {
        if !self.offers("explain") {
            return Ok(None);
        }
        let text = self.ask(Step::Explain, r#"{"type":"explain"}"#, "explanation")?.text;
        Ok((text != Value::Null).then(|| plain(&text)))
    }

    fn series(&mut self) -> Result<Vec<Series>, Fault> {
        if !self.offers("series") {
            return Ok(Vec::new());
        }
        let series = self.ask(Step::Series, r#"{"type":"series"}"#, "series")?.series;
        Ok(serde_json::from_value(series).unwrap_or_else(|error| {
            self.asides.warnings.add(&format!("its series cannot be read: {error}"));
            Vec::new()
        }))
    }

    fn save(&mut self) -> Result<(), Fault> {
        if self.saves() {
            return self.ask(Step::Save, r#"{"type":"save"}"#, "saved").map(drop);
        }
        self.connection.during(Step::Save, Connection::finish)
    }

    fn saves(&self) -> bool {
        self.offers("save")
    }

    fn take_off_clock_time(&mut self) -> Duration {
        self.connection.take_off_clock_time()
    }

    fn take_expenses(&mut self) -> Expenses {
        std::mem::take(&mut self.asides.expenses)
    }

    fn take_warnings(&mut self) -> Vec<String> {
        self.asides.warnings.take()
    }
}
