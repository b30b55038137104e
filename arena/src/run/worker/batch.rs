use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use arena_games::Seat;
use tempfile::TempDir;

use super::player_pool::PlayerPool;
use super::{BatchResult, Job, Summary};
use crate::config::settings::Opening;
use crate::play::player::{Fault, Mode};
use crate::play::referee::{Dealer, Referee, Seating, TimedPlayer};
use crate::store::record::{self, Ending, Mark};
use crate::store::state::{Links, StateFiles};

/// A frozen batch ends with the pair that passes one of these, so a kill loses little.
const MAX_TIME: Duration = Duration::from_secs(1);
const MAX_BYTES: usize = 8 << 20;
const MAX_FORFEITS: usize = 10;

/// Plays a job's games. `None` if a library in this process faulted.
pub(super) fn play(
    job: &Job,
    book: &[Opening],
    pool: &mut PlayerPool,
) -> Result<Option<BatchResult>> {
    let seated: Result<Vec<_>> = job.sides.iter().map(|side| pool.take(side)).collect();
    let (players, states): (Vec<_>, _) = seated?.into_iter().unzip();
    let game = &job.sides[0].launch.game;
    let referee = Referee::new(game, job.adjudicate, &players, pool.deadline());
    let mut batch = Batch {
        job,
        referee,
        pool,
        players,
        states,
        marks: Vec::new(),
        bytes: Vec::new(),
        last_game_at: 0,
        forfeits: 0,
        is_spoiled: false,
        summary: Summary::default(),
    };
    batch.play_games(Dealer::new(game, &job.deals, book))?;
    if !batch.is_spoiled {
        batch.dismiss_players()?;
    }
    let Batch { summary, marks, bytes, is_spoiled, players, .. } = batch;
    // A spoiled library is not called again, even to be destroyed. This process is about to end.
    std::mem::forget(players);
    Ok((!is_spoiled).then_some(BatchResult { summary, marks, records: record::compress(&bytes)? }))
}

/// `players` and `states` are by side.
struct Batch<'a, 'b> {
    job: &'a Job,
    referee: Referee<'b>,
    pool: &'a mut PlayerPool<'b>,
    players: Vec<TimedPlayer>,
    states: Vec<Option<TempDir>>,
    marks: Vec<Mark>,
    bytes: Vec<u8>,
    last_game_at: usize,
    forfeits: usize,
    is_spoiled: bool,
    summary: Summary,
}

impl Batch<'_, '_> {
    fn play_games(&mut self, mut dealer: Dealer) -> Result<()> {
        let Job { games, deals, sides, .. } = self.job;
        let keys =
            [0, sides.len() - 1].map(|side| deals.stream.agent_key(&sides[side].launch.name));
        // For even games and for odd ones.
        let mut seatings = [0, 1].map(|game| Seat::BOTH.map(|seat| self.seating(seat, game)));
        let learns = sides.iter().any(|side| side.save_to.is_some());
        let deals_vary = !dealer.is_idle();
        for game in games.clone() {
            if deals_vary && (game == games.start || game % deals.games_per_opening() == 0) {
                self.referee.set_opening(dealer.opening(game))?;
            }
            let seatings = &mut seatings[game as usize % 2];
            for (seat, seating) in seatings.iter_mut().enumerate() {
                let (key, seat) = (keys[seating.player], Seat::from_index(seat));
                seating.seed = Dealer::agent_seed(key, deals.deal_number(game), seat);
                seating.mode.explain = game < self.job.explained_games;
            }
            self.referee.play(&mut self.players, seatings);
            self.keep_game(game);
            if self.referee.record().ending.is_forfeit() {
                self.note_forfeit(game);
                self.replace_broken(game)?;
            }
            self.summary.has_finished_training = self.referee.has_finished_training();
            let is_enough = !learns && game % 2 == 1 && self.is_long_enough();
            if self.is_spoiled || self.summary.has_finished_training || is_enough {
                break;
            }
        }
        self.summary.seconds = self.referee.elapsed().as_secs_f64();
        Ok(())
    }

