//! The end of a game: its result goes into the record, and to the players.

use std::time::Duration;

use arena_games::Seat;

use super::{Players, Referee, Seating, result};
use crate::play::player::{End, Expenses, Player};
use crate::play::rules::{GameResult, State};
use crate::store::record::{Ending, Incidents};

/// Keeping less would double the size of every quick game.
const MIN_OFF_CLOCK_TIME: Duration = Duration::from_millis(1);

impl Referee<'_> {
    #[inline]
    pub(super) fn finish<P: Players + ?Sized>(
        &mut self,
        players: &mut P,
        seatings: &[Seating],
    ) -> GameResult<()> {
        self.timekeeper.end_game(self.record.moves.len());
        self.write_result(seatings);
        let departed = self.departures.all().len();
        for seat in 0..seatings.len() {
            let index = seatings[seat].player;
            if !self.broken.contains(seat) {
                self.tell_result(seat, players.get(index), seatings)?;
            }
            if !players.is_in_process(index) {
                self.note_expenses(seat, players.get(index));
            }
        }
        if self.departures.all().len() > departed {
            self.write_result(seatings);
        }
        self.timekeeper.rest();
        self.state.outside().map_or(Ok(()), |state| state.check())
    }

    #[inline]
    pub(super) fn write_result(&mut self, seatings: &[Seating]) {
        self.record.micros = [self.timekeeper.micros(0), self.timekeeper.micros(1)];
        if !self.departures.seats.is_empty() {
            self.departures.write_ending(&mut self.record);
        }
        match &self.state {
            State::BuiltIn(position) if self.record.ending == Ending::Rules => {
                self.record.outcome = position.status().outcome().unwrap_or(self.record.outcome);
            }
            State::BuiltIn(position) => result::spare_loss_on_time(&mut self.record, &**position),
            State::Outside(state) => {
                result::write_seats(
                    &mut self.record,
                    state,
                    &self.departures,
                    seatings,
                    self.is_table,
                );
                for (seat, result) in self.record.seats.iter_mut().enumerate() {
                    result.micros = self.timekeeper.micros(seat);
                }
                self.record.history.copy_from(state.history());
            }
        }
    }

    #[inline(always)]
    fn tell_result(
        &mut self,
        seat: usize,
        player: &mut (impl Player + ?Sized),
        seatings: &[Seating],
    ) -> GameResult<()> {
        let (seating, record) = (&seatings[seat], &self.record);
        let mut end = End {
            seat,
            reward: record.outcome.reward(Seat::from_index(seat)),
            value: 0.0,
            ending: record.ending,
            position: &self.state,
            view: &[],
            moves: &record.moves,
        };
        match &self.state {
            State::BuiltIn(position) => {
                end.view = self.views.of(&**position, seat, seating.player);
                end.value = end.reward.into();
            }
            State::Outside(state) => {
                if player.needs_view() {
                    self.timekeeper.watch_game(self.game_limit);
                    state.write_view_in(seat, player.view_form(), &mut self.json_view)?;
                    end.view = self.json_view.as_bytes();
                }
                if self.is_table {
                    (end.reward, end.ending) =
                        (result::reward(&record.seats, seat), record.seats[seat].ending);
                }
                end.value = record.seats[seat].value;
                end.moves = &end.moves
                    [..if self.hidden { 0 } else { end.moves.len() - state.pending_moves() }];
            }
        }
        self.timekeeper.off_clock(seat);
        let heard = player.end(&end);
        let off_clock = player.take_off_clock_time();
        if off_clock >= MIN_OFF_CLOCK_TIME {
            Incidents::add(
                &mut self.record.details.incidents.off_clock,
                seat,
                off_clock.as_micros() as u64,
            );
        }
        if self.has_engines {
            self.note_cautions(seat, player);
        }
        match heard {
            Ok(finished) => self.has_finished_training |= finished && seating.mode.training,
            Err(fault) => self.lose_player(seat, fault, seatings),
        }
        Ok(())
    }

    #[inline(never)]
    fn note_expenses(&mut self, seat: usize, player: &mut (impl Player + ?Sized)) {
        let Expenses { retries, usage } = player.take_expenses();
        let incidents = &mut self.record.details.incidents;
        Incidents::add(&mut incidents.retries, seat, retries);
        incidents.usage.extend((!usage.is_empty()).then_some((seat, usage)));
    }
}
