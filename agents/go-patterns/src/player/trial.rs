//! A game as a simulation sees it: chains with their liberties, simple ko, and the last two moves.

use std::array::from_fn;
use std::rc::Rc;

use arena_games::Seat;
use arena_games::go::{Board, GoView, Move, Points};

use super::policy::CELLS;
use crate::tactics::falsified;

/// Indices wrap around at this, so that the points beside any point have a place.
const PLACES: usize = 512;

/// Connected stones. Empty points and those off the board each belong to one chain of no stones.
/// What is kept by seat is neutral for the other seat, so that chains combine without branches.
#[derive(Clone, Copy, Debug)]
pub struct Chain<const W: usize> {
    pub stones: Points<W>,
    /// The points beside any of its stones.
    pub borders: [Points<W>; 2],
    /// Least for the fewest liberties, and then for the most stones.
    ranks: [u32; 2],
    pub size: u16,
    pub liberties: u8,
    /// 0 if empty and 1 off the board. For stones, their seat plus twice their liberties, up to three.
    pub cell: u8,
}

impl<const W: usize> Chain<W> {
    const NONE: Self = Self {
        stones: Points::NONE,
        borders: [Points::NONE; 2],
        ranks: [0xffff_fe00 | Trial::<W>::EMPTY as u32; 2],
        size: 0,
        liberties: u8::MAX,
        cell: 0,
    };

    #[inline]
    pub fn border(&self) -> Points<W> {
        self.borders[0] | self.borders[1]
    }
}

/// A point and its surroundings, which are quicker to look up than to work out.
#[derive(Clone, Copy, Debug)]
pub struct Spot<const W: usize> {
    pub point: Points<W>,
    pub sides: Points<W>,
    /// Its sides and corners.
    pub ring: Points<W>,
    /// 0 on the first line, 1 on the second and else 2.
    pub line: usize,
}

#[derive(Clone, Debug)]
pub struct Trial<const W: usize> {
    pub mover: Seat,
    pub empty: Points<W>,
    /// The stones whose chains have one, two and three liberties.
    pub short: [Points<W>; 3],
    /// The last move, or nothing after a pass.
    pub last: Option<usize>,
    pub before_last: Option<usize>,
    pub passes: u8,
    pub size: usize,
    /// Each seat's number of stones.
    pub counts: [i32; 2],
    stones: [Points<W>; 2],
    ko: Points<W>,
    first_line: Points<W>,
    spots: Rc<[[Spot<W>; 64]; W]>,
    /// For each point, where in `chains` its chain is.
    heads: [u16; PLACES],
    /// For each point, the cells of its 3x3 view as Black sees them.
    views: [u16; PLACES],
    chains: [[Chain<W>; 64]; W],
}

impl<const W: usize> Trial<W> {
    /// Heads in the column that no board uses.
    const EMPTY: usize = Points::<W>::STRIDE - 1;
    const OFF_BOARD: usize = 2 * Points::<W>::STRIDE - 1;

    pub fn new(view: &GoView, before_last: Option<Move>) -> Self {
        let (board, size) = (view.board::<W>(), usize::from(view.size));
        let point = |mv: Option<Move>| mv.and_then(Move::index::<W>);
        let first_line = board.points() - Points::rectangle(size - 2, size - 2).north().east();
        let spot = |index| {
            let point = Points::single(index) & board.points();
            let (sides, corners) = (point.neighbours(), point.diagonals());
            let line =
                if point.meets(first_line) { 0 } else { 2 - usize::from(sides.meets(first_line)) };
            Spot { point, sides, ring: sides | corners, line }
        };
        let stones = Seat::BOTH.map(|seat| board.stones(seat));
        let mut trial = Self {
            mover: view.mover(),
            empty: board.empty(),
            short: [Points::NONE; 3],
            last: point(view.last()),
            before_last: point(before_last),
            passes: view.passes,
            size,
            counts: stones.map(|own| own.len() as i32),
            stones,
            ko: point(view.ko_point()).into_iter().collect(),
            first_line,
            spots: Rc::new(from_fn(|word| from_fn(|bit| spot(64 * word + bit)))),
            heads: [Self::OFF_BOARD as u16; PLACES],
            views: [0x5555; PLACES],
            chains: [[Chain::NONE; 64]; W],
        };
        trial.chain_mut(Self::OFF_BOARD).cell = 1;
        trial.label(board.empty(), Self::EMPTY);
        board.points().iter().for_each(|index| trial.toggle(index, 1));
        for seat in Seat::BOTH {
            board.stones(seat).iter().for_each(|index| trial.toggle(index, 2 + seat as u16));
            for stones in board.stones(seat).parts() {
                let head = stones.first().expect("a part has a point");
                trial.label(stones, head);
                trial.put_chain(head, seat, stones, stones.neighbours(), stones.len() as u16);
            }
        }
        trial
    }

