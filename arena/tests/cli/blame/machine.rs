//! Kills, pauses, low limits and a moved folder cost no agent a game.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

use rustix::process::{Resource, Rlimit, Signal, getuid, setrlimit};
use serde_json::{Value, json};

use super::live::{Live, Member, pause, stored};
use super::{aimed, assert_same, games, league, levels, library, notes, once};
use crate::outside::Form::{BareScript, Library, Script};
use crate::outside::{assert_no_forfeits, forfeited, gauntlet, rogue, run, with};
use crate::support::{Folder, Ran, assert_has};

/// A match of a library and a script, which goes on until it is stopped.
fn endless(folder: &Folder, level: &str) -> Value {
    let agents = [
        library(folder, "naps", &["ON_MOVE=usleep(2000)"]),
        aimed(rogue(BareScript, "dawdle", "move"), 2),
        json!("random"),
    ];
    with(league(&agents, 1_000_000), json!({"isolation": level, "time": {"move": "500ms"}}))
}

#[track_caller]
fn assert_nobody_is_charged(folder: &Folder, results: &str) {
    if !stored(&folder.path(results)).is_empty() {
        assert_no_forfeits(&folder.arena(&format!("report {results} --format json")).json());
    }
}

#[test]
fn a_moved_folder_stops_the_run_at_every_level() {
    for level in levels() {
        let folder = Folder::new();
        // At a game with hidden cards, the sandbox starts a new process for each game.
        let tournament = with(endless(&folder, level), json!({"game": "durak"}));
        let mut live = Live::start(&folder, &tournament, "--jobs 2");
        assert!(live.wait_for_progress());
        fs::rename(folder.path("results/t"), folder.path("moved")).unwrap();
        let ran = live.finish();
        assert!(ran.code == Some(1) && ran.err.contains("moved"), "{level}: {ran:?}");
        assert!(!games(&folder, "moved").is_empty());
        assert_nobody_is_charged(&folder, "moved");
    }
}

#[test]
fn a_pause_longer_than_the_clock_costs_no_game() {
    let parts: [fn(&Member) -> bool; 3] = [|_| true, Member::is_agent, |one| one.depth == 2];
    for level in levels() {
        let folder = Folder::new();
        let mut live = Live::start(&folder, &endless(&folder, level), "--jobs 3");
        for is_paused in parts {
            assert!(live.wait_for_progress());
            let members: Vec<Member> = live.family().into_iter().filter(is_paused).collect();
            pause(&members, Duration::from_millis(900));
        }
        assert!(live.wait_for_progress() && live.wait_for_progress());
        drop(live);
        assert_nobody_is_charged(&folder, "results/t");
    }
}

#[test]
fn a_batch_system_may_signal_the_children_first() {
    for (level, signal) in [("worker", Signal::TERM), ("process", Signal::KILL)] {
        let folder = Folder::new();
        let mut live = Live::start(&folder, &endless(&folder, level), "--jobs 2");
        assert!(live.wait_for_progress());
        for member in live.family().iter().rev() {
            member.signal(signal);
            std::thread::sleep(Duration::from_millis(20));
        }
        live.finish();
        assert_nobody_is_charged(&folder, "results/t");
    }
}

#[test]
fn a_game_whose_agent_is_killed_is_played_again_and_counted() {
    for form in [Library, Script, BareScript] {
        for signal in [libc::SIGKILL, libc::SIGTERM] {
            let folder = Folder::new();
            let agent = once(&folder, aimed(rogue(form, "raise", "move"), signal));
            let tournament = league(&[json!("random"), agent], 6);
            let ran = run(
                &folder,
                &with(tournament.clone(), json!({"isolation": "process"})),
                "--jobs 1",
            );
            assert_has(&ran.err, &["was killed by SIG", "played again"]);
            assert_has(&notes(&ran.json()), &["1 game was played again"]);
            run(&folder, &tournament, "--out quiet").ok();
            assert_same(&games(&folder, "results/t"), &games(&folder, "quiet"), "killed");
        }
    }
}

#[test]
fn an_agent_that_always_kills_itself_is_charged_in_the_end() {
    let killer = |form, when| aimed(rogue(form, "raise", when), libc::SIGKILL);
    let learner = |form, when| with(killer(form, when), json!({"learn": true}));
    let agents = [
        killer(Library, "move"),
        killer(BareScript, "start"),
        learner(Script, "move"),
        learner(Library, "save"),
    ];
    let report = run(&Folder::new(), &gauntlet(&agents), "").json();
    for agent in &agents {
        forfeited(&report, agent, "crash", "was killed by SIGKILL");
    }
}

