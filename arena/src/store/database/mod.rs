//! The connection to the SQLite file, and the wording of its failures.

mod reader;
pub(super) mod schema;
mod vfs;
mod writer;

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use rusqlite::{Connection, ErrorCode};

use super::record::Damaged;
use reader::Reader;
use writer::Writer;

pub(super) struct Database {
    file: PathBuf,
    /// Of the file that was opened, which its path may cease to name.
    id: Option<FileId>,
    role: Role,
}

enum Role {
    Reader(Reader),
    Writer(Writer),
}

/// A device and an inode.
type FileId = (u64, u64);

impl Database {
    pub fn open_to_read(file: &Path) -> Result<Self> {
        let role = Role::Reader(Reader::new(real_path(file)?));
        let database = Self { file: file.to_owned(), id: file_id(file), role };
        if database.access(|db| schema::is_new(db, file))? {
            let file = file.display();
            return Err(crate::bad_input!("{file} holds no games yet. Play some with `arena run`"));
        }
        Ok(database)
    }

    pub fn open_to_write(file: &Path) -> Result<Self> {
        let writer = Writer::open(real_path(file)?).map_err(|error| explained(file, error))?;
        Ok(Self { file: file.to_owned(), id: file_id(file), role: Role::Writer(writer) })
    }

    /// Runs `work`, and words its failure for the user. A reader may run it more than once.
    pub fn access<T>(&self, work: impl Fn(&Connection) -> Result<T>) -> Result<T> {
        let done = match &self.role {
            Role::Reader(reader) => reader.read(work),
            Role::Writer(writer) => work(&writer.connection()),
        };
        done.map_err(|error| self.explained(error))
    }

    pub fn in_one_read<T>(&self, reads: impl Fn() -> Result<T>) -> Result<T> {
        if let Role::Reader(_) = self.role { self.access(|_| reads()) } else { reads() }
    }

    /// Keeps all that `work` writes, or none of it.
    pub fn transaction<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let Role::Writer(writer) = &self.role else {
            bail!("{} was opened only for reading", self.file.display());
        };
        let done = writer.transaction(work).map_err(|error| self.explained(error))?;
        if writer.has_lost_its_log() {
            self.check_in_place()?;
            writer.reopen().map_err(|error| self.explained(error))?;
        }
        Ok(done)
    }

    pub fn check_in_place(&self) -> Result<()> {
        ensure!(
            file_id(&self.file) == self.id,
            "{} was moved or removed while in use. A moved folder keeps its games: name its new \
             place, with --out for a run",
            self.file.display()
        );
        Ok(())
    }

    pub fn explained(&self, error: anyhow::Error) -> anyhow::Error {
        if !error.is::<rusqlite::Error>() && !error.is::<Damaged>() {
            return error;
        }
        self.check_in_place().err().unwrap_or_else(|| explained(&self.file, error))
    }
}

/// SQLite keeps its log beside the file that a link leads to. And an absolute path can never be
/// taken for a `file:` address.
fn real_path(file: &Path) -> Result<PathBuf> {
    let real = file.canonicalize().or_else(|_| std::path::absolute(file));
    real.with_context(|| format!("cannot find {}", file.display()))
}

fn log_of(file: &Path) -> PathBuf {
    let mut name = file.as_os_str().to_owned();
    name.push("-wal");
    name.into()
}

fn file_id(path: &Path) -> Option<FileId> {
    fs::metadata(path).ok().map(|facts| (facts.dev(), facts.ino()))
}

fn explained(file: &Path, error: anyhow::Error) -> anyhow::Error {
    let file = file.display();
    let sqlite = error.downcast_ref::<rusqlite::Error>();
    match sqlite.map(rusqlite::Error::sqlite_error_code) {
        None if !error.is::<Damaged>() => error,
        Some(Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure)) => anyhow!(
            "cannot write {file}: {error}. The disk may be full. The games stored so far are kept: \
             free some space, and run again to go on"
        ),
        Some(Some(
            ErrorCode::CannotOpen
            | ErrorCode::ReadOnly
            | ErrorCode::PermissionDenied
            | ErrorCode::DatabaseBusy,
        )) => anyhow!(
            "cannot use {file}: {error}. Check who may read and write it and the files beside it, \
             or choose another --out"
        ),
        _ => anyhow!(
            "{file} is damaged: {}. It was left as it is. Restore a copy, choose another --out, \
             or start again with --fresh",
            error.root_cause()
        ),
    }
}
