use serde_json::Value;

use super::{ladder, list};
use crate::support::{Folder, assert_has};

fn games_of(event: &Value, agent: &str) -> u64 {
    let row = list(&event["standings"]).iter().find(|row| row["agent"] == agent);
    row.unwrap()["games"].as_u64().unwrap()
}

#[test]
fn a_budget_goes_to_close_agents_and_a_newcomer_costs_only_its_own_games() {
    let (folder, keys) = (Folder::new(), "schedule: adaptive, budget: 160");
    let report = folder.run(&ladder(keys, &[1, 2, 3, 200]));
    let event = &report["events"][0];
    assert!((140..=160).contains(&report["games_played_now"].as_u64().unwrap()), "{event}");
    assert_eq!(event["standings"][0]["agent"], "m200");
    assert!(games_of(event, "m200") < games_of(event, "m2"));

    folder.write("t.yaml", ladder(keys, &[1, 2, 3, 200, 30]));
    let ran = folder.arena("run t.yaml --format json").ok();
    assert_has(&ran.err, &["no room to place 1 newcomer"]);
    let later = ran.json();
    let with = &later["events"][0];
    assert!(list(&with["standings"])[..2].iter().any(|row| row["agent"] == "m30"));
    assert!(later["games_played_now"].as_u64().unwrap() <= 64);
    let of_others = list(&with["matches"]).iter().filter(|it| it["a"] != "m30" && it["b"] != "m30");
    let games = |played: &Value| played["games"].as_u64().unwrap();
    assert!(of_others.map(games).sum::<u64>() <= 160);
    assert_eq!(folder.arena("run t.yaml --format json").json()["games_played_now"], 0);
}

#[test]
fn top_ends_once_the_best_is_shown() {
    let folder = Folder::new();
    folder.write("t.yaml", ladder("schedule: adaptive, top: 1", &[1, 2, 200, 3]));
    let ran = folder.arena("run t.yaml --require 'm200 > m1'").ok();
    assert_has(&ran.out, &["in an adaptive league", "m200 is shown to be the best."]);
}

#[test]
fn a_round_robins_games_are_taken_over() {
    let folder = Folder::new();
    folder.run(&ladder("games_per_match: 10", &[1, 5, 100]));
    let report = folder.run(&ladder("schedule: adaptive, budget: 40", &[1, 5, 100, 20]));
    assert_eq!(report["games_played_now"], games_of(&report["events"][0], "m20"));
    assert_eq!(report["events"][0]["games"], 40);
}

#[test]
fn agents_that_only_repeat_themselves_end_it() {
    let yaml = "{game: tictactoe, schedule: adaptive, top: 1, agents: [{plugin: minimax, vary: {depth: [7, 8, 9]}}], \
                games_per_match: 40}";
    let report = Folder::new().run(yaml);
    assert!(report["events"][0]["games"].as_u64().unwrap() <= 120);
    assert_eq!(report["events"][0]["standings"][0]["rank_worst"], 3);
}
