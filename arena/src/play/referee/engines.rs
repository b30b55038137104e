//! The referee's part in what only engines do: reports of searches, claims and dead stones.

use arena_games::Outcome;

use super::{Referee, Seating, TimedPlayer};
use crate::base::text::counted;
use crate::play::Fault;
use crate::play::player::Player;
use crate::play::rules::{GameResult, State};
use crate::store::record::Ending;

impl Referee<'_> {
    #[cold]
    pub(super) fn note_search(&mut self, player: &mut (impl Player + ?Sized), ply: usize) {
        if let Some(engine) = player.as_engine() {
            let micros = self.timekeeper.last_turn_micros();
            self.record.details.searches.push((ply, micros, engine.nodes()));
        }
    }

    #[cold]
    pub(super) fn note_cautions(&mut self, seat: usize, player: &mut (impl Player + ?Sized)) {
        let cautions = player.as_engine().map(|engine| engine.cautions()).unwrap_or_default();
        self.record.details.incidents.cautions.extend(cautions.into_iter().map(|it| (seat, it)));
    }

    /// A seat gave no move. That claims a draw, and is illegal where no usual rule gives one.
    #[cold]
    pub(super) fn judge_claim(&mut self, seat: usize) {
        match self.state.built_in().and_then(|game| game.as_pieces()?.draw_claim()) {
            Some(grounds) => {
                let claimant = self.state.built_in().map_or("", |it| it.facts().seat_names[seat]);
                self.adjudicate(Outcome::Draw, format!("{claimant} claimed it, as {grounds}"));
            }
            None => {
                let reason = "gave no move (`nobestmove` or `bestmove (none)`) where it had one, \
                              and had no draw to claim";
                self.departures.add(seat, Fault::new(Ending::IllegalMove, reason));
            }
        }
    }

    /// Plays a game's moves, and settles its dead stones as Go servers do.
    #[cold]
    pub(super) fn play_to_agreement(
        &mut self,
        players: &mut [TimedPlayer],
        seatings: &[Seating],
    ) -> GameResult<()> {
        let names = |timed: &mut TimedPlayer| {
            timed.player.as_engine().is_some_and(|engine| engine.names_dead_stones())
        };
        if players.iter_mut().all(names) {
            self.play_moves(players, seatings)?;
            if !self.has_ended_by_passes() || self.agrees_on_dead_stones(players, seatings) {
                return Ok(());
            }
            self.take_back_passes();
        }
        for engine in players.iter_mut().filter_map(|timed| timed.player.as_engine()) {
            engine.play_on(self.record.moves.len());
        }
        self.play_moves(players, seatings)
    }

    fn has_ended_by_passes(&self) -> bool {
        let board = self.state.built_in().and_then(|game| game.as_stones());
        let passes = board.map(|board| [board.move_at(None); 2]);
        let own_moves = &self.record.moves[self.record.opening_plies..];
        self.departures.seats.is_empty()
            && passes.is_some_and(|passes| own_moves.ends_with(&passes))
    }

    /// False if the game must go on.
    fn agrees_on_dead_stones(&mut self, players: &mut [TimedPlayer], seatings: &[Seating]) -> bool {
        let mut lists = Vec::new();
        for (seat, seating) in seatings.iter().enumerate() {
            let (Some(engine), Some(game)) =
                (players[seating.player].player.as_engine(), self.state.built_in())
            else {
                return false;
            };
            match engine.dead_stones(game, &self.record.moves) {
                Ok(list) => lists.push(list),
                Err(fault) => {
                    self.lose_player(seat, fault, seatings);
                    return true;
                }
            }
        }
        lists.dedup();
        let ([Some(dead)], Some(board)) =
            (&lists[..], self.state.built_in().and_then(|game| game.as_stones()))
        else {
            return false;
        };
        if !dead.is_empty() {
            let ((outcome, count), stones) =
                (board.count(dead), counted(dead.len() as u64, "stone"));
            self.adjudicate(
                outcome,
                format!("both engines named {stones} dead, which makes it {count}"),
            );
            self.record.details.dead_stones.clone_from(dead);
        }
        true
    }

    /// Two passes leave the board and the turn as they were, so the record is a whole game without.
    fn take_back_passes(&mut self) {
        let (record, kept) = (&mut self.record.details, self.record.moves.len() - 2);
        self.record.moves.truncate(kept);
        record.searches.retain(|&(ply, ..)| ply < kept);
        if let (State::BuiltIn(position), Some(opened)) = (&mut self.state, &self.opened) {
            position.copy_from(&**opened);
            for &code in &self.record.moves[self.record.opening_plies..] {
                position.play(code);
            }
        }
    }
}
