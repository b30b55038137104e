//! The transposition table: what is proven of each position, in one word.

use std::hint::black_box;
use std::io;

use memmap2::{Advice, MmapMut};

use crate::value::Value;

/// A word holds, from the top, a key's lower bits, the size of its proof, and four facts.
const KEY_SHIFT: u32 = 10;
const WORK_SHIFT: u32 = 4;
const FACTS: u64 = (1 << WORK_SHIFT) - 1;
const WORK: u64 = (1 << KEY_SHIFT) - 1 - FACTS;

type Bucket = [u64; 4];

pub struct Table {
    /// Mapped, as huge pages make a look-up much quicker.
    memory: MmapMut,
    buckets: usize,
    is_clear: bool,
}

impl Table {
    pub fn new(mebibytes: usize) -> io::Result<Self> {
        let memory = MmapMut::map_anon(mebibytes << 20)?;
        _ = memory.advise(Advice::HugePage);
        // So that the first clearing takes the page faults, and not the first move.
        let is_clear = false;
        Ok(Self { buckets: memory.len() / size_of::<Bucket>(), memory, is_clear })
    }

    pub fn clear(&mut self) {
        if !std::mem::replace(&mut self.is_clear, true) {
            self.memory.fill(0);
        }
    }

    /// Loads the keys' buckets side by side, so that their cache misses overlap.
    #[inline]
    pub fn prefetch(&self, keys: impl Iterator<Item = u64>) {
        black_box(keys.fold(0, |all, key| all | self.bucket(key)[0]));
    }

    /// Whether the seat to move reaches `goal`, if that is known.
    #[inline]
    pub fn get(&self, key: u64, goal: Value) -> Option<bool> {
        let own = |&word: &u64| if holds(word, key) { word } else { 0 };
        let facts = self.bucket(key).iter().map(own).fold(0, |all, word| all | word);
        let [fails, reaches] = if goal == Value::Win { [0b0100, 0b1000] } else { [0b0001, 0b0010] };
        (facts & (fails | reaches) != 0).then_some(facts & reaches != 0)
    }

    /// Keeps a result that took `nodes` to prove, in place of the bucket's cheapest.
    #[inline]
    pub fn set(&mut self, key: u64, goal: Value, reached: bool, nodes: u64) {
        let facts = match (goal, reached) {
            (Value::Win, true) => 0b1010,
            (Value::Win, false) => 0b0100,
            (_, true) => 0b0010,
            (_, false) => 0b0101,
        };
        let work = u64::from(nodes.max(1).ilog2().min(62) + 1) << WORK_SHIFT;
        let index = self.index(key);
        self.is_clear = false;
        let bucket = &mut bytemuck::cast_slice_mut::<u8, Bucket>(&mut self.memory)[index];
        if let Some(word) = bucket.iter_mut().find(|word| holds(**word, key)) {
            *word = *word & !WORK | work.max(*word & WORK) | facts;
        } else if let Some(word) = bucket.iter_mut().min_by_key(|word| **word & WORK) {
            *word = key << KEY_SHIFT | work | facts;
        }
    }

    #[inline]
    fn bucket(&self, key: u64) -> &Bucket {
        &bytemuck::cast_slice(&self.memory)[self.index(key)]
    }

    #[inline]
    fn index(&self, key: u64) -> usize {
        ((u128::from(key.wrapping_mul(0x9e37_79b9_7f4a_7c15)) * self.buckets as u128) >> 64)
            as usize
    }
}

#[inline]
fn holds(word: u64, key: u64) -> bool {
    (word ^ key << KEY_SHIFT) >> KEY_SHIFT == 0
}
