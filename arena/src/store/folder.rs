//! The files that the arena keeps in a results folder.

use std::fs::{self, File, TryLockError};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use std::sync::Arc;

use super::Store;
use super::mount::Mount;
use anyhow::{Context, Result, ensure};

use crate::bad_input;
use crate::store::manifest::Manifest;

pub const STORE_FILE: &str = "results.sqlite";
pub const PAGE_FILE: &str = "report.html";
/// Copies of libraries and states, which last for one run.
pub const WORK_DIR: &str = ".arena-work";
pub const LOCK_FILE: &str = ".arena-lock";
const LOG_DIR: &str = "logs";

/// An agent's log. A name that is no safe file name gets a hash to keep it apart.
pub fn log_path(dir: &Path, agent: &str) -> PathBuf {
    let is_safe = |c: char| c.is_alphanumeric() || "-_.#=,+".contains(c);
    let mut stem: String =
        agent.chars().take(50).map(|c| if is_safe(c) { c } else { '_' }).collect();
    if stem != agent {
        stem = format!("{stem}-{}", &blake3::hash(agent.as_bytes()).to_hex()[..6]);
    }
    dir.join(LOG_DIR).join(format!("{stem}.log"))
}

/// The sole right to write a results folder. The system takes it back however the process ends.
#[derive(Clone)]
pub struct FolderLock {
    dir: PathBuf,
    _lock: Arc<Held>,
}

impl FolderLock {
    /// Makes the folder if need be, and refuses a second writer.
    pub fn take(dir: &Path) -> Result<Self> {
        fs::create_dir_all(dir).map_err(|error| cannot_keep(dir, &error))?;
        Self::take_existing(dir)
    }

    /// For a folder that was made earlier. If it has been moved since, it is not made again.
    pub(crate) fn take_existing(dir: &Path) -> Result<Self> {
        ensure!(
            dir.is_dir(),
            "{} was moved or removed. To go on, give the results' new place as --out",
            dir.display()
        );
        let mut held = Held { file: lock(dir)?, is_signed: false };
        if Mount::of(dir).has_local_locks {
            held.sign(dir, fs::read_to_string("/proc/sys/kernel/hostname")?.trim())?;
        }
        Ok(Self { dir: dir.to_owned(), _lock: Arc::new(held) })
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// Removes the store alone.
    pub fn remove_store(&self) -> Result<()> {
        clear(&self.dir, &[])
    }

    /// Removes the store, the page and the logs of the agents that played, and nothing else.
    pub fn clear(&self) -> Result<()> {
        clear(
            &self.dir,
            &Store::open(&self.dir).and_then(|old| old.manifests()).unwrap_or_default(),
        )
    }
}

struct Held {
    file: File,
    is_signed: bool,
}

impl Held {
    /// Where other machines cannot see the lock, the file names the machine that holds it.
    fn sign(&mut self, dir: &Path, host: &str) -> Result<()> {
        let path = dir.join(LOCK_FILE);
        let cannot = || format!("cannot lock {}", dir.display());
        // Signing before looking, two that start at once cannot both miss the other.
        writeln!(self.file, "{host}").and_then(|()| self.file.sync_data()).with_context(cannot)?;
        let hosts = fs::read_to_string(&path).with_context(cannot)?;
        if let Some(other) = hosts.lines().next().filter(|first| *first != host) {
            return Err(bad_input!(
                "an arena on {other} is running in {}, or was killed there: this file system keeps \
                 its locks to each machine. If that run has ended, remove {}",
                dir.display(),
                path.display()
            ));
        }
        self.is_signed = true;
        Ok(())
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        if self.is_signed {
            let _ = self.file.set_len(0);
        }
    }
}

fn cannot_keep(dir: &Path, error: &std::io::Error) -> anyhow::Error {
    bad_input!("cannot keep results in {}: {error}. Choose another --out", dir.display())
}

fn lock(dir: &Path) -> Result<File> {
    let shown = dir.display();
    let file = File::options().create(true).append(true).open(dir.join(LOCK_FILE));
    let file = file.map_err(|error| cannot_keep(dir, &error))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(bad_input!(
            "another arena is already running in {shown}. Wait for it, or choose another --out. \
             `arena report {shown}` shows how far it is"
        )),
        Err(TryLockError::Error(error)) => {
            Err(error).with_context(|| format!("cannot lock {shown}"))
        }
    }
}

fn clear(dir: &Path, manifests: &[Manifest]) -> Result<()> {
    let events = manifests.iter().flat_map(|manifest| &manifest.events);
    let logs = events.flat_map(|event| {
        let skipped = event.skipped.iter().map(|skipped| &skipped.name);
        event.agents.iter().map(|agent| &agent.name).chain(skipped).map(|name| log_path(dir, name))
    });
    let page = (!manifests.is_empty()).then(|| dir.join(PAGE_FILE));
    // The log goes first: beside a new store it would be taken for that one's.
    let store = ["-wal", "-shm", ""].map(|suffix| dir.join(format!("{STORE_FILE}{suffix}")));
    for file in logs.chain(page).chain(store) {
        match fs::remove_file(&file) {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                return Err(error).with_context(|| format!("cannot remove {}", file.display()));
            }
            _ => {}
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn where_locks_are_local_a_signature_keeps_other_machines_out() {
        let folder = tempfile::tempdir().unwrap();
        let take = |host| {
            let mut options = File::options();
            let file = options.create(true).append(true).open(folder.path().join(LOCK_FILE));
            let mut held = Held { file: file.unwrap(), is_signed: false };
            held.sign(folder.path(), host).map(|()| held)
        };
        let mut killed = take("one").unwrap();
        assert!(take("two").is_err_and(|error| error.to_string().contains("an arena on one")));
        killed.is_signed = false;
        drop(killed);
        drop(take("one").unwrap());
        assert!(take("two").is_ok());
    }
}
