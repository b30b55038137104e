//! Plays one game between two players: turns, clocks, legality and forfeits.

mod adjudication;
mod dealer;
mod timekeeper;

use std::sync::atomic::AtomicU64;
use std::time::Duration;

use arena_games::{
    GameSpec, MAX_LEGAL_MOVES, Outcome, Position, RuleError, Seat, Status, ViewBuffer,
};

pub use dealer::{Dealer, Deals, Lines, Stream};

use crate::base::text::clipped;
use crate::config::settings::{Adjudicate, Opening, TimeControl};
use crate::play::player::{End, Mode, Player, Reply, Start, Turn};
use crate::play::{Blame, Fault};
use crate::store::record::{Details, Ending, GameRecord};
use adjudication::Adjudicator;
use timekeeper::Timekeeper;

const MAX_EXPLANATION_CHARS: usize = 4000;
/// Keeping less would double the size of every quick game.
const MIN_OFF_CLOCK_TIME: Duration = Duration::from_millis(1);

/// Who sits in a seat for one game, and on what terms.
#[derive(Clone, Copy)]
pub struct Seating {
    /// An index into the players. In self-play both seats have the same one.
    pub player: usize,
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

pub struct Referee<'a> {
    position: Box<dyn Position>,
    /// The position after the opening, kept because most games start like the one before.
    opened: Box<dyn Position>,
    hidden: bool,
    timekeeper: Timekeeper<'a>,
    adjudicator: Adjudicator,
    view: ViewBuffer,
    legal: [u32; MAX_LEGAL_MOVES],
    record: GameRecord,
    /// By seat: whether the player faulted, and must be opened anew.
    broken: [bool; 2],
    /// The last game's fault that is least surely its agent's own, and that agent's seat.
    fault: Option<(Seat, Fault)>,
    /// Whether a move stands that is late only because the machine held its agent up.
    accepts_late_moves: bool,
    has_finished_training: bool,
}

impl<'a> Referee<'a> {
    /// `players` only lends its clocks here. `deadline` is the heartbeat's word.
    pub fn new(
        game: &GameSpec,
        adjudicate: Adjudicate,
        players: &[TimedPlayer],
        deadline: &'a AtomicU64,
    ) -> Self {
        Self {
            position: game.start(),
            opened: game.start(),
            hidden: game.facts().hidden,
            timekeeper: Timekeeper::new(players, deadline),
            adjudicator: Adjudicator::new(adjudicate),
            view: ViewBuffer::default(),
            legal: [0; MAX_LEGAL_MOVES],
            record: GameRecord::default(),
            broken: [false; 2],
            fault: None,
            accepts_late_moves: true,
            has_finished_training: false,
        }
    }

    /// Sets where the following games start.
    pub fn set_opening(&mut self, opening: Opening) -> Result<(), RuleError> {
        self.opened.restart(&opening.position)?;
        for &code in &opening.moves {
            self.opened
                .play(code)
                .ok_or_else(|| RuleError::new("an opening has an illegal move"))?;
        }
        self.record.position = opening.position;
        self.record.opening_plies = opening.moves.len();
        self.record.moves = opening.moves;
        Ok(())
    }

    /// If false, a game ends with a fault when the machine makes an agent late.
    pub fn accept_late_moves(&mut self, accepts: bool) {
        self.accepts_late_moves = accepts;
    }

    /// Plays a game to its end, whatever the players do.
    pub fn play(&mut self, players: &mut [TimedPlayer], seatings: &[Seating; 2]) {
        self.reset(seatings);
        for seat in Seat::BOTH {
            let Seating { player, seed, mode } = seatings[seat.index()];
            let position = if self.hidden { "" } else { &self.record.position };
            self.timekeeper.off_clock(seat);
            if let Err(fault) = players[player].player.start(&Start { seat, seed, mode, position })
            {
                self.lose_player(seat, &fault, seatings);
            }
        }
        if self.broken == [false; 2] {
            self.play_moves(players, seatings);
        }
        self.record.micros = self.timekeeper.end_game(self.record.moves.len());
        for seat in Seat::BOTH {
            if !self.broken[seat.index()] {
                self.tell_result(seat, players, seatings);
            }
        }
        self.timekeeper.rest();
    }

    /// The last game.
    pub fn record(&self) -> &GameRecord {
        &self.record
    }

    /// Notes in the last game how often it had been played before, by the seat that was disturbed.
    pub fn note_replays(&mut self, replays: [u32; 2]) {
        self.record.details.incidents.replays = replays;
    }

    /// Of the last game's faults, the one that is least surely its agent's own.
    #[inline]
    pub fn fault(&self) -> Option<&(Seat, Fault)> {
        self.fault.as_ref()
    }

