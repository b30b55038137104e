//! What the author of a game uses: `new`, `check`, the header and the Python helper.

mod check;
mod frozen;
mod libraries;
mod projects;
mod slips;

use std::fs;

use serde_json::Value;

use crate::support::{Folder, Ran, assert_has, checkout};

const TWO_RANDOM: &str = "[random, {name: other, plugin: random}]";

/// The fenced blocks of the page on writing games, in `language`.
fn manual(language: &str) -> Vec<String> {
    let page = fs::read_to_string(checkout().join("docs/writing-games.md")).unwrap();
    let blocks = page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    blocks.filter(|(own, _)| *own == language).map(|(_, body)| body.to_owned()).collect()
}

/// `text` with each pair's first part replaced by its second.
#[track_caller]
fn edited(text: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(text.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "there is no `{old}`");
        text.replace(old, new)
    })
}

/// The manual's Nim, edited, as `nim.py`.
#[track_caller]
fn nim(edits: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    folder.write("nim.py", edited(&manual("python")[0], edits));
    folder
}

/// Asserts exit 1 with `words`, and returns the arguments of the command that shows the position.
#[track_caller]
fn failed(ran: Ran, words: &[&str]) -> String {
    let said = ran.out + &ran.err;
    assert_eq!(ran.code, Some(1), "{said}");
    assert_has(&said, words);
    let command = said.lines().find_map(|line| line.trim().strip_prefix("arena rules "));
    format!("rules {}", command.unwrap_or_else(|| panic!("there is no position in:\n{said}")))
}

/// Each stored game's start, moves and returns.
fn games(folder: &Folder) -> Vec<Value> {
    let lines = folder.arena("export results/t").ok().out;
    let games = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    games.map(|game| ["position", "moves", "returns"].map(|key| game[key].clone()).into()).collect()
}
