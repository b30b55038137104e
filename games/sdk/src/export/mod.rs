//! What [`export_game!`](crate::export_game) builds on. It is no part of the SDK's interface.

mod calls;
mod failure;
mod rules;
mod text;

use std::ffi::{c_char, c_void};
use std::marker::PhantomData;

use crate::abi::{ARENA_GAME_ABI_VERSION, ArenaGame};
use crate::{Draw, Game, Key, NameMoves, Sample};

/// Exports a [`Game`](crate::Game) from a `cdylib`, with whichever of the optional traits it
/// implements. Use it once in a crate, as the [crate's example](crate) does.
#[macro_export]
macro_rules! export_game {
    ($game:ty) => {
        /// The entry by which the arena finds this game.
        #[unsafe(no_mangle)]
        pub extern "C" fn arena_game() -> *const $crate::abi::ArenaGame {
            #[allow(unused_imports)]
            use $crate::export::{Descriptor, Optional, Unimplemented as _};
            static GAME: ::std::sync::OnceLock<Descriptor> = ::std::sync::OnceLock::new();
            let describe = || {
                Descriptor($crate::abi::ArenaGame {
                    sample: Optional::<$game>::SAMPLE,
                    key: Optional::<$game>::KEY,
                    draw: Optional::<$game>::DRAW,
                    move_name: Optional::<$game>::MOVE_NAME,
                    ..$crate::export::describe::<$game>()
                })
            };
            &GAME.get_or_init(describe).0
        }
    };
}

pub struct Descriptor(pub ArenaGame);

// SAFETY: its pointers lead to text that is never changed or freed.
unsafe impl Send for Descriptor {}
// SAFETY: as for `Send`.
unsafe impl Sync for Descriptor {}

/// The descriptor without the optional traits' calls.
pub fn describe<G: Game>() -> ArenaGame {
    failure::keep_panics_quiet();
    let forever = |text: &str| text::terminated(text).into_raw().cast_const();
    ArenaGame {
        abi_version: ARENA_GAME_ABI_VERSION,
        size: size_of::<ArenaGame>() as u32,
        name: forever(G::NAME),
        options: forever(&rules::defaults::<G>().to_string()),
        open: Some(rules::open::<G>),
        close: Some(rules::close::<G>),
        start: Some(calls::start::<G>),
        destroy: Some(calls::destroy::<G>),
        to_move: Some(calls::to_move::<G>),
        legal: Some(calls::legal::<G>),
        play: Some(calls::play::<G>),
        view: Some(calls::view::<G>),
        returns: Some(calls::returns::<G>),
        move_text: Some(calls::move_text::<G>),
        copy: Some(calls::copy::<G>),
        reseed: Some(calls::reseed::<G>),
        sample: None,
        key: None,
        draw: None,
        move_name: None,
        chance: Some(calls::chance::<G>),
    }
}

type SampleCall = Option<unsafe extern "C" fn(*mut c_void, u32, u64)>;
type KeyCall = Option<unsafe extern "C" fn(*const c_void) -> u64>;
type DrawCall = Option<unsafe extern "C" fn(*const c_void, i32, *mut c_char, usize) -> usize>;
type NameCall = Option<unsafe extern "C" fn(*const c_void, u32, u32, *mut c_char, usize) -> usize>;

/// Its own constants exist only where the game implements their trait, and then hide those of
/// [`Unimplemented`].
pub struct Optional<G>(PhantomData<G>);

pub trait Unimplemented {
    const SAMPLE: SampleCall = None;
    const KEY: KeyCall = None;
    const DRAW: DrawCall = None;
    const MOVE_NAME: NameCall = None;
}

impl<G> Unimplemented for Optional<G> {}

impl<G: Sample> Optional<G> {
    pub const SAMPLE: SampleCall = Some(calls::sample::<G>);
}

impl<G: Key> Optional<G> {
    pub const KEY: KeyCall = Some(calls::key::<G>);
}

impl<G: Draw> Optional<G> {
    pub const DRAW: DrawCall = Some(calls::draw::<G>);
}

impl<G: NameMoves> Optional<G> {
    pub const MOVE_NAME: NameCall = Some(calls::move_name::<G>);
}
