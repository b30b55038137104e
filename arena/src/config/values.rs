//! The values of keys that are neither quantities nor sections.

use serde_json::Value;

use super::error::{FileError, FileResult, quoted};
use super::read::{Either, List, Located, Read, choices, choose, schema};
use super::yaml::{Content, Node, Scalar};
use super::{limits, quantity};
use crate::config::settings::{
    Isolation, OnBroken, OpeningOrder, Protocol, Ranks, Schedule, Score, Seats, Seed, SprtModel,
    TimeLimit,
};

choices!(Schedule {
    "round-robin" => Schedule::RoundRobin,
    "gauntlet" => Schedule::Gauntlet,
    "adaptive" => Schedule::Adaptive,
    "swiss" => Schedule::Swiss,
    "knockout" => Schedule::Knockout,
});
choices!(Score { "rank" => Score::Rank, "returns" => Score::Returns, });
choices!(Seats { "alternate" => Seats::Alternate, "fixed" => Seats::Fixed, });
choices!(OnBroken { "stop" => OnBroken::Stop, "skip" => OnBroken::Skip, });
choices!(Ranks { "0-9" => Ranks::FromZero, "1-10" => Ranks::FromOne, });
choices!(OpeningOrder {
    "random" => OpeningOrder::Random,
    "sequential" => OpeningOrder::Sequential,
});
choices!(Isolation {
    "worker" => Isolation::Worker,
    "process" => Isolation::Process,
    "sandbox" => Isolation::Sandbox,
});
choices!(Protocol {
    "json" => Protocol::Json,
    "uci" => Protocol::Uci,
    "ucci" => Protocol::Ucci,
    "gtp" => Protocol::Gtp,
});
choices!(SprtModel {
    "normalized" | "normalised" => SprtModel::Normalized,
    "logistic" => SprtModel::Logistic,
});

#[derive(Clone, Copy)]
pub enum StopWord {
    Fixed,
    Decided,
    /// Known only to be refused with its remedy.
    Sprt,
}

choices!(StopWord {
    "fixed" => StopWord::Fixed,
    "decided" => StopWord::Decided,
    "sprt" => StopWord::Sprt,
});

#[derive(Clone, Copy)]
pub enum SeedingWord {
    Listed,
    Random,
}

choices!(SeedingWord { "listed" => SeedingWord::Listed, "random" => SeedingWord::Random, });

/// `none`, which switches off a default from the top of the file.
#[derive(Clone, Copy)]
pub struct Off;

impl Read for Off {
    fn read(node: &Node) -> FileResult<Self> {
        choose(node, &[("none", Off), ("off", Off), ("false", Off), ("no", Off)], &[])
            .map_err(|_| node.expected("`none` or `key: value` pairs"))
    }
}

schema!(Off, { "const": "none" });

/// `none`, `2s` for each move, `10+0.1` for a base and an increment, or `40/60` for a period.
#[derive(Clone, Copy)]
pub struct ShortClock {
    pub limit: TimeLimit,
    pub period: Option<u32>,
}

impl ShortClock {
    fn parse(text: &str) -> Option<Self> {
        // A lone number is a game's time to some and a move's to others.
        if !text.contains(['+', '/', ':']) {
            return Some(Self { limit: TimeLimit::Move(quantity::duration(text)?), period: None });
        }
        let moves = |text: &str| {
            text.trim()
                .parse()
                .ok()
                .filter(|&moves| (1..=limits::MOVES).contains(&u64::from(moves)))
        };
        let (period, rest) = match text.split_once('/') {
            Some((count, rest)) => (Some(moves(count)?), rest),
            None => (None, text),
        };
        let (base, increment) = rest.split_once('+').unwrap_or((rest, "0"));
        let [base, increment] = [base, increment].map(|part| quantity::seconds(part.trim()));
        Some(Self { limit: TimeLimit::Running { base: base?, increment: increment? }, period })
    }
}

impl Read for ShortClock {
    fn read(node: &Node) -> FileResult<Self> {
        let text = node.scalar().map_or("", |scalar| &scalar.text);
        if Off::read(node).is_ok() || text == "inf" {
            return Ok(Self { limit: TimeLimit::None, period: None });
        }
        let what = "`none`, `{move: 2s}` or `{base: 10s, increment: 100ms}`, with units, or \
                    seconds as in `10+0.1` and `40/60`";
        Self::parse(text).ok_or_else(|| node.expected(what))
    }
}

schema!(ShortClock, { "type": "string", "examples": ["none", "2s", "10+0.1", "40/60"] });

const TRUTHS: [[&str; 5]; 2] = [["false", "no", "n", "off", "0"], ["true", "yes", "y", "on", "1"]];

/// What a word says, if a file may write it for true or false.
pub fn truth(text: &str) -> Option<bool> {
    let says = |words: &[&str; 5]| words.iter().any(|word| word.eq_ignore_ascii_case(text.trim()));
    TRUTHS.iter().position(says).map(|index| index == 1)
}

impl Read for bool {
    fn read(node: &Node) -> FileResult<Self> {
        let [no, yes] = [false, true].map(|it| TRUTHS[usize::from(it)].map(|word| (word, it)));
        choose(node, &[yes, no].concat(), &["true", "false"])
    }
}

/// Any scalar, as typed. It may be empty.
#[derive(Clone)]
pub struct Text(pub String);

impl Read for Text {
    fn read(node: &Node) -> FileResult<Self> {
        let scalar = node.scalar().filter(|scalar| !scalar.text.contains('\0'));
        scalar.map(|scalar| Self(scalar.text.clone())).ok_or_else(|| node.expected("text"))
    }
}

