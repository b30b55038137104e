use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{Round, agreement, missing};
use crate::bad_input;
use crate::store::manifest::{Manifest, Shard};
use crate::store::{self, FolderLock, Store};

pub struct Merged {
    pub store: Store,
    pub manifest: Manifest,
    /// The shards that were left out, or that had not finished.
    pub missing: Vec<Shard>,
    /// The learners that the shards trained into different states.
    pub diverged: BTreeSet<String>,
}

/// Copies the games of `parts` into `out`. Nothing is written unless they are one tournament.
///
/// The parts are opened one at a time, since there may be more of them than open files.
pub fn merge(parts: &[PathBuf], out: &Path) -> Result<Merged> {
    let (mut manifest, shards) = common_plan(parts)?;
    let mut store = Store::create(&FolderLock::take(out)?)?;
    if let Some(held) = store.latest_manifest()? {
        match agreement::difference(&held, &manifest) {
            None => manifest = Manifest { shard: None, ..held },
            // As with `arena run`, a changed tournament may follow an earlier one.
            Some(_) if is_full_set(&shards) => {}
            Some(how) => return Err(refusal(&parts[0], out, &how)),
        }
    }
    store.adopt(&mut manifest)?;
    let mut diverged = BTreeSet::new();
    for dir in parts {
        let part = Store::open(dir)?;
        let learners = agreement::diverged(&manifest, [&store, &part])?;
        diverged.extend(learners.into_iter().map(str::to_owned));
        take_in(&store, &part)?;
        inherit_extensions(&store, &mut manifest, &part.manifest()?)?;
    }
    store.adopt(&mut manifest)?;
    let count = shards.iter().map(|shard| shard.count).max().unwrap_or(1);
    let missing = missing::unfinished_shards(&store, &manifest, &Round::default(), count)?;
    Ok(Merged { store, manifest, missing, diverged })
}

/// The plan that all `parts` follow, and which shard each is. A whole run is shard 0/1.
fn common_plan(parts: &[PathBuf]) -> Result<(Manifest, Vec<Shard>)> {
    let first = parts.first().context("there is nothing to merge")?;
    let mut plan = Manifest { shard: None, ..Store::open(first)?.manifest()? };
    let mut shards = Vec::new();
    for dir in parts {
        let other = Store::open(dir)?.manifest()?;
        if let Some(how) = agreement::difference(&plan, &other) {
            return Err(refusal(dir, first, &how));
        }
        shards.push(other.shard.unwrap_or(Shard { index: 0, count: 1 }));
        plan.started = plan.started.min(other.started);
    }
    Ok((plan, shards))
}

fn refusal(part: &Path, other: &Path, how: &str) -> anyhow::Error {
    bad_input!(
        "{} is part of another tournament than {}: {how}. Nothing was merged. Run every shard \
         with the same file, agents and seed",
        part.display(),
        other.display()
    )
}

fn is_full_set(shards: &[Shard]) -> bool {
    let given: HashSet<(u64, u64)> =
        shards.iter().map(|shard| (shard.index, shard.count)).collect();
    Shard::all(shards[0].count).all(|shard| given.contains(&(shard.index, shard.count)))
}

/// A match that was made longer in a shard is as provisional in the whole.
fn inherit_extensions(store: &Store, manifest: &mut Manifest, part: &Manifest) -> Result<()> {
    let theirs = part.events.iter().flat_map(|event| &event.matches);
    for (own, their) in manifest.events.iter_mut().flat_map(|event| &mut event.matches).zip(theirs)
    {
        if let Some(games) = their.extended_from {
            store.note_shorter_plan(&own.plan.key, games)?;
            own.extended_from = Some(own.extended_from.map_or(games, |fewer| fewer.min(games)));
        }
    }
    Ok(())
}

/// Copies a part's games and states, and the log of each agent that has none yet.
pub(super) fn take_in(store: &Store, part: &Store) -> Result<()> {
    store.absorb_all(part)?;
    let events = part.latest_manifest()?.map(|manifest| manifest.events).unwrap_or_default();
    for agent in events.iter().flat_map(|event| &event.agents) {
        let [from, to] = [part, store].map(|store| store::log_path(store.dir(), &agent.name));
        if from.is_file() && !to.exists() {
            // If the folder cannot be made, the copy says why.
            let _ = to.parent().map(fs::create_dir);
            fs::copy(&from, &to)
                .with_context(|| format!("cannot copy the log {}", from.display()))?;
        }
    }
    Ok(())
}
