//! What each seat is told, and what becomes of one that fails.

use serde_json::{Value, json};

use super::{bidder, folder, games, heard, run, standing, write};

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

#[test]
fn one_to_sixteen_seats_are_played_and_each_agent_has_each_seat_alike() {
    let Some(folder) = folder() else { return };
    let agents = [json!("random"), bidder("a", json!({})), bidder("b", json!({}))];
    for seats in [1, 2, 3, 4, 16] {
        write(&folder, &format!("seats={seats},rounds=1"), &agents, json!({"games_per_match": 2}));
        let (report, games) = (run(&folder), games(&folder, "results/t"));
        assert_eq!(list(&report["events"][0]["matches"]).len(), 3, "{seats} seats");
        assert!(games.iter().all(|game| list(&game["returns"]).len() == seats));
        for (seat, name) in (0..seats).flat_map(|seat| [(seat, "random"), (seat, "a")]) {
            let there = games.iter().filter(|game| game["agents"][seat] == name);
            assert_eq!(3 * there.count(), games.len(), "{name} in seat {seat} of {seats}");
        }
    }
}

#[test]
fn no_seat_hears_of_a_simultaneous_move_before_it_has_made_its_own() {
    let Some(folder) = folder() else { return };
    let agents = [json!("random"), bidder("spy", json!({"log": true}))];
    write(&folder, "seats=3,at_once=true", &agents, json!({}));
    folder.arena("run t.yaml --jobs 1").ok();
    let turns = heard(&folder, "spy", "turn");
    assert!(turns.iter().any(|turn| turn["seat"] == 2));
    for turn in turns {
        let moves = list(&turn["moves"]).len();
        assert!(moves == 3 || moves == 0 && turn["view"]["gains"] == json!([0, 0, 0]), "{turn}");
    }
}

#[test]
fn a_hidden_game_tells_no_moves_and_no_deal_and_ends_with_the_return() {
    let Some(folder) = folder() else { return };
    let agents = [json!("random"), bidder("spy", json!({"log": true}))];
    write(&folder, "seats=2,hidden=true", &agents, json!({}));
    folder.arena("run t.yaml --jobs 1").ok();
    let [starts, turns, ends] = ["start", "turn", "end"].map(|kind| heard(&folder, "spy", kind));
    assert_eq!([starts.len(), turns.len(), ends.len()], [12, 24, 12]);
    assert!(starts.iter().all(|start| start["position"].is_null()));
    assert!(turns.iter().chain(&ends).all(|message| message["moves"] == json!([])));
    assert!(ends.iter().all(|end| end["return"].as_f64() == end["view"]["gains"][0].as_f64()));
}

#[test]
fn a_seat_that_forfeits_gets_the_lowest_return_and_the_others_finish() {
    let Some(folder) = folder() else { return };
    for bid in ["exit", "7"] {
        let sure = json!({"bid": "1"});
        let agents =
            [bidder("a", sure.clone()), bidder("b", sure), bidder("bad", json!({"bid": bid}))];
        write(&folder, "seats=3", &agents, json!({"games_per_match": 3}));
        let report = run(&folder);
        assert_eq!(["a", "b", "bad"].map(|name| &standing(&report, name)["forfeits"]), [0, 0, 3]);
        for game in games(&folder, "results/t") {
            assert_eq!(list(&game["moves"]).len(), 6);
            for (agent, gain) in list(&game["agents"]).iter().zip(list(&game["returns"])) {
                assert_eq!(gain.as_f64(), Some(if agent == "bad" { 0.0 } else { 2.0 }));
            }
        }
    }
}

#[test]
fn thousands_of_moves_and_a_large_view_reach_an_agent_at_each_isolation() {
    let Some(folder) = folder() else { return };
    let agents = [json!("random"), bidder("spy", json!({"log": false}))];
    let mut played = Vec::new();
    for isolation in ["worker", "process", "sandbox"] {
        if isolation != "sandbox" || crate::outside::sandbox::works() {
            let keys = json!({"games_per_match": 2, "isolation": isolation});
            write(&folder, "seats=2,rounds=1,moves=5000,padding=300000", &agents, keys);
            let report = run(&folder);
            assert_eq!(["random", "spy"].map(|name| &standing(&report, name)["forfeits"]), [0, 0]);
            played.push(games(&folder, "results/t").iter().map(|it| it["moves"].clone()).collect());
        }
    }
    assert!(played.iter().all(|moves: &Vec<Value>| moves.len() == 2 && *moves == played[0]));
}
