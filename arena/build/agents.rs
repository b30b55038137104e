//! Builds the bundled agents and writes `bundled.rs`, which embeds them.
//!
//! `cargo install` installs no libraries and `cargo run` builds no sibling `cdylib`, hence one
//! nested build, in a folder of its own so that it cannot wait on the outer build's lock.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// The crates outside `agents/` that agents are built on.
const LIBRARIES: [&str; 3] = ["games", "stats", "text"];

pub fn bundle(root: &Path, out_dir: &Path) {
    let mut names = agent_names(root);
    let library_in =
        |dir: &Path, name: &str| dir.join(format!("libagent_{}.so", name.replace('-', "_")));
    // For quick edits of the host: a list narrows the build, and a folder of libraries replaces it.
    println!("cargo::rerun-if-env-changed=ARENA_BUNDLE");
    let built = match env::var("ARENA_BUNDLE") {
        // Clippy runs nothing, and keeps this script's output apart from that of real builds.
        _ if cfg!(clippy) => {
            names.clear();
            PathBuf::new()
        }
        Ok(dir) if dir.starts_with('/') => {
            println!("cargo::rerun-if-changed={dir}");
            names.retain(|name| library_in(dir.as_ref(), name).exists());
            PathBuf::from(dir)
        }
        wanted => {
            names.retain(|name| wanted.iter().all(|list| list.split(',').any(|one| one == name)));
            build(root, out_dir, &names)
        }
    };
    let embed = |name: &String| {
        // A copy, because a later nested build may replace the original under the compiler.
        let copy = out_dir.join(format!("{name}.so"));
        fs::copy(library_in(&built, name), &copy)
            .expect("agents/NAME builds the cdylib agent-NAME");
        format!("({name:?}, include_bytes!({copy:?})),")
    };
    let list = format!("&[{}]", names.iter().map(embed).collect::<String>());
    fs::write(out_dir.join("bundled.rs"), list).expect("OUT_DIR is writable");
}

/// Every folder of `agents/` but the SDK.
fn agent_names(root: &Path) -> Vec<String> {
    let mut names: Vec<String> = fs::read_dir(root.join("agents"))
        .expect("the workspace has agents/")
        .filter_map(|entry| entry.ok()?.file_name().into_string().ok())
        .filter(|name| name != "sdk" && root.join("agents").join(name).join("Cargo.toml").exists())
        .collect();
    names.sort();
    names
}

/// Returns the folder of the libraries.
fn build(root: &Path, out_dir: &Path, names: &[String]) -> PathBuf {
    assert!(!names.is_empty(), "ARENA_BUNDLE names no folder of agents/");
    let libraries = LIBRARIES
        .iter()
        .flat_map(|name| ["Cargo.toml", "src"].map(|part| root.join(name).join(part)));
    for watched in
        libraries.chain(["agents", "Cargo.toml", "Cargo.lock"].map(|name| root.join(name)))
    {
        println!("cargo::rerun-if-changed={}", watched.display());
    }
    let target = env::var("TARGET").expect("Cargo sets it");
    let build_dir =
        env::var_os("ARENA_AGENTS_BUILD_DIR").map_or_else(|| out_dir.join("agents"), PathBuf::from);
    let status = Command::new(env::var_os("CARGO").expect("Cargo sets it"))
        .args(["build", "--release", "--target", &target])
        .args(names.iter().map(|name| format!("--package=agent-{name}")))
        .current_dir(root)
        .env("CARGO_TARGET_DIR", &build_dir)
        .env("CARGO_BUILD_BUILD_DIR", &build_dir)
        .stdout(std::io::stderr())
        .status()
        .expect("cargo starts");
    assert!(status.success(), "the bundled agents did not build");
    build_dir.join(target).join("release")
}
