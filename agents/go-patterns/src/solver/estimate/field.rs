//! The stones in a zone. Unlike a `Board`, it keeps each chain's liberties, which every move of a
//! playout asks for.

use arena_games::Seat;

use super::zone::{CELLS, Cell, Cells, OFF_BOARD, WALLS, Zone, bit, each};
use crate::position::Position;

pub const EMPTY: u8 = 2;
pub const EDGE: u8 = 3;
/// Stands for any more liberties.
const MANY: u8 = 5;
/// Prospects are looked at again only beside a chain with so few liberties.
const FEW: u8 = 3;

/// The colours of the eight points around a cell, two bits each.
pub type Ring = u16;

#[derive(Clone, Copy, Default)]
pub struct Chain {
    pub stones: Cells,
    /// The cells beside its stones.
    pub border: Cells,
    pub size: u8,
    pub liberties: u8,
    /// It reaches beyond the zone, so it cannot be taken.
    pub is_safe: bool,
}

/// What a stone on an empty cell would do.
#[derive(Clone, Copy, Default)]
pub struct Prospect {
    /// The liberties and the size of its chain.
    pub liberties: u8,
    pub size: u8,
    pub is_safe: bool,
    pub captives: u8,
    /// The liberties of the weakest chain that it joins, and of the weakest that it presses.
    pub weakest: [u8; 2],
}

#[derive(Clone)]
pub struct Field<'a> {
    pub zone: &'a Zone,
    /// A seat's index, `EMPTY` or `EDGE`.
    colours: [u8; CELLS],
    rings: [Ring; CELLS],
    /// The cell under which each stone's chain is kept.
    heads: [Cell; CELLS],
    chains: [Chain; CELLS],
    pub stones: [Cells; 2],
    pub empty: Cells,
    pub mover: Seat,
    pub last: Option<Cell>,
    pub passes: u8,
    ko: Option<Cell>,
    /// How often each side may still retake a ko at once.
    pub threats: [u8; 2],
    /// For each side, the cells whose prospects may have changed since it last looked,
    pub stale: [Cells; 2],
    /// and those whose rings have.
    pub stale_rings: [Cells; 2],
}

#[inline]
pub fn at(cell: Cell) -> usize {
    usize::from(cell) % CELLS
}

impl<'a> Field<'a> {
    pub fn new(zone: &'a Zone, position: &Position) -> Self {
        let all = (1 << zone.points.len()) - 1;
        let mut field = Self {
            zone,
            colours: [EMPTY; CELLS],
            rings: [0; CELLS],
            heads: std::array::from_fn(|cell| cell as Cell),
            chains: [Chain { liberties: MANY, is_safe: true, ..Chain::default() }; CELLS],
            stones: [0; 2],
            empty: all,
            mover: position.mover,
            last: None,
            passes: 0,
            ko: position.ko.and_then(|ko| zone.cell(ko.index::<6>()?)),
            threats: [0; 2],
            stale: [all; 2],
            stale_rings: [0; 2],
        };
        field.colours[at(OFF_BOARD)] = EDGE;
        (field.colours[at(WALLS[0])], field.colours[at(WALLS[1])]) = (0, 1);
        field.rings = zone.around.map(|around| {
            around.iter().rev().fold(0, |ring, &cell| ring << 2 | Ring::from(field.colour(cell)))
        });
        for (&index, cell) in zone.points.iter().zip(0..) {
            if let Some(owner) = position.board.owner(index) {
                field.place(owner, cell, zone.openings[at(cell)] > 0);
            }
        }
        each(all & !field.empty).for_each(|cell| field.recount(cell));
        field
    }

    #[inline]
    pub fn colour(&self, cell: Cell) -> u8 {
        self.colours[at(cell)]
    }

    #[inline]
    pub fn chain(&self, stone: Cell) -> &Chain {
        &self.chains[at(self.heads[at(stone)])]
    }

    /// As if Black were to move.
    #[inline]
    pub fn ring(&self, cell: Cell) -> Ring {
        let ring = self.rings[at(cell)];
        ring ^ ((!ring >> 1 & 0x5555) * self.mover.index() as Ring)
    }

    /// The ko that the mover may not retake now.
    #[inline]
    pub fn forbidden(&self) -> Option<Cell> {
        self.ko.filter(|_| self.threats[self.mover.index()] == 0)
    }

    #[inline]
    pub fn prospect(&self, cell: Cell) -> Prospect {
        let (own, zone) = (self.mover.index() as u8, self.zone);
        let mut it =
            Prospect { liberties: 0, size: 1, is_safe: false, captives: 0, weakest: [MANY; 2] };
        let (mut border, mut open, mut seen) = (zone.beside[at(cell)], self.empty, [0; 4]);
        for (way, &side) in zone.around[at(cell)][..4].iter().enumerate() {
            let (colour, chain) = (self.colour(side), self.chain(side));
            // Masks are quicker here than branches, which no processor could predict.
            let (is_own, is_other) = (colour == own, colour == own ^ 1);
            let is_prey = is_other & (chain.liberties == 1);
            let is_new = !seen[..way].contains(&self.heads[at(side)]);
            seen[way] = if colour < EMPTY { self.heads[at(side)] } else { OFF_BOARD };
            let if_so = |is_so: bool, value: u8| u8::from(is_so) * value;
            it.weakest[0] = it.weakest[0].min(chain.liberties | if_so(!is_own, 8));
            it.weakest[1] = it.weakest[1].min(chain.liberties | if_so(!is_other, 8));
            it.size += if_so(is_own & is_new, chain.size);
            it.captives += if_so(is_prey & is_new, chain.size);
            it.is_safe |= is_own & chain.is_safe;
            border |= chain.border & Cells::from(is_own).wrapping_neg();
            open |= chain.stones & Cells::from(is_prey).wrapping_neg();
        }
        let (inside, outside) = (count(border & open & !bit(cell)), zone.openings[at(cell)]);
        // A ladder that leaves the zone is taken to work.
        let is_laddered = it.weakest[0] == 1 && inside + outside <= 2;
        it.is_safe |= outside > 0 && !is_laddered;
        it.liberties = if it.is_safe { MANY } else { inside };
        it
    }

