//! An open game without chance, on its library. `games/sdk/include/arena_game.h` is the contract.
//!
//! Each call passes what that promises: a live state, one of its seats, a legal move, and a buffer
//! with the room that it names. As in the host, seats that move at once take turns.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::OnceLock;

use arena_game_sdk::abi::{self, ArenaGame, ArenaGameFacts, ArenaGameSetup};
use arena_games::Rng;
use serde_json::{Map, Value};

use crate::blame::{self, give_up_at, watched};

/// The host's limit on a game's moves, and on the legal ones.
const MAX_MOVES: usize = 100_000;
const RTLD_NOW: c_int = 2;

unsafe extern "C" {
    fn dlopen(path: *const c_char, flags: c_int) -> *mut c_void;
    fn dlsym(
        library: *mut c_void,
        name: *const c_char,
    ) -> Option<unsafe extern "C" fn() -> *const ArenaGame>;
}

/// The host has loaded the same file, and found that it has these calls.
pub struct Library {
    game: &'static ArenaGame,
    rules: *mut c_void,
    seats: usize,
    copy: unsafe extern "C" fn(*const c_void) -> *mut c_void,
    destroy: unsafe extern "C" fn(*mut c_void),
    to_move: unsafe extern "C" fn(*const c_void) -> u32,
    legal: unsafe extern "C" fn(*const c_void, u32, *mut u32, usize) -> usize,
    play: unsafe extern "C" fn(*mut c_void, u32, u32),
    view: unsafe extern "C" fn(*const c_void, u32, *mut c_char, usize) -> usize,
    returns: unsafe extern "C" fn(*const c_void, *mut f64),
}

// SAFETY: the ABI has the rules stay unchanged, and lets any thread use them.
unsafe impl Send for Library {}
// SAFETY: as for `Send`.
unsafe impl Sync for Library {}

/// The ABI's struct comes first, so that `option` finds the rest from its address.
#[repr(C)]
struct Setup {
    abi: ArenaGameSetup,
    texts: Vec<(String, CString)>,
}

unsafe extern "C" fn option(setup: *const ArenaGameSetup, name: *const c_char) -> *const c_char {
    // SAFETY: the game hands back what `open` was given, with a text.
    let (setup, name) = unsafe { (&*setup.cast::<Setup>(), CStr::from_ptr(name)) };
    let found = setup.texts.iter().find(|(known, _)| known.as_bytes() == name.to_bytes());
    found.map_or(std::ptr::null(), |(_, text)| text.as_ptr())
}

impl Library {
    /// The one game of this process. `None` if it does not load here, as when the sandbox hides a
    /// library that it needs.
    pub fn get(path: &str, options: &Map<String, Value>) -> Option<&'static Self> {
        static LOADED: OnceLock<Option<Library>> = OnceLock::new();
        LOADED.get_or_init(|| Self::load(path, options)).as_ref()
    }

    fn load(path: &str, options: &Map<String, Value>) -> Option<Self> {
        let path = CString::new(path).ok()?;
        // SAFETY: the host has checked the entry and its descriptor, and it is never unloaded.
        let game = unsafe {
            let library = Some(dlopen(path.as_ptr(), RTLD_NOW)).filter(|it| !it.is_null())?;
            dlsym(library, abi::ENTRY.as_ptr())?().as_ref()?
        };
        let text = |value: &Value| {
            let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            CString::new(text.replace('\0', " ")).unwrap_or_default()
        };
        let (json, size) = (text(&options.clone().into()), size_of::<ArenaGameSetup>());
        let setup = Setup {
            abi: ArenaGameSetup { size, options: json.as_ptr(), option, fail: blame::fail },
            texts: options.iter().map(|(name, value)| (name.clone(), text(value))).collect(),
        };
        // SAFETY: all its fields are numbers and pointers that may be NULL.
        let zeroed: ArenaGameFacts = unsafe { std::mem::zeroed() };
        let mut facts = ArenaGameFacts { size: size_of::<ArenaGameFacts>(), seats: 2, ..zeroed };
        // SAFETY: both structs outlive the call.
        let rules = game.open.map(|open| unsafe { open((&raw const setup).cast(), &mut facts) });
        blame::catch_crashes();
        Some(Self {
            game,
            rules: rules.unwrap_or(std::ptr::null_mut()),
            seats: facts.seats as usize,
            copy: game.copy?,
            destroy: game.destroy?,
            to_move: game.to_move?,
            legal: game.legal?,
            play: game.play?,
            view: game.view?,
            returns: game.returns?,
        })
    }
}

pub struct LibraryState {
    library: &'static Library,
    state: *mut c_void,
    /// The seats that have yet to move at once, as bits, and the moves of those that have.
    waiting: u32,
    pending: Vec<(usize, u32)>,
    seat: Option<usize>,
    legal: Vec<u32>,
    /// The moves since the turn's position.
    line: Vec<u32>,
}

impl LibraryState {
    /// The position after `codes`, with `seat` first among those that move at once.
    pub fn after(library: &'static Library, codes: &[u32], seat: usize) -> Option<Self> {
        // SAFETY: the rules are the game's.
        let state = Some(unsafe { library.game.start?(library.rules, 0) });
        let (state, (pending, legal, line)) = (state.filter(|it| !it.is_null())?, <_>::default());
        let mut root = Self { library, state, waiting: 0, pending, seat: None, legal, line };
        root.arrive();
        if !codes.iter().all(|&code| root.play(code)) || root.waiting >> seat & 1 == 0 {
            return None;
        }
        root.line = Vec::new();
        root.turn_to(Some(seat));
        Some(root)
    }

