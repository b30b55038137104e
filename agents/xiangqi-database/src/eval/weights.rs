//! The evaluation's weights, in the middle game and in the ending. They are set by judgement.

use super::phased::{Phased, Phased as P};

/// For being the side to move.
pub static TEMPO: Phased = P(12, 6);

/// By kind: general, advisor, elephant, horse, chariot, cannon, soldier.
#[rustfmt::skip]
pub static MATERIAL: [Phased; 7] = [
    P(0, 0), P(110, 90), P(110, 90), P(400, 450), P(950, 950),
    P(470, 420), P(45, 95),
];

/// By kind, rank from the piece's own side, and distance from the centre file.
#[rustfmt::skip]
pub static PLACEMENT: [&[[Phased; 5]]; 7] = [
    &[
        [P(0, 0), P(-25, -8), P(0, 0), P(0, 0), P(0, 0)],
        [P(-45, -8), P(-70, -16), P(0, 0), P(0, 0), P(0, 0)],
        [P(-90, -16), P(-115, -24), P(0, 0), P(0, 0), P(0, 0)],
    ],
    &[
        [P(0, 0), P(0, 0), P(0, 0), P(0, 0), P(0, 0)],
        [P(12, 10), P(0, 0), P(0, 0), P(0, 0), P(0, 0)],
        [P(0, 0), P(-8, 0), P(0, 0), P(0, 0), P(0, 0)],
    ],
    &[
        [P(0, 0), P(0, 0), P(0, 0), P(0, 0), P(0, 0)],
        [P(0, 0), P(0, 0), P(0, 0), P(0, 0), P(0, 0)],
        [P(18, 12), P(0, 0), P(0, 0), P(0, 0), P(-12, -8)],
        [P(0, 0), P(0, 0), P(0, 0), P(0, 0), P(0, 0)],
        [P(0, 0), P(0, 0), P(-5, 0), P(0, 0), P(0, 0)],
    ],
    &[
        [P(-14, -11), P(-10, -8), P(-10, -8), P(-18, -14), P(-32, -24)],
        [P(-51, -39), P(-2, -2), P(-2, -2), P(-10, -8), P(-24, -18)],
        [P(8, 6), P(12, 9), P(12, 9), P(4, 3), P(-10, -8)],
        [P(12, 9), P(16, 12), P(16, 12), P(8, 6), P(-6, -5)],
        [P(22, 16), P(26, 19), P(26, 19), P(18, 13), P(4, 3)],
        [P(30, 22), P(34, 25), P(34, 25), P(26, 19), P(12, 9)],
        [P(40, 30), P(44, 33), P(44, 33), P(36, 27), P(22, 16)],
        [P(40, 30), P(58, 43), P(52, 39), P(36, 27), P(22, 16)],
        [P(10, 7), P(34, 25), P(64, 48), P(26, 19), P(12, 9)],
        [P(4, 3), P(8, 6), P(8, 6), P(0, 0), P(-14, -11)],
    ],
    &[
        [P(-4, -2), P(2, 1), P(-6, -3), P(-4, -2), P(-18, -9)],
        [P(6, 3), P(12, 6), P(4, 2), P(6, 3), P(-8, -4)],
        [P(6, 3), P(12, 6), P(4, 2), P(6, 3), P(-8, -4)],
        [P(14, 7), P(20, 10), P(12, 6), P(14, 7), P(0, 0)],
        [P(24, 12), P(30, 15), P(22, 11), P(24, 12), P(10, 5)],
        [P(26, 13), P(32, 16), P(24, 12), P(26, 13), P(12, 6)],
        [P(28, 14), P(34, 17), P(26, 13), P(28, 14), P(14, 7)],
        [P(20, 10), P(26, 13), P(18, 9), P(20, 10), P(6, 3)],
        [P(24, 12), P(30, 15), P(22, 11), P(24, 12), P(10, 5)],
        [P(20, 10), P(26, 13), P(18, 9), P(20, 10), P(6, 3)],
    ],
    &[
        [P(22, 8), P(4, 4), P(2, 0), P(0, 0), P(-2, 0)],
        [P(24, 8), P(6, 4), P(4, 0), P(2, 0), P(0, 0)],
        [P(26, 8), P(8, 4), P(6, 0), P(4, 0), P(2, 0)],
        [P(22, 8), P(4, 4), P(2, 0), P(0, 0), P(-2, 0)],
        [P(22, 8), P(4, 4), P(2, 0), P(0, 0), P(-2, 0)],
        [P(22, 0), P(4, 0), P(2, 0), P(0, 0), P(-2, 0)],
        [P(26, 0), P(8, 0), P(6, 0), P(4, 0), P(2, 0)],
        [P(-10, 0), P(-8, 0), P(-2, 0), P(6, 0), P(12, 0)],
        [P(-8, 0), P(-6, 0), P(0, 0), P(8, 0), P(14, 0)],
        [P(-2, 0), P(0, 0), P(6, 0), P(14, 0), P(20, 0)],
    ],
    &[
        [P(0, 0), P(0, 0), P(0, 0), P(0, 0), P(0, 0)],
        [P(0, 0), P(0, 0), P(0, 0), P(0, 0), P(0, 0)],
        [P(0, 0), P(0, 0), P(0, 0), P(0, 0), P(0, 0)],
        [P(25, 0), P(0, 0), P(0, 0), P(0, 0), P(-4, 0)],
        [P(29, 8), P(0, 0), P(16, 8), P(0, 0), P(-2, 8)],
        [P(66, 66), P(66, 66), P(58, 58), P(47, 47), P(39, 39)],
        [P(97, 97), P(97, 97), P(85, 85), P(69, 69), P(57, 57)],
        [P(112, 100), P(112, 100), P(96, 84), P(75, 63), P(59, 47)],
        [P(112, 100), P(112, 100), P(96, 84), P(75, 63), P(59, 47)],
        [P(15, 3), P(15, 3), P(11, -1), P(6, -6), P(2, -10)],
    ],
];

