//! Python trusts a module's cached bytecode if the source has the same size and the same time, to
//! the second. After a quick edit or a `cp -p`, the old version would play under the new one's hash.

use std::fs;
use std::path::Path;

use super::version::Stamp;

/// Removes the cached bytecode of `source` that was made before its last change.
pub(super) fn remove_stale(source: &Path, stamp: &Stamp) {
    let name = source.file_name().unwrap_or_default().to_string_lossy();
    let Some(module) = name.strip_suffix(".py") else { return };
    let prefix = format!("{module}.");
    for cached in fs::read_dir(source.with_file_name("__pycache__")).into_iter().flatten().flatten()
    {
        let name = cached.file_name().to_string_lossy().into_owned();
        if name.starts_with(&prefix)
            && name.ends_with(".pyc")
            && cached.metadata().is_ok_and(|facts| !stamp.is_older_than(&facts))
        {
            // In a folder that is not ours to write, Python's own check has to do.
            let _ = fs::remove_file(cached.path());
        }
    }
}
