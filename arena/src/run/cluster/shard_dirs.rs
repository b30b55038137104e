//! `RESULTS/slurm`: the jobs' output, and the stores of the shards that are under way.
//!
//! A shard's store is handed from job to job. It is dealt before its task starts and collected
//! after that has ended, so no two nodes ever have one SQLite file open.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{Round, agreement, merge};
use crate::store::manifest::{Manifest, Shard};
use crate::store::{FolderLock, STORE_FILE, Store};

pub struct ShardDirs {
    results: PathBuf,
    dir: PathBuf,
}

impl ShardDirs {
    pub const SHARD_PREFIX: &str = "shard-";

    pub fn of(results: &Path) -> Self {
        Self { results: results.to_owned(), dir: results.join("slurm") }
    }

    pub fn results(&self) -> &Path {
        &self.results
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// Makes a store for each of `shards`, with the plan and what `main` has of its share.
    pub fn deal(&self, main: &Store, round: &Round, shards: &[Shard]) -> Result<()> {
        let plan = main.manifest()?;
        for &shard in shards {
            let dir = self.dir.join(format!("{}{}", Self::SHARD_PREFIX, shard.index));
            if !dir.is_dir() {
                fs::create_dir(&dir).with_context(|| format!("cannot make {}", dir.display()))?;
            }
            let mut store = open(&dir)?;
            store.adopt(&mut Manifest { shard: Some(shard), ..plan.clone() })?;
            for (_, training) in agreement::trainings(&plan) {
                store.absorb(main, &training.plan.key, 0..u64::MAX)?;
            }
            for piece in plan.pieces() {
                let share = round.share(shard, &piece);
                if !share.is_empty() {
                    store.absorb(main, &piece.plan.key, share)?;
                }
            }
        }
        Ok(())
    }

    /// Gives the shards that have been dealt what has been trained since.
    pub fn deal_again(&self) -> Result<()> {
        let (main, mut shards) = (open(&self.results)?, Vec::new());
        for dir in self.stores()? {
            shards.extend(Store::open(&dir)?.manifest()?.shard);
        }
        self.deal(&main, &Round::default(), &shards)
    }

    /// Moves every shard's games into the results' own store, and returns that.
    pub fn collect(&self) -> Result<Store> {
        let mut main = open(&self.results)?;
        let Some(mut plan) = main.latest_manifest()? else { return Ok(main) };
        main.adopt(&mut plan)?;
        let stores = self.stores()?;
        for dir in &stores {
            merge::take_in(&main, &open(dir)?).with_context(|| {
                format!(
                    "collecting {}, whose games are played again if it is removed",
                    dir.display()
                )
            })?;
        }
        main.flush()?;
        self.discard()?;
        Ok(main)
    }

    /// Removes the shards' stores. Their logs stay.
    pub fn discard(&self) -> Result<()> {
        for dir in self.stores()? {
            FolderLock::take_existing(&dir)?.remove_store()?;
        }
        Ok(())
    }

    fn stores(&self) -> Result<Vec<PathBuf>> {
        let entries = fs::read_dir(&self.dir).with_context(|| self.dir.display().to_string())?;
        let is_shard = |entry: &fs::DirEntry| {
            entry.file_name().to_string_lossy().starts_with(Self::SHARD_PREFIX)
                && entry.path().join(STORE_FILE).is_file()
        };
        let mut dirs: Vec<_> =
            entries.flatten().filter(is_shard).map(|entry| entry.path()).collect();
        dirs.sort();
        Ok(dirs)
    }
}

/// The results may have been moved while the jobs waited, and must not come back empty.
fn open(dir: &Path) -> Result<Store> {
    Store::create(&FolderLock::take_existing(dir)?)
}
