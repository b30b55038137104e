//! Games for the viewer. The programs of games from outside belong to the thread that started
//! them, so one thread draws all games.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};

use super::watcher::Edition;
use crate::config::settings::EventSettings;
use crate::report::page::live::Query;
use crate::report::replay::Rulebooks;
use crate::store::Store;

/// A game that hangs in drawing must not keep the process from ending.
const TIME_TO_CLOSE: Duration = Duration::from_secs(2);

enum Order {
    Game(Arc<Edition>, String, Sender<Result<String>>),
    Close(Sender<()>),
}

#[derive(Clone)]
pub(super) struct Reader {
    dir: PathBuf,
    orders: Sender<Order>,
}

impl Reader {
    pub fn start(dir: &Path, games: &[String]) -> Result<Self> {
        let ((orders, waiting), own, games) = (mpsc::channel(), dir.to_owned(), games.to_vec());
        thread::Builder::new().name("reader".into()).spawn(move || work(&own, &games, &waiting))?;
        Ok(Self { dir: dir.to_owned(), orders })
    }

    pub fn games(&self, edition: &Edition, query: &Query) -> Result<String> {
        edition.snapshot.games(&Store::open(&self.dir)?, query)
    }

    pub fn game(&self, edition: Arc<Edition>, id: &str) -> Result<String> {
        let (answer, answered) = mpsc::channel();
        let _ = self.orders.send(Order::Game(edition, id.to_owned(), answer));
        answered.recv().context("the server is closing")?
    }

    /// Ends the games' programs, and removes their files.
    pub fn close(&self) {
        let (done, is_done) = mpsc::channel();
        let _ = self.orders.send(Order::Close(done));
        let _ = is_done.recv_timeout(TIME_TO_CLOSE);
    }
}

fn work(dir: &Path, games: &[String], orders: &Receiver<Order>) {
    // With the events that they were opened for, which a later run may change.
    let mut kept: Option<(Vec<EventSettings>, Rulebooks)> = None;
    for order in orders {
        let (edition, id, answer) = match order {
            Order::Game(edition, id, answer) => (edition, id, answer),
            Order::Close(done) => {
                drop(kept);
                return done.send(()).unwrap_or_default();
            }
        };
        let manifest = &edition.snapshot.manifest;
        let events = || manifest.events.iter().map(|event| &event.settings);
        kept.take_if(|(known, _)| !known.iter().eq(events()));
        let (_, rulebooks) = kept.get_or_insert_with(|| {
            let named = Rulebooks::with_games(manifest, &manifest.events, games);
            (events().cloned().collect(), named.unwrap_or_else(|_| Rulebooks::new(manifest)))
        });
        let _ = answer
            .send(Store::open(dir).and_then(|store| edition.snapshot.game(&store, &id, rulebooks)));
    }
}
