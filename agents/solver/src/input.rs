//! Reads a user's file.

use std::io::{self, Read};
use std::path::Path;

use arena_sdk::Result;
use arena_sdk::anyhow::Context;
use arena_text::{Hints, decode};

/// The text of a file in any Unicode encoding, or of standard input for `-`.
pub fn read_text(file: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    if file == Path::new("-") {
        io::stdin().read_to_end(&mut bytes)?;
    } else {
        bytes = std::fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
    }
    Ok(decode(&bytes, Hints::default()))
}
