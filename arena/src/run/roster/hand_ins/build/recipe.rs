//! What each language needs to know of a project, and what it answers.

use std::path::{Path, PathBuf};

use crate::play::compiler::{self, Call};
use crate::run::roster::hand_ins::failure::Failure;
use crate::run::roster::hand_ins::files;
use crate::run::roster::hand_ins::search::Language;

/// Within the project's copy: what the compiler writes.
pub(super) const OUTPUT_DIR: &str = "arena-build";

/// Paths are from `dir`.
pub(super) struct Project {
    dir: PathBuf,
    pub(super) entry: PathBuf,
    pub(super) is_plugin: bool,
    pub(super) files: Vec<PathBuf>,
}

impl Project {
    pub(super) fn read(dir: &Path, entry: &Path, is_plugin: bool) -> Result<Self, Failure> {
        let entry = entry.strip_prefix(dir).unwrap_or(entry).to_owned();
        Ok(Self { dir: dir.to_owned(), entry, is_plugin, files: files::list(dir)? })
    }

    pub(super) fn text_of(&self, file: impl AsRef<Path>) -> String {
        let is_listed = self.files.iter().any(|listed| listed == file.as_ref());
        if is_listed { files::text_of(&self.dir.join(file)) } else { String::new() }
    }

    /// The source files of the entry point's language.
    pub(super) fn sources(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.iter().filter(|file| Language::of(file) == Language::of(&self.entry))
    }
}

pub(super) struct Recipe {
    /// Files to write first. A student's own copy of a helper is kept.
    pub(super) additions: Vec<(PathBuf, String)>,
    pub(super) calls: Vec<Call>,
    pub(super) product: Product,
}

pub(super) enum Product {
    Library(String),
    Command(Vec<String>),
}

impl Product {
    /// What a compiler to machine code makes, and its path.
    pub(super) fn native(is_plugin: bool) -> (Self, String) {
        let file = format!("./{OUTPUT_DIR}/agent{}", if is_plugin { ".so" } else { "" });
        (
            if is_plugin { Self::Library(file.clone()) } else { Self::Command(vec![file.clone()]) },
            file,
        )
    }
}

/// A call of the compiler `name`. `fixed` is split at its spaces.
pub(super) fn call(name: &str, fixed: &str, more: Vec<String>) -> Result<Call, Failure> {
    let program = compiler::find(name).ok_or_else(|| lacking(name))?;
    let arguments = fixed.split_whitespace().map(String::from).chain(more).collect();
    Ok(Call { program, arguments, env: Vec::new(), read: Vec::new() })
}

pub(super) fn lacking(tool: &str) -> String {
    format!("it needs `{tool}`, which is not on this machine's PATH. Install that, and run again")
}

/// With `./` in front, so that no file's name is taken for an option.
pub(super) fn argument(file: &Path) -> String {
    format!("./{}", file.display())
}