    /// Whether the player in `seat` faulted in the last game, and so must be opened anew.
    pub fn is_broken(&self, seat: Seat) -> bool {
        self.broken[seat.index()]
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

    /// Gives the last game to the other seat, unless one of them has already forfeited it. Only a
    /// bad reply that explains the seat's own illegal move takes that one's place.
    #[cold]
    pub fn forfeit(&mut self, seat: Seat, fault: &Fault) {
        let lost = Outcome::won_by(seat.other());
        let explains = (self.record.outcome, self.record.ending, fault.ending)
            == (lost, Ending::IllegalMove, Ending::Protocol);
        if !self.record.ending.is_forfeit() || explains {
            self.conclude(lost, fault.ending, &fault.reason);
        }
        if self.fault.as_ref().is_none_or(|(_, earlier)| fault.blame > earlier.blame) {
            self.fault = Some((seat, fault.clone()));
        }
    }

    fn reset(&mut self, seatings: &[Seating; 2]) {
        self.position.copy_from(&*self.opened);
        self.record.moves.truncate(self.record.opening_plies);
        self.record.ending = Ending::Rules;
        if !self.record.details.is_empty() {
            self.record.details = Details::default();
        }
        self.fault = None;
        (self.broken, self.has_finished_training) = ([false; 2], false);
        self.timekeeper.new_game(seatings);
        self.adjudicator.new_game();
    }

    fn play_moves(&mut self, players: &mut [TimedPlayer], seatings: &[Seating; 2]) {
        self.timekeeper.read();
        let mut status = self.position.status();
        loop {
            let seat = match status {
                Status::ToMove(seat) => seat,
                Status::Over(outcome) => return self.record.outcome = outcome,
            };
            let seating = &seatings[seat.index()];
            match self.take_turn(seat, &mut *players[seating.player].player, seating.mode.explain) {
                Ok(Some(next)) => status = next,
                Ok(None) => return,
                Err(fault) => return self.lose_player(seat, &fault, seatings),
            }
        }
    }

    /// Returns the status after the move, or `None` if the game ended in another way.
    #[inline]
    fn take_turn(
        &mut self,
        seat: Seat,
        player: &mut dyn Player,
        explain: bool,
    ) -> Result<Option<Status>, Fault> {
        let count = self.position.write_legal(&mut self.legal);
        self.position.write_view(seat, &mut self.view);
        let reply = player.choose(&Turn {
            seat,
            position: &*self.position,
            view: self.view.bytes(),
            legal: &self.legal[..count],
            moves: &self.record.moves,
            time: self.timekeeper.start_turn(seat),
        });
        let lateness = self.timekeeper.end_turn(seat);
        let reply = reply?;
        let lateness = lateness.or_else(|late| self.excuse(seat, late));
        let (code, evaluation) = match (reply, lateness) {
            (_, Err(late)) => return Ok(self.stop_for(seat, &late)),
            (Reply::Resign, _) => {
                self.conclude(Outcome::won_by(seat.other()), Ending::Resignation, "");
                return Ok(None);
            }
            (Reply::Move { code, evaluation }, _) => (code, evaluation),
        };
        let Some(status) = self.position.play(code) else {
            let reason = format!("played the illegal move {}", self.position.move_text(code));
            return Ok(self.stop_for(seat, &Fault::new(Ending::IllegalMove, reason)));
        };
        let ply = self.record.moves.len();
        self.record.moves.push(code);
        if let Some(evaluation) = evaluation {
            self.record.details.evaluations.push((ply, evaluation.score, evaluation.depth));
        }
        if explain {
            self.ask_why(seat, player, ply)?;
        }
        if self.adjudicator.is_active()
            && status.outcome().is_none()
            && let Some((outcome, reason)) = self.adjudicator.after_move(seat, evaluation)
        {
            self.conclude(outcome, Ending::Adjudication, &reason);
            return Ok(None);
        }
        Ok(Some(status))
    }

    #[cold]
    fn excuse(&mut self, seat: Seat, late: Fault) -> Result<(), Fault> {
        if late.blame != Blame::HeldUp || !self.accepts_late_moves {
            return Err(late);
        }
        self.record.details.incidents.late_moves[seat.index()] += 1;
        Ok(())
    }

    #[cold]
    fn ask_why(&mut self, seat: Seat, player: &mut dyn Player, ply: usize) -> Result<(), Fault> {
        self.timekeeper.off_clock(seat);
        if let Some(text) = player.explain()?.filter(|text| !text.is_empty()) {
            self.record.details.explanations.push((ply, clipped(&text, MAX_EXPLANATION_CHARS)));
        }
        self.timekeeper.read();
        Ok(())
    }

    #[inline]
    fn tell_result(&mut self, seat: Seat, players: &mut [TimedPlayer], seatings: &[Seating; 2]) {
        self.position.write_view(seat, &mut self.view);
        self.timekeeper.off_clock(seat);
        let seating = &seatings[seat.index()];
        let player = &mut players[seating.player].player;
        let heard = player.end(&End {
            seat,
            reward: self.record.outcome.reward(seat),
            ending: self.record.ending,
            position: &*self.position,
            view: self.view.bytes(),
            moves: &self.record.moves,
        });
        let off_clock = player.take_off_clock_time();
        if off_clock >= MIN_OFF_CLOCK_TIME {
            self.record.details.incidents.off_clock[seat.index()] = off_clock.as_micros() as u64;
        }
        match heard {
            Ok(finished) => self.has_finished_training |= finished && seating.mode.training,
            Err(fault) => self.lose_player(seat, &fault, seatings),
        }
    }

    /// A forfeit by a player that is still fit to hear the result and play on.
    #[cold]
    fn stop_for(&mut self, seat: Seat, fault: &Fault) -> Option<Status> {
        self.forfeit(seat, fault);
        None
    }

    #[cold]
    fn lose_player(&mut self, seat: Seat, fault: &Fault, seatings: &[Seating; 2]) {
        self.forfeit(seat, fault);
        self.broken[seat.index()] = true;
        self.broken[seat.other().index()] |= seatings[0].player == seatings[1].player;
    }

    fn conclude(&mut self, outcome: Outcome, ending: Ending, reason: &str) {
        (self.record.outcome, self.record.ending) = (outcome, ending);
        self.record.details.reason = reason.to_owned();
    }
}
