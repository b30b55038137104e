//! Whatever goes wrong, and whenever, the right agent forfeits with the reason and the run ends.

use serde_json::{Value, json};

use super::Form::{self, BareScript, Library, Script};
use super::{
    LIBRARY, assert_no_forfeits, compile, forfeited, forfeits, gauntlet, log, matches, rogue,
    rogue_library, run, with,
};
use crate::support::Folder;

/// Each deed, with the kind of its forfeit and words of the reason.
const DEATHS: [(&str, &str, &str); 5] = [
    ("crash", "crash", "crashed with SIGSEGV"),
    ("abort", "crash", "SIGABRT"),
    ("exit", "crash", "exited with status 0"),
    ("overflow", "crash", "crashed with SIG"),
    ("fail", "error", "it was told to"),
];

fn learner(form: Form, deed: &str, when: &str) -> Value {
    with(rogue(form, deed, when), json!({"learn": true}))
}

/// Plays a gauntlet of agents that must each forfeit as listed beside it.
fn assert_forfeits(cases: &[(Value, &str, &str)], settings: Value) {
    let agents: Vec<Value> = cases.iter().map(|case| case.0.clone()).collect();
    let report = run(&Folder::new(), &with(gauntlet(&agents), settings), "--jobs 4").json();
    for (agent, kind, words) in cases {
        forfeited(&report, agent, kind, words);
    }
    assert_eq!(forfeits(&report, &json!("random")), []);
}

#[test]
fn a_death_at_any_moment_is_charged_to_the_agent_that_died() {
    let mut cases = Vec::new();
    for form in [Library, Script] {
        for when in ["start", "move", "end", "save"] {
            cases
                .extend(DEATHS.map(|(deed, kind, words)| (learner(form, deed, when), kind, words)));
        }
    }
    cases.push((rogue(BareScript, "crash", "end"), "crash", "SIGSEGV"));
    cases.push((learner(BareScript, "crash", "quit"), "crash", "SIGSEGV while saving"));
    assert_forfeits(&cases, json!({}));
}

#[test]
fn a_hang_at_any_moment_loses_on_time() {
    let mut cases = Vec::new();
    for form in [Library, Script] {
        for deed in ["hang", "spin"] {
            let agent = with(rogue(form, deed, "move"), json!({"time": {"move": "100ms"}}));
            cases.push((agent, "time", "ran out of time"));
        }
        for when in ["start", "end", "save"] {
            let agent = with(learner(form, "hang", when), json!({"time": {"startup": "2s"}}));
            cases.push((agent, "time", "over 2s"));
        }
    }
    assert_forfeits(&cases, json!({}));
}

#[test]
fn junk_for_a_reply_forfeits() {
    let cases = [
        (rogue(Library, "illegal", "move"), "illegal-move", "#4000000000"),
        (rogue(Library, "junk", "move"), "protocol", "junk"),
        (rogue(Library, "hang-up", "move"), "crash", "closed its input or output"),
        (rogue(Script, "illegal", "move"), "illegal-move", "`z9`"),
        (rogue(Script, "junk", "move"), "protocol", "junk"),
        (rogue(Script, "print", "move"), "protocol", "Print to standard error"),
        (rogue(Script, "flood", "move"), "protocol", "xxxx…"),
        (rogue(Script, "hang-up", "move"), "crash", "closed its input or output"),
    ];
    assert_forfeits(&cases, json!({}));
}

#[test]
fn a_memory_hog_is_stopped_at_the_cap() {
    let hogs = [Library, Script].map(|form| ["start", "move", "end"].map(|when| (form, when)));
    let case = |&(form, when): &_| (learner(form, "hog", when), "memory", "allows 48 MiB");
    let cases: Vec<_> = hogs.as_flattened().iter().map(case).collect();
    assert_forfeits(&cases, json!({"memory": "48MiB"}));
}

#[test]
fn what_strikes_on_the_opponents_move_never_costs_the_opponent() {
    let victim = with(rogue(Library, "dawdle", "move"), json!({"params": {"target": "10"}}));
    for (deed, settings, kind) in [
        ("stray-thread", json!({}), Some("crash")),
        ("leak", json!({"memory": "48MiB", "games_per_match": 8}), Some("memory")),
        // Whether it survives its own overrun is up to the allocator.
        ("overrun", json!({}), None),
    ] {
        let culprit = rogue(Library, deed, "move");
        let tournament = with(gauntlet(&[]), json!({"agents": [victim, culprit]}));
        let report = run(&Folder::new(), &with(tournament, settings), "").json();
        assert_eq!(forfeits(&report, &victim), [], "{deed}");
        assert!(matches(&report)[0]["games"].as_u64() >= Some(2));
        if let Some(kind) = kind {
            forfeited(&report, &culprit, kind, "");
        }
    }
}

