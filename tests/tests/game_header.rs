//! `arena_game.h` is generated from the ABI for games. `UPDATE=1 cargo test` rewrites it.

use std::fs;
use std::path::Path;
use std::process::Command;

use cbindgen::{Builder, Config, DocumentationStyle, Language};

const TOP: &str = "\
/* The arena's ABI for games, for C and C++. SPDX-License-Identifier: MIT OR Apache-2.0
 *
 * A game is a shared library that defines arena_game(). Structs only ever grow at their ends,
 * so a game built with this header loads in every later arena.
 *
 * Generated from the game SDK's abi.rs: change that, not this file. */
#ifndef ARENA_GAME_H
#define ARENA_GAME_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern \"C\" {
#endif";

const BOTTOM: &str = "\
// The one function that a game exports.
__attribute__((visibility(\"default\"))) const ArenaGame *arena_game(void);

#ifdef __cplusplus
}
#endif

#endif
";

#[test]
fn the_header_is_current_and_compiles_beside_the_agents() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let mut config = Config {
        language: Language::C,
        documentation_style: DocumentationStyle::C99,
        no_includes: true,
        usize_is_size_t: true,
        header: Some(TOP.into()),
        trailer: Some(BOTTOM.into()),
        ..Config::default()
    };
    config.export.include = vec!["ArenaGame".into()];
    let mut header = Vec::new();
    let builder = Builder::new().with_config(config).with_src(root.join("games/sdk/src/abi.rs"));
    builder.generate().unwrap().write(&mut header);

    let path = root.join("games/sdk/include/arena_game.h");
    if std::env::var_os("UPDATE").is_some() {
        fs::write(&path, &header).unwrap();
    }
    let is_current = fs::read(&path).unwrap() == header;
    assert!(is_current, "arena_game.h is stale: run UPDATE=1 cargo test -p arena-tests");

    let mut cc = Command::new("cc");
    cc.args(["-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror", "-fsyntax-only", "-include"]);
    assert!(cc.arg(root.join("agents/sdk/include/arena.h")).arg(&path).status().unwrap().success());
}
