//! Each guard of the sandbox, against an agent that tries it on what the test has made. The same
//! agent must succeed at `isolation: process`, or the test would show nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::net::{TcpListener, UdpSocket};
use std::os::fd::AsRawFd;
use std::os::unix::fs::symlink;
use std::os::unix::net::UnixDatagram;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
use serde_json::{Value, json};

use super::Form::{self, BareScript, Library, Script};
use super::{SCRIPT, assert_no_forfeits, forfeited, gauntlet, log, rogue, run, with};
use crate::support::{Folder, Ran, has_python, skip};

pub fn works() -> bool {
    static REFUSAL: LazyLock<Option<String>> = LazyLock::new(|| {
        let folder = Folder::new();
        folder.write("t.yaml", "{game: tictactoe, isolation: sandbox, agents: [random, minimax]}");
        Some(folder.arena("check t.yaml").err).filter(|err| err.contains("does not offer"))
    });
    REFUSAL.as_ref().inspect(|why| skip(why)).is_none()
}

fn attempt(form: Form, deed: &str, target: impl ToString) -> Value {
    let target = target.to_string();
    let label = target.rsplit('/').next().unwrap();
    let name = format!("{form:?}-{deed}-{label}");
    with(rogue(form, deed, "move"), json!({"name": name, "params": {"target": target}}))
}

/// What an agent's attempts came to: "succeeded", "blocked", or both.
fn outcome(folder: &Folder, agent: &Value) -> String {
    let log = log(folder, agent);
    Vec::from_iter(log.lines().collect::<BTreeSet<_>>()).join(" ")
}

fn outcomes(folder: &Folder, tournament: &Value, isolation: &str) -> Vec<(Value, String)> {
    let tournament = with(tournament.clone(), json!({"isolation": isolation}));
    let _ = std::fs::remove_dir_all(folder.path("results/t/logs"));
    assert_no_forfeits(&run(folder, &tournament, "--fresh").json());
    let agents = &tournament["agents"].as_array().unwrap()[1..];
    agents.iter().map(|agent| (agent["name"].clone(), outcome(folder, agent))).collect()
}

#[track_caller]
fn assert_only_the_sandbox_blocks(folder: &Folder, tournament: &Value) {
    for (name, outcome) in outcomes(folder, tournament, "sandbox") {
        assert_eq!(outcome, "blocked", "{name}");
    }
    for (name, outcome) in outcomes(folder, tournament, "process") {
        assert!(outcome.contains("succeeded"), "{name} shows nothing: {outcome}");
    }
}

fn in_both_forms(attempts: &[(&str, String)]) -> Vec<Value> {
    let both =
        |(deed, target): &(&str, String)| [Library, Script].map(|form| attempt(form, deed, target));
    attempts.iter().flat_map(both).collect()
}

#[test]
fn files_outside_its_own_are_out_of_reach() {
    if !works() {
        return;
    }
    let folder = Folder::new();
    folder.write("marks.txt", "private");
    let path = |name| folder.path(name).display().to_string();
    let mut agents = in_both_forms(&[
        ("read", path("t.yaml")),
        ("read", path("marks.txt")),
        ("write", path("new.txt")),
        ("truncate", path("marks.txt")),
        ("chmod", path("marks.txt")),
        ("touch", path("marks.txt")),
    ]);
    agents.push(with(attempt(Script, "link", path("marks.txt")), json!({"learn": true})));
    assert_only_the_sandbox_blocks(&folder, &gauntlet(&agents));
}

#[test]
fn a_file_grows_to_a_gibibyte_and_no_further() {
    if !works() {
        return;
    }
    let growing_to =
        |bytes: u64| gauntlet(&[with(attempt(Script, "grow", bytes), json!({"learn": true}))]);
    let folder = Folder::new();
    assert_eq!(outcomes(&folder, &growing_to(1 << 30), "sandbox")[0].1, "succeeded");
    assert_only_the_sandbox_blocks(&folder, &growing_to((1 << 30) + 1));
}

