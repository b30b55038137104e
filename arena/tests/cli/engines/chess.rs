use serde_json::json;

use super::{exported, following, games, one_game, scripted};
use crate::outside::{assert_no_forfeits, log, run, with};
use crate::support::{Folder, assert_has};

#[test]
fn a_game_is_exported_with_san_and_each_search() {
    let folder = Folder::new();
    folder.write("book.txt", "f3");
    let go = format!(
        "echo info depth 5 score cp 94 nodes 77 pv a2a3; {}",
        following("f2f3 e7e5 g2g4 d8h4")
    );
    let agents = ["a", "b"].map(|name| scripted(name, "uci", &[("go*", &go)]));
    let more = json!({"openings": {"file": "book.txt"}, "time": "40/60+0.5"});
    assert_no_forfeits(&run(&folder, &one_game("chess", agents, more), "").json());
    let game = &games(&folder)[0];
    let searches = game["searches"].as_array().unwrap();
    assert_eq!(
        searches.iter().map(|it| json!([it["ply"], it["nodes"]])).collect::<Vec<_>>(),
        [1, 2, 3].map(|ply| json!([ply, 77]))
    );
    let seconds = |at: usize| searches[at]["seconds"].as_f64().unwrap();
    assert!(seconds(1) > 0.0 && (seconds(1) - game["seconds"][0].as_f64().unwrap()).abs() < 1e-5);
    let pgn = exported(&folder, "pgn");
    assert_has(
        &pgn,
        &[r#"[White "a"] [Black "b"] [Result "0-1"]"#, r#"[TimeControl "40/60+0.5"]"#],
    );
    assert_has(
        &pgn,
        &["1. f3 {book} 1... e5 {+0.94/5 ", "s} 2. g4 {+0.94/5 ", "2... Qh4# {", "s} 0-1"],
    );
    assert!(!pgn.contains("main line"), "{pgn}");
}

#[test]
fn plugins_keep_no_searches_and_each_chess960_pair_has_its_own_start() {
    let folder = Folder::new();
    folder.run(
        "{game: {name: chess, chess960: true}, seed: 1, games_per_match: 6,
        agents: [random, {plugin: minimax, params: {depth: 1}}]}",
    );
    let games = games(&folder);
    assert!(games.iter().all(|game| game.get("searches").is_none()));
    let mut starts: Vec<_> = games.iter().map(|game| game["position"].as_str().unwrap()).collect();
    starts.dedup();
    assert_eq!(starts.len(), 3, "{starts:?}");
    assert_has(&exported(&folder, "pgn"), &[r#"[Variant "Chess960"]"#, starts[2]]);
}

#[test]
fn only_an_engine_that_knows_chess960_plays_it() {
    let folder = Folder::new();
    folder.write("book.epd", "1r2k3/8/8/8/8/8/8/1R2K1R1 w KQq - id \"x\";");
    let greeting =
        |option| format!("echo option name {option} type check default false; echo uciok");
    let engine =
        |option| scripted("e", "uci", &[("uci", &greeting(option)), ("go*", "echo bestmove e1g1")]);
    let more = json!({"openings": {"file": "book.epd"}, "adjudicate": {"max_moves": 1}});
    let event = |game, agent| one_game(game, [agent, json!("random")], more.clone());
    run(&folder, &event("chess:chess960", engine("Ponder")), "")
        .refused(&["no option `UCI_Chess960`"]);
    let switched = with(engine("UCI_Chess960"), json!({"options": {"UCI_Chess960": "on"}}));
    run(&folder, &event("chess", switched), "").refused(&["another game"]);
    run(&folder, &event("chess", json!("minimax")), "").refused(&["game 1", "chess960=true"]);
    run(&folder, &event("chess", scripted("e", "ucci", &[])), "")
        .refused(&["is for xiangqi engines"]);
    let engine = engine("UCI_Chess960");
    assert_no_forfeits(
        &run(&folder, &event("chess:chess960", engine.clone()), "--log-dialogue").json(),
    );
    assert_has(&log(&folder, &engine), &["UCI_Chess960 value true", "1R2K1R1 w GBb - 0 1"]);
    assert_has(&exported(&folder, "pgn"), &["1. O-O "]);
}

#[test]
fn running_out_of_time_draws_against_a_side_that_cannot_mate() {
    for (black, outcome, forfeits) in [("4k3", "draw", 0), ("r3k3", "second", 1)] {
        let folder = Folder::new();
        folder.write("book.fen", format!("{black}/8/8/8/8/8/8/3QK3 w"));
        let silent =
            scripted("silent", "uci", &[("go depth 1", "echo bestmove e2e4"), ("go*", ":")]);
        let agents = [with(silent, json!({"time": "20ms"})), json!("random")];
        let report =
            run(&folder, &one_game("chess", agents, json!({"openings": {"file": "book.fen"}})), "")
                .json();
        let game = &games(&folder)[0];
        assert_eq!(game["outcome"], outcome);
        assert_has(game["reason"].as_str().unwrap(), &["ran out of time"]);
        assert_eq!(
            report["events"][0]["matches"][0]["forfeits"].as_array().unwrap().len(),
            forfeits
        );
    }
}

/// The fixture is never made again. Its engines are scripts with frozen text.
#[test]
fn the_first_store_of_chess_resumes_and_a_fresh_run_repeats_it() {
    let folder = Folder::copy_of("tests/stores/chess-1");
    let stored = games(&folder);
    let then = std::fs::read_to_string(folder.path("games.jsonl")).unwrap();
    assert_eq!(stored.len(), then.lines().count());
    for (now, then) in stored.iter().zip(then.lines()) {
        let then: serde_json::Value = then.parse().unwrap();
        assert!(then.as_object().unwrap().iter().all(|(key, value)| now[key] == *value), "{now}");
    }
    assert_eq!(folder.arena("run t.yaml --format json").json()["games_played_now"], 0);
    folder.arena("run t.yaml --fresh").ok();
    let essence = |game: &serde_json::Value| json!([game["id"], game["position"], game["moves"]]);
    assert!(games(&folder).iter().map(essence).eq(stored.iter().map(essence)));
    // Older arenas are told to upgrade, and not that the store is damaged.
    let store = rusqlite::Connection::open(folder.path("results/t/results.sqlite")).unwrap();
    assert_eq!(store.query_one("PRAGMA user_version", [], |row| row.get(0)), Ok(2));
}
