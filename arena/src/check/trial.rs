//! A guest's numbered games against random moves. A seed and a number always give the same game.

use std::time::Duration;

use anyhow::Result;
use arena_games::{Rng, Seat};

use super::verdict::{Failure, Scene};
use crate::guest::{Guest, Visit};
use crate::record::GameRecord;
use crate::referee::{Dealer, Deals, Lines, Sitting, Stream};
use crate::seat::{End, Fault, Mode, Player, Reply, Start, Turn};
use crate::settings::{Opening, Seed};
use crate::state::StateFiles;

/// Every other pair starts after this many random moves, as games from an opening book do.
const OPENING_PLIES: usize = 3;

pub(super) struct Played {
    /// From 0.
    pub(super) number: u64,
    pub(super) record: GameRecord,
    pub(super) slowest_move: Duration,
}

impl Played {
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
    pub(super) guest: &'a Guest<'a>,
    stream: Stream,
    /// Where every game starts, if the user chose.
    start: Option<&'a Opening>,
}

impl<'a> Trial<'a> {
    pub(super) fn new(guest: &'a Guest, seed: &Seed, start: Option<&'a Opening>) -> Self {
        Self { guest, stream: Stream::new(seed, &guest.launch.game), start }
    }

    pub(super) fn open(&self, state: Option<&StateFiles>) -> Result<Visit> {
        self.guest.open(state, Box::new(RandomMoves(Rng::new(0))))
    }

    /// An instance with the state that the user gave it.
    pub(super) fn open_as_given(&self) -> Result<Visit> {
        self.open(self.guest.home.as_ref().map(|home| &home.files))
    }

    /// Plays game `number`. A forfeit is a [`Failure`].
    pub(super) fn play(&self, visit: &mut Visit, number: u64, mode: Mode) -> Result<Played> {
        let (game, pair) = (&self.guest.launch.game, number / 2);
        let lines = Lines::RandomMoves(if pair % 2 == 1 { OPENING_PLIES } else { 0 });
        let deals = Deals { stream: self.stream, lines, paired: true, repeat: None };
        let sittings = Seat::BOTH.map(|seat| {
            let player = usize::from(seat != seat_in(number));
            let key = self.stream.agent_key(["guest", "opponent"][player]);
            Sitting { player, seed: Dealer::agent_seed(key, pair, seat), mode }
        });
        let dealt = || Dealer::new(game, &deals, &[]).opening(number);
        let record = visit.play(game, self.start.cloned().unwrap_or_else(dealt), &sittings)?;
        let slowest_move = visit.seen.borrow().iter().map(|seen| seen.took).max();
        let played = Played { number, record, slowest_move: slowest_move.unwrap_or_default() };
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
        visit: &mut Visit,
        earlier: impl IntoIterator<Item = &'p Played>,
        mode: Mode,
        cause: &str,
    ) -> Result<()> {
        for before in earlier {
            let again = self.play(visit, before.number, mode)?;
            let [old, new] = [&before.record.moves, &again.record.moves];
            if old != new {
                let ply = old.iter().zip(new).take_while(|(old, new)| old == new).count();
                let position = self.guest.launch.game.start();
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
