//! Numbers, durations and sizes as people write them. What could mean two things is refused.

use std::time::Duration;

use super::error::FileResult;
use super::read::{Read, schema};
use super::yaml::Node;
use crate::base::text::grouped;

/// `10_000`, `10,000` and `10 000` without their marks. Any but `_` must part groups of three.
pub fn ungrouped(text: &str) -> Option<String> {
    let text = text.trim().replace('−', "-");
    let mut groups = text.split([',', ' ', '\'', '\u{a0}', '\u{202f}']);
    let mut digits = groups.next()?.to_owned();
    for group in groups {
        let leads = digits.trim_start_matches(['-', '+']);
        let follows_digits = !leads.starts_with('0') && leads.bytes().all(|b| b.is_ascii_digit());
        if !follows_digits || group.len() != 3 || !group.bytes().all(|b| b.is_ascii_digit()) {
            return None;
        }
        digits += group;
    }
    let starts_well = digits.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c));
    starts_well.then(|| digits.replace('_', ""))
}

/// A number that may have a fraction. There a comma may be a decimal point, so it is refused.
fn real(text: &str) -> Option<f64> {
    let number: f64 = ungrouped(text).filter(|_| !text.contains(','))?.parse().ok()?;
    number.is_finite().then_some(number)
}

fn whole(text: &str) -> Option<u64> {
    let digits = ungrouped(text)?;
    // `1.000` is one to some and a thousand to others.
    let is_ambiguous = digits.split_once('.').is_some_and(|(_, fraction)| fraction == "000");
    let exact = |number: &f64| number.fract() == 0.0 && (0.0..9e15).contains(number);
    let written_as_real = || real(&digits).filter(exact).filter(|_| !is_ambiguous);
    digits.parse().ok().or_else(|| written_as_real().map(|number| number as u64))
}

/// A whole number that may have a sign.
pub fn integer(text: &str) -> Option<i64> {
    let text = text.trim().replace('−', "-");
    let size = |digits| i64::try_from(whole(digits)?).ok();
    text.strip_prefix('-').map_or_else(|| size(&text), |digits| Some(-size(digits)?))
}

fn text_of(node: &Node) -> &str {
    node.scalar().map_or("", |scalar| scalar.text.trim())
}

#[derive(Clone, Copy)]
pub struct Whole<const MIN: u64, const MAX: u64>(pub u64);

impl<const MIN: u64, const MAX: u64> Read for Whole<MIN, MAX> {
    fn read(node: &Node) -> FileResult<Self> {
        let number = whole(text_of(node)).filter(|number| (MIN..=MAX).contains(number));
        number.map(Self).ok_or_else(|| {
            node.expected(&format!("a whole number from {MIN} to the limit of {}", grouped(MAX)))
        })
    }
}

schema!([const MIN: u64, const MAX: u64] Whole<MIN, MAX>, _ => schemars::json_schema!({
    "type": ["integer", "string"], "minimum": MIN, "maximum": MAX, "pattern": "^[0-9][0-9_, e]*$"
}));

#[derive(Clone, Copy)]
pub struct Elo(pub f64);

impl Read for Elo {
    fn read(node: &Node) -> FileResult<Self> {
        let elo = real(text_of(node)).filter(|elo| elo.abs() <= 1000.0);
        elo.map(Self).ok_or_else(|| node.expected("a number from -1000 to 1000, such as 2.5"))
    }
}

schema!(Elo, { "type": "number", "minimum": -1000, "maximum": 1000 });

/// The chance of an error: `0.05` or `5%`.
#[derive(Clone, Copy)]
pub struct Chance(pub f64);

impl Read for Chance {
    fn read(node: &Node) -> FileResult<Self> {
        let chance = fraction(node).filter(|&chance| chance > 0.0 && chance <= 0.5);
        chance.map(Self).ok_or_else(|| node.expected("above 0 and at most 0.5, such as 0.05"))
    }
}

schema!(Chance, {
    "type": ["number", "string"], "exclusiveMinimum": 0, "maximum": 0.5, "pattern": "%$"
});

/// A score: `45%` or `0.45`.
#[derive(Clone, Copy)]
pub struct Share(pub f64);

impl Read for Share {
    fn read(node: &Node) -> FileResult<Self> {
        let share = fraction(node).filter(|share| (0.0..=1.0).contains(share));
        share.map(Self).ok_or_else(|| node.expected("from 0% to 100%, such as `45%` or 0.45"))
    }
}

schema!(Share, { "type": ["number", "string"], "minimum": 0, "maximum": 1, "pattern": "%$" });

