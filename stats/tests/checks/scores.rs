use arena_games::Rng;
use arena_stats::{Binomial, Layout, Sample, Scores, Sheet, first_seat_scores, holm, holm_levels};

use crate::assert_near;

#[test]
fn on_wins_and_losses_the_mean_test_is_the_binomial_one() {
    for (wins, losses) in [(14, 6), (6, 0), (0, 9), (300, 340)] {
        let (test, scores) = (Binomial { wins, losses }, Scores::from_counts(&[losses, wins]));
        assert_near(Scores::from_counts(&[losses, 50, wins]).p(), test.p(), 1e-12);
        assert_near(scores.interval(0.05).low, test.interval(0.05).low, 1e-9);
        assert_near(scores.interval(0.05).high, test.interval(0.05).high, 1e-9);
    }
}

/// The exact chance that the mean test rejects on one side, over every outcome of the trials.
fn chance_of_rejecting(chances: [f64; 5], trials: u64, counts: &mut Vec<u64>) -> f64 {
    let Some(chance) = chances.get(counts.len()) else {
        let scores = Scores::from_counts(counts);
        return f64::from(trials == 0 && scores.p() <= 0.05 && scores.mean() > 0.5);
    };
    let (mut total, mut weight) = (0.0, 1.0);
    for count in 0..=if *chance > 0.0 { trials } else { 0 } {
        counts.push(count);
        total += weight * chance_of_rejecting(chances, trials - count, counts);
        counts.pop();
        weight *= chance * (trials - count) as f64 / (count + 1) as f64;
    }
    total
}

#[test]
fn the_mean_test_keeps_its_level_however_skewed_and_short_the_match() {
    let level_games = [
        [1.0 / 3.0, 0.0, 0.0, 2.0 / 3.0, 0.0],
        [0.0, 2.0 / 3.0, 0.0, 0.0, 1.0 / 3.0],
        [0.1, 0.0, 0.7, 0.2, 0.0],
        [0.4, 0.0, 0.0, 0.4, 0.2],
        [0.2, 0.2, 0.0, 0.6, 0.0],
        [0.2; 5],
    ];
    for (chances, trials) in
        level_games.into_iter().flat_map(|c| [6, 7, 10, 17, 30].map(|n| (c, n)))
    {
        let rejected = chance_of_rejecting(chances, trials, &mut Vec::new());
        assert!(
            rejected <= 0.025 && (trials < 30 || rejected > 0.001),
            "{chances:?} {trials}: {rejected}"
        );
    }
}

#[test]
fn holms_levels_reject_what_its_adjusted_p_does() {
    let mut rng = Rng::new(2);
    for _ in 0..500 {
        let p: Vec<f64> = (0..rng.below(8)).map(|_| rng.unit().powi(6)).collect();
        for ((p, adjusted), level) in p.iter().zip(holm(&p)).zip(holm_levels(&p, 0.05)) {
            assert_eq!(adjusted <= 0.05, *p <= level);
        }
    }
}

#[test]
fn welchs_test_matches_a_worked_example() {
    // t = -3 / sqrt(5/3 / 4 + 10 / 5) = -1.930, with 5.52 degrees of freedom.
    let [one, other] = [&[1.0, 2.0, 3.0, 4.0][..], &[1.5, 3.5, 5.5, 7.5, 9.5]].map(Sample::of);
    let difference = one.estimate().minus(other.estimate());
    assert_near(difference.value / difference.variance.sqrt(), -1.9298, 1e-4);
    assert_near(difference.freedom, 5.5208, 1e-4);
    assert_near(difference.interval(difference.p()).high, 0.0, 1e-6);
}

fn sheet(layout: Layout, results: &str) -> Sheet {
    let mut sheet = Sheet::new(layout, true);
    for (game, result) in (0..).zip(results.replace(' ', "").chars()) {
        "LDW".find(result).into_iter().for_each(|points| sheet.record(game, points as u8));
    }
    sheet
}

#[test]
fn games_that_start_alike_are_one_trial_and_half_a_pair_is_none() {
    let results = "WW WD LL ?W WL W";
    let scores = |layout| sheet(layout, results).scores();
    assert_eq!(sheet(Layout::PAIRS, results).pairs(), [1, 0, 1, 1, 1]);
    assert_eq!(scores(Layout::PAIRS), Scores::from_iter([1.0, 0.75, 0.0, 0.5]));
    assert_eq!(
        scores(Layout { book_size: Some(2), ..Layout::PAIRS }),
        Scores::from_iter([0.5, 0.75])
    );
    assert_eq!(scores(Layout { repeat: 2, ..Layout::PAIRS }), Scores::from_iter([0.875, 0.0, 0.5]));
    assert_eq!(scores(Layout { paired: false, ..Layout::PAIRS }), Scores::from_counts(&[3, 1, 6]));
}

#[test]
fn the_first_seat_is_scored_whoever_sits_there() {
    let (one, other) = (sheet(Layout::PAIRS, "WL WL LW"), sheet(Layout::PAIRS, "WD"));
    assert_eq!(first_seat_scores(&[&one, &other]), Scores::from_iter([0.875, 1.0, 0.0]));
}
