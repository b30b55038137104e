//! Lists the page's scripts that draw built-in games. Each is named after its game.

use std::path::Path;
use std::{fs, io};

/// Writes `drawings.rs`, a slice of names and scripts, into `out_dir`.
pub fn embed(root: &Path, out_dir: &Path) -> io::Result<()> {
    let dir = root.join("arena/src/report/page/scripts/games");
    println!("cargo::rerun-if-changed={}", dir.display());
    let mut entries = Vec::new();
    for entry in fs::read_dir(&dir)? {
        let file = entry?.file_name().to_string_lossy().into_owned();
        if let Some(name) = file.strip_suffix(".js").filter(|name| !name.starts_with('.')) {
            let script = dir.join(&file);
            entries
                .push(format!("Drawing {{ name: {name:?}, script: include_str!({script:?}) }},\n"));
        }
    }
    entries.sort();
    fs::write(out_dir.join("drawings.rs"), format!("&[\n{}]", entries.concat()))
}
