//! Builds the bundled agents and writes `bundled.rs`, which embeds them.
//!
//! `cargo install` installs no libraries and `cargo run` builds no sibling `cdylib`, hence one
//! nested build, in a folder of its own so that it cannot wait on the outer build's lock.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

pub fn bundle(root: &Path, out_dir: &Path) {
    for watched in ["agents", "games", "stats", "Cargo.toml", "Cargo.lock"] {
        println!("cargo::rerun-if-changed={}", root.join(watched).display());
    }
    let names = agent_names(root);
    let built = build(root, out_dir, &names);
    let embed = |name: &String| {
        // A copy, because a later nested build may replace the original under the compiler.
        let copy = out_dir.join(format!("{name}.so"));
        let library = built.join(format!("libagent_{}.so", name.replace('-', "_")));
        fs::copy(library, &copy).expect("agents/NAME builds the cdylib agent-NAME");
        format!("({name:?}, include_bytes!({copy:?})),")
    };
    let list = format!("&[{}]", names.iter().map(embed).collect::<String>());
    fs::write(out_dir.join("bundled.rs"), list).expect("OUT_DIR is writable");
}

/// Every folder of `agents/` but the SDK. `ARENA_BUNDLE=random,mcts` narrows it for quick edits.
fn agent_names(root: &Path) -> Vec<String> {
    println!("cargo::rerun-if-env-changed=ARENA_BUNDLE");
    let wanted = env::var("ARENA_BUNDLE").ok();
    let mut names: Vec<String> = fs::read_dir(root.join("agents"))
        .expect("the workspace has agents/")
        .filter_map(|entry| entry.ok()?.file_name().into_string().ok())
        .filter(|name| name != "sdk" && root.join("agents").join(name).join("Cargo.toml").exists())
        .filter(|name| wanted.as_ref().is_none_or(|list| list.split(',').any(|one| one == name)))
        .collect();
    names.sort();
    assert!(!names.is_empty(), "ARENA_BUNDLE names no folder of agents/");
    names
}

/// Returns the folder of the libraries.
fn build(root: &Path, out_dir: &Path, names: &[String]) -> PathBuf {
    let target = env::var("TARGET").expect("Cargo sets it");
    let build_dir =
        env::var_os("ARENA_AGENTS_BUILD_DIR").map_or_else(|| out_dir.join("agents"), PathBuf::from);
    let status = Command::new(env::var_os("CARGO").expect("Cargo sets it"))
        .args(["build", "--release", "--target", &target])
        .args(names.iter().map(|name| format!("--package=agent-{name}")))
        .current_dir(root)
        .env("CARGO_TARGET_DIR", &build_dir)
        .env("CARGO_BUILD_BUILD_DIR", &build_dir)
        // Under clippy this would lint the agents in place of building them.
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .stdout(std::io::stderr())
        .status()
        .expect("cargo starts");
    assert!(status.success(), "the bundled agents did not build");
    build_dir.join(target).join("release")
}
