use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use arena_games::{Outcome, Seat};
use tempfile::TempDir;

use super::player_pool::{Absent, PlayerPool};
use super::{BatchResult, Disturbance, Hang, Job, Summary, Tries};
use crate::config::settings::Opening;
use crate::os;
use crate::play::player::Mode;
use crate::play::referee::{Dealer, Referee, Seating, TimedPlayer, compare};
use crate::play::{Blame, Fault, Launch, Step};
use crate::store::record::{self, BatchTally, Ending, GameId, Incidents, Mark};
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
    let open_game = || -> Result<_> {
        let referee = Referee::new(&job.game, job.terms, &players, pool.deadline())?;
        Ok((referee, Dealer::new(&job.game, &job.deals, book)?))
    };
    let (referee, dealer) = pool.in_game(&job.game, open_game)?;
    let mut batch = Batch {
        job,
        referee,
        pool,
        players,
        states,
        seatings: vec![Seating::default(); job.game.info.seats()],
        marks: Vec::new(),
        bytes: Vec::new(),
        tally: (job.games.start >= BatchTally::FIRST_GAME && !job.learns()).then(Default::default),
        last_game_at: 0,
        forfeits: 0,
        is_spoiled: false,
        is_ended: vec![false; job.sides.len()],
        summary: Summary::new(job.sides.len()),
    };
    batch.play_games(dealer)?;
    if !batch.is_spoiled {
        batch.dismiss_players()?;
    }
    if job.learns() && batch.summary.disturbance.is_some() {
        // The learner has seen the game that is thrown away, so the batch starts over.
        batch.marks.clear();
        let disturbance = batch.summary.disturbance.take();
        batch.summary = Summary { disturbance, ..Summary::new(job.sides.len()) };
    }
    let Batch { summary, marks, bytes, tally, is_spoiled, players, .. } = batch;
    // A spoiled library is not called again, even to be destroyed. This process is about to end.
    std::mem::forget(players);
    let (records, tally) = (record::compress(&bytes)?, tally.map(|it| it.to_bytes()).transpose()?);
    Ok((!is_spoiled).then_some(BatchResult { summary, marks, records, tally }))
}

/// `players` and `states` are by side.
struct Batch<'a, 'b> {
    job: &'a Job,
    referee: Referee<'b>,
    pool: &'a mut PlayerPool<'b>,
    players: Vec<TimedPlayer>,
    states: Vec<Option<TempDir>>,
    /// Of the last game.
    seatings: Vec<Seating>,
    marks: Vec<Mark>,
    bytes: Vec<u8>,
    /// Given up with the first game that it can't hold.
    tally: Option<BatchTally>,
    last_game_at: usize,
    forfeits: usize,
    is_spoiled: bool,
    /// The players that broke in a game that is played again.
    is_ended: Vec<bool>,
    summary: Summary,
}

