//! `arena export` and `arena replay`. `.ci/checks/exports` gives PGN and SGF to outside readers.

use std::collections::HashSet;

use serde_json::Value;

use crate::support::Folder;

const TWO_EVENTS: &str = "
seed: 1
games_per_match: 40
agents: [random, {name: '=HYPERLINK(\"x\")', plugin: random}, {name: -c, plugin: random}]
events: [{game: tictactoe, name: noughts}, {game: durak}]";

fn exported(folder: &Folder, filters: &str) -> Vec<Value> {
    let out = folder.arena(&format!("export results/t {filters}")).ok().out;
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn text<'a>(game: &'a Value, key: &str) -> &'a str {
    game[key].as_str().unwrap()
}

#[test]
fn filters_agree_with_the_report() {
    let folder = Folder::new();
    let report = folder.run(TWO_EVENTS);
    let all = exported(&folder, "");
    assert_eq!(all.iter().map(|game| text(game, "id")).collect::<HashSet<_>>().len(), 240);

    let count = |filters: &str| Value::from(exported(&folder, filters).len());
    let event = &report["events"][0];
    for name in ["noughts", "Tic-Tac-Toe", "1"] {
        assert_eq!(count(&format!("--event {name}")), 120);
    }
    let standings = event["standings"].as_array().unwrap();
    let standing = standings.iter().find(|standing| standing["agent"] == "-c").unwrap();
    for (result, key) in
        [("win", "wins"), ("draw", "draws"), ("loss", "losses"), ("forfeit", "forfeits")]
    {
        assert_eq!(count(&format!("--event 1 --agent -c --result {result}")), standing[key]);
    }
    let played = &event["matches"][1];
    assert_eq!([&played["a"], &played["b"]], ["random", "-c"]);
    for (result, key) in
        [("win", "losses"), ("1-0", "first_seat_wins"), ("second", "second_seat_wins")]
    {
        assert_eq!(
            count(&format!("--event 1 --agent -c --agent random --result {result}")),
            played[key]
        );
    }
}

#[test]
fn an_exported_game_plays_through_to_its_outcome() {
    let folder = Folder::new();
    folder.run(TWO_EVENTS);
    for game in exported(&folder, "") {
        let spec: arena_games::GameSpec = text(&game, "game").parse().unwrap();
        let mut position = spec.position(text(&game, "position")).unwrap();
        for mv in game["moves"].as_array().unwrap() {
            position.play_text(mv.as_str().unwrap()).unwrap();
        }
        assert_eq!(position.status().outcome().unwrap().name(), game["outcome"]);
        assert_eq!(game["winner"], game[text(&game, "outcome")]);
    }
}

#[test]
fn a_spreadsheet_gets_no_formulas() {
    let folder = Folder::new();
    folder.run(TWO_EVENTS);
    let out = folder.arena("export results/t --format csv").ok().out;
    let rows: Vec<_> =
        csv::Reader::from_reader(out.as_bytes()).records().map(Result::unwrap).collect();
    assert_eq!(rows.len(), 240);
    assert!(rows.iter().flatten().any(|cell| cell == "'=HYPERLINK(\"x\")"));
    assert!(rows.iter().flatten().all(|cell| !cell.starts_with(['=', '+', '-', '@'])));
}

#[test]
fn ids_outlast_a_reordered_and_larger_tournament() {
    let ids_and_moves = |agents: &str, games: u32| {
        let folder = Folder::new();
        folder.run(&format!("{{game: go, seed: 1, games_per_match: {games}, agents: [{agents}]}}"));
        let games = exported(&folder, "").into_iter();
        games.map(|game| format!("{} {}", game["id"], game["moves"])).collect::<HashSet<_>>()
    };
    let [b, c] = ["b", "c"].map(|name| format!("{{name: {name}, plugin: random}}"));
    let before = ids_and_moves(&format!("random, {b}"), 4);
    assert_eq!(before.len(), 4);
    assert!(before.is_subset(&ids_and_moves(&format!("{c}, {b}, random"), 6)));
}

#[test]
fn a_match_that_stopped_early_exports_only_the_games_that_count() {
    let folder = Folder::new();
    let report = folder.run("{game: tictactoe, seed: 1, stop: decided, agents: [random, minimax]}");
    assert_eq!(exported(&folder, "").len(), report["events"][0]["matches"][0]["games"]);
}

#[test]
fn training_games_can_be_exported_and_replayed() {
    let folder = Folder::new();
    let learner = "{plugin: tictactoe-td, train: {games: 50, against: random, checkpoints: 2}}";
    folder.run(&format!("{{game: tictactoe, games_per_match: 2, agents: [random, {learner}]}}"));
    assert_eq!(exported(&folder, "").len(), 2);
    assert_eq!(exported(&folder, "--stage checkpoint").last().unwrap()["trained_games"], 50);
    let training = exported(&folder, "--stage training");
    assert_eq!(training.len(), 50);
    folder.arena(&format!("replay results/t {}", text(&training[49], "id"))).ok();
}

#[test]
fn replay_shows_a_seat_only_its_own_cards() {
    let folder = Folder::new();
    folder.run(TWO_EVENTS);
    let game = exported(&folder, "--event durak").pop().unwrap();
    let replay =
        |options: &str| folder.arena(&format!("replay results/t {} {options}", game["id"]));

    let whole = replay("").ok().out;
    assert_eq!(whole.matches("\nMove ").count(), game["moves"].as_array().unwrap().len());
    assert!(whole.ends_with(&format!("{} won.\n", text(&game, "winner"))), "{whole}");

    let start = replay("--seat second --move 0").ok().out;
    let board = start.split_once("The start").unwrap().1;
    let is_shown: Vec<bool> =
        text(&game, "position").split(' ').map(|card| board.contains(card)).collect();
    assert_eq!(is_shown, (0..36).map(|at| (6..12).contains(&at) || at == 35).collect::<Vec<_>>());

    assert_eq!(crate::page::carried(&replay("--format html").ok().out)[0]["moves"], game["moves"]);
    replay("--move 9999").refused(&["--move 9999", "moves"]);
}

#[test]
fn wrong_names_and_ids_are_refused_with_the_right_ones() {
    let folder = Folder::new();
    folder.run(TWO_EVENTS);
    folder.arena("export results/t --agent randon").refused(&["Did you mean `random`"]);
    folder.arena("export results/t --event go").refused(&["durak, noughts"]);
    folder.arena("export results/t --format pgn").refused(&["xiangqi", "jsonl"]);
    folder.arena("export results/t --format sgf").refused(&["go", "jsonl"]);
    folder.arena("export nowhere").refused(&["nowhere"]);

    let id = text(&exported(&folder, "")[0], "id").to_owned();
    folder.arena(&format!("replay results/t {id}00")).refused(&["up to number 40"]);
    folder.arena("replay results/t 1").refused(&[&id, "whole id"]);
    folder.arena("replay results/t zz-1").refused(&["arena export"]);
    folder.arena("replay results/t abc-0").refused(&["from 1"]);
}
