//! `each` enters a class, and no submission can spoil the file or reach beyond its folder.

use std::collections::BTreeMap;
use std::os::unix::fs::symlink;

use arena::settings::{AgentSettings, Entry, Program, Protocol};
use serde_json::json;

use super::command;
use crate::support::Folder;

type Class = BTreeMap<String, Result<AgentSettings, String>>;

/// A folder whose own name is no valid pattern, with `files` under `in/`.
fn folder_with(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    files.iter().for_each(|(name, text)| drop(folder.write(&format!("[x/in/{name}"), text)));
    folder
}

#[track_caller]
fn class(folder: &Folder, keys: &str) -> Class {
    let file = folder.write("[x/t.yaml", format!("game: go\nagents: [{{{keys}}}]"));
    let named = |entry| match entry {
        Entry::Agent { agent, found: true, .. } => (agent.name.clone().unwrap(), Ok(*agent)),
        Entry::Broken { name, reason, .. } => (name, Err(reason)),
        other => panic!("{other:?} was not found by `each`"),
    };
    arena::file::load(&file).unwrap().events.remove(0).entries.into_iter().map(named).collect()
}

/// Each agent's library or command, or why it is broken.
fn summary(class: &Class) -> Vec<String> {
    let runs = |agent: &AgentSettings| match &agent.program {
        Program::Plugin(name) => name.clone(),
        Program::Library(path) => path.file_name().unwrap().to_string_lossy().into_owned(),
        Program::Command(command) => command.argv.join(" "),
    };
    let line = |(name, agent): (&String, &Result<_, String>)| {
        format!("{name}: {}", agent.as_ref().map_or_else(String::clone, runs))
    };
    class.iter().map(line).collect()
}

#[test]
fn every_kind_of_submission_is_named_after_its_file_or_folder() {
    let folder = folder_with(&[
        ("libada.so", ""),
        ("bo b.py", ""),
        ("cy.v2/libbot.so", ""),
        ("cy.v2/bot.c", ""),
        ("di/player.py", "import math, cards as c\nfrom search import best"),
        ("di/cards.py", ""),
        ("di/search.py", ""),
        ("di/test_player.py", "import player"),
        ("ed/agent.py", ""),
        ("ed/arena_agent.py", ""),
        ("ed/train.py", "import agent"),
        ("flo/agent.yaml", "\u{feff}name: other\r\ncommand: java -cp . Bot\r\n"),
        ("gus/target/release/libgus.so", ""),
        ("hal/one.py", ""),
        ("hal/two.py", ""),
        ("ivy/Bot.java", ""),
        ("jo.zip", ""),
        ("kim/agent.yaml", "plugin: mcts\nprams: {}"),
        ("李/agent.yml", "plugin: mcts"),
        (".DS_Store", ""),
        ("__MACOSX/x", ""),
        ("arena_agent.py", ""),
    ]);
    let class = class(&folder, "each: in/*");
    let expected = [
        "ada: libada.so",
        "bo b: python3 ./bo b.py",
        "cy.v2: libbot.so",
        "di: python3 ./player.py",
        "ed: python3 ./agent.py",
        "flo: java -cp . Bot",
        "gus: libgus.so",
        "hal: it could run any of one.py, two.py. Name one in an agent.yaml",
        "ivy: it has nothing to run: no library (.so), no .py file and no agent.yaml. \
         Build the library, or give the `command` in an agent.yaml",
        "jo.zip: it is not a library (.so), a .py file or a folder",
        "kim: agent.yaml, line 2: unknown key `prams`. Did you mean `params`?",
        "李: mcts",
    ];
    assert_eq!(summary(&class), expected);
    let flo = class["flo"].as_ref().unwrap();
    assert_eq!(flo.dir, Some(folder.path("[x/in/flo").canonicalize().unwrap()));
    assert_eq!(flo.dir.as_ref(), Some(&command(flo).cwd));
    assert_eq!(class["bo b"].as_ref().unwrap().dir, None, "a lone file doesn't own the class");
}

