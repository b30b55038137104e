//! The patterns that games teach: how likely each move is, in the tree and in playouts.

mod feature;
mod shapes;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod untrained;

use std::fs;
use std::io::ErrorKind;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow};

pub use feature::{CELLS, Feature, Kind, OUT_OF_VIEW};
pub use table::{FeatureMap, MAX_WEIGHT, STEPS_A_UNIT, Table, Weight};

use crate::text::counted;

const FILE: &str = "policy.txt";

#[derive(Clone)]
pub struct Policy {
    /// The games that it has learned from.
    pub games: u64,
    pub prior: Table,
    pub playout: Table,
}

impl Policy {
    /// What `tournaments/papers/go-training.yaml` learns.
    pub fn bundled() -> &'static Policy {
        static BUNDLED: LazyLock<Policy> = LazyLock::new(|| {
            Policy::read(include_str!("../../../policy.txt")).expect("the bundled policy is sound")
        });
        &BUNDLED
    }

    /// `None` if the folder has none.
    pub fn load(dir: &Path) -> Result<Option<Policy>> {
        let bytes = match fs::read(dir.join(FILE)) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            read => read.with_context(|| format!("cannot read {FILE} in the state folder"))?,
        };
        let text = arena_text::decode(&bytes, arena_text::Hints::default());
        Policy::read(&text).map(Some).map_err(|why| anyhow!("{FILE}:{why}"))
    }

    pub fn summary(&self) -> String {
        let [prior, playout] = [&self.prior, &self.playout].map(|table| table.learned().len());
        let (games, weights) = (counted(self.games as usize, "game"), counted(prior, "weight"));
        format!("{FILE}, learned from {games}: {weights} for priors and {playout} for playouts.")
    }

    pub fn save(&self, dir: &Path) -> Result<()> {
        fs::write(dir.join(FILE), self.to_string())
            .with_context(|| format!("cannot write {FILE} in {}", dir.display()))
    }
}