#[test]
fn what_is_private_is_carved_out_of_a_folder_that_it_may_read() {
    if !works() {
        return;
    }
    let folder = Folder::new();
    folder.write("rival/book.txt", "e4");
    let path = |name| folder.path(name).display().to_string();
    let store = folder.path("results/t/results.sqlite");
    let targets = [path("t.yaml"), store.display().to_string(), path("rival/book.txt")];
    let mut agents = Vec::from(targets.map(|target| attempt(Script, "read", target)));
    agents.iter_mut().for_each(|agent| agent["read"] = json!(["."]));
    agents.push(with(attempt(Script, "write", path("rival/own.txt")), json!({"dir": "rival"})));
    assert_only_the_sandbox_blocks(&folder, &gauntlet(&agents));
}

#[test]
fn its_own_files_state_and_scratch_are_within_reach() {
    if !works() {
        return;
    }
    let folder = Folder::new();
    let [own, shared] = ["mine/own.txt", "data/shared.txt"].map(|name| folder.write(name, "text"));
    let agents = [Library, Script].map(|form| {
        [
            with(attempt(form, "read", own.display()), json!({"dir": "mine"})),
            with(attempt(form, "read", shared.display()), json!({"read": ["."]})),
            with(attempt(form, "write-state", "-"), json!({"learn": true})),
            attempt(form, "write-scratch", "-"),
        ]
    });
    for (name, outcome) in outcomes(&folder, &gauntlet(agents.as_flattened()), "sandbox") {
        assert_eq!(outcome, "succeeded", "{name}");
    }
}

#[test]
fn a_python_script_plays_and_needs_a_dir_for_its_modules() {
    if !works() || !has_python() {
        return;
    }
    let folder = Folder::new();
    folder.write("bot.py", "import arena_agent, tactics\narena_agent.run(tactics.choose)");
    folder.write("tactics.py", "def choose(turn): return turn.legal[0]");
    let tournament = |more| {
        let agent = with(json!({"name": "bot", "command": ["python3", "bot.py"]}), more);
        with(gauntlet(&[agent]), json!({"isolation": "sandbox"}))
    };
    run(&folder, &tournament(json!({})), "").refused(&["No module named 'tactics'", "`dir`"]);
    assert_no_forfeits(&run(&folder, &tournament(json!({"dir": "."})), "").json());
}

#[test]
fn a_rivals_interpreter_is_no_secret() {
    if !works() {
        return;
    }
    let rival = json!({"name": "rival", "command": ["/usr/bin/env", *SCRIPT]});
    let reader = attempt(Script, "read", "/usr/bin/env");
    let found = outcomes(&Folder::new(), &gauntlet(&[reader, rival]), "sandbox");
    assert_eq!(found[0].1, "succeeded");
}

#[test]
fn its_own_command_and_links_cannot_widen_the_sandbox() {
    if !works() {
        return;
    }
    let folder = Folder::new();
    let marks = folder.write("teacher/marks.txt", "private");
    std::fs::create_dir_all(folder.path("eve/bin")).unwrap();
    symlink(&*SCRIPT, folder.path("eve/bin/bot")).unwrap();
    symlink(folder.path("teacher"), folder.path("eve/lib")).unwrap();
    let submitted = json!({"dir": "eve", "command": ["bin/bot", "", marks, "lib"]});
    let agent = with(attempt(BareScript, "read", marks.display()), submitted);
    assert_only_the_sandbox_blocks(&folder, &gauntlet(&[agent]));
}

#[test]
fn there_is_no_network() {
    if !works() {
        return;
    }
    let folder = Folder::new();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let _unix = UnixDatagram::bind(folder.path("socket")).unwrap();
    let agents = [
        attempt(Library, "tcp", tcp.local_addr().unwrap().port()),
        attempt(Script, "udp", udp.local_addr().unwrap().port()),
        attempt(Script, "unix", folder.path("socket").display()),
    ];
    assert_only_the_sandbox_blocks(&folder, &gauntlet(&agents));
}

#[test]
fn other_processes_are_out_of_reach() {
    if !works() {
        return;
    }
    // It ends with its input, should the test fail.
    let mut bystander = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
    let pid = bystander.id().to_string();
    let mut agents = in_both_forms(&[
        ("signal", pid.clone()),
        ("limit", pid.clone()),
        ("read", format!("/proc/{pid}/cmdline")),
        ("variable", "ARENA".into()),
    ]);
    let may_trace = std::fs::read_to_string("/proc/sys/kernel/yama/ptrace_scope")
        .map_or(true, |scope| scope.trim() == "0");
    agents.extend(may_trace.then(|| attempt(Script, "trace", &pid)));
    assert_only_the_sandbox_blocks(&Folder::new(), &gauntlet(&agents));
    bystander.kill().and_then(|()| bystander.wait()).unwrap();
}

