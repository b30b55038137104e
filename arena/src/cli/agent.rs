use std::ffi::{CString, OsString};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::base::error::Exit;
use crate::play::player::library::Library;
use crate::run::plugins::{Catalog, LibraryImage};
use crate::run::roster::Prober;
use crate::store::workspace::Workspace;
use crate::{bad_input, os};

/// Run a plugin's own commands
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  arena agent durak-fuzzy show\n  arena agent go-patterns --help"
)]
pub struct Args {
    /// A plugin's name or its library's path, and then the plugin's own arguments
    #[arg(value_name = "PLUGIN ARGS", required = true, trailing_var_arg = true)]
    words: Vec<OsString>,
}

/// Becomes the plugin's process, so that the terminal, signals and exit status are its own.
pub fn run(args: &Args) -> Result<Exit> {
    let plugin = args.words[0].to_string_lossy();
    let image = match LibraryImage::bundled(&plugin) {
        Some(image) => image,
        None => {
            LibraryImage::read(&find(&plugin)?).map_err(|fault| bad_input!("`{plugin}` {fault}"))?
        }
    };
    let (_open, path) = os::file_in_memory(image.bytes()).context("cannot copy the library")?;
    Err(os::this_program().arg("in-plugin").arg(path).arg("--").args(&args.words).exec().into())
}

fn find(plugin: &str) -> Result<PathBuf> {
    if plugin.contains('/') || Path::new(plugin).is_file() {
        return Ok(plugin.into());
    }
    Prober::without_event(&Workspace::temporary()?, &Catalog::near(&[])?, |prober| {
        prober
            .find_dropped(plugin)
            .map(Path::to_owned)
            .map_err(|refusal| refusal.into_error("arena agent"))
    })
}

/// The plugin's process
#[derive(clap::Args)]
pub struct PluginArgs {
    library: PathBuf,
    words: Vec<OsString>,
}

pub fn run_in_plugin(args: &PluginArgs) -> Result<Exit> {
    let plugin = args.words.first().map(|name| name.to_string_lossy()).unwrap_or_default();
    let library = Library::load(&args.library).map_err(|fault| bad_input!("`{plugin}` {fault}"))?;
    let words: Vec<CString> =
        args.words.iter().map(|word| CString::new(word.as_bytes())).collect::<Result<_, _>>()?;
    os::end_on_closed_pipe();
    let status = library
        .run_command(&words)
        .ok_or_else(|| bad_input!("{plugin} has no commands of its own"))?;
    std::process::exit(status)
}
