//! Results go to standard output, and all else to standard error.

use std::io::{self, Write};

use anyhow::Result;

use crate::text;

/// Standard output's reader has gone, as `head` does. That is no failure.
#[derive(Debug)]
pub struct ReaderLeft;

impl std::fmt::Display for ReaderLeft {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("standard output was closed")
    }
}

/// Lends `write` standard output. A closed pipe ends the command quietly.
pub fn print_with(write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    write(&mut out).and_then(|()| Ok(out.flush()?)).map_err(|error| {
        // A writer may wrap the I/O error past finding, so ask the pipe itself as well.
        let closed = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
        let left = error.chain().filter_map(|cause| cause.downcast_ref()).any(closed)
            || out.flush().is_err_and(|error| closed(&error));
        if left { error.context(ReaderLeft) } else { error }
    })
}

/// Writes results to standard output.
pub fn print(text: &str) -> Result<()> {
    print_with(|out| Ok(out.write_all(text.as_bytes())?))
}

/// Writes a line to standard error, where a failure to write is not worth another error.
pub fn note(message: &str) {
    let _ = writeln!(io::stderr(), "{}", text::printable_lines(message));
}

pub fn warn(message: &str) {
    note(&format!("warning: {message}"));
}
