use arena_sdk::Rng;

use super::Played;
use crate::belief::Belief;
use crate::model::SHIPPED;
use crate::rules::Public;

/// How many of the opponent's hidden cards the sampled hands get right, with the game's moves and
/// without. Every hand is checked against what the seat sees.
fn right_guesses(player: impl Fn(&Played, &mut Rng) -> u8) -> [f64; 2] {
    let (mut rng, mut right) = (Rng::new(1), [0.0; 2]);
    for _ in 0..30 {
        let mut played = Played::new(&mut rng);
        while let Some(view) = played.view() {
            let (public, truth) = (Public::of(&view), played.hands()[usize::from(1 - view.seat)]);
            for (right, moves) in right.iter_mut().zip([&played.moves[..], &[]]) {
                let belief = Belief::new(&public, view.hand, moves);
                for hidden in belief.sample(8, &SHIPPED.policy, &mut rng) {
                    assert_eq!(hidden & !public.unseen(view.hand), 0);
                    assert_eq!((hidden | view.opponent_known).count_ones(), truth.count_ones());
                    if !public.is_open() {
                        *right += f64::from((hidden & truth).count_ones());
                    }
                }
            }
            played.play(player(&played, &mut rng));
        }
    }
    right
}

#[test]
fn a_sensible_opponents_moves_tell_of_its_hand() {
    let by_policy = |played: &Played, _: &mut Rng| {
        let view = played.view().unwrap();
        SHIPPED.policy.best(&Public::of(&view), view.hand)
    };
    for [informed, blind] in [right_guesses(by_policy), right_guesses(|p, _| p.cheapest_move())] {
        assert!(informed > 1.05 * blind, "{informed} against {blind}");
    }
}

#[test]
fn a_random_opponent_misleads_it_little() {
    let [informed, blind] = right_guesses(Played::random_move);
    assert!(informed > 0.85 * blind, "{informed} against {blind}");
}
