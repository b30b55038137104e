//! The transposition table.

use arena_sdk::AnyMove;

/// What a search has learned of one position.
#[derive(Clone, Copy, Default)]
pub struct Entry {
    /// Bounds on the value for the seat to move, with wins counted from this position.
    pub low: i16,
    pub high: i16,
    /// The depth searched, or `None` if every line that mattered reached the game's end.
    pub depth: Option<u8>,
    pub best: AnyMove,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    key: u64,
    era: u64,
    entry: Entry,
}

pub struct Table {
    slots: Vec<Slot>,
    era: u64,
}

impl Table {
    /// A table for searches of about `nodes` positions. It never exceeds 8 MiB.
    pub fn new(nodes: u64) -> Self {
        let slots = nodes.clamp(1 << 8, 1 << 18).next_power_of_two() as usize;
        Self { slots: vec![Slot::default(); slots], era: 1 }
    }

    /// Forgets everything, without touching the memory.
    pub fn clear(&mut self) {
        self.era += 1;
    }

    pub fn get(&self, key: u64) -> Option<Entry> {
        let slot = &self.slots[self.index(key)];
        (slot.key == key && slot.era == self.era).then_some(slot.entry)
    }

    pub fn set(&mut self, key: u64, entry: Entry) {
        let index = self.index(key);
        self.slots[index] = Slot { key, era: self.era, entry };
    }

    fn index(&self, key: u64) -> usize {
        (key ^ key >> 32) as usize & (self.slots.len() - 1)
    }
}
