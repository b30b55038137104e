use arena_games::go::{Go, GoOptions, Move};
use arena_games::{Game, GameSpec, Outcome, Rng, Seat, Status};

use super::{Player, Thought};
use crate::store::Store;

fn options(spec: &str) -> GoOptions {
    GameSpec::options_of::<Go>(spec).unwrap()
}

fn thought(game: &Go, simulations: u32, rng: &mut Rng) -> Thought {
    let library = &Store::bundled().library;
    let player = Player { library, simulations, deadline: None, reading: 2000 };
    player.think(&game.view(Seat::First), &game.legal_moves(), rng)
}

#[test]
fn it_passes_rather_than_fill_its_own_eyes() {
    let game = Go::from_position(options("go:size=5"), ".xo.o xxooo .xo.o xxooo xxooo b").unwrap();
    assert_eq!(thought(&game, 50, &mut Rng::new(1)).mv, Move::PASS);
}

#[test]
fn it_captures_dead_stones_before_it_passes() {
    let board = "...xo.. .o.xo.. ...xo.. xxxxo.. ...xo.. ...xo.. ...xo.. w";
    let mut game = Go::from_position(options("go:size=7,komi=0.5"), board).unwrap();
    let mut rng = Rng::new(1);
    while let Status::ToMove(seat) = game.status() {
        game.play(if seat == Seat::First { thought(&game, 200, &mut rng).mv } else { Move::PASS });
    }
    assert_eq!(game.status(), Status::Over(Outcome::First));
}

#[test]
fn it_reads_the_vital_point_and_names_the_patterns_that_pruned() {
    let board = "......xo. ......xo. ......xoo ......xo. ......xo. ......xoo xxxxx.xo. oooox.xo. ...ox.xo. b";
    let game = Go::from_position(options("go:komi=35.5"), board).unwrap();
    let explanation = thought(&game, 300, &mut Rng::new(1)).explain();
    for words in ["Chose b1", "after b1, White's group at d1 is dead", "(bad) prunes"] {
        assert!(explanation.contains(words), "{explanation}");
    }
}

#[test]
fn it_beats_random_moves_on_any_board() {
    for (spec, simulations) in [("go:size=7", 40), ("go:size=11", 10)] {
        for seat in Seat::BOTH {
            let (mut game, mut rng) = (Go::start(options(spec)), Rng::new(3));
            while let Status::ToMove(mover) = game.status() {
                let mv = if mover == seat {
                    thought(&game, simulations, &mut rng).mv
                } else {
                    rng.pick(&game.legal_moves())
                };
                assert!(game.is_legal(mv));
                game.play(mv);
            }
            assert_eq!(game.status(), Status::Over(Outcome::won_by(seat)), "{spec}");
        }
    }
}
