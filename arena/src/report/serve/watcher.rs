//! Keeps the page up to date at a small cost to the run: only while someone asks for it, only if the
//! store has changed, and the more seldom the longer it takes.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;

use crate::base::error::is_bad_input;
use crate::base::output::warn;
use crate::os::Clock;
use crate::report::page::live::Snapshot;
use crate::store::Store;

/// After a reading it rests for so many times the processor time that it took.
const REST: u32 = 40;
const LEAST_REST: Duration = Duration::from_millis(300);
/// A request waits so long for a reading, and then takes the one before.
const PATIENCE: Duration = Duration::from_millis(100);
/// A write that soon after another may leave the file's time as it is.
const TIME_GRAIN: Duration = Duration::from_secs(1);
/// A page that has not asked for so long is taken to be closed.
const SILENCE: Duration = Duration::from_secs(10);

pub(super) struct Edition {
    pub snapshot: Snapshot,
    /// Equal for equal pages, also from one server to the next.
    pub tag: String,
}

pub(super) struct Watcher {
    state: Mutex<State>,
    changed: Condvar,
}

struct State {
    edition: Arc<Edition>,
    /// Whether the last reading failed, other than for want of a first run.
    has_failed: bool,
    is_wanted: bool,
    /// How often it has looked at the store, and until when it rests.
    looks: u64,
    rests_until: Instant,
    asked_at: Option<Instant>,
    has_ended: bool,
    is_end_told: bool,
}

/// What a page is told beside the results.
#[derive(Clone, Copy)]
pub(super) enum Health {
    Live,
    Unreadable,
    Ended,
}

impl Watcher {
    pub fn start(dir: &Path) -> Result<Arc<Self>> {
        let state = State {
            edition: edition(Snapshot::empty("Waiting for the first games")?),
            has_failed: false,
            // The first reading is under way by the time that the address is opened.
            is_wanted: true,
            looks: 0,
            rests_until: Instant::now(),
            asked_at: None,
            has_ended: false,
            is_end_told: false,
        };
        let watcher = Arc::new(Self { state: Mutex::new(state), changed: Condvar::new() });
        let (own, dir) = (watcher.clone(), dir.to_owned());
        thread::Builder::new().name("watcher".into()).spawn(move || own.watch(dir))?;
        Ok(watcher)
    }

    pub fn latest(&self) -> (Arc<Edition>, Health) {
        let mut state = self.lock();
        state.asked_at = Some(Instant::now());
        if !state.has_ended && Instant::now() >= state.rests_until {
            // The first page is worth any wait.
            let patience = if state.looks == 0 { Duration::from_secs(3600) } else { PATIENCE };
            state = self.after_a_look(state, patience);
        }
        let health = match state.has_ended {
            true => Health::Ended,
            false if state.has_failed => Health::Unreadable,
            false => Health::Live,
        };
        (state.edition.clone(), health)
    }

    /// What the page was last made from, so that its parts agree with it.
    pub fn current(&self) -> Arc<Edition> {
        let known = Some(self.lock()).filter(|state| state.looks > 0).map(|it| it.edition.clone());
        known.unwrap_or_else(|| self.latest().0)
    }

    /// Notes that a page has been sent the results with this health.
    pub fn told(&self, health: Health) {
        self.lock().is_end_told |= matches!(health, Health::Ended);
        self.changed.notify_all();
    }

    pub fn see_off(&self, patience: Duration) {
        let mut state = self.lock();
        if state.asked_at.is_none_or(|at| at.elapsed() > SILENCE) {
            return;
        }
        // The first look may have begun before the last games were stored.
        state = self.after_a_look(self.after_a_look(state, patience), patience);
        state.has_ended = true;
        drop(self.changed.wait_timeout_while(state, patience, |it| !it.is_end_told));
        // The answer is still on its way out.
        thread::sleep(PATIENCE);
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn after_a_look<'a>(
        &self,
        mut state: MutexGuard<'a, State>,
        patience: Duration,
    ) -> MutexGuard<'a, State> {
        let looks = state.looks;
        state.is_wanted = true;
        self.changed.notify_all();
        let waited = self.changed.wait_timeout_while(state, patience, |it| it.looks == looks);
        waited.unwrap_or_else(PoisonError::into_inner).0
    }

    fn watch(&self, dir: PathBuf) {
        let (mut known, mut said) = (None, String::new());
        loop {
            drop(self.changed.wait_while(self.lock(), |state| !state.is_wanted));
            let (traces, began) = (Store::traces_of_writes(&dir), Clock::Thread.now());
            let is_settled = traces.iter().flatten().all(|(_, written)| {
                SystemTime::now().duration_since(*written).ok().is_none_or(|age| age > TIME_GRAIN)
            });
            let read = (known != Some(traces)).then(|| Snapshot::read(&dir).map(edition));
            known = Some(traces).filter(|_| is_settled);
            let rest = Duration::from_nanos(Clock::Thread.now() - began) * REST;

            let mut state = self.lock();
            match read {
                Some(Ok(edition)) => (state.edition, state.has_failed) = (edition, false),
                Some(Err(error)) => {
                    // A run may be about to make the store, or to make it anew.
                    state.has_failed =
                        !is_bad_input(&error) || !state.edition.snapshot.manifest.events.is_empty();
                    let why = format!("the live page is not up to date: {error:#}");
                    if !is_bad_input(&error) && said != why {
                        warn(&why);
                        said = why;
                    }
                    known = None;
                }
                None => {}
            }
            (state.is_wanted, state.looks) = (false, state.looks + 1);
            state.rests_until = Instant::now() + rest.max(LEAST_REST);
            self.changed.notify_all();
        }
    }
}

fn edition(snapshot: Snapshot) -> Arc<Edition> {
    let tag = format!("\"{}\"", &blake3::hash(snapshot.html.as_bytes()).to_hex()[..16]);
    Arc::new(Edition { snapshot, tag })
}
