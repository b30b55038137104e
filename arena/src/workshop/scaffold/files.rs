//! What the projects of agents and of games share.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::bad_input;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Language {
    Rust,
    C,
    #[value(alias = "py")]
    Python,
    Java,
    #[value(name = "javascript", aliases = ["js", "node"])]
    JavaScript,
}

impl Language {
    pub fn build_command(self) -> Option<&'static str> {
        let builds_elsewhere = std::env::var_os("CARGO_TARGET_DIR").is_some();
        match self {
            Self::Rust if builds_elsewhere => Some("cargo build --release --target-dir target"),
            Self::Rust => Some("cargo build --release"),
            Self::C => Some("make"),
            Self::Java => Some("javac -d classes *.java"),
            Self::Python | Self::JavaScript => None,
        }
    }
}

/// The folder's name in lower-case letters, digits and hyphens.
pub(super) fn name_of(dir: &Path, is_taken: impl Fn(&str) -> bool) -> String {
    let dir = dir.canonicalize().unwrap_or_else(|_| dir.to_owned());
    let folder = dir.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let words = folder.split(|c: char| !c.is_ascii_alphanumeric());
    let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    match name.as_str() {
        "" => "mine".to_owned(),
        name if is_taken(name) => format!("my-{name}"),
        _ => name.chars().take(40).collect(),
    }
}

/// Writes `files` into `dir`, unless that would replace one.
pub(super) fn write(dir: &Path, files: &[(String, String)]) -> Result<()> {
    if dir.exists() && !dir.is_dir() {
        return Err(bad_input!("{} is a file. Name a new folder", dir.display()));
    }
    let mut paths = files.iter().map(|(name, _)| dir.join(name));
    if let Some(taken) = paths.find(|path| path.symlink_metadata().is_ok()) {
        let taken = taken.display();
        return Err(bad_input!("{taken} exists, so nothing was written. Name a new folder"));
    }
    files.iter().try_for_each(|(name, content)| {
        let path = dir.join(name);
        fs::create_dir_all(path.parent().unwrap_or(dir))
            .and_then(|()| fs::write(&path, content))
            .with_context(|| format!("cannot write {}", path.display()))
    })
}
