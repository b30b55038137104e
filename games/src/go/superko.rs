//! Positional superko: no move may bring back an earlier arrangement of stones.

use arrayvec::ArrayVec;

use super::{Board, MAX_SIZE, Points};
use crate::Seat;

/// A game's moves and its starting position.
const MAX_POSITIONS: usize = 4 * MAX_SIZE * MAX_SIZE + 1;
const CENSUSES: u64 = 1 << 12;

/// A board's hash is the sum of its stones' keys. Its low bits, the *census*, depend only on how
/// many stones each side has, so one look rules out a repetition for all moves that capture nothing.
static KEYS: [[u64; 384]; 2] = {
    let mut keys = [[0; 384]; 2];
    let mut index = 0;
    while index < 2 * 384 {
        let random = scramble((index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        keys[index % 2][index / 2] = random & !(CENSUSES - 1) | CENSUS_WEIGHTS[index % 2];
        index += 1;
    }
    keys
};
const CENSUS_WEIGHTS: [u64; 2] = [1, 67];

/// Spreads every bit of `value` over all bits of the result (SplitMix64's last step).
#[inline]
pub const fn scramble(value: u64) -> u64 {
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

#[inline]
fn hash_of<const W: usize>(seat: Seat, stones: Points<W>) -> u64 {
    stones.iter().fold(0, |sum, index| sum.wrapping_add(KEYS[seat.index()][index]))
}

/// Every position of a game so far.
#[derive(Clone, Debug)]
pub(super) struct History<const W: usize> {
    hash: u64,
    /// A stone can complete an earlier position only where its colour has been captured.
    lost: [Points<W>; 2],
    censuses: [u64; CENSUSES as usize / 64],
    hashes: ArrayVec<u64, MAX_POSITIONS>,
}

impl<const W: usize> History<W> {
    pub fn new(board: &Board<W>) -> Self {
        let [black, white] = Seat::BOTH.map(|seat| hash_of(seat, board.stones(seat)));
        let mut history =
            Self { hash: 0, lost: [Points::NONE; 2], censuses: [0; _], hashes: ArrayVec::new() };
        history.push(black.wrapping_add(white));
        history
    }

    /// Copies only the hashes that are in use.
    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        (self.hash, self.lost, self.censuses) = (other.hash, other.lost, other.censuses);
        self.hashes.clear();
        self.hashes.try_extend_from_slice(&other.hashes).expect("both have one capacity");
    }

    #[inline]
    pub fn hash(&self) -> u64 {
        self.hash
    }

    #[inline]
    pub fn record(&mut self, seat: Seat, index: usize, captured: Points<W>) {
        self.lost[seat.other().index()] |= captured;
        self.push(self.after(seat, index, captured));
    }

    /// Those of the `playable` points where a stone of `seat` would repeat a position.
    #[inline]
    pub fn repeating(&self, board: &Board<W>, seat: Seat, playable: Points<W>) -> Points<W> {
        let suspects = playable & self.lost[seat.index()];
        if suspects.is_empty() {
            return Points::NONE;
        }
        let capturing = suspects & board.capturing(seat);
        let repeats = |&index: &usize| {
            let hash = self.after(seat, index, board.captives(seat, index));
            self.has_census(hash) && self.hashes.iter().rev().any(|&earlier| earlier == hash)
        };
        capturing.iter().filter(repeats).collect::<Points<W>>()
            | self.repeating_quietly(seat, suspects - capturing)
    }

    #[inline]
    fn repeating_quietly(&self, seat: Seat, suspects: Points<W>) -> Points<W> {
        let census = self.hash.wrapping_add(CENSUS_WEIGHTS[seat.index()]) % CENSUSES;
        let mut repeating = Points::NONE;
        if self.has_census(census) && !suspects.is_empty() {
            for earlier in self.hashes.iter().filter(|&earlier| earlier % CENSUSES == census) {
                let missing = earlier.wrapping_sub(self.hash);
                repeating |=
                    suspects.iter().filter(|&index| KEYS[seat.index()][index] == missing).collect();
            }
        }
        repeating
    }

    #[inline]
    fn after(&self, seat: Seat, index: usize, captured: Points<W>) -> u64 {
        let placed = self.hash.wrapping_add(KEYS[seat.index()][index]);
        placed.wrapping_sub(hash_of(seat.other(), captured))
    }

    #[inline]
    fn has_census(&self, hash: u64) -> bool {
        self.censuses[(hash % CENSUSES / 64) as usize] >> (hash % 64) & 1 == 1
    }

    #[inline]
    fn push(&mut self, hash: u64) {
        self.hash = hash;
        self.censuses[(hash % CENSUSES / 64) as usize] |= 1 << (hash % 64);
        self.hashes.push(hash);
    }
}
