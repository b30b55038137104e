//! The arena's own child processes, which talk to it over standard input and output.

use std::fs::File;
use std::io;
use std::os::unix::process::CommandExt;
use std::process::Command;

/// This stays the running program even if its file is replaced or removed.
pub const THIS_PROGRAM: &str = "/proc/self/exe";

/// A command that runs the arena again.
pub fn this_program() -> Command {
    let mut command = Command::new(THIS_PROGRAM);
    command.arg0("arena");
    command
}

/// Returns standard input and output, and puts them out of a plugin's way. From then on it reads
/// nothing, and what it prints goes to standard error at once, so that a crash loses none of it.
pub fn take_stdio() -> io::Result<(File, File)> {
    unsafe extern "C" {
        static stdout: *mut libc::FILE;
    }
    let input = rustix::io::fcntl_dupfd_cloexec(io::stdin(), 3)?;
    let output = rustix::io::fcntl_dupfd_cloexec(io::stdout(), 3)?;
    rustix::stdio::dup2_stdin(File::open("/dev/null")?)?;
    rustix::stdio::dup2_stdout(io::stderr())?;
    // SAFETY: `stdout` is the C library's stream, which nothing has used yet.
    unsafe { libc::setvbuf(stdout, std::ptr::null_mut(), libc::_IONBF, 0) };
    // Started through its link, the process would be listed as `exe`.
    let _ = rustix::thread::set_name(c"arena");
    Ok((input.into(), output.into()))
}
