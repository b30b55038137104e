use std::ffi::c_char;

use arena_games::{MAX_LEGAL_MOVES, Outcome, Rng, Seat, Status};

use crate::AnyMove;
use crate::abi::{
    ARENA_FIRST_WON, ARENA_ILLEGAL, ArenaHost, ArenaSimulator, ArenaState, ArenaStatus,
};

const STATUSES: [Status; 5] = [
    Status::ToMove(Seat::First),
    Status::ToMove(Seat::Second),
    Status::Over(Outcome::First),
    Status::Over(Outcome::Second),
    Status::Over(Outcome::Draw),
];

/// A status as the ABI writes it.
///
/// ```
/// use arena_sdk::{Outcome, Status, abi, status_code};
///
/// assert_eq!(status_code(Status::Over(Outcome::Draw)), abi::ARENA_DRAWN);
/// ```
#[inline]
pub fn status_code(status: Status) -> ArenaStatus {
    match status {
        Status::ToMove(seat) => seat as ArenaStatus,
        Status::Over(outcome) => ARENA_FIRST_WON + outcome as ArenaStatus,
    }
}

#[inline]
fn status_of(code: ArenaStatus) -> Status {
    STATUSES.get(code as usize).copied().unwrap_or_else(|| no_status(code))
}

#[cold]
fn no_status(code: ArenaStatus) -> ! {
    assert!(code != ARENA_ILLEGAL, "the simulator was given an illegal move");
    panic!("a `Status` is for two seats. Use `to_move`, `advance`, `finish` and `value`")
}

/// Lends `write` room for any move's text.
pub(crate) fn read_move_text(write: impl FnOnce(*mut c_char, usize) -> usize) -> String {
    let mut text = [0u8; 256];
    let length = write(text.as_mut_ptr().cast(), text.len());
    String::from_utf8_lossy(&text[..length.min(text.len() - 1)]).into_owned()
}

/// A full position in the host's simulator, with which an agent can search any game.
///
/// ```
/// use arena_sdk::{AnyGame, AnyMove, Outcome, State, Status, Turn};
///
/// fn winning_move(turn: &mut Turn<AnyGame>, state: &mut State) -> Option<AnyMove> {
///     let won = Status::Over(Outcome::won_by(turn.seat()));
///     turn.legal().find(|&mv| {
///         turn.sample(state);
///         state.play(mv) == won
///     })
/// }
/// ```
pub struct State {
    pub(crate) raw: *mut ArenaState,
    pub(crate) simulator: &'static ArenaSimulator,
}

// SAFETY: the ABI lets any thread use a state, one at a time.
unsafe impl Send for State {}

impl State {
    /// # Safety
    /// `host` is valid for the call.
    pub(crate) unsafe fn new(host: *const ArenaHost) -> Self {
        // SAFETY: the host is valid, and its simulator is static.
        unsafe {
            let simulator = &*(*host).simulator;
            Self { raw: (simulator.create)(host), simulator }
        }
    }

    #[inline]
    pub fn copy_from(&mut self, other: &State) {
        // SAFETY: both states are alive, and the borrows keep them apart.
        unsafe { (self.simulator.copy)(self.raw, other.raw) }
    }

    /// # Panics
    ///
    /// It may if the game has other than two seats.
    #[inline]
    pub fn status(&self) -> Status {
        // SAFETY: the state is alive.
        status_of(unsafe { (self.simulator.status)(self.raw) })
    }

    /// Appends the legal moves to `moves`.
    #[inline]
    pub fn push_legal(&self, moves: &mut Vec<AnyMove>) {
        let mut room = MAX_LEGAL_MOVES;
        loop {
            moves.reserve(room);
            let spare = moves.spare_capacity_mut().as_mut_ptr().cast();
            // SAFETY: `AnyMove` is a transparent code, and `room` of them fit.
            let count = unsafe { (self.simulator.legal)(self.raw, spare, room) };
            if count <= room {
                // SAFETY: the host wrote that many.
                return unsafe { moves.set_len(moves.len() + count) };
            }
            room = count;
        }
    }

    /// Plays a move and returns the new status.
    ///
    /// # Panics
    ///
    /// If the move is not legal, and it may if the game has other than two seats.
    #[inline]
    pub fn play(&mut self, mv: AnyMove) -> Status {
        // SAFETY: the state is alive.
        status_of(unsafe { (self.simulator.play)(self.raw, mv.0) })
    }

