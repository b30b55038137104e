//! The ways to start a game: the manual, `arena new` and the examples.

use std::fs;

use super::{edited, games, manual, nim};
use crate::support::{Folder, assert_has, has_python};

/// A search takes a while in a debug build.
const QUICKER: [(&str, &str); 2] = [
    ("{plugin: mcts, params: {simulations: 100}}", "{name: other, plugin: random}"),
    ("games_per_match: 40", "games_per_match: 20"),
];

#[test]
fn the_manual_leads_to_a_league() {
    if !has_python() {
        return;
    }
    let python = manual("python");
    let draw: String = python[2].lines().map(|line| format!("    {line}\n")).collect();
    let folder = nim(&[("    def returns", &format!("{draw}    def returns"))]);
    folder.write("entries/ada.py", &python[1]);
    folder.write("league.yaml", edited(&manual("yaml")[0], &QUICKER));
    assert_has(&folder.arena("check nim.py --kind game --games 4").ok().out, &["No faults found"]);
    assert_has(&folder.arena("rules ./nim.py:stones=5 --moves '1 2'").ok().out, &["o o\n2 left"]);
    folder.arena("run league.yaml --seed 1 --require 'ada > random'").ok();
}

#[test]
fn a_c_and_a_python_project_are_one_game() {
    if !has_python() {
        return;
    }
    let played = ["c", "python"].map(|language| {
        let folder = Folder::new();
        let out = folder.arena(&format!("new 'My Game' --kind game --lang {language}")).ok().out;
        assert_has(&out, &["  cd 'My Game'\n", "--kind game"]);
        if language == "c" {
            let source = folder.path("My Game/game.c");
            let flags =
                ["-shared", "-fPIC", "-Wall", "-Wextra", "-Werror", source.to_str().unwrap()];
            folder.compile("My Game/my-game.so", &flags);
        }
        let out = folder.arena("check 'My Game' --kind game --games 4").ok().out;
        assert_has(&out, &["my-game:stones=21: 2 seats", "No faults found"]);
        let tournament = fs::read_to_string(folder.path("My Game/tournament.yaml")).unwrap();
        folder.write("My Game/tournament.yaml", edited(&tournament, &QUICKER));
        folder.arena("run 'My Game/tournament.yaml' --seed 1 --out results/t").ok();
        games(&folder)
    });
    assert_eq!((played[0].len(), &played[0]), (20, &played[1]));
}

#[test]
fn a_rust_project_holds_only_the_sdk_for_games() {
    let folder = Folder::new();
    folder.arena("new go --kind game --lang rust").ok();
    let read = |name: &str| fs::read_to_string(folder.path(&format!("go/{name}"))).unwrap();
    assert_has(&read("tournament.yaml"), &["./target/release/libgame_my_go.so"]);
    assert_has(&read("arena-sdk/Cargo.toml"), &[r#"members = ["games/sdk"]"#]);
    assert_has(&read("arena-sdk/games/sdk/src/game.rs"), &["pub trait Game"]);
    assert!(!folder.path("go/arena-sdk/games/src").exists());
    folder.arena("new go --kind game --lang rust").refused(&["exists"]);
    folder.arena("new other --kind game --lang c --game go").refused(&["--game is for an agent"]);
    folder.arena("new other --lang c").refused(&["--game quarto", "--kind game"]);
}

#[test]
fn the_dilemmas_strategies_earn_their_known_points() {
    if !has_python() {
        return;
    }
    let folder = Folder::copy_of("tournaments/dilemma");
    let agents = ["always-defect", "tit-for-tat"].map(|name| {
        format!("{{name: {name}, plugin: ./strategies.py, params: {{strategy: {name}}}}}")
    });
    folder
        .run(&format!("{{game: dilemma.py, games_per_match: 2, agents: [{}]}}", agents.join(",")));
    let returns: Vec<_> = games(&folder)
        .iter()
        .map(|game| [0, 1].map(|seat| game[2][seat].as_f64().unwrap()))
        .collect();
    assert_eq!(returns, [[24.0, 19.0], [19.0, 24.0]]);
}

#[test]
fn every_game_of_hearts_costs_eleven_points() {
    if !has_python() {
        return;
    }
    let folder = Folder::copy_of("tournaments/hearts");
    let tournament = fs::read_to_string(folder.path("tournament.yaml")).unwrap();
    folder.run(&edited(&tournament, &[("games_per_match: 400", "games_per_match: 8")]));
    let total =
        |game: &serde_json::Value| (0..4).map(|seat| game[2][seat].as_f64().unwrap()).sum::<f64>();
    assert_eq!(games(&folder).iter().map(total).collect::<Vec<_>>(), [-11.0; 8]);
}
