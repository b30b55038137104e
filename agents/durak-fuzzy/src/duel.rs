//! Games inside the agent, for the no-learning control and the experiments.

use arena_sdk::games::Game;
use arena_sdk::games::durak::{Cards, Durak, DurakView, Move};
use arena_sdk::{Rng, Seat, Status};

use crate::decide::decide;
use crate::model::Model;

/// Chooses a move from a view and the cards that may be played.
pub trait Player: FnMut(&DurakView, Cards) -> Move {}

impl<F: FnMut(&DurakView, Cards) -> Move> Player for F {}

pub fn frozen(model: &Model) -> impl Player {
    |view: &DurakView, playable| decide(model, view, playable)
}

/// The cards among the legal moves.
pub fn playable(game: &Durak) -> Cards {
    let mut cards = Cards::NONE;
    game.each_legal_move(|mv| cards |= Cards::from_iter(mv.card()));
    cards
}

/// Plays `game` out with `player` in `seat`, and returns its reward: 1, 0 or -1.
pub fn play(
    mut game: Durak,
    seat: Seat,
    mut player: impl Player,
    mut opponent: impl Player,
) -> i32 {
    loop {
        let mover = match game.status() {
            Status::Over(outcome) => return outcome.reward(seat),
            Status::ToMove(mover) => mover,
        };
        let (view, playable) = (game.view(mover), playable(&game));
        game.play(if mover == seat { player(&view, playable) } else { opponent(&view, playable) });
    }
}

/// The reward of `player` in one game, with the deal and the seats drawn at random.
pub fn play_fresh(player: impl Player, opponent: &Model, rng: &mut Rng) -> i32 {
    play(Durak::shuffled(rng), rng.pick(&Seat::BOTH), player, frozen(opponent))
}

/// The mean score of `model` over `pairs` fresh deals, each played from both seats.
pub fn paired_score(model: &Model, opponent: &Model, pairs: u32, rng: &mut Rng) -> f64 {
    let pair = |_| {
        let deal = Durak::shuffled(rng);
        Seat::BOTH.map(|seat| play(deal, seat, frozen(model), frozen(opponent)))
    };
    0.5 + f64::from((0..pairs).flat_map(pair).sum::<i32>()) / f64::from(4 * pairs)
}
