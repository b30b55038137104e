//! The ABI's simulator for built-in games. Each function relies on the agent to pass states that are alive.

use std::ffi::{c_char, c_void};
use std::{ptr, slice};

use arena_games::{Position, Rng, Seat, Status, ViewBuffer};
use arena_sdk::abi::{
    ARENA_ILLEGAL, ARENA_NOBODY, ArenaHost, ArenaMove, ArenaSimulator, ArenaState, ArenaStatus,
};
use arena_sdk::status_code;

use super::host::{Host, write_text, write_view};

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

type State = Box<dyn Position>;

unsafe fn shared<'a>(state: *const ArenaState) -> &'a dyn Position {
    // SAFETY: the state came from `create`.
    unsafe { &**state.cast::<State>() }
}

unsafe fn owned<'a>(state: *mut ArenaState) -> &'a mut dyn Position {
    // SAFETY: the state came from `create`, and one thread uses it at a time.
    unsafe { &mut **state.cast::<State>() }
}

unsafe extern "C" fn create(host: *const ArenaHost) -> *mut ArenaState {
    // SAFETY: the agent passes its host.
    Box::into_raw(Box::<State>::new(unsafe { Host::behind(host) }.rules.clone())).cast()
}

unsafe extern "C" fn destroy(state: *mut ArenaState) {
    if !state.is_null() {
        // SAFETY: the state came from `create`, and is not used again.
        drop(unsafe { Box::from_raw(state.cast::<State>()) });
    }
}

unsafe extern "C" fn sample(host: *const ArenaHost, state: *mut ArenaState, seed: u64) {
    // SAFETY: the turn is set only while it is alive.
    unsafe {
        if let Some(turn) = Host::behind(host).turn()
            && let Some(position) = turn.position.built_in()
        {
            owned(state).sample_from(position, Seat::from_index(turn.seat), &mut Rng::new(seed));
        }
    }
}

unsafe extern "C" fn copy(to: *mut ArenaState, from: *const ArenaState) {
    if !ptr::eq(to, from) {
        // SAFETY: these are two states.
        unsafe { owned(to).copy_from(shared(from)) }
    }
}

unsafe extern "C" fn status(state: *const ArenaState) -> ArenaStatus {
    // SAFETY: the state is alive.
    status_code(unsafe { shared(state) }.status())
}

unsafe extern "C" fn legal(state: *const ArenaState, moves: *mut ArenaMove, room: usize) -> usize {
    // SAFETY: `moves` has that much room, and is only written.
    unsafe {
        let moves = if room == 0 { &mut [] } else { slice::from_raw_parts_mut(moves, room) };
        shared(state).write_legal(moves)
    }
}

unsafe extern "C" fn play(state: *mut ArenaState, code: ArenaMove) -> ArenaStatus {
    // SAFETY: the state is alive.
    unsafe { owned(state) }.play(code).map_or(ARENA_ILLEGAL, status_code)
}

unsafe extern "C" fn play_out(state: *mut ArenaState, seed: u64) -> ArenaStatus {
    // SAFETY: the state is alive.
    status_code(Status::Over(unsafe { owned(state) }.play_out(&mut Rng::new(seed))))
}

unsafe extern "C" fn key(state: *const ArenaState) -> u64 {
    // SAFETY: the state is alive.
    unsafe { shared(state) }.key()
}

unsafe extern "C" fn view(
    state: *const ArenaState,
    seat: u32,
    out: *mut c_void,
    room: usize,
) -> usize {
    let mut buffer = ViewBuffer::default();
    // SAFETY: the state is alive.
    unsafe { shared(state) }.write_view(Seat::from_index(seat as usize), &mut buffer);
    // SAFETY: `out` has that much room.
    unsafe { write_view(buffer.bytes(), out, room) }
}

unsafe extern "C" fn to_move(state: *const ArenaState) -> i32 {
    // SAFETY: the state is alive.
    unsafe { shared(state) }.status().to_move().map_or(ARENA_NOBODY, |seat| seat as i32)
}

unsafe extern "C" fn movers(state: *const ArenaState) -> u64 {
    // SAFETY: the state is alive.
    unsafe { shared(state) }.status().to_move().map_or(0, |seat| 1 << seat.index())
}

unsafe extern "C" fn returns(state: *const ArenaState, seat: u32) -> f64 {
    // SAFETY: the state is alive.
    let outcome = unsafe { shared(state) }.status().outcome();
    outcome.zip(Seat::BOTH.get(seat as usize)).map_or(0, |(end, &seat)| end.reward(seat)).into()
}

unsafe extern "C" fn move_text(
    state: *const ArenaState,
    code: ArenaMove,
    out: *mut c_char,
    room: usize,
) -> usize {
    // SAFETY: the state is alive, and `out` has that much room.
    unsafe { write_text(&shared(state).move_text(code), out, room) }
}
