//! The calls of a game's library on its positions. Each passes what the header promises: a live
//! state of that game, one of its seats, and a buffer with the room that it names.

use std::ffi::{c_char, c_void};
use std::fmt::Write;
use std::sync::{Arc, OnceLock};

use arena_game_sdk::abi::{ARENA_GAME_ALL_SEEING, ArenaGame};
use arena_games::Rng;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::failure::{failed, watched};
use crate::base::text::{clipped, grouped};
use crate::play::rules::contract::{self, GameResult, RawState, SEED_LIMIT, Seats};

const KEPT_TEXTS: usize = 1024;

/// A game under its options, with the calls that every game has.
pub(super) struct Opened {
    game: &'static ArenaGame,
    rules: *mut c_void,
    seats: usize,
    /// The texts of the lowest codes, which depend on nothing else.
    texts: Vec<OnceLock<String>>,
    start: unsafe extern "C" fn(*const c_void, u64) -> *mut c_void,
    destroy: unsafe extern "C" fn(*mut c_void),
    to_move: unsafe extern "C" fn(*const c_void) -> u32,
    legal: unsafe extern "C" fn(*const c_void, u32, *mut u32, usize) -> usize,
    play: unsafe extern "C" fn(*mut c_void, u32, u32),
    view: unsafe extern "C" fn(*const c_void, u32, *mut c_char, usize) -> usize,
    returns: unsafe extern "C" fn(*const c_void, *mut f64),
}

// SAFETY: the ABI has the rules stay unchanged, and lets any thread use them.
unsafe impl Send for Opened {}
// SAFETY: as for `Send`.
unsafe impl Sync for Opened {}

impl Opened {
    /// # Safety
    /// `rules` is what the game's `open` returned, for so many seats.
    pub(super) unsafe fn new(
        game: &'static ArenaGame,
        rules: *mut c_void,
        seats: usize,
    ) -> Result<Self, String> {
        let lacks = |name| format!("its ArenaGame has no `{name}`, which every game must set");
        Ok(Self {
            game,
            rules,
            seats,
            texts: vec![OnceLock::new(); KEPT_TEXTS],
            start: game.start.ok_or_else(|| lacks("start"))?,
            destroy: game.destroy.ok_or_else(|| lacks("destroy"))?,
            to_move: game.to_move.ok_or_else(|| lacks("to_move"))?,
            legal: game.legal.ok_or_else(|| lacks("legal"))?,
            play: game.play.ok_or_else(|| lacks("play"))?,
            view: game.view.ok_or_else(|| lacks("view"))?,
            returns: game.returns.ok_or_else(|| lacks("returns"))?,
        })
    }
}

impl Drop for Opened {
    fn drop(&mut self) {
        if let Some(close) = self.game.close {
            // SAFETY: each state holds on to this, so none is left.
            unsafe { close(self.rules) };
            let _ = watched(());
        }
    }
}

pub(super) struct LibraryState {
    opened: Arc<Opened>,
    state: *mut c_void,
    to_move: Seats,
    chance: Vec<String>,
}

// SAFETY: the ABI lets a state move between threads.
unsafe impl Send for LibraryState {}

impl LibraryState {
    pub(super) fn start(opened: &Arc<Opened>, seed: u64) -> GameResult<Self> {
        // SAFETY: the rules are the game's.
        let state = unsafe { (opened.start)(opened.rules, seed % SEED_LIMIT) };
        let mut state = Self::new(opened, state, "start")?;
        state.note_chance()?;
        state.arrive().map(|()| state)
    }

    fn new(opened: &Arc<Opened>, state: *mut c_void, call: &str) -> GameResult<Self> {
        if watched(state)?.is_null() {
            return Err(failed(format!("`{call}` returned NULL. Return a new state")));
        }
        Ok(Self { opened: opened.clone(), state, to_move: Seats::default(), chance: Vec::new() })
    }

    /// Seeds are cut as the protocol cuts them, so that a game is the same wherever it runs.
    fn twin(&self, seed: Option<u64>) -> GameResult<Self> {
        let game = self.opened.game;
        let copy = game.copy.ok_or_else(|| failed("it has no `copy`"))?;
        // SAFETY: as the module says.
        let twin = Self::new(&self.opened, unsafe { copy(self.state) }, "copy")?;
        if twin.state == self.state {
            std::mem::forget(twin);
            return Err(failed("`copy` returned the state that it was given. Return a new one"));
        }
        if let Some((reseed, seed)) = game.reseed.zip(seed) {
            // SAFETY: as the module says.
            unsafe { reseed(twin.state, seed % SEED_LIMIT) };
        }
        watched(twin)
    }

