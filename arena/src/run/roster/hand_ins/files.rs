//! The files of a hand-in, without what tools left among them.

use std::fs;
use std::path::{Path, PathBuf};

use crate::config::read_at_most;

pub(super) const MAX_FILES: usize = 10_000;
pub(super) const MAX_BYTES: u64 = 128 << 20;
/// So much of a source file is searched.
const MAX_TEXT: usize = 1 << 20;
/// A folder with this file is a Python environment.
pub(super) const ENVIRONMENT_MARK: &str = "pyvenv.cfg";

/// `target` is Cargo's or Maven's, and `arena-sdk` comes from `arena new`.
const CLUTTER: [&str; 6] =
    ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "target", "arena-sdk"];

pub(super) fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || name.ends_with('~') || CLUTTER.contains(&name)
}

/// The plain files below `folder`, by their paths from it and in order. Links are left out.
pub(super) fn list(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let (mut files, mut folders, mut seen) = (Vec::new(), vec![PathBuf::new()], 0);
    while let Some(inner) = folders.pop() {
        let entries = fs::read_dir(folder.join(&inner))
            .map_err(|error| format!("it can't be read: {error}"))?;
        for entry in entries.flatten() {
            let (name, Ok(kind)) = (entry.file_name(), entry.file_type()) else { continue };
            if is_clutter(&name.to_string_lossy()) {
                continue;
            }
            if kind.is_file() {
                files.push(inner.join(name));
            } else if kind.is_dir() && !entry.path().join(ENVIRONMENT_MARK).exists() {
                folders.push(inner.join(name));
            }
            seen += 1;
            if seen > 2 * MAX_FILES {
                return Err(too_large());
            }
        }
    }
    files.sort_by_cached_key(|file| (file.iter().count(), file.clone()));
    Ok(files)
}

pub(super) fn too_large() -> String {
    format!(
        "it is too large: the limits are {} MiB and {} files, unpacked. Hand in only what the agent needs",
        MAX_BYTES >> 20,
        crate::base::text::grouped(MAX_FILES as u64)
    )
}

/// The start of a file, or nothing if it can't be read.
pub(super) fn text_of(file: &Path) -> String {
    String::from_utf8_lossy(&read_at_most(file, MAX_TEXT).unwrap_or_default()).into_owned()
}

pub(super) fn file_name(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

/// In lower case.
pub(super) fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub(super) fn is_zip(path: &Path) -> bool {
    ending(path) == "zip"
}

/// `bot.py` for `bot (1).py`, as a browser names a second download.
pub(super) fn without_copy_number(name: &str) -> Option<String> {
    let (stem, ending) = name.rsplit_once('.')?;
    let (plain, number) = stem.strip_suffix(')')?.rsplit_once('(')?;
    let plain = Some(plain.trim_end()).filter(|plain| !plain.is_empty() && is_number(number))?;
    Some(format!("{plain}.{ending}"))
}

pub(super) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