    pub fn seats(&self) -> usize {
        self.library.seats
    }

    pub fn to_move(&self) -> Option<usize> {
        self.seat
    }

    pub fn legal(&self) -> &[u32] {
        &self.legal
    }

    pub fn reseed(&mut self, seed: u64) {
        if let Some(reseed) = self.library.game.reseed {
            // SAFETY: as the module says.
            watched(&self.line, || unsafe { reseed(self.state, seed % (1 << 53)) });
        }
    }

    pub fn play(&mut self, code: u32) -> bool {
        let Some(seat) = self.seat.filter(|_| self.legal.contains(&code)) else { return false };
        self.line.push(code);
        if self.line.len() > MAX_MOVES {
            give_up_at(&self.line, "it does not end");
        }
        self.waiting &= !(1 << seat);
        if self.waiting != 0 {
            self.pending.push((seat, code));
            self.turn_to(Some(self.waiting.trailing_zeros() as usize));
            return true;
        }
        let play = |&(seat, code): &(usize, u32)| {
            // SAFETY: as the module says.
            watched(&self.line, || unsafe { (self.library.play)(self.state, seat as u32, code) })
        };
        self.pending.sort_unstable();
        let (before, after) = self.pending.split_at(self.pending.partition_point(|it| it.0 < seat));
        before.iter().chain([&(seat, code)]).chain(after).for_each(play);
        self.pending.clear();
        self.arrive();
        true
    }

    pub fn play_out(&mut self, rng: &mut Rng) {
        self.reseed(rng.next_u64());
        while self.seat.is_some() {
            self.play(rng.pick(&self.legal));
        }
    }

    pub fn returns(&self) -> Vec<f64> {
        if self.seat.is_some() {
            return vec![0.0; self.seats()];
        }
        let mut returns = vec![f64::NAN; self.seats()];
        // SAFETY: as the module says.
        watched(&self.line, || unsafe { (self.library.returns)(self.state, returns.as_mut_ptr()) });
        if !returns.iter().all(|value| value.is_finite()) {
            give_up_at(&self.line, "its returns are no numbers");
        }
        returns
    }

    pub fn move_text(&self, code: u32) -> String {
        let Some(call) = self.library.game.move_text else { return code.to_string() };
        // SAFETY: as the module says.
        self.text(|text, room| unsafe { call(self.library.rules, code, text, room) })
    }

    pub fn view(&self, seat: usize) -> String {
        blame::note_viewer(seat);
        // SAFETY: as the module says.
        self.text(|text, room| unsafe { (self.library.view)(self.state, seat as u32, text, room) })
    }

    pub fn key(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        match self.library.game.key {
            // SAFETY: as the module says.
            Some(key) => watched(&self.line, || unsafe { key(self.state) }).hash(&mut hasher),
            None => (0..self.seats()).for_each(|seat| self.view(seat).hash(&mut hasher)),
        }
        self.seat.hash(&mut hasher);
        hasher.finish()
    }

    fn arrive(&mut self) {
        // SAFETY: as the module says.
        self.waiting = watched(&self.line, || unsafe { (self.library.to_move)(self.state) });
        if self.waiting >> self.seats() != 0 {
            give_up_at(&self.line, "it has a seat to move that it lacks");
        }
        self.turn_to((self.waiting != 0).then(|| self.waiting.trailing_zeros() as usize));
    }

    fn turn_to(&mut self, seat: Option<usize>) {
        self.seat = seat;
        let Some(seat) = seat else { return self.legal.clear() };
        let mut room = self.legal.capacity().max(32);
        loop {
            self.legal.resize(room, 0);
            let moves = self.legal.as_mut_ptr();
            // SAFETY: as the module says.
            let call = || unsafe { (self.library.legal)(self.state, seat as u32, moves, room) };
            match watched(&self.line, call) {
                count if count == 0 || count > MAX_MOVES => {
                    give_up_at(&self.line, &format!("it has {count} legal moves"))
                }
                count if count <= room => return self.legal.truncate(count),
                count => room = count,
            }
        }
    }

    /// The text of a call that works as `snprintf` does.
    fn text(&self, call: impl Fn(*mut c_char, usize) -> usize) -> String {
        let mut bytes = vec![0_u8; 512];
        loop {
            let length = watched(&self.line, || call(bytes.as_mut_ptr().cast(), bytes.len()));
            if length < bytes.len() {
                return String::from_utf8_lossy(&bytes[..length]).into();
            }
            if length > 2 << 20 {
                give_up_at(&self.line, "it has too long a text");
            }
            bytes.resize(length + 1, 0);
        }
    }
}

impl Clone for LibraryState {
    fn clone(&self) -> Self {
        // SAFETY: as the module says.
        let state = watched(&self.line, || unsafe { (self.library.copy)(self.state) });
        if state.is_null() || state == self.state {
            give_up_at(&self.line, "its `copy` is no new state");
        }
        // With room for the move that usually follows.
        let roomy = |codes: &[u32], room: usize| {
            let mut copy = Vec::with_capacity(room);
            copy.extend_from_slice(codes);
            copy
        };
        let legal = roomy(&self.legal, self.legal.capacity());
        let line = roomy(&self.line, self.line.len() + 1);
        Self { state, pending: self.pending.clone(), legal, line, ..*self }
    }
}

impl Drop for LibraryState {
    fn drop(&mut self) {
        // SAFETY: the state is live, and is never used again.
        watched(&self.line, || unsafe { (self.library.destroy)(self.state) });
    }
}