    #[inline]
    pub fn own(&self) -> Points<W> {
        self.stones[self.mover as usize]
    }

    #[inline]
    pub fn foes(&self) -> Points<W> {
        self.stones[self.mover as usize ^ 1]
    }

    #[inline]
    pub fn points(&self) -> Points<W> {
        self.empty | self.stones[0] | self.stones[1]
    }

    pub fn board(&self) -> Board<W> {
        Board::new(self.points(), self.stones)
    }

    /// Each seat's stones with the empty points that reach only those.
    #[inline]
    pub fn areas(&self) -> [Points<W>; 2] {
        let [black, white] = self.stones.map(|own| own.flood(self.empty));
        [black - white, white - black]
    }

    /// Black's area less White's.
    #[inline]
    pub fn lead(&self) -> i32 {
        let [black, white] = self.areas();
        black.len() as i32 - white.len() as i32
    }

    /// The index of one of [`CELLS`] around a point.
    #[inline(always)]
    pub fn beside(index: usize, cell: usize) -> usize {
        let (x, y) = CELLS[cell];
        let step = Points::<W>::STRIDE as isize * isize::from(y) + isize::from(x);
        index.wrapping_add_signed(step) % PLACES
    }

    #[inline]
    pub fn view(&self, index: usize) -> u16 {
        self.views[index % PLACES]
    }

    #[inline]
    pub fn chain(&self, index: usize) -> &Chain<W> {
        &self.chains.as_flattened()[self.head(index) % (64 * W)]
    }

    #[inline(always)]
    pub fn sides(&self, index: usize) -> [&Chain<W>; 4] {
        let side = |cell| self.chain(Self::beside(index, cell));
        [side(0), side(1), side(2), side(3)]
    }

    /// The chain of `seat` with the fewest liberties, or that of no stones.
    #[inline(always)]
    pub fn weakest(&self, sides: [&Chain<W>; 4], seat: Seat) -> &Chain<W> {
        let rank = sides.iter().fold(u32::MAX, |rank, chain| rank.min(chain.ranks[seat as usize]));
        &self.chains.as_flattened()[rank as usize % PLACES % (64 * W)]
    }

    /// With no index, a spot of no points.
    #[inline]
    pub fn spot(&self, index: impl Into<Option<usize>>) -> &Spot<W> {
        &self.spots.as_flattened()[index.into().unwrap_or(Self::EMPTY) % (64 * W)]
    }

    /// The chains that have a stone among `stones`.
    #[inline]
    pub fn chains(&self, mut stones: Points<W>) -> impl Iterator<Item = &Chain<W>> {
        std::iter::from_fn(move || {
            let chain = self.chain(stones.first()?);
            stones -= chain.stones;
            Some(chain)
        })
    }

    /// The legal points that are not the mover's own eyes.
    #[inline]
    pub fn sensible(&self) -> Points<W> {
        let (empty, foes, in_atari) = (self.empty, self.foes(), self.short[0]);
        let breathing = (empty | (self.own() - in_atari) | (foes & in_atari)).neighbours();
        let no_eye = (empty | foes).neighbours() | falsified(foes, self.first_line);
        (empty & breathing & no_eye) - self.ko
    }

    /// Plays a stone, or passes.
    #[inline]
    pub fn play(&mut self, point: Option<usize>) {
        (self.before_last, self.last, self.ko) = (self.last, point, Points::NONE);
        self.passes += 1;
        if let Some(index) = point {
            self.passes = 0;
            self.put_stone(index);
        }
        self.mover = self.mover.other();
    }

