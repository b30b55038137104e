//! A game's library that fails in an agent's process.
//!
//! The agent must not pay for that, and the host can't take an agent's word. So before the process
//! ends it asks the host to `simulate` the same line of play, where the game then fails by itself.

use std::ffi::{CStr, c_char, c_int};
use std::fs::File;
use std::io::Write;
use std::mem::ManuallyDrop;
use std::os::fd::FromRawFd;
use std::sync::atomic::{AtomicI32, AtomicPtr, AtomicUsize, Ordering::Relaxed};

/// SIGILL, SIGABRT, SIGBUS, SIGFPE and SIGSEGV.
const CRASHES: [c_int; 5] = [4, 6, 7, 8, 11];

/// The descriptor of the protocol's output.
static TO_HOST: AtomicI32 = AtomicI32::new(-1);
/// During a call of the library: the moves from the turn's position, and the seat of a view.
static LINE: AtomicPtr<Vec<u32>> = AtomicPtr::new(std::ptr::null_mut());
static VIEWER: AtomicUsize = AtomicUsize::new(0);
static EARLIER_HANDLERS: [AtomicUsize; 5] = [const { AtomicUsize::new(0) }; 5];

unsafe extern "C" {
    fn signal(number: c_int, handler: usize) -> usize;
    safe fn atexit(handler: extern "C" fn()) -> c_int;
    safe fn raise(number: c_int) -> c_int;
    safe fn _exit(status: c_int) -> !;
}

pub fn report_to(descriptor: i32) {
    TO_HOST.store(descriptor, Relaxed);
}

/// Call it once.
pub fn catch_crashes() {
    atexit(report);
    for (number, earlier) in CRASHES.into_iter().zip(&EARLIER_HANDLERS) {
        // SAFETY: the handler only writes to a descriptor and passes the signal on.
        earlier.store(unsafe { signal(number, on_crash as *const () as usize) }, Relaxed);
    }
}

/// Runs a call of the library, in the position after `line`.
#[inline]
pub fn watched<T>(line: &Vec<u32>, call: impl FnOnce() -> T) -> T {
    LINE.store(std::ptr::from_ref(line).cast_mut(), Relaxed);
    let returned = call();
    LINE.store(std::ptr::null_mut(), Relaxed);
    returned
}

pub fn note_viewer(seat: usize) {
    VIEWER.store(seat, Relaxed);
}

/// The ABI's `fail`.
pub unsafe extern "C" fn fail(reason: *const c_char) {
    // SAFETY: the game gives a text or NULL.
    let reason = if reason.is_null() { c"" } else { unsafe { CStr::from_ptr(reason) } };
    give_up(&reason.to_string_lossy())
}

#[cold]
pub fn give_up(reason: &str) -> ! {
    eprintln!("the game's library failed in this agent's search: {reason}");
    report();
    _exit(1)
}

/// For a position that breaks the game's contract.
#[cold]
pub fn give_up_at(line: &Vec<u32>, reason: &str) -> ! {
    watched(line, || give_up(reason))
}

extern "C" fn on_crash(number: c_int) {
    report();
    for (number, earlier) in CRASHES.into_iter().zip(&EARLIER_HANDLERS) {
        // SAFETY: it was this signal's handler before.
        unsafe { signal(number, earlier.load(Relaxed)) };
    }
    raise(number);
}

/// Does nothing outside a call of the library. It allocates nothing.
extern "C" fn report() {
    // SAFETY: the line outlives the call that is under way.
    let Some(line) = (unsafe { LINE.load(Relaxed).as_ref() }) else { return };
    // SAFETY: the helper keeps the descriptor open, and it is not closed here.
    let mut host = ManuallyDrop::new(unsafe { File::from_raw_fd(TO_HOST.load(Relaxed)) });
    let seat = VIEWER.load(Relaxed);
    let _ = writeln!(host, r#"{{"type":"simulate","view":{seat},"codes":{line:?}}}"#);
}
