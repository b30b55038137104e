//! The host that an agent is lent.

use std::ffi::{CStr, CString, c_char, c_void};
use std::ptr;
use std::sync::atomic::{AtomicPtr, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use arena_games::Position;
use arena_sdk::abi::{
    ARENA_FAILED, ArenaFacts, ArenaHost, ArenaMove, ArenaResult, ArenaSimulator, names,
};

use super::copied;
use crate::base::text::{clipped, printable};
use crate::play::log::Log;
use crate::play::player::Turn;
use crate::play::player::search::{Call, Line};
use crate::play::{Game, Launch};

const MAX_WARNINGS: usize = 10;

/// The ABI's struct comes first, so that a pointer to it is a pointer to all of this.
#[repr(C)]
pub(super) struct Host {
    abi: ArenaHost,
    /// A built-in game at its usual start.
    pub(super) rules: Box<dyn Position>,
    /// The way to any other game.
    pub(super) line: Line,
    pub(super) facts: ArenaFacts,
    /// The text of `facts.options`.
    _options: CString,
    /// The most legal moves that the agent is told of.
    pub(super) max_legal: usize,
    /// The present turn, or null.
    turn: AtomicPtr<Turn<'static>>,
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
    pub(super) fn new(
        launch: &Launch,
        simulator: &'static ArenaSimulator,
        line: Line,
        max_legal: usize,
    ) -> Box<Self> {
        let options = c_text(&launch.game.spec.options_json().to_string());
        let settings = launch.params.iter().map(|(name, value)| {
            (name.clone(), value.as_str().map_or_else(|| c_text(&value.to_string()), c_text))
        });
        let size = size_of::<ArenaHost>();
        Box::new(Self {
            abi: ArenaHost { size, simulator, fail, log, warn, setting, move_text, extension },
            rules: launch.game.spec.start(),
            line,
            facts: facts_of(&launch.game, &options),
            _options: options,
            max_legal,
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

    /// # Safety
    /// The turn is not kept past the agent's call.
    #[inline]
    pub(super) unsafe fn turn(&self) -> Option<&Turn<'_>> {
        // SAFETY: the turn is set only while it is alive.
        unsafe { self.turn.load(Ordering::Acquire).as_ref() }
    }

    pub(super) fn notes(&self) -> MutexGuard<'_, Notes> {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn facts_of(game: &Game, options: &CStr) -> ArenaFacts {
    let info = &game.info;
    let unstated = if game.is_built_in() { 1.0 } else { f64::INFINITY };
    let [lowest_return, highest_return] = info.bounds.unwrap_or([-unstated, unstated]);
    ArenaFacts {
        size: size_of::<ArenaFacts>(),
        options: options.as_ptr(),
        lowest_return,
        highest_return,
        seats: info.seats() as u32,
        built_in: game.is_built_in(),
        hidden: info.hidden,
        chance: info.chance,
        simultaneous: info.simultaneous,
        amounts: info.has_amounts(),
        searchable: info.searchable,
    }
}

/// Writes as `snprintf` would.
///
/// # Safety
/// `out` has room for `capacity` bytes.
pub(super) unsafe fn write_text(text: &str, out: *mut c_char, capacity: usize) -> usize {
    if let Some(room) = capacity.checked_sub(1) {
        let length = text.len().min(room);
        // SAFETY: the caller's contract.
        unsafe {
            ptr::copy_nonoverlapping(text.as_ptr(), out.cast(), length);
            out.add(length).write(0);
        }
    }
    text.len()
}

/// Writes all of `view` or nothing, and returns its size.
///
/// # Safety
/// `out` has room for `capacity` bytes.
#[inline]
pub(super) unsafe fn write_view(view: &[u8], out: *mut c_void, capacity: usize) -> usize {
    if (1..=capacity).contains(&view.len()) {
        // SAFETY: the caller's contract.
        unsafe { ptr::copy_nonoverlapping(view.as_ptr(), out.cast(), view.len()) };
    }
    view.len()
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
    let host = unsafe { Host::behind(host) };
    let text = match host.facts.built_in {
        true => host.rules.move_text(code),
        // SAFETY: the turn is used only for this call.
        false => host.line.call(Call::TurnText { code }, unsafe { host.turn() }).into_text(),
    };
    // SAFETY: `out` has room for `capacity` bytes.
    unsafe { write_text(&text, out, capacity) }
}

unsafe extern "C" fn extension(host: *const ArenaHost, name: *const c_char) -> *const c_void {
    // SAFETY: the agent passes its host, and text.
    let (host, name) = unsafe { (Host::behind(host), CStr::from_ptr(name)) };
    if name == names::FACTS { ptr::from_ref(&host.facts).cast() } else { ptr::null() }
}
