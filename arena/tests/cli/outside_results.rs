//! Exports, replays and the page for games from outside. `.ci/checks/page` looks at the drawings.

use std::fs;

use serde_json::{Value, json};

use crate::page::carried;
use crate::support::{Folder, assert_has, checkout, has_python};

const AGENTS: &str = "[random, {name: b, plugin: random}, {name: c, plugin: random}]";

/// A folder with `party.py`, which leaves the file `started` in the folder above whenever it starts.
pub fn with_party() -> Option<Folder> {
    let folder = has_python().then(Folder::new)?;
    let code = fs::read_to_string(checkout().join("tests/page/party.py")).unwrap();
    folder
        .write("game/party.py", code.replace("\nserve(", "\nopen('../star' + 'ted', 'w')\nserve("));
    Some(folder)
}

fn played(options: &str) -> Option<Folder> {
    let folder = with_party()?;
    let game = format!("{{name: game/party.py, {options}}}");
    folder.run(&format!("{{game: {game}, seed: 1, games_per_match: 12, agents: {AGENTS}}}"));
    fs::remove_file(folder.path("started")).unwrap();
    Some(folder)
}

fn exported(folder: &Folder, filters: &str) -> Vec<Value> {
    let out = folder.arena(&format!("export results/t {filters}")).ok().out;
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn list<T: serde::de::DeserializeOwned>(game: &Value, key: &str) -> Vec<T> {
    serde_json::from_value(game[key].clone()).unwrap()
}

fn html(folder: &Folder, flags: &str) -> String {
    folder.arena(&format!("report results/t --format html {flags}")).ok().out
}

#[test]
fn an_export_has_each_seat_and_chance_in_its_place_and_starts_nothing() {
    let Some(folder) = with_party() else { return };
    folder.run(&format!("{{game: 'game/party.py:rounds=2', seed: 1, agents: {AGENTS}}}"));
    fs::remove_file(folder.path("started")).unwrap();
    let games = exported(&folder, "");
    assert!(!folder.path("started").exists());
    let mut results = [0; 3];
    for game in &games {
        let (moves, agents) = (list::<String>(game, "moves"), list::<String>(game, "agents"));
        let kinds: String = moves.iter().map(|text| &text[..2]).collect();
        assert_eq!(kinds.replace(char::is_numeric, ""), "de".repeat(8) + "ccccdiccccdi");
        assert_eq!(
            list::<Value>(game, "movers")[7..13],
            json!([null, 0, 1, 2, 3, null]).as_array().unwrap()[..]
        );
        let mut won = [0; 4];
        for round in [&moves[8..12], &moves[13..17]] {
            won[(0..4).max_by_key(|&seat| &round[seat]).unwrap()] += 1;
        }
        assert_eq!(game["returns"], json!(won));
        let best = (0..4).filter(|&seat| won[seat] == *won.iter().max().unwrap());
        let is_b: Vec<bool> = best.map(|seat| agents[seat] == "b").collect();
        results[usize::from(is_b.contains(&true)) + usize::from(!is_b.contains(&false))] += 1;
        assert_eq!(game["winner"] == "b", !is_b.contains(&false));
    }
    let count = |result| exported(&folder, &format!("--agent b --result {result}")).len();
    assert_eq!(["loss", "draw", "win"].map(count), results);
    assert!(!results.contains(&0), "{results:?}");
    assert_eq!(exported(&folder, "--event party --agent b --agent c --agent random"), games);
    folder.arena("export results/t --format pgn").refused(&["xiangqi", "jsonl"]);
}

#[test]
fn a_built_in_game_is_exported_with_agents_and_returns() {
    let folder = Folder::new();
    folder.run(&format!("{{game: tictactoe, seed: 1, games_per_match: 10, agents: {AGENTS}}}"));
    let sheet = folder.arena("export results/t --format csv").ok().out;
    let mut rows = csv::Reader::from_reader(sheet.as_bytes());
    for (game, row) in exported(&folder, "").iter().zip(rows.records().map(Result::unwrap)) {
        let first = i32::from(game["outcome"] == "first") - i32::from(game["outcome"] == "second");
        let expected = [json!([game["first"], game["second"]]), json!([first, -first])];
        assert_eq!([&game["agents"], &game["returns"]], expected.each_ref());
        assert_eq!([&row[19], &row[20]].map(str::to_owned), expected.map(|it| it.to_string()));
    }
    assert_eq!(sheet.lines().count(), 31);
}

#[test]
fn a_replay_names_the_moves_and_shows_a_seat_only_its_own() {
    let Some(folder) = played("seats: 3, hidden: true, picture: grid") else { return };
    let game = exported(&folder, "").remove(0);
    let replay = |flags: &str| folder.arena(&format!("replay results/t {} {flags}", game["id"]));
    let (whole, own) = (replay("").ok().out, replay("--seat third").ok().out);
    for (text, seat) in list::<String>(&game, "moves").iter().zip(list::<Value>(&game, "movers")) {
        let card = &text[1..];
        if !seat.is_null() {
            assert_has(
                &whole,
                &[&format!("(seat {seat}) played Card {card}"), &format!("deal{card}")],
            );
            assert_eq!(own.split_once("The start").unwrap().1.contains(card), seat == 2, "{own}");
        }
    }
    assert_has(&whole, &["Returns: ", "Won: [0, 0, 0]"]);
    replay("--seat 3").refused(&["no seat", "2 (seat 2)"]);
}

#[test]
fn a_changed_or_missing_game_is_not_started_and_its_results_open() {
    let Some(folder) = played("picture: text") else { return };
    let (file, games) = (folder.path("game/party.py"), exported(&folder, ""));
    let replay = format!("replay results/t {}", games[0]["id"]);
    let code = fs::read_to_string(&file).unwrap();
    let changes: [&dyn Fn(); 2] =
        [&|| fs::write(&file, format!("{code}\n")).unwrap(), &|| fs::remove_file(&file).unwrap()];
    for change in changes {
        change();
        let (page, shown) = (html(&folder, ""), folder.arena(&replay).ok().out);
        for text in [&page, &shown, &folder.arena("report results/t").ok().out] {
            assert!(!text.contains("damaged"));
        }
        assert_has(&shown, &["No positions are shown", "has changed", "Move 12 of 12", "Returns"]);
        assert!(page.contains("has changed") && carried(&page)[0]["view"].is_null());
        assert_eq!(exported(&folder, ""), games);
        assert!(!folder.path("started").exists());
    }
    folder.write("moved/party.py", format!("{code}\n"));
    folder.arena(&format!("{replay} --game moved/party.py")).refused(&["not the game"]);
    folder.write("moved/party.py", code);
    assert_has(&folder.arena(&format!("{replay} --game moved/party.py")).ok().out, &["won 0"]);
}

#[test]
fn someone_elses_results_start_their_game_only_on_request() {
    let Some(folder) = played("picture: grid") else { return };
    let drawn = fs::read_to_string(folder.path("results/t/report.html")).unwrap();
    assert!(carried(&drawn).iter().all(|game| game["changes"].as_array().unwrap().len() == 12));
    fs::remove_dir_all(folder.path(".state")).unwrap();
    assert_has(&html(&folder, ""), &["you have not run here", "--game"]);
    assert_has(&folder.arena("replay results/t 1").ok().out, &["you have not run here"]);
    folder.arena("merge results/t --out merged").ok();
    assert!(!folder.path("started").exists());
    assert_eq!(carried(&html(&folder, "--game game/party.py")), carried(&drawn));
}

#[test]
fn a_game_that_plays_differently_now_is_not_drawn() {
    let Some(folder) = with_party() else { return };
    let code = fs::read_to_string(folder.path("game/party.py")).unwrap();
    folder.write("game/party.py", code.replace("die{", "{__import__('os').getenv('DIE', '')}{"));
    folder.run(&format!("{{game: game/party.py, games_per_match: 4, agents: {AGENTS}}}"));
    let output = folder.command("replay results/t 1").env("DIE", "loaded").output().unwrap();
    let shown = crate::support::Ran::from(output).ok().out;
    assert!(shown.contains("again as it was stored") && !shown.contains("on_table"), "{shown}");
}

#[test]
fn a_built_in_game_that_this_arena_lacks_still_opens() {
    let folder = Folder::new();
    folder.run(&format!("{{game: connect4, seed: 1, games_per_match: 4, agents: {AGENTS}}}"));
    let before = exported(&folder, "");
    let db = rusqlite::Connection::open(folder.path("results/t/results.sqlite")).unwrap();
    db.execute("UPDATE runs SET manifest = replace(manifest, 'connect4', 'shogi')", []).unwrap();
    assert_has(&folder.arena("export results/t").ok().err, &["lacks the game `shogi`"]);
    let after = exported(&folder, "");
    assert!(before.iter().map(|it| &it["returns"]).eq(after.iter().map(|it| &it["returns"])));
    let shown = folder.arena(&format!("replay results/t {}", after[0]["id"])).ok().out;
    for text in [shown, html(&folder, "")] {
        assert!(text.contains("is not in this version") && !text.contains("damaged"));
    }
}

#[test]
fn what_a_game_supplies_stays_inert() {
    let Some(folder) = played("seats: 2, mischief: true, picture: grid") else { return };
    let id = &exported(&folder, "")[0]["id"];
    let page = html(&folder, "");
    assert!(!page.contains("<img") && !page.contains("fetched.png"));
    let commands = [
        format!("replay results/t {id}"),
        "rules game/party.py:mischief=true,picture=broken".into(),
        "play game/party.py:mischief=true,picture=grid --against random --seat 1".into(),
        "export results/t --format csv".into(),
    ];
    let [replay, rules, play, sheet] = commands.map(|command| folder.arena(&command).ok().out);
    for text in [&page, &replay, &rules, &play, &sheet] {
        assert!(text.contains("=A1") || text.contains("=1+1"), "{text}");
        assert!(!text.contains(['\u{1b}', '\u{202e}']), "{text}");
    }
    let rows: Vec<_> = csv::Reader::from_reader(sheet.as_bytes()).records().flatten().collect();
    assert!(rows.iter().flatten().all(|cell| !cell.starts_with(['=', '+', '-', '@'])));
    assert_eq!(serde_json::from_str::<Vec<String>>(&rows[0][18]).unwrap().len(), 15);
}

#[test]
fn huge_pictures_give_a_bounded_page_that_says_where_they_end() {
    let Some(folder) = played("seats: 3, picture: huge") else { return };
    let page = fs::read_to_string(folder.path("results/t/report.html")).unwrap();
    assert!(page.len() < 2_500_000, "{} bytes", page.len());
    assert_has(carried(&page)[0]["gap"].as_str().unwrap(), &["no room for the positions after"]);
}

#[test]
fn a_forfeit_at_a_table_is_found_and_told() {
    let Some(folder) = with_party() else { return };
    let choice = "'c0' if turn.seat == 2 else turn.legal[0]";
    folder.write("bot.py", format!("from arena_agent import run\nrun(lambda turn: {choice})"));
    let agents = "[random, {name: b, plugin: random}, ./bot.py]";
    folder.run(&format!("{{game: 'game/party.py:seats=3', games_per_match: 6, agents: {agents}}}"));
    let games = exported(&folder, "--result forfeit");
    assert_eq!(games.len(), 2);
    assert_eq!(games[0]["endings"], json!(["rules", "rules", "illegal-move"]));
    assert!(exported(&folder, "--agent bot --result loss").contains(&games[0]));
    let shown = folder.arena(&format!("replay results/t {}", games[0]["id"])).ok().out;
    assert_has(&shown, &["bot forfeited (illegal move): played `c0`", "played on at random"]);
}
