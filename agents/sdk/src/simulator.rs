use arena_games::{MAX_LEGAL_MOVES, Outcome, Rng, Seat, Status};

use crate::AnyMove;
use crate::abi::{ARENA_FIRST_WON, ArenaHost, ArenaSimulator, ArenaState, ArenaStatus};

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

    #[inline]
    pub fn status(&self) -> Status {
        // SAFETY: the state is alive.
        STATUSES[unsafe { (self.simulator.status)(self.raw) } as usize]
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
    /// If the move is not legal.
    #[inline]
    pub fn play(&mut self, mv: AnyMove) -> Status {
        // SAFETY: the state is alive.
        let code = unsafe { (self.simulator.play)(self.raw, mv.0) };
        *STATUSES.get(code as usize).expect("the simulator was given an illegal move")
    }

    /// Plays uniformly random moves to the end.
    ///
    /// # Panics
    ///
    /// Only if the host breaks the ABI and leaves the game unfinished.
    #[inline]
    pub fn play_out(&mut self, rng: &mut Rng) -> Outcome {
        // SAFETY: the state is alive.
        let code = unsafe { (self.simulator.play_out)(self.raw, rng.next_u64()) };
        STATUSES[code as usize].outcome().expect("a play-out ends the game")
    }

    /// A hash of the position and the seat to move.
    #[inline]
    pub fn key(&self) -> u64 {
        // SAFETY: the state is alive.
        unsafe { (self.simulator.key)(self.raw) }
    }
}

impl Drop for State {
    fn drop(&mut self) {
        // SAFETY: the state is alive, and is not used again.
        unsafe { (self.simulator.destroy)(self.raw) }
    }
}
