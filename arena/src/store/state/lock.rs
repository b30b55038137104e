//! Many commands may read a `state` folder at once, or one may write it.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use rustix::fs::{FlockOperation, flock};
use rustix::io::Errno;

use super::saved::beside;
use crate::bad_input;
use crate::store::LOCK_FILE;

/// A lock's last user holds it alone for a moment, to remove it.
const TRIES: u32 = 50;
const PAUSE: Duration = Duration::from_millis(10);

/// The system takes these back however the process ends.
#[derive(Default)]
pub struct StateLocks(BTreeMap<PathBuf, Lock>);

/// It lies beside the state, which saving replaces. A folder that holds a [`LOCK_FILE`] is no part
/// of an agent's hash, so it has one of its own.
struct Lock {
    path: PathBuf,
    file: File,
}

impl StateLocks {
    /// Keeps writers out of `dir`. Call it before reading the state.
    pub fn share(&mut self, dir: &Path, may_write: bool) -> Result<()> {
        if let Some(parent) = dir.parent().filter(|_| may_write) {
            // If this fails, so will saving, which says why.
            let _ = fs::create_dir_all(parent);
        }
        let path = lock_path(dir);
        for _ in 0..TRIES {
            if self.0.contains_key(&path) {
                return Ok(());
            }
            let file = match open(&path) {
                Ok(file) => file,
                Err(ErrorKind::NotFound) => continue,
                // Where no lock can be made, no state can be saved either.
                Err(_) => return Ok(()),
            };
            match flock(&file, FlockOperation::NonBlockingLockShared) {
                Ok(()) if is_at(&file, &path) => {
                    self.0.insert(path.clone(), Lock { path, file });
                    return Ok(());
                }
                Ok(()) | Err(Errno::WOULDBLOCK | Errno::STALE) => std::thread::sleep(PAUSE),
                Err(_) => return Ok(()),
            }
        }
        Err(in_use(dir, "is learning into it"))
    }

    /// Keeps readers out of a shared `dir` too. It never waits, as the state might change meanwhile.
    pub fn claim(&self, dir: &Path) -> Result<()> {
        let lock = self.0.get(&lock_path(dir));
        match lock.map(|lock| flock(&lock.file, FlockOperation::NonBlockingLockExclusive)) {
            Some(Err(Errno::WOULDBLOCK)) => Err(in_use(dir, "has it, and this one would write it")),
            _ => Ok(()),
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let is_last = flock(&self.file, FlockOperation::NonBlockingLockExclusive).is_ok();
        if is_last && is_at(&self.file, &self.path) {
            let _ = fs::remove_file(&self.path);
            let _ = self.path.parent().map(fs::remove_dir);
        }
    }
}

/// The same by whatever link the state is reached.
fn lock_path(dir: &Path) -> PathBuf {
    let by_parent = || Some(dir.parent()?.canonicalize().ok()?.join(dir.file_name()?));
    let real = dir.canonicalize().ok().or_else(by_parent);
    beside(real.as_deref().unwrap_or(dir), "lock").join(LOCK_FILE)
}

/// `NotFound` means that its last user has just removed it.
fn open(path: &Path) -> Result<File, ErrorKind> {
    if let Some(Err(error)) = path.parent().map(fs::create_dir)
        && error.kind() != ErrorKind::AlreadyExists
    {
        return Err(ErrorKind::Other);
    }
    let own = File::options().read(true).append(true).create(true).open(path);
    // Another user's lock may only be readable, which is enough.
    own.or_else(|error| File::open(path).map_err(|_| error.kind()))
}

fn is_at(file: &File, path: &Path) -> bool {
    let found = file.metadata().ok().zip(fs::metadata(path).ok());
    found.is_some_and(|(open, named)| open.ino() == named.ino())
}

fn in_use(dir: &Path, how: &str) -> anyhow::Error {
    bad_input!(
        "the state {} is in use: another arena {how}. Wait for it to end, or give each a `state` \
         folder of its own",
        dir.display()
    )
}
