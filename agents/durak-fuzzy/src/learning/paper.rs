//! The paper's rule: try one value a period, keep it if more games were won, stop at the target.

use arena_sdk::Rng;
use serde::{Deserialize, Serialize};

use super::change::Change;
use crate::model::Model;
use crate::scale::{Scale, Term};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Periods {
    /// The share of wins in the last period whose values were kept.
    share: Option<f64>,
    /// What the present period tries.
    pub change: Option<Change>,
    games: u32,
    wins: u32,
}

impl Periods {
    pub fn has_reached(&self, target: f64) -> bool {
        self.share.is_some_and(|share| share >= target)
    }

    /// `kept` with this period's change. The first period has none.
    pub fn next_game(&mut self, kept: &Model, rng: &mut Rng) -> Model {
        if self.share.is_some() && self.change.is_none() {
            self.change = Some(shift_at_a_border(&kept.values, rng));
        }
        let mut model = kept.clone();
        if let Some(change) = self.change {
            change.apply(&mut model);
        }
        model
    }

    /// Counts a game. At the end of a better period, returns the change to keep.
    pub fn record(&mut self, won: bool, period: u32) -> Option<Change> {
        self.games += 1;
        self.wins += u32::from(won);
        if self.games < period {
            return None;
        }
        let share = f64::from(self.wins) / f64::from(self.games);
        let better = self.share.is_none_or(|before| share > before);
        let kept = self.change.filter(|_| better);
        *self = Periods { share: if better { Some(share) } else { self.share }, ..Self::default() };
        kept
    }
}

/// Picks a card whose neighbour has another term, and a new value between its neighbours'.
fn shift_at_a_border(scale: &Scale, rng: &mut Rng) -> Change {
    let values = scale.values();
    let around = |place: usize| &values[place.saturating_sub(1)..Scale::PLACES.min(place + 2)];
    let at_a_border = |&place: &usize| {
        around(place).iter().any(|&near| Term::of(near) != Term::of(values[place]))
    };
    let borders: Vec<usize> = (0..Scale::PLACES).filter(at_a_border).collect();
    // Values given by hand may all have one term.
    let place = if borders.is_empty() { rng.below(Scale::PLACES) } else { rng.pick(&borders) };
    let low = around(place).iter().copied().fold(f64::MAX, f64::min);
    let high = around(place).iter().copied().fold(f64::MIN, f64::max);
    Change::Values {
        first: place,
        last: place,
        by: low + rng.unit() * (high - low) - values[place],
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn only_a_card_at_a_border_moves_and_only_as_far_as_its_neighbours() {
        let (mut rng, mut moved) = (Rng::new(1), BTreeSet::new());
        for _ in 0..200 {
            let Change::Values { first, last, by } = shift_at_a_border(&Scale::default(), &mut rng)
            else {
                panic!("the paper changes only values");
            };
            assert!(first == last && by.abs() <= 1.0);
            moved.insert(Scale::name(first));
        }
        assert_eq!(Vec::from_iter(moved), ["plain A", "plain J", "plain T", "trump 6"]);
    }

    #[test]
    fn a_change_stays_only_after_a_better_period_and_the_target_ends_it() {
        let (mut periods, mut rng) = (Periods::default(), Rng::new(1));
        // Wins of ten, whether a change is tried, whether it stays, and whether that is the end.
        for (wins, expected) in [
            (5, (false, false, false)),
            (4, (true, false, false)),
            (5, (true, false, false)),
            (6, (true, true, false)),
            (7, (true, true, true)),
        ] {
            let tried = periods.next_game(&Model::default(), &mut rng) != Model::default();
            let kept = (0..10).filter_map(|game| periods.record(game < wins, 10)).last();
            assert_eq!((tried, kept.is_some(), periods.has_reached(0.7)), expected);
        }
    }
}
