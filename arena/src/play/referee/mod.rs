//! Plays one game: turns, clocks, legality and forfeits.

mod adjudication;
mod dealer;
mod ending;
mod engines;
mod lineup;
mod players;
mod result;
mod timekeeper;
mod views;

use std::sync::atomic::AtomicU64;
use std::time::Duration;

use anyhow::{Result, ensure};
use arena_games::{MAX_LEGAL_MOVES, Outcome, Position, Rng, Seat};

pub use dealer::{Dealer, Deals, Lines, Stream};
pub use lineup::Lineup;
pub use result::compare;

use crate::base::text::clipped;
use crate::config::settings::{Adjudicate, Opening, TimeControl};
use crate::play::player::{Evaluation, Mode, Player, Reply, Start, Turn};
use crate::play::rules::{GameResult, Next, Seats, State};
use crate::play::{Blame, Fault, Game};
use crate::store::record::{Details, Ending, GameRecord, Incidents};
use adjudication::Adjudicator;
use players::{Players, TwoLibraries};
use result::Departures;
use timekeeper::Timekeeper;
use views::Views;

const MAX_EXPLANATION_CHARS: usize = 4000;

/// Who sits in a seat for one game, and on what terms.
#[derive(Clone, Copy, Default)]
pub struct Seating {
    /// An index into the players. In self-play all seats have the same one.
    pub player: usize,
    /// An index into the match's agents, for the record.
    pub agent: usize,
    pub seed: u64,
    pub mode: Mode,
}

/// A player with its clock.
pub struct TimedPlayer {
    pub player: Box<dyn Player>,
    pub time: TimeControl,
    /// A library in this process, which nothing but the supervisor can stop.
    pub in_process: bool,
}

/// How an event's games may end besides by the rules.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Terms {
    pub adjudicate: Adjudicate,
    /// A seat that resigns or forfeits is played on at random, so that the others finish their game.
    pub is_table: bool,
}

pub struct Referee<'a> {
    state: State,
    /// A built-in game's position after the opening, kept because most games start like the one before.
    opened: Option<Box<dyn Position>>,
    hidden: bool,
    is_table: bool,
    /// How long a game's library in this process may take.
    game_limit: Option<Duration>,
    timekeeper: Timekeeper<'a>,
    adjudicator: Adjudicator,
    /// A built-in game's view and legal moves, and another's view.
    views: Views,
    legal: [u32; MAX_LEGAL_MOVES],
    json_view: String,
    record: GameRecord,
    departures: Departures,
    /// The seats whose players faulted, and must be opened anew.
    broken: Seats,
    /// Whether a move stands that is late only because the machine held its agent up.
    accepts_late_moves: bool,
    has_finished_training: bool,
    has_engines: bool,
}

impl<'a> Referee<'a> {
    /// `players` only lends its clocks here. `deadline` is the heartbeat's word.
    pub fn new(
        game: &Game,
        terms: Terms,
        players: &[TimedPlayer],
        deadline: &'a AtomicU64,
    ) -> Result<Self> {
        let state = State::new(game, "")?;
        let in_process = game.program.as_ref().filter(|program| program.is_in_process());
        Ok(Self {
            opened: state.built_in().map(Position::boxed_clone),
            state,
            hidden: game.info.hidden,
            is_table: terms.is_table || game.info.seats() != 2,
            game_limit: in_process.and_then(|program| program.time.off_clock_limit()),
            timekeeper: Timekeeper::new(players, deadline),
            adjudicator: Adjudicator::new(terms.adjudicate),
            views: Views::new(players),
            legal: [0; MAX_LEGAL_MOVES],
            json_view: String::new(),
            record: GameRecord::default(),
            departures: Departures::default(),
            broken: Seats::default(),
            accepts_late_moves: true,
            has_finished_training: false,
            has_engines: false,
        })
    }

    /// Sets where the following games start.
    pub fn set_opening(&mut self, opening: Opening) -> Result<()> {
        if let Some(opened) = &mut self.opened {
            opened.restart(&opening.position)?;
            for &code in &opening.moves {
                ensure!(opened.play(code).is_some(), "an opening has an illegal move");
            }
        }
        self.record.position = opening.position;
        self.record.opening_plies = opening.moves.len();
        self.record.moves = opening.moves;
        Ok(())
    }

    /// If false, an agent that the machine makes late leaves the game with a fault.
    pub fn accept_late_moves(&mut self, accepts: bool) {
        self.accepts_late_moves = accepts;
    }

    /// Plays a game to its end, whatever the players do. Only a game from outside can fail.
    pub fn play(&mut self, players: &mut [TimedPlayer], seatings: &[Seating]) -> Result<()> {
        self.reset(seatings)?;
        let may_be_plain = self.opened.is_some()
            && !self.adjudicator.is_active()
            && !seatings.iter().any(|seating| seating.mode.explain);
        if may_be_plain && let Some(mut libraries) = TwoLibraries::among(players) {
            self.begin(&mut libraries, seatings);
            self.play_moves(&mut libraries, seatings)?;
            return Ok(self.finish(&mut libraries, seatings)?);
        }
        self.begin(players, seatings);
        match self.adjudicator.settles_dead_stones() {
            true => self.play_to_agreement(players, seatings)?,
            false => self.play_moves(players, seatings)?,
        }
        Ok(self.finish(players, seatings)?)
    }

