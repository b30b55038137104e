//! What a run leaves when it is told to end.

use std::io::Read;
use std::process::{Child, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use super::{run_until, slow_folder};
use crate::support::{Folder, Ran};

fn signal_until_it_ends(run: &mut Child, signal: Signal) {
    while run.try_wait().unwrap().is_none() {
        kill_process(Pid::from_child(run), signal).unwrap();
        std::thread::sleep(Duration::from_millis(1));
    }
}

#[test]
fn however_often_it_is_told_to_end_it_leaves_the_tables_and_the_page() {
    for signal in [Signal::TERM, Signal::HUP] {
        let folder = slow_folder();
        let mut run = run_until(&folder, 20);
        kill_process(Pid::from_child(&run), Signal::TERM).unwrap();
        signal_until_it_ends(&mut run, signal);
        let ran = Ran::from(run.wait_with_output().unwrap());
        assert_eq!(ran.code, Some(130), "{}", ran.err);
        assert!(ran.out.contains("standings") && ran.err.contains("Played "), "{ran:?}");
        assert!(folder.path("results/t/report.html").exists());
    }
}

/// A run that is stuck in printing more than a pipe holds.
fn printing(folder: &Folder) -> Child {
    let agents: Vec<_> = (0..16).map(|n| format!("{{name: r{n}, plugin: random}}")).collect();
    let file = format!("game: tictactoe\ngames_per_match: 2\nagents: [{}]", agents.join(", "));
    folder.write("t.yaml", file);
    let mut command = folder.command("run t.yaml --format json");
    let mut run = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    run.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    run
}

#[test]
fn the_report_is_finished_first_unless_a_person_insists() {
    let folder = Folder::new();
    let run = printing(&folder);
    kill_process(Pid::from_child(&run), Signal::TERM).unwrap();
    let ran = Ran::from(run.wait_with_output().unwrap()).ok();
    assert!(serde_json::from_str::<serde_json::Value>(&format!("{{{}", ran.out)).is_ok());

    let mut run = printing(&folder);
    signal_until_it_ends(&mut run, Signal::INT);
    assert_eq!(run.wait().unwrap().code(), Some(130));
}
