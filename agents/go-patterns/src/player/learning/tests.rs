use arena_games::go::Go;
use arena_games::{Game, Rng, Status};

use super::{PLAYOUT_RATE, Practice, balancing};
use crate::player::ownership::Ownership;
use crate::player::priors::Priors;
use crate::player::tests::{options, player, point, trial};
use crate::player::{Policy, Situation, Thought};

fn train(policy: &mut Policy, spec: &str, games: u64, simulations: u32) {
    for seed in 0..games {
        let (mut game, mut practice) = (Go::start(options(spec)), Practice::new(true, seed));
        let (mut moves, mut last) = (Vec::new(), None::<Thought>);
        while let Status::ToMove(seat) = game.status() {
            let situation =
                Situation { view: &game.view(seat), moves: &moves, legal: &game.legal_moves() };
            let thought =
                practice.think(player(policy, simulations, 7.5), situation, last.as_ref());
            assert!(game.is_legal(thought.mv));
            game.play(thought.mv);
            moves.push(thought.mv);
            last = Some(thought);
        }
        practice.teach(policy);
    }
}

#[test]
fn games_teach_it_to_open_in_the_centre_and_repeat_exactly() {
    let centre = |policy: &Policy| {
        let empty = trial("go:size=5", "..... ..... ..... ..... ..... b");
        let priors = Priors::new(&empty, &Ownership::new::<2>()).of(empty.empty, &policy.prior);
        priors.into_iter().find(|&(at, _)| at == point("c3")).unwrap().1
    };
    let [first, second] = [(); 2].map(|()| {
        let mut policy = Policy::untrained();
        train(&mut policy, "go:size=5", 8, 100);
        policy
    });
    assert!(centre(&first) > 1.5 * centre(&Policy::untrained()), "{}", centre(&first));
    assert_eq!((first.games, first.to_string()), (8, second.to_string()));
}

#[test]
fn balancing_moves_playouts_towards_the_ownership_that_is_taught() {
    // Black kills the corner at b1, and White lives there.
    let start = trial("go:size=7", "x.x.xxx xxxxxxx xxxxxxx xxxxxxx xxxxxxx ooooxxx ...oxxx b");
    let (mut table, mut rng) = (Policy::untrained().playout, Rng::new(1));
    let held = |table: &_, rng: &mut Rng| {
        let mut ownership = Ownership::new::<2>();
        (0..300).for_each(|_| ownership.sample(&start, table, rng));
        ownership
    };
    let usual = held(&table, &mut rng).means();
    for taught in [-1.0, 1.0] {
        let error = |ownership: Ownership| (ownership.at(point("a2")) - taught).abs();
        let before = error(held(&table, &mut rng));
        let ownership: Vec<f32> =
            usual.iter().map(|&it| if it < 0.99 { taught } else { it }).collect();
        for _ in 0..100 {
            balancing::gradient(&start, &ownership, &table, &mut rng)
                .climb(&mut table, PLAYOUT_RATE);
        }
        let after = error(held(&table, &mut rng));
        assert!(after < 0.6 * before, "{taught}: from {before} to {after}");
    }
}
