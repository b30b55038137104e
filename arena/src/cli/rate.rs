use std::path::PathBuf;

use anyhow::Result;

use super::report::Output;
use super::stats::TestFlags;
use crate::base::error::Exit;
use crate::base::output::print;
use crate::report::tables::{self, Style, Table};
use crate::report::{import, page};

/// Rate the games of other programs' PGN, SGF or CSV files, and print the tables or the page
#[derive(clap::Args)]
#[command(after_help = "Examples:
  arena rate games.pgn
  arena rate test.pgn --sprt 0,5 --baseline old
  arena rate monday.pgn tuesday.pgn --baseline master --format html > report.html")]
pub struct Args {
    /// The files, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The player at Elo 0 [default: the field's mean is 0]
    #[arg(long, value_name = "NAME")]
    baseline: Option<String>,
    #[arg(long, value_enum, ignore_case = true, default_value = "table")]
    format: Output,
    /// Which table a CSV file holds [default: standings]
    #[arg(long, value_enum, ignore_case = true)]
    table: Option<Table>,
    #[command(flatten)]
    test: TestFlags,
}

pub fn run(args: &Args) -> Result<Exit> {
    let table = args.format.table(args.table)?;
    let (baseline, test) = (args.baseline.as_deref(), &args.test);
    let question = import::Question { baseline, alpha: test.alpha(), sprt: test.sprt() };
    let (manifest, report) = import::rate(&args.files, question)?;
    print(&match args.format {
        Output::Tables(format) => tables::render(&report, format, table, Style::of_stdout())?,
        Output::Page => page::render_without_games(&manifest, &report)?,
    })?;
    Ok(Exit::Done)
}