    /// The last game.
    pub fn record(&self) -> &GameRecord {
        &self.record
    }

    pub fn record_mut(&mut self) -> &mut GameRecord {
        &mut self.record
    }

    /// The last game's faults, each with its seat.
    #[inline]
    pub fn faults(&self) -> impl Iterator<Item = &(usize, Fault)> {
        self.departures.all().iter().filter(|(_, fault)| fault.ending.is_forfeit())
    }

    /// The forfeit that the last game's record holds against `seat`.
    pub fn forfeit_of(&self, seat: usize) -> Option<&Fault> {
        let has_lost = self.departures.loser() == Some(seat) && self.record.ending.is_forfeit();
        let counts = self.is_table || has_lost;
        self.departures.of(seat).filter(|fault| counts && fault.ending.is_forfeit())
    }

    /// Whether the player in `seat` faulted in the last game, and so must be opened anew.
    pub fn is_broken(&self, seat: usize) -> bool {
        self.broken.contains(seat)
    }

    /// Whether a learner asked, after the last game, for its training to stop.
    pub fn has_finished_training(&self) -> bool {
        self.has_finished_training
    }

    /// How long it had been at work when it last read the clock.
    pub fn elapsed(&self) -> Duration {
        self.timekeeper.elapsed()
    }

    /// Call after a long pause between games, so that it counts against nobody.
    pub fn resume(&mut self) {
        self.timekeeper.read();
    }

    /// Charges `seat` with a fault that came after the last game.
    #[cold]
    pub fn forfeit(&mut self, seat: usize, fault: Fault, seatings: &[Seating]) {
        self.departures.add(seat, fault);
        self.write_result(seatings);
    }

    #[inline]
    fn reset(&mut self, seatings: &[Seating]) -> Result<()> {
        self.record.moves.truncate(self.record.opening_plies);
        match (&mut self.state, &self.opened) {
            (State::BuiltIn(position), Some(opened)) => position.copy_from(&**opened),
            (state, _) => {
                self.timekeeper.watch_game(self.game_limit);
                state.restart(&self.record.position)?;
                for &code in &self.record.moves {
                    let is_legal = state.play(code)? != Next::Illegal;
                    ensure!(
                        is_legal,
                        "the game does not repeat under its seed: an opening's move is no longer legal"
                    );
                }
                self.timekeeper.read();
            }
        }
        self.record.ending = Ending::Rules;
        if !self.record.details.is_empty() {
            self.record.details = Details::default();
        }
        self.departures.clear();
        (self.broken, self.has_finished_training) = (Seats::default(), false);
        self.timekeeper.new_game(seatings);
        self.adjudicator.new_game();
        Ok(())
    }

    #[inline]
    fn begin<P: Players + ?Sized>(&mut self, players: &mut P, seatings: &[Seating]) {
        for seat in 0..seatings.len() {
            let Seating { player, seed, mode, .. } = seatings[seat];
            let is_secret = self.hidden || self.opened.is_none();
            let (player, position) =
                (players.get(player), if is_secret { "" } else { &self.record.position });
            self.has_engines |= player.as_engine().is_some();
            self.timekeeper.off_clock(seat);
            if let Err(fault) = player.start(&Start { seat, seed, mode, position }) {
                self.lose_player(seat, fault, seatings);
            }
        }
    }

    fn play_moves<P: Players + ?Sized>(
        &mut self,
        players: &mut P,
        seatings: &[Seating],
    ) -> GameResult<()> {
        self.timekeeper.read();
        let mut next = self.state.to_move();
        while let Some(seat) = next {
            let seating = &seatings[seat];
            if !self.departures.seats.is_empty() {
                if !self.is_table {
                    break;
                }
                if self.departures.seats.contains(seat) {
                    next = self.play_at_random(seating.seed)?;
                    continue;
                }
            }
            let player = players.get(seating.player);
            let Some((code, evaluation)) = self.ask_for_move::<P>(seat, player, seatings)? else {
                next = next.filter(|_| self.record.ending == Ending::Rules);
                continue;
            };
            let ply = self.record.moves.len();
            next = match self.play_move(code)? {
                Next::ToMove(next) if P::IS_PLAIN && next != seat ^ 1 => Some(unforeseen(next)),
                // Worked out and not read, so that the processor can run ahead into the next turn.
                Next::ToMove(_) if P::IS_PLAIN => Some(seat ^ 1),
                Next::ToMove(next) => Some(next),
                Next::Over => None,
                Next::Illegal => {
                    let reason = format!("played the illegal move {}", self.state.move_text(code)?);
                    self.departures.add(seat, Fault::new(Ending::IllegalMove, reason));
                    continue;
                }
            };
            if let Some(evaluation) = evaluation {
                self.record.details.evaluations.push((ply, evaluation.score, evaluation.depth));
            }
            if P::IS_PLAIN {
                continue;
            }
            if self.has_engines {
                self.note_search(player, ply);
            }
            if seating.mode.explain
                && let Err(fault) = self.ask_why(seat, player, ply)
            {
                self.lose_player(seat, fault, seatings);
            } else if self.adjudicator.is_active()
                && next.is_some()
                && let Some((outcome, reason)) =
                    self.adjudicator.after_move(Seat::from_index(seat), evaluation)
            {
                self.adjudicate(outcome, reason);
                break;
            }
        }
        Ok(())
    }

