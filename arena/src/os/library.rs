//! Loads an agent's or a game's library into this process.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use libloading::os::unix::{Library, RTLD_LOCAL, RTLD_NOW};

const HEADER_BYTES: usize = 64;

/// It is never unloaded. `path` is absolute, and the error reads on from the library's name.
pub fn load_library(path: &Path) -> Result<&'static Library, String> {
    check(path)?;
    // SAFETY: running the library's code is this process's job, and the arena outlives it.
    let loaded = unsafe { Library::open(Some(path), RTLD_NOW | RTLD_LOCAL) }.map_err(|error| {
        let why = format!("{:#}", anyhow::Error::new(error).root_cause());
        let why = why.replace(&format!("{}: ", path.display()), "");
        format!("cannot be loaded: {why}. Build it again on this machine")
    })?;
    Ok(Box::leak(Box::new(loaded)))
}

/// Says why the file cannot be a whole library here: the loader dies of SIGBUS on a truncated one.
fn check(path: &Path) -> Result<(), String> {
    let unreadable = |error| format!("cannot be read: {error}");
    let file = File::open(path).map_err(unreadable)?;
    let length = file.metadata().map_err(unreadable)?.len();
    let mut header = Vec::new();
    file.take(HEADER_BYTES as u64).read_to_end(&mut header).map_err(unreadable)?;
    let problem = match header[..] {
        [0x7f, b'E', b'L', b'F', ..] if header.len() < HEADER_BYTES => TRUNCATED,
        [0x7f, b'E', b'L', b'F', 2, 1, ..] if sections_end(&header) > length => TRUNCATED,
        [0x7f, b'E', b'L', b'F', 2, 1, ..] if is_foreign(&header) => {
            "is built for another processor. Build it on this machine"
        }
        [0x7f, b'E', b'L', b'F', ..] => return Ok(()),
        [b'M', b'Z', ..] => "is a Windows library. Build it for Linux",
        [0xcf, 0xfa, 0xed, 0xfe, ..] | [0xca, 0xfe, 0xba, 0xbe, ..] => {
            "is a macOS library. Build it for Linux"
        }
        _ => "is not a shared library. Build one with `cc -shared` or as a Rust `cdylib`",
    };
    Err(problem.to_owned())
}

const TRUNCATED: &str = "is truncated. Copy or build it again";

fn field(header: &[u8], offset: usize, bytes: usize) -> u64 {
    header[offset..offset + bytes].iter().rfold(0, |value, &byte| value << 8 | u64::from(byte))
}

/// Linkers put the section table last: `e_shoff + e_shentsize * e_shnum` in a 64-bit header.
fn sections_end(header: &[u8]) -> u64 {
    field(header, 0x28, 8).saturating_add(field(header, 0x3a, 2) * field(header, 0x3c, 2))
}

fn is_foreign(header: &[u8]) -> bool {
    let machine = field(header, 0x12, 2);
    match std::env::consts::ARCH {
        "x86_64" => machine != u64::from(libc::EM_X86_64),
        "aarch64" => machine != u64::from(libc::EM_AARCH64),
        _ => false,
    }
}
