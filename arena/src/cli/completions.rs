use anyhow::Result;
use clap::CommandFactory;

use super::Cli;
use crate::base::error::Exit;
use crate::base::output::print;

/// Print a shell's completions for arena
#[derive(clap::Args)]
#[command(after_help = "Example:\n  arena completions bash > arena.bash")]
pub struct Args {
    #[arg(value_enum, ignore_case = true)]
    shell: clap_complete::Shell,
}

pub fn run(args: &Args) -> Result<Exit> {
    // The generator panics if it can't write, as into a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "arena", &mut script);
    print(&String::from_utf8_lossy(&script))?;
    Ok(Exit::Done)
}
