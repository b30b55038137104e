use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::bad_input;
use crate::base::error::Exit;
use crate::base::output::{note, print, warn};
use crate::judge::Report;
use crate::os::Interrupt;
use crate::report::page;
use crate::report::replay::Rulebooks;
use crate::report::tables::{self, Format, Style, Table};
use crate::store::manifest::{Manifest, Skipped};
use crate::store::{Store, log_path};

/// Print the tables or the page of stored results again, without playing
#[derive(clap::Args)]
#[command(after_help = "Example:\n  arena report results/tournament --format csv --table matches")]
pub struct Args {
    /// The folder that `arena run` wrote
    dir: PathBuf,
    #[arg(long, value_enum, ignore_case = true, default_value = "table")]
    format: Output,
    /// Which table a CSV file holds [default: standings]
    #[arg(long, value_enum, ignore_case = true)]
    table: Option<Table>,
    /// Write the report's charts into this folder as SVG files, and print their paths
    #[arg(long, value_name = "FOLDER", conflicts_with_all = ["format", "table", "game"])]
    figures: Option<PathBuf>,
    /// For the page: start this copy of a game from outside to draw its positions. May be given
    /// several times
    #[arg(long)]
    game: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Output {
    Tables(Format),
    Page,
}

impl Output {
    /// The table that CSV holds, given the flag.
    pub(super) fn table(self, flag: Option<Table>) -> Result<Table> {
        if flag.is_some() && self != Output::Tables(Format::Csv) {
            return Err(bad_input!("--table chooses what a CSV file holds. Add --format csv"));
        }
        Ok(flag.unwrap_or_default())
    }

    /// The report, in brief unless this lists every match.
    pub(super) fn judge(
        self,
        store: &Store,
        manifest: &mut Manifest,
        table: Table,
    ) -> Result<Report> {
        match self {
            Output::Page | Output::Tables(Format::Table) => Report::in_brief(store, manifest),
            Output::Tables(Format::Csv) if table != Table::Matches => {
                Report::in_brief(store, manifest)
            }
            Output::Tables(_) => Report::build(store, manifest),
        }
    }
}

impl ValueEnum for Output {
    fn value_variants<'a>() -> &'a [Self] {
        use Format::{Csv, Json, Latex, Markdown, Table};
        use Output::{Page, Tables};
        &[Tables(Table), Tables(Markdown), Tables(Csv), Tables(Json), Tables(Latex), Page]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        match self {
            Output::Tables(format) => format.to_possible_value(),
            Output::Page => Some(PossibleValue::new("html")),
        }
    }
}

pub fn run(args: &Args) -> Result<Exit> {
    let table = args.format.table(args.table)?;
    if !args.game.is_empty() && args.format != Output::Page {
        return Err(bad_input!("--game draws the page's games. Add --format html"));
    }
    let store = Store::open(&args.dir)?;
    let mut manifest = store.manifest()?;
    let report = args.format.judge(&store, &mut manifest, table)?;
    if let Some(folder) = &args.figures {
        let paths = page::figures::save(&report, folder)?;
        print(&String::from_iter(paths.iter().map(|path| format!("{}\n", path.display()))))?;
        return Ok(Exit::Done);
    }
    if args.format == Output::Tables(Format::Csv) && table != Table::Marks {
        // The other formats list them, and a sheet of marks must not lose a student unnoticed.
        for Skipped { name, reason } in report.events.iter().flat_map(|event| &event.skipped) {
            warn(&format!("there is no row for `{name}`, which {reason}"));
        }
    }
    print(&match args.format {
        Output::Tables(format) => tables::render(&report, format, table, Style::of_stdout())?,
        Output::Page => {
            let rulebooks = &mut Rulebooks::with_games(&manifest, &manifest.events, &args.game)?;
            page::render_by(&store, &manifest, &report, rulebooks)?
        }
    })?;
    Ok(Exit::Done)
}

/// Writes the page and prints the tables, and an interrupt waits for both. The page comes first,
/// as printing may block or fail. The games are safe without it, so its failure only warns.
pub(super) fn publish(
    store: &Store,
    manifest: &Manifest,
    report: &Report,
    format: Format,
    table: Table,
) -> Result<()> {
    let text = tables::render(report, format, table, Style::of_stdout());
    Interrupt::install()?.defer(|_| {
        let page = page::save_by(store, manifest, report, &mut Rulebooks::new(manifest));
        let printed = print(&text?);
        let agents = manifest.events.iter().flat_map(|event| &event.agents);
        let mut logs = agents.map(|agent| log_path(store.dir(), &agent.name));
        if let Some(folder) = logs.find(|log| log.exists()).as_deref().and_then(Path::parent) {
            note(&format!("Logs: {}", folder.display()));
        }
        match page {
            Ok(path) => note(&format!("Report: {}", path.display())),
            Err(error) => warn(&format!("{error:#}. The games are stored all the same")),
        }
        printed
    })
}
