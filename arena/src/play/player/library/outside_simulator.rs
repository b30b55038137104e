//! The ABI's simulator for games from outside. Each function relies on the agent to pass states that
//! are alive.
//!
//! Once the game has failed, every state still makes sense, and its next move ends it in a draw. So the
//! agent finishes its turn unharmed, and the referee then reports the game.

use std::ffi::{c_char, c_void};
use std::ptr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use arena_sdk::abi::{
    self, ARENA_ILLEGAL, ArenaHost, ArenaMove, ArenaSimulator, ArenaState, ArenaStatus,
};

use super::host::{Host, write_text, write_view};
use crate::play::player::search::{Call, Line, Outline, Told};

pub(super) static SIMULATOR: ArenaSimulator = ArenaSimulator {
    size: size_of::<ArenaSimulator>(),
    create,
    destroy,
    sample,
    copy,
    status,
    legal,
    play,
    play_out,
    key,
    view,
    to_move,
    movers,
    returns,
    move_text,
};

static STATES_MADE: AtomicU64 = AtomicU64::new(0);

struct State {
    line: Line,
    number: u64,
    outline: Outline,
    seats: u32,
    max_legal: usize,
}

impl State {
    fn new(line: &Line, seats: u32, max_legal: usize) -> Self {
        let number = STATES_MADE.fetch_add(1, Ordering::Relaxed);
        let mut state =
            Self { line: line.clone(), number, outline: Outline::default(), seats, max_legal };
        state.change(Call::Start { state: number });
        state
    }

    fn change(&mut self, call: Call) -> ArenaStatus {
        self.outline = match self.line.call(call, None) {
            Told::Position(outline) => outline,
            _ => Outline::default(),
        };
        self.status()
    }

    fn value(&self, seat: usize) -> f64 {
        self.outline.returns.get(seat).copied().unwrap_or(0.0)
    }

    fn status(&self) -> ArenaStatus {
        match self.outline.to_move {
            Some(0) => abi::ARENA_FIRST_TO_MOVE,
            Some(1) => abi::ARENA_SECOND_TO_MOVE,
            Some(_) => abi::ARENA_LATER_TO_MOVE,
            None if self.seats != 2 => abi::ARENA_ENDED,
            None if self.value(0) > self.value(1) => abi::ARENA_FIRST_WON,
            None if self.value(0) < self.value(1) => abi::ARENA_SECOND_WON,
            None => abi::ARENA_DRAWN,
        }
    }
}

impl Drop for State {
    fn drop(&mut self) {
        self.line.call(Call::Drop { state: self.number }, None);
    }
}

unsafe fn shared<'a>(state: *const ArenaState) -> &'a State {
    // SAFETY: the state came from `create`.
    unsafe { &*state.cast() }
}

unsafe fn owned<'a>(state: *mut ArenaState) -> &'a mut State {
    // SAFETY: the state came from `create`, and one thread uses it at a time.
    unsafe { &mut *state.cast() }
}

unsafe extern "C" fn create(host: *const ArenaHost) -> *mut ArenaState {
    // SAFETY: the agent passes its host.
    let host = unsafe { Host::behind(host) };
    Box::into_raw(Box::new(State::new(&host.line, host.facts.seats, host.max_legal))).cast()
}

unsafe extern "C" fn destroy(state: *mut ArenaState) {
    if !state.is_null() {
        // SAFETY: the state came from `create`, and is not used again.
        drop(unsafe { Box::from_raw(state.cast::<State>()) });
    }
}

unsafe extern "C" fn sample(host: *const ArenaHost, state: *mut ArenaState, seed: u64) {
    // SAFETY: the agent passes its host, and the turn is used only for this call.
    let (host, turn, state) = unsafe {
        let host = Host::behind(host);
        (host, host.turn(), owned(state))
    };
    let Some(turn) = turn.filter(|turn| !turn.legal.is_empty() && host.facts.searchable) else {
        return;
    };
    // A state may outlive the agent that made it.
    if !Arc::ptr_eq(&state.line, &host.line) {
        *state = State::new(&host.line, host.facts.seats, host.max_legal);
    }
    state.outline = match state.line.call(Call::Sample { state: state.number, seed }, Some(turn)) {
        Told::Position(outline) => outline,
        _ => Outline {
            to_move: Some(turn.seat),
            movers: 1 << turn.seat,
            legal: turn.legal.to_vec(),
            returns: Vec::new(),
        },
    };
}

