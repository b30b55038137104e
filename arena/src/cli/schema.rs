use anyhow::Result;

use super::Exit;

/// Print the JSON Schema of tournament files, for editors
#[derive(clap::Args)]
#[command(after_help = "Example:\n  arena schema > tournament.schema.json")]
pub struct Args {}

pub fn run(_: &Args) -> Result<Exit> {
    super::print(&crate::file::schema())?;
    Ok(Exit::Done)
}
