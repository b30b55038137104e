//! The script protocol, and libraries in a process of their own.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use super::Form::{BareScript, Library, Script};
use super::{SCRIPT, assert_no_forfeits, gauntlet, log, matches, rogue, run, with};
use crate::support::{Folder, checkout, has_python};

/// The messages that a script was sent, from its dialogue.
fn sent(folder: &Folder, agent: &Value) -> Vec<Value> {
    let log = log(folder, agent);
    let lines = log.lines().filter_map(|line| line.split_once("] > "));
    lines.map(|(_, message)| serde_json::from_str(message).unwrap()).collect()
}

fn block(page: &str, language: &str) -> String {
    let page = fs::read_to_string(checkout().join("docs").join(page)).unwrap();
    page.split(&format!("```{language}\n")).nth(1).unwrap().split("```").next().unwrap().to_owned()
}

#[test]
fn the_messages_are_as_documented() {
    let (folder, agent) = (Folder::new(), rogue(BareScript, "none", "move"));
    let settings = json!({"game": "durak", "time": {"base": "60s", "increment": "1s"}});
    let tournament = with(gauntlet(std::slice::from_ref(&agent)), settings);
    let report = run(&folder, &tournament, "--log-dialogue --jobs 1").json();
    let sent = sent(&folder, &agent);
    let of_type = |kind| sent.iter().filter(|it| it["type"] == kind).collect::<Vec<_>>();
    let hello = json!({"type": "hello", "protocol": 1, "game": "durak", "game_options": {},
        "params": agent["params"], "state_dir": null});
    assert_eq!(sent[0], hello);
    let starts = of_type("start");
    assert_eq!(starts.iter().flat_map(|start| start["seat"].as_u64()).sum::<u64>(), 1);
    assert!(starts.iter().all(|start| start["position"].is_null() && start["learn"] == false));
    let turn = of_type("turn")[0];
    assert_eq!([&turn["time_ms"], &turn["increment_ms"]], [60_000, 1000]);
    assert!(turn["view"]["hand"].is_array() && turn["legal"][0].is_string());
    let ends = of_type("end");
    let moves: usize = ends.iter().map(|end| end["moves"].as_array().unwrap().len()).sum();
    assert_eq!(matches(&report)[0]["moves"], moves);
    let losses = ends.iter().filter(|end| end["result"] == "loss").count();
    assert_eq!(matches(&report)[0]["wins"], losses);
}

#[test]
fn replies_may_end_in_crlf_come_in_pieces_and_follow_a_huge_line() {
    let tournament = gauntlet(&[rogue(Script, "stutter", "move")]);
    assert_no_forfeits(&run(&Folder::new(), &tournament, "").json());
}

#[test]
fn starting_and_learning_are_off_the_clock() {
    let slow = json!({"params": {"target": "900"}, "time": {"move": "600ms"}, "learn": true});
    let agents = [(BareScript, "create"), (Script, "start"), (Script, "end"), (Library, "start")]
        .map(|(form, when)| with(rogue(form, "dawdle", when), slow.clone()));
    let tournament = with(gauntlet(&agents), json!({"isolation": "process"}));
    assert_no_forfeits(&run(&Folder::new(), &tournament, "--jobs 4").json());
}

#[test]
fn half_the_time_is_safe_while_every_core_is_busy() {
    let jobs = std::thread::available_parallelism().unwrap().get() + 1;
    let busy = |number| {
        let agent = json!({"name": format!("busy-{number}"), "params": {"target": "400"}});
        with(rogue([Library, Script][number % 2], "spin", "move"), agent)
    };
    let settings = json!({"time": {"move": "800ms"}, "adjudicate": {"max_moves": 1}});
    let tournament = with(gauntlet(&Vec::from_iter((0..jobs).map(busy))), settings);
    let ran = run(&Folder::new(), &tournament, &format!("--jobs {jobs}"));
    assert!(ran.err.contains("core"), "{}", ran.err);
    assert_no_forfeits(&ran.json());
}

#[test]
fn the_named_file_runs_wherever_the_run_starts() {
    let folder = Folder::new();
    for (name, text) in
        [("my bot", format!("exec '{}'", SCRIPT.display())), ("my", "exit 7".into())]
    {
        let path = folder.write(&format!("league/bots/{name}"), format!("#!/bin/sh\n{text}\n"));
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    }
    let agents = [("list", json!(["bots/my bot"])), ("text", json!("'bots/my bot'"))]
        .map(|(name, command)| json!({"name": name, "command": command}));
    folder.write("league/t.yaml", gauntlet(&agents).to_string());
    assert_no_forfeits(&folder.arena("run league/t.yaml --format json").json());
}

#[test]
fn a_program_that_cannot_run_is_refused_with_the_remedy() {
    let folder = Folder::new();
    folder.write("plain.sh", "#!/bin/sh\n");
    let dos = folder.write("dos.sh", "#!/bin/sh\r\n");
    fs::set_permissions(dos, fs::Permissions::from_mode(0o755)).unwrap();
    for (command, words) in
        [("./absent", "not found"), ("./plain.sh", "chmod +x"), ("./dos.sh", "CRLF")]
    {
        let agent = json!({"name": "bot", "command": command});
        run(&folder, &gauntlet(&[agent]), "").refused(&["bot", words]);
    }
}

#[test]
fn a_library_plays_the_same_games_at_every_isolation() {
    let levels = ["worker", "process", "sandbox"].into_iter();
    let levels: Vec<_> = levels.filter(|&it| it != "sandbox" || super::sandbox::works()).collect();
    for game in ["durak", "go:size=5", "xiangqi"] {
        let searcher = json!({"plugin": "mcts", "params": {"simulations": 4}});
        let play = |&isolation: &&str| {
            let folder = Folder::new();
            let settings = json!({"game": game, "isolation": isolation,
                "openings": {"random_moves": 3}, "adjudicate": {"max_moves": 40}});
            run(&folder, &with(gauntlet(std::slice::from_ref(&searcher)), settings), "").ok();
            let games = folder.arena("export results/t --format jsonl").ok().out;
            let moves = |line| serde_json::from_str::<Value>(line).unwrap()["moves"].take();
            games.lines().map(moves).collect::<Vec<_>>()
        };
        let games: Vec<_> = levels.iter().map(play).collect();
        assert!(games[0][1].as_array().unwrap().len() > 3);
        assert!(games.iter().all(|played| *played == games[0]), "{game}: {games:?}");
    }
}

#[test]
fn the_documented_script_plays() {
    if has_python() {
        let folder = Folder::new();
        folder.write("bot.py", block("protocol.md", "python"));
        assert_no_forfeits(&folder.run(&block("protocol.md", "yaml")));
    }
}

#[test]
fn a_script_without_features_learns_by_writing_when_its_input_ends() {
    let folder = Folder::new();
    let script = r#"read -r hello; state=${hello##*'"state_dir":"'}; file=${state%'"}'}/heard
        heard=$(cat "$file" 2>/dev/null || echo 0); echo '{"type": "ready"}'
        while read -r line; do case $line in
            *'"type":"turn"'*) legal=${line##*'"legal":['}; echo "{\"move\": ${legal%%[],]*}}";;
            *'"type":"end"'*) heard=$((heard + 1));;
        esac; done; sleep 0.4; echo $heard > "$file""#;
    let agent = json!({"name": "bot", "command": ["sh", "-c", script], "state": "learned",
        "train": {"games": 6, "against": "self"}});
    assert_no_forfeits(&run(&folder, &gauntlet(&[agent]), "").json());
    assert_eq!(fs::read_to_string(folder.path("learned/heard")).unwrap(), "12\n");
}
