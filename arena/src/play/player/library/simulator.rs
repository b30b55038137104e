//! The ABI's simulator. Each function relies on the agent to pass states that are alive.

use std::ffi::c_void;
use std::sync::atomic::Ordering;
use std::{ptr, slice};

use arena_games::{Position, Rng, Seat, Status, ViewBuffer};
use arena_sdk::abi::{
    ARENA_ILLEGAL, ArenaHost, ArenaMove, ArenaSimulator, ArenaState, ArenaStatus,
};
use arena_sdk::status_code;

use super::host::Host;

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
        if let Some(turn) = Host::behind(host).turn.load(Ordering::Acquire).as_ref()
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
    let bytes = buffer.bytes();
    if bytes.len() <= room {
        // SAFETY: `out` has that much room.
        unsafe { ptr::copy_nonoverlapping(bytes.as_ptr(), out.cast(), bytes.len()) };
    }
    bytes.len()
}