    #[inline]
    fn put_stone(&mut self, index: usize) {
        let (seat, &Spot { point: stone, sides, .. }) = (self.mover, self.spot(index));
        let (mut stones, mut border, mut size) = (stone, sides, 1);
        // The largest chain keeps its head.
        let (mut friends, mut head, mut kept) = (sides & self.own(), index, (0, Points::NONE));
        while let Some(friend) = friends.first() {
            let chain = self.chain(friend);
            friends -= chain.stones;
            stones |= chain.stones;
            border |= chain.borders[seat as usize];
            size += chain.size;
            if chain.size > kept.0 {
                (head, kept) = (self.head(friend), (chain.size, chain.stones));
            }
        }
        self.heads[index % PLACES] = head as u16;
        self.label(stones - kept.1 - stone, head);
        self.empty -= stone;
        self.stones[seat as usize] |= stone;
        self.counts[seat as usize] += 1;
        self.toggle(index, 2 + seat as u16);
        self.put_chain(head, seat, stones, border, size);

        let (mut pressed, mut captured) = (sides & self.foes(), Points::NONE);
        while let Some(foe) = pressed.first() {
            let &Chain { stones, liberties, .. } = self.chain(foe);
            pressed -= stones;
            if liberties == 1 {
                captured |= stones;
            }
            self.set_liberties(self.head(foe), seat.other(), liberties - 1);
        }
        if !captured.is_empty() {
            self.remove(captured);
            if size == 1 && !captured.has_several() && self.short[0].meets(stone) {
                self.ko = captured;
            }
        }
    }

    fn remove(&mut self, captured: Points<W>) {
        let other = self.mover.other();
        self.stones[other as usize] -= captured;
        self.empty |= captured;
        captured.iter().for_each(|index| {
            self.counts[other as usize] -= 1;
            self.heads[index % PLACES] = Self::EMPTY as u16;
            self.toggle(index, 2 + other as u16);
        });
        let mut relieved = captured.neighbours() & self.own();
        while let Some(stone) = relieved.first() {
            let chain = self.chain(stone);
            relieved -= chain.stones;
            let liberties = (chain.border() & self.empty).len() as u8;
            self.set_liberties(self.head(stone), self.mover, liberties);
        }
    }

    #[inline(always)]
    fn put_chain(
        &mut self,
        head: usize,
        owner: Seat,
        stones: Points<W>,
        border: Points<W>,
        size: u16,
    ) {
        let chain = self.chain_mut(head);
        *chain = Chain { stones, size, ..Chain::NONE };
        chain.borders[owner as usize] = border;
        self.set_liberties(head, owner, (border & self.empty).len() as u8);
    }

    #[inline(always)]
    fn set_liberties(&mut self, head: usize, owner: Seat, count: u8) {
        let chain = self.chain_mut(head);
        (chain.liberties, chain.cell) = (count, owner as u8 + 2 * count.min(3));
        chain.ranks[owner as usize] =
            u32::from(count) << 24 | u32::from(512 - chain.size) << 9 | head as u32;
        let stones = chain.stones;
        for (short, liberties) in self.short.iter_mut().zip(1..) {
            *short = (*short - stones) | if count == liberties { stones } else { Points::NONE };
        }
    }

    /// Flips these bits of a point's cell, in each view that shows it.
    #[inline(always)]
    fn toggle(&mut self, index: usize, bits: u16) {
        for cell in 0..8 {
            let opposite = cell ^ 2;
            self.views[Self::beside(index, cell)] ^= bits << (2 * opposite);
        }
    }

    #[inline]
    fn label(&mut self, points: Points<W>, head: usize) {
        points.iter().for_each(|index| self.heads[index % PLACES] = head as u16);
    }

    #[inline]
    fn head(&self, index: usize) -> usize {
        self.heads[index % PLACES].into()
    }

    #[inline]
    fn chain_mut(&mut self, head: usize) -> &mut Chain<W> {
        &mut self.chains.as_flattened_mut()[head % (64 * W)]
    }
}
