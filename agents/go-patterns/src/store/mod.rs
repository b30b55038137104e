//! The three stores (good patterns, bad patterns, problems) and how patterns get into them.
//!
//! No stored bad pattern covers a stored good one, unless that is its own descendant.

mod files;
mod practice;
#[cfg(test)]
mod tests;
mod written;

use std::collections::{BTreeSet, HashMap, HashSet};

use arena_games::Seat;

pub use files::{Folder, read_patterns};
pub use written::Conflict;

use crate::grades::Grades;
use crate::patterns::{Growth, Id, Library, Pattern, Scene, Source, Verdict};
use crate::position::{Area, moves_at};
use crate::problem::{Answers, Question};
use crate::solver::EyeShapes;

/// A problem with its first moves sorted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lesson {
    pub question: Question,
    pub answers: Answers,
}

impl Lesson {
    pub fn scene(&self) -> Scene {
        let position = self.question.position;
        let concerned = position.stones() | self.answers.good | self.answers.bad;
        Scene { position, extent: position.frame(concerned, 1).points() }
    }

    fn identity(&self) -> (usize, Seat, [Area; 2]) {
        let position = &self.question.position;
        (position.size, position.mover, Seat::BOTH.map(|seat| position.board.stones(seat)))
    }
}

/// What has happened since the store was opened.
#[derive(Clone, Debug, Default)]
pub struct Changes {
    /// Bad patterns that were grown again because they covered a new good one.
    pub regrown: usize,
    /// Bad patterns that gave way to a more abstract one.
    pub covered: usize,
    pub conflicts: BTreeSet<Conflict>,
}

#[derive(Clone, Debug, Default)]
pub struct Store {
    pub library: Library,
    pub growth: Growth,
    /// A problem's id is its place here, from 1.
    pub lessons: Vec<Lesson>,
    /// These two are from the proofs of the first of those problems. [`Store::practise`] adds the rest.
    pub grades: Grades,
    pub eye_shapes: EyeShapes,
    pub changes: Changes,
    known: HashSet<(usize, Seat, [Area; 2])>,
    /// The bad moves that each bad pattern stands for: its own, and those of the ones it covers.
    dependants: HashMap<Id, Vec<Source>>,
    last_id: Id,
}

impl Store {
    pub fn new(growth: Growth) -> Self {
        Self { growth, grades: Grades::new(growth), ..Self::default() }
    }

    /// Learns from a batch of problems, and returns how many were new.
    pub fn learn(&mut self, batch: impl IntoIterator<Item = Lesson>) -> usize {
        let first = self.lessons.len();
        for lesson in batch {
            if self.known.insert(lesson.identity()) {
                self.lessons.push(lesson);
            }
        }
        self.extract(first);
        self.lessons.len() - first
    }

    /// Goes over everything again, as a store that was read from files needs before it learns: a
    /// person may have edited them. With another `growth`, all that was learned is grown anew.
    pub fn review(&mut self, growth: Growth) {
        let is_stale = |pattern: &&Pattern| {
            let is_wrong = || self.library.covered_by(pattern, Verdict::Good).next().is_some();
            pattern.source.is_some()
                && pattern.verdict() == Verdict::Bad
                && (growth != self.growth || is_wrong())
        };
        for id in self.library.iter().filter(is_stale).map(|pattern| pattern.id).collect::<Vec<_>>()
        {
            self.library.remove(id);
        }
        let written = self.library.iter().filter(|pattern| pattern.source.is_none());
        let conflicts: Vec<Conflict> =
            written.flat_map(|pattern| self.conflicts_of(pattern)).collect();
        self.changes.conflicts.extend(conflicts);
        self.growth = growth;
        if self.grades.growth != growth || self.grades.problems > self.lessons.len() {
            self.grades = Grades::new(growth);
        }
        // A proof is too short to teach grades once its own shapes are known.
        if self.eye_shapes.problems > self.grades.problems {
            self.eye_shapes = EyeShapes::default();
        }
        self.dependants.clear();
        self.extract(0);
    }

    fn fresh_id(&mut self) -> Id {
        self.last_id += 1;
        self.last_id
    }

    /// All of a batch's good patterns go in first, so that its bad ones are grown only once.
    fn extract(&mut self, first: usize) {
        let sources = |pick: fn(&Answers) -> Area| -> Vec<Source> {
            let numbered = self.lessons.iter().zip(1..).skip(first);
            let of_lesson = |(lesson, problem): (&Lesson, Id)| {
                moves_at(pick(&lesson.answers)).map(move |point| Source { problem, point })
            };
            numbered.flat_map(of_lesson).collect()
        };
        let (good, mut bad) = (sources(|answers| answers.good), sources(|answers| answers.bad));
        for source in good {
            bad.extend(self.add_good(source));
        }
        bad.into_iter().for_each(|source| self.add_bad(source));
    }

    fn place(&self, source: Source) -> (Scene, usize) {
        let origin = source.point.index::<6>().expect("answers are points");
        (self.lessons[source.problem as usize - 1].scene(), origin)
    }

    /// Returns the bad moves that need a new pattern, because theirs covered this one.
    fn add_good(&mut self, source: Source) -> Vec<Source> {
        let (scene, origin) = self.place(source);
        let good = Pattern::new(self.last_id + 1, Verdict::Good, scene.whole(origin), Some(source));
        let covering = self.library.covering(&good, Verdict::Bad);
        let (written, learned): (Vec<&Pattern>, Vec<&Pattern>) =
            covering.into_iter().partition(|bad| bad.source.is_none());
        let learned: Vec<Id> = learned.iter().map(|bad| bad.id).collect();
        if !written.is_empty() {
            let Source { problem, point } = source;
            let conflicts =
                written.iter().map(|bad| Conflict::WithProblem { bad: bad.id, problem, point });
            self.changes.conflicts.extend(conflicts);
            return Vec::new();
        }
        if !self.holds(&good) {
            self.fresh_id();
            self.library.insert(good);
        }
        self.changes.regrown += learned.len();
        learned.into_iter().flat_map(|id| self.retire(id)).collect()
    }

    /// Whether the store has this pattern already, turned some way.
    pub fn holds(&self, pattern: &Pattern) -> bool {
        let covering = self.library.covering(pattern, pattern.verdict());
        covering.iter().any(|other| other.shape.facts().len() == pattern.shape.facts().len())
    }

    /// A move that covers a good one even with its whole problem in view gets no pattern.
    fn add_bad(&mut self, source: Source) {
        let (scene, origin) = self.place(source);
        let id = self.last_id + 1;
        let with_shape = |shape| Pattern::new(id, Verdict::Bad, shape, Some(source));
        if let Some(cover) =
            self.library.covering(&with_shape(scene.whole(origin)), Verdict::Bad).first()
        {
            self.dependants.entry(cover.id).or_default().push(source);
            return;
        }
        let is_sound = |bad: &Pattern| self.library.covered_by(bad, Verdict::Good).next().is_none();
        let Some(bad) = scene.widening(origin, self.growth).map(with_shape).find(is_sound) else {
            return;
        };
        let covered =
            self.library.covered_by(&bad, Verdict::Bad).filter(|other| other.source.is_some());
        let covered: Vec<Id> = covered.map(|other| other.id).collect();
        self.changes.covered += covered.len();
        let dependants =
            covered.into_iter().flat_map(|id| self.retire(id)).chain([source]).collect();
        self.dependants.insert(id, dependants);
        self.fresh_id();
        self.library.insert(bad);
    }

    fn retire(&mut self, id: Id) -> Vec<Source> {
        self.library.remove(id);
        self.dependants.remove(&id).unwrap_or_default()
    }
}
