use std::collections::HashMap;

use arena_sdk::games::durak::{Durak, Move};
use arena_sdk::games::{Game, MoveCode};
use arena_sdk::{Rng, Seat, Status};

use super::Played;
use crate::Settings;
use crate::cards::each;
use crate::deadline::Deadline;
use crate::endgame::Solver;
use crate::model::SHIPPED;
use crate::rules::{Position, Public};
use crate::search::Searcher;

/// The first seat's reward, with no pruning.
fn minimax(game: &Durak, known: &mut HashMap<u64, i32>) -> i32 {
    let mover = match game.status() {
        Status::Over(outcome) => return outcome.reward(Seat::First),
        Status::ToMove(mover) => mover,
    };
    if let Some(&reward) = known.get(&game.key()) {
        return reward;
    }
    let legal = game.legal_moves();
    let rewards = legal.iter().map(|&mv| reward_after(game, mv, mover, known));
    let reward = rewards.max().unwrap() * if mover == Seat::First { 1 } else { -1 };
    known.insert(game.key(), reward);
    reward
}

fn reward_after(game: &Durak, mv: Move, seat: Seat, known: &mut HashMap<u64, i32>) -> i32 {
    let mut next = *game;
    next.play(mv);
    minimax(&next, known) * if seat == Seat::First { 1 } else { -1 }
}

/// Each open position of a game of cheap moves that has at most `cards` cards in play.
fn endgames(cards: u32, rng: &mut Rng) -> Vec<Played> {
    let (mut played, mut found) = (Played::new(rng), Vec::new());
    while let Some(view) = played.view() {
        if view.stock_size <= 1 && 36 - view.discards.count_ones() <= cards {
            found.push(played.clone());
        }
        let mv = if rng.chance(0.05) { played.random_move(rng) } else { played.cheapest_move() };
        played.play(mv);
    }
    found
}

fn position(played: &Played, rng: &mut Rng) -> Position {
    let view = played.view().unwrap();
    let public = Public::of(&view);
    Position::dealt(&public, view.hand, public.unseen(view.hand), rng)
}

#[test]
fn the_solver_agrees_with_minimax_even_after_searches_that_were_cut_short() {
    let (mut rng, mut solver) = (Rng::new(1), Solver::default());
    let mut rewards = [0; 3];
    for _ in 0..60 {
        let mut known = HashMap::new();
        solver.forget();
        for played in endgames(10, &mut rng) {
            let position = position(&played, &mut rng);
            let seat = Seat::from_index(position.public.mover());
            for code in each(position.legal()) {
                let mv = Move::from_code(code.into()).unwrap();
                let reward = reward_after(&played.game, mv, seat, &mut known) as i8;
                let hurried = solver.solve(&position, code, &mut 20, Deadline::default());
                assert!(hurried.is_none_or(|proof| proof == reward));
                let proof = solver.solve(&position, code, &mut 1_000_000, Deadline::default());
                assert_eq!(proof, Some(reward), "{position:?} {mv}");
                rewards[(reward + 1) as usize] += 1;
            }
        }
    }
    assert!(rewards.iter().all(|&moves| moves > 20), "{rewards:?}");
}

#[test]
fn the_player_never_gives_away_a_small_endgame() {
    let (mut rng, mut searcher) = (Rng::new(2), Searcher::new(&SHIPPED, Settings::default()));
    let mut spoilable = 0;
    for _ in 0..60 {
        let mut known = HashMap::new();
        searcher.new_game();
        for played in endgames(8, &mut rng) {
            let seat = played.game.status().to_move().unwrap();
            let thought = played.think(&mut searcher, Deadline::default(), &mut rng);
            let moves =
                thought.candidates.iter().map(|one| Move::from_code(one.mv.into()).unwrap());
            let rewards: Vec<i32> =
                moves.map(|mv| reward_after(&played.game, mv, seat, &mut known)).collect();
            assert_eq!(rewards.first(), rewards.iter().max());
            spoilable += usize::from(rewards.iter().any(|&reward| reward < rewards[0]));
        }
    }
    assert!(spoilable > 50, "{spoilable}");
}
