//! The solver against a search that knows only the game's own rules.

use std::collections::HashMap;

use arena_sdk::games::connect4::ConnectFour;
use arena_sdk::games::quarto::Quarto;
use arena_sdk::games::{Game, NoOptions};
use arena_sdk::{Rng, Seat, Status};

use super::{SMALL, SQUARES, USUAL};
use crate::prover::Prover;
use crate::rules::Solvable;
use crate::value::Value;

/// Minimax that remembers positions, and stops at a win.
#[derive(Default)]
pub struct PlainSearch(HashMap<u64, Value>);

impl PlainSearch {
    /// For the seat to move.
    pub fn value<G: Game>(&mut self, game: &G) -> Value {
        self.value_for(game, game.status().to_move().unwrap())
    }

    pub fn value_for<G: Game>(&mut self, game: &G, seat: Seat) -> Value {
        self.0.clear();
        self.search(game, seat)
    }

    fn search<G: Game>(&mut self, game: &G, seat: Seat) -> Value {
        let mover = match game.status() {
            Status::Over(outcome) => return Value::of(outcome, seat),
            Status::ToMove(mover) => mover,
        };
        let best = self.0.get(&game.key()).copied().unwrap_or_else(|| {
            let after = |mv| {
                let mut next = game.clone();
                next.play(mv);
                next
            };
            let mut children: Vec<G> = game.legal_moves().into_iter().map(after).collect();
            children.sort_by_key(|child| child.status().to_move().is_some());
            let mut best = Value::Loss;
            for child in &children {
                if best < Value::Win {
                    best = best.max(self.search(child, mover));
                }
            }
            self.0.insert(game.key(), best);
            best
        });
        if mover == seat { best } else { -best }
    }
}

/// The position after so many random moves, none of which ends the game or allows a win at once.
pub fn quiet_position<G: Solvable>(options: G::Options, moves: usize, rng: &mut Rng) -> G {
    let step = |game: G, rng: &mut Rng| {
        let mut legal = game.legal_moves();
        rng.shuffle(&mut legal);
        legal.into_iter().find_map(|mv| {
            let mut next = game;
            next.play(mv);
            (next.status().to_move().is_some() && !next.wins_at_once()).then_some(next)
        })
    };
    loop {
        if let Some(game) = (0..moves).try_fold(G::start(options), |game, _| step(game, rng)) {
            return game;
        }
    }
}

/// Compares `count` positions at each length, with one table for all. Returns how often each value came.
fn compare<G: Solvable>(
    options: G::Options,
    lengths: impl Iterator<Item = usize>,
    count: usize,
) -> [u32; 3] {
    let (mut rng, mut plain, mut seen) = (Rng::new(1), PlainSearch::default(), [0; 3]);
    let mut prover = Prover::<G>::new(options, 1, false).unwrap();
    for moves in lengths.flat_map(|moves| std::iter::repeat_n(moves, count)) {
        let game: G = quiet_position(options, moves, &mut rng);
        let (value, seat) = (plain.value(&game), game.status().to_move().unwrap());
        let found = prover.solve(&prover.choices(&game), rng.pick(&Value::ALL));
        assert_eq!(found.value(), Some(value), "\n{}", game.draw(None));
        assert_eq!(prover.value(&game, seat), Ok(value), "\n{}", game.draw(None));
        let kept = found.turn.map_or(Value::Loss, |turn| plain.value_for(&turn.after, seat));
        assert_eq!(kept, value, "\n{}", game.draw(None));
        seen[value as usize] += 1;
    }
    seen
}

#[test]
fn late_connect_four_agrees_with_plain_search() {
    let seen = compare::<ConnectFour>(NoOptions, 24..42, 40);
    assert!(seen.iter().all(|&count| count > 50), "{seen:?}");
}

#[test]
fn late_quarto_agrees_with_plain_search() {
    for options in [USUAL, SQUARES] {
        let seen = compare::<Quarto>(options, 18..29, 14);
        assert!(seen.iter().all(|&count| count > 5), "{seen:?}");
    }
    assert_ne!(compare::<Quarto>(SMALL, 0..4, 20), [0; 3]);
}

#[test]
#[ignore = "takes a minute"]
fn middle_games_agree_with_plain_search() {
    println!("{:?}", compare::<ConnectFour>(NoOptions, 18..24, 20));
    println!("{:?}", compare::<Quarto>(USUAL, 14..17, 4));
    println!("{:?}", compare::<Quarto>(SQUARES, 12..17, 2));
}
