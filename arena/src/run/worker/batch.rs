use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use arena_games::Seat;
use tempfile::TempDir;

use super::player_pool::{Absent, PlayerPool};
use super::{BatchResult, Disturbance, Job, Summary, Tries};
use crate::config::settings::Opening;
use crate::os;
use crate::play::player::Mode;
use crate::play::referee::{Dealer, Referee, Seating, TimedPlayer};
use crate::play::{Blame, Fault};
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
        is_ended: [false; 2],
        summary: Summary::default(),
    };
    batch.play_games(Dealer::new(game, &job.deals, book))?;
    if !batch.is_spoiled {
        batch.dismiss_players()?;
    }
    if job.learns() && batch.summary.disturbance.is_some() {
        // The learner has seen the game that is thrown away, so the batch starts over.
        batch.marks.clear();
        let disturbance = batch.summary.disturbance.take();
        batch.summary = Summary { disturbance, ..Summary::default() };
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
    /// The players that broke in a game that is played again.
    is_ended: [bool; 2],
    summary: Summary,
}

impl Batch<'_, '_> {
    fn play_games(&mut self, mut dealer: Dealer) -> Result<()> {
        let Job { games, deals, sides, .. } = self.job;
        let keys =
            [0, sides.len() - 1].map(|side| deals.stream.agent_key(&sides[side].launch.name));
        // For even games and for odd ones.
        let mut seatings = [0, 1].map(|game| Seat::BOTH.map(|seat| self.seating(seat, game)));
        let learns = self.job.learns();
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
            if game - games.start < 2 {
                self.referee.accept_late_moves(!self.tries_at(game).allow_another(Blame::HeldUp));
            }
            self.referee.play(&mut self.players, seatings);
            if game == games.start {
                let tries = Seat::BOTH.map(|seat| self.job.tries.by_side[self.side_in(seat, game)]);
                self.referee.note_replays(tries);
            }
            if self.referee.fault().is_some() && !self.stands(game)? {
                break;
            }
            self.keep_game(game);
            self.summary.has_finished_training = self.referee.has_finished_training();
            let is_enough = !learns && game % 2 == 1 && self.is_long_enough();
            if self.summary.has_finished_training || is_enough {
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

    fn tries_at(&self, game: u64) -> Tries {
        if game == self.job.games.start || self.job.learns() {
            self.job.tries
        } else {
            Tries::default()
        }
    }

    /// Decides whether a game with a fault counts. If so, broken players are replaced.
    #[cold]
    fn stands(&mut self, game: u64) -> Result<bool> {
        let Some((seat, fault)) = self.referee.fault().cloned() else { return Ok(true) };
        let record = self.referee.record();
        let loser = self.side_in(record.outcome.winner().map_or(seat, Seat::other), game);
        let seats = Seat::BOTH.into_iter().take(self.players.len());
        let broken = seats.filter(|&seat| self.referee.is_broken(seat));
        let broken: Vec<usize> = broken.map(|seat| self.side_in(seat, game)).collect();
        self.is_spoiled = broken.iter().chain([&loser]).any(|&side| self.players[side].in_process);
        if self.is_spoiled {
            return Ok(false);
        }
        // The old ones go first: they may hold something that others need.
        for &side in &broken {
            let absent = Box::new(Absent(fault.clone()));
            let warnings =
                std::mem::replace(&mut self.players[side].player, absent).take_warnings();
            self.summary.warnings[side].extend(warnings);
        }
        let counts = self.is_charged(self.side_in(seat, game), &fault, game)?;
        if counts {
            let reason = &self.referee.record().details.reason;
            self.summary.forfeits[loser].get_or_insert_with(|| reason.clone());
            self.forfeits += 1;
        }
        for side in broken {
            self.is_ended[side] = !counts;
            if counts {
                (self.players[side], self.states[side]) = self.pool.take(&self.job.sides[side])?;
            }
        }
        self.referee.resume();
        Ok(counts)
    }

    /// Whether `side` pays for `fault`. If not, the game is played again. An error stops the run.
    fn is_charged(&mut self, side: usize, fault: &Fault, game: u64) -> Result<bool> {
        let name = &self.job.sides[side].launch.name;
        if fault.ending != Ending::IllegalMove {
            os::check_resources(self.pool.dir()).map_err(|lack| {
                anyhow!("{lack}. It is not held against `{name}`, which {fault}")
            })?;
        }
        if fault.blame == Blame::Arena {
            bail!("`{name}` {fault}");
        }
        if self.tries_at(game).allow_another(fault.blame) {
            let (was_held_up, reason) = (fault.blame == Blame::HeldUp, fault.to_string());
            self.summary.disturbance = Some(Disturbance { side, was_held_up, reason });
            return Ok(false);
        }
        self.summary.has_exit |= fault.blame == Blame::AgentUnlessStopped;
        Ok(true)
    }

    /// Saves the learners, and sends the others back to the pool.
    fn dismiss_players(&mut self) -> Result<()> {
        let seated =
            std::mem::take(&mut self.players).into_iter().zip(std::mem::take(&mut self.states));
        for (index, (side, (mut timed, state))) in self.job.sides.iter().zip(seated).enumerate() {
            self.summary.warnings[index].extend(timed.player.take_warnings());
            let (Some(save_to), Some(own), Some(start)) = (&side.save_to, &state, &side.state)
            else {
                if !self.is_ended[index] {
                    self.pool.put_back(side, timed, state);
                }
                continue;
            };
            if self.summary.disturbance.is_some() {
                self.pool.watched(&side.launch, || drop(timed));
                continue;
            }
            let learned = match self.save(index, timed, own.path()) {
                Ok(learned) => learned,
                Err(fault) => {
                    self.charge_last_game(index, &fault)?;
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
    fn charge_last_game(&mut self, side: usize, fault: &Fault) -> Result<()> {
        self.is_spoiled |= self.job.sides[side].launch.is_in_process();
        if self.is_spoiled || !self.is_charged(side, fault, self.job.games.start)? {
            return Ok(());
        }
        self.summary.warnings[side]
            .push(format!("it {fault}, so what it had just learned is lost"));
        self.marks.pop();
        self.bytes.truncate(self.last_game_at);
        let game = self.job.games.start + self.marks.len() as u64;
        let seat_of_a = self.job.plan.seat_of_a(game);
        self.referee.forfeit(if side == 0 { seat_of_a } else { seat_of_a.other() }, fault);
        self.keep_game(game);
        Ok(())
    }
}
