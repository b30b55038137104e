use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::base::error::Exit;
use crate::base::output::{note, print, warn};
use crate::os::{Interrupt, this_program};
use crate::report::replay::Rulebooks;
use crate::report::serve::{Listen, Server};
use crate::store::{LOCK_FILE, STORE_FILE, Store};

/// What a run tells its server at the end.
const FINISHED: u8 = b'f';
const BROKEN_OFF: u8 = b'b';

/// Serve the report page with every stored game, and keep it up to date during a run
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  arena serve results/tournament\n  arena serve results/league --host 0.0.0.0 --port 8000"
)]
pub struct Args {
    /// The folder that `arena run` wrote, or is writing
    dir: PathBuf,
    /// Start this copy of a game from outside to draw its positions. May be given several times
    #[arg(long)]
    game: Vec<String>,
    /// Serve for the run at the other end of standard input
    #[arg(long, hide = true)]
    for_run: bool,
    #[command(flatten)]
    listen: Listen,
}

pub fn run(args: &Args) -> Result<Exit> {
    let interrupt = Interrupt::install()?;
    if args.for_run {
        return serve_for_run(args);
    }
    let is_starting = args.dir.join(LOCK_FILE).exists() && args.game.is_empty();
    let dir = match Store::open(&args.dir) {
        Err(_) if is_starting && is_unwritten(&args.dir) => args.dir.clone(),
        opened => {
            let store = opened?;
            if !args.game.is_empty() {
                let manifest = store.manifest()?;
                Rulebooks::with_games(&manifest, &manifest.events, &args.game)?;
            }
            store.dir().to_owned()
        }
    };
    let server = Server::start(&dir, &args.listen, &args.game)?;
    interrupt.defer(|is_interrupted| {
        print(&format!("{}\n", server.address))?;
        warn_if_public(&server);
        note("Open this address in a browser. Ctrl-C ends the server.");
        while !is_interrupted() {
            thread::sleep(Duration::from_millis(100));
        }
        drop(server);
        Ok(Exit::Interrupted)
    })
}

/// Whether a run has yet to put its tables into the store.
fn is_unwritten(dir: &Path) -> bool {
    const ONE_PAGE: u64 = 4096;
    dir.join(STORE_FILE).metadata().ok().is_none_or(|facts| facts.len() <= ONE_PAGE)
}

/// Serves the page while `run` plays into `dir`. The server is a process of its own, since a
/// process loses its locks on a file when it closes any descriptor of that file.
pub(super) fn during(
    dir: &Path,
    listen: &Listen,
    run: impl FnOnce() -> Result<Exit>,
) -> Result<Exit> {
    let mut command = this_program();
    command.args(["serve", "--for-run"]).args(listen.words()).arg("--").arg(dir);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).process_group(0);
    let mut server = command.spawn().context("cannot start the live page's server")?;
    let mut is_ready = String::new();
    server.stdout.take().map(|out| BufReader::new(out).read_line(&mut is_ready)).transpose()?;
    if is_ready.is_empty() {
        // It has said why.
        let is_refused = server.wait()?.code() == Some(Exit::BadInput as i32);
        return Ok(if is_refused { Exit::BadInput } else { Exit::Failed });
    }
    let exit = run();
    let is_finished = exit.as_ref().is_ok_and(|exit| *exit != Exit::Interrupted);
    if is_finished {
        note(&format!("To go on browsing the games: arena serve {}", dir.display()));
    }
    let _ = server
        .stdin
        .take()
        .map(|mut it| it.write_all(&[if is_finished { FINISHED } else { BROKEN_OFF }]));
    let _ = server.wait();
    exit
}

/// Its input also ends if the run is killed.
fn serve_for_run(args: &Args) -> Result<Exit> {
    let server = Server::start(&args.dir, &args.listen, &[])?;
    note(&format!("Live page: {}", server.address));
    warn_if_public(&server);
    print("ready\n")?;
    let mut last_word = [BROKEN_OFF];
    if io::stdin().read_exact(&mut last_word).is_ok() && last_word == [FINISHED] {
        server.see_off();
    }
    Ok(Exit::Done)
}

fn warn_if_public(server: &Server) {
    if server.is_public {
        warn("all who reach this machine can read the report and its games, with no password");
    }
}
