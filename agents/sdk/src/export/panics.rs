use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};

use anyhow::{Result, anyhow};

thread_local!(static LAST_PANIC: RefCell<Option<String>> = const { RefCell::new(None) });

/// Keeps a panic's message and place for the forfeit's reason, in place of printing them.
pub(super) fn keep_quiet() {
    let caller = std::thread::current().id();
    let print = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if std::thread::current().id() == caller {
            LAST_PANIC.set(Some(panic.to_string().replace('\n', " ")));
        } else {
            print(panic);
        }
    }));
}

#[inline]
pub(super) fn catch<T>(call: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(call))
        .unwrap_or_else(|_| Err(anyhow!(LAST_PANIC.take().unwrap_or_else(|| "panicked".into()))))
}