impl Batch<'_, '_> {
    fn play_games(&mut self, mut dealer: Dealer) -> Result<()> {
        let Job { games, deals, lineup, plan, .. } = self.job;
        let seats = self.seatings.len();
        // Each side's seating, with its key in place of a seed.
        let by_side: Vec<Seating> = lineup
            .agents_of_sides(seats)
            .into_iter()
            .enumerate()
            .map(|(side, agent)| self.seating(side, agent))
            .collect();
        let (mut order, learns, deals_vary) =
            (vec![0; seats], self.job.learns(), !dealer.is_idle());
        let has_processes = self.players.iter().any(|timed| !timed.in_process);
        for game in games.clone() {
            if deals_vary && (game == games.start || game % deals.games_per_opening() == 0) {
                self.referee
                    .set_opening(self.pool.in_game(&self.job.game, || dealer.opening(game))?)?;
            }
            lineup.seat(plan, game, &mut order);
            let (deal, explain) = (deals.deal_number(game), game < self.job.explained_games);
            for seat in 0..seats {
                let seating = &mut self.seatings[seat];
                *seating = by_side[order[seat]];
                seating.seed = Dealer::agent_seed(seating.seed, deal, seat, seats);
                seating.mode.explain = explain;
            }
            if game - games.start < 2 {
                self.referee.accept_late_moves(!self.tries_at(game).allow_another(Blame::HeldUp));
            }
            if has_processes {
                self.announce(game);
            }
            self.referee.play(&mut self.players, &self.seatings)?;
            if game == games.start {
                let replays = &mut self.referee.record_mut().details.incidents.replays;
                for (seat, &side) in order.iter().enumerate() {
                    Incidents::add(replays, seat, self.job.tries.by_side[side].into());
                }
            }
            if self.referee.faults().next().is_some() && !self.stands(game)? {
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

    fn announce(&mut self, game: u64) {
        let Job { plan, sides, training, .. } = self.job;
        let (id, kind) =
            (GameId::new(plan, game), if *training { "training game" } else { "game" });
        for (seat, own) in self.seatings.iter().enumerate() {
            let others = self.seatings.iter().filter(|other| other.player != own.player);
            let others: Vec<&str> = others.map(|other| &*sides[other.player].launch.name).collect();
            let title = match others.join(", ") {
                none if none.is_empty() => format!("{kind} {id}"),
                others => format!("{kind} {id}, seat {seat}, against {others}"),
            };
            self.players[own.player].player.announce(&self.referee.record().position, &title);
        }
    }

    /// Notes whether a side that failed in `game` did so by hanging before any move.
    fn note_conduct(&mut self, side: usize, game: u64) {
        let connections = self.players[side].player.connections();
        let conduct = &mut self.summary.conduct[side];
        let has_moved = connections.iter().any(|connection| connection.has_moved());
        match connections.last().and_then(|connection| connection.overdue_step()) {
            Some(Step::StartGame) if !has_moved => conduct.hangs.push((game, Hang::AtStart)),
            Some(Step::Move(_)) if !has_moved => conduct.hangs.push((game, Hang::OnFirstMove)),
            _ => conduct.has_answered = true,
        }
    }

    fn seating(&self, player: usize, agent: usize) -> Seating {
        let side = &self.job.sides[player];
        let learn = side.save_to.is_some();
        let both_seats = self.job.sides.len() == 1 && self.seatings.len() > 1;
        let mode = Mode { learn, training: learn && self.job.training, both_seats, explain: false };
        Seating { player, agent, seed: self.job.deals.stream.agent_key(&side.launch.name), mode }
    }

    #[inline]
    fn is_long_enough(&self) -> bool {
        self.referee.elapsed() > MAX_TIME
            || self.bytes.len() > MAX_BYTES
            || self.forfeits >= MAX_FORFEITS
    }

    #[inline]
    fn keep_game(&mut self, game: u64) {
        if self.seatings.len() != 2 {
            self.set_outcome_of_a(game);
        }
        let record = self.referee.record();
        self.last_game_at = self.bytes.len();
        record::encode(record, &mut self.bytes);
        self.tally.take_if(|tally| !tally.add(record));
        self.marks.push(Mark::of(record.outcome, record.ending, self.job.plan.seat_of_a(game)));
    }

    /// With other than two seats, training and its curves still need a result for `a`. It is set against
    /// each other seat in turn, or against one that forfeited.
    fn set_outcome_of_a(&mut self, game: u64) {
        let (record, seat_of_a) = (self.referee.record_mut(), self.job.plan.seat_of_a(game));
        let seats = &record.seats;
        let own = seats.iter().position(|seat| seat.agent == 0).unwrap_or(0);
        let step = 1 + (game / seats.len() as u64 % (seats.len() as u64 - 1).max(1)) as usize;
        let forfeiter = seats.iter().position(|seat| seat.ending.is_forfeit());
        let other = forfeiter.filter(|&seat| seat != own).unwrap_or((own + step) % seats.len());
        let reward = if seats[own].ending.is_forfeit() {
            -1
        } else {
            compare(&seats[own], &seats[other]).reward(Seat::First)
        };
        let winner =
            [(1, seat_of_a), (-1, seat_of_a.other())].into_iter().find(|&(sign, _)| sign == reward);
        record.outcome = winner.map_or(Outcome::Draw, |(_, seat)| Outcome::won_by(seat));
        record.micros = [seats[own].micros, seats[other].micros];
        record.micros.rotate_left(seat_of_a.index());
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
        let side_in = |seat: usize| self.seatings[seat].player;
        let faults: Vec<(usize, Fault)> =
            self.referee.faults().map(|(seat, fault)| (side_in(*seat), fault.clone())).collect();
        let Some((side, fault)) = faults.iter().rev().max_by_key(|(_, fault)| fault.blame) else {
            return Ok(true);
        };
        let mut broken: Vec<usize> = (0..self.seatings.len())
            .filter(|&seat| self.referee.is_broken(seat))
            .map(side_in)
            .collect();
        broken.dedup();
        self.is_spoiled = faults.iter().any(|&(side, _)| self.players[side].in_process);
        if self.is_spoiled {
            return Ok(false);
        }
        for (side, _) in faults.iter().filter(|(_, fault)| fault.blame != Blame::HeldUp) {
            self.note_conduct(*side, game);
        }
        // The old ones go first: they may hold something that others need.
        for &side in &broken {
            let absent = Box::new(Absent(fault.clone()));
            let warnings =
                std::mem::replace(&mut self.players[side].player, absent).take_warnings();
            self.summary.warnings[side].extend(warnings);
        }
        let counts = self.is_charged(*side, fault, game)?;
        if counts {
            for (seat, seating) in self.seatings.iter().enumerate() {
                if let Some(fault) = self.referee.forfeit_of(seat) {
                    self.summary.forfeits[seating.player].get_or_insert_with(|| fault.to_string());
                }
            }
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
        let Launch { name, memory, .. } = &self.job.sides[side].launch;
        let excuse = |lack| anyhow!("{lack}. It is not held against `{name}`, which {fault}");
        if fault.ending != Ending::IllegalMove && self.job.sides[side].hang.is_none() {
            os::check_resources(self.pool.dir()).map_err(excuse)?;
        }
        if matches!(fault.ending, Ending::Crash | Ending::Error) && fault.blame != Blame::Unclear {
            os::check_memory_limit(*memory).map_err(excuse)?;
        }
        if fault.blame == Blame::Arena {
            bail!("`{name}` {fault}");
        }
        if self.tries_at(game).allow_another(fault.blame) {
            let (was_held_up, reason) = (fault.blame == Blame::HeldUp, fault.to_string());
            self.summary.disturbance = Some(Disturbance { side, was_held_up, reason });
            return Ok(false);
        }
        if fault.blame == Blame::Unclear {
            os::check_processor_limit().map_err(excuse)?;
        }
        self.summary.has_exit |= fault.blame == Blame::AgentUnlessStopped;
        Ok(true)
    }

    /// Saves the learners, and sends the others back to the pool.
    fn dismiss_players(&mut self) -> Result<()> {
        let seated =
            std::mem::take(&mut self.players).into_iter().zip(std::mem::take(&mut self.states));
        for (index, (side, (mut timed, state))) in self.job.sides.iter().zip(seated).enumerate() {
            let has_moved = timed.player.connections().iter().any(|one| one.has_moved());
            self.summary.conduct[index].has_answered |= has_moved;
            self.summary.warnings[index].extend(timed.player.take_warnings());
            let (Some(save_to), Some(own), Some(start)) = (&side.save_to, &state, &side.state)
            else {
                if !self.is_ended[index] {
                    self.pool.put_back(side, timed, state, self.job.sides.len());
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
            learned.unpack(save_to)?;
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
        let seat = self.seatings.iter().position(|seating| seating.player == side).unwrap_or(0);
        self.referee.forfeit(seat, fault.clone(), &self.seatings);
        self.keep_game(game);
        Ok(())
    }
}
