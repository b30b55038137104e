//! A library, kept from the referee's record and from its neighbours' state.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use arena_games::MAX_LEGAL_MOVES;
use arena_sdk::Series;

use super::Library;
use super::player::LibraryPlayer;
use crate::os::LibcState;
use crate::play::player::search::Line;
use crate::play::player::{End, Player, Reply, Start, Turn};
use crate::play::{Fault, Launch};

thread_local! {
    /// Each loaded library, with what its constructors left. They run only once in a process.
    static LOADED: RefCell<HashMap<PathBuf, (Library, LibcState)>> = RefCell::default();
}

pub struct Guarded {
    /// `None` only while it is dropped.
    player: Option<LibraryPlayer>,
    /// `None` for a bundled agent, which needs no guard.
    libc: Option<Box<LibcState>>,
    /// Its own copies of what is lent from the record.
    moves: Vec<u32>,
    position: String,
}

impl Guarded {
    pub(super) fn open(path: &Path, launch: &Launch, line: Line) -> Result<Self, Fault> {
        let new = |player, libc| Self {
            player: Some(player),
            libc,
            moves: Vec::new(),
            position: String::new(),
        };
        if launch.is_bundled {
            return Ok(new(LibraryPlayer::new(&Library::load(path)?, launch, line)?, None));
        }
        let (library, mut libc) = LOADED.with_borrow_mut(|loaded| -> Result<_, Fault> {
            if !loaded.contains_key(path) {
                let mut libc = LibcState::new(launch.uses_c_random);
                loaded.insert(path.to_owned(), (libc.enter(|| Library::load(path))?, libc));
            }
            let (library, libc) = &loaded[path];
            Ok((*library, libc.renewed()))
        })?;
        let player = libc.enter(|| LibraryPlayer::new(&library, launch, line))?;
        Ok(new(player, Some(Box::new(libc))))
    }

    #[inline(always)]
    fn call<T>(&mut self, call: impl FnOnce(&mut LibraryPlayer, &[u32], &str) -> T) -> T {
        let player = self.player.as_mut().expect("it is there until it is dropped");
        match &mut self.libc {
            Some(libc) => libc.enter(|| call(player, &self.moves, &self.position)),
            None => call(player, &self.moves, &self.position),
        }
    }

    #[inline(always)]
    fn unguarded(&mut self) -> Option<&mut LibraryPlayer> {
        self.player.as_mut().filter(|_| self.libc.is_none())
    }

    #[inline]
    fn copy(&mut self, moves: &[u32]) {
        self.moves.clear();
        // A search may push its line onto the end.
        self.moves.reserve(moves.len() + MAX_LEGAL_MOVES);
        self.moves.extend_from_slice(moves);
    }
}

impl Player for Guarded {
    #[inline(always)]
    fn start(&mut self, start: &Start) -> Result<(), Fault> {
        if let Some(player) = self.unguarded() {
            return player.start(start);
        }
        // Otherwise an agent that never calls `srand` would depend on the games before this one.
        self.libc.iter_mut().for_each(|libc| libc.seed(start.seed as u32));
        start.position.clone_into(&mut self.position);
        self.call(|player, _, position| player.start(&Start { position, ..*start }))
    }

    #[inline(always)]
    fn choose(&mut self, turn: &Turn) -> Result<Reply, Fault> {
        if let Some(player) = self.unguarded() {
            return player.choose(turn);
        }
        self.copy(turn.moves);
        self.call(|player, moves, _| player.choose(&Turn { moves, ..*turn }))
    }

    #[inline(always)]
    fn end(&mut self, end: &End) -> Result<bool, Fault> {
        if let Some(player) = self.unguarded() {
            return player.end(end);
        }
        self.copy(end.moves);
        self.call(|player, moves, _| player.end(&End { moves, ..*end }))
    }

    fn explain(&mut self) -> Result<Option<String>, Fault> {
        self.call(|player, _, _| player.explain())
    }

    fn series(&mut self) -> Result<Vec<Series>, Fault> {
        self.call(|player, _, _| player.series())
    }

    fn save(&mut self) -> Result<(), Fault> {
        self.call(|player, _, _| player.save())
    }

    fn needs_view(&self) -> bool {
        self.player.as_ref().is_none_or(Player::needs_view)
    }

    fn saves(&self) -> bool {
        self.player.as_ref().is_some_and(Player::saves)
    }

    fn as_library(&mut self) -> Option<&mut Self> {
        Some(self)
    }

    #[inline]
    fn take_off_clock_time(&mut self) -> Duration {
        self.player.as_mut().map(Player::take_off_clock_time).unwrap_or_default()
    }

    fn take_warnings(&mut self) -> Vec<String> {
        self.player.as_mut().map(Player::take_warnings).unwrap_or_default()
    }
}

impl Drop for Guarded {
    fn drop(&mut self) {
        if let Some(libc) = &mut self.libc {
            libc.enter(|| self.player = None);
        }
    }
}