    #[inline]
    fn arrive(&mut self) -> GameResult<()> {
        // SAFETY: as the module says.
        let seats = u64::from(watched(unsafe { (self.opened.to_move)(self.state) })?);
        if seats >> self.opened.seats != 0 {
            return Err(failed(format!(
                "`to_move` gave {seats}. Give `1 << seat` for each seat that moves, or 0 at the end"
            )));
        }
        self.to_move = Seats(seats);
        Ok(())
    }

    #[inline]
    fn play_one(&mut self, seat: usize, code: u32) -> GameResult<()> {
        // SAFETY: as the module says.
        unsafe { (self.opened.play)(self.state, seat as u32, code) };
        watched(())
    }

    #[inline]
    fn note_chance(&mut self) -> GameResult<()> {
        let Some(chance) = self.opened.game.chance else { return Ok(()) };
        let mut lines = String::new();
        // SAFETY: as the module says.
        append::<64>(&mut lines, |text, room| unsafe { chance(self.state, text, room) })?;
        if !lines.is_empty() {
            self.chance.extend(lines.lines().map(str::to_owned));
        }
        Ok(())
    }
}

impl RawState for LibraryState {
    fn to_move(&self) -> Seats {
        self.to_move
    }

    fn legal(&self, seat: usize, codes: &mut Vec<u32>) -> GameResult<()> {
        let before = codes.len();
        let mut room = (codes.capacity() - before).clamp(32, 4096);
        loop {
            codes.resize(before + room, 0);
            let moves = codes[before..].as_mut_ptr();
            // SAFETY: as the module says.
            let count =
                watched(unsafe { (self.opened.legal)(self.state, seat as u32, moves, room) })?;
            if count <= room {
                codes.truncate(before + count);
                return Ok(());
            }
            if count > contract::MAX_LEGAL_MOVES {
                let [count, limit] = [count, contract::MAX_LEGAL_MOVES].map(|n| grouped(n as u64));
                return Err(failed(format!(
                    "it has {count} legal moves, and the limit is {limit}"
                )));
            }
            room = count;
        }
    }

    fn move_text(&self, _: usize, code: u32, text: &mut String) -> GameResult<()> {
        let kept = self.opened.texts.get(code as usize);
        if let Some(known) = kept.and_then(OnceLock::get) {
            text.push_str(known);
            return Ok(());
        }
        let (Opened { game, rules, .. }, before) = (&*self.opened, text.len());
        match game.move_text {
            Some(call) => {
                // SAFETY: as the module says.
                append::<64>(text, |text, room| unsafe { call(*rules, code, text, room) })
            }
            None => write!(text, "{code}").map_err(failed),
        }?;
        if let Some(kept) = kept {
            kept.get_or_init(|| text[before..].to_owned());
        }
        Ok(())
    }

    fn play(&mut self, moves: &[(usize, u32)]) -> GameResult<()> {
        self.chance.clear();
        for &(seat, code) in moves {
            self.play_one(seat, code)?;
            self.note_chance()?;
        }
        self.arrive()
    }

    fn view(&self, seat: usize, json: &mut String) -> GameResult<()> {
        let (before, view) = (json.len(), self.opened.view);
        // SAFETY: as the module says.
        append::<2048>(json, |text, room| unsafe { view(self.state, seat as u32, text, room) })?;
        // An agent that choked on it would be charged.
        parsed::<IgnoredAny>(&json[before..], "view")?;
        if json[before..].bytes().fold(false, |found, byte| found | (byte < b' ')) {
            let line = json.split_off(before).replace(['\n', '\r'], " ");
            json.push_str(line.trim());
        }
        Ok(())
    }

    fn returns(&self, returns: &mut Vec<f64>) -> GameResult<()> {
        let before = returns.len();
        returns.resize(before + self.opened.seats, f64::NAN);
        // SAFETY: as the module says.
        unsafe { (self.opened.returns)(self.state, returns[before..].as_mut_ptr()) };
        match watched(&returns[before..])? {
            given if given.iter().all(|value| value.is_finite()) => Ok(()),
            given => Err(failed(format!("`returns` gave {given:?}. Write a number for each seat"))),
        }
    }

