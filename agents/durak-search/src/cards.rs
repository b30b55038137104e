//! Sets of cards and moves as bare bits, in the codes of the game's view.

use arena_sdk::Rng;

/// Bit `4 * rank + suit` is a card. A set of moves has two more bits, `TAKE` and `DONE`.
pub type Set = u64;

pub const CARDS: usize = 36;
pub const TAKE: u8 = 36;
pub const DONE: u8 = 37;
pub const ALL: Set = (1 << CARDS) - 1;
const CLUBS: Set = 0x1_1111_1111;

pub fn bit(code: u8) -> Set {
    1 << code
}

/// From the lowest code up.
pub fn each(mut set: Set) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as u8)?;
        set &= set - 1;
        Some(lowest)
    })
}

pub fn suit_of(card: u8) -> Set {
    CLUBS << (card % 4)
}

pub fn higher_in_suit(card: u8) -> Set {
    ALL & (CLUBS << 4 << card)
}

/// Every card that shares a rank with one of `set`.
pub fn same_ranks(set: Set) -> Set {
    let pairs = set | set >> 1;
    ((pairs | pairs >> 2) & CLUBS) * 0b1111
}

/// The cards that `set` can beat by following suit.
pub fn covered_by(set: Set) -> Set {
    [4, 8, 16].into_iter().fold(set >> 4, |lower, step| lower | lower >> step)
}

/// How many cards of each rank `set` has, in four bits a rank.
pub fn rank_counts(set: Set) -> u64 {
    let pairs = set - (set >> 1 & (CLUBS * 0b0101));
    (pairs & (CLUBS * 0b0011)) + (pairs >> 2 & (CLUBS * 0b0011))
}

/// `count` cards of `set`, drawn uniformly.
pub fn draw(set: Set, count: u32, rng: &mut Rng) -> Set {
    let size = set.count_ones();
    let mut left = set;
    for drawn in 0..count {
        let skipped = rng.below((size - drawn) as usize);
        let rest = (0..skipped).fold(left, |rest, _| rest & (rest - 1));
        left ^= rest & rest.wrapping_neg();
    }
    set ^ left
}
