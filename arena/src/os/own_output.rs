//! The files in which this process's standard output and error end up.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::sync::LazyLock;

use super::tree::numbered_entries;

/// Whether the file with this device and inode takes the output, directly or through `tee`.
pub fn takes_own_output(file: (u64, u64)) -> bool {
    static FILES: LazyLock<Vec<(u64, u64)>> = LazyLock::new(find);
    FILES.contains(&file)
}

fn find() -> Vec<(u64, u64)> {
    let mut outputs = vec![PathBuf::from("/proc/self/fd/1"), "/proc/self/fd/2".into()];
    let mut pipes: Vec<PathBuf> = outputs.iter().flat_map(fs::read_link).collect();
    pipes.retain(|target| target.to_string_lossy().starts_with("pipe:"));
    let reads_it = |process: &i32| {
        fs::read_link(format!("/proc/{process}/fd/0")).is_ok_and(|input| pipes.contains(&input))
    };
    for reader in numbered_entries("/proc").take_while(|_| !pipes.is_empty()).filter(reads_it) {
        let open = fs::read_dir(format!("/proc/{reader}/fd")).into_iter().flatten().flatten();
        // The mode of such a link tells how its file was opened.
        let written = open.filter(|link| link.metadata().is_ok_and(|it| it.mode() & 0o200 != 0));
        outputs.extend(written.map(|link| link.path()));
    }
    outputs.iter().flat_map(fs::metadata).map(|facts| (facts.dev(), facts.ino())).collect()
}