fn fraction(node: &Node) -> Option<f64> {
    match text_of(node).strip_suffix('%') {
        Some(percent) => real(percent).map(|percent| percent / 100.0),
        None => real(text_of(node)),
    }
}

#[derive(Clone, Copy)]
pub struct Points(pub f64);

impl Read for Points {
    fn read(node: &Node) -> FileResult<Self> {
        let points = real(text_of(node)).filter(|points| (0.0..=1e6).contains(points));
        points.map(Self).ok_or_else(|| node.expected("a number from 0 to 1000000, such as 2.5"))
    }
}

schema!(Points, { "type": "number", "minimum": 0, "maximum": 1_000_000 });

/// The first number of `text` times its unit, and the rest of the text.
fn measure<'a>(text: &'a str, units: &[(&[&str], f64)]) -> Option<(f64, &'a str)> {
    let (number, rest) = text.split_at(text.find(char::is_alphabetic)?);
    let (unit, rest) = rest.split_at(rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len()));
    let (_, scale) = units.iter().find(|(names, _)| names.contains(&&*unit.to_lowercase()))?;
    Some((real(number).filter(|number| number.is_sign_positive())? * scale, rest.trim_start()))
}

const NANOSECONDS: &[(&[&str], f64)] = &[
    (&["us", "µs", "μs"], 1e3),
    (&["ms", "msec", "millisecond", "milliseconds"], 1e6),
    (&["s", "sec", "secs", "second", "seconds"], 1e9),
    (&["m", "min", "mins", "minute", "minutes"], 60e9),
    (&["h", "hr", "hour", "hours"], 3600e9),
];
const LONGEST: Duration = Duration::from_secs(1000 * 3600);

/// `1.5s`, `500 ms` or `1m30s`. Only zero needs no unit.
pub fn duration(text: &str) -> Option<Duration> {
    let (mut rest, mut nanoseconds) = (text.trim(), 0.0);
    if real(rest) == Some(0.0) {
        return Some(Duration::ZERO);
    }
    loop {
        let (part, after) = measure(rest, NANOSECONDS)?;
        (rest, nanoseconds) = (after, nanoseconds + part);
        if rest.is_empty() {
            return Some(Duration::from_nanos(nanoseconds.round() as u64))
                .filter(|&duration| duration <= LONGEST);
        }
    }
}

/// A part of a clock as engine testers write it: seconds without a unit, or `2:30`.
pub fn seconds(text: &str) -> Option<Duration> {
    let bare = match text.split_once(':') {
        Some((minutes, seconds)) => format!("{minutes}m{seconds}s"),
        None => format!("{text}s"),
    };
    duration(text).or_else(|| duration(&bare).filter(|_| !text.contains(char::is_alphabetic)))
}

#[derive(Clone, Copy)]
pub struct Span(pub Duration);

impl Read for Span {
    fn read(node: &Node) -> FileResult<Self> {
        let what = "a time with its unit, such as `500ms`, `1.5s` or `2min`, up to 1000h";
        duration(text_of(node)).map(Self).ok_or_else(|| node.expected(what))
    }
}

schema!(Span, {
    "type": ["string", "integer"], "maximum": 0, "pattern": "^[0-9.]", "examples": ["500ms", "2s"]
});

/// A lone letter is a power of two, as it is to Slurm and Java.
const BYTES: &[(&[&str], f64)] = &[
    (&["b"], 1.0),
    (&["kb"], 1e3),
    (&["mb"], 1e6),
    (&["gb"], 1e9),
    (&["tb"], 1e12),
    (&["k", "ki", "kib"], (1_u64 << 10) as f64),
    (&["m", "mi", "mib"], (1_u64 << 20) as f64),
    (&["g", "gi", "gib"], (1_u64 << 30) as f64),
    (&["t", "ti", "tib"], (1_u64 << 40) as f64),
];

/// An amount of memory, in bytes.
#[derive(Clone, Copy)]
pub struct Size(pub u64);

impl Read for Size {
    fn read(node: &Node) -> FileResult<Self> {
        let bytes = match measure(text_of(node), BYTES) {
            Some((bytes, "")) => Some(bytes.round() as u64),
            _ => whole(text_of(node)),
        };
        let what = "a size with its unit, such as `512MiB` or `2GB`, from 1MB to 1024TiB";
        let bytes = bytes.filter(|bytes| (1_000_000..=1 << 50).contains(bytes));
        bytes.map(Self).ok_or_else(|| node.expected(what))
    }
}

schema!(Size, { "type": ["string", "integer"], "examples": ["512MiB", "2GB"] });
