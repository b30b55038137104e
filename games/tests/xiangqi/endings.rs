use arena_games::xiangqi::START_FEN;
use arena_games::{Game, Outcome, Seat, Status};

use crate::played;

#[test]
fn a_side_with_no_move_loses_even_out_of_check() {
    let stalemate = played("3k5/9/9/9/9/9/9/9/9/R3K4 w", "a0a8");
    assert!(!stalemate.board().in_check());
    assert_eq!(stalemate.status(), Status::Over(Outcome::First));
}

#[test]
fn the_120th_quiet_ply_draws_unless_it_mates() {
    let fen = "3k5/9/9/9/9/9/9/9/9/R3K3p w - - 119 80";
    assert_eq!(played(fen, "").status(), Status::ToMove(Seat::First));
    assert_eq!(played(fen, "a0a1").status(), Status::Over(Outcome::Draw));
    assert_eq!(played(fen, "a0d0").status(), Status::Over(Outcome::First));
    let capture = played("3k5/9/9/9/p8/9/9/9/9/R3K4 w - - 119 80", "a0a5");
    assert_eq!((capture.status(), capture.quiet_plies()), (Status::ToMove(Seat::Second), 0));
}

#[test]
fn perft_goes_on_past_a_drawn_end() {
    let drawn = played(START_FEN, &"b0c2 b9c7 c2b0 c7b9 ".repeat(2));
    assert_eq!((drawn.status(), drawn.perft(2)), (Status::Over(Outcome::Draw), 1920));
}
