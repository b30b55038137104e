//! A set of patterns with its index.

use std::collections::BTreeMap;
use std::collections::btree_map::Values;

use super::index::Index;
use super::{Id, Offset, Pattern, Surroundings, Symmetry, Verdict};

/// A pattern that fits a place.
#[derive(Clone, Copy, Debug)]
pub struct Hit<'a> {
    pub pattern: &'a Pattern,
    /// The move that it speaks of, from the place.
    pub key: Offset,
}

#[derive(Clone, Debug, Default)]
pub struct Library {
    patterns: BTreeMap<Id, Pattern>,
    index: Index,
    /// By verdict: each pattern's nearest facts, for the questions that the index cannot answer.
    glances: [Vec<(u128, Id)>; 2],
}

impl Library {
    pub fn get(&self, id: Id) -> Option<&Pattern> {
        self.patterns.get(&id)
    }

    /// The patterns in the order of their ids.
    pub fn iter(&self) -> Values<'_, Id, Pattern> {
        self.patterns.values()
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.glances[verdict as usize].len()
    }

    /// Adds a pattern, in place of any with its id.
    pub fn insert(&mut self, pattern: Pattern) {
        self.remove(pattern.id);
        self.index.insert(&pattern.shape, pattern.id);
        let glance = pattern.shape_at_key().glance(Symmetry::IDENTITY);
        self.glances[pattern.verdict() as usize].push((glance, pattern.id));
        self.patterns.insert(pattern.id, pattern);
    }

    pub fn remove(&mut self, id: Id) -> Option<Pattern> {
        let pattern = self.patterns.remove(&id)?;
        self.index.remove(&pattern.shape, id);
        self.glances[pattern.verdict() as usize].retain(|&(_, other)| other != id);
        Some(pattern)
    }

    /// The patterns whose origin fits `place`, less those that a descendant overrides.
    pub fn hits(&self, place: &impl Surroundings) -> Vec<Hit<'_>> {
        let mut hits: Vec<Hit> = Vec::new();
        self.index.search(place, |id, symmetry| {
            let pattern = &self.patterns[&id];
            let key = symmetry.apply(pattern.key);
            if !hits.iter().any(|hit| hit.pattern.id == id && hit.key == key) {
                hits.push(Hit { pattern, key });
            }
        });
        if hits.iter().any(|hit| !hit.pattern.parents.is_empty()) {
            let overridden: Vec<Id> =
                hits.iter().flat_map(|hit| self.ancestors(hit.pattern)).collect();
            hits.retain(|hit| !overridden.contains(&hit.pattern.id));
        }
        hits
    }

    /// The pattern that judges a move at `place`. A good one outweighs a bad one.
    pub fn judge(&self, place: &impl Surroundings) -> Option<&Pattern> {
        let here = self.hits(place).into_iter().filter(|hit| hit.key == Offset::ORIGIN);
        here.map(|hit| hit.pattern).min_by_key(|pattern| pattern.verdict() == Verdict::Bad)
    }

    /// The stored patterns of one verdict that cover `pattern`, its own ancestors apart.
    pub fn covering(&self, pattern: &Pattern, verdict: Verdict) -> Vec<&Pattern> {
        let mut ids = Vec::new();
        self.index.search(&pattern.shape, |id, _| ids.push(id));
        if pattern.key != Offset::ORIGIN {
            self.index.search(&*pattern.shape_at_key(), |id, _| ids.push(id));
        }
        ids.sort_unstable();
        ids.dedup();
        let ancestors = self.ancestors(pattern);
        ids.retain(|id| *id != pattern.id && !ancestors.contains(id));
        let found = ids.iter().map(|id| &self.patterns[id]);
        found.filter(|other| other.verdict() == verdict && other.covers(pattern)).collect()
    }

    /// The stored patterns of one verdict that `pattern` covers, its own descendants apart.
    pub fn covered_by<'a>(
        &'a self,
        pattern: &'a Pattern,
        verdict: Verdict,
    ) -> impl Iterator<Item = &'a Pattern> {
        let shape = pattern.shape_at_key();
        let glances: Vec<u128> = Symmetry::all().map(|symmetry| shape.glance(symmetry)).collect();
        self.glances[verdict as usize]
            .iter()
            .filter(move |(seen, id)| {
                glances.iter().any(|bits| bits & !seen == 0) && *id != pattern.id
            })
            .map(|(_, id)| &self.patterns[id])
            .filter(|other| pattern.covers(other) && !self.ancestors(other).contains(&pattern.id))
    }

    fn ancestors(&self, pattern: &Pattern) -> Vec<Id> {
        let (mut found, mut pending) = (Vec::new(), pattern.parents.clone());
        while let Some(id) = pending.pop() {
            if !found.contains(&id) {
                found.push(id);
                pending.extend(self.get(id).into_iter().flat_map(|parent| &parent.parents));
            }
        }
        found
    }
}