    /// Plays uniformly random moves to the end.
    ///
    /// # Panics
    ///
    /// If the game has other than two seats.
    #[inline]
    pub fn play_out(&mut self, rng: &mut Rng) -> Outcome {
        // SAFETY: the state is alive.
        let code = unsafe { (self.simulator.play_out)(self.raw, rng.next_u64()) };
        status_of(code).outcome().expect("a play-out ends the game")
    }

    /// A hash of the position and the seat to move.
    #[inline]
    pub fn key(&self) -> u64 {
        // SAFETY: the state is alive.
        unsafe { (self.simulator.key)(self.raw) }
    }
}

/// For games of any kind. Seats that move at once take turns, and no view or key shows their moves
/// until all are made.
///
/// ```
/// use arena_sdk::{AnyGame, AnyMove, State, Turn};
///
/// fn mean_return(turn: &mut Turn<AnyGame>, state: &mut State, mv: AnyMove) -> f64 {
///     let one_game = |_| {
///         turn.sample(state);
///         state.advance(mv);
///         state.finish(turn.rng());
///         state.value(turn.seat_index())
///     };
///     (0..100).map(one_game).sum::<f64>() / 100.0
/// }
/// ```
impl State {
    /// The seat to move, or `None` at the end.
    #[inline]
    pub fn to_move(&self) -> Option<usize> {
        // SAFETY: the state is alive.
        usize::try_from(unsafe { (self.whole_simulator().to_move)(self.raw) }).ok()
    }

    /// The seats that move at once now, whether they have yet or not: bit `n` is seat `n`.
    #[inline]
    pub fn movers(&self) -> u64 {
        // SAFETY: the state is alive.
        unsafe { (self.whole_simulator().movers)(self.raw) }
    }

    /// Plays a move, and returns the seat to move.
    ///
    /// # Panics
    ///
    /// If the move is not legal.
    #[inline]
    pub fn advance(&mut self, mv: AnyMove) -> Option<usize> {
        // SAFETY: the state is alive.
        match unsafe { (self.simulator.play)(self.raw, mv.0) } {
            ARENA_ILLEGAL => no_status(ARENA_ILLEGAL),
            _ => self.to_move(),
        }
    }

    /// Plays uniformly random moves to the end.
    #[inline]
    pub fn finish(&mut self, rng: &mut Rng) {
        // SAFETY: the state is alive.
        unsafe { (self.simulator.play_out)(self.raw, rng.next_u64()) };
    }

    /// A seat's return in a finished game, and 0 before.
    #[inline]
    pub fn value(&self, seat: usize) -> f64 {
        // SAFETY: the state is alive.
        unsafe { (self.whole_simulator().returns)(self.raw, seat as u32) }
    }

    /// Replaces `view` with what `seat` sees: a built-in game's struct, or another game's JSON.
    pub fn read_view(&self, seat: usize, view: &mut Vec<u8>) {
        view.clear();
        view.reserve(arena_games::MAX_VIEW_BYTES);
        loop {
            let (out, room) = (view.as_mut_ptr().cast(), view.capacity());
            // SAFETY: the state is alive, and `out` has that much room.
            let size = unsafe { (self.simulator.view)(self.raw, seat as u32, out, room) };
            if size <= room {
                // SAFETY: the host wrote that many.
                return unsafe { view.set_len(size) };
            }
            view.reserve(size);
        }
    }

    /// The text of a move that is legal here.
    pub fn move_text(&self, mv: AnyMove) -> String {
        let write = self.whole_simulator().move_text;
        // SAFETY: the state is alive, and the host writes no more than the capacity.
        read_move_text(|text, room| unsafe { write(self.raw, mv.0, text, room) })
    }

    #[inline]
    fn whole_simulator(&self) -> &ArenaSimulator {
        let is_whole = self.simulator.size >= size_of::<ArenaSimulator>();
        assert!(is_whole, "this arena's simulator is too old for the agent. Upgrade the arena");
        self.simulator
    }
}

impl Drop for State {
    fn drop(&mut self) {
        // SAFETY: the state is alive, and is not used again.
        unsafe { (self.simulator.destroy)(self.raw) }
    }
}
