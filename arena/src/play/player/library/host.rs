//! The host that an agent is lent.

use std::ffi::{CStr, CString, c_char, c_void};
use std::ptr;
use std::sync::atomic::{AtomicPtr, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use arena_games::Position;
use arena_sdk::abi::{ARENA_FAILED, ArenaHost, ArenaMove, ArenaResult};

use super::copied;
use super::simulator::SIMULATOR;
use crate::base::text::{clipped, printable};
use crate::play::Launch;
use crate::play::log::Log;
use crate::play::player::Turn;

const MAX_WARNINGS: usize = 10;

/// The ABI's struct comes first, so that a pointer to it is a pointer to all of this.
#[repr(C)]
pub(super) struct Host {
    abi: ArenaHost,
    /// The game at its usual start.
    pub(super) rules: Box<dyn Position>,
    /// The present turn while `choose` runs, and otherwise null.
    pub(super) turn: AtomicPtr<Turn<'static>>,
    settings: Vec<(String, CString)>,
    log: Log,
    notes: Mutex<Notes>,
}

#[derive(Default)]
pub(super) struct Notes {
    pub(super) failure: Option<String>,
    pub(super) warnings: Vec<String>,
}

impl Host {
    pub(super) fn new(launch: &Launch) -> Box<Self> {
        let settings = launch.params.iter().map(|(name, value)| {
            (name.clone(), value.as_str().map_or_else(|| c_text(&value.to_string()), c_text))
        });
        let size = size_of::<ArenaHost>();
        Box::new(Self {
            abi: ArenaHost {
                size,
                simulator: &SIMULATOR,
                fail,
                log,
                warn,
                setting,
                move_text,
                extension,
            },
            rules: launch.game.spec.start(),
            turn: AtomicPtr::default(),
            settings: settings.collect(),
            log: Log::new(&launch.log),
            notes: Mutex::default(),
        })
    }

    pub(super) fn lend(&self) -> *const ArenaHost {
        ptr::from_ref(self).cast()
    }

    /// # Safety
    /// `lent` came from [`Host::lend`], and that host is alive.
    pub(super) unsafe fn behind<'a>(lent: *const ArenaHost) -> &'a Self {
        // SAFETY: the caller's contract.
        unsafe { &*lent.cast() }
    }

    /// Lets the simulator see `turn` while `call` runs.
    #[inline]
    pub(super) fn during<T>(&self, turn: &Turn, call: impl FnOnce() -> T) -> T {
        self.turn.store(ptr::from_ref(turn).cast_mut().cast(), Ordering::Release);
        let result = call();
        self.turn.store(ptr::null_mut(), Ordering::Release);
        result
    }

    pub(super) fn notes(&self) -> MutexGuard<'_, Notes> {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) fn c_text(text: &str) -> CString {
    CString::new(text.replace('\0', " ")).unwrap_or_default()
}

unsafe extern "C" fn fail(host: *const ArenaHost, reason: *const c_char) -> ArenaResult {
    // SAFETY: the agent passes its host, and text or NULL.
    unsafe { Host::behind(host).notes().failure = copied(reason) };
    ARENA_FAILED
}

unsafe extern "C" fn log(host: *const ArenaHost, line: *const c_char) {
    // SAFETY: the agent passes its host, and text or NULL.
    let (host, line) = unsafe { (Host::behind(host), copied(line).unwrap_or_default()) };
    host.log.append(format!("{}\n", line.trim_end()).as_bytes());
}

unsafe extern "C" fn warn(host: *const ArenaHost, warning: *const c_char) {
    // SAFETY: the agent passes its host, and text or NULL.
    let (host, warning) = unsafe { (Host::behind(host), copied(warning).unwrap_or_default()) };
    let (warnings, warning) = (&mut host.notes().warnings, printable(&clipped(&warning, 500)));
    if warnings.len() < MAX_WARNINGS && !warnings.contains(&warning) {
        warnings.push(warning);
    }
}

unsafe extern "C" fn setting(host: *const ArenaHost, name: *const c_char) -> *const c_char {
    // SAFETY: the agent passes its host, and text.
    let (host, name) = unsafe { (Host::behind(host), CStr::from_ptr(name).to_bytes()) };
    let found = host.settings.iter().find(|(known, _)| known.as_bytes() == name);
    found.map_or(ptr::null(), |(_, value)| value.as_ptr())
}

unsafe extern "C" fn move_text(
    host: *const ArenaHost,
    code: ArenaMove,
    out: *mut c_char,
    capacity: usize,
) -> usize {
    // SAFETY: the agent passes its host.
    let text = unsafe { Host::behind(host) }.rules.move_text(code);
    if let Some(room) = capacity.checked_sub(1) {
        let length = text.len().min(room);
        // SAFETY: `out` has room for `capacity` bytes.
        unsafe {
            ptr::copy_nonoverlapping(text.as_ptr(), out.cast(), length);
            out.add(length).write(0);
        }
    }
    text.len()
}

extern "C" fn extension(_: *const ArenaHost, _name: *const c_char) -> *const c_void {
    ptr::null()
}
