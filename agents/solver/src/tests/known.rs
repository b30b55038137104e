//! The published results.

use std::collections::HashSet;

use arena_sdk::Seat;
use arena_sdk::games::NoOptions;
use arena_sdk::games::connect4::ConnectFour;
use arena_sdk::games::quarto::Quarto;

use super::{SMALL, USUAL};
use crate::prover::Prover;
use crate::rules::{Solvable, WholeTurn};
use crate::value::Value::{self, Draw, Loss, Win};

fn first_turns<G: Solvable>(options: G::Options) -> Vec<Value> {
    let mut prover = Prover::<G>::new(options, 1, true).unwrap();
    let value = |turn: &WholeTurn<G>| prover.value(&turn.after, Seat::First).unwrap();
    WholeTurn::all(&G::start(options)).iter().map(value).collect()
}

#[test]
fn only_the_middle_column_wins_and_quarto_is_a_draw() {
    let columns = first_turns::<ConnectFour>(NoOptions);
    assert_eq!(columns, [Loss, Loss, Draw, Win, Draw, Loss, Loss]);
    assert_eq!(first_turns::<Quarto>(USUAL), [Draw; 16]);
}

#[test]
fn the_second_seat_wins_small_quarto() {
    assert_eq!(first_turns::<Quarto>(SMALL), [Loss; 4]);
}

/// The classes after each number of turns.
fn classes<G: Solvable>(options: G::Options, turns: usize) -> Vec<usize> {
    let (rules, mut level) = (G::rules(options), vec![G::start(options)]);
    let count = |_| {
        let mut seen = HashSet::new();
        let next = level.iter().flat_map(WholeTurn::all).map(|turn| turn.after);
        level = next.filter(|game| seen.insert(rules.class(game))).collect();
        level.len()
    };
    (0..turns).map(count).collect()
}

#[test]
fn symmetric_positions_and_no_others_share_a_class() {
    assert_eq!(classes::<Quarto>(USUAL, 4), [1, 8, 148, 3382]);
    assert_eq!(classes::<ConnectFour>(NoOptions, 5), [4, 25, 121, 568, 2144]);
}
