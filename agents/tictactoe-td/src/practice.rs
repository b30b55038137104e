//! Training without the host, for the experiment that must look at the table between games.

use arena_sdk::games::tictactoe::TicTacToe;
use arena_sdk::games::{Game, NoOptions};
use arena_sdk::{Rng, Seat, Status};

use crate::learner::Learner;

/// Plays and learns from one game. The learner takes `seats`, and any other seat moves at random.
pub fn practise(learner: &mut Learner, seats: &[Seat], rng: &mut Rng) {
    let mut game = TicTacToe::start(NoOptions);
    for &seat in seats {
        learner.begin(seat);
    }
    learner.plan_start(seats, rng);
    let outcome = loop {
        match game.status() {
            Status::Over(outcome) => break outcome,
            Status::ToMove(seat) if seats.contains(&seat) => {
                game.play(learner.explore(seat, game, rng));
            }
            Status::ToMove(_) => game.play(rng.pick(&game.legal_moves())),
        }
    };
    for &seat in seats {
        learner.learn(seat, outcome.reward(seat));
    }
    learner.table.games += 1;
}
