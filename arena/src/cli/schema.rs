use anyhow::Result;

use crate::base::error::Exit;
use crate::base::output::print;

/// Print the JSON Schema of tournament files, for editors
#[derive(clap::Args)]
#[command(after_help = "Example:\n  arena schema > tournament.schema.json")]
pub struct Args {}

pub fn run(_: &Args) -> Result<Exit> {
    print(&crate::config::schema())?;
    Ok(Exit::Done)
}
