//! An agent's numbered games against random moves. A seed and a number always give the same game.

use std::time::Duration;

use anyhow::Result;
use arena_games::{Rng, Seat};

use super::verdict::{Failure, Scene};
use crate::config::settings::{Opening, Seed};
use crate::play::Fault;
use crate::play::player::{End, Mode, Player, Reply, Start, Turn};
use crate::play::referee::{Dealer, Deals, Lines, Seating, Stream};
use crate::store::record::GameRecord;
use crate::store::state::StateFiles;
use crate::workshop::standalone::{Instance, Standalone};

/// Every other pair starts after this many random moves, as games from an opening book do.
const OPENING_PLIES: usize = 3;

pub(super) struct TrialGame {
    /// From 0.
    pub(super) number: u64,
    pub(super) record: GameRecord,
    pub(super) slowest_move: Duration,
}

impl TrialGame {
    pub(super) fn reward(&self) -> i32 {
        self.record.outcome.reward(seat_in(self.number))
    }

    pub(super) fn scene_at(&self, ply: usize) -> Scene {
        let (position, moves) = (self.record.position.clone(), self.record.moves[..ply].to_vec());
        Scene { number: self.number, seat: seat_in(self.number), position, moves }
    }
}

fn seat_in(game: u64) -> Seat {
    Seat::from_index(game as usize)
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
        let (game, pair) = (&self.agent.launch.game, number / 2);
        let lines = Lines::RandomMoves(if pair % 2 == 1 { OPENING_PLIES } else { 0 });
        let deals = Deals { stream: self.stream, lines, games_per_deal: 2, repeat: None };
        let seatings = Seat::BOTH.map(|seat| {
            let player = usize::from(seat != seat_in(number));
            let key = self.stream.agent_key(["guest", "opponent"][player]);
            Seating {
                player,
                agent: player,
                seed: Dealer::agent_seed(key, pair, seat.index(), 2),
                mode,
            }
        });
        let dealt = || Dealer::new(game, &deals, &[])?.opening(number);
        let record = instance.play(game, self.start.cloned().map_or_else(dealt, Ok)?, &seatings)?;
        let slowest_move = instance.seen.borrow().iter().map(|seen| seen.took).max();
        let played = TrialGame { number, record, slowest_move: slowest_move.unwrap_or_default() };
        let GameRecord { ending, details, moves, .. } = &played.record;
        if !ending.is_forfeit() {
            return Ok(played);
        }
        let scene = Some(played.scene_at(moves.len()));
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
                let position = self.agent.launch.game.spec.start();
                let [old, new] = [old, new].map(|moves| {
                    moves.get(ply).map_or("to resign".to_owned(), |&code| position.move_text(code))
                });
                let what = format!("it chose {old} once and {new} another time. {cause}");
                return Err(
                    Failure { what, ending: None, scene: Some(before.scene_at(ply)) }.into()
                );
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

    fn end(&mut self, _: &End) -> Result<bool, Fault> {
        Ok(false)
    }
}
