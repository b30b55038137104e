//! `arena tune`.

use std::fs;
use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::support::{Folder, Ran, assert_has, checkout};

const BOTH: &str = "{x: {start: 0.2, min: 0, max: 1}, n: {start: 32, min: 0, max: 40}}";

/// `tests/agents/hill.c`, whose best settings are x = 0.7 and n = 12.
fn hill(budget: u64, tune: &str) -> Folder {
    let folder = Folder::new();
    folder.compile("hill.so", &["-shared", "-fPIC", "hill.c"]);
    let event = format!("seed: 1\ngame: connect4\nbudget: {budget}\n");
    folder.write("t.yaml", format!("{event}agents: [{{plugin: hill.so, tune: {tune}}}]"));
    folder
}

fn tuned(folder: &Folder, flags: &str) -> Value {
    folder.arena(&format!("tune t.yaml --format json {flags}")).json()
}

#[test]
fn it_finds_the_known_best_values_and_fresh_games_confirm_them() {
    let folder = hill(2000, BOTH);
    let found = tuned(&folder, "");
    let (x, n) = (found["tuned"]["x"].as_f64().unwrap(), found["tuned"]["n"].as_i64().unwrap());
    assert!((x - 0.7).abs() < 0.12 && (n - 12).abs() <= 5, "{}", found["tuned"]);
    assert_eq!([&found["games"], &found["test"]["games"]], [2000, 500]);
    assert_eq!([&found["test"]["a"], &found["test"]["b"]], ["tuned", "start"]);
    assert_has(found["test"]["verdict_text"].as_str().unwrap(), &["tuned"]);

    let again = folder.arena("tune t.yaml").ok();
    assert_has(&again.out, &["After 2,000 games of tuning", &x.to_string(), "▁", "█"]);
    assert_eq!(tuned(&folder, "")["games_played_now"], 0);
    let page = folder.arena("report results/t --format html").ok().out;
    assert_has(&page, &["x over 2,000 games of tuning", "n over 2,000 games of tuning"]);
}

#[test]
fn the_path_depends_on_neither_jobs_nor_interruptions() {
    let folder = hill(600, BOTH);
    let whole = tuned(&folder, "--jobs 1 --pairs-per-round 7 --out whole");
    for signal in [Signal::INT, Signal::KILL] {
        let mut run = folder.command("tune t.yaml --jobs 3 --pairs-per-round 7");
        let mut run = run.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let lines = std::io::BufRead::lines(std::io::BufReader::new(run.stderr.as_mut().unwrap()));
        assert!(lines.map_while(Result::ok).any(|line| line.starts_with("After")));
        kill_process(Pid::from_child(&run), signal).unwrap();
        let ran = Ran::from(run.wait_with_output().unwrap());
        assert_eq!(ran.code, (signal == Signal::INT).then_some(130), "{}", ran.err);
    }
    let resumed = tuned(&folder, "--jobs 2 --pairs-per-round 7");
    assert!(resumed["games_played_now"].as_u64() < whole["games_played_now"].as_u64());
    for key in ["tuned", "path", "test"] {
        assert_eq!(resumed[key], whole[key], "{key}");
    }
    assert_ne!(tuned(&folder, "--pairs-per-round 7 --seed 2")["path"], whole["path"]);
}

#[test]
fn c_end_and_r_end_set_the_size_of_the_steps() {
    let travelled = |c_end: f64, r_end: f64| {
        let tune = json!({"x": {"start": 0.4, "min": 0, "max": 1, "c_end": c_end, "r_end": r_end}});
        let found = tuned(&hill(100, &tune.to_string()), "");
        assert_eq!([&found["c_end"]["x"], &found["r_end"]["x"]], [c_end, r_end]);
        (found["tuned"]["x"].as_f64().unwrap() - 0.4).abs()
    };
    assert!(travelled(0.1, 0.05) > 0.03);
    assert!(travelled(0.001, 0.05) < 0.01 && travelled(0.1, 0.0005) < 0.01);
}

