//! Other programs' records of games, as a report.
//!
//! `pgn`, `sgf` and `spreadsheet` each turn a `text` into a `record` for every game, and `pool` keeps
//! the little that counts. `pairs` then numbers each match's games, and `event` has them judged.

mod event;
mod pairs;
mod pgn;
mod pool;
mod record;
mod sgf;
mod spreadsheet;
mod text;

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::bad_input;
use crate::base::error::did_you_mean;
use crate::base::output::warn;
use crate::base::stamp;
use crate::base::text::{as_name, counted};
use crate::config::settings::{Seed, Sprt};
use crate::judge::{Note, NoteKind, Report};
use crate::store::manifest::Manifest;
use pool::Pool;
use record::{Record, Sink};
use text::Text;

/// So many of the games that are left out are named in warnings, and in the report.
const WARNED: u64 = 100;
const NOTED: usize = 10;
const MAX_KINDS: usize = 1000;

/// What is asked of the games.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    /// The player at Elo 0. Its matches are told from its opponents' side.
    pub baseline: Option<&'a str>,
    pub alpha: Option<f64>,
    pub sprt: Option<Sprt>,
}

#[derive(Default)]
struct Gathered {
    /// By the kind of game.
    pools: BTreeMap<String, Pool>,
    left_out: u64,
    first_left_out: Vec<String>,
    /// What had to be assumed of a file's columns.
    assumed: Vec<String>,
}

/// The manifest has no seed, and its matches no keys: nothing of this can be played again.
pub fn rate(files: &[PathBuf], question: Question) -> Result<(Manifest, Report)> {
    let (mut gathered, mut seen) = (Gathered::default(), HashSet::new());
    // The report is handed round, so it names files without their folders.
    let short =
        |path: &PathBuf| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let names: Vec<String> = files.iter().map(short).collect();
    for (number, path) in files.iter().enumerate() {
        if path.canonicalize().is_ok_and(|path| !seen.insert(path)) {
            warn(&format!("{} is named twice, and is read once", path.display()));
            continue;
        }
        let mut found = 0_u64;
        let read = read_file(path, &mut |line, game| {
            found += 1;
            gathered.add(game, (path, number), found, line)
        });
        let assumed = read.map_err(|error| bad_input!("{}: {error:#}", path.display()))?;
        let in_file = |what| as_name(&format!("Assumed in {}: {what}.", names[number]));
        gathered.assumed.extend(assumed.into_iter().map(in_file));
        if found == 0 {
            warn(&format!("{} holds no games", path.display()));
        }
    }
    gathered.check(question.baseline)?;
    let notes = gathered.notes();
    let judged =
        gathered.pools.into_iter().map(|(kind, pool)| event::judge(&kind, pool, question, &names));
    let (events, mut reports): (Vec<_>, Vec<_>) = judged.collect::<Result<_>>()?;
    reports[0].notes.splice(0..0, notes);
    let manifest = Manifest {
        name: match &names[..] {
            [first, rest @ ..] if rest.len() > 2 => format!("{first} and {} more", rest.len()),
            _ => names.join(", "),
        },
        file: PathBuf::new(),
        seed: Seed(String::new()),
        arena_version: env!("CARGO_PKG_VERSION").to_owned(),
        started: stamp::now(),
        shard: None,
        events,
    };
    let report = Report { seed: serde_json::Value::Null, ..Report::of_events(&manifest, reports) };
    Ok((manifest, report))
}

/// The format goes by the file's ending, or else by how its text begins. Returns what was assumed.
fn read_file(path: &Path, sink: Sink) -> Result<BTreeSet<String>> {
    if path.is_dir() {
        return Err(bad_input!(
            "this is a folder. Name its files, as in FOLDER/*.sgf. The arena's own results take `arena report`"
        ));
    }
    let source: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut text = Text::new(source);
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let start = text.peek()?;
    let has_line = |test: fn(&str) -> bool| start.lines().take(100).map(str::trim).any(test);
    let format = match &*ending {
        _ if start.trim().is_empty() => return Ok(BTreeSet::new()),
        "pgn" | "sgf" | "csv" => &*ending,
        _ if has_line(pgn::is_tag) => "pgn",
        _ if has_line(|line| line == "(" || line.starts_with("(;")) => "sgf",
        _ => "csv",
    };
    match format {
        "pgn" => pgn::read(text, sink).map(|()| BTreeSet::new()),
        "sgf" => sgf::read(text, sink).map(|()| BTreeSet::new()),
        _ => spreadsheet::read(text, sink),
    }
}

impl Gathered {
    /// Takes the file's game of that `number`, from 1.
    fn add(
        &mut self,
        game: Result<Record, String>,
        (path, file): (&Path, usize),
        number: u64,
        line: u64,
    ) -> Result<()> {
        match game.and_then(|game| pool::fault_of(game.players).map_or(Ok(game), Err)) {
            Ok(game) => self.pool(game.kind)?.add(&game, file, line)?,
            Err(why) => {
                self.left_out += 1;
                let what = format!("game {number} (line {line}) is left out: {why}");
                if self.left_out <= WARNED {
                    warn(&format!("{}: {what}", path.display()));
                }
                if self.first_left_out.len() < NOTED {
                    let name = path.file_name().unwrap_or_default().to_string_lossy();
                    self.first_left_out.push(as_name(&format!("{name}: {what}.")));
                }
            }
        }
        Ok(())
    }

    fn pool(&mut self, kind: &str) -> Result<&mut Pool> {
        if self.pools.len() == MAX_KINDS && !self.pools.contains_key(kind) {
            return Err(bad_input!(
                "there are more than {MAX_KINDS} kinds of game. Rate fewer at once"
            ));
        }
        Ok(self.pools.entry(kind.to_owned()).or_default())
    }

    fn check(&self, baseline: Option<&str>) -> Result<()> {
        if self.left_out > WARNED {
            warn(&format!("{} in all are left out", counted(self.left_out, "game")));
        }
        if self.pools.is_empty() {
            return Err(bad_input!(
                "there is no game to rate. Each needs two named players and a result"
            ));
        }
        let names = || self.pools.values().flat_map(|pool| &pool.names).map(String::as_str);
        match baseline.filter(|&baseline| names().all(|name| name != baseline)) {
            Some(name) => Err(bad_input!(
                "--baseline: no player is named `{name}`.{}",
                did_you_mean(name, names())
            )),
            None => Ok(()),
        }
    }

    fn notes(&self) -> Vec<Note> {
        let total = (self.left_out > NOTED as u64)
            .then(|| format!("{} in all are left out.", counted(self.left_out, "game")));
        let texts = self.first_left_out.iter().cloned().chain(total);
        let note = |kind| move |text| Note { kind, text, remedy: None };
        let assumed = self.assumed.iter().take(NOTED).cloned().map(note(NoteKind::Assumed));
        texts.map(note(NoteKind::Skipped)).chain(assumed).collect()
    }
}
