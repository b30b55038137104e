//! How many games a run played, and how many it found stored.

use std::collections::HashSet;

use anyhow::Result;

use crate::base::output::note;
use crate::base::text::{counted, grouped};
use crate::store::Store;
use crate::store::manifest::{Manifest, MatchPlan};

/// The stored games that a plan asks for.
#[derive(Clone, Copy)]
pub struct Stored {
    pub rated: u64,
    unrated: u64,
}

impl Stored {
    pub fn count(store: &Store, manifest: &Manifest) -> Result<Self> {
        let stored = |plan: &MatchPlan| -> Result<u64> {
            let (spans, cap) = (store.spans(&plan.key)?, plan.games.unwrap_or(u64::MAX));
            Ok(spans.iter().map(|span| span.end.min(cap).saturating_sub(span.start)).sum())
        };
        let matches = manifest.events.iter().flat_map(|event| &event.matches);
        let agents = manifest.events.iter().flat_map(|event| &event.agents);
        let mut unrated = Vec::new();
        for training in agents.filter_map(|agent| agent.training.as_ref()) {
            unrated.push(&training.plan);
            unrated.extend(training.checkpoints.iter().map(|checkpoint| &checkpoint.plan));
        }
        // Events may share a training, each to its own length.
        unrated.sort_by_key(|plan| std::cmp::Reverse(plan.games));
        let mut seen = HashSet::new();
        unrated.retain(|plan| seen.insert(&plan.key));
        Ok(Self {
            rated: matches.map(|pairing| stored(&pairing.plan)).sum::<Result<_>>()?,
            unrated: unrated.into_iter().map(stored).sum::<Result<_>>()?,
        })
    }

    pub fn say_rated(self, played: u64) {
        let earlier = self.rated.saturating_sub(played);
        let verb = if earlier == 1 { "was" } else { "were" };
        let (played, earlier) = (counted(played, "game"), grouped(earlier));
        note(&format!("Played {played}; {earlier} {verb} already stored."));
    }

    pub fn say_unrated_since(self, before: Self) {
        if self.unrated > before.unrated {
            let games = counted(self.unrated - before.unrated, "unrated game");
            note(&format!("Training and checkpoints took {games}."));
        }
    }
}
