//! A policy as text: a heading, and a line for each learned weight.

use std::fmt;

use anyhow::{Context, Result, bail};

use super::{CELLS, Feature, Kind, MAX_WEIGHT, OUT_OF_VIEW, Policy, Weight};

const FORMAT: u32 = 1;
const ROLES: [&str; 2] = ["prior", "playout"];
const REMEDY: &str = "restore the file, or remove it to train again";
/// A weight that has less evidence is hardly off its start, and is not written.
const MIN_EVIDENCE: f32 = 0.25;
const LAST_MOVE: u8 = b'O';

impl fmt::Display for Policy {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "format {FORMAT} games {}", self.games)?;
        for (role, table) in ROLES.into_iter().zip([&self.prior, &self.playout]) {
            for (feature, Weight { value, evidence }) in table.learned() {
                if evidence >= MIN_EVIDENCE {
                    writeln!(out, "{role} {feature} {value:.2} {evidence:.1}")?;
                }
            }
        }
        Ok(())
    }
}

impl fmt::Display for Feature {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let kind = self.kind();
        let mut text = blank(kind);
        for (symbol, digit) in text.iter_mut().zip(self.digits()) {
            *symbol += digit as u8;
        }
        for (cell, value) in self.cells().enumerate() {
            let symbol = symbols(kind, cell)[value as usize];
            text[column(kind, cell)] = if self.last() == Some(cell) { LAST_MOVE } else { symbol };
        }
        write!(out, "{} {}", name(kind), text.escape_ascii())
    }
}

impl Policy {
    /// An error starts with its line's number.
    pub fn read(text: &str) -> Result<Self> {
        let mut lines = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
        let games = match lines.next().unwrap_or_default()[..] {
            ["format", "1", "games", games] => games.parse::<u32>().ok(),
            ["format", format, ..] if format.parse().is_ok_and(|format: u32| format > FORMAT) => {
                bail!("1: format {format} is newer than this arena reads: upgrade the arena")
            }
            _ => None,
        };
        let games = games.with_context(|| format!("1: this is not a heading: {REMEDY}"))?;
        let mut policy = Policy { games: games.into(), ..Policy::untrained() };
        for (words, number) in lines.zip(2..).filter(|(words, _)| !words.is_empty()) {
            let why = || format!("{number}: this is not a pattern with its weight: {REMEDY}");
            let (role, feature, weight) = line(&words).with_context(why)?;
            [&mut policy.prior, &mut policy.playout][role].learn(feature, weight);
        }
        Ok(policy)
    }
}

fn line(words: &[&str]) -> Option<(usize, Feature, Weight)> {
    let [role, kind, text, value, evidence] = *words else { return None };
    let kind = Kind::ALL.into_iter().find(|&known| name(known) == kind)?;
    let weight = Weight {
        value: value.parse().ok().filter(|value: &f32| value.abs() <= MAX_WEIGHT)?,
        evidence: evidence.parse().ok().filter(|evidence| (0.0..f32::MAX).contains(evidence))?,
    };
    Some((ROLES.iter().position(|&known| known == role)?, feature(kind, text.as_bytes())?, weight))
}

fn feature(kind: Kind, text: &[u8]) -> Option<Feature> {
    if text.len() != blank(kind).len() {
        return None;
    }
    if kind.cells() == 0 {
        let digit = |(&symbol, &radix): (&u8, &usize)| {
            Some(usize::from(symbol.checked_sub(b'0')?)).filter(|&digit| digit < radix)
        };
        let digits: Option<Vec<usize>> = text.iter().zip(kind.radices()).map(digit).collect();
        return Some(Feature::from_digits(kind, &digits?));
    }
    let (mut code, mut last) = (0, OUT_OF_VIEW);
    for cell in 0..kind.cells() {
        let mut symbol = text[column(kind, cell)];
        if symbol == LAST_MOVE && kind == Kind::Shape {
            (symbol, last) = (b'o', cell);
        }
        let value = symbols(kind, cell).iter().position(|&known| known == symbol)?;
        code |= (value as u64) << kind.bits(cell).0;
    }
    Some(if kind == Kind::Shape { Feature::shape(code, last) } else { Feature::new(kind, code) })
}

fn name(kind: Kind) -> &'static str {
    match kind {
        Kind::Chain => "chain",
        Kind::Sacrifice => "sacrifice",
        Kind::Veto => "veto",
        Kind::Fight => "fight",
        Kind::Place => "place",
        Kind::Ladder => "ladder",
        Kind::Distance => "distance",
        Kind::Lines => "lines",
        Kind::Owner => "owner",
        Kind::Shape => "shape",
        Kind::Liberties => "liberties",
        Kind::View12 => "view12",
        Kind::View20 => "view20",
        Kind::View28 => "view28",
    }
}

fn symbols(kind: Kind, cell: usize) -> &'static [u8] {
    if kind.bits(cell).1 == 3 { b".#zqypxo" } else { b".#xo" }
}

/// How far a view reaches from its move.
fn radius(kind: Kind) -> isize {
    CELLS[..kind.cells()].iter().map(|&(x, _)| x.into()).max().unwrap_or(0)
}

/// Zeros for facts. For a view, its rows with only the move marked.
fn blank(kind: Kind) -> Vec<u8> {
    if kind.cells() == 0 {
        return vec![b'0'; kind.radices().len()];
    }
    let side = 2 * radius(kind) as usize + 1;
    let mut text = vec![vec![b'_'; side]; side].join(&b'/');
    let middle = text.len() / 2;
    text[middle] = b'*';
    text
}

/// Where a cell stands in the text of its view.
fn column(kind: Kind, cell: usize) -> usize {
    let (radius, (x, y)) = (radius(kind), CELLS[cell]);
    ((radius - isize::from(y)) * (2 * radius + 2) + radius + isize::from(x)) as usize
}
