//! `arena.h` is generated from the ABI and the games' views. `UPDATE=1 cargo test` rewrites it.

use std::fs;
use std::path::Path;
use std::process::Command;

use cbindgen::{Builder, Config, DocumentationStyle, Language};

const TOP: &str = "\
/* The arena's plugin ABI, for C and C++. SPDX-License-Identifier: MIT OR Apache-2.0
 *
 * A plugin is a shared library that defines arena_plugin(). Structs only ever grow at their
 * ends, so a plugin built with this header loads in every later arena.
 *
 * Generated from the SDK's abi.rs and each game's view.rs: change those, not this file. */
#ifndef ARENA_H
#define ARENA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern \"C\" {
#endif

struct ArenaHost;";

const BOTTOM: &str = "\
// The one function that a plugin exports.
__attribute__((visibility(\"default\"))) const ArenaPlugin *arena_plugin(void);

#ifdef __cplusplus
}
#endif

#endif
";

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn generated() -> String {
    let mut config = Config {
        language: Language::C,
        documentation_style: DocumentationStyle::C99,
        no_includes: true,
        usize_is_size_t: true,
        header: Some(TOP.into()),
        trailer: Some(BOTTOM.into()),
        ..Config::default()
    };
    config.export.include = ["ArenaPlugin", "ArenaSave", "ArenaText", "ArenaCommand", "ArenaFacts"]
        .map(String::from)
        .into();

    let games = fs::read_dir(root().join("games/src")).unwrap();
    let mut views: Vec<_> = games.map(|game| game.unwrap().path().join("view.rs")).collect();
    views.retain(|view| view.exists());
    views.sort();
    for view in &views {
        for declaration in fs::read_to_string(view).unwrap().split("pub struct ").skip(1) {
            let name = declaration.split(' ').next().unwrap().to_owned();
            config.export.rename.insert(name.clone(), format!("Arena{name}"));
            config.export.include.push(name);
        }
    }
    let builder = Builder::new().with_config(config).with_src(root().join("agents/sdk/src/abi.rs"));
    let mut header = Vec::new();
    views.iter().fold(builder, Builder::with_src).generate().unwrap().write(&mut header);
    String::from_utf8(header).unwrap()
}

#[test]
fn the_header_is_current_and_compiles() {
    let path = root().join("agents/sdk/include/arena.h");
    if std::env::var_os("UPDATE").is_some() {
        fs::write(&path, generated()).unwrap();
    }
    let is_current = fs::read_to_string(&path).unwrap() == generated();
    assert!(is_current, "arena.h is stale: run UPDATE=1 cargo test -p arena-tests");

    let strict = ["-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror", "-fsyntax-only"];
    assert!(Command::new("cc").args(strict).arg(&path).status().unwrap().success());
}