#[test]
fn a_descriptor_that_the_arena_inherited_stays_outside() {
    if !works() {
        return;
    }
    let (folder, agent) = (Folder::new(), attempt(Script, "descriptor", 77));
    let marks = std::fs::File::open(folder.write("marks.txt", "private")).unwrap();
    for (isolation, expected) in [("sandbox", "blocked"), ("process", "blocked succeeded")] {
        let settings = json!({"isolation": isolation});
        folder.write("t.yaml", with(gauntlet(std::slice::from_ref(&agent)), settings).to_string());
        let (mut command, fd) = (folder.command("run t.yaml"), marks.as_raw_fd());
        // SAFETY: `dup2` may be called between fork and exec.
        unsafe { command.pre_exec(move || Ok(_ = libc::dup2(fd, 77))) };
        Ran::from(command.output().unwrap()).ok();
        assert_eq!(outcome(&folder, &agent), expected);
    }
}

#[test]
fn it_cannot_think_on_its_opponents_time() {
    if !works() {
        return;
    }
    let slow = with(rogue(Script, "dawdle", "move"), json!({"params": {"target": "150"}}));
    let tournament =
        with(gauntlet(&[]), json!({"agents": [slow, attempt(Library, "ponder", "-")]}));
    assert_only_the_sandbox_blocks(&Folder::new(), &tournament);
    let ways_round = ["wake", "leave-group"].map(|deed| attempt(Script, deed, "-"));
    assert_only_the_sandbox_blocks(&Folder::new(), &gauntlet(&ways_round));
}

#[test]
fn a_frozen_agent_brings_no_memory_to_a_deal_that_it_meets_again() {
    if !works() {
        return;
    }
    let folder = Folder::new();
    let agents =
        [(Library, "library"), (BareScript, "script"), (Library, "learner")].map(|(form, name)| {
            let agent = json!({"name": name, "state": name, "learn": name == "learner"});
            with(rogue(form, "remember", "start"), agent)
        });
    let tournament = with(gauntlet(&agents), json!({"game": "durak", "games_per_match": 2}));
    let found = outcomes(&folder, &tournament, "sandbox").into_iter().map(|(_, outcome)| outcome);
    assert_eq!(found.collect::<Vec<_>>(), ["blocked", "blocked", "blocked succeeded"]);
}

#[test]
fn memory_and_processes_are_capped() {
    if !works() {
        return;
    }
    let (hog, breeder) = (rogue(Library, "hog", "move"), rogue(Script, "breed", "move"));
    for (agent, memory, words) in
        [(hog, "48MiB", "too much memory"), (breeder, "2GiB", "too many processes")]
    {
        let settings = json!({"isolation": "sandbox", "memory": memory});
        let tournament = with(gauntlet(std::slice::from_ref(&agent)), settings);
        assert_eq!(
            forfeited(&run(&Folder::new(), &tournament, "").json(), &agent, "memory", words),
            2
        );
    }
}

#[test]
fn a_kernel_that_cannot_enforce_it_is_refused() {
    if !works() {
        return;
    }
    let folder = Folder::new();
    let agents = [attempt(Script, "write", folder.path("ran").display())];
    let settings = json!({"isolation": "sandbox", "on_broken": "skip"});
    folder.write("t.yaml", with(gauntlet(&agents), settings).to_string());
    for (call, name) in
        [(libc::SYS_landlock_create_ruleset, "Landlock"), (libc::SYS_seccomp, "seccomp")]
    {
        let (calls, lacking) = (BTreeMap::from([(call, Vec::new())]), libc::ENOSYS as u32);
        let arch = std::env::consts::ARCH.try_into().unwrap();
        let filter =
            SeccompFilter::new(calls, SeccompAction::Allow, SeccompAction::Errno(lacking), arch);
        let filter = BpfProgram::try_from(filter.unwrap()).unwrap();
        let mut command = folder.command("run t.yaml");
        // SAFETY: applying a filter makes two system calls, and nothing else.
        unsafe {
            command
                .pre_exec(move || seccompiler::apply_filter(&filter).map_err(std::io::Error::other))
        };
        Ran::from(command.output().unwrap()).refused(&[name, "isolation: process"]);
        assert!(!folder.path("ran").exists());
    }
}
