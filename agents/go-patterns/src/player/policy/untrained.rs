//! The weights before any learning, which are common Go knowledge.

use super::{Feature, Kind, OUT_OF_VIEW, Policy, Table, shapes};

impl Policy {
    pub fn untrained() -> Self {
        Self { games: 0, prior: table(prior, [0.8, 0.8]), playout: table(playout, [4.5, 0.3]) }
    }
}

/// `shape` is the weight of a good shape beside the last move, and away from it.
fn table(facts: fn(Kind, &[usize]) -> f32, shape: [f32; 2]) -> Table {
    let mut table = Table::new();
    for kind in Kind::ALL.into_iter().filter(|kind| kind.cells() == 0) {
        for code in 0..kind.radices().iter().product::<usize>() as u64 {
            let feature = Feature::new(kind, code);
            table.assume(feature, facts(kind, &feature.digits()));
        }
    }
    for cells in shapes::codes() {
        for last in 0..=OUT_OF_VIEW {
            table.assume(Feature::shape(cells, last), shape[usize::from(last == OUT_OF_VIEW)]);
        }
    }
    table
}

fn playout(kind: Kind, digits: &[usize]) -> f32 {
    match (kind, digits) {
        // Out of atari, and away from two liberties.
        (Kind::Chain, [1, 1, _, 1..=4, _]) => 6.5,
        (Kind::Chain, [2, 1, _, 3 | 4, _]) => 3.4,
        (Kind::Sacrifice, [0, ..]) => -3.0,
        (Kind::Sacrifice, _) => -5.0,
        // A sacrifice that leaves a dead eye shape, or that captures. Refusing the rest keeps a seki.
        (Kind::Veto, [_, 1, 0, _, _] | [.., 2]) => 4.0,
        (Kind::Veto, _) => -6.0,
        // Captures: those that rescue, that of the last stone, and the rest.
        (Kind::Fight, [1, _, _, 1, ..]) => 7.0,
        (Kind::Fight, [1, _, _, _, 1, _]) => 6.0,
        (Kind::Fight, [1, ..]) => 3.5,
        // Ataris that win a race, or that stop the last stone.
        (Kind::Fight, [2, _, 0, 2, _, 0] | [2, _, 0 | 1, _, 1, 0]) => 3.3,
        (Kind::Place, [1, ..]) => -3.5,
        (Kind::Place, [2, ..]) => 4.0,
        _ => 0.0,
    }
}

fn prior(kind: Kind, digits: &[usize]) -> f32 {
    match (kind, digits) {
        (Kind::Chain, [1, _, 1, ..]) | (Kind::Fight, [1, 0, ..]) => 1.2,
        (Kind::Chain, [1, ..]) | (Kind::Fight, [1, ..]) => 2.0,
        (Kind::Sacrifice, _) => -2.0,
        (Kind::Ladder, &[ladder, vital]) => [0.0, 1.2, -3.5][ladder] + 2.0 * vital as f32,
        (Kind::Distance, [1 | 2, _]) => 1.4,
        (Kind::Distance, [3 | 4, _]) => 0.9,
        (Kind::Lines, &[0, _, fullness]) => -0.6 * (3 - fullness) as f32,
        (Kind::Lines, [1, _, 0]) => -1.0,
        _ => 0.0,
    }
}
