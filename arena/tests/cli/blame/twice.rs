//! An agent that answers twice loses that game, and no later one.

use serde_json::{Value, json};

use super::once;
use crate::outside::Form::{BareScript, Script};
use crate::outside::engines::{engine, go, xiangqi};
use crate::outside::{forfeited, gauntlet, log, matches, rogue, run, with};
use crate::support::Folder;

#[track_caller]
fn assert_one_forfeit(folder: &Folder, tournament: Value) {
    let agent = tournament["agents"][1].clone();
    let tournament = with(tournament, json!({"games_per_match": 6}));
    let report = run(folder, &tournament, "--jobs 1 --log-dialogue").json();
    assert_eq!(forfeited(&report, &agent, "protocol", "answered twice"), 1, "{agent}");
    assert_eq!(matches(&report)[0]["games"], 6);
    let log = log(folder, &agent);
    let mut processes: Vec<&str> =
        log.lines().filter_map(|line| Some(line.split_once("] > ")?.0)).collect();
    processes.dedup();
    assert_eq!(processes.len(), 3, "the check before the games, and two that played");
}

#[test]
fn a_script_that_answers_twice_forfeits_once_and_starts_anew() {
    for form in [Script, BareScript] {
        // At Connect Four the stale move is mostly legal, and at tic-tac-toe never.
        for game in ["connect4", "tictactoe"] {
            let folder = Folder::new();
            let tournament = gauntlet(&[once(&folder, rogue(form, "twice", "move"))]);
            assert_one_forfeit(&folder, with(tournament, json!({"game": game})));
        }
    }
}

#[test]
fn an_engine_that_answers_twice_forfeits_once_and_starts_anew() {
    assert_one_forfeit(&Folder::new(), xiangqi(&[engine("uci twice")]));
    assert_one_forfeit(&Folder::new(), xiangqi(&[engine("ucci twice")]));
    assert_one_forfeit(&Folder::new(), go(&[engine("gtp twice")]));
}
