//! The one connection that writes, under the folder's lock.

use std::cell::{Cell, Ref, RefCell};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use rusqlite::{Connection, OpenFlags};

use super::{FileId, file_id, log_of, schema};
use crate::store::mount::Mount;

pub(super) struct Writer {
    file: PathBuf,
    db: RefCell<Connection>,
    log: Cell<Option<FileId>>,
}

impl Writer {
    pub fn open(file: PathBuf) -> Result<Self> {
        let db = RefCell::new(connect(&file)?);
        Ok(Self { log: Cell::new(file_id(&log_of(&file))), file, db })
    }

    pub fn connection(&self) -> Ref<'_, Connection> {
        self.db.borrow()
    }

    pub fn transaction<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let db = self.connection();
        let transaction = db.unchecked_transaction()?;
        let done = work(&transaction)?;
        transaction.commit()?;
        Ok(done)
    }

    /// Another program that cannot see this one's locks removes the log as a leftover. All that is
    /// committed from then on would go with a kill.
    pub fn has_lost_its_log(&self) -> bool {
        file_id(&log_of(&self.file)) != self.log.get()
    }

    /// Closing copies the log, which is still open here, into the file.
    pub fn reopen(&self) -> Result<()> {
        self.db.replace(Connection::open_in_memory()?).close().map_err(|(_, error)| error)?;
        self.db.replace(connect(&self.file)?);
        self.log.set(file_id(&log_of(&self.file)));
        Ok(())
    }
}

fn connect(file: &Path) -> Result<Connection> {
    connect_on(&Mount::of(file.parent().unwrap_or(file)), file)
}

fn connect_on(mount: &Mount, file: &Path) -> Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE;
    let db = Connection::open_with_flags(file, flags)?;
    db.busy_timeout(Duration::from_secs(10))?;
    if mount.is_remote {
        // Machines share no memory. This keeps the log's index private, and other programs out.
        db.execute_batch("PRAGMA locking_mode = EXCLUSIVE")?;
    }
    let is_new = schema::is_new(&db, file)?;
    // An empty store has nothing to lose, so making it waits for no disk.
    db.execute_batch(if is_new { "PRAGMA synchronous = OFF" } else { "" })?;
    // With a write-ahead log a commit survives a kill at once, and readers never block it.
    db.execute_batch("PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON")?;
    if is_new {
        schema::create(&db)?;
    }
    db.execute_batch("PRAGMA synchronous = NORMAL")?;
    Ok(db)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::{STORE_FILE, Store};

    #[test]
    fn on_a_network_it_shares_no_memory_and_only_our_readers_get_in() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join(STORE_FILE);
        let names = || {
            let entries = std::fs::read_dir(folder.path()).unwrap();
            let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name()).collect();
            names.sort();
            names
        };
        // The first makes the store, and the second finds it.
        for game in 0..2 {
            let db = connect_on(&Mount { is_remote: true, ..Mount::default() }, &file).unwrap();
            db.execute("INSERT INTO batches VALUES ('key', ?1, 1, 0, '', x'')", [game]).unwrap();
            assert_eq!(names(), [STORE_FILE, "results.sqlite-wal"]);

            let other = Connection::open(&file).unwrap();
            other.busy_timeout(Duration::ZERO).unwrap();
            assert!(other.execute_batch("SELECT * FROM batches").is_err());
            let spans = Store::open(folder.path()).unwrap().spans("key").unwrap();
            assert_eq!(spans.len() as i64, game + 1);
        }
        assert_eq!(names(), [STORE_FILE]);
    }
}
