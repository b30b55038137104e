//! Bitboards: bit `8 * row + column`, with `a1` as bit 0.

/// Columns `b` to `g`. A line that moves sideways can only flip discs there, so it never wraps.
const INNER: u64 = 0x7e7e_7e7e_7e7e_7e7e;

/// Each axis's step, and where a disc can be flipped along it.
const AXES: [(u32, u64); 4] = [(1, INNER), (7, INNER), (8, u64::MAX), (9, INNER)];

/// The unbroken runs of `through` that start next to `from`, upwards and downwards.
#[inline(always)]
fn runs(from: u64, through: u64, step: u32) -> (u64, u64) {
    let (mut up, mut down) = (through & from << step, through & from >> step);
    up |= through & up << step;
    down |= through & down >> step;
    let (pairs_up, pairs_down) = (through & through << step, through & through >> step);
    for _ in 0..2 {
        up |= pairs_up & up << (2 * step);
        down |= pairs_down & down >> (2 * step);
    }
    (up, down)
}

/// The empty cells from which `own` flips a disc.
#[inline]
pub fn placements(own: u64, other: u64) -> u64 {
    let mut ends = 0;
    for (step, inner) in AXES {
        let (up, down) = runs(own, other & inner, step);
        ends |= up << step | down >> step;
    }
    ends & !(own | other)
}

/// The discs that `own` flips by placing `disc`.
#[inline]
pub fn flips(own: u64, other: u64, disc: u64) -> u64 {
    let mut flipped = 0;
    for (step, inner) in AXES {
        let (up, down) = runs(disc, other & inner, step);
        flipped |= if up << step & own == 0 { 0 } else { up };
        flipped |= if down >> step & own == 0 { 0 } else { down };
    }
    flipped
}
