//! A worker: the process that seats two agents and referees a batch of their games.

mod batch;
mod job;
mod player_pool;
mod process;
mod wire;

use std::collections::HashMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub use job::{BatchResult, Disturbance, Hang, Job, Side, Summary, Tries};
pub use process::{Answer, Worker};

use crate::config::settings::Opening;
use crate::os::{self, Heartbeat};
use crate::play::referee::Lines;
use job::Message;
use player_pool::PlayerPool;

/// The worker's side: plays the jobs that come over the socket on standard input.
/// `dir` is a folder of its own, which holds the heartbeat.
pub fn serve(dir: &Path) -> Result<()> {
    let (mut socket, _) = os::take_stdio()?;
    let heartbeat = Heartbeat::open(&dir.join(process::HEARTBEAT_FILE))?;
    let mut pool = PlayerPool::new(dir, &heartbeat);
    let mut books = HashMap::new();
    loop {
        let job: Job = match wire::receive(&mut socket) {
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => return Ok(()),
            received => received?,
        };
        let played = book(&job, &mut books).and_then(|book| batch::play(&job, book, &mut pool));
        os::Placement::rest();
        match played {
            Ok(Some(played)) => played.send(&mut socket)?,
            Ok(None) => wire::send(&mut socket, &Message::Spoiled)?,
            Err(error) => wire::send(&mut socket, &Message::Failed(format!("{error:#}")))?,
        }
    }
}

fn book<'a>(job: &Job, books: &'a mut HashMap<PathBuf, Vec<Opening>>) -> Result<&'a [Opening]> {
    let Lines::Book(path) = &job.deals.lines else { return Ok(&[]) };
    if !books.contains_key(path) {
        let json = std::fs::read(path).context("cannot read the run's copy of the openings")?;
        books.insert(path.clone(), serde_json::from_slice(&json)?);
    }
    Ok(&books[path])
}
