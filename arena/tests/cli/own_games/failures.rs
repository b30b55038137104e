//! A game that fails stops the run, and costs no agent anything.

use serde_json::json;

use super::{bidder, folder, games, run, standing, write};
use crate::support::{Ran, assert_has};

#[test]
fn a_failing_game_is_named_with_its_position_and_the_run_goes_on_once_it_works() {
    let Some(folder) = folder() else { return };
    let agents = [json!("random"), bidder("bot", json!({}))];
    let keys = json!({"games_per_match": 90, "time": {"move": "5s", "startup": "4s"}});
    write(&folder, "seats=3", &agents, keys);
    folder.arena("run t.yaml --out quiet").ok();
    for (fault, words) in [
        ("crash", "SIGABRT"),
        ("raise", "KeyError"),
        ("hang", "over 4s"),
        ("no-moves", "no legal move"),
        ("bounds", "outside its `bounds`"),
    ] {
        let mut command = folder.command("run t.yaml --jobs 1 --fresh");
        let ran = Ran::from(command.env("FAULT", fault).output().unwrap());
        assert_eq!(ran.code, Some(1), "{fault}: {ran:?}");
        assert_has(
            &ran.err,
            &["the game `bids`", words, "arena rules ./bids.py:seats=3 --position"],
        );

        let report = run(&folder);
        assert_eq!(["random", "bot"].map(|name| &standing(&report, name)["forfeits"]), [0, 0]);
        assert_eq!(games(&folder, "results/t"), games(&folder, "quiet"), "{fault}");
    }
}

#[test]
fn a_slow_games_time_is_on_no_agents_clock() {
    let Some(folder) = folder() else { return };
    let keys = json!({"games_per_match": 2, "time": {"move": "10ms", "margin": "10ms"}});
    let agents = [json!("random"), json!({"name": "twin", "plugin": "random"})];
    write(&folder, "seats=2,rounds=1,sleep_ms=30", &agents, keys);
    let report = run(&folder);
    assert_eq!(["random", "twin"].map(|name| &standing(&report, name)["forfeits"]), [0, 0]);
}

#[test]
fn a_game_past_a_limit_is_stopped_with_the_limit() {
    let Some(folder) = folder() else { return };
    let agents = [json!("random"), bidder("bot", json!({}))];
    for (options, words) in [
        ("seats=17", "1 to 16"),
        ("moves=100001", "the limit is 100,000"),
        ("padding=1100000", "the limit is 1 MiB"),
    ] {
        write(&folder, options, &agents, json!({}));
        let ran = folder.arena("run t.yaml");
        assert_ne!(ran.code, Some(0), "{options}");
        assert_has(&ran.err, &["the game `bids`", words]);
    }
}
