//! What the author of an agent uses: `new`, `check`, `play`, the header and the Python helper.

mod abi;
mod check;
mod new;
mod play;
mod python;

use std::fs::File;

use crate::support::{Folder, Ran};

/// Runs `arena` while a person types `input`.
fn typing(folder: &Folder, arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    let input = File::open(folder.write("typed.txt", input)).unwrap();
    folder.command(arguments).stdin(input).output().unwrap().into()
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is not in:\n{text}");
    }
}
