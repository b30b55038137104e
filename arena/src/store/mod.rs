//! The results folder's SQLite file: every game, every run's plan and every learner's state.

mod folder;
mod games;
pub(crate) mod manifest;
mod merge;
pub(crate) mod record;
mod schema;
pub(crate) mod shard;
mod snapshots;
pub(crate) mod state;
pub(crate) mod workspace;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use rusqlite::{Connection, ErrorCode, OptionalExtension, params};

pub use folder::{FolderLock, LOCK_FILE, PAGE_FILE, STORE_FILE, WORK_DIR, log_path};
pub use games::Batch;
pub use snapshots::{Snapshot, SnapshotInfo};

use crate::bad_input;
use crate::store::manifest::Manifest;

pub struct Store {
    db: Connection,
    dir: PathBuf,
    /// The run whose games are being added.
    run: i64,
    _claim: Option<FolderLock>,
}

impl Store {
    /// Opens results for reading, even while a run adds to them.
    pub fn open(dir: &Path) -> Result<Self> {
        let dir = if dir.ends_with(STORE_FILE) { dir.parent().unwrap_or(dir) } else { dir };
        if !dir.join(STORE_FILE).is_file() {
            return Err(bad_input!(
                "{} holds no results. Name the folder that `arena run` wrote: results/NAME \
                 unless it had --out",
                dir.display()
            ));
        }
        let db =
            schema::open_to_read(&dir.join(STORE_FILE)).map_err(|error| explained(dir, error))?;
        Ok(Self { db, dir: dir.to_owned(), run: 0, _claim: None })
    }

    /// Opens or makes results for writing.
    pub fn create(claim: &FolderLock) -> Result<Self> {
        let dir = claim.dir();
        let db =
            schema::open_to_write(&dir.join(STORE_FILE)).map_err(|error| explained(dir, error))?;
        Ok(Self { db, dir: dir.to_owned(), run: 0, _claim: Some(claim.clone()) })
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// The plan of the latest run.
    pub fn manifest(&self) -> Result<Manifest> {
        self.latest_manifest()?.ok_or_else(|| {
            bad_input!("{} holds no games yet. Play some with `arena run`", self.dir.display())
        })
    }

    pub fn latest_manifest(&self) -> Result<Option<Manifest>> {
        self.access(|db| {
            let query = "SELECT manifest FROM runs ORDER BY id DESC LIMIT 1";
            let json: Option<String> = db.query_one(query, [], |row| row.get(0)).optional()?;
            json.as_deref().map(read_manifest).transpose()
        })
    }

    fn manifests(&self) -> Result<Vec<Manifest>> {
        let mut query = self.db.prepare("SELECT manifest FROM runs")?;
        query.query_and_then([], |row| read_manifest(row.get_ref(0)?.as_str()?))?.collect()
    }

    /// Stores a run's plan, after noting in it which matches were once planned shorter.
    pub fn begin_run(&mut self, manifest: &mut Manifest) -> Result<()> {
        self.run = self.transaction(|db| {
            for pairing in manifest.events.iter_mut().flat_map(|event| &mut event.matches) {
                let Some(games) = pairing.plan.games else { continue };
                let fewest: i64 = db
                    .prepare_cached(
                        "INSERT INTO planned VALUES (?1, ?2) ON CONFLICT DO UPDATE SET fewest_games =
                           iif(EXISTS (SELECT 1 FROM batches WHERE key = ?1), min(fewest_games, ?2), ?2)
                         RETURNING fewest_games",
                    )?
                    .query_one(params![pairing.plan.key, signed(games)], |row| row.get(0))?;
                pairing.extended_from = Some(fewest as u64).filter(|&fewest| fewest < games);
            }
            db.execute("INSERT INTO runs (manifest) VALUES (?1)", [serde_json::to_string(manifest)?])?;
            Ok(db.last_insert_rowid())
        })?;
        Ok(())
    }

    /// Runs `work`, and words its failure for the user.
    fn access<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        work(&self.db).map_err(|error| explained(&self.dir, error))
    }

    /// Keeps all that `work` writes, or none of it.
    fn transaction<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.access(|db| {
            let transaction = db.unchecked_transaction()?;
            let done = work(&transaction)?;
            transaction.commit()?;
            Ok(done)
        })
    }
}

fn read_manifest(json: &str) -> Result<Manifest> {
    serde_json::from_str(json).context(crate::store::record::Damaged)
}

/// SQLite's integers are signed. No count of games comes near the limit, so it stands for "all".
fn signed(count: u64) -> i64 {
    i64::try_from(count).unwrap_or(i64::MAX)
}

fn explained(dir: &Path, error: anyhow::Error) -> anyhow::Error {
    let file = dir.join(STORE_FILE);
    let file = file.display();
    let sqlite = error.downcast_ref::<rusqlite::Error>();
    match sqlite.map(rusqlite::Error::sqlite_error_code) {
        None if !error.is::<crate::store::record::Damaged>() => error,
        Some(Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure)) => anyhow!(
            "cannot write {file}: {error}. The disk may be full. The games stored so far are kept: \
             free some space, and run again to go on"
        ),
        Some(Some(
            ErrorCode::CannotOpen
            | ErrorCode::ReadOnly
            | ErrorCode::PermissionDenied
            | ErrorCode::DatabaseBusy,
        )) => {
            anyhow!("cannot use {file}: {error}. Check who may write it, or choose another --out")
        }
        _ => anyhow!(
            "{file} is damaged: {}. It was left as it is. Restore a copy, choose another --out, \
             or start again with --fresh",
            error.root_cause()
        ),
    }
}
