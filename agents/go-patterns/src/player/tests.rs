use arena_games::go::{Board, Go, GoOptions, Move, Points};
use arena_games::{Game, GameSpec, Outcome, Rng, Seat, Status};

use super::ownership::Ownership;
use super::trial::Trial;
use super::{Player, Policy, Situation, Thought};
use crate::store::Store;

pub fn options(spec: &str) -> GoOptions {
    GameSpec::options_of::<Go>(spec).unwrap()
}

pub fn player(policy: &Policy, simulations: u32, komi: f32) -> Player<'_> {
    let library = &Store::bundled().library;
    Player { library, policy, simulations, time: None, reading: 2000, komi, is_learning: false }
}

pub fn trial(spec: &str, board: &str) -> Trial<2> {
    Trial::new(&Go::from_position(options(spec), board).unwrap().view(Seat::First), None)
}

pub fn point(name: &str) -> usize {
    Go::parse_move(options("go"), name).unwrap().index::<2>().unwrap()
}

fn thought(game: &Go, simulations: u32, rng: &mut Rng) -> Thought {
    let situation =
        Situation { view: &game.view(Seat::First), moves: &[], legal: &game.legal_moves() };
    player(Policy::bundled(), simulations, situation.view.komi).think(situation, None, rng)
}

fn follows_the_rules<const W: usize>(spec: &str, games: u64) {
    for seed in 0..games {
        let (mut game, mut rng) = (Go::start(options(spec)), Rng::new(seed));
        let mut trial = Trial::<W>::new(&game.view(Seat::First), None);
        while let Status::ToMove(mover) = game.status() {
            let view = game.view(mover);
            let (board, fresh): (Board<W>, _) = (view.board(), Trial::<W>::new(&view, None));
            assert_eq!(
                (trial.board(), trial.short, trial.counts),
                (board, fresh.short, fresh.counts)
            );
            assert_eq!(trial.short[0], board.in_atari(Seat::First) | board.in_atari(Seat::Second));
            let sensible = trial.sensible();
            assert!((sensible - board.playable(mover)).is_empty());
            for point in sensible.iter() {
                assert_eq!(trial.views(point), fresh.views(point));
                let mut next = board;
                next.play(mover, point);
                assert_eq!(trial.is_self_atari(point), next.in_atari(mover).contains(point));
            }
            let legal: Vec<usize> =
                sensible.iter().filter(|&it| game.is_legal(Move::from_index::<W>(it))).collect();
            let point = (!legal.is_empty()).then(|| rng.pick(&legal));
            game.play(point.map_or(Move::PASS, Move::from_index::<W>));
            trial.play(point);
        }
    }
}

#[test]
fn a_simulation_keeps_its_chains_as_the_rules_do() {
    follows_the_rules::<2>("go:size=5", 20);
    follows_the_rules::<2>("go:size=10", 3);
    follows_the_rules::<6>("go:size=19", 1);
}

#[test]
fn a_view_is_the_same_in_every_corner_and_for_either_colour() {
    let views = |board, name| trial("go:size=5", board).views(point(name)).map(|it| it.canonical());
    let lower_left = views("..... ..... ..... xo... .x... b", "a1");
    assert_eq!(lower_left, views("...o. ...xo ..... ..... ..... w", "e5"));
    assert_ne!(lower_left, views("..... ..... ..... xo... .x... w", "a1"));
    assert_eq!(lower_left.map(|it| it.to_string()), ["shape #xo/#*x/###", "liberties #yo/#*y/###"]);
}

#[test]
fn the_vital_point_of_a_dead_shape_is_found() {
    for (rows, last, vital) in [
        ("ooo.o.. ...oo..", "d2", Some("b1")),
        ("o.o.o.. ...oo..", "d2", Some("b1")),
        ("..o.o.. ...oo..", "d2", Some("b1")),
        ("ooo.o.. ....o..", "d2", None),
    ] {
        let board = format!("....... ....... xxxxxx. ....... oooo... {rows} w");
        let mut trial = trial("go:size=7", &board);
        trial.play(Some(point(last)));
        trial.last = Some(point(if vital.is_some() { "d1" } else { last }));
        assert_eq!(
            trial.vital_point(),
            vital.map(point).into_iter().collect::<Points<2>>(),
            "{rows}"
        );
    }
}

#[test]
fn playouts_leave_a_seki_standing() {
    // White's row and Black's four stones share the liberties a1 and f1.
    let seki = trial("go:size=7", "x.x.xxx xxxxxxx xxxxxxx xxxxxxx xxxxxxx ooooooo .xxxx.o b");
    for policy in [&Policy::untrained(), Policy::bundled()] {
        let (mut ownership, mut rng) = (Ownership::new::<2>(), Rng::new(1));
        (0..200).for_each(|_| ownership.sample(&seki, &policy.playout, &mut rng));
        assert!(ownership.at(point("a2")) < -0.9, "{}", ownership.at(point("a2")));
    }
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

#[test]
fn a_search_goes_on_with_the_tree_of_the_move_before() {
    let (mut game, mut rng) = (Go::start(options("go:size=5")), Rng::new(1));
    let first = thought(&game, 400, &mut rng);
    game.play(first.mv);
    let (view, legal) = (&game.view(Seat::First), &game.legal_moves());
    let visits = |moves: &[Move], rng: &mut Rng| {
        let next = player(Policy::bundled(), 4, 7.5).think(
            Situation { view, moves, legal },
            Some(&first),
            rng,
        );
        next.candidates.iter().map(|it| it.visits).sum::<u32>()
    };
    assert!(visits(&[first.mv], &mut rng) + 4 > first.candidates[0].visits);
    assert_eq!(visits(&[Move::PASS, Move::PASS, first.mv], &mut rng), 4);
}
