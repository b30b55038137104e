use std::marker::PhantomData;
use std::slice;
use std::time::Duration;

use anyhow::{Context, Result};
use arena_games::{Game, GameSpec, MoveCode, Rng, Seat};
use serde::de::DeserializeOwned;

use crate::abi::{ArenaEnd, ArenaHost, ArenaReply, ArenaTurn};
use crate::{Plays, State};

/// The start of a game.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Start {
    /// In a game of two seats.
    pub seat: Seat,
    /// The seat, from 0, in any game.
    pub seat_index: usize,
    /// The seed of [`Turn::rng`]. It tells nothing of the deal.
    pub seed: u64,
    /// Learn from this game. Otherwise change nothing that outlasts it.
    pub learn: bool,
    /// The game belongs to the `train` phase and is not rated.
    pub training: bool,
    /// Self-play: this agent starts, plays and ends the game in both seats.
    pub both_seats: bool,
    /// The host will ask for this game's explanations.
    pub explain: bool,
}

/// The game and its starting position as text, from which a typed position is rebuilt.
pub(crate) struct Origin {
    pub(crate) game_spec: String,
    pub(crate) position: String,
}

impl Origin {
    fn position<G: Game>(&self) -> Result<G> {
        let options = GameSpec::options_of::<G>(&self.game_spec)?;
        Ok(match self.position.as_str() {
            "" => G::start(options),
            text => G::from_position(options, text)?,
        })
    }
}

/// A request for a move.
///
/// ```
/// use arena_sdk::games::Game;
/// use arena_sdk::games::connect4::{Column, ConnectFour};
/// use arena_sdk::{Outcome, Result, Status, Turn};
///
/// fn win_at_once(turn: &mut Turn<ConnectFour>) -> Result<Column> {
///     let (position, won) = (turn.position()?, Status::Over(Outcome::won_by(turn.seat())));
///     let winning = turn.legal().find(|&column| {
///         let mut next = position.clone();
///         next.play(column);
///         next.status() == won
///     });
///     Ok(winning.unwrap_or_else(|| turn.random_move()))
/// }
/// ```
pub struct Turn<'a, G: Plays> {
    pub(crate) raw: &'a ArenaTurn,
    pub(crate) reply: &'a mut ArenaReply,
    pub(crate) host: *const ArenaHost,
    pub(crate) origin: &'a Origin,
    pub(crate) rng: &'a mut Rng,
    pub(crate) game: PhantomData<G>,
}

impl<'a, G: Plays> Turn<'a, G> {
    /// In a game of two seats.
    pub fn seat(&self) -> Seat {
        Seat::from_index(self.seat_index())
    }

    /// The seat, from 0, in any game.
    pub fn seat_index(&self) -> usize {
        self.raw.seat as usize
    }

    /// What this seat sees in a game from outside.
    ///
    /// # Errors
    ///
    /// If the view is no JSON of a `T`, as in a built-in game.
    pub fn json_view<T: DeserializeOwned>(&self) -> Result<T> {
        // SAFETY: the host lends the view for the turn.
        read_json(unsafe { lent(self.raw.view.cast(), self.raw.view_size) })
    }

    /// The legal moves. There is at least one.
    pub fn legal(&self) -> impl ExactSizeIterator<Item = G::Move> + Clone + use<'a, G> {
        self.legal_codes().iter().map(|&code| decode(code))
    }

    /// Every move of the game so far, the opening's included. A hidden game from outside gives none.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = G::Move> + Clone + use<'a, G> {
        // SAFETY: the host lends the list for the turn.
        unsafe { lent(self.raw.moves, self.raw.move_count) }.iter().map(|&code| decode(code))
    }

    /// This seat's generator, seeded anew for each game. Use no other, and runs repeat exactly.
    pub fn rng(&mut self) -> &mut Rng {
        self.rng
    }

    /// A uniform choice among the legal moves.
    pub fn random_move(&mut self) -> G::Move {
        decode(self.rng.pick(self.legal_codes()))
    }

    /// The most that this move may take. `None` if there is no clock.
    pub fn time_limit(&self) -> Option<Duration> {
        u64::try_from(self.raw.time_ms).ok().map(Duration::from_millis)
    }

    /// With a running clock, what each move adds. [`Turn::time_limit`] is then all that is left.
    pub fn increment(&self) -> Option<Duration> {
        u64::try_from(self.raw.increment_ms).ok().map(Duration::from_millis)
    }

    /// A safe share of the clock for an agent that thinks until its time is up.
    pub fn time_budget(&self) -> Option<Duration> {
        let most = self.time_limit()?.mul_f64(0.9);
        Some(self.increment().map_or(most, |bonus| (most / 25 + bonus.mul_f64(0.8)).min(most / 2)))
    }

    /// Sets `state` to the present position, with what this seat cannot see and all future chance drawn
    /// at random.
    pub fn sample(&mut self, state: &mut State) {
        // SAFETY: `choose` is running, and the state is alive.
        unsafe { (state.simulator.sample)(self.host, state.raw, self.rng.next_u64()) }
    }

    /// Keeps a search's value for this seat, in hundredths of a pawn or the like, and its depth
    /// with the move. A mate in n plies is 30000 - n.
    pub fn report(&mut self, score: i32, depth: u32) {
        (self.reply.score, self.reply.depth) = (score, depth);
    }

    fn legal_codes(&self) -> &'a [u32] {
        // SAFETY: the host lends the list for the turn.
        unsafe { lent(self.raw.legal, self.raw.legal_count) }
    }
}

