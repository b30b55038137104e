use arena_sdk::games::durak::{Durak, Move, Phase};
use arena_sdk::games::{Game, MoveCode, NoOptions};
use arena_sdk::{Rng, Seat};

use super::Played;
use crate::cards::{ALL, DONE, TAKE, bit, covered_by, draw, each, higher_in_suit};
use crate::rules::{Position, Public};

/// The built-in game on the same deal.
fn built_in(position: &Position) -> Durak {
    let stock = position.stock().iter().rev().copied();
    let deck = position.hands.into_iter().flat_map(each).chain(stock);
    let names: Vec<String> =
        deck.map(|card| Move::from_code(card.into()).unwrap().to_string()).collect();
    Durak::from_position(NoOptions, &names.join(" ")).unwrap()
}

#[test]
fn every_move_has_the_same_effect_as_in_the_built_in_game() {
    let (mut rng, mut rewards) = (Rng::new(1), [0; 3]);
    for number in 0..2000 {
        let mut position = Position::shuffled(&mut rng);
        let mut played = Played { game: built_in(&position), moves: Vec::new() };
        position.public.attacker = played.view().unwrap().attacker;
        while let Some(view) = played.view() {
            assert_eq!((position.public, position.hands), (Public::of(&view), played.hands()));
            assert_eq!(position.public.mover(), usize::from(view.seat));
            assert_eq!(each(position.public.unseen(view.hand)).count(), view.unseen().len());
            let legal = played.game.legal_moves();
            assert!(each(position.legal()).map(u32::from).eq(legal.iter().map(|mv| mv.code())));
            // Random players take often, and cheap ones draw.
            let mv =
                if number % 2 == 0 { played.random_move(&mut rng) } else { played.cheapest_move() };
            position.play(mv);
            played.play(mv);
        }
        let reward = played.game.status().outcome().unwrap().reward(Seat::First);
        assert_eq!(position.public.phase, Phase::Over);
        assert_eq!([0, 1].map(|seat| i32::from(position.public.reward(seat))), [reward, -reward]);
        rewards[(reward + 1) as usize] += 1;
    }
    assert!(rewards.iter().all(|&games| games > 20), "{rewards:?}");
}

#[test]
fn the_codes_are_the_games() {
    assert_eq!([TAKE, DONE].map(u32::from), [Move::TAKE.code(), Move::DONE.code()]);
}

#[test]
fn a_hand_covers_the_cards_that_it_can_beat_in_suit() {
    let mut rng = Rng::new(2);
    for size in (0..=36).cycle().take(500) {
        let hand = draw(ALL, size, &mut rng);
        let beaten = each(ALL).filter(|&card| higher_in_suit(card) & hand != 0);
        assert_eq!((hand.count_ones(), covered_by(hand)), (size, beaten.map(bit).sum()));
    }
}
