//! SQLite's file access, cut down to reading. Even a read-only connection would otherwise open
//! the log for writing, make one that is missing, and remove one that it takes for a leftover.

use std::ffi::{CStr, c_char, c_int};
use std::sync::Once;

use rusqlite::ffi;

const NAME: &CStr = c"arena-read-only";
/// The usual access, without locks and shared memory.
const BASE: &CStr = c"unix-none";

/// The name to open a connection with.
pub(super) fn read_only() -> &'static CStr {
    static REGISTERED: Once = Once::new();
    // SAFETY: SQLite's own entries live for ever, and so does the leaked copy.
    REGISTERED.call_once(|| unsafe {
        if let Some(&base) = ffi::sqlite3_vfs_find(BASE.as_ptr()).as_ref() {
            let mut own = Box::new(base);
            own.zName = NAME.as_ptr();
            own.xOpen = Some(open);
            own.xDelete = Some(delete);
            ffi::sqlite3_vfs_register(Box::into_raw(own), 0);
        }
    });
    NAME
}

unsafe extern "C" fn open(
    _: *mut ffi::sqlite3_vfs,
    name: *const c_char,
    file: *mut ffi::sqlite3_file,
    flags: c_int,
    flags_out: *mut c_int,
) -> c_int {
    // Opened as a log, a file would be given the database's owner. This kind is opened plainly.
    let flags = match flags & ffi::SQLITE_OPEN_WAL {
        0 => flags,
        _ => ffi::SQLITE_OPEN_SUPER_JOURNAL | ffi::SQLITE_OPEN_READONLY,
    };
    // SAFETY: the base was found before this was registered, and the arguments are SQLite's own.
    unsafe {
        let base = ffi::sqlite3_vfs_find(BASE.as_ptr());
        (*base).xOpen.map_or(ffi::SQLITE_CANTOPEN, |open| open(base, name, file, flags, flags_out))
    }
}

extern "C" fn delete(_: *mut ffi::sqlite3_vfs, _: *const c_char, _: c_int) -> c_int {
    ffi::SQLITE_READONLY
}
