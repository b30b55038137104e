//! How plausible a move looks before anything is learned, as odds against a plain one.

use std::sync::LazyLock;

use super::field::{EDGE, EMPTY, Field, Prospect, Ring, at};
use super::zone::{Cell, Cells, bit, each};

/// The largest chain that is worth giving up to leave a dead eye shape.
const LARGEST_SACRIFICE: u8 = 6;
const OWN: u8 = 0;
const OTHER: u8 = 1;

static SHAPES: LazyLock<Vec<f32>> = LazyLock::new(|| (0..=Ring::MAX).map(shape_odds).collect());

/// Zero for a move that is illegal, fills an eye or throws a large chain away.
#[inline]
pub fn odds(ring: Ring, prospect: &Prospect) -> f32 {
    let &Prospect { liberties, size, captives, weakest: [own, other], .. } = prospect;
    let shape = SHAPES[usize::from(ring)];
    match (liberties, captives) {
        (0, _) => 0.0,
        (1, 0) if size > LARGEST_SACRIFICE => 0.0,
        (1, 0) if size > 1 => 0.03 * shape.min(1.0),
        // A throw-in, and a capture that is taken back.
        (1, 0) if other == 2 => 0.4,
        (1, 0) => 0.1,
        (1, 1) if size > 1 => 0.5,
        (_, 1..) => f32::from(captives.min(4)) * if own == 1 { 30.0 } else { 9.0 },
        // Ways out of atari.
        (2, _) if own == 1 => 3.0,
        _ if own == 1 => 9.0 * f32::from(size.min(5) - 1).max(1.0),
        _ => {
            let pressure = match other {
                2 => 2.5,
                3 => 1.5,
                _ => 1.0,
            };
            let relief = match own {
                2 | 3 if liberties > own => 2.0,
                2 | 3 if liberties < own => 0.4,
                _ if liberties == 2 => 0.6,
                _ => 1.0,
            };
            shape * pressure * relief
        }
    }
}

/// Cuts and connections come first, then hanes and extensions. Empty triangles come last.
fn shape_odds(ring: Ring) -> f32 {
    let side = |way: usize| (ring >> (2 * (way % 4)) & 3) as u8;
    let corner_after = |way: usize| (ring >> (8 + 2 * (way % 4)) & 3) as u8;
    let any_way = |test: &dyn Fn(usize) -> bool| (0..4).any(test);
    let is_on_edge = any_way(&|way| side(way) == EDGE);
    if !any_way(&|way| matches!(side(way), OTHER | EMPTY)) {
        let spoilers = (0..4).filter(|&way| corner_after(way) == OTHER).count();
        return if spoilers + usize::from(is_on_edge) >= 2 { 0.3 } else { 0.0 };
    }
    let bend = |stones, corner| {
        any_way(&|way| [side(way), side(way + 1), corner_after(way)] == [stones, stones, corner])
    };
    let gap = |stones, peep| {
        any_way(&|way| {
            [side(way), side(way + 2)] == [stones; 2]
                && [side(way + 1), side(way + 3)].contains(&peep)
        })
    };
    let hane = any_way(&|way| {
        side(way) == OTHER && [corner_after(way), corner_after(way + 3)].contains(&OWN)
    });
    let extension = any_way(&|way| {
        side(way) == OWN && [corner_after(way), corner_after(way + 3)].contains(&OTHER)
    });
    let touches_foe = (0..4).any(|way| side(way) == OTHER || corner_after(way) == OTHER);
    let odds = if bend(OWN, OTHER) || bend(OTHER, OWN) || gap(OWN, OTHER) || gap(OTHER, OWN) {
        5.0
    } else if hane {
        3.0
    } else if (bend(OWN, EMPTY) || bend(OWN, OWN)) && !any_way(&|way| side(way) == OTHER) {
        0.25
    } else if extension {
        2.0
    } else if touches_foe {
        1.0
    } else {
        0.7
    };
    if is_on_edge && odds < 3.0 { 0.5 * odds } else { odds }
}

/// The answers that the last move calls for, each set with its odds.
#[inline]
pub fn answers(field: &Field) -> [(Cells, f32); 2] {
    let Some(last) = field.last else { return [(0, 1.0); 2] };
    [(counterattacks(field, last), 6.0), (vital_points(field, last), 30.0)]
}

/// For the chains that the last move left short of liberties: their liberties if they are few, and
/// those of the chains beside them that have no more.
#[inline]
fn counterattacks(field: &Field, last: Cell) -> Cells {
    let [own, other] = [field.mover, field.mover.other()].map(|seat| field.stones[seat.index()]);
    let mut points = 0;
    for stone in each(field.zone.beside[at(last)] & own) {
        let chain = field.chain(stone);
        let mut foes = if chain.liberties <= 3 { chain.border & other } else { 0 };
        points |= if chain.liberties <= 2 { chain.border } else { 0 };
        while let Some(foe) = each(foes).next().map(|stone| field.chain(stone)) {
            points |= if foe.liberties <= chain.liberties { foe.border } else { 0 };
            foes &= !foe.stones;
        }
    }
    let chain = field.chain(last);
    (points | if chain.liberties <= 2 { chain.border } else { 0 }) & field.empty
}

/// The centres of the small eye spaces that the last move closed, which decide between one eye and two.
#[inline]
fn vital_points(field: &Field, last: Cell) -> Cells {
    let (beside, own) = (&field.zone.beside, field.stones[field.mover.index()]);
    let vital_point = |seed: Cell| {
        let (mut space, mut pending) = (0, bit(seed));
        let (mut size, mut centre, mut most, mut is_tied) = (0, seed, 0, false);
        while let Some(cell) = each(pending).next() {
            size += 1;
            if size > 6 || beside[at(cell)] & own != 0 || field.zone.openings[at(cell)] > 0 {
                return 0;
            }
            let joints = beside[at(cell)] & field.empty;
            space |= bit(cell);
            pending = (pending | joints) & !space;
            let degree = each(joints).count();
            is_tied = degree == most || (is_tied && degree < most);
            if degree > most {
                (centre, most) = (cell, degree);
            }
        }
        if size >= 3 && !is_tied { bit(centre) } else { 0 }
    };
    each(beside[at(last)] & field.empty).map(vital_point).fold(0, |all, point| all | point)
}
