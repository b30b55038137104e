use std::path::PathBuf;

use anyhow::Result;

use super::Exit;
use crate::bad_input;
use crate::results::Report;
use crate::store::Store;
use crate::tables::{self, Format, Style, Table};

/// Print the tables of stored results again, without playing
#[derive(clap::Args)]
#[command(after_help = "Example:\n  arena report results/tournament --format csv --table matches")]
pub struct Args {
    /// The folder that `arena run` wrote
    dir: PathBuf,
    #[arg(long, value_enum, ignore_case = true, default_value = "table")]
    format: Format,
    /// Which table a CSV file holds [default: standings]
    #[arg(long, value_enum, ignore_case = true)]
    table: Option<Table>,
}

pub fn run(args: &Args) -> Result<Exit> {
    if args.table.is_some() && args.format != Format::Csv {
        return Err(bad_input!("--table chooses what a CSV file holds. Add --format csv"));
    }
    let store = Store::open(&args.dir)?;
    let report = Report::build(&store, &store.manifest()?)?;
    let table = args.table.unwrap_or_default();
    super::print(&tables::render(&report, args.format, table, Style::of_stdout())?)?;
    Ok(Exit::Done)
}
