//! Grades: how well the moves with some small view around them have done inside proofs.
//!
//! A bad pattern knows only first moves, and only that they failed. Most of a proof lies deeper,
//! where the search needs to know which move wins. A move's grade is the sum of its views' grades,
//! which are fitted so that winning moves come first: a multinomial logit, by stochastic gradients.

mod glimpse;
mod patch;
#[cfg(test)]
mod tests;
mod text;

use std::collections::HashMap;

use foldhash::fast::FixedState;

pub use glimpse::Glimpse;

use crate::patterns::{Growth, Symmetry};
use glimpse::{ANY, PASS};
use patch::Patch;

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

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grades {
    pub growth: Growth,
    /// How many problems have been learned from.
    pub problems: usize,
    views: Vec<Graded>,
    /// Each view's place, under all eight of its images, so that a lookup turns nothing.
    places: HashMap<u128, u32, FixedState>,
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
        let (by_stones, by_effect) = views(glimpse, self.growth);
        self.total(by_stones) + self.total(by_effect)
    }

    /// Learns from the examples of one problem.
    pub fn learn(&mut self, examples: &[Example]) {
        for Example { winner, others } in examples {
            let moves = || std::iter::once(winner).chain(others).copied();
            let grades: Vec<f32> = moves().map(|glimpse| self.grade(glimpse)).collect();
            for (at, glimpse) in moves().enumerate() {
                let against: f32 = grades.iter().map(|other| (other - grades[at]).exp()).sum();
                let error = f32::from(at == 0) - 1.0 / against;
                let (by_stones, by_effect) = views(glimpse, self.growth);
                self.correct(by_stones, error);
                self.correct(by_effect, error);
            }
        }
        self.problems += 1;
    }

    #[inline]
    fn place(&self, view: Glimpse) -> Option<usize> {
        self.places.get(&view.key()).map(|&place| place as usize)
    }

    #[inline]
    fn total(&self, widening: impl Iterator<Item = Glimpse>) -> f32 {
        widening.map_while(|view| self.place(view)).map(|place| self.views[place].grade).sum()
    }

    fn correct(&mut self, widening: impl Iterator<Item = Glimpse>, error: f32) {
        for view in widening {
            let place = match self.place(view) {
                Some(place) => place,
                None if error.abs() < ERROR_TO_WIDEN => return,
                None => self.insert(Graded { view, sightings: 0, grade: 0.0 }),
            };
            let Graded { sightings, grade, .. } = &mut self.views[place];
            *sightings = sightings.saturating_add(1);
            *grade += error * FIRST_STEP / (*sightings as f32).sqrt();
            if *sightings < SIGHTINGS_TO_WIDEN {
                return;
            }
        }
    }

    fn insert(&mut self, graded: Graded) -> usize {
        let (view, place) = (graded.view, self.views.len());
        for symmetry in Symmetry::all() {
            let image = Glimpse { patch: view.patch.turned(symmetry), ..view };
            self.places.insert(image.key(), place as u32);
        }
        self.views.push(graded);
        place
    }
}

/// A move's two series of views, each from narrow to wide: the stones alone, and its effect
/// with at most the nearest stones.
#[inline]
fn views(
    glimpse: Glimpse,
    growth: Growth,
) -> (impl Iterator<Item = Glimpse>, impl Iterator<Item = Glimpse>) {
    let patches = || glimpse.patch.widening(growth).filter(move |_| glimpse.effect != PASS);
    let nearest = std::iter::once(Patch::default()).chain(patches().take(1));
    (
        patches().map(move |patch| Glimpse { patch, effect: ANY, ..glimpse }),
        nearest.map(move |patch| Glimpse { patch, ..glimpse }),
    )
}
