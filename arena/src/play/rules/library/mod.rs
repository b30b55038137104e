//! A game's library, loaded into this process. `games/sdk/include/arena_game.h` is its contract.

mod failure;
mod options;
mod state;

use std::ffi::{CStr, c_char, c_void};
use std::path::Path;
use std::sync::Arc;

use arena_game_sdk::abi::{self, ARENA_GAME_ABI_VERSION, ArenaGame, ArenaGameFacts};

use super::contract::{Declared, GameResult, RawState, Rules};
use crate::config::settings::{MAX_SEATS, Params};
use crate::os;
use failure::{failed, watched};
use options::Setup;
use state::{LibraryState, Opened};

/// `path` is absolute. Options that the game lacks are left out of what it declares.
pub fn load(path: &Path, given: &Params) -> GameResult<Arc<dyn Rules>> {
    let game = descriptor(path).map_err(|why| failed(format!("the file {why}")))?;
    // SAFETY: the descriptor's texts are static or NULL.
    let [name, defaults] = [game.name, game.options].map(|text| unsafe { copied(text) });
    let options = options::merged(defaults.as_deref(), given).map_err(failed)?;
    // SAFETY: all its fields are numbers and pointers that may be NULL.
    let zeroed: ArenaGameFacts = unsafe { std::mem::zeroed() };
    let mut facts = ArenaGameFacts { size: size_of::<ArenaGameFacts>(), seats: 2, ..zeroed };
    let setup = Setup::new(&options);
    let rules = watched(match game.open {
        // SAFETY: both structs outlive the call.
        Some(open) => unsafe { open(setup.as_ptr(), &mut facts) },
        None => std::ptr::null_mut::<c_void>(),
    })?;
    // SAFETY: `open` has just filled in the facts.
    let declared = Declared { name: name.unwrap_or_default(), options, ..unsafe { read(&facts) } };
    let declared = Declared { features: features(game), ..declared };
    // SAFETY: the rules are this game's.
    let opened = unsafe { Opened::new(game, rules, declared.seats) }.map_err(failed)?;
    Ok(Arc::new(Library { declared, opened: Arc::new(opened) }))
}

struct Library {
    declared: Declared,
    opened: Arc<Opened>,
}

impl Rules for Library {
    fn declared(&self) -> &Declared {
        &self.declared
    }

    fn start(&self, seed: u64) -> GameResult<Box<dyn RawState>> {
        Ok(Box::new(LibraryState::start(&self.opened, seed)?))
    }
}

fn descriptor(path: &Path) -> Result<&'static ArenaGame, String> {
    let library = os::load_library(path)?;
    // SAFETY: the ABI fixes the entry's type.
    let entry = unsafe { library.get::<unsafe extern "C" fn() -> *const ArenaGame>(abi::ENTRY) };
    let entry = entry.map_err(|_| {
        "has no entry `arena_game`. Export one as arena_game.h shows, or with `export_game!` in \
         Rust. If it is an agent, list it under `agents`"
    })?;
    // SAFETY: the entry takes nothing.
    let game = unsafe { entry() };
    // SAFETY: it is NULL or static, and every version starts with these two fields.
    match unsafe { game.cast::<[u32; 2]>().as_ref() } {
        None => Err("returned NULL from `arena_game`. Return its ArenaGame".into()),
        Some(&[version, _]) if version != ARENA_GAME_ABI_VERSION => Err(format!(
            "is built for version {version} of the ABI for games, and this arena has version \
             {ARENA_GAME_ABI_VERSION}. Rebuild it with this arena's header or SDK, or upgrade the arena"
        )),
        Some(&[_, size]) if (size as usize) < size_of::<ArenaGame>() => {
            Err("gives too small a `size`. Set it to sizeof(ArenaGame)".into())
        }
        // SAFETY: it is static and large enough.
        Some(_) => Ok(unsafe { &*game }),
    }
}

/// # Safety
/// Its pointers are as the header asks.
unsafe fn read(facts: &ArenaGameFacts) -> Declared {
    let (seats, has) = (facts.seats as usize, |flag| facts.flags & flag != 0);
    let has_names = !facts.seat_names.is_null() && seats <= MAX_SEATS;
    // SAFETY: there is a text or NULL for each seat.
    let seat_name = |seat| unsafe { copied(*facts.seat_names.add(seat)) }.unwrap_or_default();
    // SAFETY: the caller's contract.
    let [title, about] = [facts.title, facts.about].map(|text| unsafe { copied(text) });
    Declared {
        seats,
        hidden: has(abi::ARENA_GAME_HIDDEN),
        bounds: has(abi::ARENA_GAME_BOUNDED).then_some([facts.lowest, facts.highest]),
        title,
        about,
        seat_names: has_names.then(|| (0..seats).map(seat_name).collect()),
        chance: has(abi::ARENA_GAME_CHANCE),
        simultaneous: has(abi::ARENA_GAME_SIMULTANEOUS),
        ..Declared::default()
    }
}

fn features(game: &ArenaGame) -> Vec<String> {
    let features = [
        ("view", true),
        ("playout", true),
        ("copy", game.copy.is_some()),
        ("sample", game.copy.is_some() && game.sample.is_some()),
        ("key", game.key.is_some()),
        ("draw", game.draw.is_some()),
        ("name", game.move_name.is_some()),
    ];
    features.iter().filter(|(_, is_offered)| *is_offered).map(|&(name, _)| name.into()).collect()
}

/// # Safety
/// `text` is NULL, or ends with a NUL.
unsafe fn copied(text: *const c_char) -> Option<String> {
    // SAFETY: the caller's contract.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned())
}
