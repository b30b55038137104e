//! The commands of `go-patterns`, and the player with a store of its user's.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Folder, Ran};

/// White's three points in the corner. The file's own answer is wrong: `b1` kills.
const STRAIGHT_THREE: &str =
    "(;SZ[9]AB[ag:eg][eh][ei]AW[ah:dh][di](;B[ai]C[Correct])(;B[bi]C[Wrong]))";

fn agent(folder: &Folder, arguments: &str) -> Ran {
    folder.arena(&format!("agent go-patterns {arguments}"))
}

fn lines(ran: &Ran) -> Vec<Value> {
    ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn solve_ignores_the_files_answer_and_marks_a_guess() {
    let folder = Folder::new();
    folder.write("p.sgf", STRAIGHT_THREE);
    let solve = |flags| agent(&folder, &format!("solve p.sgf --format json {flags}")).json();
    for flags in ["--nodes 50000", "--target a2", "--target a2 --region a1:c1"] {
        let line = solve(flags);
        let found = ["file", "move", "status", "result"].map(|key| line[key].as_str().unwrap());
        assert_eq!(found, ["p.sgf", "b1", "solved", "dead"]);
        assert_eq!(line["bad"], json!(["a1", "c1"]));
    }
    assert_eq!(solve("--target a2 --to-play white")["result"], "alive");
    let starved = solve("--nodes 2");
    assert_eq!(
        json!([starved["move"], starved["status"], starved["nodes"]]),
        json!([null, "unsolved", 2])
    );
    let guess = solve("--nodes 2 --simulations 2000");
    assert_eq!(
        json!([guess["move"], guess["status"], guess["result"], guess["simulations"]]),
        json!(["b1", "guessed", null, 2000])
    );
    agent(&folder, "solve p.sgf --target b1").refused(&["p.sgf", "b1 has no stone"]);
    agent(&folder, "solve p.sgf --store nowhere").refused(&["not a pattern store"]);
}

#[test]
fn a_broken_file_is_named_and_the_others_go_on() {
    let folder = Folder::new();
    folder.write("set/a.sgf", "(;SZ[9]\nAB[aa");
    folder.write("set/b.sgf", STRAIGHT_THREE);
    let solved = agent(&folder, "solve set --target a2 --format json");
    let statuses: Vec<Value> = lines(&solved).iter().map(|line| line["status"].clone()).collect();
    assert_eq!(statuses, ["error", "solved"]);
    solved.refused(&["set/a.sgf:2:3: "]);

    let learned = agent(&folder, "learn set --store store");
    assert!(learned.out.contains("Learned from 1 problem "), "{learned:?}");
    learned.refused(&["set/a.sgf:2:3: "]);
}

#[test]
fn generated_problems_fill_a_store_that_the_solver_and_the_player_use() {
    let folder = Folder::new();
    agent(&folder, "generate --count 4 --seed 7 --out bank").ok();
    agent(&folder, "generate --count 4 --seed 7 --out bank").refused(&["cannot create"]);
    let learn = || agent(&folder, "learn bank --store store --growth rays --batch 1").ok().out;
    assert!(learn().contains("The store has 4 problems"));
    let bad = fs::read_to_string(folder.path("store/bad.xml")).unwrap();
    assert!(learn().contains("4 known already"));
    assert_eq!(fs::read_to_string(folder.path("store/bad.xml")).unwrap(), bad);
    assert!(agent(&folder, "show --store store --id 1").ok().out.contains("Problem 1: Black"));

    let [plain, pruned] = ["", "--store store"].map(|flags| {
        let solved = agent(&folder, &format!("solve bank --format json {flags}")).ok();
        lines(&solved).iter().map(|line| line["good"].clone()).collect::<Vec<_>>()
    });
    assert_eq!(plain, pruned);

    let report = folder.run(
        "game: go:size=5\nseed: 1\ngames_per_match: 4\n\
         agents: [{plugin: go-patterns, state: store, params: {simulations: 100}}, random]",
    );
    assert_eq!(report["events"][0]["matches"][0]["wins"], 4);
}

#[test]
fn an_imported_pattern_is_shown_and_its_conflict_reported() {
    let folder = Folder::new();
    folder.write("mine.xml", r#"<pt tag="bad" id="7"><origin pts="aa"/><wstone pts="ab"/></pt>"#);
    folder.write("p.sgf", STRAIGHT_THREE.split("(;B").next().unwrap().to_owned() + "MA[ah])");
    agent(&folder, "import mine.xml --store store").ok();
    let shown = agent(&folder, "show store").ok().out;
    assert!(shown.contains("Pattern 7 (bad), written by a person\n  O\n  *\n"), "{shown}");
    let conflict = "bad pattern 7, which a person wrote, covers the good move b1";
    assert!(agent(&folder, "learn p.sgf --store store").ok().err.contains(conflict));

    agent(&folder, "learn p.sgf --store other").ok();
    agent(&folder, "import mine.xml --store other").refused(&[conflict, "none of it was imported"]);
}

#[test]
fn it_learns_from_its_games_and_plays_from_what_it_saved() {
    let folder = Folder::new();
    let tournament = |keys: &str| {
        let agent = format!(
            "{{plugin: go-patterns, state: st, params: {{simulations: 60, from_scratch: true}}{keys}}}"
        );
        folder.write(
            "t.yaml",
            format!("game: go:size=5\nseed: 1\ngames_per_match: 12\nagents: [{agent}, random]"),
        );
        folder.arena("run t.yaml").ok()
    };
    assert!(tournament("").err.contains("finds nothing in its `state` folder"));
    for keys in [", train: {games: 18, against: initial}", ""] {
        let ran = tournament(keys);
        assert!(!ran.err.contains("warning"), "{ran:?}");
        assert!(agent(&folder, "show st").ok().out.contains("learned from 18 games"));
    }
    folder.write("st/policy.txt", "format 1 games 18\nprior shape");
    folder.arena("run t.yaml").refused(&["policy.txt:2:", "restore the file"]);
}
