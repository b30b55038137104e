//! `arena match`.

use crate::support::{Folder, assert_has};

#[test]
fn a_match_resumes_and_is_the_run_of_its_file() {
    let (folder, line) = (Folder::new(), "match tictactoe minimax random --games 20");
    let first = folder.arena(&format!("{line} --format json")).ok();
    assert_has(&first.err, &["minimax vs random: ", "W-D-L ", "pairs ["]);
    let first = first.json();
    assert_eq!(first["games_played_now"], 20);
    assert_eq!(folder.arena(&format!("{line} --format json")).json()["games_played_now"], 0);

    folder.write("m.yaml", folder.arena(&format!("{line} --print-file")).ok().out);
    let out = "results/tictactoe-minimax-vs-random";
    let again = folder.arena(&format!("run m.yaml --out {out} --format json")).json();
    assert_eq!((&again["games_played_now"], &again["events"]), (&0.into(), &first["events"]));
}

#[test]
fn an_sprt_ends_with_its_ratio() {
    let line = "match tictactoe mcts random --param-a simulations=20 --sprt -5,50 --seed 1";
    let ran = Folder::new().arena(&format!("{line} --require 'mcts > random'")).ok();
    assert_has(&ran.out, &["mcts vs random: Elo +", "nElo +", "LOS ", ", LLR ", "H1 accepted"]);
}

#[test]
fn the_protocol_is_for_the_programs() {
    let folder = Folder::new();
    let file = |words: &str| {
        let printed = folder.arena(&format!("match chess {words} --print-file")).ok().out;
        serde_yaml::from_str::<serde_json::Value>(&printed).unwrap()
    };
    let mixed = file("random engine --protocol UCI --param-b Hash=8");
    assert_eq!(mixed["time"], "10+0.1");
    let engine =
        serde_json::json!({"command": "engine", "protocol": "uci", "options": {"Hash": "8"}});
    assert_eq!(mixed["agents"], serde_json::json!([{"plugin": "random"}, engine]));

    folder.write("new/engine", "");
    folder.write("old/engine", "");
    let builds = file("./new/engine old/engine --protocol uci --nodes 50");
    assert_eq!(builds["name"], "new/engine vs old/engine");
    assert!(builds["time"].is_null() && builds["agents"][1]["limits"]["nodes"] == 50);
}

#[test]
fn slips_are_refused_in_the_words_of_the_command() {
    let folder = Folder::new();
    let refused = |words: &str, cause| {
        let ran = folder.arena(&format!("match {words}"));
        assert!(!ran.err.contains(", line "), "{}", ran.err);
        ran.refused(&[cause]);
    };
    refused("tictactoe random mcts --games 7", "--games 7");
    refused("tictactoe random mtcs", "mcts");
    refused("tictactoe random mcts --sprt 5,0", "ELO0 must be below");
    refused("tictactoe random mcts --names one", "two different names");
    refused("tictactoe random mcts --openings none.txt", "none.txt");
    refused("tictactoe random ./gone", "does not exist");
}
