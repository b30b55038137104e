//! Telling one content of a file from another.

use std::collections::{BTreeMap, HashMap};
use std::fs::{File, Metadata};
use std::io::Read;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, PoisonError};

use anyhow::{Context, Result};

use crate::base::hash;

pub type Stamps = BTreeMap<PathBuf, Stamp>;

/// What changes with every write, and costs no reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stamp {
    file: (u64, u64),
    size: u64,
    /// The time of the last change of status, which nobody can set back.
    changed: (i64, i64),
}

impl Stamp {
    pub(super) fn of(facts: &Metadata) -> Self {
        let changed = (facts.ctime(), facts.ctime_nsec());
        Self { file: (facts.dev(), facts.ino()), size: facts.len(), changed }
    }

    pub(super) fn takes_own_output(&self) -> bool {
        crate::os::takes_own_output(self.file)
    }

    /// Whether its last change came before `other` was written.
    pub(super) fn is_older_than(&self, other: &Metadata) -> bool {
        self.changed < (other.mtime(), other.mtime_nsec())
    }

    pub(super) fn has_grown_from(&self, earlier: &Self) -> bool {
        self.file == earlier.file && self.size > earlier.size
    }
}

#[derive(Clone)]
pub(super) struct Version {
    pub(super) stamp: Stamp,
    pub(super) hash: String,
}

impl Version {
    /// `stamp` is taken first, so that a write in between shows as a later change.
    pub(super) fn read(path: &Path, stamp: Stamp) -> Result<Self> {
        // Many agents may share one large net.
        static KNOWN: LazyLock<Mutex<HashMap<Stamp, String>>> = LazyLock::new(Mutex::default);
        let known = || KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(hash) = known().get(&stamp).cloned() {
            return Ok(Self { stamp, hash });
        }
        let hash = File::open(path)
            .and_then(hash::of_reader)
            .with_context(|| path.display().to_string())?;
        known().insert(stamp, hash.clone());
        Ok(Self { stamp, hash })
    }

    /// Whether the file, which now has `stamp`, is this version with more at its end.
    pub(super) fn was_appended_to(&self, path: &Path, stamp: &Stamp) -> bool {
        let start = || hash::of_reader(File::open(path)?.take(self.stamp.size));
        stamp.has_grown_from(&self.stamp) && start().is_ok_and(|hash| hash == self.hash)
    }
}
