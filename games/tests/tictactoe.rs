use std::collections::HashSet;

use arena_games::tictactoe::{Cell, TicTacToe};
use arena_games::{Game, NoOptions, Outcome, Seat, Status};

fn children(game: TicTacToe) -> impl Iterator<Item = TicTacToe> {
    game.legal_moves().into_iter().map(move |cell| {
        let mut next = game;
        next.play(cell);
        next
    })
}

/// Visits every line of play with its probability under random moves.
fn walk(game: TicTacToe, chance: f64, visit: &mut impl FnMut(TicTacToe, f64)) {
    visit(game, chance);
    let share = chance / game.legal_moves().len() as f64;
    children(game).for_each(|next| walk(next, share, visit));
}

#[test]
fn the_game_tree_has_its_known_size_and_odds() {
    let (mut games, mut odds, mut states) = ([0; 3], [0.0; 3], HashSet::new());
    walk(TicTacToe::start(NoOptions), 1.0, &mut |game, chance| {
        states.insert(game);
        if let Status::Over(outcome) = game.status() {
            games[outcome as usize] += 1;
            odds[outcome as usize] += chance;
        }
    });
    assert_eq!(games, [131_184, 77_904, 46_080]);
    assert_eq!(states.len(), 5478);
    for (found, known) in odds.into_iter().zip([737.0 / 1260.0, 121.0 / 420.0, 8.0 / 63.0]) {
        assert!((found - known).abs() < 1e-9);
    }

    let folded = |game: &TicTacToe| {
        let mut board: [_; 9] = std::array::from_fn(|at| game.owner(Cell::new(at).unwrap()));
        let images = (0..8).map(|step| {
            let mirror = [2, 1, 0, 5, 4, 3, 8, 7, 6];
            let transpose = [0, 3, 6, 1, 4, 7, 2, 5, 8];
            board = [mirror, transpose][step % 2].map(|from| board[from]);
            board
        });
        images.min()
    };
    assert_eq!(states.iter().map(folded).collect::<HashSet<_>>().len(), 765);
}

#[test]
fn the_best_win_rates_against_random_are_the_known_ones() {
    fn best(game: TicTacToe, seat: Seat) -> f64 {
        let values = children(game).map(|next| best(next, seat));
        match game.status() {
            Status::Over(outcome) => f64::from(outcome == Outcome::won_by(seat)),
            Status::ToMove(mover) if mover == seat => values.fold(0.0, f64::max),
            Status::ToMove(_) => values.sum::<f64>() / game.legal_moves().len() as f64,
        }
    }
    let start = TicTacToe::start(NoOptions);
    assert!((best(start, Seat::First) - 191.0 / 192.0).abs() < 1e-9);
    assert!((best(start, Seat::Second) - 887.0 / 945.0).abs() < 1e-9);
}

#[test]
fn impossible_boards_are_refused() {
    let status = |text| TicTacToe::from_position(NoOptions, text).map(|game| game.status());
    assert_eq!(status("X.o/.x./..."), Ok(Status::ToMove(Seat::Second)));
    assert_eq!(status("xxx/oo./..."), Ok(Status::Over(Outcome::First)));
    for text in ["o........", "xx.......", "xxx/ooo/...", "ooo/xx./xx.", "xo"] {
        assert!(status(text).is_err(), "{text}");
    }
}
