//! Patterns that a person wrote. The store never changes them, and reports their conflicts.

use std::collections::{BTreeSet, HashMap};
use std::fmt;

use arena_games::go::Move;

use super::Store;
use crate::patterns::{Id, Pattern, Source, Verdict};

/// A bad pattern that covers a good move, where a person wrote the one that would have to change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Conflict {
    /// The good pattern of this move is held back.
    WithProblem {
        bad: Id,
        problem: Id,
        point: Move,
    },
    WithPattern {
        bad: Id,
        good: Id,
    },
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WithProblem { bad, problem, point } => write!(
                f,
                "bad pattern {bad}, which a person wrote, covers the good move {point} of problem \
                 {problem}: widen its view, or remove it"
            ),
            Self::WithPattern { bad, good } => write!(
                f,
                "bad pattern {bad} covers good pattern {good}: widen the bad one's view, or make \
                 the good one its child"
            ),
        }
    }
}

impl Conflict {
    fn renamed(self, rename: impl Fn(Id) -> Id) -> Self {
        match self {
            Self::WithProblem { bad, problem, point } => {
                Self::WithProblem { bad: rename(bad), problem, point }
            }
            Self::WithPattern { bad, good } => {
                Self::WithPattern { bad: rename(bad), good: rename(good) }
            }
        }
    }
}

impl Store {
    /// Adds patterns that a person wrote, with their families linked. If any is in conflict, nothing
    /// is added. Returns each one's id in the store, which is its own unless that was taken.
    pub fn import(&mut self, patterns: &[Pattern]) -> Result<Vec<Id>, BTreeSet<Conflict>> {
        let mut trial = self.clone();
        trial.last_id = patterns.iter().map(|pattern| pattern.id).fold(self.last_id, Id::max);
        let ids: Vec<Id> = patterns.iter().map(|pattern| trial.id_for(pattern)).collect();
        let renamed: HashMap<Id, Id> =
            patterns.iter().map(|pattern| pattern.id).zip(ids.clone()).collect();
        for (pattern, &id) in patterns.iter().zip(&ids) {
            let rename = |ids: &[Id]| ids.iter().map(|id| renamed[id]).collect::<BTreeSet<Id>>();
            let (mut parents, mut children) = (rename(&pattern.parents), rename(&pattern.children));
            if let Some(twin) = self.library.get(id) {
                parents.extend(&twin.parents);
                children.extend(&twin.children);
            }
            let (parents, children) = (Vec::from_iter(parents), Vec::from_iter(children));
            trial.library.insert(Pattern {
                id,
                parents,
                children,
                source: None,
                ..pattern.clone()
            });
        }
        let added = ids.iter().filter_map(|&id| trial.library.get(id));
        let conflicts: BTreeSet<Conflict> =
            added.flat_map(|pattern| trial.conflicts_of(pattern)).collect();
        if !conflicts.is_empty() {
            // The reader knows the new patterns by the ids in the file.
            let as_written =
                |id: Id| ids.iter().position(|&new| new == id).map_or(id, |at| patterns[at].id);
            return Err(conflicts
                .into_iter()
                .map(|conflict| conflict.renamed(as_written))
                .collect());
        }
        trial.review(self.growth);
        *self = trial;
        Ok(ids)
    }

    /// A pattern that was imported before keeps the id that it got then.
    fn id_for(&mut self, pattern: &Pattern) -> Id {
        let is_twin = |other: &&Pattern| {
            (other.source, &other.shape, other.key, &other.tag)
                == (None, &pattern.shape, pattern.key, &pattern.tag)
        };
        match self.library.iter().find(is_twin) {
            Some(twin) => twin.id,
            None if self.library.get(pattern.id).is_none() => pattern.id,
            None => self.fresh_id(),
        }
    }

    /// The conflicts of a written pattern that growing a learned one cannot mend.
    pub(super) fn conflicts_of(&self, pattern: &Pattern) -> Vec<Conflict> {
        let conflict = |bad: &Pattern, good: &Pattern| match good.source {
            Some(Source { problem, point }) => {
                Conflict::WithProblem { bad: bad.id, problem, point }
            }
            None => Conflict::WithPattern { bad: bad.id, good: good.id },
        };
        match pattern.verdict() {
            Verdict::Bad => self
                .library
                .covered_by(pattern, Verdict::Good)
                .map(|good| conflict(pattern, good))
                .collect(),
            Verdict::Good => {
                let covering = self.library.covering(pattern, Verdict::Bad).into_iter();
                covering
                    .filter(|bad| bad.source.is_none())
                    .map(|bad| conflict(bad, pattern))
                    .collect()
            }
        }
    }
}
