use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::bad_input;
use crate::base::error::Exit;
use crate::base::output::print;

const MAIN_TOURNAMENT: &str = include_str!("../../../tournaments/tournament.yaml");
const FILE_NAME: &str = "tournament.yaml";

/// Write the main tournament.yaml, in which the bundled agents play every game
#[derive(clap::Args)]
#[command(after_help = "Example:\n  arena init\n  arena run tournament.yaml")]
pub struct Args {
    /// A folder to write it into, or a file name that ends in .yaml
    #[arg(default_value = FILE_NAME)]
    path: PathBuf,
}

pub fn run(args: &Args) -> Result<Exit> {
    let is_file = args.path.extension().is_some_and(|end| end == "yaml" || end == "yml");
    let path = if is_file { args.path.clone() } else { args.path.join(FILE_NAME) };
    let shown = path.display().to_string();
    let failed = || format!("writing {shown}");
    path.parent().map_or(Ok(()), fs::create_dir_all).with_context(failed)?;
    let mut file = File::create_new(&path).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => bad_input!(
            "{shown} already exists, and is left as it is. Name another: arena init other.yaml"
        ),
        _ => anyhow::Error::new(error).context(failed()),
    })?;
    // Half a file would block the next try.
    let written = file.write_all(MAIN_TOURNAMENT.as_bytes());
    written.inspect_err(|_| drop(fs::remove_file(&path))).with_context(failed)?;
    print(&format!("Wrote {shown}. Next:\n  arena run {}\n", shlex::try_quote(&shown)?))?;
    Ok(Exit::Done)
}
