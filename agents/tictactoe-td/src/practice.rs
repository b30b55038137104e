//! Training without the host, for the experiments that audit the table itself.

use arena_sdk::games::tictactoe::TicTacToe;
use arena_sdk::games::{Game, NoOptions};
use arena_sdk::{Rng, Seat, Status};

use crate::learner::Learner;
use crate::settings::Settings;
use crate::table::Table;

/// The table after `games` of self-play.
pub fn self_taught(settings: Settings, games: usize, rng: &mut Rng) -> Table {
    let mut learner = Learner::untrained(settings);
    (0..games).for_each(|_| practise(&mut learner, &Seat::BOTH, rng));
    learner.table
}

/// The table after `games` against random, from each seat in turn.
pub fn taught_by_random(settings: Settings, games: usize, rng: &mut Rng) -> Table {
    let mut learner = Learner::untrained(settings);
    (0..games).for_each(|game| practise(&mut learner, &[Seat::from_index(game)], rng));
    learner.table
}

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
