//! A game in progress, on bitboards of one width.

use std::cmp::Ordering;

use super::superko::{History, scramble};
use super::{Board, GoView, MAX_SIZE, Move, NO_MOVE, Points};
use crate::bits::list_row;
use crate::{MoveCode, Outcome, Rng, Seat, Status};

#[derive(Clone, Debug)]
pub(super) struct State<const W: usize> {
    board: Board<W>,
    legal: Points<W>,
    status: Status,
    /// Kept up to date move by move, which is cheaper than writing it out for each turn.
    view: GoView,
    history: History<W>,
}

impl<const W: usize> State<W> {
    pub fn new(view: &GoView) -> Self {
        let board = view.board();
        let (status, history) = (Status::ToMove(Seat::First), History::new(&board));
        let mut state = Self { board, legal: Points::NONE, status, view: *view, history };
        state.open_turn();
        if let Some(ko) = view.ko_point().and_then(Move::index::<W>) {
            state.legal -= Points::single(ko);
        }
        state
    }

    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        (self.board, self.legal, self.status) = (other.board, other.legal, other.status);
        self.view = other.view;
        self.history.copy_from(&other.history);
    }

    #[inline]
    pub fn status(&self) -> Status {
        self.status
    }

    #[inline]
    pub fn view(&self) -> &GoView {
        &self.view
    }

    pub fn score(&self) -> f32 {
        self.board.lead() as f32 - self.view.komi
    }

    pub fn key(&self) -> u64 {
        let GoView { ko, to_move, passes, .. } = self.view;
        let turn = u64::from(ko) << 16 | u64::from(to_move) << 8 | u64::from(passes);
        scramble(self.history.hash() ^ scramble(turn))
    }

    #[inline]
    pub fn each_legal_move(&self, mut visit: impl FnMut(Move)) {
        if let Status::ToMove(_) = self.status {
            self.legal.iter().for_each(|index| visit(Move::from_index::<W>(index)));
            visit(Move::PASS);
        }
    }

    #[inline]
    pub fn is_legal(&self, mv: Move) -> bool {
        match mv.index::<W>() {
            Some(index) => self.legal.contains(index),
            None => mv == Move::PASS && self.status.to_move().is_some(),
        }
    }

    pub fn play(&mut self, mv: Move) {
        let Status::ToMove(seat) = self.status else { return };
        let captured = match mv.index::<W>() {
            Some(index) => self.put_stone(seat, index),
            None => Points::NONE,
        };
        self.view.passes = if mv == Move::PASS { self.view.passes + 1 } else { 0 };
        self.view.last_move = mv.code() as u16;
        self.view.moves_played += 1;
        self.view.to_move = seat.other() as u8;
        let ko = (self.open_turn() & captured).first();
        self.view.ko = ko.map_or(NO_MOVE, |index| Move::from_index::<W>(index).code() as u16);
    }

    /// Draws from all points and the pass until the draw is legal, which keeps it uniform.
    pub fn play_out(&mut self, rng: &mut Rng) -> Outcome {
        let pass = Points::<W>::index(0, self.view.size.into());
        loop {
            if let Status::Over(outcome) = self.status {
                return outcome;
            }
            match rng.below(pass + 1) {
                index if self.legal.contains(index) => self.play(Move::from_index::<W>(index)),
                index if index == pass => self.play(Move::PASS),
                _ => {}
            }
        }
    }

    #[inline]
    fn put_stone(&mut self, seat: Seat, index: usize) -> Points<W> {
        let captured = self.board.play(seat, index);
        self.history.record(seat, index, captured);
        let mut set = |index, value| {
            self.view.points[Move::from_index::<W>(index).code() as usize] = value;
        };
        set(index, seat as u8 + 1);
        if !captured.is_empty() {
            captured.iter().for_each(|index| set(index, 0));
        }
        captured
    }

    /// Ends the game or finds its legal moves. Returns the points that only superko bars.
    #[inline]
    fn open_turn(&mut self) -> Points<W> {
        if self.view.passes >= 2 || self.view.moves_left() == 0 {
            (self.status, self.legal) = (Status::Over(self.outcome()), Points::NONE);
            return Points::NONE;
        }
        let seat = self.view.mover();
        let playable = self.board.playable(seat);
        let barred = self.history.repeating(&self.board, seat, playable);
        (self.status, self.legal) = (Status::ToMove(seat), playable - barred);
        barred
    }

    #[cold]
    fn outcome(&self) -> Outcome {
        match self.score().partial_cmp(&0.0) {
            Some(Ordering::Greater) => Outcome::First,
            Some(Ordering::Less) => Outcome::Second,
            _ => Outcome::Draw,
        }
    }
}

impl State<2> {
    #[inline]
    pub fn list_legal(&self, room: &mut [u32]) -> usize {
        let [low, high] = self.legal.words().map(u128::from);
        let (mut rows, mut count) = (high << 64 | low, 0);
        for row in 0..u32::from(self.view.size) {
            count += list_row(rows as usize, row * MAX_SIZE as u32, &mut room[count..]);
            rows >>= Points::<2>::STRIDE;
        }
        room[count] = Move::PASS.code();
        count + usize::from(self.status.to_move().is_some())
    }
}
