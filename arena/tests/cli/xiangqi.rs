//! The xiangqi engine, its database and opening books, as a user meets them.

use serde_json::Value;

use crate::support::Folder;

fn games(folder: &Folder) -> Vec<Value> {
    let lines = folder.arena("export results/t --format jsonl").ok().out;
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_chinese_book_starts_games_whose_moves_carry_a_score_and_a_depth() {
    let folder = Folder::new();
    folder.write("book.pgn", encoding_rs::BIG5.encode("1. 炮二平五 馬８進７\r\n2. 馬二進三 1-0").0);
    let report = folder.run(
        "game: xiangqi\ngames_per_match: 2\nopenings: {file: book.pgn, plies: 2}\n\
         agents: [{plugin: xiangqi-database, params: {nodes: 500}}, random]",
    );
    assert_eq!(report["events"][0]["matches"][0]["wins"], 2);
    for game in games(&folder) {
        assert_eq!([&game["moves"][0], &game["moves"][1]], ["h2e2", "h9g7"]);
        let last = game["evaluations"].as_array().unwrap().last().unwrap();
        assert!(last["score"] == 29_999 && last["depth"].as_u64() > Some(0), "{last}");
    }
}

#[test]
fn a_bad_move_in_a_book_stops_the_run() {
    let folder = Folder::new();
    folder.write("book.pgn", "1. h2e2 *\n1. h2e2 h9g7 2. e2e9 *");
    folder.write(
        "t.yaml",
        "game: xiangqi\nopenings: {file: book.pgn}\nagents: [xiangqi-database, random]",
    );
    folder.arena("run t.yaml").refused(&["book.pgn: game 2 (line 2), move 2: `e2e9`"]);
}

#[test]
fn learning_changes_a_lost_game_and_the_control_repeats_it() {
    for (store, distinct) in [("none", 1), ("key-move", 2), ("all", 2)] {
        let folder = Folder::new();
        folder.run(&format!(
            "game: xiangqi\nseats: fixed\ngames_per_match: 2\nagents:\n\
             - {{plugin: xiangqi-database, learn: true, params: {{depth: 2, store: {store}}}}}\n\
             - {{name: opponent, plugin: xiangqi-database, params: {{depth: 4}}}}"
        ));
        let mut games = games(&folder);
        assert_eq!(games[0]["winner"], "opponent");
        games.dedup_by_key(|game| game["moves"].clone());
        assert_eq!(games.len(), distinct, "{store}");
    }
}

#[test]
fn training_leaves_a_database_that_later_runs_extend_and_show_lists() {
    let folder = Folder::new();
    assert!(folder.arena("agent xiangqi-database show").ok().out.contains("nothing is stored"));
    for total in [2, 4] {
        folder.run(&format!(
            "seed: 1\ngame: xiangqi\ngames_per_match: 2\nagents:\n\
             - {{plugin: xiangqi-database, state: brain, params: {{depth: 2, store: all}},\n    \
             train: {{games: {total}, against: strong}}}}\n\
             - {{name: strong, plugin: xiangqi-database, params: {{depth: 4}}}}"
        ));
        let shown = folder.arena("agent xiangqi-database show brain").ok().out;
        assert!(shown.contains(&format!("Games: {total} (")), "{shown}");
        assert!(shown.contains("Value  Depth  Played  Position"), "{shown}");
    }
    let explained = folder.arena("agent xiangqi-database search --depth 3 --state brain").ok().out;
    for part in ["Value: ", "Main line: ", "Database hits: "] {
        assert!(explained.contains(part), "{explained}");
    }
}

#[test]
fn wrong_settings_and_commands_are_refused() {
    let folder = Folder::new();
    for (params, word) in [("store: some", "key-move"), ("depth: 0", "from 1 to 60")] {
        let agents = format!("[{{plugin: xiangqi-database, params: {{{params}}}}}, random]");
        folder.write("t.yaml", format!("game: xiangqi\nagents: {agents}"));
        folder.arena("run t.yaml").refused(&[word]);
    }
    folder.arena("agent xiangqi-database show nowhere").refused(&["nowhere"]);
    folder.arena("agent xiangqi-database search --moves h2h8").refused(&["h2h8"]);
}
