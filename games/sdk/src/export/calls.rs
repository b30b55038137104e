//! The ABI's calls on a state. Each trusts the host to pass what the header promises.

use std::ffi::{c_char, c_void};
use std::fmt::Write;
use std::slice;

use super::failure::{fail, guarded};
use super::rules::Rules;
use super::text::Output;
use crate::{Chance, Draw, Game, Key, Moves, NameMoves, Sample};

#[derive(Clone)]
struct State<G> {
    game: G,
    chance: Chance,
    seats: usize,
}

impl<G> State<G> {
    fn into_raw(self) -> *mut c_void {
        Box::into_raw(Box::new(self)).cast()
    }
}

pub(super) unsafe extern "C" fn start<G: Game>(rules: *const c_void, seed: u64) -> *mut c_void {
    // SAFETY: `open` made the rules.
    let rules = unsafe { &*rules.cast::<Rules<G>>() };
    guarded(|| {
        let mut chance = Chance::new(seed);
        let game = G::start(&rules.options, &mut chance);
        State { game, chance, seats: rules.seats }.into_raw()
    })
}

pub(super) unsafe extern "C" fn destroy<G: Game>(state: *mut c_void) {
    // SAFETY: `start` or `copy` made it, and the host frees it once.
    guarded(|| drop(unsafe { Box::from_raw(state.cast::<State<G>>()) }));
}

pub(super) unsafe extern "C" fn to_move<G: Game>(state: *const c_void) -> u32 {
    // SAFETY: the state is live.
    let state = unsafe { &*state.cast::<State<G>>() };
    guarded(|| state.game.to_move().0)
}

pub(super) unsafe extern "C" fn legal<G: Game>(
    state: *const c_void,
    seat: u32,
    moves: *mut u32,
    capacity: usize,
) -> usize {
    // SAFETY: the state is live, and the host's buffer holds `capacity` numbers.
    let (state, room) =
        unsafe { (&*state.cast::<State<G>>(), slice::from_raw_parts_mut(moves, capacity)) };
    guarded(|| {
        let mut moves = Moves::new(room);
        state.game.legal(seat as usize, &mut moves);
        moves.count
    })
}

pub(super) unsafe extern "C" fn play<G: Game>(state: *mut c_void, seat: u32, code: u32) {
    // SAFETY: the state is live, and no other call has it.
    let state = unsafe { &mut *state.cast::<State<G>>() };
    state.chance.log.clear();
    guarded(|| state.game.play(seat as usize, code, &mut state.chance));
}

pub(super) unsafe extern "C" fn view<G: Game>(
    state: *const c_void,
    seat: u32,
    text: *mut c_char,
    capacity: usize,
) -> usize {
    // SAFETY: the state is live, and the buffer has that room.
    unsafe {
        let game = &(*state.cast::<State<G>>()).game;
        Output::fill(text, capacity, |out| serde_json::to_writer(out, &game.view(seat as usize)))
    }
}

pub(super) unsafe extern "C" fn returns<G: Game>(state: *const c_void, returns: *mut f64) {
    // SAFETY: the state is live.
    let State { game, seats, .. } = unsafe { &*state.cast::<State<G>>() };
    guarded(|| {
        let numbers = game.returns();
        if numbers.len() != *seats {
            return fail(&format!(
                "`returns` gave {numbers:?}. Give one for each of {seats} seats"
            ));
        }
        // SAFETY: the host has room for a number for each seat.
        unsafe { returns.copy_from_nonoverlapping(numbers.as_ptr(), *seats) }
    });
}

pub(super) unsafe extern "C" fn move_text<G: Game>(
    rules: *const c_void,
    code: u32,
    text: *mut c_char,
    capacity: usize,
) -> usize {
    // SAFETY: `open` made the rules, and the buffer has that room.
    unsafe {
        let options = &(*rules.cast::<Rules<G>>()).options;
        Output::fill(text, capacity, |out| write!(out, "{}", G::move_text(options, code)))
    }
}

pub(super) unsafe extern "C" fn copy<G: Game>(state: *const c_void) -> *mut c_void {
    // SAFETY: the state is live.
    let state = unsafe { &*state.cast::<State<G>>() };
    guarded(|| state.clone().into_raw())
}

pub(super) unsafe extern "C" fn reseed<G: Game>(state: *mut c_void, seed: u64) {
    // SAFETY: the state is live, and no other call has it.
    let state = unsafe { &mut *state.cast::<State<G>>() };
    state.chance = Chance::new(seed);
    guarded(|| state.game.reseed(&mut state.chance));
}

pub(super) unsafe extern "C" fn sample<G: Sample>(state: *mut c_void, seat: u32, seed: u64) {
    // SAFETY: the state is live, and no other call has it.
    let state = unsafe { &mut *state.cast::<State<G>>() };
    state.chance = Chance::new(seed);
    guarded(|| state.game.sample(seat as usize, &mut state.chance));
}

pub(super) unsafe extern "C" fn key<G: Key>(state: *const c_void) -> u64 {
    // SAFETY: the state is live.
    let state = unsafe { &*state.cast::<State<G>>() };
    guarded(|| state.game.key())
}

pub(super) unsafe extern "C" fn draw<G: Draw>(
    state: *const c_void,
    seat: i32,
    text: *mut c_char,
    capacity: usize,
) -> usize {
    let seat = usize::try_from(seat).ok();
    // SAFETY: the state is live, and the buffer has that room.
    unsafe {
        let game = &(*state.cast::<State<G>>()).game;
        Output::fill(text, capacity, |out| serde_json::to_writer(out, &game.draw(seat)))
    }
}

pub(super) unsafe extern "C" fn move_name<G: NameMoves>(
    state: *const c_void,
    seat: u32,
    code: u32,
    text: *mut c_char,
    capacity: usize,
) -> usize {
    // SAFETY: the state is live, and the buffer has that room.
    unsafe {
        let game = &(*state.cast::<State<G>>()).game;
        Output::fill(text, capacity, |out| out.write_str(&game.move_name(seat as usize, code)))
    }
}

pub(super) unsafe extern "C" fn chance<G: Game>(
    state: *const c_void,
    text: *mut c_char,
    capacity: usize,
) -> usize {
    // SAFETY: the state is live, and the buffer has that room.
    unsafe {
        let log = &(*state.cast::<State<G>>()).chance.log;
        Output::fill(text, capacity, |out| out.write_str(log))
    }
}