#[test]
fn names_follow_the_wildcard_and_never_clash() {
    let folder = folder_with(&[("a/bot.py", ""), ("b/bot.py", ""), ("a.py", "")]);
    let names =
        |pattern| class(&folder, &format!("each: {pattern}")).into_keys().collect::<Vec<_>>();
    assert_eq!(names("in/*/bot.py"), ["a", "b"]);
    assert_eq!(names("in/*/*.py"), ["a/bot.py", "b/bot.py"]);
    assert_eq!(names("in/*"), ["a", "a.py", "b"]);
    assert_eq!(names("./in/*/"), ["a", "b"]);
    assert_eq!(names("../*/in/b"), ["[x"]);
}

#[test]
fn the_keys_beside_each_apply_to_all_and_win() {
    let folder =
        folder_with(&[("a/agent.yaml", "command: ./a\nparams: {x: 1, y: 1}"), ("b/b.py", "")]);
    let all = class(&folder, "each: in/*, params: {y: 2}, state: s, learn: true, time: 1s");
    let [a, b] = ["a", "b"].map(|name| all[name].as_ref().unwrap());
    assert_eq!([json!(a.params), json!(b.params)], [json!({"x": 1, "y": 2}), json!({"y": 2})]);
    assert!(a.learn && b.learn && a.time.is_some() && a.time == b.time);
    assert!(b.state.as_ref().unwrap().ends_with("[x/s/b"));
    assert_eq!(
        summary(&class(&folder, "each: in/*, command: make run")),
        ["a: make run", "b: make run"]
    );
    let engines = class(&folder_with(&[("gnu", "")]), "each: in/*, protocol: gtp");
    assert_eq!(command(engines["gnu"].as_ref().unwrap()).protocol, Protocol::Gtp);
}

#[test]
fn a_submission_cannot_widen_the_sandbox_or_change_the_clock() {
    let reserved =
        ["read: [/]", "time: none", "dir: ..", "env: {A: b}", "state: ..", "learn: true"];
    let more = ["limits: {depth: 1}", "isolation: worker", "each: '../*'", "<<: {time: none}"];
    let outside =
        ["plugin: ../rival/bot.py", "command: [python3, ../rival/bot.py]", "plugin: link.so"];
    let folder = folder_with(&[("rival/bot.py", "")]);
    let reason = |text: &str| {
        folder.write("[x/in/me/agent.yaml", text);
        class(&folder, "each: in/*").remove("me").unwrap().unwrap_err()
    };
    for key in [&reserved[..], &more].concat() {
        assert!(
            reason(&format!("command: ./me\n{key}")).contains("line 2: only the tournament file")
        );
    }
    symlink("../../t.yaml", folder.path("[x/in/me/link.so")).unwrap();
    outside.iter().for_each(|text| assert!(reason(text).contains("outside"), "{text}"));
    assert!(reason(&"#".repeat(20_000)).contains("limit of 16 KiB"));
    symlink("..", folder.path("[x/in/all")).unwrap();
    symlink("../t.yaml", folder.path("[x/in/peek.py")).unwrap();
    symlink("nowhere", folder.path("[x/in/gone")).unwrap();
    folder.write("[x/in/me/agent.yaml", "command: [/bin/sh, run.sh]");
    let class = class(&folder, "each: in/*");
    assert_eq!(
        class.iter().filter(|(_, agent)| agent.is_ok()).map(|(name, _)| name).collect::<Vec<_>>(),
        ["me", "rival"]
    );
}

#[test]
fn a_missing_file_or_match_is_refused() {
    let folder = Folder::new();
    for (keys, cause) in [
        ("agents: [{each: in/*}]", "finds nothing"),
        ("openings: {file: book.sgf}", "book.sgf does not exist"),
        ("plugins: [bots]", "bots does not exist"),
    ] {
        let file = folder.write("t.yaml", format!("game: go\n{keys}"));
        let error = arena::file::load(&file).unwrap_err().to_string();
        assert!(error.contains("line 2") && error.contains(cause), "{error}");
    }
}
