//! The problems in the files and folders that a command is given.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};

use super::{BAD_INPUT, complain};
use crate::problem::Problem;
use crate::sgf;
use crate::text::printable;

pub struct Entry {
    pub file: String,
    /// Its place in the file, from 1, if the file has several.
    pub number: Option<usize>,
    /// An error names the file, and the line and column where there are any.
    pub problem: Result<Problem>,
}

impl Entry {
    pub fn title(&self) -> String {
        let file = printable(&self.file);
        self.number.map_or_else(|| file.clone(), |number| format!("{file}#{number}"))
    }
}

/// Reads files, and the `.sgf` files below folders in the order of their names.
pub fn entries(paths: &[PathBuf]) -> Vec<Entry> {
    let mut entries = Vec::new();
    for path in paths {
        let before = entries.len();
        visit(path, &mut entries);
        if entries.len() == before {
            entries.push(broken(path, "there is no .sgf file in this folder"));
        }
    }
    entries
}

/// Names each broken entry on standard error, and returns the exit status.
pub fn report_broken(entries: &[Entry]) -> u8 {
    let faults = entries.iter().filter_map(|entry| entry.problem.as_ref().err());
    faults.fold(0, |_, fault| {
        complain("error", fault);
        BAD_INPUT
    })
}

fn visit(path: &Path, entries: &mut Vec<Entry>) {
    let read = if path.is_dir() {
        listing(path).map(|children| children.iter().for_each(|child| visit(child, entries)))
    } else {
        fs::read(path).map(|bytes| entries.extend(in_file(path, &bytes)))
    };
    if let Err(why) = read {
        entries.push(broken(path, &format!("cannot read it: {why}")));
    }
}

/// Links to folders are not followed, since they may lead in a circle.
fn listing(dir: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for child in fs::read_dir(dir)? {
        let (child, path) = child.map(|child| (child.file_type(), child.path()))?;
        let is_sgf =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("sgf"));
        if child?.is_dir() || (is_sgf && !path.is_dir()) {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}

fn in_file(path: &Path, bytes: &[u8]) -> impl Iterator<Item = Entry> {
    let (file, problems) = (path.display().to_string(), sgf::read(bytes));
    let has_several = problems.len() > 1;
    problems.into_iter().zip(1..).map(move |(problem, number)| Entry {
        file: file.clone(),
        number: has_several.then_some(number),
        problem: problem.map_err(|why| anyhow!("{file}:{why}")),
    })
}

fn broken(path: &Path, why: &str) -> Entry {
    let file = path.display().to_string();
    Entry { problem: Err(anyhow!("{file}: {why}")), file, number: None }
}
