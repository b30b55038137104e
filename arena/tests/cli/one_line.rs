//! `arena match`.

use crate::support::{Folder, assert_has};

#[test]
fn a_match_resumes_and_is_the_run_of_its_file() {
    let (folder, line) = (Folder::new(), "match tictactoe minimax random --games 20");
    let first = folder.arena(&format!("{line} --format json")).ok();
    assert_has(&first.err, &["minimax vs random: ", "W-D-L ", "pairs ["]);
    let first = first.json();
    assert_eq!(first["games_played_now"], 20);
    assert_eq!(folder.arena(&format!("{line} --format json")).json()["games_played_now"], 0);

    folder.write("m.yaml", folder.arena(&format!("{line} --print-file")).ok().out);
    let out = "results/tictactoe-minimax-vs-random";
    let again = folder.arena(&format!("run m.yaml --out {out} --format json")).json();
    assert_eq!((&again["games_played_now"], &again["events"]), (&0.into(), &first["events"]));
}

#[test]
fn an_sprt_ends_with_its_ratio() {
    let line = "match tictactoe mcts random --param-a simulations=20 --sprt -5,50 --seed 1";
    let ran = Folder::new().arena(&format!("{line} --require 'mcts > random'")).ok();
    assert_has(&ran.out, &["mcts vs random: Elo +", "nElo +", "LOS ", ", LLR ", "H1 accepted"]);
    assert!(!ran.out.contains("Adj. p"), "{}", ran.out);
}

#[test]
fn the_protocol_is_for_the_programs() {
    let folder = Folder::new();
    let file = |words: &str| {
        let printed = folder.arena(&format!("match chess {words} --print-file")).ok().out;
        serde_yaml::from_str::<serde_json::Value>(&printed).unwrap()
    };
    let mixed = file("random engine --protocol UCI --param-b Hash=8");
    assert_eq!(mixed["time"], "10+0.1");
    let engine =
        serde_json::json!({"command": "engine", "protocol": "uci", "options": {"Hash": "8"}});
    assert_eq!(mixed["agents"], serde_json::json!([{"plugin": "random"}, engine]));

    folder.write("new/engine", "");
    folder.write("old/engine", "");
    let builds = file("./new/engine old/engine --protocol uci --nodes 100,50");
    assert_eq!(builds["name"], "new/engine vs old/engine");
    assert!(builds["time"].is_null() && builds["agents"][1]["limits"]["nodes"] == 50);
}

#[test]
fn a_testers_flags_become_the_files_keys() {
    let line = "match chess sh sh --protocol uci --depth 4 --time 10+0.1,40/60 --sprt '[0, 2]' --beta 10% \
        --model logistic --book book.pgn --concurrency 1 --plies 1 --order sequential --resign 600,3 \
        --draw 20,8,34 --max-moves 200 --names new,old --print-file";
    let folder = Folder::new();
    folder.write("book.pgn", "1. e4 e5 *");
    let printed = folder.arena(line).ok().out;
    assert!(printed.starts_with("name: new vs old\ngame: chess\n"), "{printed}");
    let wanted = "
        name: new vs old
        game: chess
        stop: {sprt: {elo0: 0.0, elo1: 2.0, alpha: 0.05, beta: 0.1, model: logistic}}
        openings: {file: book.pgn, plies: 1, order: sequential}
        adjudicate:
          {resign: {score: 600, moves: 3}, draw: {score: 20, moves: 8, after: 34}, max_moves: 200}
        agents:
          - {name: new, command: sh, protocol: uci, limits: {depth: 4}, time: 10+0.1}
          - {name: old, command: sh, protocol: uci, limits: {depth: 4}, time: 40/60}";
    let read = |text| serde_yaml::from_str::<serde_json::Value>(text).unwrap();
    assert_eq!(read(&printed), read(wanted));
}

#[test]
fn slips_are_refused_in_the_words_of_the_command() {
    let folder = Folder::new();
    let refused = |words: &str, cause| {
        let ran = folder.arena(&format!("match {words}"));
        assert!(!ran.err.contains(", line ") && !ran.err.contains("on_broken"), "{}", ran.err);
        ran.refused(&[cause]);
    };
    refused("tictactoe random mcts --games 7", "--games 7");
    refused("tictactoe random mtcs", "mcts");
    refused("tictactoe random mcts --sprt 5,0", "ELO0 must be below");
    refused("tictactoe random mcts --names one", "two different names");
    refused("tictactoe random mcts --openings none.txt", "none.txt");
    refused("chess random fish", "If `fish` is an engine, add --protocol uci.");
    refused("chess random no-such-fish --protocol uci", "was not found");
    refused("chess random mcts --protocol uci --nodes 9", "neither agent");
    refused("chess random mcts --resign 600,3,1", "score, moves");
    refused("chess random mcts --time 1s,2s,3s", "or two");
    refused("tictactoe random ./gone", "does not exist");
}

#[test]
fn a_match_takes_the_flags_of_a_run() {
    let folder = Folder::new();
    folder.write("book.txt", "1\n2\n3\n5\n");
    let line = "match tictactoe mcts random --param-a simulations=5 --games 40 --time 5s \
                --openings book.txt --seed 1 --format json";
    let watched = folder.arena(&format!("{line} --jobs 1 --out one --watch --port 0"));
    assert!(watched.err.starts_with("Live page: http://127.0.0.1:"), "{}", watched.err);
    let report = watched.json();
    assert_eq!(report["events"], folder.arena(&format!("{line} --jobs 2")).json()["events"]);
    assert!(folder.path("one/report.html").exists());

    let played = &report["events"][0]["matches"][0];
    let figure = |key: &str| played[key].as_f64().unwrap();
    let score = (figure("wins") + figure("draws") / 2.0) / 40.0;
    assert!((figure("elo") - 400.0 * (score / (1.0 - score)).log10()).abs() < 1e-6, "{played}");
    assert!(figure("nelo") > 0.0 && figure("los") > 0.5, "{played}");

    let help = folder.arena("match --help").ok().out;
    assert_has(&help, &["Play a match", "[default: results/GAME-A-vs-B]", "--replay-forfeits"]);
}
