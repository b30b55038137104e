//! `slurm/round.json`: the round under way, and all that its merge job needs to submit the next.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::ShardDirs;
use crate::run::cluster::{Round, next_round, unfinished_shards};
use crate::run::league::Leagues;
use crate::store::Store;
use crate::store::manifest::{Manifest, Shard};

const FORMAT: u32 = 1;

/// What the user asked of the jobs.
#[derive(Clone, Serialize, Deserialize)]
pub struct JobOptions {
    pub file: PathBuf,
    /// Arguments for each `arena run`.
    pub run_arguments: Vec<String>,
    /// The cores of each task. `None` uses as many as Slurm gives it.
    pub jobs: Option<u16>,
    /// How many tasks may run at once.
    pub throttle: Option<u16>,
    pub sbatch_words: Vec<String>,
}

impl JobOptions {
    /// Without `--dependency`, which has been met, and whose job Slurm may have forgotten.
    fn for_later_rounds(&self) -> Self {
        let mut options = self.clone();
        options.sbatch_words.retain(|word| !word.starts_with("-d") && !word.starts_with("--dep"));
        options
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Relay {
    format: u32,
    /// From 1, with each `arena run` that submits.
    pub number: u64,
    pub round: Round,
    /// The shards that have games in it.
    pub shards: Vec<Shard>,
    pub(super) options: JobOptions,
    /// Set if the merge job could not submit it, as at a site whose nodes may not.
    pub is_refused: bool,
    /// Whether the plan itself grows from round to round.
    #[serde(default)]
    has_leagues: bool,
}

impl Relay {
    pub fn first(round: Round, shards: Vec<Shard>, options: JobOptions, plan: &Manifest) -> Self {
        let has_leagues = plan.has_leagues();
        Self { format: FORMAT, number: 1, round, shards, options, is_refused: false, has_leagues }
    }

    /// Whether another round may have to follow.
    pub(super) fn is_one_of_several(&self) -> bool {
        self.has_leagues || self.round.shares_a_match()
    }

    pub fn file(dirs: &ShardDirs) -> PathBuf {
        dirs.dir().join("round.json")
    }

    pub fn read(file: &Path) -> Result<Self> {
        let read = || {
            let relay: Self = serde_json::from_slice(&fs::read(file)?)?;
            ensure!(relay.format == FORMAT, "it is from another release of the arena");
            Ok(relay)
        };
        read().with_context(|| format!("cannot read {}", file.display()))
    }

    /// `None` unless the latest jobs play in rounds.
    pub fn recorded(dirs: &ShardDirs) -> Result<Option<Self>> {
        let file = Self::file(dirs);
        file.exists().then(|| Self::read(&file)).transpose()
    }

    /// Deals the next round, if this one was played in full and has left games to play. A round
    /// with a failed or cancelled task has no successor, so that `scancel` ends a run.
    pub fn deal_next(&self, store: &Store, dirs: &ShardDirs) -> Result<Option<Self>> {
        let (mut manifest, count) = (store.manifest()?, self.count());
        if !unfinished_shards(store, &manifest, &self.round, count)?.is_empty() {
            return Ok(None);
        }
        if self.has_leagues {
            Leagues::default().advance(&mut manifest, Some(store))?;
            store.revise(&mut manifest)?;
        }
        let round = next_round(store, &manifest, count)?;
        let shards = unfinished_shards(store, &manifest, &round, count)?;
        if shards.is_empty() {
            return Ok(None);
        }
        dirs.deal(store, &round, &shards)?;
        let options = self.options.for_later_rounds();
        Ok(Some(Self { number: self.number + 1, ..Self::first(round, shards, options, &manifest) }))
    }

    pub fn count(&self) -> u64 {
        self.shards.first().map_or(1, |shard| shard.count)
    }

    pub(super) fn record(&self, dirs: &ShardDirs, is_refused: bool) -> Result<()> {
        let file = Self::file(dirs);
        let written = if self.is_one_of_several() {
            let draft = file.with_extension("part");
            fs::write(&draft, serde_json::to_vec(&Self { is_refused, ..self.clone() })?)
                .and_then(|()| fs::rename(&draft, &file))
        } else {
            fs::remove_file(&file).or_else(|error| match error.kind() {
                io::ErrorKind::NotFound => Ok(()),
                _ => Err(error),
            })
        };
        written.with_context(|| format!("cannot write {}", file.display()))
    }
}
