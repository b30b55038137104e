//! The moves since the last capture, which are all that a repetition can span.

use super::{Move, QUIET_PLY_LIMIT};

const CAPACITY: usize = QUIET_PLY_LIMIT as usize;

#[derive(Clone)]
pub(super) struct History {
    /// Unused entries are [`Move::NONE`], so that equal histories make equal views.
    moves: [Move; CAPACITY],
    /// The key of the position before each move.
    keys: [u64; CAPACITY],
    /// How many keys end in each byte, which spares most positions a search for their repeats.
    tally: [u8; 256],
    len: usize,
}

impl History {
    pub const EMPTY: History =
        History { moves: [Move::NONE; CAPACITY], keys: [0; CAPACITY], tally: [0; 256], len: 0 };

    #[inline]
    pub fn moves(&self) -> &[Move] {
        &self.moves[..self.len]
    }

    #[inline]
    pub fn keys(&self) -> &[u64] {
        &self.keys[..self.len]
    }

    #[inline]
    pub fn codes(&self) -> [u16; CAPACITY] {
        std::array::from_fn(|index| self.moves[index].0)
    }

    #[inline]
    pub fn push(&mut self, key_before: u64, mv: Move) {
        (self.keys[self.len], self.moves[self.len]) = (key_before, mv);
        self.tally[key_before as usize % 256] += 1;
        self.len += 1;
    }

    #[inline]
    pub fn clear(&mut self) {
        (self.moves, self.tally, self.len) = ([Move::NONE; CAPACITY], [0; 256], 0);
    }

    /// If the present position, `key`, stood twice before: the moves since the first time.
    #[inline]
    pub fn since_first_of_three(&self, key: u64) -> Option<&[Move]> {
        if self.tally[key as usize % 256] < 2 {
            return None;
        }
        let same_side = self.keys().rchunks_exact(2).enumerate();
        let (turns_ago, _) = same_side.filter(|(_, turn)| turn[0] == key).nth(1)?;
        Some(&self.moves[self.len - 2 * (turns_ago + 1)..self.len])
    }
}
