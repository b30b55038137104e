//! Whatever could have played and does not is named, by `run` and by `check` alike.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use super::tally;
use crate::support::{Folder, assert_has, checkout};

/// The warnings of a run of `yaml`.
fn warnings(folder: &Folder, yaml: &str) -> Vec<String> {
    folder.write("t.yaml", format!("games_per_match: 20\n{yaml}"));
    let [run, check] = ["run t.yaml", "check t.yaml"].map(|command| {
        let said = folder.arena(command).ok().err;
        let warnings = said.lines().filter_map(|line| line.strip_prefix("warning: "));
        warnings.map(str::to_owned).collect::<Vec<_>>()
    });
    assert_eq!(run, check);
    run
}

fn plugin_for(folder: &Folder, game: &str) {
    let flags = [format!("-DNAME=\"for-{game}\""), format!("-DGAMES=\"{game}\"")];
    tally(folder, &format!("plugins/for-{game}.so"), &[&flags[0], &flags[1]]);
}

#[test]
fn each_dropped_in_file_plays_or_is_named_once() {
    let folder = Folder::new();
    for game in ["durak", "quarto", "connect4", "chess"] {
        plugin_for(&folder, game);
    }
    tally(&folder, "plugins/entered/bot.so", &[]);
    for file in [
        "notes.txt",
        "team/bot.py",
        "empty/README",
        "__pycache__/bot.pyc",
        ".git/HEAD",
        "arena_agent.py",
    ] {
        folder.write(&format!("plugins/{file}"), "");
    }
    let said = warnings(
        &folder,
        "events:
          - {game: tictactoe, agents: [random, dropped-in, {each: plugins/entered}]}
          - {game: durak, agents: [random, dropped-in, {each: plugins/empty}]}
          - {game: quarto, agents: [random, for-quarto]}
          - {game: connect4, agents: [random, {name: two, plugin: random}]}",
    );
    let expected = [
        "`notes.txt`, which is not a shared library",
        "`plugins/for-chess.so`, which plays chess. Add such an event",
        "`plugins/for-connect4.so`, which plays connect4. Add such an event, with `dropped-in`",
        "`plugins/team`, which is a folder. If it is an agent, add `each: plugins/team`",
        "`empty`, which cannot be entered",
    ];
    assert_eq!(said.len(), expected.len(), "{said:#?}");
    said.iter().zip(expected).for_each(|(warning, words)| assert_has(warning, &[words]));
    let later = folder.arena("report results/t").ok().out;
    for name in ["notes.txt", "plugins/for-chess.so", "plugins/for-connect4.so", "plugins/team"] {
        assert_has(&later, &[&format!("{name} was skipped")]);
    }
}

#[test]
fn plugins_are_named_if_no_event_takes_dropped_in_ones() {
    let folder = Folder::new();
    tally(&folder, "plugins/named.so", &[]);
    let file = "game: tictactoe\nagents: [random, named]";
    assert_eq!(warnings(&folder, file), [""; 0]);

    plugin_for(&folder, "tictactoe");
    folder.write("plugins/bot.py", "");
    let [warning] = &warnings(&folder, file)[..] else { panic!() };
    let files = ["`plugins/bot.py`, which is in no event", "goes for `plugins/for-tictactoe.so`"];
    assert_has(warning, &files);
    assert_has(&folder.arena("report results/t").ok().out, &["plugins/bot.py was skipped"]);
    assert_eq!(
        warnings(&folder, "game: tictactoe\nplugins: []\nagents: [random, minimax]"),
        [""; 0]
    );
}

#[test]
fn each_names_the_submissions_that_its_pattern_misses() {
    let folder = Folder::new();
    tally(&folder, "class/ada/bot.so", &[]);
    for file in ["class/bob/Bot.so", "class/.git/HEAD", "class/marks.txt"] {
        folder.write(file, "");
    }
    std::fs::create_dir(folder.path("class").join(OsStr::from_bytes(b"Jos\xe9"))).unwrap();
    let said = warnings(&folder, "game: tictactoe\nagents: [random, {each: ./class/*/bot.so}]");
    let [jose, bob] = &said[..] else { panic!("{said:?}") };
    assert_has(jose, &["line 3: `each` skips `class/Jos", "not UTF-8"]);
    assert_has(bob, &["`class/bob`, which has no `bot.so`"]);
}

#[test]
fn an_event_that_is_short_of_agents_names_those_of_other_games() {
    let folder = Folder::new();
    plugin_for(&folder, "quarto");
    folder.write("t.yaml", "game: durak\nagents: [random, dropped-in]");
    folder.arena("run t.yaml").refused(&["needs two agents", "for-quarto.so` plays quarto"]);
}

#[test]
fn what_takes_the_place_of_a_skipped_agent_is_said() {
    let said = warnings(
        &Folder::new(),
        "game: tictactoe\non_broken: skip\nbaseline: minimax\nagents:
          - {name: minimax, plugin: ./gone.so}
          - random
          - {plugin: tictactoe-td, train: {games: 2, against: minimax}}",
    );
    assert_has(&said.join("\n"), &["mean is Elo 0", "trains against the plugin `minimax`"]);
}

#[test]
fn a_plugin_for_any_game_has_an_event_in_the_main_tournament() {
    let folder = Folder::new();
    let games = || arena_games::GameSpec::all().map(|game| game.name());
    games().for_each(|game| plugin_for(&folder, game));
    folder.write("t.yaml", std::fs::read(checkout().join("tournaments/tournament.yaml")).unwrap());
    let plan = folder.arena("check t.yaml").ok();
    assert_eq!(plan.err, "");
    games().for_each(|game| assert_has(&plan.out, &[&format!("\n  for-{game} ")]));
}
