//! Small services of the system.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::AsRawFd;
use std::path::PathBuf;

use rustix::fs::{MemfdFlags, memfd_create};

/// Lets a closed pipe end the process quietly, as it does a C program.
pub fn end_on_closed_pipe() {
    // SAFETY: the default action needs no handler.
    unsafe { libc::signal(libc::SIGPIPE, libc::SIG_DFL) };
}

/// A file that needs no folder and no cleaning up. Its path stays good across `exec`.
pub fn file_in_memory(content: &[u8]) -> io::Result<(File, PathBuf)> {
    let mut file = File::from(memfd_create("arena-plugin", MemfdFlags::empty())?);
    file.write_all(content)?;
    let path = format!("/proc/self/fd/{}", file.as_raw_fd());
    Ok((file, path.into()))
}

/// 128 bits from the system's generator.
pub fn random_bits() -> io::Result<u128> {
    let mut bytes = [0; 16];
    File::open("/dev/urandom")?.read_exact(&mut bytes)?;
    Ok(u128::from_le_bytes(bytes))
}
