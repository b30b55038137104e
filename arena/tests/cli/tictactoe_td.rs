//! What `tictactoe-td` learns through the host's training.

use crate::support::{Folder, Ran};

/// Trains both algorithms from two seeds each, and returns what `show` says of every copy.
fn trained(games: u32, against: &str) -> Vec<String> {
    let folder = Folder::new();
    folder.run(&format!(
        "{{game: tictactoe, seed: 1, games_per_match: 2, schedule: gauntlet, agents: [random,
          {{plugin: tictactoe-td, vary: {{algorithm: [sarsa, q-learning]}}, state: learned,
            train: {{games: {games}, against: {against}, repeats: 2}}}}]}}"
    ));
    let tables = folder.path("learned/*/*/tictactoe-td.json");
    let show = |table: glob::GlobResult| {
        let mut show = folder.command("agent tictactoe-td show");
        Ran::from(show.arg(table.unwrap().parent().unwrap()).output().unwrap()).ok().out
    };
    let texts: Vec<String> = glob::glob(tables.to_str().unwrap()).unwrap().map(show).collect();
    assert_eq!(texts.len(), 4);
    assert!(texts.iter().all(|text| text.starts_with(&format!("{games} games"))), "{texts:?}");
    texts
}

#[test]
fn after_self_play_it_loses_no_line_from_either_seat() {
    for text in trained(20_000, "self") {
        assert_eq!(text.matches("loses 0 lines").count(), 2, "{text}");
    }
}

#[test]
fn against_random_it_comes_within_a_point_of_the_ceilings() {
    for text in trained(200_000, "random") {
        let percent = |rest: &str| rest.split('%').next().unwrap().parse::<f64>().unwrap();
        let wins: Vec<f64> = text.split("it wins ").skip(1).map(percent).collect();
        assert!(wins[0] > 100.0 * 191.0 / 192.0 - 1.0, "{text}");
        assert!(wins[1] > 100.0 * 887.0 / 945.0 - 1.0, "{text}");
    }
}

#[test]
fn a_state_learned_with_symmetries_is_refused_without_them() {
    let folder = Folder::new();
    let file = |keys: &str| {
        format!("{{game: tictactoe, agents: [random, {{plugin: tictactoe-td, state: s, {keys}}}]}}")
    };
    folder.run(&file("train: {games: 100}"));
    folder.write("other.yaml", file("params: {symmetry: false}"));
    folder.arena("run other.yaml").refused(&["tictactoe-td", "`symmetry: true`"]);
}

#[test]
fn the_symmetry_experiment_finds_fewer_games_with_folding() {
    let table = Folder::new().arena("agent tictactoe-td symmetry --runs 3").ok().out;
    let games = |row: &str| row.split_whitespace().nth(2).unwrap().parse::<f64>().unwrap();
    let games: Vec<f64> = table.lines().skip(3).map(games).collect();
    assert!(games[0] < games[1] && games[2] < games[3], "{table}");
}
