//! A game as a simulation sees it: simple ko, and no history beyond two moves.

use arena_games::Seat;
use arena_games::go::{Board, GoView, Move, Points};

use crate::tactics::{falsified, ko_after};

#[derive(Clone, Copy, Debug)]
pub struct Trial<const W: usize> {
    pub board: Board<W>,
    pub first_line: Points<W>,
    pub mover: Seat,
    /// The last move, or nothing after a pass.
    pub last: Points<W>,
    pub before_last: Points<W>,
    pub passes: u8,
    /// The points where each seat was the first to play in this simulation.
    pub claimed: [Points<W>; 2],
    /// Black's stones less White's.
    pub surplus: i32,
    ko: Points<W>,
}

impl<const W: usize> Trial<W> {
    pub fn new(view: &GoView) -> Self {
        let (board, size) = (view.board::<W>(), usize::from(view.size));
        let point = |mv: Option<Move>| mv.and_then(Move::index::<W>).into_iter().collect();
        let [black, white] = Seat::BOTH.map(|seat| board.stones(seat).len() as i32);
        Self {
            board,
            first_line: board.points() - Points::rectangle(size - 2, size - 2).north().east(),
            mover: view.mover(),
            last: point(view.last()),
            before_last: Points::NONE,
            passes: view.passes,
            claimed: [Points::NONE; 2],
            surplus: black - white,
            ko: point(view.ko_point()),
        }
    }

    #[inline]
    pub fn own(&self) -> Points<W> {
        self.board.stones(self.mover)
    }

    #[inline]
    pub fn foes(&self) -> Points<W> {
        self.board.stones(self.mover.other())
    }

    /// The legal points that are not the mover's own eyes.
    #[inline]
    pub fn sensible(&self) -> Points<W> {
        let (empty, foes) = (self.board.empty(), self.foes());
        let eyes = empty - (empty | foes).neighbours() - falsified(foes, self.first_line);
        self.board.playable(self.mover) - eyes - self.ko
    }

    /// Plays a stone, or passes.
    #[inline]
    pub fn play(&mut self, point: Option<usize>) {
        let seat = self.mover;
        (self.before_last, self.last, self.ko) = (self.last, Points::NONE, Points::NONE);
        self.mover = seat.other();
        self.passes += 1;
        let Some(index) = point else { return };
        (self.last, self.passes) = (Points::single(index), 0);
        self.claimed[seat.index()] |= self.last - self.claimed[seat.other().index()];
        let captured = self.board.play(seat, index);
        let mut gain = 1;
        if !captured.is_empty() {
            gain += captured.len() as i32;
            self.ko = ko_after(&self.board, seat, index, captured).into_iter().collect();
        }
        self.surplus += if seat == Seat::First { gain } else { -gain };
    }
}
