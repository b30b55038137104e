//! Where pieces can go on an empty board, as tables that are built at compile time.

use super::moves::LONGEST_SLIDE;
use super::{Kind, Move, Piece, Square, SquareSet};
use crate::Seat;

type Offset = (i32, i32);

const STRAIGHT: [Offset; 4] = [(0, -1), (-1, 0), (1, 0), (0, 1)];
const DIAGONAL: [Offset; 4] = [(-1, -1), (1, -1), (-1, 1), (1, 1)];
const ELEPHANT: [Offset; 4] = [(-2, -2), (2, -2), (-2, 2), (2, 2)];
const HORSE: [Offset; 8] = [(-1, -2), (1, -2), (-2, -1), (2, -1), (-2, 1), (2, 1), (-1, 2), (1, 2)];

/// `std::array::from_fn` for constants.
macro_rules! table {
    ($len:expr, |$index:ident| $entry:expr) => {{
        let mut $index = 0;
        let mut table = [$entry; $len];
        while $index + 1 < $len {
            $index += 1;
            table[$index] = $entry;
        }
        table
    }};
}

/// A move of fixed length, with the point that can block it: a horse's leg or an elephant's eye.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub mv: Move,
    pub via: Square,
}

/// The moves from one point in one direction, nearest first and padded with moves off the board.
#[derive(Clone, Copy)]
pub(super) struct Ray {
    pub moves: [Move; LONGEST_SLIDE + 2],
    /// Which of a board's lines it runs along. Each file and rank is kept in both directions.
    pub line: u8,
    /// The place of its origin on that line.
    pub place: u8,
}

/// What lies around one point.
#[derive(Clone, Copy)]
pub(super) struct Surroundings {
    /// Its file and rank.
    pub lines: SquareSet,
    /// The points before it, in their order.
    pub earlier: SquareSet,
    pub straight: SquareSet,
    pub diagonal: SquareSet,
    pub horse: SquareSet,
    pub elephant: SquareSet,
    /// From where each seat's soldiers reach it.
    pub soldiers: [SquareSet; 2],
}

pub(super) const LINE_COUNT: usize = 40;

/// Each line's occupied points as bits, with everything past its end occupied.
pub(super) const EMPTY_LINES: [u16; LINE_COUNT] =
    table!(LINE_COUNT, |line| u16::MAX << if STRAIGHT[line / 10].0 == 0 { 10 } else { 9 });

pub(super) static RAYS: [[Ray; 4]; 90] = table!(90, |at| table!(4, |way| ray(at, way)));
pub(super) static AROUND: [Surroundings; 90] = table!(90, |at| surroundings(at));

pub(super) static GENERAL_STEPS: [[Step; 4]; 90] = steps(Kind::General, STRAIGHT);
pub(super) static ADVISOR_STEPS: [[Step; 4]; 90] = steps(Kind::Advisor, DIAGONAL);
pub(super) static ELEPHANT_STEPS: [[Step; 4]; 90] = steps(Kind::Elephant, ELEPHANT);
pub(super) static HORSE_STEPS: [[Step; 8]; 90] = steps(Kind::Horse, HORSE);
pub(super) static SOLDIER_STEPS: [[[Step; 3]; 90]; 2] =
    table!(2, |seat| table!(90, |at| soldier_steps(at, Seat::from_index(seat))));

/// The points strictly between two that share a file or rank. For others it means nothing.
///
/// ```
/// use arena_games::xiangqi::{Move, between};
///
/// let mv: Move = "a0a3".parse()?;
/// let passed: Vec<String> = between(mv.from(), mv.to()).map(|square| square.to_string()).collect();
/// assert_eq!(passed, ["a1", "a2"]);
/// # Ok::<(), arena_games::RuleError>(())
/// ```
#[inline]
pub fn between(one: Square, other: Square) -> SquareSet {
    let (one, other) = (&AROUND[one.index()], &AROUND[other.index()]);
    one.lines & other.lines & (one.earlier ^ other.earlier)
}

/// The point that blocks a horse's leap to `target`.
#[inline]
pub(super) fn horse_leg(horse: Square, target: Square) -> SquareSet {
    AROUND[horse.index()].straight & AROUND[target.index()].diagonal
}

const fn shifted(at: usize, (files, ranks): Offset) -> Square {
    let from = Square(at as u8);
    match Square::new(from.file() + files, from.rank() + ranks) {
        Some(to) => to,
        None => Square::OFF,
    }
}

const fn ray(at: usize, way: usize) -> Ray {
    let (from, (files, ranks)) = (Square(at as u8), STRAIGHT[way]);
    let seen = from.seen_by(if files + ranks > 0 { Seat::First } else { Seat::Second });
    let (line, place) =
        if files == 0 { (from.file(), seen.rank()) } else { (from.rank(), seen.file()) };
    let moves = table!(LONGEST_SLIDE + 2, |passed| {
        let distance = passed as i32 + 1;
        Move::new(from, shifted(at, (files * distance, ranks * distance)))
    });
    Ray { moves, line: (way * 10) as u8 + line as u8, place: place as u8 }
}

const fn step(piece: Piece, at: usize, offset: Offset) -> Step {
    let to = shifted(at, offset);
    let allowed = to.index() < Square::COUNT && piece.can_stand_on(to);
    Step {
        mv: Move::new(Square(at as u8), if allowed { to } else { Square::OFF }),
        via: shifted(at, (offset.0 / 2, offset.1 / 2)),
    }
}

/// One table serves both seats, because a piece that is confined never leaves its own half.
const fn steps<const N: usize>(kind: Kind, offsets: [Offset; N]) -> [[Step; N]; 90] {
    table!(90, |at| {
        let piece = Piece { seat: Seat::from_index(at / 45), kind };
        table!(N, |way| step(piece, at, offsets[way]))
    })
}

/// Before the river the points beside a soldier are ones that it cannot stand on.
const fn soldier_steps(at: usize, seat: Seat) -> [Step; 3] {
    let offsets = [(0, forward(seat)), (-1, 0), (1, 0)];
    table!(3, |way| step(Piece { seat, kind: Kind::Soldier }, at, offsets[way]))
}

const fn forward(seat: Seat) -> i32 {
    1 - 2 * seat.index() as i32
}

const fn reached(at: usize, mut offsets: &[Offset]) -> SquareSet {
    let mut set = 0;
    while let [offset, rest @ ..] = offsets {
        set |= SquareSet::of(shifted(at, *offset)).0;
        offsets = rest;
    }
    SquareSet(set)
}

const fn surroundings(at: usize) -> Surroundings {
    let (mut lines, mut distance) = (0, 1);
    while distance < 10 {
        lines |= reached(at, &[(distance, 0), (-distance, 0), (0, distance), (0, -distance)]).0;
        distance += 1;
    }
    let soldiers = table!(2, |index| {
        let seat = Seat::from_index(index);
        let sources = [(0, -forward(seat)), (-1, 0), (1, 0)];
        let count = if Square(at as u8).is_across_river(seat) { 3 } else { 1 };
        reached(at, sources.split_at(count).0)
    });
    Surroundings {
        lines: SquareSet(lines),
        earlier: SquareSet((1 << at) - 1),
        straight: reached(at, &STRAIGHT),
        diagonal: reached(at, &DIAGONAL),
        horse: reached(at, &HORSE),
        elephant: reached(at, &ELEPHANT),
        soldiers,
    }
}
