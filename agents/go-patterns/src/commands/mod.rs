//! `arena agent go-patterns ...`

mod generate;
mod import;
mod input;
mod learn;
mod measure;
mod show;
mod solve;

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Parser;
use indicatif::{ProgressBar, ProgressStyle};

use crate::text::printable;

/// The exit status for bad input. The rest of the input has still been dealt with.
const BAD_INPUT: u8 = 2;
const PROGRESS_LINE_EVERY: Duration = Duration::from_secs(5);

/// Solves life-and-death problems and learns patterns from them
#[derive(Parser)]
#[command(name = "go-patterns", bin_name = "arena agent go-patterns")]
enum Command {
    /// Make and solve enclosed corner and edge problems, and write them as SGF
    Generate(generate::Arguments),
    /// Extract patterns from SGF problems, by their marked answers or else by the solver
    Learn(learn::Arguments),
    /// Find the first move of SGF problems, without looking at their answers
    Solve(solve::Arguments),
    /// Draw a store's patterns, or the problems and patterns in files
    Show(show::Arguments),
    /// Add patterns that a person wrote in XML to a store
    Import(import::Arguments),
    /// Compare the ways of growing a view, on problems that were not learned from
    Measure(measure::Arguments),
}

pub fn run(args: &[String]) -> Result<u8> {
    let command = match Command::try_parse_from(args) {
        Ok(command) => command,
        Err(usage) => return Ok(usage.print().map_or(0, |()| usage.exit_code() as u8)),
    };
    let status = match command {
        Command::Generate(arguments) => generate::run(&arguments),
        Command::Learn(arguments) => learn::run(&arguments),
        Command::Solve(arguments) => solve::run(&arguments),
        Command::Show(arguments) => show::run(&arguments),
        Command::Import(arguments) => import::run(&arguments),
        Command::Measure(arguments) => measure::run(&arguments),
    };
    let is_closed_pipe = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    status.or_else(|error| {
        if error.downcast_ref().is_some_and(is_closed_pipe) { Ok(0) } else { Err(error) }
    })
}

fn print(line: impl Display) -> Result<()> {
    Ok(writeln!(io::stdout(), "{line}")?)
}

/// Writes one line to standard error.
fn complain(kind: &str, message: impl Display) {
    let _ = writeln!(io::stderr(), "{kind}: {}", printable(&message.to_string()));
}

/// A bar on a terminal, and else a line now and then.
struct Progress {
    bar: ProgressBar,
    last_line: Instant,
}

impl Progress {
    fn new(doing: &'static str, total: usize) -> Self {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}, {eta} left");
        let bar = ProgressBar::new(total as u64).with_style(style.expect("the template is sound"));
        Self { bar: bar.with_message(doing), last_line: Instant::now() }
    }

    /// More steps have come to light.
    fn extend(&self, steps: usize) {
        self.bar.inc_length(steps as u64);
    }

    fn advance(&mut self) {
        self.bar.inc(1);
        if !io::stderr().is_terminal() && self.last_line.elapsed() >= PROGRESS_LINE_EVERY {
            let (done, total) = (self.bar.position(), self.bar.length().unwrap_or(0));
            complain(&self.bar.message(), format!("{done} of {total}"));
            self.last_line = Instant::now();
        }
    }

    /// Takes the bar out of the way of other output.
    fn aside<T>(&self, write: impl FnOnce() -> T) -> T {
        self.bar.suspend(write)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
