use anyhow::Result;

use crate::error::Exit;
use crate::output::print;

/// Print the JSON Schema of tournament files, for editors
#[derive(clap::Args)]
#[command(after_help = "Example:\n  arena schema > tournament.schema.json")]
pub struct Args {}

pub fn run(_: &Args) -> Result<Exit> {
    print(&crate::file::schema())?;
    Ok(Exit::Done)
}
