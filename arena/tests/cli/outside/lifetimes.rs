//! No process outlives the arena.

use std::fs;
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use super::Form::{BareScript, Library};
use super::{assert_no_forfeits, gauntlet, rogue, run, with};
use crate::support::Folder;

/// Well short of the minute for which the rogue lingers.
const PATIENCE: Duration = Duration::from_secs(25);

#[track_caller]
fn wait_until(holds: impl Fn() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_millis(20));
    }
}

fn listed(folder: &Folder) -> Vec<String> {
    fs::read_to_string(folder.path("pids")).unwrap_or_default().lines().map(Into::into).collect()
}

fn all_are_gone(folder: &Folder) -> bool {
    listed(folder).iter().all(|pid| !Path::new("/proc").join(pid).exists())
}

fn lingering(folder: &Folder, agent: Value) -> Value {
    let agent = with(agent, json!({"params": {"target": folder.path("pids")}}));
    with(gauntlet(&[agent]), json!({"time": {"move": "60s"}}))
}

#[test]
fn an_agent_and_its_child_go_with_an_arena_that_is_interrupted_or_killed() {
    for form in [Library, BareScript] {
        for (signal, code) in [(Signal::INT, Some(130)), (Signal::KILL, None)] {
            let folder = Folder::new();
            folder.write("t.yaml", lingering(&folder, rogue(form, "linger", "move")).to_string());
            let mut command = folder.command("run t.yaml");
            let mut arena = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
            wait_until(|| listed(&folder).len() >= 2);
            assert!(!all_are_gone(&folder));
            let signalled = Instant::now();
            kill_process(Pid::from_child(&arena), signal).unwrap();
            assert_eq!(arena.wait().unwrap().code(), code);
            wait_until(|| all_are_gone(&folder));
            assert!(signalled.elapsed() < PATIENCE, "it waited for the move");
            let report = folder.arena("report results/t --format json").json();
            assert_eq!(report["events"][0]["matches"][0]["games"], 0);
        }
    }
}

#[test]
fn an_agent_that_ignores_the_end_of_its_input_is_gone_when_the_run_ends() {
    let folder = Folder::new();
    let tournament = lingering(&folder, rogue(BareScript, "linger", "quit"));
    assert_no_forfeits(&run(&folder, &tournament, "").json());
    assert!(!listed(&folder).is_empty() && all_are_gone(&folder));
}
