use std::path::Path;

use anyhow::Result;
use arena_games::GameSpec;
use rusqlite::Connection;

use crate::bad_input;

/// The store's version, kept in SQLite's `user_version`. A later one comes with a migration.
const FORMAT: i32 = 2;
/// A store stays at this one, which older arenas read, until it holds a game that they lack.
const FIRST_FORMAT: i32 = 1;
/// They have the registry's first so many.
const FIRST_GAMES: usize = 6;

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

pub(super) fn create(db: &Connection) -> Result<()> {
    Ok(db.execute_batch(&format!(
        "BEGIN; {TABLES} PRAGMA application_id = {APPLICATION_ID};
         PRAGMA user_version = {FIRST_FORMAT}; COMMIT"
    ))?)
}

pub(in crate::store) fn allow_game(db: &Connection, game: &GameSpec) -> Result<()> {
    if game.is_built_in() && GameSpec::all().take(FIRST_GAMES).any(|it| it.name() == game.name()) {
        return Ok(());
    }
    Ok(db.pragma_update(None, "user_version", FORMAT)?)
}

pub(in crate::store) fn has_table(db: &Connection, name: &str) -> Result<bool> {
    Ok(db.prepare_cached("SELECT 1 FROM sqlite_schema WHERE name = ?1")?.exists([name])?)
}

/// Older arenas lack their schedules too.
pub(in crate::store) fn allow_leagues(db: &Connection) -> Result<()> {
    Ok(db.pragma_update(None, "user_version", FORMAT)?)
}

/// Whether the file is still empty. Another program's database or a newer format is an error.
pub(super) fn is_new(db: &Connection, file: &Path) -> Result<bool> {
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
