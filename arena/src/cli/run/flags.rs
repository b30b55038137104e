//! The flags that `run`, `match` and `tune` share.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::config::settings::{Seed, Tournament};
use crate::judge::Requirement;
use crate::report::serve::Listen;
use crate::report::tables::{Format, Table};
use crate::store::Store;
use crate::{bad_input, config, os};

/// How games are played, and where they are stored.
#[derive(Clone, Default, clap::Args)]
pub struct PlayFlags {
    /// How many games to play at once [default: one for each core, and at least 16 if an agent `waits`]
    #[arg(long, short, alias = "concurrency", value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// Keep each game on cores of its own, which are shared evenly among the jobs
    #[arg(long)]
    pub pin_cores: bool,
    /// A number or text, in place of the file's seed
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<String>,
    /// The results folder [default: results/FILE-STEM]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Remove the earlier results and start again
    #[arg(long)]
    pub fresh: bool,
    /// Log all that engines and scripts say and are told
    #[arg(long)]
    pub log_dialogue: bool,
}

impl PlayFlags {
    pub fn results_dir(&self, file: &Path) -> PathBuf {
        self.out.clone().unwrap_or_else(|| Path::new("results").join(config::stem_of(file)))
    }

    /// The flag's, the file's or the earlier run's, whichever comes first.
    pub fn known_seed(
        &self,
        tournament: &Tournament,
        earlier: Option<&Store>,
    ) -> Result<Option<Seed>> {
        let stored = earlier.map(Store::latest_manifest).transpose()?.flatten();
        let given = self.seed.clone().map(Seed).or_else(|| tournament.seed.clone());
        Ok(given.or(stored.map(|manifest| manifest.seed)))
    }

    /// For agents that compute.
    pub fn busy_jobs(&self) -> usize {
        self.jobs.map_or_else(os::cores_at_hand, usize::from)
    }

    /// Each job's cores, if games are pinned.
    pub fn cores(&self) -> Result<Vec<Vec<usize>>> {
        let jobs = self.busy_jobs();
        let shares = if self.pin_cores { os::share_cores(jobs) } else { Some(Vec::new()) };
        shares.ok_or_else(|| {
            bad_input!("--pin-cores needs a core for each of the {jobs} jobs. Lower --jobs")
        })
    }
}

/// What is done with a tournament's results.
#[derive(Clone, Default, clap::Args)]
pub struct ResultFlags {
    /// Play the forfeited games again, and note that in the report
    #[arg(long, conflicts_with = "fresh")]
    pub replay_forfeits: bool,
    /// How to print the results
    #[arg(long, value_enum, ignore_case = true, default_value = "table")]
    pub format: Format,
    /// The table that CSV holds
    #[arg(long, value_enum, ignore_case = true, default_value = "standings")]
    pub table: Table,
    /// Exit with 3 unless this verdict is reached. May be given several times
    #[arg(long, value_name = "\"A > B\"")]
    pub require: Vec<Requirement>,
    /// Serve the report page during the run, and keep it up to date
    #[arg(long, help_heading = "The live page")]
    pub watch: bool,
    #[command(flatten)]
    pub listen: Listen,
}
