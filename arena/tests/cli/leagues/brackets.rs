use std::collections::HashSet;

use serde_json::{Value, json};

use super::{ladder, list, season};
use crate::support::{Folder, assert_has};

fn ties(event: &Value) -> impl Iterator<Item = &Value> {
    list(&event["bracket"]["rounds"]).iter().flat_map(|round| list(&round["ties"]))
}

#[test]
fn a_knockout_gives_the_top_seeds_byes_and_names_a_champion() {
    let folder = Folder::new();
    let report = folder.run(&ladder("schedule: knockout, games_per_match: 20", &[1, 2, 3, 4, 300]));
    let event = &report["events"][0];
    let first = list(&event["bracket"]["rounds"][0]["ties"]).iter();
    let seeds: Vec<Value> = first.map(|tie| json!([tie["seed_a"], tie["seed_b"]])).collect();
    assert_eq!(json!(seeds), json!([[1, null], [4, 5], [2, null], [3, null]]));
    assert_eq!([&event["champion"], &event["standings"][0]["agent"]], ["m300"; 2]);
    assert_eq!(list(&event["matches"]).len(), 4);

    let last = ties(event).last().unwrap();
    let id = format!("{}-{}", last["match_id"].as_str().unwrap(), last["games"]);
    assert_has(&folder.arena(&format!("replay results/t {id}")).ok().out, &["m300"]);
    assert_has(&folder.arena("report results/t").ok().out, &["├ m300", "(bye)", "is the champion"]);
    let page = std::fs::read_to_string(folder.path("results/t/report.html")).unwrap();
    assert_has(&page, &["aria-label=\"Bracket\"", "Semi-finals"]);
}

#[test]
fn a_level_tie_gets_its_tie_breaks_and_then_goes_to_the_higher_seed() {
    let yaml = "{game: tictactoe, schedule: knockout, games_per_match: 2, tie_breaks: 2, agents: \
        [{name: z, plugin: minimax, params: {depth: 9}}, {name: a, plugin: minimax, params: {depth: 9}}]}";
    let report = Folder::new().run(yaml);
    let event = &report["events"][0];
    let tie = ties(event).next().unwrap();
    assert_eq!(json!([tie["games"], tie["decision"], event["champion"]]), json!([6, "seed", "z"]));
    assert_eq!(event["provisional"], false);
}

#[test]
fn in_a_swiss_nobody_meets_anyone_or_has_a_bye_twice() {
    let keys = "schedule: swiss, rounds: 4, games_per_match: 4, seeding: random";
    let report = Folder::new().run(&ladder(keys, &[1, 2, 4, 8, 16, 32, 64]));
    let event = &report["events"][0];
    let sorted = |tie: &Value| {
        let mut sides = [tie["a"].to_string(), tie["b"].to_string()];
        sides.sort();
        sides
    };
    assert_eq!(ties(event).map(sorted).collect::<HashSet<_>>().len(), 16);
    let entrants = list(&event["bracket"]["entrants"]);
    let points: Vec<f64> = entrants.iter().map(|row| row["points"].as_f64().unwrap()).collect();
    assert!(points.is_sorted_by(|one, next| one >= next) && points.iter().sum::<f64>() == 16.0);
    assert_eq!(event["champion"], entrants[0]["agent"]);
}

#[test]
fn a_knockout_takes_its_seeds_from_an_earlier_event() {
    let report = Folder::new().run(&season());
    let [league, _, cup] = list(&report["events"]) else { panic!() };
    for row in list(&cup["bracket"]["entrants"]) {
        let seed = row["seed"].as_u64().unwrap() as usize;
        assert_eq!(row["agent"], league["standings"][seed - 1]["agent"]);
    }
    assert_eq!(list(&cup["standings"]).len(), 3);
    assert!(list(&cup["standings"]).iter().all(|row| row["rank_worst"].as_u64() <= Some(3)));
}
