//! What the author of an agent uses: `new`, `check`, `play`, the header and the Python helper.

mod abi;
mod check;
mod new;
mod outside_games;
mod play;
mod python;

use std::fs::File;

use crate::support::{Folder, Ran, assert_has};

/// Runs `arena` while a person types `input`.
fn typing(folder: &Folder, arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    let input = File::open(folder.write("typed.txt", input)).unwrap();
    folder.command(arguments).stdin(input).output().unwrap().into()
}
