//! Lists the files that are named after their games: the page's drawings, and the rules in words.

use std::path::Path;
use std::{fs, io};

/// Writes `drawings.rs` and `rules_texts.rs`, slices of names and contents, into `out_dir`.
pub fn embed(root: &Path, out_dir: &Path) -> io::Result<()> {
    let drawing =
        |name: &str, script: &str| format!("Drawing {{ name: {name:?}, script: {script} }}");
    let drawings = list(&root.join("arena/src/report/page/scripts/games"), ".js", drawing)?;
    fs::write(out_dir.join("drawings.rs"), drawings)?;
    let rules =
        list(&root.join("games/rules"), ".txt", |name, text| format!("({name:?}, {text})"))?;
    fs::write(out_dir.join("rules_texts.rs"), rules)
}

/// `item` is given a game's name, and an expression for its file's text.
fn list(dir: &Path, ending: &str, item: impl Fn(&str, &str) -> String) -> io::Result<String> {
    println!("cargo::rerun-if-changed={}", dir.display());
    let mut items = Vec::new();
    for entry in fs::read_dir(dir)? {
        let file = entry?.file_name().to_string_lossy().into_owned();
        if let Some(name) = file.strip_suffix(ending).filter(|name| !name.starts_with('.')) {
            items.push(item(name, &format!("include_str!({:?})", dir.join(&file))));
        }
    }
    items.sort();
    Ok(format!("&[{}]", items.join(",\n")))
}
