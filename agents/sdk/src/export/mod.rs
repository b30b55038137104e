//! What [`export_agent!`](crate::export_agent) builds on. It is no part of the SDK's interface.

mod calls;
mod panics;
mod settings;

use std::ffi::{CStr, c_char, c_void};
use std::ptr;

use crate::abi::{self, ArenaCommand, ArenaPlugin, ArenaSave, ArenaText, names};
use crate::host::c_text;
use crate::{Agent, Plays};

/// Exports an [`Agent`](crate::Agent) from a `cdylib`. Use it once in a crate.
///
/// ```standalone_crate
/// # use arena_sdk::{Agent, AnyGame, AnyMove, NoSettings, Result, Setup, Turn};
/// # struct Mine;
/// # impl Agent for Mine {
/// #     type Game = AnyGame;
/// #     type Settings = NoSettings;
/// #     const NAME: &str = "mine";
/// #     const ABOUT: &str = "Plays at random";
/// #     fn new(_: NoSettings, _: &Setup) -> Result<Self> { Ok(Mine) }
/// #     fn choose(&mut self, turn: &mut Turn<AnyGame>) -> Result<AnyMove> { Ok(turn.random_move()) }
/// # }
/// arena_sdk::export_agent!(Mine);
///
/// // SAFETY: the plugin and its text are static.
/// let name = unsafe { std::ffi::CStr::from_ptr((*arena_plugin()).name) };
/// assert_eq!(name, c"mine");
/// ```
#[macro_export]
macro_rules! export_agent {
    ($agent:ty) => {
        #[unsafe(no_mangle)]
        pub extern "C" fn arena_plugin() -> *const $crate::abi::ArenaPlugin {
            static PLUGIN: ::std::sync::OnceLock<$crate::export::Descriptor> =
                ::std::sync::OnceLock::new();
            &PLUGIN.get_or_init($crate::export::describe::<$agent>).0
        }
    };
}

pub struct Descriptor(pub ArenaPlugin);

// SAFETY: its pointers lead to text that is never changed or freed.
unsafe impl Send for Descriptor {}
// SAFETY: as for `Send`.
unsafe impl Sync for Descriptor {}

pub fn describe<A: Agent>() -> Descriptor {
    panics::keep_quiet();
    let forever = |text: &str| c_text(text).into_raw().cast_const();
    Descriptor(ArenaPlugin {
        abi_version: abi::ARENA_ABI_VERSION,
        size: size_of::<ArenaPlugin>() as u32,
        name: forever(A::NAME),
        about: forever(A::ABOUT),
        games: forever(A::OUTSIDE_GAMES.unwrap_or(A::Game::GAMES)),
        settings: forever(&settings::describe::<A::Settings>(A::SETTINGS_HELP)),
        flags: (u32::from(A::NEEDS_TRAINING) * abi::ARENA_NEEDS_TRAINING)
            | (u32::from(A::ANY_KIND) * abi::ARENA_ANY_KIND)
            | (u32::from(A::ANY_SIZE) * abi::ARENA_ANY_SIZE)
            | (u32::from(!A::NEEDS_VIEW) * abi::ARENA_NO_VIEW)
            | (u32::from(A::NEEDS_SIMULATOR) * abi::ARENA_NEEDS_SIMULATOR),
        create: Some(calls::create::<A>),
        destroy: Some(calls::destroy::<A>),
        start: Some(calls::start::<A>),
        choose: Some(calls::choose::<A>),
        end: Some(calls::end::<A>),
        extension: Some(extension::<A>),
    })
}

unsafe extern "C" fn extension<A: Agent>(name: *const c_char) -> *const c_void {
    fn erased<T>(part: &'static T) -> *const c_void {
        ptr::from_ref(part).cast()
    }
    // SAFETY: the host passes text that ends with a NUL.
    let name = unsafe { CStr::from_ptr(name) };
    if name == names::SAVE && A::LEARNS {
        erased(&const { ArenaSave { size: size_of::<ArenaSave>(), save: Some(calls::save::<A>) } })
    } else if name == names::EXPLAIN {
        erased(
            &const { ArenaText { size: size_of::<ArenaText>(), text: Some(calls::explain::<A>) } },
        )
    } else if name == names::SERIES {
        erased(
            &const { ArenaText { size: size_of::<ArenaText>(), text: Some(calls::series::<A>) } },
        )
    } else if name == names::COMMAND {
        erased(
            &const { ArenaCommand { size: size_of::<ArenaCommand>(), run: Some(calls::command::<A>) } },
        )
    } else {
        ptr::null()
    }
}
