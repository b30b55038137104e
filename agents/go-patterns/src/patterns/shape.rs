//! What a pattern says of the points around its origin.

use std::ops::{Add, Sub};

use arena_games::Seat;
use arena_games::go::{Board, Points};

/// Steps east and north from an origin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Offset {
    pub x: i8,
    pub y: i8,
}

impl Offset {
    pub const ORIGIN: Offset = Offset::new(0, 0);
    /// West, east, south and north.
    pub const SIDES: [Offset; 4] =
        [Offset::new(-1, 0), Offset::new(1, 0), Offset::new(0, -1), Offset::new(0, 1)];

    pub const fn new(x: i8, y: i8) -> Self {
        Self { x, y }
    }

    /// A point of a board, from its lower left corner.
    pub fn of_index<const W: usize>(index: usize) -> Self {
        let (column, row) = Points::<W>::place(index);
        Self::new(column as i8, row as i8)
    }

    /// The reverse of [`Offset::of_index`]. The point may still be off the board.
    #[inline]
    pub fn index<const W: usize>(self) -> Option<usize> {
        let (column, row) = (usize::try_from(self.x).ok()?, usize::try_from(self.y).ok()?);
        (column < Points::<W>::STRIDE).then_some(Points::<W>::index(column, row))
    }

    /// One step the same way.
    #[inline]
    pub fn direction(self) -> Self {
        Self::new(self.x.signum(), self.y.signum())
    }

    /// The part of this offset that lies along one of [`Offset::SIDES`].
    pub fn along(self, side: Offset) -> Self {
        Self::new(self.x * side.x.abs(), self.y * side.y.abs())
    }

    fn squared_length(self) -> i32 {
        i32::from(self.x).pow(2) + i32::from(self.y).pow(2)
    }
}

impl Add for Offset {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Offset {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

/// One of the eight ways to turn and mirror the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(u8);

impl Symmetry {
    pub const IDENTITY: Symmetry = Symmetry(0);

    pub fn all() -> impl Iterator<Item = Symmetry> + Clone {
        (0..8).map(Symmetry)
    }

    #[inline]
    pub fn apply(self, Offset { x, y }: Offset) -> Offset {
        let (x, y) = if self.0 & 4 == 0 { (x, y) } else { (y, x) };
        Offset::new(if self.0 & 1 == 0 { x } else { -x }, if self.0 & 2 == 0 { y } else { -y })
    }
}

/// Stones are told from the mover's side, so one shape serves both colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Cell {
    Empty,
    Own,
    Other,
    /// The anchor: the first point beyond the board in the origin's row or column.
    Edge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fact {
    pub offset: Offset,
    pub cell: Cell,
}

/// Something that a shape can be laid over: a place on a board, or another shape.
pub trait Surroundings {
    /// `None` where nothing is known.
    fn at(&self, offset: Offset) -> Option<Cell>;

    #[inline]
    fn shows(&self, fact: Fact, symmetry: Symmetry) -> bool {
        self.at(symmetry.apply(fact.offset)) == Some(fact.cell)
    }
}

/// A view and its anchor as facts, the nearest first.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape(Vec<Fact>);

fn nearness(offset: Offset) -> (i32, Offset) {
    (offset.squared_length(), offset)
}

impl Shape {
    /// No two facts may share an offset.
    pub fn new(facts: impl IntoIterator<Item = Fact>) -> Self {
        let mut facts: Vec<Fact> = facts.into_iter().collect();
        facts.sort_unstable_by_key(|fact| nearness(fact.offset));
        Self(facts)
    }

    pub fn facts(&self) -> &[Fact] {
        &self.0
    }

    pub fn offsets_of(&self, cell: Cell) -> impl Iterator<Item = Offset> {
        self.0.iter().filter(move |fact| fact.cell == cell).map(|fact| fact.offset)
    }

    /// The symmetries under which all of this shape is seen in `surroundings`.
    pub fn fits(&self, surroundings: &impl Surroundings) -> impl Iterator<Item = Symmetry> {
        Symmetry::all().filter(|&way| self.0.iter().all(|&fact| surroundings.shows(fact, way)))
    }

    /// The same view with another of its points as the origin.
    pub fn seen_from(&self, origin: Offset) -> Shape {
        Shape::new(self.0.iter().map(|&Fact { offset, cell }| match cell {
            Cell::Edge => Fact { offset: (offset - origin).along(offset.direction()), cell },
            _ => Fact { offset: offset - origin, cell },
        }))
    }

    /// A bit for each fact within two steps. One shape fits another only if its bits are a subset.
    pub fn glance(&self, symmetry: Symmetry) -> u128 {
        let near = self.0.iter().take_while(|fact| fact.offset.squared_length() <= 8);
        near.fold(0, |bits, fact| {
            let Offset { x, y } = symmetry.apply(fact.offset);
            bits | 1 << (4 * (5 * (y + 2) + x + 2) + fact.cell as i8)
        })
    }
}

impl Surroundings for Shape {
    fn at(&self, offset: Offset) -> Option<Cell> {
        let found = self.0.binary_search_by_key(&nearness(offset), |fact| nearness(fact.offset));
        found.ok().map(|at| self.0[at].cell)
    }
}

/// A point of a board, seen by the side to move. The board may be a window on a larger one.
pub struct Spot<'a, const W: usize> {
    pub board: &'a Board<W>,
    pub mover: Seat,
    pub origin: Offset,
    /// Where the window's lower left corner is on the whole board.
    pub corner: Offset,
    pub size: usize,
}

impl<const W: usize> Surroundings for Spot<'_, W> {
    #[inline]
    fn at(&self, offset: Offset) -> Option<Cell> {
        let point = self.origin + offset;
        if let Some(index) = point.index::<W>() {
            if self.board.empty().contains(index) {
                return Some(Cell::Empty);
            }
            if let Some(owner) = self.board.owner(index) {
                return Some(if owner == self.mover { Cell::Own } else { Cell::Other });
            }
        }
        let Offset { x, y } = self.corner + point;
        let just_beyond = |line: i8| line == -1 || line == self.size as i8;
        ((offset.y == 0 && just_beyond(x)) || (offset.x == 0 && just_beyond(y)))
            .then_some(Cell::Edge)
    }
}