    fn copy(&self, seed: Option<u64>) -> GameResult<Box<dyn RawState>> {
        let mut twin = self.twin(seed)?;
        twin.arrive()?;
        Ok(Box::new(twin))
    }

    fn sample(&self, seat: usize, seed: u64) -> GameResult<Box<dyn RawState>> {
        let sample = self.opened.game.sample.ok_or_else(|| failed("it has no `sample`"))?;
        // Under one seed, the deal and the future's dice would be made of the same numbers.
        let mut twin = self.twin(Some(!seed))?;
        // SAFETY: as the module says.
        unsafe { sample(twin.state, seat as u32, seed % SEED_LIMIT) };
        watched(())?;
        twin.arrive()?;
        Ok(Box::new(twin))
    }

    fn key(&self) -> GameResult<u64> {
        let key = self.opened.game.key.ok_or_else(|| failed("it has no `key`"))?;
        // SAFETY: as the module says.
        watched(unsafe { key(self.state) })
    }

    fn draw(&self, seat: Option<usize>) -> GameResult<Value> {
        let draw = self.opened.game.draw.ok_or_else(|| failed("it has no `draw`"))?;
        let (seat, mut json) =
            (seat.map_or(ARENA_GAME_ALL_SEEING, |seat| seat as i32), String::new());
        // SAFETY: as the module says.
        append::<8192>(&mut json, |text, room| unsafe { draw(self.state, seat, text, room) })?;
        parsed(&json, "picture")
    }

    fn chance(&self) -> &[String] {
        &self.chance
    }

    fn move_name(&self, seat: usize, code: u32) -> GameResult<Option<String>> {
        let Some(call) = self.opened.game.move_name else { return Ok(None) };
        let (seat, mut name) = (seat as u32, String::new());
        // SAFETY: as the module says.
        append::<64>(&mut name, |text, room| unsafe { call(self.state, seat, code, text, room) })?;
        Ok(Some(name))
    }

    fn play_out(&mut self, seed: u64) -> GameResult<bool> {
        let (mut rng, mut codes) = (Rng::new(seed % SEED_LIMIT), Vec::new());
        let mut moves = [0; u32::BITS as usize];
        self.chance.clear();
        for _ in 0..contract::MAX_MOVES {
            let movers = self.to_move;
            for seat in movers.iter() {
                codes.clear();
                self.legal(seat, &mut codes)?;
                if codes.is_empty() {
                    return Err(failed(format!("seat {seat} is to move, and has no legal move")));
                }
                moves[seat] = rng.pick(&codes);
            }
            if movers.is_empty() {
                return Ok(true);
            }
            movers.iter().try_for_each(|seat| self.play_one(seat, moves[seat]))?;
            self.arrive()?;
        }
        let limit = grouped(contract::MAX_MOVES as u64);
        Err(failed(format!("a random game has not ended after {limit} moves")))
    }
}

impl Drop for LibraryState {
    fn drop(&mut self) {
        // SAFETY: the state is live, and is never used again.
        unsafe { (self.opened.destroy)(self.state) };
        let _ = watched(());
    }
}

/// Appends the text of a call that works as `snprintf` does. It usually fits into `USUAL` bytes.
#[inline]
fn append<const USUAL: usize>(
    text: &mut String,
    call: impl Fn(*mut c_char, usize) -> usize,
) -> GameResult<()> {
    let (mut usual, mut large) = ([0_u8; USUAL], Vec::new());
    let mut room = &mut usual[..];
    loop {
        let length = watched(call(room.as_mut_ptr().cast(), room.len()))?;
        if length == 0 {
            return Ok(());
        }
        if length < room.len() {
            let written = str::from_utf8(&room[..length]);
            text.push_str(written.map_err(|_| failed("it wrote a text that is not UTF-8"))?);
            return Ok(());
        }
        if length > 2 * contract::MAX_VIEW_BYTES {
            let bytes = grouped(length as u64);
            return Err(failed(format!("it has a text of {bytes} bytes, and the limit is 1 MiB")));
        }
        large.resize(length + 1, 0);
        room = &mut large;
    }
}

fn parsed<'a, T: serde::Deserialize<'a>>(json: &'a str, what: &str) -> GameResult<T> {
    serde_json::from_str(json)
        .map_err(|why| failed(format!("its {what} `{}` is no JSON: {why}", clipped(json, 80))))
}
