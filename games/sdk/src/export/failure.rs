//! Panics and errors, turned into the host's `fail`.

use std::cell::RefCell;
use std::ffi::c_char;
use std::panic::{self, AssertUnwindSafe};
use std::sync::OnceLock;

use super::text::terminated;

pub(super) static FAIL: OnceLock<unsafe extern "C" fn(*const c_char)> = OnceLock::new();

thread_local!(static LAST_PANIC: RefCell<Option<String>> = const { RefCell::new(None) });

/// Keeps a panic's message and place for the host, and prints it only if a backtrace is wanted.
pub(super) fn keep_panics_quiet() {
    let print = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        LAST_PANIC.set(Some(panic.to_string().replace('\n', " ")));
        if std::env::var_os("RUST_BACKTRACE").is_some() {
            print(panic);
        }
    }));
}

/// Fails the present call, whose result the host then ignores.
#[cold]
pub(super) fn fail<T: Default>(reason: &str) -> T {
    if let Some(fail) = FAIL.get() {
        // SAFETY: the host's function lasts for ever, and copies the text.
        unsafe { fail(terminated(reason).as_ptr()) };
    }
    T::default()
}

#[inline]
pub(super) fn guarded<T: Default>(call: impl FnOnce() -> T) -> T {
    panic::catch_unwind(AssertUnwindSafe(call))
        .unwrap_or_else(|_| fail(LAST_PANIC.take().as_deref().unwrap_or("panicked")))
}
