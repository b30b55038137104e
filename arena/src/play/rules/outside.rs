//! A position of a game from outside, held to the game's contract.

use std::collections::BTreeSet;
use std::sync::Arc;

use arena_games::Rng;
use serde_json::Value;

use super::contract::{self, GameError, GameResult, RawState, Seats};
use super::loaded::LoadedGame;
use crate::base::text::{clipped, grouped, shell_line};
use crate::play::Game;
use crate::store::record::History;

/// One seat moves at a time. Seats that move at once take turns here, and the game hears of their
/// moves only once it has them all.
pub struct OutsideState {
    loaded: Arc<LoadedGame>,
    raw: Box<dyn RawState>,
    /// All that move at once now, the moves of those that have, and the one that is next.
    movers: Seats,
    pending: Vec<(usize, u32)>,
    seat: Option<usize>,
    legal: Vec<u32>,
    returns: Vec<f64>,
    moves_played: usize,
    /// `None` in an agent's search.
    seed: Option<u64>,
    /// Kept only with a seed.
    history: History,
    text: String,
}

impl OutsideState {
    pub fn start(loaded: &Arc<LoadedGame>, seed: u64) -> GameResult<Self> {
        let raw = loaded.rules.start(seed);
        Self::new(loaded, raw, Some(seed), None)
            .map_err(|error| located(loaded, &error, Some(seed), &History::default()))
    }

    /// `first` moves before the others that move at once.
    pub fn new(
        loaded: &Arc<LoadedGame>,
        raw: GameResult<Box<dyn RawState>>,
        seed: Option<u64>,
        first: Option<usize>,
    ) -> GameResult<Self> {
        let mut state = Self {
            loaded: loaded.clone(),
            raw: loaded.noting(raw)?,
            movers: Seats::default(),
            pending: Vec::new(),
            seat: None,
            legal: Vec::new(),
            returns: Vec::new(),
            moves_played: 0,
            seed,
            history: History::default(),
            text: String::new(),
        };
        loaded.noting(state.arrive(first))?;
        Ok(state)
    }

    pub fn loaded(&self) -> &Arc<LoadedGame> {
        &self.loaded
    }

    #[inline]
    pub fn to_move(&self) -> Option<usize> {
        self.seat
    }

    /// The seats that move at once now, whether they have yet or not.
    pub fn movers(&self) -> Seats {
        self.movers
    }

    /// Pending moves included.
    pub fn moves_played(&self) -> usize {
        self.moves_played
    }

    /// How many of the last moves the game has yet to hear of, and no other seat may.
    #[inline]
    pub fn pending_moves(&self) -> usize {
        self.pending.len()
    }

    #[inline]
    pub fn legal(&self) -> &[u32] {
        &self.legal
    }

