//! What is stored of such a game: the same however it is run, by version, and open without the game.

use std::fs;
use std::process::Stdio;

use serde_json::{Value, json};

use super::{bidder, folder, games, run, standing, write};
use crate::support::{Folder, assert_has};

fn agents() -> [Value; 4] {
    let bidder = |name, bid| bidder(name, json!({"bid": bid}));
    [json!("random"), bidder("low", "1"), bidder("fair", "3"), bidder("any", "")]
}

fn results(folder: &Folder, dir: &str) -> (Value, Vec<Value>) {
    let event = &folder.arena(&format!("report {dir} --format json")).json()["events"][0];
    let verdicts = event["matches"].as_array().unwrap().iter();
    let keys = ["a", "b", "games", "mean_a", "p_adjusted", "verdict"];
    (verdicts.map(|row| json!(keys.map(|key| &row[key]))).collect(), games(folder, dir))
}

#[test]
fn shards_and_jobs_change_no_result() {
    for (options, keys) in [
        ("seats=3,at_once=true", json!({"games_per_match": 30})),
        ("seats=1", json!({})),
        ("seats=3,dice=false,rounds=6", json!({"games_per_match": 120, "stop": "decided"})),
    ] {
        let Some(folder) = folder() else { return };
        write(&folder, options, &agents(), keys);
        folder.arena("run t.yaml --jobs 2 --out whole").ok();
        for shard in 0..3 {
            folder.arena(&format!("run t.yaml --jobs 1 --shard {shard}/3 --out s{shard}")).ok();
        }
        folder.arena("merge s0 s1 s2 --out merged").ok();
        assert_eq!(results(&folder, "merged"), results(&folder, "whole"), "{options}");
    }
}

#[test]
fn a_killed_run_resumes_to_the_same_results() {
    let Some(folder) = folder() else { return };
    write(&folder, "seats=3,rounds=1,sleep_ms=1", &agents(), json!({"games_per_match": 90}));
    folder.arena("run t.yaml --out whole").ok();
    let mut killed = folder.command("run t.yaml --jobs 1").stderr(Stdio::null()).spawn().unwrap();
    while folder.arena("export results/t").out.is_empty() && killed.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    killed.kill().and_then(|()| killed.wait()).unwrap();
    assert!(run(&folder)["games_played_now"].as_u64().unwrap() < 360);
    assert_eq!(results(&folder, "results/t"), results(&folder, "whole"));
}

#[test]
fn a_changed_game_plays_its_event_again_and_the_old_games_are_kept() {
    let Some(folder) = folder() else { return };
    let played = || run(&folder)["games_played_now"].as_u64().unwrap();
    let rules = fs::read_to_string(folder.path("bids.py")).unwrap();
    let rules = rules.replace("import os\n", "import os\nimport extra\n");
    folder.write("bids.py", &rules);
    folder.write("extra.py", "SIDES = 6");
    write(&folder, "seats=2", &agents()[..2], json!({}));
    assert_eq!([played(), played()], [12, 0]);
    folder.write("bids.py", rules.replace("move <= die", "move < die"));
    assert_eq!(played(), 12);
    folder.write("bids.py", &rules);
    assert_eq!(played(), 0);
    folder.write("extra.py", "SIDES = 8");
    assert_eq!(played(), 12);
    write(&folder, "seats=2,rounds=3", &agents()[..2], json!({}));
    assert_eq!(played(), 12);
}

#[test]
fn the_frozen_store_of_format_2_opens_without_its_game() {
    let folder = Folder::copy_of("tests/stores/2");
    let report = folder.arena("report . --format json").json();
    // It always bids 1, which no die is below, in each of two rounds.
    assert_eq!(standing(&report, "low")["mean_return"], 2.0);
    let expected = fs::read_to_string(folder.path("games.jsonl")).unwrap();
    let games = games(&folder, ".");
    assert_eq!(games.len(), expected.lines().count());
    for (game, line) in games.iter().zip(expected.lines()) {
        let expected: Value = serde_json::from_str(line).unwrap();
        assert!(expected.as_object().unwrap().iter().all(|(key, value)| game[key] == *value));
    }
    assert_has(&folder.arena("report . --format html").ok().out, &["bids", "fair"]);
}

#[test]
fn a_store_that_names_a_game_this_arena_lacks_gives_its_tables() {
    let folder = Folder::new();
    folder.run("{seed: 1, game: tictactoe, games_per_match: 20, agents: [random, minimax]}");
    let before = folder.arena("report results/t --format json").json();
    let store = rusqlite::Connection::open(folder.path("results/t/results.sqlite")).unwrap();
    let renamed = "UPDATE runs SET manifest = replace(manifest, 'tictactoe', 'shogi:size=9')";
    store.execute(renamed, []).unwrap();
    drop(store);
    let after = folder.arena("report results/t --format json").json();
    assert_eq!(after["events"][0]["standings"], before["events"][0]["standings"]);
    for command in ["report results/t", "report results/t --format html", "export results/t"] {
        let ran = folder.arena(command).ok();
        assert_has(&ran.out, &["shogi", "minimax"]);
        assert!(!(ran.out + &ran.err).contains("damaged"), "{command}");
    }
}
