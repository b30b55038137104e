//! What release 1 wrote, and what was written for it. Its binary played the games in each
//! `games.jsonl`, so a failure here is mended in the arena and never in a fixture.

#[allow(clippy::all, reason = "it is frozen")]
#[path = "../../../tests/frozen/host-1/program.rs"]
mod host_library;

use std::fs;
use std::path::PathBuf;

use serde_json::Value;

use crate::support::{Folder, assert_has, checkout, has_python};

/// Only scripts with frozen text play here, since a build's hash differs from machine to machine.
const KEYS: &str = "tests/stores/keys-1";

/// A game's id starts with its match's key, which holds the hash of any library or helper. A reason
/// may be reworded.
const UNSTABLE: &[&str] = &["id", "seconds", "reason"];

/// Asserts that `results/t` holds the games of `file`, in every field but `ignored`.
#[track_caller]
fn assert_games(folder: &Folder, file: &str, ignored: &[&str]) {
    let now = folder.arena("export results/t --stage rated,training,checkpoint").ok().out;
    let then = fs::read_to_string(checkout().join(file)).unwrap();
    assert_eq!(now.lines().count(), then.lines().count());
    for lines in now.lines().zip(then.lines()) {
        let [now, then]: [Value; 2] =
            <[&str; 2]>::from(lines).map(|line| serde_json::from_str(line).unwrap());
        for (key, value) in then.as_object().unwrap() {
            assert!(ignored.contains(&&**key) || now[key] == *value, "`{key}` in\n{now}\n{then}");
        }
    }
}

#[test]
fn a_fresh_run_has_the_released_keys_and_games() {
    if !has_python() {
        return;
    }
    let folder = Folder::copy_of(&format!("{KEYS}/input"));
    folder.arena("run t.yaml").ok();
    assert_games(&folder, &format!("{KEYS}/games.jsonl"), &["seconds", "reason", "explanations"]);
}

#[test]
fn the_released_store_resumes_with_nothing_to_play() {
    if !has_python() {
        return;
    }
    let folder = Folder::copy_of(&format!("{KEYS}/input"));
    folder.copy(&format!("{KEYS}/output"));
    assert_eq!(folder.arena("run t.yaml --format json").json()["games_played_now"], 0);
    // Equal times show that no training game or checkpoint was played again either.
    assert_games(&folder, &format!("{KEYS}/games.jsonl"), &[]);
}

#[test]
fn a_plugin_for_every_game_searches_as_it_did() {
    let folder = Folder::copy_of("tests/frozen/abi-1");
    folder.compile("search.so", &["-shared", "-fPIC", "../frozen/abi-1/search.c"]);
    folder.arena("run t.yaml").ok();
    assert_games(&folder, "tests/frozen/abi-1/games.jsonl", UNSTABLE);
}

#[test]
fn a_rust_agent_builds_on_todays_sdk_and_plays_as_it_did() {
    let folder = Folder::copy_of("tests/frozen/sdk-1");
    let built = std::env::current_exe().unwrap().with_file_name("libfrozen_agent.so");
    fs::copy(built, folder.path("frozen.so")).unwrap();
    let ran = folder.arena("run t.yaml --format json").ok();
    assert_has(&(ran.err + &ran.out), &["it gives up early", "Games heard"]);
    assert_games(&folder, "tests/frozen/sdk-1/games.jsonl", UNSTABLE);
    assert_eq!(folder.arena("agent ./frozen.so hello").ok().out, "* hello\n");
}

#[test]
fn the_released_python_helper_plays_as_it_did() {
    if !has_python() {
        return;
    }
    let folder = Folder::copy_of("tests/frozen/python-1");
    let ran = folder.arena("run t.yaml --format json").ok();
    assert_has(&(ran.err + &ran.out), &["it gives up early", "Games heard"]);
    assert_games(&folder, "tests/frozen/python-1/games.jsonl", UNSTABLE);
}

#[test]
fn the_frozen_files_are_unedited() {
    let hash = |dir: &str| {
        let root = glob::Pattern::escape(checkout().join("tests").join(dir).to_str().unwrap());
        let files = glob::glob(&format!("{root}/*")).unwrap().flatten();
        let is_frozen = |path: &PathBuf| path.is_file() && !path.ends_with("Cargo.toml");
        let bytes: Vec<u8> =
            files.filter(is_frozen).flat_map(|path| fs::read(path).unwrap()).collect();
        blake3::hash(&bytes).to_hex()[..16].to_owned()
    };
    assert_eq!(hash("frozen/any-kind-1"), "36bdf9eed0485de8");
    assert_eq!(hash("frozen/sdk-any-kind-1"), "ac9b64cb4627e16f");
    assert_eq!(hash("frozen/remote-1"), "09fda14f24ceade8");
    let dirs =
        ["frozen/abi-1", "frozen/host-1", "frozen/python-1", "frozen/sdk-1", "stores/keys-1"];
    assert_eq!(
        dirs.map(hash),
        [
            "9d18050253c24254",
            "830a3c9d4c9b6465",
            "fc190ecc2b9d59ee",
            "a32acf09dfb6752c",
            "eabe09a286682edc"
        ]
    );
    let games = ["frozen/game-abi-1", "frozen/game-protocol-1", "frozen/game-python-1"];
    assert_eq!(games.map(hash), ["a4efdaef65b7d1d6", "5bf02fa55f1a2726", "b68dc159551e61f1"]);
}