/// By the number of moves.
#[rustfmt::skip]
pub static HORSE_MOBILITY: [Phased; 9] = [
    P(-40, -40), P(-22, -22), P(-8, -8), P(2, 2), P(10, 10),
    P(17, 17), P(23, 23), P(27, 27), P(30, 30),
];

/// By half the number of moves.
#[rustfmt::skip]
pub static CHARIOT_MOBILITY: [Phased; 9] = [
    P(-40, -40), P(-22, -22), P(-10, -10), P(0, 0), P(8, 8),
    P(15, 15), P(21, 21), P(25, 25), P(28, 28),
];

/// By half the number of moves.
#[rustfmt::skip]
pub static CANNON_MOBILITY: [Phased; 9] = [
    P(-14, -7), P(-8, -4), P(-3, -2), P(0, 0), P(2, 1),
    P(4, 2), P(6, 3), P(7, 3), P(8, 4),
];

/// For a chariot and a cannon, on the other general's file and rank, by the pieces between.
#[rustfmt::skip]
pub static FACING_GENERAL: [[[Phased; 4]; 2]; 2] = [
    [
        [P(0, 0), P(20, 10), P(5, 0), P(0, 0)],
        [P(0, 0), P(15, 5), P(5, 0), P(0, 0)],
    ],
    [
        [P(130, 40), P(0, 0), P(30, 10), P(5, 0)],
        [P(45, 10), P(0, 0), P(25, 5), P(0, 0)],
    ],
];

/// For a general with none of its own pieces ahead of it.
pub static OPEN_GENERAL: Phased = P(-10, 10);

/// By the strength gathered around the other palace.
#[rustfmt::skip]
pub static SIEGE: [Phased; 10] = [
    P(0, 0), P(0, 0), P(2, 1), P(8, 4), P(20, 10),
    P(36, 18), P(56, 28), P(80, 40), P(105, 52), P(130, 65),
];

/// For having both advisors, and both elephants.
pub static GUARD_PAIRS: [Phased; 2] = [P(20, 15), P(20, 15)];

/// For each unit of that strength and each advisor, or elephant, that the other side lacks.
pub static SIEGE_PER_MISSING_GUARD: [Phased; 2] = [P(8, 4), P(4, 2)];

/// For each advisor, or elephant, that the other side lacks: by horse, chariot, cannon, soldier.
#[rustfmt::skip]
pub static PER_MISSING_GUARD: [[Phased; 4]; 2] = [
    [P(6, 10), P(12, 10), P(0, -5), P(0, 4)],
    [P(0, 4), P(0, 4), P(12, 10), P(0, 2)],
];
