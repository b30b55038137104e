use serde_json::Value;

use crate::support::{Folder, checkout};

fn stats(arguments: &str) -> Value {
    Folder::new().arena(&format!("stats {arguments} --format json")).json()
}

#[track_caller]
fn assert_near(found: &Value, expected: f64) {
    assert!((found.as_f64().unwrap() - expected).abs() < 5e-4, "{found} is not {expected}");
}

#[test]
fn fourteen_of_twenty_is_not_significant() {
    let answer = stats("--wins 14 --losses 6 --draws 3");
    let expected = [
        ("point_probability", 0.037),
        ("p_greater", 0.058),
        ("p", 0.115),
        ("low", 0.457),
        ("high", 0.881),
    ];
    expected.into_iter().for_each(|(key, value)| assert_near(&answer[key], value));
    let text = Folder::new().arena("stats --wins 14 --losses 6").ok().out;
    assert!(
        ["Undecided", "0.037", "0.058", "0.115", "not significance"]
            .iter()
            .all(|words| text.contains(words))
    );
}

#[test]
fn pairs_are_trials_and_give_a_ratio() {
    let answer = stats("--pairs 59,124,464,323,6 --sprt -5,5 --model logistic");
    assert_eq!([&answer["wins"], &answer["losses"]], [329, 183]);
    assert_near(&answer["llr"], 6.8495);
    assert_eq!(answer["result"], "H1");
    assert_near(&stats("--pairs 59,124,464,323,6 --sprt=-5,5")["llr"], 4.2894);
    assert_eq!(stats("--pairs 100,0,0,200,0")["verdict"], "undecided");
}

#[test]
fn single_games_give_about_the_ratio_of_their_pairs() {
    let games = stats("--wins 5200 --losses 4800 --sprt 0,5")["llr"].as_f64().unwrap();
    let pairs = stats("--pairs 1152,0,2496,0,1352 --sprt 0,5")["llr"].as_f64().unwrap();
    assert!((games / pairs - 1.0).abs() < 0.01, "{games} {pairs}");
}

#[test]
fn a_plan_follows_the_lead_the_power_and_the_draws() {
    let games = |arguments: &str| stats(&format!("--plan {arguments}"))["games"].as_u64().unwrap();
    // (1.960 + 0.842)^2 / (2 * 0.5144 - 1)^2 is 9,480.
    assert!((9_400..9_800).contains(&games("10")));
    assert!(games("10 --draw-rate 50%") < games("10") && games("10") < games("10 --power 0.9"));
}

#[test]
fn any_counts_have_a_finite_answer() {
    for counts in
        ["0 --losses 0", "0 --losses 0 --draws 50", "20 --losses 0", "1000000000 --losses 3"]
    {
        let answer = stats(&format!("--wins {counts} --sprt 0,5"));
        assert!(
            ["p", "p_greater", "point_probability", "low", "high", "llr"]
                .iter()
                .all(|key| answer[key].is_f64())
        );
        let text = Folder::new().arena(&format!("stats --wins {counts}")).ok().out;
        assert!(!text.contains("NaN") && !text.contains("inf"), "{text}");
    }
}

#[test]
fn nonsense_is_refused() {
    let cases = [
        ("", "--wins"),
        ("--wins 3", "--losses"),
        ("--wins -3 --losses 1", "whole number"),
        ("--pairs 1,2,3", "five counts"),
        ("--pairs 1,2,3,4,5 --sprt 5,0", "below"),
        ("--wins 1 --losses 1 --alpha 2", "between 0 and 1"),
        ("--plan 0", "smallest lead"),
        ("--plan nan", "number of Elo"),
        ("--plan 400 --draw-rate 0.9", "--draw-rate"),
    ];
    for (arguments, words) in cases {
        Folder::new().arena(&format!("stats {arguments}")).refused(&[words]);
    }
}

#[test]
fn the_manuals_examples_run() {
    let manual = std::fs::read_to_string(checkout().join("docs/statistics.md")).unwrap();
    let commands = manual.lines().filter_map(|line| line.strip_prefix("arena stats "));
    let answers: Vec<_> = commands.map(|line| stats(line.split('#').next().unwrap())).collect();
    assert_eq!(answers.len(), 4);
}
