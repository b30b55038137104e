//! Estimates by simulation which first move gains most around a problem's stones. It proves nothing.

mod field;
mod instinct;
mod policy;
#[cfg(test)]
mod tests;
mod tree;
mod zone;

use arena_games::go::Move;

use crate::position::Area;
use crate::problem::Question;
use field::Field;
use tree::Tree;
use zone::{Zone, bit};

/// How many first moves take part in each round. The first rounds also train the playouts.
const ROUNDS: [usize; 7] = [usize::MAX, usize::MAX, 24, 14, 8, 5, 3];

/// The best of `candidates`, where `bonus` adds points to a move's score. There is none if the
/// position has no one fight.
///
/// Rounds that drop the worse moves (Karnin and others, 2013) give an odd-looking move the hundreds
/// of simulations that it needs to show its point. A tree's usual greed would give it a few.
pub fn best_move(
    question: &Question,
    candidates: Area,
    bonus: impl Fn(Move) -> f32,
    simulations: u32,
) -> Option<Move> {
    let zone = Zone::of(question)?;
    let mut tree = Tree::new(Field::new(&zone, &question.position));
    let entrants = tree.first_moves().filter_map(|(place, cell)| {
        let index = zone.points[usize::from(cell)];
        let first = Move::from_index::<6>(index);
        let is_promising = zone.close & bit(cell) != 0 || bonus(first) > 0.0;
        (candidates.contains(index) && is_promising).then(|| (place, first, bonus(first)))
    });
    let mut entrants: Vec<(usize, Move, f32)> = entrants.collect();
    for width in ROUNDS {
        entrants.truncate(width);
        for &(place, ..) in entrants.iter().cycle().take(simulations as usize / ROUNDS.len()) {
            tree.simulate(place);
        }
        let merit = |&(place, _, bonus): &(usize, Move, f32)| tree.merit(place) + bonus;
        entrants.sort_by(|one, other| merit(other).total_cmp(&merit(one)));
    }
    entrants.first().map(|&(_, first, _)| first)
}
