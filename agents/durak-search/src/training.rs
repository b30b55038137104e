//! Self-play from random weights. It meets no other player.

use arena_sdk::Rng;
use arena_sdk::games::durak::Phase;

use crate::cards::each;
use crate::model::Model;
use crate::policy::{Noise, PerMove, pick};
use crate::rules::Position;

/// The learning rates of the first game. They fall to zero in a straight line.
const POLICY_RATE: f32 = 0.02;
const VALUE_RATE: f32 = 0.02;
/// The λ of TD(λ), from one bout to the next.
const TRACE: f32 = 0.6;
const EXPLORING: Noise = Noise { temperature: 0.01, blind: 0.01 };
/// The moves that are worth playing are the ones to rate exactly.
const ATTENTION: Noise = Noise { temperature: 0.03, blind: 0.2 };

pub fn train(games: u32, seed: u64) -> Model {
    let mut rng = Rng::new(seed);
    let mut model = Model::random(&mut rng);
    for game in 0..games {
        learn_from_a_game(&mut model, 1.0 - game as f32 / games as f32, &mut rng);
    }
    model
}

fn learn_from_a_game(model: &mut Model, pace: f32, rng: &mut Rng) {
    let (mut position, mut bouts) = (Position::shuffled(rng), Vec::new());
    while position.public.phase != Phase::Over {
        if position.public.phase == Phase::Lead {
            bouts.push(position);
        }
        let legal = position.legal();
        if legal.is_power_of_two() {
            position.play(legal.ilog2() as u8);
        } else {
            let ratings = improve_policy(model, &position, pace * POLICY_RATE);
            position.play(pick(legal, &EXPLORING.chances(&ratings), rng));
        }
    }
    // The target is seat 0's.
    let mut target = model.value.score(&position, 0);
    for bout in bouts.iter().rev() {
        let attackers = if bout.public.mover() == 0 { target } else { 1.0 - target };
        model.value.learn(bout, attackers, pace * VALUE_RATE);
        target = TRACE * target + (1.0 - TRACE) * model.value.score(bout, 0);
    }
}

/// Plays every move out to the end of the bout, and fits the differences between the ratings to
/// those between the results. Returns the ratings from before.
fn improve_policy(model: &mut Model, position: &Position, rate: f32) -> PerMove {
    let (public, hand) = (&position.public, position.hand());
    let ratings = model.policy.rate(public, hand);
    let results = each(position.legal()).map(|mv| model.play_out(position, mv));
    let errors: PerMove = results.zip(&ratings).map(|(result, rating)| result - rating).collect();
    let weights = ATTENTION.chances(&ratings);
    let weighted = || errors.iter().zip(&weights);
    let shared: f32 = weighted().map(|(error, weight)| error * weight).sum();
    let steps = weighted().map(|(error, weight)| rate * weight * (error - shared));
    model.policy.learn(public, hand, steps);
    ratings
}