    fn seating(&self, seat: Seat, game: u64) -> Seating {
        let player = self.side_in(seat, game);
        let learn = self.job.sides[player].save_to.is_some();
        let (training, both_seats) = (learn && self.job.training, self.job.sides.len() == 1);
        Seating { player, seed: 0, mode: Mode { learn, training, both_seats, explain: false } }
    }

    #[inline]
    fn side_in(&self, seat: Seat, game: u64) -> usize {
        usize::from(seat != self.job.plan.seat_of_a(game)).min(self.job.sides.len() - 1)
    }

    #[inline]
    fn is_long_enough(&self) -> bool {
        self.referee.elapsed() > MAX_TIME
            || self.bytes.len() > MAX_BYTES
            || self.forfeits >= MAX_FORFEITS
    }

    #[inline]
    fn keep_game(&mut self, game: u64) {
        let record = self.referee.record();
        self.last_game_at = self.bytes.len();
        record::encode(record, &mut self.bytes);
        self.marks.push(Mark::of(record.outcome, record.ending, self.job.plan.seat_of_a(game)));
    }

    #[cold]
    fn note_forfeit(&mut self, game: u64) {
        let record = self.referee.record();
        let loser = record.outcome.winner().map_or(Seat::First, Seat::other);
        let side = self.side_in(loser, game);
        self.summary.forfeits[side].get_or_insert_with(|| record.details.reason.clone());
        self.forfeits += 1;
        self.is_spoiled |= self.players[side].in_process;
    }

    #[cold]
    fn replace_broken(&mut self, game: u64) -> Result<()> {
        let seats = Seat::BOTH.into_iter().take(self.players.len());
        for seat in seats.filter(|&seat| self.referee.is_broken(seat)).collect::<Vec<_>>() {
            let side = self.side_in(seat, game);
            self.is_spoiled |= self.players[side].in_process;
            if !self.is_spoiled {
                // The old one goes first: it may hold something that the new one needs.
                let warnings = self.players.remove(side).player.take_warnings();
                self.summary.warnings[side].extend(warnings);
                let (player, state) = self.pool.take(&self.job.sides[side])?;
                self.players.insert(side, player);
                self.states[side] = state;
            }
        }
        self.referee.resume();
        Ok(())
    }

    /// Saves the learners, and sends the others back to the pool.
    fn dismiss_players(&mut self) -> Result<()> {
        let seated =
            std::mem::take(&mut self.players).into_iter().zip(std::mem::take(&mut self.states));
        for (index, (side, (mut timed, state))) in self.job.sides.iter().zip(seated).enumerate() {
            self.summary.warnings[index].extend(timed.player.take_warnings());
            let (Some(save_to), Some(own), Some(start)) = (&side.save_to, &state, &side.state)
            else {
                self.pool.put_back(side, timed, state);
                continue;
            };
            let learned = match self.save(index, timed, own.path()) {
                Ok(learned) => learned,
                Err(fault) => {
                    self.charge_last_game(index, &fault);
                    StateFiles::read(start, Links::Skip)?
                }
            };
            learned.write(save_to)?;
        }
        Ok(())
    }

    fn save(
        &mut self,
        side: usize,
        mut timed: TimedPlayer,
        dir: &Path,
    ) -> Result<StateFiles, Fault> {
        self.summary.series[side] = self.pool.watched(&self.job.sides[side].launch, move || {
            let series = timed.player.series()?;
            timed.player.save().map(|()| series)
        })?;
        StateFiles::read(dir, Links::Skip)
            .map_err(|error| Fault::new(Ending::Error, format!("failed to save: {error:#}")))
    }

    /// A learner that fails to save forfeits the batch's last game, and keeps its earlier state.
    fn charge_last_game(&mut self, side: usize, fault: &Fault) {
        self.is_spoiled |= self.job.sides[side].launch.is_in_process();
        self.summary.warnings[side]
            .push(format!("it {fault}, so what it had just learned is lost"));
        self.marks.pop();
        self.bytes.truncate(self.last_game_at);
        let game = self.job.games.start + self.marks.len() as u64;
        let seat_of_a = self.job.plan.seat_of_a(game);
        self.referee.forfeit(if side == 0 { seat_of_a } else { seat_of_a.other() }, fault);
        self.keep_game(game);
    }
}
