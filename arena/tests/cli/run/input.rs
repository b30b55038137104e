//! `arena run -`, as other programs use it.

use std::fs::{self, File};

use crate::support::{Folder, Ran, assert_has};

fn piped(folder: &Folder, arguments: &str, yaml: &str) -> Ran {
    let input = File::open(folder.write("elsewhere/input", yaml)).unwrap();
    folder.command(arguments).stdin(input).output().unwrap().into()
}

#[test]
fn a_tournament_is_read_from_standard_input_and_resumes() {
    let folder = Folder::new();
    folder.write("book.txt", "5\n1\n");
    let yaml = r#"{"game": "tictactoe", "agents": ["random", "minimax"], "openings": {"file": "book.txt"}}"#;
    for played in [200, 0] {
        let report = piped(&folder, "run - --format json", yaml).json();
        assert_eq!(
            (&report["name"], &report["games_played_now"]),
            (&"stdin".into(), &played.into())
        );
    }
    assert_has(
        &fs::read_to_string(folder.path("results/stdin/report.html")).unwrap(),
        &["arena run - --seed"],
    );
    piped(&folder, "run -", "game: go\nagent: 1").refused(&["standard input, line 2", "`agents`"]);
    piped(&folder, "run -", "").refused(&["standard input", "empty"]);
    piped(&folder, "run - --slurm 2", yaml).refused(&["Save the tournament as a file"]);
}
