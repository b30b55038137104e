//! The results folder's SQLite file: every game, every run's plan and every learner's state.

mod database;
mod folder;
mod games;
mod latest;
mod league;
pub(crate) mod manifest;
mod merge;
mod mount;
pub(crate) mod record;
pub(crate) mod replays;
pub(crate) mod shard;
mod snapshots;
pub(crate) mod spans;
pub(crate) mod state;
mod tallies;
pub(crate) mod workspace;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rusqlite::{Connection, params};

pub use folder::{FolderLock, LOCK_FILE, PAGE_FILE, STORE_FILE, WORK_DIR, log_path};
pub use games::Batch;
pub use snapshots::{Snapshot, SnapshotInfo};

use crate::bad_input;
use crate::config::settings::Schedule;
use crate::store::manifest::{EventPlan, Manifest};
use database::Database;

pub struct Store {
    db: Database,
    dir: PathBuf,
    /// The run whose games are being added.
    run: i64,
    _claim: Option<FolderLock>,
}

impl Store {
    /// Opens results for reading, even while a run adds to them. No file is made or changed.
    pub fn open(dir: &Path) -> Result<Self> {
        let dir = if dir.ends_with(STORE_FILE) { dir.parent().unwrap_or(dir) } else { dir };
        if !dir.join(STORE_FILE).is_file() {
            return Err(no_results(dir));
        }
        let db = Database::open_to_read(&dir.join(STORE_FILE))?;
        Ok(Self { db, dir: dir.to_owned(), run: 0, _claim: None })
    }

    /// Opens or makes results for writing.
    pub fn create(claim: &FolderLock) -> Result<Self> {
        let dir = claim.dir();
        let db = Database::open_to_write(&dir.join(STORE_FILE))?;
        Ok(Self { db, dir: dir.to_owned(), run: 0, _claim: Some(claim.clone()) })
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// Fails if the folder has been moved or removed since it was opened.
    pub(crate) fn check_in_place(&self) -> Result<()> {
        self.db.check_in_place()
    }

    /// The plan of the latest run.
    pub fn manifest(&self) -> Result<Manifest> {
        self.latest_manifest()?.ok_or_else(|| {
            bad_input!("{} holds no games yet. Play some with `arena run`", self.dir.display())
        })
    }

    pub fn latest_manifest(&self) -> Result<Option<Manifest>> {
        self.db.access(|db| {
            let query = "SELECT manifest FROM runs ORDER BY id DESC LIMIT 1";
            let mut query = db.prepare(query)?;
            let mut found =
                query.query_and_then([], |row| read_manifest(row.get_ref(0)?.as_str()?))?;
            found.next().transpose()
        })
    }

    /// Every stored plan, oldest first.
    pub(crate) fn manifests(&self) -> Result<Vec<Manifest>> {
        self.db.access(|db| {
            let mut query = db.prepare("SELECT manifest FROM runs ORDER BY id")?;
            query.query_and_then([], |row| read_manifest(row.get_ref(0)?.as_str()?))?.collect()
        })
    }

    /// Stores a run's plan, after noting in it which matches were once planned shorter. If only
    /// its time differs from the latest plan, it takes that one's time and nothing is stored.
    pub fn begin_run(&mut self, manifest: &mut Manifest) -> Result<()> {
        let latest = self.latest_manifest()?;
        self.run = self.db.transaction(|db| {
            note_extensions(db, manifest.events.iter_mut())?;
            let json = serde_json::to_string(manifest)?;
            if let Some(mut latest) = latest {
                let started = std::mem::replace(&mut latest.started, manifest.started.clone());
                if serde_json::to_string(&latest)? == json {
                    manifest.started = started;
                    return Ok(db.query_one("SELECT max(id) FROM runs", [], |row| row.get(0))?);
                }
            }
            for event in &manifest.events {
                database::schema::allow_game(db, &event.settings.game)?;
                if event.league.is_some() {
                    database::schema::allow_leagues(db)?;
                }
            }
            db.execute("INSERT INTO runs (manifest) VALUES (?1)", [json])?;
            Ok(db.last_insert_rowid())
        })?;
        Ok(())
    }

    /// Replaces this run's plan, after its leagues have gone on to another round.
    pub(crate) fn revise(&self, manifest: &mut Manifest) -> Result<()> {
        self.db.transaction(|db| {
            note_extensions(db, manifest.events.iter_mut().filter(|it| it.league.is_some()))?;
            let change = "UPDATE runs SET manifest = ?2 WHERE id = ?1 AND manifest != ?2";
            Ok(db.execute(change, params![self.run, serde_json::to_string(manifest)?]).map(drop)?)
        })
    }

    /// For another thread. `None` beside a writer, whose locks a reader in its process would release.
    pub(crate) fn another_reader(&self) -> Option<Self> {
        self._claim.is_none().then(|| Self::open(&self.dir).ok()).flatten()
    }

    /// Runs many small reads as one, which saves checking after each that the file has not changed.
    /// It may run them more than once.
    pub(crate) fn in_one_read<T>(&self, reads: impl Fn() -> Result<T>) -> Result<T> {
        self.db.in_one_read(reads)
    }
}

/// Marks the matches that were once planned shorter. A league's own rounds extend none.
fn note_extensions<'a>(
    db: &Connection,
    events: impl Iterator<Item = &'a mut EventPlan>,
) -> Result<()> {
    for event in events.filter(|event| event.settings.schedule != Schedule::Adaptive) {
        let of_ties = event.league.as_ref().and(event.settings.games_per_match);
        for pairing in &mut event.matches {
            let Some(games) = of_ties.or(pairing.plan.games) else { continue };
            let fewest: i64 = db
                    .prepare_cached(
                        "INSERT INTO planned VALUES (?1, ?2) ON CONFLICT DO UPDATE SET fewest_games =
                           iif(EXISTS (SELECT 1 FROM batches WHERE key = ?1), min(fewest_games, ?2), ?2)
                         RETURNING fewest_games",
                    )?
                    .query_one(params![pairing.plan.key, signed(games)], |row| row.get(0))?;
            pairing.extended_from = Some(fewest as u64).filter(|&fewest| fewest < games);
        }
    }
    Ok(())
}

fn read_manifest(json: &str) -> Result<Manifest> {
    serde_json::from_str(json).context(crate::store::record::Damaged)
}

/// SQLite's integers are signed. No count of games comes near the limit, so it stands for "all".
fn signed(count: u64) -> i64 {
    i64::try_from(count).unwrap_or(i64::MAX)
}

/// The games of a row.
fn span(first: i64, count: i64) -> Result<std::ops::Range<u64>> {
    let [first, count] =
        [first, count].map(|number| u64::try_from(number).context(record::Damaged));
    first.and_then(|first| Ok(first..first + count?))
}

/// Names the results folders just inside `dir`, of which one is likely to be meant.
fn no_results(dir: &Path) -> anyhow::Error {
    const MAX_NAMED: usize = 5;
    let inside = dir.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let stores = inside.filter(|path| path.join(STORE_FILE).is_file());
    let mut names: Vec<String> = stores.map(|path| path.display().to_string()).collect();
    names.sort();
    let remedy = match names.len() {
        0 => "the folder that `arena run` wrote: results/NAME unless it had --out".to_owned(),
        1..=MAX_NAMED => names.join(" or "),
        _ => format!("one of its folders, such as {}", names[0]),
    };
    bad_input!("{} holds no results. Name {remedy}", dir.display())
}
