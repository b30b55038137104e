use arena_games::xiangqi::{Board, START_FEN, Xiangqi};
use arena_games::{Game, NoOptions, Rng};

use crate::{each_random_position, played};

#[test]
fn every_position_of_a_game_reads_back() {
    assert_eq!(Xiangqi::start(NoOptions).fen(), START_FEN);
    each_random_position(START_FEN, 10, |game| {
        let read = played(&game.fen(), "");
        assert_eq!((read.board(), read.fen()), (game.board(), game.fen()));
    });
}

#[test]
fn scripts_get_the_view_that_the_manual_shows() {
    let manual = include_str!("../../../docs/games/xiangqi.md");
    let (block, _) = manual.split_once("```json").unwrap().1.split_once("```").unwrap();
    let shown: serde_json::Value = serde_json::from_str(block).unwrap();
    let view = played(shown["fen"].as_str().unwrap(), "").view(arena_games::Seat::First);
    assert_eq!(Xiangqi::view_json(&view), shown);
}

#[test]
fn other_spellings_are_read() {
    let pieces = "rheakaehr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RHEAKAEHR";
    for rest in ["", " r", " w - -", "[] w - - 0 1", "  w 0 0"] {
        assert_eq!(played(&format!("{pieces}{rest}"), "").fen(), START_FEN, "{rest}");
    }
}

#[test]
fn an_impossible_position_is_refused_with_the_reason() {
    for (fen, reason) in [
        ("3k5/9/9/9/9/9/9/9/4K4 w", "needs 10 ranks and has 9"),
        ("3k5/9/9/9/9/9/9/9/9/4K5 w", "rank 0 (`4K5`) needs 9 points and has 10"),
        ("3k5/8/9/9/9/9/9/9/9/4K4 w", "rank 8 (`8`) needs 9 points and has 8"),
        ("3k5/9/9/9/9/9/9/9/9/3QK4 w", "'Q' is no piece"),
        ("3k5/9/9/9/9/9/9/9/9/4K4 x", "the side to move is `x`"),
        ("3k5/9/9/9/9/9/9/9/9/4K4 w - - -1 1", "without a capture is `-1`"),
        ("3k5/9/9/9/9/9/9/9/9/4K4 w - - 0 1 h2e2", "`h2e2` comes after"),
        ("9/9/9/9/9/9/9/9/9/4K4 w", "the black general is missing"),
        ("3k5/9/9/9/9/9/9/9/9/4KK3 w", "there are 2 red generals"),
        ("3k5/9/9/9/9/9/9/9/9/RRR1K4 w", "there are 3 red chariots"),
        ("3k5/9/9/9/9/9/9/9/9/2K6 w", "a red general cannot reach c0"),
        ("3k5/3a5/9/9/9/9/9/9/9/4K4 w", "a black advisor cannot reach d8"),
        ("3k5/9/9/9/2B6/9/9/9/9/4K4 w", "a red elephant cannot reach c5"),
        ("3k5/9/9/9/9/9/9/P8/9/4K4 w", "a red soldier cannot reach a2"),
        ("3k5/9/9/1p7/9/9/9/9/9/4K4 w", "a black soldier cannot reach b6"),
        ("3k5/9/9/9/9/P8/P8/9/9/4K4 w", "a3 and a4 share a file"),
        ("4k4/9/9/9/9/9/9/9/9/4K4 w", "the generals face each other"),
        ("3k5/9/9/9/9/9/9/9/9/3RK4 w", "black is in check, but it is red's move"),
    ] {
        let refusal = fen.parse::<Board>().unwrap_err().to_string();
        assert!(refusal.contains(reason), "{fen}: {refusal}");
    }
}

#[test]
fn a_damaged_fen_is_refused_or_playable() {
    let (mut rng, mut accepted) = (Rng::new(5), 0);
    let alphabet: Vec<char> = "kabnrcpKABNRCP0123456789/ -w将".chars().collect();
    for _ in 0..5000 {
        let mut letters: Vec<char> = START_FEN.chars().collect();
        for _ in 0..=rng.below(3) {
            let (one, other) = (rng.below(letters.len()), rng.below(letters.len()));
            letters.swap(one, other);
            if rng.chance(0.2) {
                letters[one] = rng.pick(&alphabet);
            }
        }
        if let Ok(mut game) = Xiangqi::from_position(NoOptions, &String::from_iter(letters)) {
            game.play_out(&mut rng);
            accepted += 1;
        }
    }
    assert!((50..2500).contains(&accepted), "{accepted}");
}
