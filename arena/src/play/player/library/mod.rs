//! A plugin loaded into this process. Only workers and hosting processes do that, never the
//! arena itself, because a library's constructors run on load.

mod description;
mod footprint;
mod guarded;
mod host;
mod outside_simulator;
mod player;
mod simulator;

use std::ffi::{CStr, CString, c_char, c_int};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use arena_sdk::abi::{ARENA_ABI_VERSION, ArenaCommand, ArenaPlugin, names};

pub use description::Description;
pub use footprint::Footprint;
pub use guarded::Guarded;

use super::Player;
use super::search::{Line, Simulator};
use crate::os;
use crate::play::{Fault, Launch};

/// Loads a library into this process, and makes an agent of it. `line` serves a game from outside.
pub(super) fn open(path: &Path, launch: &Launch, line: Line) -> Result<Box<dyn Player>, Fault> {
    Ok(Box::new(Guarded::open(path, launch, line)?))
}

/// As [`open`], in the process that has the game's rules.
pub(super) fn open_beside_game(path: &Path, launch: &Launch) -> Result<Box<dyn Player>, Fault> {
    let mut simulator = Simulator::new(&launch.game);
    // The agent may search from threads of its own, and a game is kept by the thread that started it.
    simulator.start_game();
    let simulator = Arc::new(Mutex::new(simulator));
    let player = open(path, launch, simulator.clone());
    simulator.lock().unwrap_or_else(PoisonError::into_inner).check_start()?;
    player
}

/// A loaded plugin. It is never unloaded: its threads and handlers might still need its code.
#[derive(Clone, Copy)]
pub struct Library(&'static ArenaPlugin);

impl Library {
    /// `path` is absolute.
    pub fn load(path: &Path) -> Result<Self, Fault> {
        let loaded = os::load_library(path).map_err(Fault::error)?;
        // SAFETY: the ABI fixes the entry's type.
        let entry =
            unsafe { loaded.get::<unsafe extern "C" fn() -> *const ArenaPlugin>(names::ENTRY) }
                .map_err(|_| {
                    Fault::error(
                        "has no entry `arena_plugin`, so it is no arena plugin. Export one as \
                     arena.h shows, or with `export_agent!` in Rust. A game is checked with --kind game",
                    )
                })?;
        // SAFETY: the entry takes nothing, and returns a descriptor or NULL.
        unsafe { Self::checked(entry()) }
    }

    /// # Safety
    /// `plugin` is NULL, or static and starts with its version and size.
    unsafe fn checked(plugin: *const ArenaPlugin) -> Result<Self, Fault> {
        if plugin.is_null() {
            return Err(Fault::error("returned NULL from `arena_plugin`. Return its ArenaPlugin"));
        }
        // SAFETY: every version starts with these two fields.
        let [version, size] = unsafe { plugin.cast::<[u32; 2]>().read() };
        if version != ARENA_ABI_VERSION {
            return Err(Fault::error(format!(
                "is built for ABI version {version}, and this arena has version \
                 {ARENA_ABI_VERSION}. Rebuild it with this arena's header or SDK, or upgrade the arena"
            )));
        }
        if (size as usize) < size_of::<ArenaPlugin>() {
            return Err(Fault::error("gives too small a `size`. Set it to sizeof(ArenaPlugin)"));
        }
        // SAFETY: the descriptor is static and large enough.
        let plugin = unsafe { &*plugin };
        if plugin.name.is_null() || plugin.games.is_null() || plugin.choose.is_none() {
            return Err(Fault::error("must set `name`, `games` and `choose` in its ArenaPlugin"));
        }
        Ok(Self(plugin))
    }

    pub fn description(&self) -> Description {
        Description::of(self)
    }

    /// Runs the plugin's own command, and returns its exit status. `None` if it has none.
    pub fn run_command(&self, args: &[CString]) -> Option<i32> {
        // SAFETY: the name goes with the type.
        let run = unsafe { self.extension::<ArenaCommand>(names::COMMAND) }?.run?;
        let pointers = args.iter().map(|arg| arg.as_ptr());
        let argv: Vec<_> = pointers.chain([std::ptr::null()]).collect();
        // SAFETY: `argv` holds that many texts, which outlive the call.
        Some(unsafe { run(args.len() as c_int, argv.as_ptr()) })
    }

    /// # Safety
    /// `T` is the struct that the ABI gives for `name`.
    unsafe fn extension<T>(&self, name: &CStr) -> Option<&'static T> {
        // SAFETY: an optional part is static, and starts with its size.
        unsafe {
            let part = self.0.extension?(name.as_ptr());
            (*part.cast::<usize>().as_ref()? >= size_of::<T>()).then(|| &*part.cast())
        }
    }
}

/// # Safety
/// `text` is NULL, or ends with a NUL.
unsafe fn copied(text: *const c_char) -> Option<String> {
    // SAFETY: the caller's contract.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned())
}
