//! An agent's numbered games against random moves. A seed and a number always give the same game.

use std::time::Duration;

use anyhow::Result;
use arena_games::Rng;

use super::verdict::{Failure, Scene};
use crate::config::settings::{Opening, Seed};
use crate::play::Fault;
use crate::play::player::{End, Mode, Player, Reply, Start, Turn};
use crate::play::referee::{Dealer, Deals, Lines, Seating, Stream};
use crate::report::replay::seats;
use crate::store::record::GameRecord;
use crate::store::state::StateFiles;
use crate::workshop::standalone::{Instance, Standalone};

/// Every other deal starts after this many random moves, as games from an opening book do.
const OPENING_PLIES: usize = 3;

pub(super) struct TrialGame {
    /// From 0.
    pub(super) number: u64,
    pub(super) seat: usize,
    pub(super) record: GameRecord,
    pub(super) slowest_move: Duration,
}

impl TrialGame {
    pub(super) fn reward(&self) -> i32 {
        seats::reward(&self.record, |seat| seat == self.seat)
    }

    pub(super) fn scene_at(&self, ply: usize) -> Scene {
        let (position, moves) = (self.record.position.clone(), self.record.moves[..ply].to_vec());
        Scene { number: self.number, seat: self.seat, position, moves }
    }
}

pub(super) struct Trial<'a> {
    pub(super) agent: &'a Standalone<'a>,
    stream: Stream,
    /// Where every game starts, if the user chose.
    start: Option<&'a Opening>,
}

impl<'a> Trial<'a> {
    pub(super) fn new(agent: &'a Standalone, seed: &Seed, start: Option<&'a Opening>) -> Self {
        Self { agent, stream: Stream::new(seed, &agent.launch.game.spec), start }
    }

    pub(super) fn open(&self, state: Option<&StateFiles>) -> Result<Instance> {
        self.agent.open(state, Box::new(RandomMoves(Rng::new(0))))
    }

    /// An instance with the state that the user gave it.
    pub(super) fn open_as_given(&self) -> Result<Instance> {
        self.open(self.agent.home.as_ref().map(|home| &home.files))
    }

    /// Plays game `number`. A forfeit is a [`Failure`].
    pub(super) fn play(
        &self,
        instance: &mut Instance,
        number: u64,
        mode: Mode,
    ) -> Result<TrialGame> {
        let game = &self.agent.launch.game;
        let seats = game.info.seats();
        let (deal, own_seat) = (number / seats as u64, number as usize % seats);
        let lines = Lines::RandomMoves(if deal % 2 == 1 { OPENING_PLIES } else { 0 });
        let deals = Deals {
            stream: self.stream,
            lines,
            games_per_deal: seats as u64,
            repeat: None,
            first_opening: 0,
        };
        let seatings = (0..seats).map(|seat| {
            let player = usize::from(seat != own_seat);
            let key = self.stream.agent_key(["guest", "opponent"][player]);
            Seating {
                player,
                agent: player,
                seed: Dealer::agent_seed(key, deal, seat, seats),
                mode,
            }
        });
        let seatings: Vec<Seating> = seatings.collect();
        let dealt = || Dealer::new(game, &deals, &[])?.opening(number);
        let record = instance.play(game, self.start.cloned().map_or_else(dealt, Ok)?, &seatings)?;
        let slowest_move = instance.seen.borrow().iter().map(|seen| seen.took).max();
        let played = TrialGame {
            number,
            seat: own_seat,
            record,
            slowest_move: slowest_move.unwrap_or_default(),
        };
        let GameRecord { ending, details, moves, .. } = &played.record;
        if !ending.is_forfeit() {
            return Ok(played);
        }
        // With more seats the game goes on without the agent.
        let asked = instance.seen.borrow().last().map_or(played.record.opening_plies, |it| it.ply);
        let scene = Some(played.scene_at(if seats == 2 { moves.len() } else { asked }));
        Err(Failure { what: format!("it {}", details.reason), ending: Some(*ending), scene }.into())
    }

    /// Plays `earlier` games again, frozen, and fails with `cause` at the first move that differs.
    pub(super) fn replay<'p>(
        &self,
        instance: &mut Instance,
        earlier: impl IntoIterator<Item = &'p TrialGame>,
        mode: Mode,
        cause: &str,
    ) -> Result<()> {
        for before in earlier {
            let again = self.play(instance, before.number, mode)?;
            let [old, new] = [&before.record.moves, &again.record.moves];
            if old != new {
                let ply = old.iter().zip(new).take_while(|(old, new)| old == new).count();
                let scene = before.scene_at(ply);
                let state = scene.state(&self.agent.launch.game)?;
                let [old, new] = [old, new].map(|moves| {
                    moves.get(ply).map_or(Ok("to resign".to_owned()), |&code| state.move_text(code))
                });
                let (old, new) = (old?, new?);
                let what = format!("it chose {old} once and {new} another time. {cause}");
                return Err(Failure { what, ending: None, scene: Some(scene) }.into());
            }
        }
        Ok(())
    }
}

struct RandomMoves(Rng);

impl Player for RandomMoves {
    fn start(&mut self, start: &Start) -> Result<(), Fault> {
        self.0 = Rng::new(start.seed);
        Ok(())
    }

    fn choose(&mut self, turn: &Turn) -> Result<Reply, Fault> {
        Ok(Reply::Move { code: self.0.pick(turn.legal), evaluation: None })
    }

    fn needs_view(&self) -> bool {
        false
    }

    fn end(&mut self, _: &End) -> Result<bool, Fault> {
        Ok(false)
    }
}
