//! What the bridges and `python` do without either package. `tests/bridges` has the rest.

use std::process::Command;

use serde_json::Value;

use crate::support::{Folder, Ran, assert_has, has_python};

const WHERE_AM_I: &str = "import sys, only_here
from arena_agent import run
assert sys.prefix.endswith('.venv')
run(lambda turn: turn.legal[0])
";

/// A game on the bare protocol, whose version is in a file that it does not name.
const FORMS: &str = r#"import json, sys
for line in sys.stdin:
    asked = json.loads(line)
    print(json.dumps({
        "hello": {"name": "forms", "seats": 2, "features": ["view"], "forms": ["tensor"],
                  "version": open("ver" + "sion").read()},
        "start": {"to_move": [0], "legal": [["text", "tensor"]]},
        "view": {"view": asked.get("form", "text")},
        "play": {"to_move": [], "returns": [1, -1]},
    }[asked["type"]]), flush=True)
"#;

/// With `.venv`, which holds the module `only_here` and no package.
fn with_environment() -> Option<Folder> {
    has_python().then(|| {
        let folder = Folder::new();
        let mut venv = Command::new("python3");
        Ran::from(
            venv.args(["-m", "venv", "--without-pip"]).arg(folder.path(".venv")).output().unwrap(),
        )
        .ok();
        let lib = std::fs::read_dir(folder.path(".venv/lib")).unwrap().next().unwrap().unwrap();
        std::fs::write(lib.path().join("site-packages/only_here.py"), "").unwrap();
        folder
    })
}

fn forfeits(report: &Value) -> Vec<&Value> {
    let matches = report["events"][0]["matches"].as_array().unwrap().iter();
    matches.flat_map(|one| one["forfeits"].as_array().unwrap()).collect()
}

#[test]
fn python_runs_every_kind_of_python_agent_in_its_environment() {
    let Some(folder) = with_environment() else { return };
    for file in ["a.py", "b.py", "plugins/c.py", "class/d/main.py"] {
        folder.write(file, WHERE_AM_I);
    }
    let event = "game: tictactoe\ngames_per_match: 2\non_broken: stop\n\
                 agents: [a.py, {command: [python3, b.py]}, dropped-in, {each: class/*}]\n";
    folder.write("t.yaml", event);
    folder.arena("run t.yaml").refused(&["only_here"]);
    for python in [".venv/bin/python", ".venv"] {
        let report = folder.run(&format!("{event}python: {python}"));
        assert_eq!(report["events"][0]["standings"].as_array().unwrap().len(), 4);
        assert!(forfeits(&report).is_empty());
    }
    // The key comes before the variable, and neither plays anything again.
    for (key, variable) in [("python: .venv", "/no/python"), ("", ".venv/bin/python")] {
        folder.write("t.yaml", format!("{event}{key}"));
        let ran = folder.command("run t.yaml").env("ARENA_PYTHON", variable).output().unwrap();
        assert_has(&Ran::from(ran).ok().err, &["Played 0 games; 12 were"]);
    }
}

#[test]
fn an_interpreter_that_is_missing_is_named_with_its_origin() {
    let folder = Folder::new();
    folder.write("a.py", WHERE_AM_I);
    let event = "game: tictactoe\nagents: [a.py, random]\n";
    folder.write("t.yaml", format!("{event}python: .venv/bin/python"));
    folder.arena("run t.yaml").refused(&["line 3", "`python` names", "does not exist"]);
    folder.write("t.yaml", format!("{event}python: python0.9"));
    folder.arena("run t.yaml").refused(&["`python0.9` was not found", "correct `python`"]);
    folder.write("t.yaml", event);
    let ran = folder.command("run t.yaml").env("ARENA_PYTHON", "/no/python").output().unwrap();
    Ran::from(ran).refused(&["`/no/python` was not found", "correct ARENA_PYTHON"]);
}

#[test]
fn a_missing_package_gets_the_command_that_installs_it() {
    let Some(folder) = with_environment() else { return };
    // An agent's file must not stand in for one of Python's own modules.
    folder.write("random.py", "raise SystemExit('not this one')");
    for (game, package) in [
        ("openspiel:kuhn_poker(players=3)", "open-spiel`"),
        ("pettingzoo:pettingzoo.classic.rps_v2", "'pettingzoo[classic]'`"),
    ] {
        folder.write("t.yaml", format!("game: {game}\npython: .venv/bin/python"));
        folder
            .arena("run t.yaml")
            .refused(&[&format!(".venv/bin/python -m pip install {package}")]);
    }
}

#[test]
fn a_bridged_game_is_read_alike_in_each_spelling() {
    let read = |game: &str| {
        let tournament = arena::file::from_bytes(format!("game: {game}").as_bytes(), "t".as_ref());
        tournament.map(|mut tournament| tournament.events.remove(0).settings)
    };
    let usual = read("openspiel:misere(game=go(komi=6.5,board_size=5),n=2)").unwrap();
    assert_eq!(usual.name, "openspiel:misere(game=go(komi=6.5,board_size=5),n=2)");
    for game in [
        "OpenSpiel:misere( game=go(komi=6.5,board_size=5), n=2 )",
        "open_spiel:misere:game=go(komi=6.5,board_size=5),n=2",
        "{name: 'openspiel:misere', game: 'go(komi=6.5,board_size=5)', n: 2}",
    ] {
        assert_eq!(read(game).unwrap(), usual, "{game}");
    }
    for (game, words) in [
        ("openspiel", "names no game"),
        ("'pettingzoo:'", "names no game"),
        ("openspiel:go(komi=6.5", "lacks its last `)`"),
        ("openspiel:go(9)", "has no value"),
    ] {
        assert_has(&read(game).unwrap_err().to_string(), &[words]);
    }
}

#[test]
fn a_script_gets_the_form_that_it_asks_for_and_a_new_version_plays_again() {
    if !has_python() {
        return;
    }
    let folder = Folder::new();
    folder.write("forms.py", FORMS);
    folder.write("version", "1");
    let agent = |form: &str| {
        let choose = format!("lambda turn: turn.view * (turn.view == ({form} or 'text'))");
        format!("from arena_agent import run\nrun({choose}, view={form})")
    };
    folder.write("text.py", agent("None"));
    folder.write("tensor.py", agent("'tensor'"));
    let report = folder.run("game: ./forms.py\ngames_per_match: 2\nagents: [text.py, tensor.py]");
    assert_eq!(forfeits(&report), [&Value::Null; 0]);
    assert_has(&folder.arena("run t.yaml").ok().err, &["Played 0 games"]);
    folder.write("version", "2");
    assert_has(&folder.arena("run t.yaml").ok().err, &["Played 2 games"]);
    folder.write("tensor.py", agent("'image'"));
    folder.arena("run t.yaml").refused(&["`image`, which forms lacks", "`tensor`"]);
}
