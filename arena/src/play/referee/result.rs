//! How a game ends for each seat: resignations, forfeits and returns.

use arena_games::{Outcome, Position, Seat};

use super::Seating;
use crate::play::Fault;
use crate::play::rules::{OutsideState, Seats};
use crate::store::record::{Ending, GameRecord, SeatResult};

/// The seats that have left the present game, and why.
#[derive(Default)]
pub(super) struct Departures {
    pub(super) seats: Seats,
    /// In the order of events. A resignation is a fault with that ending.
    list: Vec<(usize, Fault)>,
}

impl Departures {
    #[inline]
    pub(super) fn clear(&mut self) {
        self.seats = Seats::default();
        self.list.clear();
    }

    pub(super) fn all(&self) -> &[(usize, Fault)] {
        &self.list
    }

    pub(super) fn add(&mut self, seat: usize, fault: Fault) {
        self.seats.insert(seat);
        self.list.push((seat, fault));
    }

    /// Why a seat left: its first forfeit, or else its resignation. A bad reply that explains its
    /// illegal move takes that one's place.
    pub(super) fn of(&self, seat: usize) -> Option<&Fault> {
        let own = self.list.iter().filter(|(left, _)| *left == seat).map(|(_, fault)| fault);
        own.reduce(|first, later| match (first.ending, later.ending) {
            (Ending::Resignation, _) | (Ending::IllegalMove, Ending::Protocol) => later,
            _ => first,
        })
    }

    /// The seat that a game of two is lost by: the first to forfeit, or else the one that resigned.
    pub(super) fn loser(&self) -> Option<usize> {
        let forfeit = self.list.iter().find(|(_, fault)| fault.ending.is_forfeit());
        forfeit.or(self.list.first()).map(|&(seat, _)| seat)
    }

    /// Writes the first departure as the game's ending.
    #[cold]
    pub(super) fn write_ending(&self, record: &mut GameRecord) {
        let Some((seat, fault)) = self.loser().and_then(|seat| Some((seat, self.of(seat)?))) else {
            return;
        };
        (record.outcome, record.ending) =
            (Outcome::won_by(Seat::from_index(seat).other()), fault.ending);
        record.details.reason = fault.reason.to_string();
    }
}

/// Makes a draw of a loss on time in play, if the other side could never have won.
#[cold]
pub(super) fn spare_loss_on_time(record: &mut GameRecord, position: &dyn Position) {
    let winner = record.outcome.winner().filter(|_| record.ending == Ending::Time);
    let winner = winner.filter(|winner| position.status().to_move() == Some(winner.other()));
    if let Some(winner) =
        winner.filter(|&it| position.as_pieces().is_some_and(|game| !game.can_mate(it)))
    {
        let [other, late] =
            [winner, winner.other()].map(|seat| position.facts().seat_names[seat.index()]);
        (record.outcome, record.ending) = (Outcome::Draw, Ending::Adjudication);
        record.details.reason =
            format!("{late} ran out of time, and {other} has too little to mate");
    }
}

/// Writes each seat's result in a game from outside. At a table the game was played to its end, and a
/// seat that left gets the lowest return. Otherwise `record` has the outcome of a game that ended early.
pub(super) fn write_seats(
    record: &mut GameRecord,
    state: &OutsideState,
    departures: &Departures,
    seatings: &[Seating],
    is_table: bool,
) {
    let (returns, bounds) = (state.returns(), state.loaded().game.info.bounds);
    let stayed = (0..returns.len()).filter(|&seat| !departures.seats.contains(seat));
    let last = stayed.map(|seat| returns[seat]).fold(0.0, f64::min);
    let lowest = bounds.map_or(last - 1.0, |[low, _]| low);
    let (outcome, ended_early) = (record.outcome, !is_table && record.ending != Ending::Rules);
    let value = |seat: usize| match departures.seats.contains(seat) {
        _ if ended_early => {
            let [low, high] = bounds.unwrap_or([-1.0, 1.0]);
            [low, low.midpoint(high), high][(outcome.reward(Seat::from_index(seat)) + 1) as usize]
        }
        true => lowest,
        false => returns[seat],
    };
    record.seats.clear();
    record.seats.extend(seatings.iter().enumerate().map(|(seat, seating)| {
        let fault = departures.of(seat).filter(|_| is_table || departures.loser() == Some(seat));
        SeatResult {
            agent: seating.agent,
            value: value(seat),
            micros: 0,
            ending: fault.map_or(Ending::Rules, |fault| fault.ending),
            reason: fault.map(|fault| fault.reason.to_string()).unwrap_or_default(),
        }
    }));
    if let ([first, second], Ending::Rules) = (&record.seats[..], record.ending) {
        record.outcome = compare(first, second);
    }
}

/// The outcome of two seats as if they had played alone.
pub fn compare(first: &SeatResult, second: &SeatResult) -> Outcome {
    let merit = |seat: &SeatResult| (seat.ending == Ending::Rules, seat.value);
    match merit(first).partial_cmp(&merit(second)) {
        Some(std::cmp::Ordering::Greater) => Outcome::First,
        Some(std::cmp::Ordering::Less) => Outcome::Second,
        _ => Outcome::Draw,
    }
}

/// 1 if `seat` is ahead of all others, -1 if it is behind one, and else 0. Alone, it is the return's sign.
pub(super) fn reward(seats: &[SeatResult], seat: usize) -> i32 {
    let others = seats.iter().enumerate().filter(|&(other, _)| other != seat);
    let against = others.map(|(_, other)| compare(&seats[seat], other).reward(Seat::First));
    against.min().unwrap_or(i32::from(seats[seat].value > 0.0) - i32::from(seats[seat].value < 0.0))
}
