use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;

/// Moves the socket on standard input out of the reach of plugins that read there.
pub fn take_supervisor_socket() -> io::Result<UnixStream> {
    let socket = io::stdin().as_fd().try_clone_to_owned()?;
    rustix::stdio::dup2_stdin(File::open("/dev/null")?)?;
    Ok(socket.into())
}

/// Writes out what C plugins have printed into their buffers.
pub fn flush_c_streams() {
    // SAFETY: NULL stands for every open stream.
    unsafe { libc::fflush(std::ptr::null_mut()) };
}