unsafe extern "C" fn copy(to: *mut ArenaState, from: *const ArenaState) {
    if ptr::eq(to, from) {
        return;
    }
    // SAFETY: these are two states.
    let (to, from) = unsafe { (owned(to), shared(from)) };
    if !Arc::ptr_eq(&to.line, &from.line) {
        *to = State::new(&from.line, from.seats, from.max_legal);
    }
    to.line.call(Call::Copy { state: to.number, from: from.number }, None);
    to.outline = from.outline.clone();
}

unsafe extern "C" fn status(state: *const ArenaState) -> ArenaStatus {
    // SAFETY: the state is alive.
    unsafe { shared(state) }.status()
}

unsafe extern "C" fn legal(state: *const ArenaState, moves: *mut ArenaMove, room: usize) -> usize {
    // SAFETY: the state is alive.
    let State { outline, max_legal, .. } = unsafe { shared(state) };
    let count = outline.legal.len().min(*max_legal);
    if room > 0 {
        // SAFETY: `moves` has that much room.
        unsafe { ptr::copy_nonoverlapping(outline.legal.as_ptr(), moves, count.min(room)) };
    }
    count
}

unsafe extern "C" fn play(state: *mut ArenaState, code: ArenaMove) -> ArenaStatus {
    // SAFETY: the state is alive.
    let state = unsafe { owned(state) };
    if !state.outline.legal.contains(&code) {
        return ARENA_ILLEGAL;
    }
    state.change(Call::Play { state: state.number, code })
}

unsafe extern "C" fn play_out(state: *mut ArenaState, seed: u64) -> ArenaStatus {
    // SAFETY: the state is alive.
    let state = unsafe { owned(state) };
    match state.outline.to_move {
        Some(_) => state.change(Call::PlayOut { state: state.number, seed }),
        None => state.status(),
    }
}

unsafe extern "C" fn key(state: *const ArenaState) -> u64 {
    // SAFETY: the state is alive.
    let state = unsafe { shared(state) };
    match state.line.call(Call::Key { state: state.number }, None) {
        Told::Key(key) => key,
        _ => 0,
    }
}

unsafe extern "C" fn view(
    state: *const ArenaState,
    seat: u32,
    out: *mut c_void,
    room: usize,
) -> usize {
    // SAFETY: the state is alive.
    let state = unsafe { shared(state) };
    let json = state.line.call(Call::View { state: state.number, seat }, None).into_text();
    // SAFETY: `out` has that much room.
    unsafe { write_view(json.as_bytes(), out, room) }
}

unsafe extern "C" fn to_move(state: *const ArenaState) -> i32 {
    // SAFETY: the state is alive.
    unsafe { shared(state) }.outline.to_move.map_or(abi::ARENA_NOBODY, |seat| seat as i32)
}

unsafe extern "C" fn movers(state: *const ArenaState) -> u64 {
    // SAFETY: the state is alive.
    unsafe { shared(state) }.outline.movers
}

unsafe extern "C" fn returns(state: *const ArenaState, seat: u32) -> f64 {
    // SAFETY: the state is alive.
    unsafe { shared(state) }.value(seat as usize)
}

unsafe extern "C" fn move_text(
    state: *const ArenaState,
    code: ArenaMove,
    out: *mut c_char,
    room: usize,
) -> usize {
    // SAFETY: the state is alive.
    let state = unsafe { shared(state) };
    let text = state.line.call(Call::Text { state: state.number, code }, None).into_text();
    // SAFETY: `out` has that much room.
    unsafe { write_text(&text, out, room) }
}
