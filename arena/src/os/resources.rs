//! Whether the machine still has what any agent needs.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::RwLock;
use std::thread;

use rustix::process::{Resource, getrlimit};

/// A JVM or a numerical library starts dozens of threads, and each counts as a process.
const SPARE_THREADS: usize = 64;
const SPARE_FILES: usize = 32;
const SPARE_MEMORY: usize = 256 << 20;
const SPARE_DISK: usize = 256 << 10;

/// Says what has run out, and what to do. `dir` is a folder on the results' disk.
pub fn check_resources(dir: &Path) -> Result<(), String> {
    let files: io::Result<Vec<File>> = (0..SPARE_FILES).map(|_| File::open("/dev/null")).collect();
    files.map_err(|error| format!("few more files can be opened: {error}. Raise `ulimit -n`"))?;
    // Trying it would end this process.
    if is_file_size_below(SPARE_DISK as u64) {
        return Err("only small files can be written. Raise `ulimit -f`".to_owned());
    }
    tempfile::tempfile_in(dir).and_then(|mut file| file.write_all(&vec![0; SPARE_DISK])).map_err(
        |error| match error.kind() {
            io::ErrorKind::NotFound => "the results folder was moved or removed".to_owned(),
            _ => format!("the results folder cannot be written: {error}. Free some space"),
        },
    )?;
    memmap2::MmapMut::map_anon(SPARE_MEMORY)
        .map_err(|error| format!("memory is short: {error}. Raise `ulimit -v`, or lower --jobs"))?;
    start_threads().map_err(|error| {
        format!("few more processes can be started: {error}. Raise `ulimit -u`, or lower --jobs")
    })
}

/// Fails if the system gives an agent less than the `bytes` that the tournament promises it.
pub fn check_memory_limit(bytes: u64) -> Result<(), String> {
    for (resource, flag) in [(Resource::As, 'v'), (Resource::Data, 'd')] {
        if let Some(most) = getrlimit(resource).current.filter(|&most| most < bytes) {
            return Err(format!(
                "`ulimit -{flag}` allows {} MiB, and `memory` {} MiB. Raise the one or lower the other",
                most >> 20,
                bytes >> 20
            ));
        }
    }
    Ok(())
}

/// Fails if the system kills a process that has worked for some time.
pub fn check_processor_limit() -> Result<(), String> {
    getrlimit(Resource::Cpu).current.map_or(Ok(()), |seconds| {
        Err(format!("a process is killed after {seconds} s of processor time. Raise `ulimit -t`"))
    })
}

pub(super) fn is_file_size_below(bytes: u64) -> bool {
    getrlimit(Resource::Fsize).current.is_some_and(|most| most < bytes)
}

fn start_threads() -> io::Result<()> {
    let gate = RwLock::new(());
    thread::scope(|scope| {
        let _closed = gate.write();
        (0..SPARE_THREADS).try_for_each(|_| {
            let thread = thread::Builder::new().stack_size(64 << 10);
            thread.spawn_scoped(scope, || drop(gate.read())).map(drop)
        })
    })
}

/// Whether a call failed for want of processes, files, memory or room on the disk.
pub fn is_shortage(error: &io::Error) -> bool {
    use libc::{EAGAIN, EDQUOT, EMFILE, ENFILE, ENOMEM, ENOSPC};
    matches!(error.raw_os_error(), Some(EAGAIN | EDQUOT | EMFILE | ENFILE | ENOMEM | ENOSPC))
}
