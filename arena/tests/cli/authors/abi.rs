use std::fs;

use super::{assert_has, typing};
use crate::support::{Folder, checkout};

const FROZEN: &str = "../frozen/abi-1/plugin.c";

#[test]
fn the_host_keeps_every_promise_of_version_1() {
    let folder = Folder::new();
    folder.compile("old.so", &["-shared", "-fPIC", FROZEN]);
    let out = folder.arena("check old.so --games 2").ok().out;
    assert_eq!(out.matches("ok    saves and loads").count(), 6, "{out}");

    let report = folder.run(
        "{game: durak, games_per_match: 10, agents: [random,
          {plugin: ./old.so, params: {enough: 3}, train: {games: 50}, state: learned}]}",
    );
    let standings = report["events"][0]["standings"].as_array().unwrap();
    assert!(standings.iter().all(|agent| agent["forfeits"] == 0), "{report}");
    let heard: u32 = fs::read_to_string(folder.path("learned/games")).unwrap().parse().unwrap();
    assert!((3..=4).contains(&heard), "{heard}");
    assert_eq!(folder.arena("agent ./old.so hello").ok().out, "./old.so got hello\n");
}

#[test]
fn the_c_example_searches_games_that_it_does_not_know() {
    let folder = Folder::new();
    let source = "../../agents/sdk/examples/search.c";
    folder
        .compile("plugins/search.so", &["-shared", "-fPIC", "-Wall", "-Wextra", "-Werror", source]);
    let report = folder.run(
        "{seed: 1, games_per_match: 100, agents: [search, random],
          events: [{game: quarto}, {game: connect4}, {game: durak}]}",
    );
    for event in report["events"].as_array().unwrap() {
        assert_eq!(event["matches"][0]["verdict"], "a", "{}", event["matches"][0]);
    }
    let out =
        typing(&folder, "play tictactoe --against search --param depth=3", "5\nwhy\n").ok().out;
    assert_has(&out, &["at depth 3"]);
}

#[test]
fn the_reference_shows_a_whole_plugin() {
    let page = fs::read_to_string(checkout().join("docs/abi.md")).unwrap();
    let (folder, code) = (Folder::new(), page.split("```").nth(1).unwrap());
    let source = folder.write("first.c", code.strip_prefix('c').unwrap());
    folder.compile("first.so", &["-shared", "-fPIC", source.to_str().unwrap()]);
    folder.arena("check first.so --game go --games 2").ok();
}
