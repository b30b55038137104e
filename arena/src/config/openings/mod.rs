//! Opening books: lists of positions or moves for every game, and PGN or SGF for those that
//! have it.

mod encoding;
mod lines;
mod pgn;
mod replay;
mod sgf;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::Result;
use arena_games::GameSpec;

use crate::bad_input;
use crate::base::output::warn;
use crate::base::text::{clipped, counted, grouped, printable};
use crate::config::formats::Family;
use crate::config::settings::Opening;
use replay::Replay;

/// The most that a book may weigh, all its files together.
pub const MAX_BYTES: u64 = 64 << 20;
pub const MAX_OPENINGS: usize = 1_000_000;

/// What is read from a folder. Licences and notes lie beside real collections.
const EXTENSIONS: [&str; 4] = ["pgn", "epd", "fen", "sgf"];

/// The openings of a file, in its order.
#[derive(Debug, Default, PartialEq)]
pub struct Book {
    pub openings: Vec<Opening>,
    /// How many games were left out because nothing is left to play in them.
    pub finished: usize,
}

/// Reads a file, or a folder of them, keeping at most `plies` moves of each game.
/// Finished games are left out with a warning, and at least one opening remains.
pub fn read(path: &Path, game: &GameSpec, plies: Option<usize>) -> Result<Vec<Opening>> {
    let fail = |path: &Path, why: String| bad_input!("{}: {why}", shown(path));
    let unreadable = |path: &Path, error| fail(path, format!("cannot read the openings: {error}"));
    let (mut book, mut room) = (Book::default(), MAX_BYTES);
    for file in files(path, game).map_err(|error| unreadable(path, error))? {
        let mut bytes = Vec::new();
        File::open(&file)
            .and_then(|opened| opened.take(room + 1).read_to_end(&mut bytes))
            .map_err(|error| unreadable(&file, error))?;
        room = room.checked_sub(bytes.len() as u64).ok_or_else(|| {
            fail(path, format!("a book may have at most {} MiB: use a part of it", MAX_BYTES >> 20))
        })?;
        book.extend(&bytes, game, plies).map_err(|why| fail(&file, why))?;
    }
    let finished = counted(book.finished as u64, "finished game");
    let remedy = "set `plies` to start from fewer moves";
    match (book.openings.len(), book.finished) {
        (0, 0) => return Err(fail(path, nothing_found(path))),
        (0, _) => {
            return Err(fail(path, format!("there is no opening, only {finished}: {remedy}")));
        }
        (_, 0) => {}
        _ => warn(&format!("{}: left out {finished}: {remedy}", shown(path))),
    }
    Ok(book.openings)
}

/// The lines of a book that are neither empty nor comments, with their numbers. There is at least one.
pub(crate) fn lines_of(path: &Path) -> Result<Vec<(usize, String)>> {
    let fail = |why: String| bad_input!("{}: {why}", shown(path));
    let bytes = super::source::read_at_most(path, MAX_BYTES as usize)
        .map_err(|error| fail(format!("cannot read the openings: {error}")))?;
    let text = encoding::decode(&bytes).map_err(fail)?;
    let lines = (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let lines: Vec<_> = lines.map(|(number, line)| (number, line.to_owned())).collect();
    if bytes.len() as u64 > MAX_BYTES || lines.len() > MAX_OPENINGS {
        let (size, count) = (MAX_BYTES >> 20, grouped(MAX_OPENINGS as u64));
        return Err(fail(format!(
            "a book may have at most {size} MiB and {count} games: use a part of it"
        )));
    }
    if lines.is_empty() { Err(fail(nothing_found(path))) } else { Ok(lines) }
}

/// Reads the contents of one file. It may hold no opening.
pub fn from_bytes(bytes: &[u8], game: &GameSpec, plies: Option<usize>) -> Result<Book> {
    let mut book = Book::default();
    book.extend(bytes, game, plies).map_err(|why| bad_input!("{why}"))?;
    Ok(book)
}

impl Book {
    fn extend(
        &mut self,
        bytes: &[u8],
        game: &GameSpec,
        plies: Option<usize>,
    ) -> Result<(), String> {
        let text = encoding::decode(bytes)?;
        let read = if Family::Pieces.has(game) && pgn::is_pgn(&text) {
            pgn::read
        } else if Family::Stones.has(game) && sgf::is_sgf(&text) {
            sgf::read
        } else {
            lines::read
        };
        read(&text, game, plies, self).map_err(|why| printable(&clipped(&why, 600)))
    }

    fn add(&mut self, replay: Replay) -> Result<(), String> {
        match replay.into_opening() {
            Some(opening) => self.openings.push(opening),
            None => self.finished += 1,
        }
        if self.openings.len() + self.finished > MAX_OPENINGS {
            let most = grouped(MAX_OPENINGS as u64);
            return Err(format!("a book may have at most {most} games: use a part of it"));
        }
        Ok(())
    }
}

fn files(path: &Path, game: &GameSpec) -> io::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files =
        fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    files.retain(|file| {
        let is_hidden =
            file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        let extension = file.extension().unwrap_or_default();
        let is_for_others = extension.eq_ignore_ascii_case("sgf") && !Family::Stones.has(game);
        !is_hidden
            && !is_for_others
            && EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
    });
    files.sort();
    Ok(files)
}

fn nothing_found(path: &Path) -> String {
    if path.is_dir() {
        format!("there is no opening in this folder's .{} files", EXTENSIONS.join(", ."))
    } else {
        "there is no opening in this file: write a position or a list of moves on each line".into()
    }
}

fn shown(path: &Path) -> String {
    printable(&path.display().to_string())
}
