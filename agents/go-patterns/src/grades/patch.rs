//! The five by five points around a move, as bits.

use std::fmt;

use arena_games::go::Points;

use crate::patterns::Growth;

/// Some of a patch's points, row by row from the south-west.
pub type Mask = u32;

const WHOLE: Mask = (1 << 25) - 1;
const CENTRE: u32 = 12;
const WEST: Mask = 0b00001_00001_00001_00001_00001;
const EAST: Mask = WEST << 4;
/// By a point's three bits: out of view, the mover's stone, the other side's, off the board,
/// empty, and each side's safe stone.
const LETTERS: &str = "_xo#.XO";

/// One bit of each point's state in each mask.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Patch(pub [Mask; 3]);

impl Patch {
    /// `planes` are the mover's stones, the other side's, and the points that are empty or safe.
    #[inline]
    pub fn around<const W: usize>(index: usize, planes: &[Points<W>; 3]) -> Self {
        let [own, other, empty_or_safe] =
            [cut(&planes[0], index), cut(&planes[1], index), cut(&planes[2], index)];
        let off_board = WHOLE & !(own | other | empty_or_safe);
        Self([own | off_board, other | off_board, empty_or_safe])
    }

    #[inline]
    pub fn within(self, view: Mask) -> Self {
        Self(self.0.map(|bits| bits & view))
    }

    /// The views that `growth` takes of this patch, the narrowest first.
    #[inline]
    pub fn widening(self, growth: Growth) -> impl Iterator<Item = Self> {
        let cross = step(1 << CENTRE);
        let views = match growth {
            Growth::Outer => [cross, step(cross), step(step(cross))],
            Growth::Square => [cross | (sideways(cross) & upright(cross)), WHOLE, 0],
            Growth::Diamond => [step(cross), WHOLE, 0],
            Growth::Rays => [self.rays(), step(self.rays()), 0],
        };
        views.into_iter().take_while(|&view| view != 0).map(move |view| self.within(view))
    }

    /// The patch under each of the eight symmetries.
    pub fn images(self) -> [Self; 8] {
        let mut image = self;
        std::array::from_fn(|turn| {
            image = Self(image.0.map(if turn % 2 == 0 { mirrored } else { transposed }));
            image
        })
    }

    /// Reads what `Display` writes.
    pub fn parse(text: &str) -> Option<Self> {
        let rows = text.as_bytes().rsplit(|&letter| letter == b'/');
        if text.len() != 29 || rows.clone().any(|row| row.len() != 5) {
            return None;
        }
        rows.flatten().enumerate().try_fold(Self::default(), |patch, (point, letter)| {
            let state = LETTERS.bytes().position(|known| known == *letter)? as Mask;
            Some(Self([0, 1, 2].map(|bit| patch.0[bit] | (state >> bit & 1) << point)))
        })
    }

    fn rays(self) -> Mask {
        let [own, other, empty_or_safe] = self.0;
        let empty = empty_or_safe & !own & !other;
        let ray = |step: i32| {
            let [near, far] = [1, 2].map(|steps| 1 << CENTRE.wrapping_add_signed(steps * step));
            if empty & near == 0 { near } else { near | far }
        };
        (1 << CENTRE) + [1, 4, 5, 6, -1, -4, -5, -6].into_iter().map(ray).sum::<Mask>()
    }
}

/// The rows from north to south, with `/` between them.
impl fmt::Display for Patch {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let letter = |point: usize| {
            let state = (0..3).map(|bit| (self.0[bit] as usize >> point & 1) << bit).sum::<usize>();
            char::from(LETTERS.as_bytes()[state])
        };
        let row = |row: usize| (5 * row..5 * row + 5).map(letter).collect::<String>();
        out.write_str(&[4, 3, 2, 1, 0].map(row).join("/"))
    }
}

fn mirrored(view: Mask) -> Mask {
    (0..5).map(|column| (view >> column & WEST) << (4 - column)).sum()
}

/// Each diagonal changes places with the one as far on the other side of the longest.
fn transposed(view: Mask) -> Mask {
    const LONGEST: Mask = 0b10000_01000_00100_00010_00001;
    (1..5).fold(view & LONGEST, |image, away| {
        let above = LONGEST << (5 * away) & WHOLE;
        image | (view & above) >> (4 * away) | (view << (4 * away) & above)
    })
}

#[inline]
fn sideways(view: Mask) -> Mask {
    (view & !EAST) << 1 | (view & !WEST) >> 1
}

#[inline]
fn upright(view: Mask) -> Mask {
    (view << 5 | view >> 5) & WHOLE
}

#[inline]
fn step(view: Mask) -> Mask {
    view | sideways(view) | upright(view)
}

/// Those of `points` that are in the patch around `index`.
#[inline]
fn cut<const W: usize>(points: &Points<W>, index: usize) -> Mask {
    let (words, stride) = (points.words(), Points::<W>::STRIDE);
    // The patch may start before the first word, so one empty word is counted in front.
    let word = |at: usize| u128::from(words.get(at.wrapping_sub(1)).copied().unwrap_or(0));
    let start = 64 + index - 2 * stride - 2;
    let (at, shift) = (start / 64, start % 64);
    let bits = word(at) >> shift | (word(at + 1) | word(at + 2) << 64) << (64 - shift);
    let patch: Mask = (0..5).map(|row| ((bits >> (row * stride)) as Mask & 31) << (5 * row)).sum();
    // Two steps from the first or last column lead into another row.
    match index % stride {
        0 => patch & !WEST,
        column if column == stride - 2 => patch & !EAST,
        _ => patch,
    }
}
