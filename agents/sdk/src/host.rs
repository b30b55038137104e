use std::ffi::CString;
use std::ptr;
use std::sync::{Arc, PoisonError, RwLock};

use arena_games::MoveCode;

use crate::State;
use crate::abi::ArenaHost;
use crate::simulator::read_move_text;

/// What the host lends an agent. Using it after the agent is dropped panics.
#[derive(Clone)]
pub struct Host(Arc<RwLock<Loan>>);

/// Null once the loan has ended.
struct Loan(*const ArenaHost);

// SAFETY: the ABI lets any thread call the host.
unsafe impl Send for Loan {}
// SAFETY: as for `Send`.
unsafe impl Sync for Loan {}

impl Host {
    /// # Safety
    /// `raw` stays valid until [`Host::end_loan`].
    pub(crate) unsafe fn new(raw: *const ArenaHost) -> Self {
        Self(Arc::new(RwLock::new(Loan(raw))))
    }

    pub(crate) fn end_loan(&self) {
        self.0.write().unwrap_or_else(PoisonError::into_inner).0 = ptr::null();
    }

    /// Adds a line to the agent's log in the results folder.
    ///
    /// # Panics
    ///
    /// If the agent has been dropped.
    pub fn log(&self, line: &str) {
        // SAFETY: the host is lent, and copies the text.
        self.with(|host| unsafe { ((*host).log)(host, c_text(line).as_ptr()) });
    }

    /// Shows the user a warning, once.
    ///
    /// # Panics
    ///
    /// If the agent has been dropped.
    pub fn warn(&self, warning: &str) {
        // SAFETY: the host is lent, and copies the text.
        self.with(|host| unsafe { ((*host).warn)(host, c_text(warning).as_ptr()) });
    }

    /// A move in the game's notation. A game from outside names only the legal and the past moves of the
    /// present call, or of the turn that is being explained.
    ///
    /// # Panics
    ///
    /// If the agent has been dropped.
    pub fn move_text(&self, mv: impl MoveCode) -> String {
        self.with(|host| {
            // SAFETY: the host is lent, and writes no more than the capacity.
            read_move_text(|text, room| unsafe { ((*host).move_text)(host, mv.code(), text, room) })
        })
    }

    /// A position in the simulator, to fill with [`Turn::sample`](crate::Turn::sample).
    /// Making one allocates, so keep and reuse it.
    ///
    /// # Panics
    ///
    /// If the agent has been dropped.
    pub fn new_state(&self) -> State {
        // SAFETY: the host is lent.
        self.with(|host| unsafe { State::new(host) })
    }

    fn with<T>(&self, call: impl FnOnce(*const ArenaHost) -> T) -> T {
        let loan = self.0.read().unwrap_or_else(PoisonError::into_inner);
        assert!(!loan.0.is_null(), "the host was used after its agent was dropped");
        call(loan.0)
    }
}

pub(crate) fn c_text(text: &str) -> CString {
    CString::new(text.replace('\0', " ")).unwrap_or_default()
}
