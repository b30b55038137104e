use arena_games::Rng;
use arena_stats::{Bettor, Hypothesis, Model, Sprt, SprtRun};

use crate::assert_near;

#[test]
fn skipping_fits_never_moves_the_stop() {
    let mut rng = Rng::new(3);
    let kinds: [&[u8]; 4] =
        [&[0, 1, 2, 3, 4], &[0, 2, 2, 4, 4], &[1, 2, 2, 2, 2, 2, 2, 2, 3], &[2, 3, 3, 0]];
    for round in 0..48 {
        let model = [Model::Normalized, Model::Logistic][round % 2];
        let test = Sprt {
            elo0: 0.0,
            elo1: rng.pick(&[15.0, 40.0, 150.0]),
            alpha: 0.05,
            beta: 0.05,
            model,
        };
        let (mut run, mut pairs, kind) = (SprtRun::new(test), [0; 5], rng.pick(&kinds));
        while test.result(test.llr(pairs)).is_none() {
            let pair = rng.pick(kind);
            pairs[usize::from(pair)] += 1;
            assert_eq!(run.add(pair), test.result(test.llr(pairs)), "{test:?} {pairs:?}");
        }
    }
}

#[test]
fn wide_normalized_hypotheses_are_told_apart() {
    let test = Sprt { elo0: 0.0, elo1: 400.0, alpha: 0.05, beta: 0.05, model: Model::Normalized };
    assert_eq!(test.result(test.llr([0, 0, 1, 5, 14])), Some(Hypothesis::H1));
    assert_eq!(test.result(test.llr([4, 4, 4, 4, 4])), Some(Hypothesis::H0));
}

#[test]
fn the_bettors_interval_leaves_one_half_just_when_it_stops() {
    let mut rng = Rng::new(4);
    for book_size in [None, Some(80)] {
        let mut bettor = Bettor::new(0.01, book_size);
        let settled = (0..2000).any(|_| {
            bettor.add(rng.pick(&[0.0, 0.5, 0.75, 1.0, 1.0]));
            let is_settled = bettor.look();
            assert_eq!(bettor.interval().contains(0.5), !is_settled);
            is_settled
        });
        assert!(settled);
        assert_near(bettor.p(), (-bettor.evidence()).exp(), 1e-12);
    }
}

#[test]
fn going_round_a_book_again_is_no_new_evidence() {
    let mut bettor = Bettor::new(0.05, Some(10));
    for visit in 0..100_000 {
        bettor.add(f64::from(visit % 10 < 8));
        assert!(!bettor.look());
    }
}
