//! Each move's text as a Python object, made once. A process plays one game, so they are global.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use crate::cpython::*;
use crate::values::{Gil, Outcome, made};

/// The built-in games' codes are all below this.
const SMALL_CODES: usize = 1 << 15;

static BY_SMALL_CODE: [AtomicPtr<Head>; SMALL_CODES] =
    [const { AtomicPtr::new(std::ptr::null_mut()) }; SMALL_CODES];
static BY_LARGE_CODE: Mutex<BTreeMap<u32, AtomicPtr<Head>>> = Mutex::new(BTreeMap::new());
/// A `dict` from text to code.
static CODES: AtomicPtr<Head> = AtomicPtr::new(std::ptr::null_mut());

pub fn set_up(_: Gil) -> Outcome<()> {
    // SAFETY: it takes no pointer.
    CODES.store(made(unsafe { PyDict_New() })?, Relaxed);
    Ok(())
}

/// The text of `code`, which `write` gives the first time.
#[inline]
pub fn of(gil: Gil, code: u32, write: impl FnOnce() -> String) -> Outcome {
    let kept = |place: &AtomicPtr<Head>| {
        if place.load(Relaxed).is_null() {
            place.store(add(gil, code, &write())?, Relaxed);
        }
        Ok(gil.share(place.load(Relaxed)))
    };
    match BY_SMALL_CODE.get(code as usize) {
        Some(place) => kept(place),
        None => {
            let mut texts = BY_LARGE_CODE.lock().unwrap_or_else(PoisonError::into_inner);
            kept(texts.entry(code).or_default())
        }
    }
}

#[cold]
fn add(gil: Gil, code: u32, text: &str) -> Outcome {
    let (text, number) = (gil.text(text)?, gil.whole(code.into())?);
    // SAFETY: all three are live. If there is no room, the move is only found more slowly.
    unsafe {
        if PyDict_SetItem(CODES.load(Relaxed), text, number) != 0 {
            PyErr_Clear();
        }
    }
    gil.release(number);
    Ok(text)
}

/// The code of a text that [`of`] has given.
#[inline]
pub fn code_of(gil: Gil, text: Object) -> Option<u32> {
    // SAFETY: both are live. It sets no exception, and lends what it finds.
    let number = made(unsafe { PyDict_GetItem(CODES.load(Relaxed), text) }).ok()?;
    Some(gil.read_whole(number).ok()? as u32)
}
