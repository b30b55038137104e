use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use rusqlite::{Connection, OpenFlags};

use crate::bad_input;

/// The store's version, kept in SQLite's `user_version`. A later one comes with a migration.
const FORMAT: i32 = 1;

/// "Aren", kept in SQLite's `application_id`.
const APPLICATION_ID: i32 = 0x4172_656e;

const TABLES: &str = "
    CREATE TABLE runs (id INTEGER PRIMARY KEY, manifest TEXT NOT NULL) STRICT;
    CREATE TABLE planned (key TEXT PRIMARY KEY, fewest_games INTEGER NOT NULL) STRICT, WITHOUT ROWID;
    CREATE TABLE batches (
        key TEXT NOT NULL, first_game INTEGER NOT NULL, games INTEGER NOT NULL,
        run INTEGER NOT NULL, stored_at TEXT NOT NULL, records BLOB NOT NULL,
        PRIMARY KEY (key, first_game)
    ) STRICT;
    CREATE TABLE snapshots (
        id INTEGER PRIMARY KEY, key TEXT NOT NULL, after_games INTEGER NOT NULL,
        finished INTEGER NOT NULL, kept INTEGER NOT NULL, series TEXT NOT NULL,
        UNIQUE (key, after_games)
    ) STRICT;
    CREATE TABLE snapshot_files (
        snapshot INTEGER NOT NULL REFERENCES snapshots ON DELETE CASCADE,
        side INTEGER NOT NULL, path TEXT NOT NULL, content BLOB NOT NULL,
        PRIMARY KEY (snapshot, side, path)
    ) STRICT;
";

pub(super) fn open_to_write(file: &Path) -> Result<Connection> {
    let db = connect(file, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE)?;
    let is_new = is_new(&db, file)?;
    // An empty store has nothing to lose, so making it waits for no disk.
    db.execute_batch(if is_new { "PRAGMA synchronous = OFF" } else { "" })?;
    // With a write-ahead log a commit survives a kill at once, and readers never block it.
    db.execute_batch("PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON")?;
    if is_new {
        db.execute_batch(&format!(
            "BEGIN; {TABLES} PRAGMA application_id = {APPLICATION_ID};
             PRAGMA user_version = {FORMAT}; COMMIT"
        ))?;
    }
    db.execute_batch("PRAGMA synchronous = NORMAL")?;
    Ok(db)
}

pub(super) fn open_to_read(file: &Path) -> Result<Connection> {
    let checked = |db: Connection| match is_new(&db, file)? {
        true => {
            Err(bad_input!("{} holds no games yet. Play some with `arena run`", file.display()))
        }
        false => Ok(db),
    };
    // Opened for writing where that is allowed, SQLite tidies its side files away on closing.
    let usual = connect(file, OpenFlags::SQLITE_OPEN_READ_WRITE).and_then(checked);
    let has_log = file.with_extension("sqlite-wal").exists();
    usual.or_else(|error| {
        if has_log || !error.is::<rusqlite::Error>() {
            return Err(error);
        }
        // In a read-only folder SQLite cannot make those files, and must be told not to try.
        let path = std::path::absolute(file)?.to_string_lossy().replace('%', "%25");
        let uri = format!("file://{}?immutable=1", path.replace('?', "%3f").replace('#', "%23"));
        let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
        checked(Connection::open_with_flags(uri, flags)?)
    })
}

fn connect(file: &Path, flags: OpenFlags) -> Result<Connection> {
    // An absolute path can never be taken for a `file:` address.
    let db = Connection::open_with_flags(std::path::absolute(file)?, flags)?;
    db.busy_timeout(Duration::from_secs(10))?;
    Ok(db)
}

/// Whether the file is still empty. Another program's database or a newer format is an error.
fn is_new(db: &Connection, file: &Path) -> Result<bool> {
    let number = |query: &str| db.query_one(query, [], |row| row.get::<_, i32>(0));
    if number("SELECT count(*) FROM sqlite_schema")? == 0 {
        return Ok(true);
    }
    let (file, format) = (file.display(), number("PRAGMA user_version")?);
    if number("PRAGMA application_id")? != APPLICATION_ID {
        Err(bad_input!("{file} is another program's database. Move it, or choose another --out"))
    } else if format > FORMAT {
        Err(bad_input!(
            "{file} has format {format}, from a newer arena, and this one reads up to {FORMAT}. \
             Upgrade the arena"
        ))
    } else {
        Ok(false)
    }
}
