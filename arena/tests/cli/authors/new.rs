use std::fs;

use arena_games::GameSpec;

use super::assert_has;
use crate::support::{Folder, has_python};

#[test]
fn a_c_project_plays_every_game() {
    let folder = Folder::new();
    for game in GameSpec::all().map(|game| game.name()) {
        let out = folder.arena(&format!("new {game} --lang c --game {game}")).ok().out;
        assert_has(&out, &[&format!("  cd {game}\n  make\n  arena run tournament.yaml\n")]);
        let source = folder.path(&format!("{game}/agent.c"));
        let flags = ["-shared", "-fPIC", "-Wall", "-Wextra", "-Werror", source.to_str().unwrap()];
        folder.compile(&format!("{game}/{game}.so"), &flags);
        let plan = folder.arena(&format!("check {game}/tournament.yaml")).ok().out;
        assert_has(&plan, &["2 agents", "random"]);
    }
    folder.arena("run quarto/tournament.yaml --seed 1 --require 'quarto > random'").ok();
}

#[test]
fn a_python_project_runs_as_it_is_and_can_be_dropped_in() {
    if !has_python() {
        return;
    }
    let folder = Folder::new();
    let out = folder.arena("new 'My Bot' --lang python --game tic-tac-toe").ok().out;
    assert_has(&out, &["  cd 'My Bot'\n  arena run tournament.yaml\n"]);
    folder.arena("run 'My Bot/tournament.yaml' --seed 1 --require 'my-bot > random'").ok();
    let out = folder.arena("check 'My Bot' --games 2").ok().out;
    assert!(out.starts_with("My Bot at tictactoe\n") && !out.contains("quarto"), "{out}");

    folder.write("plugins/lone.py", fs::read(folder.path("My Bot/agent.py")).unwrap());
    let report = folder.run("{game: tictactoe, games_per_match: 2, agents: [random, dropped-in]}");
    assert_eq!(report["events"][0]["matches"][0]["b"], "lone");
}

#[test]
fn a_rust_project_holds_the_sdk_and_names_no_checkout() {
    let folder = Folder::new();
    folder.arena("new bot --lang rust --game go:size=7").ok();
    let read = |name: &str| fs::read_to_string(folder.path(&format!("bot/{name}"))).unwrap();
    assert_has(&read("tournament.yaml"), &["go:size=7", "./target/release/libagent_bot.so"]);
    assert_has(&read("Cargo.toml"), &[r#"path = "arena-sdk/agents/sdk""#]);
    assert_has(&read("arena-sdk/Cargo.toml"), &[r#"members = ["games", "agents/sdk"]"#]);
    assert_has(&read("arena-sdk/games/src/go/mod.rs"), &["impl Game for Go"]);
}

#[test]
fn nothing_is_overwritten() {
    let folder = Folder::new();
    let mine = folder.write("bot/tournament.yaml", "mine");
    folder.arena("new bot --lang c --game go").refused(&["bot/tournament.yaml exists"]);
    folder.arena("new bot/tournament.yaml --lang c --game go").refused(&["is a file"]);
    folder.arena("new bot/other --lang c --game shogi").refused(&["unknown game"]);
    assert_eq!(fs::read_to_string(mine).unwrap(), "mine");
    assert_eq!(fs::read_dir(folder.path("bot")).unwrap().count(), 1);
}
