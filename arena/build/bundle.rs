//! Builds the bundled agents and games and the rules for Python, and writes `bundled_KINDs.rs`, which
//! embeds them.
//!
//! `cargo install` installs no libraries and `cargo run` builds no sibling `cdylib`, hence one
//! nested build, in a folder of its own so that it cannot wait on the outer build's lock.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// What they are built on, besides the folders of the agents and of the bundled games.
const LIBRARIES: [&str; 4] = ["games", "games/sdk", "stats", "text"];
const KINDS: [&str; 3] = ["agent", "game", "python"];

/// The package `KIND-NAME`, which is a `cdylib`.
struct Plugin {
    kind: &'static str,
    name: String,
}

impl Plugin {
    fn library_in(&self, dir: &Path) -> PathBuf {
        dir.join(format!("lib{}_{}.so", self.kind, self.name.replace('-', "_")))
    }
}

pub fn embed(root: &Path, out_dir: &Path) {
    let mut plugins: Vec<Plugin> = KINDS.iter().flat_map(|kind| plugins_of(root, kind)).collect();
    // For quick edits of the host: a list narrows the build, and a folder of libraries replaces it.
    println!("cargo::rerun-if-env-changed=ARENA_BUNDLE");
    let built = match env::var("ARENA_BUNDLE") {
        // Clippy runs nothing, and keeps this script's output apart from that of real builds.
        _ if cfg!(clippy) => {
            plugins.clear();
            PathBuf::new()
        }
        Ok(dir) if dir.starts_with('/') => {
            println!("cargo::rerun-if-changed={dir}");
            plugins.retain(|plugin| plugin.library_in(dir.as_ref()).exists());
            PathBuf::from(dir)
        }
        wanted => {
            let is_wanted = |name| wanted.iter().all(|list| list.split(',').any(|one| one == name));
            plugins.retain(|plugin| is_wanted(plugin.name.clone()));
            build(root, out_dir, &plugins)
        }
    };
    let entry = |plugin: &Plugin| {
        // A copy, because a later nested build may replace the original under the compiler.
        let copy = plugin.library_in(out_dir);
        fs::copy(plugin.library_in(&built), &copy).expect("KINDs/NAME builds the cdylib KIND-NAME");
        format!("({:?}, include_bytes!({copy:?})),", plugin.name)
    };
    for kind in KINDS {
        let list: String = plugins.iter().filter(|plugin| plugin.kind == kind).map(entry).collect();
        fs::write(out_dir.join(format!("bundled_{kind}s.rs")), format!("&[{list}]"))
            .expect("OUT_DIR is writable");
    }
}

/// Every package in the kind's folder but the SDK.
fn plugins_of(root: &Path, kind: &'static str) -> Vec<Plugin> {
    let folder = match kind {
        "python" => root.join("agents/sdk/python"),
        _ => root.join(format!("{kind}s")),
    };
    let mut names: Vec<String> = fs::read_dir(&folder)
        .expect("the workspace has agents/ and games/")
        .filter_map(|entry| entry.ok()?.file_name().into_string().ok())
        .filter(|name| name != "sdk" && folder.join(name).join("Cargo.toml").exists())
        .collect();
    names.sort();
    names.into_iter().map(|name| Plugin { kind, name }).collect()
}

/// Returns the folder of the libraries.
fn build(root: &Path, out_dir: &Path, plugins: &[Plugin]) -> PathBuf {
    assert!(!plugins.is_empty(), "ARENA_BUNDLE names no folder of agents/ or games/");
    let games = plugins.iter().filter(|plugin| plugin.kind == "game");
    let folders = games.map(|game| format!("games/{}", game.name)).chain(LIBRARIES.map(Into::into));
    let sources =
        folders.flat_map(|name| ["Cargo.toml", "src"].map(|part| root.join(&name).join(part)));
    for watched in sources.chain(["agents", "Cargo.toml", "Cargo.lock"].map(|name| root.join(name)))
    {
        println!("cargo::rerun-if-changed={}", watched.display());
    }
    let target = env::var("TARGET").expect("Cargo sets it");
    let build_dir =
        env::var_os("ARENA_AGENTS_BUILD_DIR").map_or_else(|| out_dir.join("agents"), PathBuf::from);
    let status = Command::new(env::var_os("CARGO").expect("Cargo sets it"))
        .args(["build", "--release", "--target", &target])
        .args(plugins.iter().map(|Plugin { kind, name }| format!("--package={kind}-{name}")))
        .current_dir(root)
        .env("CARGO_TARGET_DIR", &build_dir)
        .env("CARGO_BUILD_BUILD_DIR", &build_dir)
        .stdout(std::io::stderr())
        .status()
        .expect("cargo starts");
    assert!(status.success(), "the bundled agents and games did not build");
    build_dir.join(target).join("release")
}
