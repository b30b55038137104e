//! The ABI for games, from which `include/arena_game.h` is generated.
//!
//! A released field is never moved, removed or given another meaning. Structs grow at their
//! ends, and their `size` tells the reader which fields are there.
//!
//! # Safety
//!
//! Every function here trusts its pointers, and none may unwind.
//! [`export_game!`](crate::export_game) keeps these rules for a Rust game.

use std::ffi::{CStr, c_char, c_void};

/// The version of this ABI. Later hosts load games of every earlier version.
pub const ARENA_GAME_ABI_VERSION: u32 = 1;

/// No game has more seats.
pub const ARENA_GAME_MAX_SEATS: usize = 16;

/// In `ArenaGameFacts.flags`: a seat must not see everything. Agents then get no list of moves.
pub const ARENA_GAME_HIDDEN: u32 = 1;
/// In `ArenaGameFacts.flags`: the amount of a return matters, and not just the order. It lies
/// between `lowest` and `highest`.
pub const ARENA_GAME_BOUNDED: u32 = 2;
/// In `ArenaGameFacts.flags`: chance may act after the start. The host also looks for that, and
/// for simultaneous moves, in some random games.
pub const ARENA_GAME_CHANCE: u32 = 4;
/// In `ArenaGameFacts.flags`: several seats may move at once.
pub const ARENA_GAME_SIMULTANEOUS: u32 = 8;

/// The seat that `draw` gets for a picture of everything.
pub const ARENA_GAME_ALL_SEEING: i32 = -1;

/// What the host gives `open`. It and its text last only for the call, except `fail`.
#[repr(C)]
pub struct ArenaGameSetup {
    /// `sizeof(ArenaGameSetup)`.
    pub size: usize,
    /// Every option with its value, as a JSON object. Names and types are those of the defaults.
    pub options: *const c_char,
    /// One option's value, or NULL if there is no such option. Text comes as it is, and any other
    /// value as JSON.
    pub option:
        unsafe extern "C" fn(setup: *const ArenaGameSetup, name: *const c_char) -> *const c_char,
    /// Fails the host's present call, on that call's thread, and copies the reason. What the call
    /// then returns is ignored. In `open` it refuses the options, and later it stops the run.
    /// Keep the pointer if you need it: it lasts for ever.
    pub fail: unsafe extern "C" fn(reason: *const c_char),
}

/// What `open` says of the game under its options. The host zeroes it, and sets `size` and two
/// seats. Its text must last until `close`.
#[repr(C)]
pub struct ArenaGameFacts {
    /// `sizeof(ArenaGameFacts)`.
    pub size: usize,
    /// From 1 to `ARENA_GAME_MAX_SEATS`.
    pub seats: u32,
    /// Any of `ARENA_GAME_HIDDEN`, `_BOUNDED`, `_CHANCE` and `_SIMULTANEOUS`.
    pub flags: u32,
    /// With `ARENA_GAME_BOUNDED`, the lowest return.
    pub lowest: f64,
    /// With `ARENA_GAME_BOUNDED`, the highest return.
    pub highest: f64,
    /// The name for headings, or NULL.
    pub title: *const c_char,
    /// One line for `arena list`, or NULL.
    pub about: *const c_char,
    /// A name for each seat, or NULL.
    pub seat_names: *const *const c_char,
}