schema!(Text, { "type": ["string", "number", "boolean"] });

/// A path, a pattern or a plugin's name: one line that isn't empty.
#[derive(Clone)]
pub struct Line(pub String);

impl Read for Line {
    fn read(node: &Node) -> FileResult<Self> {
        let text = node.scalar().map_or("", |scalar| scalar.text.trim());
        if text.is_empty() || text.contains(char::is_control) {
            return Err(node.expected("one line of text"));
        }
        Ok(Self(text.to_owned()))
    }
}

schema!(Line, { "type": ["string", "number"], "minLength": 1 });

/// A line break in an option would reach the engine as a further command.
pub fn engine_option(key: &str, value: &str, line: usize) -> FileResult<(String, String)> {
    if key.is_empty() || key.contains(char::is_control) || value.contains(char::is_control) {
        let message = format!("the option {} needs a name and a value on one line", quoted(key));
        return Err(FileError::at(line, message));
    }
    Ok((key.to_owned(), value.to_owned()))
}

/// What an agent or an event is called. `no`, `null` and `1.10` stay as typed.
#[derive(Clone)]
pub struct Name(pub String);

impl Read for Name {
    fn read(node: &Node) -> FileResult<Self> {
        let Line(name) = Line::read(node)?;
        if name.chars().count() > limits::NAME_CHARACTERS {
            let limit = limits::NAME_CHARACTERS;
            return Err(node.expected(&format!("within the limit of {limit} characters")));
        }
        Ok(Self(crate::base::text::as_name(&name)))
    }

    fn is_unset(node: &Node) -> bool {
        node.is_blank()
    }
}

schema!(Name, { "type": ["string", "number", "boolean"], "maxLength": limits::NAME_CHARACTERS });

impl Read for Seed {
    fn read(node: &Node) -> FileResult<Self> {
        let Line(text) = Line::read(node).map_err(|_| node.expected("a number or text"))?;
        let is_number = text.starts_with(|c: char| c.is_ascii_digit())
            && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'_')
            && node.scalar().is_some_and(|scalar| !scalar.quoted);
        Ok(Self(if is_number { text.replace('_', "") } else { text }))
    }
}

schema!(Seed, { "type": ["number", "string"] });

/// A setting of an agent's own: any JSON value.
#[derive(Clone)]
pub struct Setting {
    pub json: Value,
    /// As typed if it is a scalar, and as JSON otherwise.
    pub text: String,
}

impl Read for Setting {
    fn read(node: &Node) -> FileResult<Self> {
        let json = json_of(node);
        let text = node.scalar().map_or_else(|| json.to_string(), |scalar| scalar.text.clone());
        Ok(Self { json, text })
    }
}

schema!(Setting, {});

fn json_of(node: &Node) -> Value {
    match &node.content {
        Content::Scalar(scalar) => number_of(scalar)
            .or_else(|| scalar.meaning.clone())
            .unwrap_or_else(|| scalar.text.as_str().into()),
        Content::List(items) => items.iter().map(json_of).collect(),
        Content::Map(members) => {
            members.iter().map(|member| (member.key.clone(), json_of(&member.value))).collect()
        }
    }
}

/// `10_000`, which YAML 1.2 takes for text, and `1e5`, which it takes for a fraction.
fn number_of(scalar: &Scalar) -> Option<Value> {
    let text = &scalar.text;
    if scalar.quoted || !text.contains(['_', 'e', 'E']) || text.contains([',', ' ', '\'']) {
        return None;
    }
    let number: serde_json::Number = quantity::ungrouped(text)?.parse().ok()?;
    let is_whole = |real: &f64| !text.contains('.') && real.fract() == 0.0 && real.abs() < 9e15;
    let whole = number.as_f64().filter(is_whole);
    Some(whole.map_or(Value::Number(number), |real| (real as i64).into()))
}

/// A number that remembers whether it was typed with a point.
#[derive(Clone)]
pub struct Real(pub serde_json::Number);

impl Read for Real {
    fn read(node: &Node) -> FileResult<Self> {
        let is_exact =
            |number: &serde_json::Number| number.as_f64().is_some_and(|it| it.abs() <= 1e15);
        let number = json_of(node).as_number().cloned().filter(is_exact);
        number.map(Self).ok_or_else(|| node.expected("a number from -1e15 to 1e15, such as 0.5"))
    }
}

schema!(Real, { "type": "number" });

/// `[lowest, highest]`.
#[derive(Clone, Copy)]
pub struct Range(pub [f64; 2]);

impl Read for Range {
    fn read(node: &Node) -> FileResult<Self> {
        let range =
            serde_json::from_value(json_of(node)).ok().filter(|[low, high]: &[f64; 2]| low < high);
        range
            .map(Self)
            .ok_or_else(|| node.expected("a lowest and a higher number, such as [-20, 20]"))
    }
}

schema!(Range, { "type": "array", "items": { "type": "number" }, "minItems": 2, "maxItems": 2 });

/// A program with its arguments: a line or a list.
pub type Command = Either<Text, List<Text>>;

pub fn argv(command: &Located<Command>) -> FileResult<Vec<String>> {
    let argv = match &command.value {
        Either::Word(Text(line)) => shlex::split(line).ok_or_else(|| {
            command.error("`command` has an unclosed quote. Close it, or write a list")
        })?,
        Either::Full(words) => words.0.iter().map(|word| word.0.clone()).collect(),
    };
    if argv.first().is_none_or(String::is_empty) {
        return Err(command.error("`command` names no program. Write `[python3, bot.py]`"));
    }
    Ok(argv)
}
