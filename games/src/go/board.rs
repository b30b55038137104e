//! Stones, liberties and captures, without turns or history.

use super::Points;
use crate::Seat;

/// The stones on a board. It is small and `Copy`, so a search needs no undo.
///
/// ```
/// use arena_games::Seat;
/// use arena_games::go::{Board, Points};
///
/// let mut board = Board::<2>::new(Points::rectangle(9, 9), [Points::single(1), Points::single(0)]);
/// assert_eq!(board.play(Seat::First, Points::<2>::index(0, 1)), Points::single(0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board<const W: usize> {
    stones: [Points<W>; 2],
    empty: Points<W>,
    in_atari: Points<W>,
}

impl<const W: usize> Board<W> {
    /// A board of `points` with each seat's stones on it.
    pub fn new(points: Points<W>, stones: [Points<W>; 2]) -> Self {
        let empty = points - stones[0] - stones[1];
        let mut board = Self { stones, empty, in_atari: Points::NONE };
        for chain in stones.into_iter().flat_map(Points::parts) {
            if !board.liberties(chain).has_several() {
                board.in_atari |= chain;
            }
        }
        board
    }

    #[inline]
    pub fn stones(&self, seat: Seat) -> Points<W> {
        self.stones[seat.index()]
    }

    #[inline]
    pub fn empty(&self) -> Points<W> {
        self.empty
    }

    #[inline]
    pub fn points(&self) -> Points<W> {
        self.empty | self.stones[0] | self.stones[1]
    }

    /// The stones of `seat` whose chains have one liberty.
    #[inline]
    pub fn in_atari(&self, seat: Seat) -> Points<W> {
        self.in_atari & self.stones(seat)
    }

    #[inline]
    pub fn owner(&self, index: usize) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.stones[seat.index()].contains(index))
    }

    #[inline]
    pub fn liberties(&self, stones: Points<W>) -> Points<W> {
        stones.neighbours() & self.empty
    }

    /// The stones of chains with no liberty, which only a position that was set up can have.
    pub fn smothered(&self) -> Points<W> {
        let [black, white] =
            self.stones.map(|own| own - (own & self.empty.neighbours()).flood(own));
        black | white
    }

    /// Where a stone of `seat` would not be suicide.
    ///
    /// ```
    /// use arena_games::Seat;
    /// use arena_games::go::{Board, Points};
    ///
    /// let white = [Points::<2>::index(1, 0), Points::<2>::index(0, 1)].into_iter().collect();
    /// let board = Board::<2>::new(Points::rectangle(9, 9), [Points::NONE, white]);
    /// assert_eq!(Seat::BOTH.map(|seat| board.playable(seat).contains(0)), [false, true]);
    /// ```
    #[inline]
    pub fn playable(&self, seat: Seat) -> Points<W> {
        let sound_friends = self.stones(seat) - self.in_atari;
        self.liberties(self.empty | sound_friends | self.in_atari(seat.other()))
    }

    /// Where a stone of `seat` would capture.
    #[inline]
    pub fn capturing(&self, seat: Seat) -> Points<W> {
        self.liberties(self.in_atari(seat.other()))
    }

    /// What a stone of `seat` at `index` would capture.
    #[inline]
    pub fn captives(&self, seat: Seat, index: usize) -> Points<W> {
        let prey = self.in_atari(seat.other());
        (Points::single(index).neighbours() & prey).flood(prey)
    }

    /// Puts a stone on a playable point, and returns what it captured.
    #[inline]
    pub fn play(&mut self, seat: Seat, index: usize) -> Points<W> {
        let stone = Points::single(index);
        let around = stone.neighbours();
        let (own, mut other) = (self.stones(seat) | stone, self.stones(seat.other()));
        let mut captured = Points::NONE;
        if around.meets(self.in_atari) {
            captured = self.captives(seat, index);
            other -= captured;
            let relieved = (around | captured.neighbours()) & self.in_atari & own;
            self.in_atari -= captured | relieved.flood(own);
        }
        self.empty = (self.empty - stone) | captured;
        (self.stones[seat.index()], self.stones[seat.other().index()]) = (own, other);

        let roomy = self.empty.double_neighbours();
        if !stone.meets(roomy) {
            self.mark_if_in_atari(stone, own);
        }
        let pressed = (around & other) - roomy;
        pressed.iter().for_each(|index| self.mark_if_in_atari(Points::single(index), other));
        captured
    }

    /// Each seat's stones with the empty points that reach only those.
    ///
    /// ```
    /// use arena_games::go::{Board, Points};
    ///
    /// // A wall of each colour, in the second and the third row.
    /// let row = |top: usize| Points::<2>::rectangle(5, top) - Points::rectangle(5, top - 1);
    /// let board = Board::new(Points::rectangle(5, 5), [row(2), row(3)]);
    /// assert_eq!(board.areas().map(Points::len), [10, 15]);
    /// assert_eq!(board.lead(), -5);
    /// ```
    pub fn areas(&self) -> [Points<W>; 2] {
        let [black, white] = self.stones.map(|own| own.flood(self.empty));
        [black - white, white - black]
    }

    /// Black's area less White's, before komi.
    pub fn lead(&self) -> i32 {
        let [black, white] = self.areas();
        black.len() as i32 - white.len() as i32
    }

    /// Walks a chain only until it shows a second liberty.
    #[inline]
    fn mark_if_in_atari(&mut self, mut chain: Points<W>, colour: Points<W>) {
        loop {
            let around = chain.neighbours();
            if (around & self.empty).has_several() {
                return;
            }
            let more = (around & colour) - chain;
            if more.is_empty() {
                self.in_atari |= chain;
                return;
            }
            chain |= more;
        }
    }
}