/// What a library exports, as `const ArenaGame *arena_game(void)`. It and its text are static.
///
/// `rules` is what `open` returned, and must not change afterwards. A `state` is one position,
/// from `start` or `copy`. Many live at once, on any thread, so keep nothing that changes in
/// globals. A call that takes a const state must leave it as it is, and may run on several threads.
///
/// Text is UTF-8. A call with `text` and `capacity` works as `snprintf` does: it writes what fits
/// and returns the whole length without a NUL. If that is not below `capacity`, the host calls
/// again with more room. No exception or panic may leave a call.
#[repr(C)]
pub struct ArenaGame {
    /// `ARENA_GAME_ABI_VERSION`.
    pub abi_version: u32,
    /// `sizeof(ArenaGame)`.
    pub size: u32,
    /// Letters, digits and hyphens.
    pub name: *const c_char,
    /// The options' defaults as a JSON object, `{"stones": 21}`, or NULL. The host refuses others.
    pub options: *const c_char,
    /// Reads the options, fills in `facts`, and returns `rules`, which may be NULL. It may be
    /// called again with other options. If it is NULL, there are two seats and nothing is hidden.
    pub open: Option<
        unsafe extern "C" fn(
            setup: *const ArenaGameSetup,
            facts: *mut ArenaGameFacts,
        ) -> *mut c_void,
    >,
    /// Frees `rules`, after all its states. It is not called if the process ends first. May be NULL.
    pub close: Option<unsafe extern "C" fn(rules: *mut c_void)>,
    /// A new game. All its chance, now or later, comes from `seed`, so keep a generator in it.
    pub start: Option<unsafe extern "C" fn(rules: *const c_void, seed: u64) -> *mut c_void>,
    /// Frees a state.
    pub destroy: Option<unsafe extern "C" fn(state: *mut c_void)>,
    /// The seats that move now, as bit `1 << seat` for each, or 0 at the end.
    pub to_move: Option<unsafe extern "C" fn(state: *const c_void) -> u32>,
    /// Writes up to `capacity` distinct moves of a seat that is to move, and returns how many there
    /// are: at least one. If they did not fit, the host calls again with more room.
    pub legal: Option<
        unsafe extern "C" fn(
            state: *const c_void,
            seat: u32,
            moves: *mut u32,
            capacity: usize,
        ) -> usize,
    >,
    /// Plays a legal move. Simultaneous moves are all collected first, and then played in the
    /// seats' order with no call between but `chance`.
    pub play: Option<unsafe extern "C" fn(state: *mut c_void, seat: u32, code: u32)>,
    /// Writes all that `seat` knows, as JSON. It is called for any seat at any time.
    pub view: Option<
        unsafe extern "C" fn(
            state: *const c_void,
            seat: u32,
            text: *mut c_char,
            capacity: usize,
        ) -> usize,
    >,
    /// At the end, writes a number for each seat. More is better.
    pub returns: Option<unsafe extern "C" fn(state: *const c_void, returns: *mut f64)>,
    /// Writes the text by which scripts and records know a move that has been legal. No two codes
    /// have one text. If it is NULL, the text is the code's number.
    pub move_text: Option<
        unsafe extern "C" fn(
            rules: *const c_void,
            code: u32,
            text: *mut c_char,
            capacity: usize,
        ) -> usize,
    >,
    /// A new state with the same future, chance included. If it is NULL, no agent can search.
    pub copy: Option<unsafe extern "C" fn(state: *const c_void) -> *mut c_void>,
    /// Makes all of a copy's future chance come from `seed`, also what was drawn beforehand and
    /// has not been seen. It may be NULL only if chance does nothing after the start.
    pub reseed: Option<unsafe extern "C" fn(state: *mut c_void, seed: u64)>,
    /// Deals again, from `seed` and what `seat` knows, all that it can't see in a copy that has
    /// just been reseeded. If it is NULL, no agent can search a hidden game.
    pub sample: Option<unsafe extern "C" fn(state: *mut c_void, seat: u32, seed: u64)>,
    /// A hash of the position and the seats to move. If it is NULL, the views are hashed.
    pub key: Option<unsafe extern "C" fn(state: *const c_void) -> u64>,
    /// Writes a picture of what `seat` or `ARENA_GAME_ALL_SEEING` sees, as JSON. May be NULL.
    pub draw: Option<
        unsafe extern "C" fn(
            state: *const c_void,
            seat: i32,
            text: *mut c_char,
            capacity: usize,
        ) -> usize,
    >,
    /// Writes what replays call a move that is legal here. May be NULL.
    pub move_name: Option<
        unsafe extern "C" fn(
            state: *const c_void,
            seat: u32,
            code: u32,
            text: *mut c_char,
            capacity: usize,
        ) -> usize,
    >,
    /// Writes what chance did in the last `start` or `play`, a line for each event, for the record.
    /// No agent sees it. May be NULL.
    pub chance: Option<
        unsafe extern "C" fn(state: *const c_void, text: *mut c_char, capacity: usize) -> usize,
    >,
}

/// The symbol by which the host finds a game.
/// cbindgen:ignore
pub const ENTRY: &CStr = c"arena_game";
