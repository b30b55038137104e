//! `turn.state()`: the rules in a Python agent's own process, or through the host.

use std::fs;

use serde_json::Value;

use crate::support::{Folder, assert_has, checkout, has_python};

fn with_checker() -> Folder {
    let folder = Folder::copy_of("tests/games/search");
    let checker = fs::read(checkout().join("tests/agents/state_checker.py")).unwrap();
    folder.write("checker.py", checker);
    folder.compile("faulty.so", &["-shared", "-fPIC", "../games/faulty.c"]);
    folder
}

#[track_caller]
fn assert_no_forfeits(report: &Value) {
    for event in report["events"].as_array().unwrap() {
        let standings = event["standings"].as_array().unwrap();
        let is_sound = |row: &Value| row["forfeits"] == 0 && row["games"] != 0;
        assert!(standings.iter().all(is_sound), "{}: {}", event["game"], event["notes"]);
    }
}

#[test]
fn it_agrees_with_the_host_in_every_built_in_and_library_game() {
    if !has_python() {
        return;
    }
    let games = arena_games::GameSpec::all().map(|game| game.name());
    let games = games.chain(["go:size=5", "chess:chess960=true", "othello", "./faulty.so"]);
    let events: String = games.map(|game| format!("{{game: '{game}'}}, ")).collect();
    assert_no_forfeits(&with_checker().run(&format!(
        "{{seed: 1, games_per_match: 2, agents: [checker.py, random], openings: {{random_moves: 2}},
          adjudicate: {{max_moves: 12}}, events: [{events}]}}"
    )));
}

#[test]
fn it_is_native_in_the_sandbox() {
    if !has_python() || !crate::outside::sandbox::works() {
        return;
    }
    assert_no_forfeits(&with_checker().run(
        "{games_per_match: 2, isolation: sandbox, agents: [checker.py, random],
          events: [{game: durak}, {game: othello}, {game: ./faulty.so}]}",
    ));
}

#[test]
fn it_goes_through_the_host_in_other_games() {
    if !has_python() {
        return;
    }
    let folder = with_checker();
    folder.compile("thirds.so", &["-shared", "-fPIC", "../frozen/game-abi-1/game.c"]);
    assert_no_forfeits(&folder.run(
        "{seed: 1, games_per_match: 2, agents: [{plugin: checker.py, params: {native: false}}, random],
          events: [{game: './nim.py:seats=3'}, {game: ./matrix.py}, {game: './guess.py:secret=card'},
                   {game: ./thirds.so}]}",
    ));
}

#[test]
fn hidden_cards_are_drawn_by_the_seed_and_owe_nothing_to_the_deal() {
    if !has_python() {
        return;
    }
    let folder = Folder::new();
    folder.write(
        "spy.py",
        "from arena_agent import run
def choose(turn):
    hands = [turn.state(seed).view(1 - turn.seat)['hand'] for seed in (0, 0, 1, 2)]
    assert hands[0] == hands[1] != hands[2] != hands[3]
    raise ValueError(hands)
run(choose)",
    );
    // The first seat holds the lowest trump and the same cards in both deals.
    let own = "6s 7s 8s 9s Ts Js";
    let [clubs, rest] = ["6c 7c 8c 9c Tc Jc", "6d 7d 8d 9d Td Jd"];
    let stock = "Qc Kc Ac Qd Kd Ad 6h 7h 8h 9h Th Jh Qh Kh Ah Qs Ks As";
    let guesses = [[clubs, rest], [rest, clubs]].map(|[other, next]| {
        let deal = format!("{own} {other} {next} {stock}");
        let ran = folder.arena(&format!("check spy.py --game durak --position '{deal}' --games 1"));
        let said = ran.out + &ran.err;
        said.lines()
            .find(|line| line.contains("ValueError: [["))
            .unwrap_or_else(|| panic!("{said}"))
            .to_owned()
    });
    assert_eq!(guesses[0], guesses[1]);
}

#[test]
fn a_library_that_fails_in_the_search_is_the_games_failure() {
    if !has_python() {
        return;
    }
    let folder = with_checker();
    folder.write(
        "deep.py",
        "import arena_agent
def choose(turn):
    state = turn.state()
    while state.to_move is not None:
        state = state.child(state.legal()[0])
    raise arena_agent.Resign
arena_agent.run(choose)",
    );
    folder.write(
        "t.yaml",
        "{game: './faulty.so:fault=search,early=true', agents: [deep.py, random]}",
    );
    let ran = folder.arena("run t.yaml");
    assert_eq!(ran.code, Some(1), "{ran:?}");
    assert_has(&ran.err, &["the game `faulty`"]);
    assert_eq!(folder.arena("export results/t --result forfeit").out, "");
}

#[test]
fn the_manuals_search_beats_random_play() {
    if !has_python() {
        return;
    }
    let page = fs::read_to_string(checkout().join("docs/search.md")).unwrap();
    let folder = Folder::new();
    folder
        .write("search.py", page.split("```").find_map(|it| it.strip_prefix("python\n")).unwrap());
    let report =
        folder.run("{seed: 1, game: connect4, games_per_match: 20, agents: [search.py, random]}");
    assert_eq!(report["events"][0]["matches"][0]["verdict"], "a");
}
