//! Reading without a trace: no lock, no shared memory and no write, so it is safe from any machine.
//!
//! SQLite reads the log's index into private memory. That view holds while the writer only appends
//! to the log, and breaks when it copies the log into the file or starts the log anew. Both show in
//! a [`Stamp`], so a query counts only if the stamp is the same after it, and is otherwise repeated.

use std::cell::RefCell;
use std::fmt::Write;
use std::fs::File;
use std::io::Read;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Result, bail};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};

use super::{log_of, vfs};

const MAX_TRIES: u32 = 1000;
const PAUSE: Duration = Duration::from_millis(2);
/// A view is renewed for appended games once it has lasted this many times as long as it took to open.
const USE_OF_A_VIEW: u32 = 10;
/// It holds a salt that changes whenever the log starts anew.
const LOG_HEADER_BYTES: u64 = 32;

pub(super) struct Reader {
    file: PathBuf,
    view: RefCell<Option<View>>,
}

struct View {
    db: Result<Connection, rusqlite::ffi::Error>,
    /// From before it was opened.
    stamp: Stamp,
    renew_after: Instant,
}

#[derive(Default)]
struct Stamp {
    /// The file's inode, its size and when it was written.
    file: Option<(u64, u64, SystemTime)>,
    log_header: Option<Vec<u8>>,
    log_written: Option<SystemTime>,
}

impl Reader {
    pub fn new(file: PathBuf) -> Self {
        Self { file, view: RefCell::default() }
    }

    pub fn read<T>(&self, work: impl Fn(&Connection) -> Result<T>) -> Result<T> {
        // A read within a read is checked and repeated with it.
        let is_nested = self.view.try_borrow_mut().is_err();
        for tries in 0..MAX_TRIES {
            if !is_nested {
                self.view.borrow_mut().get_or_insert_with(|| View::open(&self.file));
            }
            let held = self.view.borrow();
            let Some(view) = &*held else { continue };
            let done = match &view.db {
                Ok(db) => work(db),
                Err(error) => Err(rusqlite::Error::SqliteFailure(*error, None).into()),
            };
            if is_nested {
                return done;
            }
            let (then, now) = (&view.stamp, Stamp::of(&self.file));
            let is_sound = (then.file, &then.log_header) == (now.file, &now.log_header);
            let is_behind = tries == 0
                && then.log_written != now.log_written
                && Instant::now() > view.renew_after;
            // If the file has been moved, the open one is all there is to go by.
            if is_sound && !is_behind || then.inode() != now.inode() {
                return done;
            }
            drop(held);
            self.view.take();
            std::thread::sleep(PAUSE * tries.min(1));
        }
        bail!("{} changes faster than it can be read. Try again later", self.file.display())
    }
}

impl View {
    fn open(file: &Path) -> Self {
        let (start, stamp) = (Instant::now(), Stamp::of(file));
        let db = connect(file, stamp.log_header.is_some()).map_err(|error| {
            let unknown = rusqlite::ffi::Error::new(rusqlite::ffi::SQLITE_CANTOPEN);
            error.sqlite_error().copied().unwrap_or(unknown)
        });
        Self { db, stamp, renew_after: start + start.elapsed() * USE_OF_A_VIEW }
    }
}

impl Stamp {
    /// It opens the files, as only that makes a network file system ask its server.
    fn of(file: &Path) -> Self {
        let mut stamp = Self::default();
        if let Ok(facts) = File::open(file).and_then(|file| file.metadata()) {
            stamp.file = facts.modified().ok().map(|written| (facts.ino(), facts.len(), written));
        }
        match File::open(log_of(file)) {
            Ok(log) => {
                stamp.log_written = log.metadata().and_then(|facts| facts.modified()).ok();
                let _ = log.take(LOG_HEADER_BYTES).read_to_end(stamp.log_header.insert(Vec::new()));
            }
            // A log that may not be read must fail the query, and not hide its games.
            Err(error) if error.kind() == std::io::ErrorKind::PermissionDenied => {
                stamp.log_header = Some(Vec::new());
            }
            Err(_) => {}
        }
        stamp
    }

    fn inode(&self) -> Option<u64> {
        self.file.map(|(inode, ..)| inode)
    }
}

fn connect(file: &Path, has_log: bool) -> rusqlite::Result<Connection> {
    let mut uri = "file:".to_owned();
    for byte in file.as_os_str().as_bytes() {
        let _ = write!(uri, "%{byte:02x}");
    }
    // Unless it is told so, SQLite insists on a log.
    uri += if has_log { "" } else { "?immutable=1" };
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let db = Connection::open_with_flags_and_vfs(uri, flags, vfs::read_only())?;
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    // Set before the first access, this keeps the index in private memory. It locks nothing here.
    db.execute_batch("PRAGMA locking_mode = EXCLUSIVE")?;
    db.query_one("SELECT count(*) FROM sqlite_schema", [], |_| Ok(()))?;
    Ok(db)
}
