//! Readers beside a live, a killed and a finished run.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use arena::store::{Batch, FolderLock, Store};
use rustix::process::{Pid, Signal, kill_process};

use super::{run_until, slow_folder, stored_games};
use crate::support::{Folder, Ran};

/// Each entry's content, and when it last changed in any way. The folder is among them.
fn entries(dir: &Path) -> BTreeMap<PathBuf, (Vec<u8>, i64, i64)> {
    let paths = fs::read_dir(dir).unwrap().map(|entry| entry.unwrap().path());
    let entry = |path: PathBuf| {
        let (facts, content) = (fs::metadata(&path).unwrap(), fs::read(&path).unwrap_or_default());
        (path, (content, facts.ctime(), facts.ctime_nsec()))
    };
    paths.filter(|path| path.is_file()).chain([dir.to_owned()]).map(entry).collect()
}

/// Runs every command that reads, and returns how many games they find.
fn read_without_a_trace(folder: &Folder) -> usize {
    let before = entries(&folder.path("results/t"));
    folder.arena("report results/t --format html").ok();
    assert!(folder.arena("merge results/t --out merged").err.contains("Report: "));
    let games = folder.arena("export results/t").ok().out;
    let first: serde_json::Value = serde_json::from_str(games.lines().next().unwrap()).unwrap();
    folder.arena(&format!("replay results/t {}", first["id"])).ok();
    assert!(before == entries(&folder.path("results/t")));
    games.lines().count()
}

#[test]
fn a_reader_changes_no_file_whether_the_run_is_live_killed_or_finished() {
    let folder = slow_folder();
    let mut run = run_until(&folder, 100);
    kill_process(Pid::from_child(&run), Signal::STOP).unwrap();
    let stopped = rustix::process::WaitOptions::UNTRACED;
    rustix::process::waitpid(Some(Pid::from_child(&run)), stopped).unwrap();
    let live = read_without_a_trace(&folder);
    run.kill().unwrap();
    run.wait().unwrap();
    assert!(folder.path("results/t/results.sqlite-wal").exists());
    assert!(live > 100 && read_without_a_trace(&folder) == live);
    fs::remove_file(folder.path("results/t/results.sqlite-shm")).unwrap();
    assert_eq!(read_without_a_trace(&folder), live);

    folder.run("game: tictactoe\nagents: [random, {name: two, plugin: random}]");
    assert_eq!(read_without_a_trace(&folder), 200);
    assert!(!folder.path("results/t/results.sqlite-wal").exists());
}

/// One game whose position is too random to compress, so that the log soon fills.
fn large_batch(number: u64) -> Vec<u8> {
    let mut rng = arena_games::Rng::new(number);
    let position = (0..60_000).map(|_| char::from(b' ' + rng.below(90) as u8)).collect();
    let (micros, mut batch) = ([number, 0], Vec::new());
    let game = arena::record::GameRecord { position, micros, ..Default::default() };
    arena::record::encode(&game, &mut batch);
    arena::record::compress(&batch).unwrap()
}

fn add(store: &Store, number: u64) {
    let batch = Batch { games: number..number + 1, records: &large_batch(number) };
    store.add("key", Some(&batch), None).unwrap();
}

fn count_in_order(store: &Store) -> u64 {
    let mut count = 0;
    let check = |number, game: &arena::record::StoredGame| {
        assert_eq!([number, game.micros[0]], [count, count]);
        count += 1;
        Ok(())
    };
    store.scan("key", 0..u64::MAX, check).unwrap();
    count
}

#[test]
fn a_reader_sees_whole_games_while_the_log_is_copied_and_begun_anew() {
    let folder = Folder::new();
    let dir = folder.path("100% #1?");
    let writer = Store::create(&FolderLock::take(&dir).unwrap()).unwrap();
    let reader = Store::open(&dir).unwrap();
    let writing = std::thread::spawn(move || (0..400).for_each(|number| add(&writer, number)));
    let mut seen = 0;
    while !writing.is_finished() {
        let count = count_in_order(&reader);
        assert!(count >= seen);
        seen = count;
    }
    writing.join().unwrap();
    assert_eq!(count_in_order(&reader), 400);
}

#[test]
fn a_log_that_another_program_removes_loses_no_game() {
    let folder = Folder::new();
    let dir = folder.path("results");
    let writer = Store::create(&FolderLock::take(&dir).unwrap()).unwrap();
    add(&writer, 0);
    for side_file in ["results.sqlite-wal", "results.sqlite-shm"] {
        fs::remove_file(dir.join(side_file)).unwrap();
    }
    (1..3).for_each(|number| add(&writer, number));
    // The writer is still open, so the files are as a kill would leave them.
    assert_eq!(count_in_order(&Store::open(&dir).unwrap()), 3);
}

#[test]
fn a_folder_that_is_moved_under_a_run_opens_and_resumes() {
    let folder = slow_folder();
    let run = run_until(&folder, 20);
    fs::rename(folder.path("results/t"), folder.path("moved")).unwrap();
    let ran = Ran::from(run.wait_with_output().unwrap());
    assert_eq!(ran.code, Some(1), "{}", ran.err);
    assert!(ran.err.contains("moved") && !ran.err.contains("damaged"), "{}", ran.err);
    assert!(ran.err.contains("Played ") && !folder.path("results/t").exists(), "{}", ran.err);

    let kept = stored_games(&folder.path("moved"));
    let file = fs::read_to_string(folder.path("t.yaml")).unwrap();
    folder.write("t.yaml", file.replace("100000", &(kept + 2000).to_string()));
    let report = folder.arena("run t.yaml --out moved --format json").json();
    assert_eq!(report["games_played_now"], 2000);
}
