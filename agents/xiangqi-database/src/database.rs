//! The SQLite database in the agent's state folder.

use std::path::Path;

use arena_sdk::Result;
use arena_sdk::anyhow::{Context, ensure};
use arena_sdk::games::xiangqi::Board;
use rusqlite::{Connection, OpenFlags, Row, TransactionBehavior, params};

use crate::knowledge::{GameSummary, Knowledge, Lesson};
use crate::value::MATE;

pub const FILE_NAME: &str = "xiangqi.sqlite";

/// SQLite's `user_version`. It is 0 in a file whose first write never finished.
const FORMAT: i32 = 1;

/// Positions are kept as FEN rather than as hashes, so that they outlast any change of engine.
const SCHEMA: &str = "
    CREATE TABLE games (
        number INTEGER PRIMARY KEY,
        reward INTEGER NOT NULL,
        positions INTEGER NOT NULL,
        search_values TEXT NOT NULL
    ) STRICT;
    CREATE TABLE positions (
        fen TEXT PRIMARY KEY,
        value INTEGER NOT NULL,
        depth INTEGER NOT NULL,
        played TEXT NOT NULL,
        game INTEGER NOT NULL
    ) STRICT, WITHOUT ROWID;
";

/// What the database in `folder` holds: nothing, if there is none.
pub fn load(folder: &Path) -> Result<Knowledge> {
    let path = folder.join(FILE_NAME);
    if !path.exists() {
        return Ok(Knowledge::default());
    }
    read(&path).with_context(|| format!("cannot use {FILE_NAME} in the state folder"))
}

/// Adds the games that the database lacks, in one transaction.
pub fn save(folder: &Path, knowledge: &Knowledge) -> Result<()> {
    let path = folder.join(FILE_NAME);
    write(&path, knowledge).with_context(|| format!("cannot write {}", path.display()))
}

fn read(path: &Path) -> Result<Knowledge> {
    const DAMAGED: &str = "it is damaged: restore or remove it";
    // Opened for writing, so that SQLite can roll back a write that was killed.
    let mut connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    let snapshot = connection.transaction()?;
    if !has_tables(format(&snapshot).context(DAMAGED)?)? {
        return Ok(Knowledge::default());
    }
    let lessons = rows(&snapshot, "SELECT fen, value, depth, played, game FROM positions", lesson);
    let games = "SELECT reward, positions, search_values FROM games ORDER BY number";
    Ok(Knowledge {
        lessons: lessons.context(DAMAGED)?,
        games: rows(&snapshot, games, game_summary).context(DAMAGED)?,
    })
}

fn write(path: &Path, knowledge: &Knowledge) -> Result<()> {
    let mut connection = Connection::open(path)?;
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    if !has_tables(format(&transaction)?)? {
        transaction.execute_batch(SCHEMA)?;
        transaction.pragma_update(None, "user_version", FORMAT)?;
    }
    insert_new(&transaction, knowledge)?;
    Ok(transaction.commit()?)
}

fn insert_new(connection: &Connection, knowledge: &Knowledge) -> Result<()> {
    let saved: u32 = connection.query_row("SELECT count(*) FROM games", [], |row| row.get(0))?;
    let mut insert = connection.prepare("INSERT INTO games VALUES (NULL, ?, ?, ?)")?;
    for game in knowledge.games.iter().skip(saved as usize) {
        let values = serde_json::to_string(&game.values)?;
        insert.execute(params![game.reward, game.positions as i64, values])?;
    }
    let mut insert = connection.prepare("REPLACE INTO positions VALUES (?, ?, ?, ?, ?)")?;
    for Lesson { fen, value, depth, played, game } in knowledge.sorted_lessons() {
        if *game > saved as usize {
            insert.execute(params![fen, value, depth, played.to_string(), *game as i64])?;
        }
    }
    Ok(())
}

fn format(connection: &Connection) -> rusqlite::Result<i32> {
    connection.pragma_query_value(None, "user_version", |row| row.get(0))
}