    fn adjudicate(&mut self, outcome: Outcome, reason: String) {
        (self.record.outcome, self.record.ending) = (outcome, Ending::Adjudication);
        self.record.details.reason = reason;
    }

    /// `None` if the seat leaves the game instead.
    #[inline(always)]
    fn ask_for_move<P: Players + ?Sized>(
        &mut self,
        seat: usize,
        player: &mut P::Player,
        seatings: &[Seating],
    ) -> GameResult<Option<(u32, Option<Evaluation>)>> {
        let (view, legal, moves) = match &self.state {
            State::BuiltIn(position) => {
                let count = position.list_legal(&mut self.legal);
                let view = self.views.of(&**position, seat, seatings[seat].player);
                (view, &self.legal[..count], &self.record.moves[..])
            }
            State::Outside(state) => {
                self.json_view.clear();
                if player.needs_view() {
                    self.timekeeper.watch_game(self.game_limit);
                    state.write_view_in(seat, player.view_form(), &mut self.json_view)?;
                }
                // The game's own time is on nobody's clock.
                self.timekeeper.read();
                let public =
                    if self.hidden { 0 } else { self.record.moves.len() - state.pending_moves() };
                (self.json_view.as_bytes(), state.legal(), &self.record.moves[..public])
            }
        };
        let time = self.timekeeper.start_turn(seat);
        let reply = player.choose(&Turn { seat, position: &self.state, view, legal, moves, time });
        let is_in_time = self.timekeeper.end_turn(seat);
        if !P::IS_PLAIN {
            self.state.outside().map_or(Ok(()), |state| state.check())?;
        }
        match reply {
            Ok(Reply::Move { code, evaluation }) if is_in_time => Ok(Some((code, evaluation))),
            reply => Ok(self.judge_reply(seat, reply, seatings)),
        }
    }

    #[cold]
    fn judge_reply(
        &mut self,
        seat: usize,
        reply: Result<Reply, Fault>,
        seatings: &[Seating],
    ) -> Option<(u32, Option<Evaluation>)> {
        let lateness = self.timekeeper.take_lateness();
        let reply = reply.map_err(|fault| self.lose_player(seat, fault, seatings)).ok()?;
        if let Some(late) = lateness {
            if late.blame != Blame::HeldUp || !self.accepts_late_moves {
                self.departures.add(seat, late);
                return None;
            }
            Incidents::add(&mut self.record.details.incidents.late_moves, seat, 1);
        }
        match reply {
            Reply::Move { code, evaluation } => return Some((code, evaluation)),
            Reply::Resign => self.departures.add(seat, Fault::new(Ending::Resignation, "")),
            Reply::NoMove => self.judge_claim(seat),
        }
        None
    }

    #[inline(always)]
    fn play_move(&mut self, code: u32) -> GameResult<Next> {
        if self.opened.is_none() {
            self.timekeeper.watch_game(self.game_limit);
        }
        let next = self.state.play(code)?;
        if next != Next::Illegal {
            self.record.moves.push(code);
        }
        Ok(next)
    }

    #[cold]
    fn play_at_random(&mut self, seed: u64) -> GameResult<Option<usize>> {
        let mut rng = Rng::new(seed.wrapping_add(self.record.moves.len() as u64));
        self.timekeeper.read();
        self.play_move(rng.pick(&self.state.legal_moves()))?;
        Ok(self.state.to_move())
    }

    #[cold]
    fn ask_why(
        &mut self,
        seat: usize,
        player: &mut (impl Player + ?Sized),
        ply: usize,
    ) -> Result<(), Fault> {
        self.timekeeper.off_clock(seat);
        if let Some(text) = player.explain()?.filter(|text| !text.is_empty()) {
            self.record.details.explanations.push((ply, clipped(&text, MAX_EXPLANATION_CHARS)));
        }
        self.timekeeper.read();
        Ok(())
    }

    /// The player is past use, in every seat that it has.
    #[cold]
    fn lose_player(&mut self, seat: usize, fault: Fault, seatings: &[Seating]) {
        self.departures.add(seat, fault);
        for other in
            (0..seatings.len()).filter(|&other| seatings[other].player == seatings[seat].player)
        {
            self.broken.insert(other);
            self.departures.seats.insert(other);
        }
    }
}

/// Hides a value from the optimiser, which would merge the branch that has it with the usual one.
#[cold]
fn unforeseen(seat: usize) -> usize {
    std::hint::black_box(seat)
}
