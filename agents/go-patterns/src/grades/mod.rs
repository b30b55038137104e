//! Grades: how well the moves with some small view around them have done inside proofs.
//!
//! A bad pattern knows only first moves, and only that they failed. Most of a proof lies deeper,
//! where the search needs to know which move wins. A move's grade is the sum of its views' grades,
//! which are fitted so that winning moves come first: a multinomial logit, by stochastic gradients.

mod glimpse;
mod patch;
mod places;
#[cfg(test)]
mod tests;
mod text;

pub use glimpse::{Glimpse, Survey};

use crate::patterns::Growth;
use glimpse::{ANY, PASS};
use patch::Patch;
use places::Places;

/// The first step of a view's grade. Later ones shrink with the root of their number.
const FIRST_STEP: f32 = 0.4;
/// A view widens only once it has been seen this often,
const SIGHTINGS_TO_WIDEN: u32 = 100;
/// and only for a move whose chance of being the winning one was misjudged by this much.
const ERROR_TO_WIDEN: f32 = 0.5;

/// A position that the search has won: the move that won it, and the rest.
#[derive(Clone, Debug)]
pub struct Example {
    pub winner: Glimpse,
    pub others: Vec<Glimpse>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Graded {
    view: Glimpse,
    sightings: u32,
    grade: f32,
}

#[derive(Clone, Debug, Default)]
pub struct Grades {
    pub growth: Growth,
    /// How many problems have been learned from.
    pub problems: usize,
    views: Vec<Graded>,
    places: Places,
}

/// The grades that one search has looked up lately. It stays in the processor's cache, which the
/// table of all views does not.
#[derive(Default)]
pub struct Recent(Vec<(u32, f32)>);

impl Recent {
    const SLOTS: usize = 1 << 12;

    #[inline]
    pub fn grade(&mut self, grades: &Grades, glimpse: Glimpse) -> f32 {
        self.0.resize(Self::SLOTS, (0, 0.0));
        let key = glimpse.key();
        let (slot, tag) = (&mut self.0[key as usize % Self::SLOTS], (key >> 32) as u32 | 1);
        if slot.0 != tag {
            *slot = (tag, grades.grade(glimpse));
        }
        slot.1
    }
}

impl PartialEq for Grades {
    fn eq(&self, other: &Self) -> bool {
        (self.growth, self.problems, &self.views) == (other.growth, other.problems, &other.views)
    }
}

impl Grades {
    pub fn new(growth: Growth) -> Self {
        Self { growth, ..Self::default() }
    }

    pub fn count(&self) -> usize {
        self.views.len()
    }

    /// The logarithm of the odds that this move wins, against one of which nothing is known.
    #[inline]
    pub fn grade(&self, glimpse: Glimpse) -> f32 {
        let mut total = 0.0;
        visit_views(glimpse, self.growth, |view| {
            self.places.get(view).map(|place| total += self.views[place].grade).is_some()
        });
        total
    }

    /// Learns from the examples of one problem.
    pub fn learn(&mut self, examples: &[Example]) {
        for Example { winner, others } in examples {
            let moves = || std::iter::once(winner).chain(others).copied();
            let grades: Vec<f32> = moves().map(|glimpse| self.grade(glimpse)).collect();
            for (at, glimpse) in moves().enumerate() {
                let against: f32 = grades.iter().map(|other| (other - grades[at]).exp()).sum();
                let error = f32::from(at == 0) - 1.0 / against;
                visit_views(glimpse, self.growth, |view| self.correct(view, error));
            }
        }
        self.problems += 1;
    }

    /// Returns whether the view may widen.
    fn correct(&mut self, view: Glimpse, error: f32) -> bool {
        let place = match self.places.get(view) {
            Some(place) => place,
            None if error.abs() < ERROR_TO_WIDEN => return false,
            None => self.insert(Graded { view, sightings: 0, grade: 0.0 }),
        };
        let Graded { sightings, grade, .. } = &mut self.views[place];
        *sightings = sightings.saturating_add(1);
        *grade += error * FIRST_STEP / (*sightings as f32).sqrt();
        *sightings >= SIGHTINGS_TO_WIDEN
    }

    fn insert(&mut self, graded: Graded) -> usize {
        let place = self.views.len();
        self.views.push(graded);
        match self.places.has_room_for(self.views.len()) {
            true => self.places.insert(graded.view, place),
            false => self.index(),
        }
        place
    }

    fn index(&mut self) {
        self.places = Places::for_views(self.views.len());
        for (place, graded) in self.views.iter().enumerate() {
            self.places.insert(graded.view, place);
        }
    }
}

/// Goes through a move's two series of views, each from narrow to wide while `visit` says so: the
/// stones alone, and its effect with at most the nearest stones.
#[inline]
fn visit_views(glimpse: Glimpse, growth: Growth, mut visit: impl FnMut(Glimpse) -> bool) {
    let is_known = visit(Glimpse { patch: Patch::default(), ..glimpse });
    if glimpse.effect == PASS {
        return;
    }
    for (patch, width) in glimpse.patch.widening(growth).zip(0..) {
        if is_known && width == 0 {
            visit(Glimpse { patch, ..glimpse });
        }
        if !visit(Glimpse { patch, effect: ANY, ..glimpse }) {
            return;
        }
    }
}
