//! `tests/stores/learned-N` holds what each learner saved in its format N. It is never made again.

use std::fs;

use crate::support::{Folder, checkout};

const LEARNERS: [(&str, &str, &[&str]); 4] = [
    ("tictactoe-td", "tictactoe", &["12 games, 41 boards", " +0.00  +1.00  +0.00"]),
    ("durak-fuzzy", "durak", &["after 60000 training", "plain A    9.00    5.00", "stock_ending"]),
    ("xiangqi-database", "xiangqi", &["Positions: 4", "-60      1  a6b6"]),
    ("go-patterns", "go:size=5", &["Pattern 6 (bad), from b3 in problem 1"]),
];

#[test]
fn what_learners_saved_in_format_1_opens_whole_and_plays() {
    let folder = Folder::new();
    for (agent, game, contents) in LEARNERS {
        for file in fs::read_dir(checkout().join("tests/stores/learned-1").join(agent)).unwrap() {
            let file = file.unwrap();
            let name = format!("{agent}/{}", file.file_name().display());
            folder.write(&name, fs::read(file.path()).unwrap());
        }
        let shown = folder.arena(&format!("agent {agent} show {agent}")).ok().out;
        assert!(contents.iter().all(|content| shown.contains(content)), "{shown}");

        folder.write(
            "t.yaml",
            format!(
                "game: {game}\ngames_per_match: 12\nadjudicate: {{max_moves: 1}}\n\
                 agents: [random, {{plugin: {agent}, state: {agent}}}]"
            ),
        );
        let ran = folder.arena("run t.yaml --format json").ok();
        assert!(!ran.err.contains("warning"), "{ran:?}");
    }
    let learned =
        folder.arena("agent go-patterns learn go-patterns/problems.sgf --store go-patterns");
    assert!(learned.ok().out.contains("1 good pattern, 5 bad patterns and 56 graded views"));
}
