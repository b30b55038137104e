use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::bad_input;
use crate::base::error::Exit;
use crate::base::output::{note, warn};
use crate::base::text::counted;
use crate::judge::Report;
use crate::report::page::feedback;
use crate::report::replay::Rulebooks;
use crate::store::{STORE_FILE, Store};

/// Write a private page for each student, with marks, results, errors, log and lost games
#[derive(clap::Args)]
#[command(after_help = "Example:\n  arena feedback results/class --out feedback")]
pub struct Args {
    /// The folder that `arena run` wrote
    dir: PathBuf,
    /// The folder for the pages. An earlier page of the same student is replaced
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    /// Start this copy of a game from outside to draw its positions. May be given several times
    #[arg(long)]
    game: Vec<String>,
}

pub fn run(args: &Args) -> Result<Exit> {
    let store = Store::open(&args.dir)?;
    let manifest = store.manifest()?;
    let report = Report::build(&store, &manifest)?;
    let out = args.out.display();
    if args.out.join(STORE_FILE).exists() {
        return Err(bad_input!("{out} holds results. Give --out a folder of its own"));
    }
    let rulebooks = &mut Rulebooks::with_games(&manifest, &manifest.events, &args.game)?;
    fs::create_dir_all(&args.out).map_err(|error| {
        bad_input!("cannot write pages in {out}: {error}. Choose another --out")
    })?;
    let mut pages = 0;
    feedback::render(&store, &manifest, &report, rulebooks, |name, html| {
        let path = args.out.join(name);
        pages += 1;
        fs::write(&path, html).with_context(|| format!("cannot write {}", path.display()))
    })?;
    if report.events.iter().any(|event| event.provisional) {
        warn("the results are provisional, and the pages say so. `arena report` shows why");
    }
    note(&format!("Wrote {} in {out}. Each is for its own student only.", counted(pages, "page")));
    Ok(Exit::Done)
}
