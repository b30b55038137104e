use std::time::Duration;

use arena_sdk::games::Game;
use arena_sdk::{Rng, Seat};

use super::Played;
use crate::Settings;
use crate::deadline::Deadline;
use crate::explain::explain;
use crate::model::{Model, SHIPPED, WEIGHTS};
use crate::search::{Searcher, Thought};
use crate::training::train;

const POLICY_ALONE: Settings = Settings { deals: 0, infer: false, nodes: 0, move_ms: 1 };

/// The score against the cheapest card. `note` sees every thought.
fn score(
    mut searcher: Searcher,
    deadline: Deadline,
    games: u32,
    mut note: impl FnMut(&Thought),
) -> f64 {
    let (mut rng, mut rewards) = (Rng::new(1), 0);
    for seat in Seat::BOTH.into_iter().cycle().take(games as usize) {
        let mut played = Played::new(&mut rng);
        searcher.new_game();
        while let Some(mover) = played.game.status().to_move() {
            if mover == seat {
                let thought = played.think(&mut searcher, deadline, &mut rng);
                note(&thought);
                played.play(thought.candidates[0].mv);
            } else {
                played.play(played.cheapest_move());
            }
        }
        rewards += played.game.status().outcome().unwrap().reward(seat);
    }
    0.5 + f64::from(rewards) / f64::from(2 * games)
}

#[test]
fn the_shipped_weights_fit_the_features() {
    assert!(Model::from_bytes(WEIGHTS).into_bytes() == WEIGHTS);
    let score = score(Searcher::new(&SHIPPED, POLICY_ALONE), Deadline::default(), 2000, |_| {});
    assert!(score > 0.83, "{score}");
}

#[test]
fn a_little_self_play_beats_the_cheapest_card_and_repeats_exactly() {
    let model = train(3000, 1);
    let score = score(Searcher::new(&model, POLICY_ALONE), Deadline::default(), 1000, |_| {});
    assert!(score > 0.6, "{score}");
    assert!(train(20, 2).into_bytes() == train(20, 2).into_bytes());
}

#[test]
fn the_search_wins_and_explains_each_kind_of_choice() {
    let (settings, mut texts) = (Settings { deals: 64, ..Settings::default() }, String::new());
    let note = |thought: &Thought| texts += &explain(thought);
    let score = score(Searcher::new(&SHIPPED, settings), Deadline::default(), 60, note);
    assert!(score > 0.8, "{score}");
    for words in [
        "The only legal move.",
        "it did best in the play-outs",
        "in 64 play-outs",
        "it wins by force",
        "every move loses to perfect play",
        "The opponent holds ",
        "Its likeliest hidden cards: ",
    ] {
        assert!(texts.contains(words), "{words}");
    }
    assert!(!texts.contains("NaN"));
}

#[test]
fn with_no_time_left_it_plays_by_the_policy() {
    let moves = |settings, deadline| {
        let mut moves = Vec::new();
        score(Searcher::new(&SHIPPED, settings), deadline, 1, |thought| {
            assert!(thought.candidates.iter().all(|c| c.scores.is_empty() && c.proof.is_none()));
            moves.push(thought.candidates[0].mv);
        });
        moves
    };
    let too_late = Deadline::after(Duration::ZERO);
    assert_eq!(moves(Settings::default(), too_late), moves(POLICY_ALONE, Deadline::default()));
}

#[test]
fn a_bad_setting_is_refused_by_name() {
    let default = Settings::default();
    for (settings, name) in [
        (Settings { deals: 100_001, ..default }, "`deals`"),
        (Settings { move_ms: 0, ..default }, "`move_ms`"),
    ] {
        assert!(settings.check().unwrap_err().to_string().contains(name));
    }
}
