use std::fs;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use super::{games, run_until, stored_games, tally};
use crate::support::{Folder, Ran};

#[test]
fn killed_again_and_again_it_ends_as_an_unbroken_run() {
    let file = "game: tictactoe\nseed: 3\ngames_per_match: 100\nagents:\n\
        - random\n\
        - {name: slow, plugin: ./libt.so, params: {sleep_us: 100}}\n\
        - {name: live, plugin: ./libt.so, params: {sleep_us: 100}, learn: true}\n\
        - {name: pupil, plugin: ./libt.so, params: {sleep_us: 100}, state: mind, \
           train: {games: 400, against: random, checkpoints: 2}}";
    let [whole, killed] = [Folder::new(), Folder::new()];
    for folder in [&whole, &killed] {
        tally(folder, "libt.so", &[]);
        folder.write("t.yaml", file);
    }
    let unbroken = whole.run(file);
    for stored in (0..1100).step_by(130) {
        let mut run = run_until(&killed, stored);
        run.kill().unwrap();
        run.wait().unwrap();
    }
    let resumed = killed.run(file);

    assert_eq!(games(&killed.path("results/t")), games(&whole.path("results/t")));
    assert_eq!(resumed["events"][0]["standings"], unbroken["events"][0]["standings"]);
    assert_eq!(stored_games(&killed.path("results/t")), 400 + 2 * 100 + 6 * 100);
    assert_eq!(fs::read_to_string(killed.path("mind/heard")).unwrap(), "400");
}

#[test]
fn a_killed_sequential_test_stops_where_an_unbroken_one_does() {
    for stop in ["decided", "{sprt: {elo0: 0, elo1: 20}}"] {
        let file = format!(
            "game: tictactoe\nseed: 3\nstop: {stop}\nopenings: {{random_moves: 4}}\nagents:\n\
             - {{plugin: minimax, params: {{depth: 1}}}}\n\
             - {{name: slow, plugin: ./libt.so, params: {{sleep_us: 1000}}}}"
        );
        let [whole, killed] = [Folder::new(), Folder::new()];
        [&whole, &killed].iter().for_each(|folder| tally(folder, "libt.so", &[]));
        let unbroken = whole.run(&file);
        let length = unbroken["events"][0]["games"].as_i64().unwrap();
        killed.write("t.yaml", &file);
        for stored in [0, length / 2] {
            let mut run = run_until(&killed, stored);
            run.kill().unwrap();
            run.wait().unwrap();
        }
        assert_eq!(killed.run(&file)["events"], unbroken["events"], "{stop}");
    }
}

#[test]
fn only_what_is_new_or_changed_is_played() {
    let folder = Folder::new();
    tally(&folder, "bot/libbot.so", &[]);
    let played = |games: u64, params: &str| {
        let report = folder.run(&format!(
            "game: tictactoe\ngames_per_match: {games}\nagents:\n\
             - random\n- {{name: two, plugin: random}}\n- dropped-in\n\
             - {{name: bot, plugin: bot/libbot.so, dir: bot, params: {{{params}}}}}"
        ));
        report["games_played_now"].as_u64().unwrap()
    };
    assert_eq!(played(10, ""), 30);
    assert_eq!(played(10, ""), 0);
    assert_eq!(played(14, ""), 12);
    assert_eq!(played(10, ""), 0);
    assert_eq!(played(10, "enough: 1"), 20);
    assert_eq!(played(10, ""), 0, "the earlier version's games were kept");

    folder.write("bot/__pycache__/helper.pyc", "cache");
    assert_eq!(played(10, ""), 0);
    folder.write("bot/data/weights", "1");
    assert_eq!(played(10, ""), 20);
    tally(&folder, "bot/libbot.so", &["-DSALT=1"]);
    assert_eq!(played(10, ""), 20);
    tally(&folder, "plugins/liblate.so", &[]);
    assert_eq!(played(10, ""), 30);

    let moved = Folder::new();
    for name in ["t.yaml", "bot", "plugins", "results"] {
        fs::rename(folder.path(name), moved.path(name)).unwrap();
    }
    assert_eq!(moved.arena("run t.yaml --format json").json()["games_played_now"], 0);
}

#[test]
fn a_run_keeps_its_folder_to_itself_and_an_interrupt_prints_even_tables() {
    let folder = Folder::new();
    tally(&folder, "libt.so", &[]);
    let agents = ["a", "b", "c"]
        .map(|name| format!("{{name: {name}, plugin: ./libt.so, params: {{sleep_us: 1000}}}}"));
    folder.write(
        "t.yaml",
        format!("game: tictactoe\ngames_per_match: 100000\nagents: [{}]", agents.join(", ")),
    );
    let run = run_until(&folder, 600);

    folder.arena("run t.yaml --fresh").refused(&["already running"]);
    let lengths = |report: &Value| -> Vec<u64> {
        let matches = report["events"][0]["matches"].as_array().unwrap();
        matches.iter().map(|one| one["games"].as_u64().unwrap()).collect()
    };
    assert!(
        lengths(&folder.arena("report results/t --format json").json()).iter().sum::<u64>() > 600
    );

    kill_process(Pid::from_child(&run), Signal::INT).unwrap();
    let ran = Ran::from(run.wait_with_output().unwrap());
    assert_eq!(ran.code, Some(130), "{}", ran.err);
    let lengths = lengths(&serde_json::from_str(&ran.out).unwrap());
    assert!(lengths.iter().all(|&games| games > 0 && games % 2 == 0), "{lengths:?}");
    assert_eq!(lengths.iter().sum::<u64>() as i64, stored_games(&folder.path("results/t")));
}

#[test]
fn stopped_at_a_quarter_all_matches_are_about_equally_far() {
    let folder = Folder::new();
    tally(&folder, "libt.so", &[]);
    let agents = [100, 200, 400, 800].map(|pause| {
        format!("{{name: a{pause}, plugin: ./libt.so, params: {{sleep_us: {pause}}}}}")
    });
    folder.write(
        "t.yaml",
        format!("game: tictactoe\ngames_per_match: 400\nagents: [{}]", agents.join(", ")),
    );
    let mut run = run_until(&folder, 600);
    run.kill().unwrap();
    run.wait().unwrap();
    let lengths: Vec<usize> = games(&folder.path("results/t")).values().map(Vec::len).collect();
    assert!(lengths.iter().max().unwrap() - lengths.iter().min().unwrap() <= 120, "{lengths:?}");
}
