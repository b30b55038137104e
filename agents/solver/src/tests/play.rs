//! The player through whole games.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use arena_sdk::games::connect4::ConnectFour;
use arena_sdk::games::quarto::Quarto;
use arena_sdk::games::{Game, NoOptions};
use arena_sdk::{Rng, Seat, Status};

use super::plain::{PlainSearch, quiet_position};
use super::{SQUARES, USUAL};
use crate::player::{Basis, Player};
use crate::prover::Prover;
use crate::rules::{Solvable, WholeTurn};
use crate::settings::Settings;
use crate::value::Value;

/// What the benchmark's opponent may search for each goal.
const OPPONENT_NODES: u64 = 100_000;

fn player<G: Solvable>(options: G::Options, settings: Settings) -> Player<G> {
    Player::new(options, &Settings { hash: 1, ..settings }, None).unwrap()
}

fn assert_keeps_the_value<G: Solvable>(options: G::Options, opening: usize) {
    let (mut rng, mut plain) = (Rng::new(2), PlainSearch::default());
    let mut player = player::<G>(options, Settings::default());
    for number in 0..16 {
        player.start();
        let mut game: G = quiet_position(options, opening + number % 4, &mut rng);
        let own = Seat::from_index(number / 4);
        while let Status::ToMove(seat) = game.status() {
            if seat == own {
                let value = plain.value(&game);
                let (mv, decision) = player.choose(&game, None, &mut rng);
                assert_eq!((decision.basis, decision.at_least), (Basis::Search, value));
                assert!(game.is_legal(mv));
                game.play(mv);
                assert_eq!(plain.value_for(&game, own), value, "\n{}", game.draw(None));
            } else {
                game.play(rng.pick(&game.legal_moves()));
            }
        }
    }
}

#[test]
fn every_move_keeps_the_value_that_plain_search_finds() {
    assert_keeps_the_value::<ConnectFour>(NoOptions, 24);
    assert_keeps_the_value::<Quarto>(USUAL, 17);
    assert_keeps_the_value::<Quarto>(SQUARES, 17);
}

/// In how many of 20 positions four seeds give more than one turn.
fn varied<G: Solvable>(options: G::Options, opening: usize) -> usize {
    let mut player = player::<G>(options, Settings { spare_nodes: 5000, ..Settings::default() });
    let is_varied = |&number: &u64| {
        let game: G = quiet_position(options, opening, &mut Rng::new(number));
        let mut turn = |seed| {
            player.start();
            player.choose(&game, None, &mut Rng::new(seed)).1.turn.after.key()
        };
        assert_eq!(turn(0), turn(0));
        (0..4).map(turn).collect::<HashSet<_>>().len() > 1
    };
    (0..20).filter(is_varied).count()
}

#[test]
fn it_varies_with_its_seed_and_repeats_with_the_same() {
    let counts = [varied::<Quarto>(USUAL, 17), varied::<ConnectFour>(NoOptions, 20)];
    assert!(counts.iter().all(|&count| count >= 5), "{counts:?}");
}

#[test]
fn spare_nodes_set_traps() {
    let mistakes = |spare_nodes| -> usize {
        let mut player = player::<Quarto>(USUAL, Settings { spare_nodes, ..Settings::default() });
        let mut prover = Prover::<Quarto>::new(USUAL, 1, false).unwrap();
        let count = |seed| {
            let game: Quarto = quiet_position(USUAL, 19, &mut Rng::new(seed));
            let (_, decision) = player.choose(&game, None, &mut Rng::new(seed));
            let (replies, due) = (prover.choices(&decision.turn.after), -decision.at_least);
            let errors = replies.iter().filter(|it| prover.keeps(it, due) == Ok(false)).count();
            100 * errors / replies.len().max(1)
        };
        (0..40).map(count).sum()
    };
    let (with, without) = (mistakes(100_000), mistakes(0));
    assert!(with > without + without / 5, "{with} {without}");
}

#[test]
fn a_move_without_a_proof_says_so() {
    let game = ConnectFour::start(NoOptions);
    for (nodes, time, basis) in
        [(Some(1000), None, Basis::OutOfNodes), (None, Some(Duration::ZERO), Basis::OutOfTime)]
    {
        let mut player = player(NoOptions, Settings { nodes, book: false, ..Settings::default() });
        let (mv, decision) = player.choose(&game, time, &mut Rng::new(1));
        assert!(decision.basis == basis && decision.nodes <= 1000);
        assert_eq!(ConnectFour::move_text(NoOptions, mv), "4");
        assert!(player.explain().unwrap().starts_with("Not proven"));
    }
}

/// Prints what the solver's turns take against an opponent that keeps games open: it never loses at once,
/// and in three turns of four it looks for the best.
fn measure<G: Solvable>(options: G::Options, games: usize) {
    let mut player = Player::<G>::new(options, &Settings::default(), None).unwrap();
    let mut opponent = Prover::<G>::new(options, 256, true).unwrap();
    let (mut rng, mut nodes, mut times) = (Rng::new(1), Vec::new(), Vec::new());
    for number in 0..games {
        player.start();
        let mut game = G::start(options);
        while let Status::ToMove(seat) = game.status() {
            if seat == Seat::from_index(number) {
                let began = Instant::now();
                let (_, decision) = player.choose(&game, None, &mut rng);
                assert!(matches!(decision.basis, Basis::Book | Basis::Search | Basis::Forced));
                nodes.push(decision.nodes);
                times.push(began.elapsed());
                game = decision.turn.after;
            } else {
                game = fallible_turn(&mut opponent, &game, &mut rng);
            }
        }
    }
    let mean = times.iter().sum::<Duration>() / games as u32;
    nodes.sort_unstable();
    println!(
        "{} {options:?}: {} turns, 99% within {} positions, the longest {} and {:.2?}; {mean:.2?} a game",
        G::FACTS.name,
        nodes.len(),
        nodes[nodes.len() * 99 / 100],
        nodes[nodes.len() - 1],
        times.iter().max().unwrap(),
    );
}

fn fallible_turn<G: Solvable>(prover: &mut Prover<G>, game: &G, rng: &mut Rng) -> G {
    let mut turns = prover.choices(game);
    rng.shuffle(&mut turns);
    let goals = if rng.chance(0.75) { &[Value::Win, Value::Draw][..] } else { &[] };
    let best = goals.iter().find_map(|&goal| {
        prover
            .within(OPPONENT_NODES, |it| turns.iter().find(|turn| it.keeps(turn, goal) == Ok(true)))
    });
    best.or(turns.first()).map_or_else(|| WholeTurn::all(game)[0].after, |turn| turn.after)
}

#[test]
#[ignore = "a benchmark of two minutes"]
fn cost_of_a_turn() {
    measure::<ConnectFour>(NoOptions, 400);
    measure::<Quarto>(USUAL, 200);
}