    /// Plays a stone that has a liberty, or passes.
    #[inline]
    pub fn play(&mut self, point: Option<Cell>) {
        let (mover, ko) = (self.mover, self.ko.take());
        if let Some(cell) = point {
            let threats = &mut self.threats[mover.index()];
            *threats = threats.saturating_sub(u8::from(ko == point));
            let is_safe = self.zone.openings[at(cell)] > 0 && self.prospect(cell).is_safe;
            self.place(mover, cell, is_safe);
            let captured = self.press(cell);
            self.recount(cell);
            let chain = self.chain(cell);
            if chain.size == 1 && chain.liberties == 1 && count(captured) == 1 {
                self.ko = each(captured).next();
            }
        }
        self.passes = if point.is_none() && ko.is_none() { self.passes + 1 } else { 0 };
        (self.mover, self.last) = (mover.other(), point);
    }

    /// Black's lead: its stones and the points that only they touch, less White's, each by its worth.
    pub fn lead(&self) -> f32 {
        let share = |cell: Cell| {
            let here =
                if self.colour(cell) == EMPTY { self.zone.beside[at(cell)] } else { bit(cell) };
            let [black, white] = self.stones.map(|stones| f32::from(stones & here != 0));
            (black - white) * self.zone.worth[at(cell)]
        };
        (0..self.zone.points.len() as Cell).map(share).sum()
    }

    #[inline]
    fn place(&mut self, seat: Seat, cell: Cell, is_safe: bool) {
        let (own, zone) = (seat.index() as u8, self.zone);
        let border = zone.beside[at(cell)];
        let mut joined = Chain { stones: bit(cell), border, size: 1, liberties: 0, is_safe };
        let (mut head, mut largest) = (cell, Chain::default());
        for &side in zone.around[at(cell)][..4].iter().filter(|&&side| self.colour(side) == own) {
            let chain = self.chain(side);
            joined.is_safe |= chain.is_safe;
            if chain.stones & !joined.stones != 0 {
                joined.stones |= chain.stones;
                joined.border |= chain.border;
                joined.size += chain.size;
                if chain.size > largest.size {
                    (head, largest) = (self.heads[at(side)], *chain);
                }
            }
        }
        each(joined.stones & !largest.stones).for_each(|stone| self.heads[at(stone)] = head);
        self.chains[at(head)] = Chain { liberties: largest.liberties, ..joined };
        self.paint(cell, own);
        self.stones[seat.index()] |= bit(cell);
        self.empty &= !bit(cell);
        if joined.size > largest.size + 1 {
            self.disturb(joined.border & self.empty);
        }
    }

    #[inline]
    fn paint(&mut self, cell: Cell, colour: u8) {
        let change = Ring::from(std::mem::replace(&mut self.colours[at(cell)], colour) ^ colour);
        for (way, &other) in self.zone.around[at(cell)].iter().enumerate() {
            self.rings[at(other)] ^= change << (2 * (way ^ 2));
        }
        self.disturb((self.zone.beside[at(cell)] & self.empty) | bit(cell));
        self.stale_rings = self.stale_rings.map(|stale| stale | self.zone.near[at(cell)]);
    }

    /// Takes a liberty from the other side's chains beside a new stone, and returns the captives.
    #[inline]
    fn press(&mut self, cell: Cell) -> Cells {
        let (own, other) = (self.mover.index(), self.mover.other().index());
        let (mut captured, mut border) = (0, 0);
        for stone in each(self.zone.beside[at(cell)] & self.stones[other]) {
            self.recount(stone);
            if let chain @ Chain { liberties: 0, .. } = self.chain(stone) {
                (captured, border) = (captured | chain.stones, border | chain.border);
            }
        }
        if captured != 0 {
            self.stones[other] &= !captured;
            self.empty |= captured;
            each(captured).for_each(|stone| self.paint(stone, EMPTY));
            each(border & self.stones[own]).for_each(|stone| self.recount(stone));
        }
        captured
    }

    #[inline]
    fn recount(&mut self, stone: Cell) {
        let chain = &mut self.chains[at(self.heads[at(stone)])];
        let (before, liberties) = (chain.liberties, chain.border & self.empty);
        chain.liberties = if chain.is_safe { MANY } else { count(liberties) };
        if before.min(chain.liberties) <= FEW {
            self.disturb(liberties);
        }
    }

    #[inline]
    fn disturb(&mut self, cells: Cells) {
        self.stale = self.stale.map(|stale| stale | cells);
    }
}

/// How many cells there are, up to `MANY`.
#[inline]
pub fn count(cells: Cells) -> u8 {
    (cells.count_ones() as u8).min(MANY)
}
