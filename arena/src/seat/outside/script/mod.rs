//! A program that speaks the JSON protocol of `docs/protocol.md`.

mod messages;
mod simulate;

use arena_sdk::Series;
use serde_json::Value;

use messages::{Narrator, Said, plain};

use super::link::{Link, Task};
use super::warnings::Warnings;
use super::{if_silent, quoted, refusal};
use crate::record::Ending;
use crate::seat::{End, Evaluation, Fault, Launch, Player, Reply, Start, Turn};

const ANSWERS: [&str; 5] = ["ready", "pong", "saved", "explanation", "series"];

pub struct Script {
    link: Link,
    narrator: Narrator,
    features: Vec<String>,
    learning: bool,
    warnings: Warnings,
}

impl Script {
    pub fn open(launch: &Launch) -> Result<Self, Fault> {
        let mut script = Self {
            link: Link::spawn(launch)?,
            narrator: Narrator::default(),
            features: Vec::new(),
            learning: false,
            warnings: Warnings::default(),
        };
        let ready = script.ask(Task::StartUp, &messages::hello(launch), "ready");
        let ready = ready
            .map_err(if_silent("A script must answer `hello` with `ready`, and flush each line"))?;
        script.features = ready.features.as_array().into_iter().flatten().map(plain).collect();
        Ok(script)
    }

    fn offers(&self, feature: &str) -> bool {
        self.features.iter().any(|offered| offered == feature)
    }

    fn ask(&mut self, task: Task, request: &str, wanted: &str) -> Result<Said, Fault> {
        self.link.during(task, |link| {
            link.send_line(request);
            match listen(link, &mut self.warnings)? {
                (said, _) if said.kind.as_deref() == Some(wanted) => Ok(said),
                (_, line) => {
                    Err(link.nonsense(&line, &format!(r#"expected {{"type": "{wanted}"}}"#)))
                }
            }
        })
    }

    /// Waits until the script has dealt with all that it was sent, if it can say so.
    fn catch_up(&mut self, task: Task) -> Result<Said, Fault> {
        if !self.offers("ping") {
            return Ok(Said::default());
        }
        self.ask(task, r#"{"type":"ping"}"#, "pong")
    }
}

/// The next message that asks something of the host, with its line.
fn listen(link: &mut Link, warnings: &mut Warnings) -> Result<(Said, String), Fault> {
    loop {
        let line = link.line()?;
        if line.is_empty() {
            continue;
        }
        let said = line.starts_with('{').then(|| serde_json::from_str::<Said>(&line).ok());
        let Some(said) = said.flatten() else {
            link.log_stray(&line);
            let why = "that is no JSON message. Print to standard error instead";
            return Err(link.nonsense(&line, why));
        };
        let decides = !said.choice.is_null() || said.resign == true;
        match said.kind.as_deref() {
            Some("error") => return Err(refusal(format!("failed: {}", plain(&said.reason)))),
            Some("warning") => warnings.add(&plain(&said.text)),
            Some(kind) if !decides && kind != "simulate" && !ANSWERS.contains(&kind) => {}
            _ => return Ok((said, line)),
        }
    }
}

fn reply(said: &Said, turn: &Turn) -> Result<Reply, Fault> {
    if said.resign == true {
        return Ok(Reply::Resign);
    }
    let text = plain(&said.choice);
    let code = turn.position.parse_move(&text).map_err(|_| {
        let reason = format!("played {}, which is no move. Choose from `legal`", quoted(&text));
        Fault::new(Ending::IllegalMove, reason)
    })?;
    let depth = said.depth.as_f64().unwrap_or(0.0) as u32;
    let evaluation = said.score.as_f64().map(|score| Evaluation { score: score as i32, depth });
    Ok(Reply::Move { code, evaluation })
}

impl Player for Script {
    fn start(&mut self, start: &Start) -> Result<(), Fault> {
        self.learning = start.mode.learn;
        self.link.send_line(self.narrator.start(start));
        self.catch_up(Task::StartGame).map(drop)
    }

    fn choose(&mut self, turn: &Turn) -> Result<Reply, Fault> {
        self.link.during(Task::Move(*turn.time), |link| {
            link.send_line(self.narrator.turn(turn));
            loop {
                let (said, line) = listen(link, &mut self.warnings)?;
                if !said.choice.is_null() || said.resign == true {
                    return reply(&said, turn);
                }
                if said.kind.as_deref() != Some("simulate") {
                    return Err(link.nonsense(&line, r#"expected {"move": ...}"#));
                }
                link.check_time()?;
                let answer = simulate::answer(&line, turn, || link.check_time().is_ok());
                link.send_line(&answer);
            }
        })
    }

    fn end(&mut self, end: &End) -> Result<bool, Fault> {
        self.link.send_line(self.narrator.end(end));
        Ok(self.learning && self.catch_up(Task::EndGame)?.trained == true)
    }

    fn explain(&mut self) -> Result<Option<String>, Fault> {
        if !self.offers("explain") {
            return Ok(None);
        }
        let text = self.ask(Task::Explain, r#"{"type":"explain"}"#, "explanation")?.text;
        Ok((text != Value::Null).then(|| plain(&text)))
    }

    fn series(&mut self) -> Result<Vec<Series>, Fault> {
        if !self.offers("series") {
            return Ok(Vec::new());
        }
        let series = self.ask(Task::Series, r#"{"type":"series"}"#, "series")?.series;
        Ok(serde_json::from_value(series).unwrap_or_else(|error| {
            self.warnings.add(&format!("its series cannot be read: {error}"));
            Vec::new()
        }))
    }

    fn save(&mut self) -> Result<(), Fault> {
        if self.saves() {
            return self.ask(Task::Save, r#"{"type":"save"}"#, "saved").map(drop);
        }
        self.link.during(Task::Save, Link::finish)
    }

    fn saves(&self) -> bool {
        self.offers("save")
    }

    fn take_warnings(&mut self) -> Vec<String> {
        self.warnings.take()
    }
}