impl<G: Game> Turn<'_, G> {
    /// What this seat knows.
    pub fn view(&self) -> G::View {
        // SAFETY: the host lends the view for the turn.
        read_view::<G>(unsafe { lent(self.raw.view.cast(), self.raw.view_size) })
    }

    /// The present position with its history, replayed from the start of the game.
    /// In a game with hidden cards it is a new sample each time.
    ///
    /// # Errors
    ///
    /// As [`Turn::starting_position`].
    pub fn position(&mut self) -> Result<G> {
        if G::FACTS.hidden {
            return Ok(G::from_view(&self.view(), self.rng));
        }
        let mut position = self.origin.position::<G>()?;
        self.moves().for_each(|mv| position.play(mv));
        Ok(position)
    }

    /// The position before [`Turn::moves`], in a game in which nothing is hidden.
    ///
    /// # Errors
    ///
    /// If the host names an option or a position that this SDK's rules refuse, as a later host may.
    pub fn starting_position(&self) -> Result<G> {
        self.origin.position()
    }
}

/// The end of a game.
pub struct End<'a, G: Plays> {
    pub(crate) raw: &'a ArenaEnd,
    pub(crate) origin: &'a Origin,
    pub(crate) game: PhantomData<G>,
}

impl<'a, G: Plays> End<'a, G> {
    /// In a game of two seats.
    pub fn seat(&self) -> Seat {
        Seat::from_index(self.seat_index())
    }

    /// The seat, from 0, in any game.
    pub fn seat_index(&self) -> usize {
        self.raw.seat as usize
    }

    /// What this seat sees at the end of a game from outside.
    ///
    /// # Errors
    ///
    /// As [`Turn::json_view`].
    pub fn json_view<T: DeserializeOwned>(&self) -> Result<T> {
        // SAFETY: the host lends the view for the call.
        read_json(unsafe { lent(self.raw.view.cast(), self.raw.view_size) })
    }

    /// This seat's return.
    pub fn value(&self) -> f64 {
        self.raw.value
    }

    /// 1 if this seat is ahead of all others, -1 if it is behind one, and else 0.
    pub fn reward(&self) -> i32 {
        self.raw.reward
    }

    /// False after a forfeit, a resignation or an adjudication.
    pub fn played_out(&self) -> bool {
        self.raw.played_out
    }

    /// Every move of the game, the opening's included.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = G::Move> + Clone + use<'a, G> {
        // SAFETY: the host lends the list for the call.
        unsafe { lent(self.raw.moves, self.raw.move_count) }.iter().map(|&code| decode(code))
    }
}

impl<G: Game> End<'_, G> {
    /// What this seat knows of the final position.
    pub fn view(&self) -> G::View {
        // SAFETY: the host lends the view for the call.
        read_view::<G>(unsafe { lent(self.raw.view.cast(), self.raw.view_size) })
    }

    /// The position before [`End::moves`], in a game in which nothing is hidden.
    ///
    /// # Errors
    ///
    /// As [`Turn::starting_position`].
    pub fn starting_position(&self) -> Result<G> {
        self.origin.position()
    }
}

fn decode<M: MoveCode>(code: u32) -> M {
    M::from_code(code).expect("the host sends only moves of this game")
}

fn read_json<T: DeserializeOwned>(view: &[u8]) -> Result<T> {
    serde_json::from_slice(view).context("the view is not the JSON that the agent expects")
}

/// A later host's view may have grown at its end.
fn read_view<G: Game>(bytes: &[u8]) -> G::View {
    bytemuck::pod_read_unaligned(&bytes[..size_of::<G::View>()])
}

/// # Safety
/// `items` points to `count` values that outlive `'a`, unless `count` is 0.
pub(crate) unsafe fn lent<'a, T>(items: *const T, count: usize) -> &'a [T] {
    // SAFETY: the caller's contract.
    if count == 0 { &[] } else { unsafe { slice::from_raw_parts(items, count) } }
}