/// Runs an agent that needs `deed` under each of `limits`. Each run must play all its games or stop
/// with status 1, and some must do each.
fn assert_limits_charge_nobody(resource: Resource, deed: &str, limits: &[u64], remedy: &str) {
    let mut stops = Vec::new();
    for &limit in limits {
        let folder = Folder::new();
        let mut agent = aimed(rogue(Script, deed, "move"), "written");
        fs::copy(agent["command"][0].as_str().unwrap(), folder.path("rogue")).unwrap();
        agent["command"][0] = json!("./rogue");
        let tournament = gauntlet(&[agent, library(&folder, "plain", &[])]);
        folder.write("t.yaml", tournament.to_string());
        let ran = run_limited(&folder, resource, limit);
        match ran.code {
            Some(0) => assert_eq!(games(&folder, "results/t").len(), 4),
            Some(1) => stops.push(ran.err),
            _ => panic!("with a limit of {limit}: {ran:?}"),
        }
        assert_nobody_is_charged(&folder, "results/t");
    }
    assert!(stops.iter().any(|error| error.contains(remedy)), "{stops:#?}");
    assert!(stops.len() < limits.len(), "{stops:#?}");
}

fn run_limited(folder: &Folder, resource: Resource, limit: u64) -> Ran {
    let mut command = folder.command("run t.yaml --jobs 2");
    if resource == Resource::Nproc && getuid().is_root() {
        // Root has no such limit. The other user may have no way to the build.
        let mut copy = Command::new("cp");
        Ran::from(copy.arg(command.get_program()).arg(folder.path("")).output().unwrap()).ok();
        fs::set_permissions(folder.path(""), Permissions::from_mode(0o777)).unwrap();
        let arguments: Vec<_> = command.get_args().map(ToOwned::to_owned).collect();
        command = Command::new(folder.path("arena"));
        command.args(arguments).current_dir(folder.path("")).uid(61_234);
    }
    let most = rustix::process::getrlimit(resource).maximum.map_or(limit, |hard| hard.min(limit));
    let limit = Rlimit { current: Some(most), maximum: Some(most) };
    // SAFETY: the closure makes one system call.
    unsafe { command.pre_exec(move || Ok(setrlimit(resource, limit)?)) }.output().unwrap().into()
}

#[test]
fn a_low_limit_on_processes_stops_the_run() {
    let limits = [1, 2, 3, 5, 7, 8, 9, 10, 1 << 20];
    assert_limits_charge_nobody(Resource::Nproc, "run-helper", &limits, "ulimit -u");
}

#[test]
fn a_low_limit_on_open_files_stops_the_run() {
    let limits = [8, 12, 14, 16, 18, 20, 22, 26, 256];
    assert_limits_charge_nobody(Resource::Nofile, "open-files", &limits, "ulimit -n");
}

#[test]
fn a_low_limit_on_file_size_stops_the_run() {
    let limits = [1 << 10, 100 << 10, 1900 << 10, 15 << 20, 1 << 28];
    assert_limits_charge_nobody(Resource::Fsize, "write-file", &limits, "ulimit -f");
}

#[test]
fn a_limit_on_memory_below_the_tournaments_stops_the_run() {
    assert_limits_charge_nobody(Resource::As, "reserve", &[900 << 20, 1 << 40], "ulimit -v");
    assert_limits_charge_nobody(Resource::Data, "reserve", &[900 << 20, 1 << 40], "ulimit -d");
}

#[test]
fn an_agent_that_is_always_killed_under_a_limit_on_processor_time_stops_the_run() {
    let folder = Folder::new();
    // It sends itself the limit's signal, which saves a minute of spinning.
    let agent = aimed(rogue(Script, "raise", "move"), libc::SIGXCPU);
    folder.write("t.yaml", gauntlet(&[agent]).to_string());
    let ran = run_limited(&folder, Resource::Cpu, 600);
    assert!(ran.code == Some(1) && ran.err.contains("ulimit -t"), "{ran:?}");
    assert_nobody_is_charged(&folder, "results/t");
}
