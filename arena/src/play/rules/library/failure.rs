//! How a game's library fails a call.

use std::cell::Cell;
use std::ffi::{CStr, c_char};
use std::fmt::Display;

use crate::base::text::clipped;
use crate::play::rules::contract::{GameError, GameResult};

thread_local! {
    /// Apart from the reason, since it is read after every call and so must have no destructor.
    static HAS_FAILED: Cell<bool> = const { Cell::new(false) };
    static REASON: Cell<String> = const { Cell::new(String::new()) };
}

/// The ABI's `fail`.
pub(super) unsafe extern "C" fn fail(reason: *const c_char) {
    let reason = if reason.is_null() { c"it gave no reason".as_ptr() } else { reason };
    // SAFETY: the game gives a text.
    let reason = unsafe { CStr::from_ptr(reason) };
    if !HAS_FAILED.replace(true) {
        let _ = REASON.try_with(|kept| kept.set(clipped(&reason.to_string_lossy(), 1000)));
    }
}

/// What the call that has just ended returned, unless it failed.
#[inline]
pub(super) fn watched<T>(returned: T) -> GameResult<T> {
    if HAS_FAILED.get() { Err(take()) } else { Ok(returned) }
}

#[cold]
fn take() -> GameError {
    HAS_FAILED.set(false);
    failed(REASON.try_with(Cell::take).unwrap_or_default())
}

/// It reads as it would from a process of the game's own.
#[cold]
pub(super) fn failed(reason: impl Display) -> GameError {
    GameError::new(format!("failed: {reason}"))
}