#[test]
fn prints_go_to_a_capped_log_and_nowhere_else() {
    let folder = Folder::new();
    let agents = [("print", Library), ("log", Library), ("chatter", Library), ("chatter", Script)]
        .map(|(deed, form)| rogue(form, deed, "move"));
    let ran = run(&folder, &with(gauntlet(&agents), json!({"isolation": "worker"})), "");
    assert!(!format!("{ran:?}").contains("stray print") && !format!("{ran:?}").contains("xxxx"));
    assert_eq!(ran.err.matches("beware").count(), 1, "{}", ran.err);
    assert_no_forfeits(&ran.json());
    assert!(log(&folder, &agents[0]).starts_with("a stray print\n"));
    assert!(log(&folder, &agents[1]).starts_with("a line for the log\n"));
    for chatterer in &agents[2..] {
        let log = log(&folder, chatterer);
        assert!(log.len() < 1_100_000 && log.ends_with("[the log is cut here, at 1 MiB]\n"));
    }
}

#[test]
fn an_agent_that_always_fails_is_retired_and_the_table_says_so() {
    let (folder, agent) = (Folder::new(), rogue(Library, "crash", "move"));
    let tournament =
        with(gauntlet(std::slice::from_ref(&agent)), json!({"games_per_match": 10_000}));
    let report = run(&folder, &tournament, "").json();
    assert!(forfeited(&report, &agent, "crash", "SIGSEGV") <= 20);
    assert!(folder.arena("report results/t").ok().out.contains("retired"));
}

#[test]
fn one_failure_costs_one_game_and_a_late_move_reaches_no_other() {
    for (deed, kind) in [("exit", "crash"), ("dawdle", "time")] {
        for form in [Library, Script, BareScript] {
            let folder = Folder::new();
            let params = json!({"counter": folder.path("count"), "in_game": "3", "target": "900"});
            let agent = with(rogue(form, deed, "move"), json!({"params": params}));
            let settings =
                json!({"games_per_match": 10, "isolation": "process", "time": {"move": "600ms"}});
            let tournament = with(gauntlet(std::slice::from_ref(&agent)), settings);
            let report = run(&folder, &tournament, "--jobs 1").json();
            assert_eq!(forfeited(&report, &agent, kind, ""), 1);
            assert_eq!(matches(&report)[0]["games"], 10);
        }
    }
}

#[test]
fn an_agent_that_cannot_start_is_found_before_the_first_game() {
    let mut cases = Vec::new();
    for form in [Library, Script] {
        let at_load =
            |deed| with(rogue(form, deed, "load"), json!({"env": {"ROGUE_AT_LOAD": deed}}));
        cases.extend(DEATHS[..4].iter().map(|&(deed, _, words)| (at_load(deed), words)));
        cases.extend(DEATHS.map(|(deed, _, words)| (rogue(form, deed, "create"), words)));
        cases.push((with(at_load("hang"), json!({"time": {"startup": "300ms"}})), "time.startup"));
        cases.push((at_load("junk"), "junk"));
    }
    let mut agents: Vec<Value> = cases.iter().map(|case| case.0.clone()).collect();
    run(&Folder::new(), &gauntlet(&agents[..1]), "").refused(&["Library-crash-load", "SIGSEGV"]);
    agents.push(rogue(Script, "none", "move"));
    let ran = run(&Folder::new(), &with(gauntlet(&agents), json!({"on_broken": "skip"})), "");
    for (agent, words) in &cases {
        let name = format!("`{}`", agent["name"].as_str().unwrap());
        let is_listed = ran.err.lines().any(|line| line.contains(&name) && line.contains(words));
        assert!(is_listed, "{name}: {}", ran.err);
    }
    assert_eq!(matches(&ran.json()).len(), 1);
}

#[test]
fn a_file_that_is_no_plugin_is_skipped_if_found_and_an_error_if_named() {
    let whole = std::fs::read(&*LIBRARY).unwrap();
    let mut foreign = whole.clone();
    foreign[18] ^= 0xff;
    let built = |path| std::fs::read(path).unwrap();
    let no_entry = compile("libnone.so", &[&super::ROGUE[..], &["-shared", "-fPIC"]].concat());
    let files = [
        ("libcut.so", whole[..whole.len() / 3].to_vec(), ""),
        ("libforeign.so", foreign, ""),
        ("libtext.so", b"no library".to_vec(), ""),
        ("libnone.so", built(no_entry), "arena_plugin"),
        ("libfuture.so", built(rogue_library("libfuture.so", &["-DVERSION=99"])), "Rebuild"),
    ];
    let folder = Folder::new();
    folder.write("plugins/librogue.so", &whole);
    for (name, bytes, words) in &files {
        let path = folder.write(&format!("plugins/{name}"), bytes);
        run(&folder, &gauntlet(&[json!({"plugin": path})]), "").refused(&[name, words]);
    }
    let ran = run(&folder, &gauntlet(&[json!("dropped-in")]), "");
    for (name, ..) in files {
        assert!(ran.err.contains(name), "{}", ran.err);
    }
    assert_eq!(matches(&ran.json())[0]["b"], "rogue");
    let marks = folder.arena("report results/t --format csv").ok();
    assert_eq!((marks.out.lines().count(), marks.err.matches("no row for").count()), (3, 5));
}
