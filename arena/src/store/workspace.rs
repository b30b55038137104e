//! A folder for one command's copies of libraries and states. It goes when the command ends.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::store::state::StateFiles;
use crate::store::{self, FolderLock};

pub struct Workspace {
    dir: TempDir,
    /// The folder whose `logs` takes the agents' prints.
    results: PathBuf,
    made: AtomicUsize,
}

impl Drop for Workspace {
    fn drop(&mut self) {
        // The folder above this run's would stay behind, empty.
        let _ = fs::remove_dir_all(self.results.join(store::WORK_DIR));
    }
}

impl Workspace {
    /// Inside a results folder, in place of whatever a killed run left there.
    pub fn in_results(claim: &FolderLock) -> Result<Self> {
        let results = claim.dir().canonicalize()?;
        let path = results.join(store::WORK_DIR);
        // What cannot be removed does no harm: this run's folder gets a new name.
        let _ = fs::remove_dir_all(&path);
        let dir = fs::create_dir_all(&path)
            .and_then(|()| TempDir::with_prefix_in("run-", &path))
            .with_context(|| cannot_write(&results))?;
        Self { dir, results, made: AtomicUsize::new(0) }.anchored()
    }

    /// For a command that keeps no results.
    pub fn temporary() -> Result<Self> {
        let dir = TempDir::with_prefix("arena-")
            .context("cannot make a temporary folder. Set TMPDIR to one that you may write")?;
        Self { results: dir.path().to_owned(), dir, made: AtomicUsize::new(0) }.anchored()
    }

    fn anchored(self) -> Result<Self> {
        fs::write(self.anchor(), "").with_context(|| cannot_write(&self.results))?;
        Ok(self)
    }

    pub fn dir(&self) -> &Path {
        self.dir.path()
    }

    pub fn results(&self) -> &Path {
        &self.results
    }

    /// Fails if the results folder is no longer where it was.
    pub fn check(&self) -> Result<()> {
        ensure!(
            self.anchor().exists(),
            "{} was moved or removed during the run. The games so far are stored in it: give its \
             new place as --out to go on",
            self.results.display()
        );
        Ok(())
    }

    /// A file that nothing makes a second time.
    fn anchor(&self) -> PathBuf {
        self.dir().join("anchor")
    }

    /// Writes a file that no other call returns.
    pub fn file(&self, extension: &str, content: &[u8]) -> Result<PathBuf> {
        let path = self.new_path().with_extension(extension);
        fs::write(&path, content).with_context(|| cannot_write(&self.results))?;
        Ok(path)
    }

    /// Writes a folder that no other call returns.
    pub fn folder(&self, state: &StateFiles) -> Result<PathBuf> {
        let path = self.new_path();
        state.unpack(&path).with_context(|| cannot_write(&self.results))?;
        Ok(path)
    }

    /// A folder that is removed as soon as it is dropped.
    pub fn scratch(&self) -> Result<TempDir> {
        TempDir::new_in(self.dir()).with_context(|| cannot_write(&self.results))
    }

    fn new_path(&self) -> PathBuf {
        self.dir().join(self.made.fetch_add(1, Ordering::Relaxed).to_string())
    }
}

fn cannot_write(dir: &Path) -> String {
    format!("cannot write in {}. If the disk is full, free some space and run again", dir.display())
}
