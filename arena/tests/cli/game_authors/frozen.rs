//! Games that were written for version 1 of the ABI, the protocol and the Python helper. A failure
//! here is mended in the arena and never in a fixture.

use std::fs;

use serde_json::Value;

use super::games;
use crate::support::{Folder, assert_has, has_python};

/// Checks the folder's game, and plays its tournament as `games.jsonl` has it.
#[track_caller]
fn assert_plays_as_it_did(folder: &Folder) {
    assert_has(&folder.arena("check t.yaml --kind game --games 10").ok().out, &["No faults found"]);
    folder.arena("run t.yaml --fresh").ok();
    let then = fs::read_to_string(folder.path("games.jsonl")).unwrap();
    let then: Vec<Value> = then.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(games(folder), then);
}

#[test]
fn a_library_of_abi_1_plays_as_it_did() {
    let folder = Folder::copy_of("tests/frozen/game-abi-1");
    folder.compile("game.so", &["-shared", "-fPIC", "../frozen/game-abi-1/game.c"]);
    assert_plays_as_it_did(&folder);
}

#[test]
fn a_shell_script_on_the_bare_protocol_plays_as_it_did() {
    assert_plays_as_it_did(&Folder::copy_of("tests/frozen/game-protocol-1"));
}

#[test]
fn a_python_game_plays_as_it_did_on_its_own_helper_and_on_todays() {
    if !has_python() {
        return;
    }
    let folder = Folder::copy_of("tests/frozen/game-python-1");
    assert_plays_as_it_did(&folder);
    fs::remove_file(folder.path("arena_game.py")).unwrap();
    assert_plays_as_it_did(&folder);
}
