//! What can be said of a move: a view of the points around it, or a few facts as digits.

use std::sync::LazyLock;

use crate::patterns::{Offset, Symmetry};

/// The points of a view, nearest first, so that a narrow view is the start of a wide one.
#[rustfmt::skip]
pub const CELLS: [(i8, i8); 28] = [
    (0, 1), (1, 0), (0, -1), (-1, 0),
    (1, 1), (1, -1), (-1, -1), (-1, 1),
    (0, 2), (2, 0), (0, -2), (-2, 0),
    (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2),
    (2, 2), (2, -2), (-2, -2), (-2, 2),
    (0, 3), (3, 0), (0, -3), (-3, 0),
];
/// Stands for the last move's cell in a `Shape` that does not hold it.
pub const OUT_OF_VIEW: usize = 8;

/// The features that are not wide views are numbered below this.
pub const NARROW_FEATURES: usize = 1 << 21;

/// The manual says what each digit means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Kind {
    Chain,
    Sacrifice,
    Veto,
    Fight,
    Place,
    Ladder,
    Distance,
    Lines,
    Owner,
    /// The 3x3 view, with the last move.
    Shape,
    /// The 3x3 view, with the liberties of the chains that the move touches.
    Liberties,
    View12,
    View20,
    View28,
}

impl Kind {
    #[rustfmt::skip]
    pub const ALL: [Kind; 14] = [
        Kind::Chain, Kind::Sacrifice, Kind::Veto, Kind::Fight, Kind::Place, Kind::Ladder,
        Kind::Distance, Kind::Lines, Kind::Owner, Kind::Shape, Kind::Liberties,
        Kind::View12, Kind::View20, Kind::View28,
    ];
    pub const WIDE: [Kind; 3] = [Kind::View12, Kind::View20, Kind::View28];

    /// The number of its first feature. Every kind of facts has fewer than 1,024 codes.
    #[inline]
    const fn first(self) -> u64 {
        match self {
            Kind::Liberties => ((Kind::Shape as u64) << 10) + (9 << 16),
            Kind::View12 => 1 << 32,
            Kind::View20 => 1 << 56,
            Kind::View28 => 2 << 56,
            _ => (self as u64) << 10,
        }
    }

    /// How many values each digit has. A view has no digits.
    #[inline]
    pub const fn radices(self) -> &'static [usize] {
        match self {
            Kind::Chain => &[4, 2, 4, 5, 2],
            Kind::Sacrifice | Kind::Veto => &[7, 2, 2, 2, 3],
            Kind::Fight => &[4, 3, 3, 4, 2, 2],
            Kind::Place => &[3, 3, 2, 3],
            Kind::Ladder => &[3, 2],
            Kind::Distance => &[10, 7],
            Kind::Lines => &[5, 5, 4],
            Kind::Owner => &[7, 4, 4],
            _ => &[],
        }
    }

    /// How many of [`CELLS`] are in view.
    #[inline]
    pub const fn cells(self) -> usize {
        match self {
            Kind::Shape | Kind::Liberties => 8,
            Kind::View12 => 12,
            Kind::View20 => 20,
            Kind::View28 => 28,
            _ => 0,
        }
    }

    /// The first bit of a cell in a code, and its number of bits.
    #[inline]
    pub const fn bits(self, cell: usize) -> (usize, usize) {
        match self {
            Kind::Liberties if cell < 4 => (3 * cell, 3),
            Kind::Liberties => (4 + 2 * cell, 2),
            _ => (2 * cell, 2),
        }
    }
}

/// A cell of two bits is 0 if empty, 1 off the board, 2 for the mover's stone and 3 for the other
/// side's. In three bits, the upper two are a stone's liberties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Feature(u64);

impl Feature {
    #[inline]
    pub fn new(kind: Kind, code: u64) -> Self {
        Self(kind.first() + code)
    }

    #[inline]
    pub fn number(self) -> usize {
        self.0 as usize
    }

    pub fn kind(self) -> Kind {
        Kind::ALL[Kind::ALL.partition_point(|kind| kind.first() <= self.0) - 1]
    }

    pub fn code(self) -> u64 {
        self.0 - self.kind().first()
    }

    #[inline]
    pub fn facts<const N: usize>(kind: Kind, digits: [usize; N]) -> Self {
        Self::from_digits(kind, &digits)
    }

    #[inline]
    pub fn from_digits(kind: Kind, digits: &[usize]) -> Self {
        let places = digits.iter().zip(kind.radices());
        debug_assert!(places.clone().all(|(digit, radix)| digit < radix));
        Self::new(kind, places.fold(0, |code, (digit, radix)| code * radix + digit) as u64)
    }

    #[inline]
    pub fn shape(cells: u64, last: usize) -> Self {
        Self::new(Kind::Shape, cells | (last as u64) << 16)
    }

    pub fn digits(self) -> Vec<usize> {
        let mut code = self.code() as usize;
        let mut digits = self.kind().radices().to_vec();
        for digit in digits.iter_mut().rev() {
            (code, *digit) = (code / *digit, code % *digit);
        }
        digits
    }

    /// The value of each cell in view.
    pub fn cells(self) -> impl Iterator<Item = u64> + Clone {
        let (kind, code) = (self.kind(), self.code());
        (0..kind.cells())
            .map(move |cell| kind.bits(cell))
            .map(move |(first, count)| code >> first & ((1 << count) - 1))
    }

    /// The cell of the last move, if the view shows one.
    #[inline]
    pub fn last(self) -> Option<usize> {
        let last = (self.code() >> 16) as usize;
        (self.kind() == Kind::Shape && last != OUT_OF_VIEW).then_some(last)
    }

    /// The feature turned and mirrored in every way. All of them share one weight.
    pub fn images(self) -> [Self; 8] {
        static MOVED: LazyLock<Vec<[usize; 28]>> = LazyLock::new(|| {
            let moved = |way: Symmetry, (x, y)| {
                let Offset { x, y } = way.apply(Offset::new(x, y));
                CELLS.iter().position(|&cell| cell == (x, y)).expect("views are symmetric")
            };
            Symmetry::all().map(|way| CELLS.map(|cell| moved(way, cell))).collect()
        });
        let kind = self.kind();
        if kind.cells() == 0 {
            return [self; 8];
        }
        let (ways, cells, last) = (MOVED.as_slice(), self.cells(), self.last());
        std::array::from_fn(|way| {
            let moved = &ways[way];
            let code =
                cells.clone().zip(moved).map(|(value, &cell)| value << kind.bits(cell).0).sum();
            match kind {
                Kind::Shape => Self::shape(code, last.map_or(OUT_OF_VIEW, |last| moved[last])),
                _ => Self::new(kind, code),
            }
        })
    }

    pub fn canonical(self) -> Self {
        self.images().into_iter().fold(self, Self::min)
    }
}
