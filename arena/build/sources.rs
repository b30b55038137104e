//! Lists the sources of the SDKs and the rules, which `arena new` copies into a Rust project.

use std::path::Path;
use std::{fs, io};

const COPIED: [&str; 8] = [
    "LICENSE-APACHE",
    "LICENSE-MIT",
    "games/Cargo.toml",
    "games/src",
    "games/sdk/Cargo.toml",
    "games/sdk/src",
    "agents/sdk/Cargo.toml",
    "agents/sdk/src",
];

/// Writes `sdk_sources.rs`, a slice of paths and contents, into `out_dir`.
pub fn embed(root: &Path, out_dir: &Path) -> io::Result<()> {
    let mut names = Vec::new();
    for name in COPIED {
        println!("cargo::rerun-if-changed={}", root.join(name).display());
        collect(root, name, &mut names)?;
    }
    names.sort();
    let entry = |name: &String| format!("({name:?}, include_str!({:?})),\n", root.join(name));
    let entries: String = names.iter().map(entry).collect();
    fs::write(out_dir.join("sdk_sources.rs"), format!("&[\n{entries}]"))
}

fn collect(root: &Path, name: &str, names: &mut Vec<String>) -> io::Result<()> {
    if root.join(name).is_file() {
        names.push(name.to_owned());
        return Ok(());
    }
    for entry in fs::read_dir(root.join(name))? {
        let child = entry?.file_name().to_string_lossy().into_owned();
        if !child.starts_with('.') {
            collect(root, &format!("{name}/{child}"), names)?;
        }
    }
    Ok(())
}