    /// Empty before the end.
    pub fn returns(&self) -> &[f64] {
        &self.returns
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// False, with nothing changed, if the move is not legal.
    pub fn play(&mut self, code: u32) -> GameResult<bool> {
        let Some(seat) = self.seat.filter(|_| self.legal.contains(&code)) else { return Ok(false) };
        let played = self.play_legal(seat, code);
        self.checked(played).map(|()| true)
    }

    pub fn play_out(&mut self, rng: &mut Rng) -> GameResult<()> {
        while self.seat.is_some() {
            if self.pending.is_empty() && self.seed.is_none() {
                let played = self.raw.play_out(rng.next_u64());
                if self.checked(played)? {
                    let arrived = self.arrive(None);
                    self.checked(arrived)?;
                    let unfinished = || GameError::new("left a play-out unfinished");
                    return self.checked(self.seat.map_or(Ok(()), |_| Err(unfinished())));
                }
            }
            self.play(rng.pick(&self.legal))?;
        }
        Ok(())
    }

    /// The text of a legal move.
    pub fn move_text(&self, code: u32) -> GameResult<String> {
        let mut text = String::new();
        if let Some(seat) = self.seat {
            self.checked(self.raw.move_text(seat, code, &mut text))?;
        }
        Ok(text)
    }

    /// What replays call a legal move.
    pub fn move_name(&self, code: u32) -> GameResult<String> {
        let name = self.seat.map_or(Ok(None), |seat| self.raw.move_name(seat, code));
        self.checked(name)?.map_or_else(|| self.move_text(code), Ok)
    }

    /// The legal move with this text, or else the only one that differs from it in letter case.
    pub fn find_move(&self, text: &str) -> GameResult<Option<u32>> {
        let mut alike = Vec::new();
        for &code in &self.legal {
            match self.move_text(code)? {
                legal if legal == text => return Ok(Some(code)),
                legal if legal.trim().eq_ignore_ascii_case(text.trim()) => alike.push(code),
                _ => {}
            }
        }
        Ok(alike.first().copied().filter(|_| alike.len() == 1))
    }

    /// Replaces `json` with what `seat` sees.
    pub fn write_view(&self, seat: usize, json: &mut String) -> GameResult<()> {
        self.write_view_in(seat, None, json)
    }

    /// `form` is one of the game's, or `None` for the usual one.
    pub fn write_view_in(
        &self,
        seat: usize,
        form: Option<&str>,
        json: &mut String,
    ) -> GameResult<()> {
        json.clear();
        self.checked(match form {
            Some(form) => self.raw.view_in(seat, form, json),
            None => self.raw.view(seat, json),
        })?;
        if json.len() > contract::MAX_VIEW_BYTES {
            let bytes = grouped(json.len() as u64);
            return self.checked(Err(GameError::new(format!(
                "gave a view of {bytes} bytes, and the limit is 1 MiB"
            ))));
        }
        Ok(())
    }

    /// A hash of the position and the seat to move. It knows nothing of pending moves.
    pub fn key(&self) -> GameResult<u64> {
        let seat =
            self.seat.map_or(0, |seat| (seat as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        if self.loaded.offers("key") {
            return Ok(self.checked(self.raw.key())? ^ seat);
        }
        let mut views = String::new();
        for seat in 0..self.loaded.game.info.seats() {
            self.checked(self.raw.view(seat, &mut views))?;
        }
        Ok(contract::hash(&views) ^ seat)
    }

    /// Its picture, as JSON, of what `seat` sees or else of everything. `None` if it draws none.
    pub fn draw(&self, seat: Option<usize>) -> GameResult<Option<Value>> {
        self.loaded.offers("draw").then(|| self.checked(self.raw.draw(seat))).transpose()
    }

    /// The same position, with the same future. The game must offer `copy`.
    pub fn copy(&self) -> GameResult<Self> {
        self.fork(None)
    }

    /// As [`Self::copy`], but with a seed its future chance comes from that.
    pub fn fork(&self, seed: Option<u64>) -> GameResult<Self> {
        let mut copy = self.twin(self.raw.copy(seed), self.seat, "copy")?;
        copy.pending.clone_from(&self.pending);
        copy.moves_played = self.moves_played;
        Ok(copy)
    }

    /// A position that `seat` cannot tell from this one: without what is hidden from it, pending moves
    /// or this game's future chance. The game must be searchable.
    pub fn sample(&self, seat: usize, seed: u64) -> GameResult<Self> {
        match self.loaded.game.info.hidden {
            true => self.twin(self.raw.sample(seat, seed), Some(seat), "sample"),
            false => self.twin(self.raw.copy(Some(seed)), Some(seat), "copy"),
        }
    }

    /// An agent would be blamed for playing this position's moves in a twin that has others.
    fn twin(
        &self,
        raw: GameResult<Box<dyn RawState>>,
        first: Option<usize>,
        kind: &str,
    ) -> GameResult<Self> {
        let twin = self.checked(Self::new(&self.loaded, raw, None, first))?;
        let sorted = |state: &Self| BTreeSet::from_iter(state.legal.clone());
        let has_same_moves = || twin.legal == self.legal || sorted(&twin) == sorted(self);
        if first == self.seat && !(twin.seat == self.seat && has_same_moves()) {
            return self.checked(Err(GameError::new(format!(
                "made a `{kind}` with another seat to move or other legal moves than its original"
            ))));
        }
        Ok(twin)
    }

    /// The game's failure, if it has had one, such as in an agent's search from here.
    #[inline]
    pub fn check(&self) -> GameResult<()> {
        self.loaded.failure().map_or(Ok(()), |error| {
            Err(self.locate(&GameError::new(format!("{error}\nThat was in an agent's search."))))
        })
    }

    fn play_legal(&mut self, seat: usize, code: u32) -> GameResult<()> {
        if self.seed.is_some() {
            self.text.clear();
            self.raw.move_text(seat, code, &mut self.text)?;
            self.history.push(Some(seat), one_line(&self.text)?);
        }
        self.moves_played += 1;
        if self.moves_played > contract::MAX_MOVES {
            let limit = grouped(contract::MAX_MOVES as u64);
            return Err(GameError::new(format!(
                "has not ended after {limit} moves. Give it a rule that ends it"
            )));
        }
        self.pending.push((seat, code));
        if self.pending.len() < self.movers.0.count_ones() as usize {
            let has_moved = |seat| self.pending.iter().any(|&(moved, _)| moved == seat);
            return self.turn_to(self.movers.iter().find(|&seat| !has_moved(seat)));
        }
        self.pending.sort_unstable();
        self.raw.play(&self.pending)?;
        self.pending.clear();
        self.arrive(None)
    }

    /// Takes in the game's new position.
    fn arrive(&mut self, first: Option<usize>) -> GameResult<()> {
        if self.seed.is_some() {
            for text in self.raw.chance() {
                self.history.push(None, one_line(text)?);
            }
        }
        self.movers = self.raw.to_move();
        let seats = self.loaded.game.info.seats();
        if self.movers.0 >> seats != 0 {
            let seat = self.movers.0.ilog2();
            return Err(GameError::new(format!(
                "has seat {seat} to move, and its seats are 0 to {}",
                seats - 1
            )));
        }
        if self.movers.is_empty() {
            self.returns.clear();
            self.raw.returns(&mut self.returns)?;
            self.check_returns()?;
        }
        let lowest = (!self.movers.is_empty()).then(|| self.movers.0.trailing_zeros() as usize);
        self.turn_to(first.filter(|&seat| self.movers.contains(seat)).or(lowest))
    }

    fn turn_to(&mut self, seat: Option<usize>) -> GameResult<()> {
        self.seat = seat;
        self.legal.clear();
        let Some(seat) = seat else { return Ok(()) };
        self.raw.legal(seat, &mut self.legal)?;
        match self.legal.len() {
            0 => Err(GameError::new(format!(
                "has seat {seat} to move, and no legal move for it. End the game, or give it a move such as `pass`"
            ))),
            1..=contract::MAX_LEGAL_MOVES => Ok(()),
            count => {
                let [count, limit] =
                    [count, contract::MAX_LEGAL_MOVES].map(|count| grouped(count as u64));
                Err(GameError::new(format!("has {count} legal moves, and the limit is {limit}")))
            }
        }
    }

    fn check_returns(&self) -> GameResult<()> {
        let (returns, info) = (&self.returns, &self.loaded.game.info);
        if returns.len() != info.seats() || !returns.iter().all(|value| value.is_finite()) {
            let seats = info.seats();
            return Err(GameError::new(format!(
                "ended with the returns {returns:?}. Give a number for each of its {seats} seats"
            )));
        }
        match info.bounds {
            Some([low, high]) if returns.iter().any(|value| !(low..=high).contains(value)) => {
                Err(GameError::new(format!(
                    "ended with the returns {returns:?}, outside its `bounds` of {low} to {high}"
                )))
            }
            _ => Ok(()),
        }
    }

    #[inline]
    fn checked<T>(&self, result: GameResult<T>) -> GameResult<T> {
        self.loaded.noting(result).map_err(|error| self.locate(&error))
    }

    #[cold]
    fn locate(&self, error: &GameError) -> GameError {
        located(&self.loaded, error, self.seed, &self.history)
    }
}

fn one_line(text: &str) -> GameResult<&str> {
    if text.is_empty()
        || text.len() > contract::MAX_MOVE_BYTES
        || text.bytes().any(|byte| byte < b' ')
    {
        let (text, limit) = (clipped(text, 40), contract::MAX_MOVE_BYTES);
        return Err(GameError::new(format!(
            "has the move {text:?}. A move is one line of 1 to {limit} bytes"
        )));
    }
    Ok(text)
}

/// The whole message: the game's name, what it did, and a command that leads there.
fn located(
    loaded: &LoadedGame,
    error: &GameError,
    seed: Option<u64>,
    history: &History,
) -> GameError {
    let message = format!("the game `{}` {error}", loaded.game.name());
    let Some(seed) = seed else { return GameError::new(message) };
    let moves = history.moves().map(|(_, text)| text);
    GameError::new(format!("{message}\n{}", position_note(&loaded.game, &seed.to_string(), moves)))
}

/// A command that shows where `moves` lead from `start`.
pub fn position_note<'a>(game: &Game, start: &str, moves: impl Iterator<Item = &'a str>) -> String {
    const MAX_MOVES_SHOWN: usize = 1000;
    let moves: Vec<&str> = moves.take(MAX_MOVES_SHOWN).collect();
    let mut command =
        ["arena", "rules", &game.typed, "--position", start].map(String::from).to_vec();
    if !moves.is_empty() {
        let has_spaces = moves.iter().any(|text| text.contains([' ', ',']));
        let line = if has_spaces { serde_json::json!(moves).to_string() } else { moves.join(" ") };
        command.push(format!("--moves={line}"));
    }
    let python = game.program.as_ref().and_then(|program| program.python.as_ref());
    let python =
        python.map(|path| format!("ARENA_PYTHON={} ", shell_line(&[path.to_string_lossy()])));
    format!("The position:\n  {}{}", python.unwrap_or_default(), shell_line(&command))
}