fn has_tables(format: i32) -> Result<bool> {
    ensure!(
        format <= FORMAT,
        "it has format {format}, and this agent reads up to {FORMAT}: use a newer agent"
    );
    Ok(format != 0)
}

fn rows<T, C: FromIterator<T>>(
    connection: &Connection,
    query: &str,
    read: fn(&Row) -> Result<T>,
) -> Result<C> {
    connection.prepare(query)?.query_and_then([], read)?.collect()
}

fn lesson(row: &Row) -> Result<(u64, Lesson)> {
    let (fen, value, depth, played, game): (String, i32, i32, String, u32) = row.try_into()?;
    let key = fen.parse::<Board>()?.key();
    ensure!(value.unsigned_abs() < MATE as u32, "no search gives the value {value}");
    Ok((key, Lesson { fen, value, depth, played: played.parse()?, game: game as usize }))
}

fn game_summary(row: &Row) -> Result<GameSummary> {
    let (reward, positions, values): (i32, u32, String) = row.try_into()?;
    Ok(GameSummary {
        reward,
        positions: positions as usize,
        values: serde_json::from_str(&values)?,
    })
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};
    use std::{env, fs, thread};

    use super::*;
    use crate::knowledge::Store;
    use crate::knowledge::tests::steps;

    fn after_losses(games: u64) -> Knowledge {
        let mut knowledge = Knowledge::default();
        for seed in 0..games {
            knowledge.learn(Store::All, &steps(&[10, -20, -300, 4 - MATE], seed), -1);
        }
        knowledge
    }

    #[test]
    fn what_was_saved_in_steps_loads_whole() {
        let folder = tempfile::tempdir().unwrap();
        for games in [0, 2, 2, 30] {
            save(folder.path(), &after_losses(games)).unwrap();
            assert_eq!(load(folder.path()).unwrap(), after_losses(games));
        }
    }

    #[test]
    fn a_newer_or_damaged_database_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(FILE_NAME);
        let refusal = || format!("{:#}", load(folder.path()).unwrap_err());
        save(folder.path(), &after_losses(1)).unwrap();
        for (change, expected) in [
            ("UPDATE positions SET value = 40000", "restore or remove it: no search gives"),
            (
                "UPDATE positions SET fen = 'x' || fen",
                "restore or remove it: this is not a xiangqi FEN",
            ),
            ("PRAGMA user_version = 2", "format 2, and this agent reads up to 1"),
        ] {
            Connection::open(&path).unwrap().execute_batch(change).unwrap();
            assert!(refusal().contains(expected), "{}", refusal());
        }
        assert!(save(folder.path(), &after_losses(2)).is_err());
        fs::write(&path, "not a database, but long enough to be taken for one").unwrap();
        assert!(refusal().contains("damaged"), "{}", refusal());
        fs::write(&path, "").unwrap();
        assert_eq!(load(folder.path()).unwrap(), Knowledge::default());
    }

    /// The test runs itself as the writer, and kills it once uncommitted pages are in the file.
    #[test]
    fn a_kill_in_mid_write_leaves_the_last_save() {
        const WRITER: &str = "XIANGQI_TEST_DATABASE";
        if let Some(path) = env::var_os(WRITER) {
            let connection = Connection::open(path).unwrap();
            connection.execute_batch("PRAGMA cache_size = 1; BEGIN").unwrap();
            insert_new(&connection, &after_losses(300)).unwrap();
            println!("\nwritten");
            loop {
                thread::park();
            }
        }
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(FILE_NAME);
        save(folder.path(), &after_losses(3)).unwrap();
        let saved_size = fs::metadata(&path).unwrap().len();
        let mut writer = Command::new(env::current_exe().unwrap())
            .args(["a_kill_in_mid_write", "--nocapture"])
            .env(WRITER, &path)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(writer.stdout.take().unwrap()).lines();
        let has_written = lines.any(|line| line.unwrap() == "written");
        writer.kill().unwrap();
        writer.wait().unwrap();
        assert!(has_written && fs::metadata(&path).unwrap().len() > saved_size);
        assert_eq!(load(folder.path()).unwrap(), after_losses(3));
    }
}
