//! Games as libraries: in a worker, in a process of their own, and at fault.

use super::{TWO_RANDOM, failed, games};
use crate::support::{Folder, Ran, assert_has};

fn faulty(flags: &[&str]) -> Folder {
    let folder = Folder::new();
    folder.compile("faulty.so", &[&["-shared", "-fPIC", "../games/faulty.c"], flags].concat());
    folder
}

fn run(folder: &Folder, options: &str, agents: &str) -> Ran {
    let game = format!("{{name: ./faulty.so, {options}}}");
    let keys = "seed: 1, games_per_match: 100, time: {move: 10s, startup: 2s}";
    folder.write("t.yaml", format!("{{game: {game}, {keys}, agents: {agents}}}"));
    folder.arena("run t.yaml --fresh")
}

fn assert_nobody_is_charged(folder: &Folder) {
    let games = folder.arena("export results/t").out;
    assert!(games.lines().all(|game| game.contains(r#""ending":"rules""#)), "{games}");
}

#[test]
fn a_fault_in_a_worker_is_the_games() {
    let folder = faulty(&[]);
    for (fault, words) in [
        ("crash", "crashed with SIGSEGV"),
        ("exit", "exited with status 0"),
        ("hang", "took over 2s"),
        ("fail", "failed: the stones are lost"),
        ("stuck", "no legal move"),
    ] {
        let ran = run(&folder, &format!("fault: {fault}"), TWO_RANDOM);
        let position = failed(ran, &["the game `faulty`", words]);
        assert_nobody_is_charged(&folder);
        if fault != "hang" {
            assert_has(&folder.arena(&position).err, &[words]);
        }
    }
}

#[test]
fn a_crash_in_a_search_is_the_games() {
    let folder = faulty(&[]);
    let ran = run(&folder, "fault: search", "[random, {plugin: minimax, params: {depth: 1}}]");
    failed(ran, &["the game `faulty` crashed with SIGABRT", "in an agent's search"]);
    assert_nobody_is_charged(&folder);
}

#[test]
fn a_broken_contract_is_named() {
    let folder = faulty(&[]);
    for (fault, words) in [
        ("seat", "`to_move` gave 4"),
        ("twice", "lists the legal move `1` twice"),
        ("many", "100,001 legal moves"),
        ("view", "its view `left: "),
        ("returns", "Write a number for each seat"),
    ] {
        failed(
            folder.arena(&format!("check faulty.so:fault={fault},early=true --kind game")),
            &[words],
        );
    }
}

#[test]
fn a_library_that_cannot_be_used_is_refused() {
    let folder = faulty(&[]);
    run(&folder, "fault: refuses", TWO_RANDOM).refused(&["that is no fault"]);
    run(&folder, "early: 1", TWO_RANDOM).refused(&["`early` must be true or false"]);
    run(&folder, "erly: true", TWO_RANDOM).refused(&["Did you mean `early`?"]);
    run(&faulty(&["-DVERSION=2"]), "", TWO_RANDOM).refused(&["version 2", "upgrade the arena"]);
    run(&faulty(&["-DLEGAL=NULL"]), "", TWO_RANDOM).refused(&["has no `legal`"]);
    run(&faulty(&["-Darena_game=other"]), "", TWO_RANDOM).refused(&["no entry `arena_game`"]);
    folder.write("faulty.so", "text");
    run(&folder, "", TWO_RANDOM).refused(&["is not a shared library"]);
}

#[test]
fn a_print_changes_no_game() {
    let folders = [faulty(&[]), faulty(&["-DPRINTS"])];
    let played = folders.each_ref().map(|folder| {
        folder.run(&format!(
            "{{seed: 1, game: faulty.so, games_per_match: 20, agents: {TWO_RANDOM}}}"
        ));
        games(folder)
    });
    assert_eq!(played[0], played[1]);
    let log = std::fs::read_to_string(folders[1].path("results/t/logs/game.faulty.log")).unwrap();
    assert_has(&log, &["a stray print"]);
}

#[test]
fn a_search_plays_alike_wherever_the_game_runs() {
    let folder = Folder::copy_of("tests/frozen/game-abi-1");
    folder.compile("game.so", &["-shared", "-fPIC", "../frozen/game-abi-1/game.c"]);
    folder.write("own/empty", "");
    let searcher = "{plugin: mcts, params: {simulations: 4}}";
    let played = ["{name: ./game.so}", "{name: ./game.so, dir: own}"].map(|game| {
        let agents = format!("[random, {{name: other, plugin: random}}, {searcher}]");
        folder.run(&format!("{{seed: 1, game: {game}, games_per_match: 6, agents: {agents}}}"));
        games(&folder)
    });
    assert_eq!((played[0].len(), &played[0]), (6, &played[1]));
}

#[test]
fn othello_has_its_known_numbers_through_the_abi() {
    let counted = Folder::new().arena("rules othello --perft 5 --format json").json();
    assert_eq!(counted["legal"], serde_json::json!(["c4", "d3", "e6", "f5"]));
    assert_eq!(counted["nodes"], 1396);
}