#[test]
fn an_engine_is_sent_each_pairs_options_without_a_restart() {
    let script = checkout().join("tests/agents/scripted_engine.sh");
    // Black always resigns, and so does White below level 50.
    let answers = json!([
        ["uci", "echo option name Level type spin default 0 min 0 max 100; echo uciok"],
        ["setoption name Level*", "level=${command##* }"],
        ["go*", "[ $plies = 0 -a $level -ge 50 ] && echo bestmove e2e4 || echo bestmove resign"],
    ]);
    let answers = answers.as_array().unwrap().iter().flat_map(|pair| pair.as_array().unwrap());
    let command: Vec<Value> =
        [json!("sh"), json!(script)].into_iter().chain(answers.cloned()).collect();
    let file = |max: u64| {
        let tune = json!({"Level": {"start": 45, "min": 0, "max": max, "r_end": 0.1}});
        let agent = json!({"name": "e", "protocol": "uci", "command": command, "tune": tune});
        json!({"seed": 1, "game": "chess", "budget": 60, "games_per_match": 4, "agents": [agent]})
    };
    let folder = Folder::new();
    folder.write("t.yaml", file(100).to_string());
    let found = tuned(&folder, "--jobs 1 --log-dialogue");
    assert!(found["tuned"]["Level"].as_u64().unwrap() >= 55, "{}", found["tuned"]);
    assert_eq!([&found["test"]["wins"], &found["forfeits"]], [4, 0]);
    let log = fs::read_to_string(folder.path("results/t/logs/e+.log")).unwrap();
    // Once to try it, and once for all its games.
    assert_eq!(log.matches("uciok").count(), 2, "{log}");
    assert!(log.matches("setoption name Level").count() > 20, "{log}");

    folder.write("t.yaml", file(101).to_string());
    let ran = folder.arena("tune t.yaml");
    assert!(!ran.err.contains("on_broken"), "{}", ran.err);
    ran.refused(&["`max`", "from 0 to 100", "101"]);
}

#[test]
fn outside_tuning_an_agent_has_its_starting_values() {
    let folder = hill(20, "{x: {start: 0, min: 0, max: 1}}");
    assert_has(&folder.arena("check t.yaml").ok().out, &["hill+"]);
    // Its default says that x is a fraction, although no value has a point.
    assert!(tuned(&folder, "")["tuned"]["x"].is_f64());
    let agents = "[{plugin: hill.so, tune: {x: {start: -1, min: -1, max: 1}}}, random]";
    let report = folder.run(&format!("{{game: connect4, games_per_match: 20, agents: {agents}}}"));
    assert_eq!(report["events"][0]["matches"][0]["losses"], 20);
}

#[test]
fn slips_are_refused_with_their_remedy() {
    let folder = hill(20, BOTH);
    let x = "tune: {x: {start: 0.5, min: 0, max: 1}}";
    for (event, agent, words) in [
        ("budget: 20", "name: a", &["no agent has `tune`"][..]),
        ("seed: 1", x, &["`budget`"]),
        ("budget: 20\npaired: false", x, &["pairs"]),
        ("budget: 20", "tune: {x: {min: 0, max: 1}}", &["line 3", "needs `start`"]),
        ("budget: 20", "tune: {x: {start: 2, min: 0, max: 1}}", &["from 0 to 1"]),
        ("budget: 20", "tune: {x: {start: 1, min: 1, max: 1}}", &["below its `max`"]),
        ("budget: 20", "tune: {x: {start: a, min: 0, max: 1}}", &["a number"]),
        ("budget: 20", "tune: {x: {start: 1, min: 0, max: 1, c_end: 0}}", &["`c_end` above 0"]),
        ("budget: 20", "tune: {x: {start: 1, min: 0, max: 1, rend: 1}}", &["`r_end`?"]),
        ("budget: 20", "tune: {x: {start: 0.5, min: 0, max: 1, whole: true}}", &["point"]),
        ("budget: 20", "tune: {y: {start: 1, min: 0, max: 1}}", &["no setting `y`"]),
        ("budget: 20", "tune: {n: {start: 1, min: -1, max: 9}}", &["`min`", "n is a count"]),
        ("budget: 20", &format!("vary: {{n: [1, 2]}}, {x}"), &["`vary`"]),
        ("budget: 20", &format!("learn: true, {x}"), &["doesn't learn"]),
        ("budget: 20", &format!("{x}}}, {{plugin: hill.so, {x}"), &["a second agent"]),
    ] {
        let agents = format!("agents: [{{plugin: hill.so, {agent}}}]");
        folder.write("t.yaml", format!("game: connect4\n{event}\n{agents}"));
        folder.arena("tune t.yaml").refused(words);
    }
}
