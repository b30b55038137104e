//! Nothing that a library does to its process reaches another agent, or the record.

use std::collections::BTreeSet;
use std::process::Command;

use serde_json::{Value, json};

use super::{assert_same, games, league, levels, library, without};
use crate::outside::Form::{BareScript, Script};
use crate::outside::{assert_no_forfeits, forfeited, forfeits, log, rogue, run, with};
use crate::support::{Folder, skip};

/// It plays otherwise if its variables, its folder or the floating-point modes change, and fails
/// if its file is closed.
const SENSITIVE: &[&str] = &[
    r#"DRAW=next() + !!getenv("ROGUE_AT_LOAD") + !!access("t.yaml", F_OK) + float_modes()"#,
    "ON_MOVE=static int book; if (!book) book = open(\"t.yaml\", O_RDONLY); \
     if (lseek(book, 0, SEEK_SET)) return ARENA_FAILED",
];

#[test]
fn a_library_that_damages_its_process_harms_no_other_agent_then_or_later() {
    let folder = Folder::new();
    let buggy = [
        ("closes-all", "ON_MOVE=for (int fd = 0; fd < 64; fd++) close(fd)"),
        ("closes-some", "ON_MOVE=for (int fd = 5; fd < 64; fd++) close(fd)"),
        ("sets", r#"ON_START=setenv("ROGUE_AT_LOAD", "crash", 1)"#),
        ("moves", r#"ON_START=chdir("/")"#),
        ("forks", "ON_START=if (seed % 2 && !fork()) { sleep(20); _exit(0); }"),
        ("doubles", "ON_MOVE=static int done; if (!done++) fork()"),
    ]
    .map(|(name, bug)| library(&folder, name, &[bug]));
    let correct = [
        json!("random"),
        library(&folder, "sensitive", SENSITIVE),
        rogue(Script, "none", "move"),
        rogue(BareScript, "none", "move"),
    ];
    let report = run(&folder, &league(&[&buggy[..], &correct].concat(), 4), "--jobs 1").json();
    for agent in &correct {
        assert_eq!(forfeits(&report, agent), [], "{agent}");
    }
    let played = games(&folder, "results/t");
    run(&folder, &league(&correct, 4), "--out quiet").ok();
    assert_same(&without(played.clone(), &buggy), &games(&folder, "quiet"), "among the correct");

    let apart =
        with(league(&[&buggy[2..5], &correct].concat(), 4), json!({"isolation": "process"}));
    run(&folder, &apart, "--out apart").ok();
    let failing = [&buggy[..2], &buggy[5..]].concat();
    assert_same(&without(played, &failing), &games(&folder, "apart"), "against the buggy");
}

#[test]
fn a_failure_in_a_shared_worker_is_charged_to_its_author() {
    let folder = Folder::new();
    let victim = library(&folder, "victim", &["ON_MOVE=usleep(10000)"]);
    for (name, bug, kind) in [
        ("thread", "ON_MOVE=pthread_t it; pthread_create(&it, 0, crash_soon, 0)", "crash"),
        ("exits", "ON_MOVE=exit(0)", "crash"),
        ("hangs", "ON_MOVE=sleep(60)", "time"),
    ] {
        let culprit = with(library(&folder, name, &[bug]), json!({"time": {"move": "200ms"}}));
        let report = run(&folder, &league(&[victim.clone(), culprit.clone()], 2), "").json();
        assert_eq!(forfeits(&report, &victim), [], "{name}");
        assert_eq!(forfeited(&report, &culprit, kind, ""), 2);
    }
}

#[test]
fn what_a_library_writes_to_its_turn_changes_no_game() {
    let folder = Folder::new();
    let scribbles = "ON_MOVE=memset((void *)turn->moves, 1, (turn->move_count + 8) * 4); \
                     memset((void *)turn->legal, 1, turn->legal_count * 4); \
                     memset((void *)turn->view, 255, turn->view_size)";
    let reads = "DRAW=next() + ((char *)turn->view)[turn->view_size - 1] + *(char *)turn->view \
                 + (turn->move_count ? turn->moves[0] : 0)";
    let reader = library(&folder, "reader", &[reads]);
    let mut played = Vec::new();
    for (out, flags) in [("tidy", &[][..]), ("scribbled", &[scribbles])] {
        let agents = [library(&folder, "writer", flags), reader.clone()];
        for game in ["connect4", "durak", "go:size=5"] {
            let tournament = with(league(&agents, 6), json!({"game": game}));
            assert_no_forfeits(&run(&folder, &tournament, &format!("--out {out}")).json());
            assert!(folder.path(out).join("report.html").exists());
            played.push(games(&folder, out));
        }
    }
    (0..3).for_each(|game| assert_same(&played[game + 3], &played[game], "scribbled"));
}

#[test]
fn users_of_the_c_librarys_state_play_the_same_games_however_they_are_run() {
    let folder = Folder::new();
    let agents = [
        ("rand", &["DRAW=rand() + float_modes()"][..]),
        ("srand", &["DRAW=rand()", "ON_START=srand(seed >> 7)"]),
        ("random", &["DRAW=random() + lrand48()", "ON_START=srandom(seed >> 9)"]),
        ("drand48", &["DRAW=drand48() * 1000 + float_modes()"]),
        ("reseeds", &["ON_MOVE=srand(1); srand48(1); fesetround(FE_UPWARD)"]),
        ("fast", &["DRAW=rand()", "-O2", "-ffast-math"]),
    ]
    .map(|(name, flags)| library(&folder, name, flags));
    let at = |level, games| with(league(&agents, games), json!({"isolation": level}));
    assert_no_forfeits(&run(&folder, &at("worker", 12), "--jobs 1 --out first").json());
    let expected = games(&folder, "first");
    let lines: BTreeSet<String> = expected.values().map(|game| game.0.to_string()).collect();
    assert!(lines.len() > expected.len() * 9 / 10, "the games repeat");
    for level in levels() {
        run(&folder, &at(level, 12), &format!("--jobs 3 --out {level}")).ok();
        assert_same(&games(&folder, level), &expected, level);
    }
    for games in [2, 12] {
        run(&folder, &at("worker", games), "--out resumed").ok();
    }
    assert_same(&games(&folder, "resumed"), &expected, "resumed");
    for shard in 0..3 {
        run(&folder, &at("worker", 12), &format!("--shard {shard}/3 --out shard{shard}")).ok();
    }
    folder.arena("merge shard0 shard1 shard2 --out merged").ok();
    assert_same(&games(&folder, "merged"), &expected, "in shards");
}

/// Builds the snippets as C++, after `header`.
fn cpp(folder: &Folder, name: &str, header: &str, snippets: &[&str]) -> Option<Value> {
    if Command::new("c++").arg("--version").output().is_err() {
        skip("there is no C++ compiler");
        return None;
    }
    let header = format!("-include{}", folder.write(&format!("{name}.h"), header).display());
    let flags = ["-xc++", "-std=c++17", &header, "-Wl,--no-as-needed", "-lstdc++"];
    Some(library(folder, name, &[&flags, snippets].concat()))
}

#[test]
fn two_copies_of_a_cpp_library_share_no_inline_static() {
    let folder = Folder::new();
    let header = "inline unsigned &count() { static unsigned count; return count; }";
    let snippets = ["ON_START=count() = seed", "DRAW=next() + count()++"];
    let Some(one) = cpp(&folder, "one", header, &snippets) else { return };
    let agents = [one.clone(), with(one, json!({"name": "two"}))];
    for level in ["worker", "process"] {
        let tournament = with(league(&agents, 10), json!({"isolation": level}));
        run(&folder, &tournament, &format!("--out {level}")).ok();
    }
    assert_same(&games(&folder, "worker"), &games(&folder, "process"), "inline statics");
}

#[test]
fn an_ordinary_library_shares_the_worker_and_one_that_could_change_it_does_not() {
    let folder = Folder::new();
    folder.arena("new made --lang c --game connect4").ok();
    let source = folder.path("made/agent.c");
    folder.compile("made.so", &["-shared", "-fPIC", "-O2", source.to_str().unwrap()]);
    let rust = std::env::current_exe().unwrap().with_file_name("libfrozen_agent.so");
    let header = "#include <map>\n#include <memory>\n#include <random>\n#include <sstream>\n\
                  inline unsigned draw(unsigned seed) {\n\
                    std::mt19937 numbers(seed); std::map<std::string, int> seen; std::ostringstream text;\n\
                    text << ++seen[std::to_string(*std::make_shared<int>(1))];\n\
                    return std::uniform_int_distribution<int>(0, 99)(numbers) + text.str().size();\n\
                  }";
    let mut cases = vec![
        (json!({"name": "made", "plugin": "./made.so"}), "shared"),
        (json!({"name": "rust", "plugin": rust}), "shared"),
        (library(&folder, "rand", &["DRAW=rand()"]), "shared"),
        (library(&folder, "sets", &[r#"ON_START=setenv("A", "b", 1)"#]), "alone"),
    ];
    cases.extend(cpp(&folder, "cpp", header, &["DRAW=draw(next())"]).map(|cpp| (cpp, "shared")));
    let witness = library(&folder, "witness", &["ON_START=log_company()"]);
    for (agent, company) in cases {
        let tournament =
            with(league(&[witness.clone(), agent.clone()], 2), json!({"time": "none"}));
        assert_no_forfeits(&run(&folder, &tournament, "--fresh").json());
        assert_eq!(log(&folder, &witness), format!("{company}\n").repeat(2), "{agent}");
    }
}
