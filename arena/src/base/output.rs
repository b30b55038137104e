//! Results go to standard output, and all else to standard error.

use std::io::{self, Write};

use anyhow::Result;

use crate::base::text;

/// Standard output's reader has gone, as `head` does. That is no failure.
#[derive(Debug)]
pub struct ReaderLeft;

impl std::fmt::Display for ReaderLeft {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("standard output was closed")
    }
}

/// Remembers a closed pipe, as a format's writer may wrap that error past finding.
struct Watched {
    stdout: io::StdoutLock<'static>,
    is_closed: bool,
}

impl Watched {
    fn watch<T>(&mut self, result: io::Result<T>) -> io::Result<T> {
        result.inspect_err(|error| self.is_closed |= error.kind() == io::ErrorKind::BrokenPipe)
    }
}

impl Write for Watched {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.stdout.write(bytes);
        self.watch(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        let flushed = self.stdout.flush();
        self.watch(flushed)
    }
}

/// Lends `write` standard output. A closed pipe ends the command quietly.
pub fn print_with(write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = io::BufWriter::new(Watched { stdout: io::stdout().lock(), is_closed: false });
    let written = write(&mut out).and_then(|()| Ok(out.flush()?));
    written.map_err(|error| if out.get_ref().is_closed { error.context(ReaderLeft) } else { error })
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
