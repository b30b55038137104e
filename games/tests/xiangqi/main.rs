//! Xiangqi's rules and notations.

mod endings;
mod fen;
mod movement;
mod notation;
mod repetition;

use arena_games::xiangqi::Xiangqi;
use arena_games::{Game, NoOptions, Rng};

fn played(fen: &str, moves: &str) -> Xiangqi {
    let mut game =
        Xiangqi::from_position(NoOptions, fen).unwrap_or_else(|why| panic!("{fen}: {why}"));
    for text in moves.split_whitespace() {
        let mv = text.parse().unwrap();
        assert!(game.is_legal(mv), "{text} in {fen}: {moves}");
        game.play(mv);
    }
    game
}

/// Visits every position of some seeded random games from `fen`.
fn each_random_position(fen: &str, games: u64, mut visit: impl FnMut(&Xiangqi)) {
    for seed in 0..games {
        let (mut game, mut rng) = (played(fen, ""), Rng::new(seed));
        while game.status().outcome().is_none() {
            game.play(rng.pick(&game.legal_moves()));
            visit(&game);
        }
    }
}

fn shared(path: &str) -> String {
    std::fs::read_to_string(format!("{}/{path}", std::env::var("SHARED").unwrap())).unwrap()
}
