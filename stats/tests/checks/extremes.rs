//! No NaN, infinity or panic for any counts.

use arena_games::Rng;
use arena_stats::{Bettor, Binomial, Interval, Model, Plan, Scores, Sprt, trials_to_settle};

use crate::assert_near;

const BILLION: u64 = 1_000_000_000;
const COUNTS: [u64; 9] = [0, 0, 0, 1, 2, 1000, BILLION, BILLION * BILLION, u64::MAX];

fn some_counts() -> impl Iterator<Item = [u64; 5]> {
    let alone = COUNTS.into_iter().flat_map(|count| {
        (0..5).map(move |place| std::array::from_fn(|score| if score == place { count } else { 0 }))
    });
    let mut rng = Rng::new(1);
    alone.chain((0..400).map(move |_| [(); 5].map(|()| rng.pick(&COUNTS))))
}

fn is_share(value: f64) -> bool {
    (0.0..=1.0).contains(&value)
}

fn has_width(Interval { low, high }: Interval) -> bool {
    is_share(low) && is_share(high) && low < high
}

#[test]
fn tests_and_intervals_are_finite() {
    for counts in some_counts() {
        let scores = Scores::from_counts(&counts);
        let test = scores.won_and_lost();
        let chances = [test.p(), test.p_greater(), test.point_probability(), scores.p()];
        assert!(chances.into_iter().chain([Bettor::p_of(&scores)]).all(is_share), "{counts:?}");
        assert!(has_width(test.interval(0.05)) && has_width(scores.interval(0.05)), "{counts:?}");
        assert!(scores.estimate().variance > 0.0 && trials_to_settle(&scores, 0.05) != Some(0));
    }
}

#[test]
fn the_ratio_is_finite() {
    let leads = [(0.0, 0.5), (-5.0, 5.0), (0.0, 400.0), (-10_000.0, 10_000.0)];
    for (counts, (elo0, elo1)) in
        some_counts().flat_map(|counts| leads.map(|leads| (counts, leads)))
    {
        for model in [Model::Logistic, Model::Normalized] {
            let test = Sprt { elo0, elo1, alpha: 0.05, beta: 0.05, model };
            assert!(test.llr(counts).is_finite(), "{counts:?} {test:?}");
        }
    }
}

#[test]
fn a_billion_trials_are_tested_exactly() {
    // 31,623 above the middle is 2.00001 standard deviations, or 1.99998 with half a trial less.
    let test = Binomial { wins: BILLION / 2 + 31_623, losses: BILLION / 2 - 31_623 };
    assert_near(test.p(), 0.045_502_15, 1e-7);
    assert_near(Binomial { wins: BILLION, losses: 0 }.interval(0.05).low, 1.0 - 3.689e-9, 1e-12);
    assert_eq!(Binomial { wins: 0, losses: 0 }.interval(0.05), Interval { low: 0.0, high: 1.0 });
}

#[test]
fn an_impossible_plan_has_no_answer() {
    let games = |elo, draw_rate| Plan { elo, draw_rate, alpha: 0.05, power: 0.8 }.games();
    assert_eq!([games(0.0, 0.0), games(1e-9, 0.0), games(400.0, 0.5)], [None; 3]);
    assert_eq!(games(-50.0, 0.2), games(50.0, 0.2));
    assert!(games(10_000.0, 0.0).is_some_and(|games| games >= 12));
}
