//! Finds a view's place in the list, however the view is turned.

use super::Glimpse;

/// Part of a view's hash, and its place from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Slot {
    tag: u32,
    place: u32,
}

/// A hash table that holds all eight images of each view, so that a lookup turns nothing. It keeps
/// no keys, which makes it a quarter of a `HashMap`'s size. A rare mix-up only misorders a move.
#[derive(Clone, Debug)]
pub struct Places {
    slots: Vec<Slot>,
}

impl Default for Places {
    fn default() -> Self {
        Self::for_views(0)
    }
}

impl Places {
    const SLOTS_A_VIEW: usize = 12;

    pub fn for_views(count: usize) -> Self {
        Self {
            slots: vec![Slot::default(); (Self::SLOTS_A_VIEW * (count + 1)).next_power_of_two()],
        }
    }

    pub fn has_room_for(&self, count: usize) -> bool {
        Self::SLOTS_A_VIEW * count <= self.slots.len()
    }

    #[inline]
    pub fn get(&self, view: Glimpse) -> Option<usize> {
        (self.slots[self.find(view.key())].place as usize).checked_sub(1)
    }

    pub fn insert(&mut self, view: Glimpse, place: usize) {
        for patch in view.patch.images() {
            let key = Glimpse { patch, ..view }.key();
            let at = self.find(key);
            self.slots[at] = Slot { tag: (key >> 32) as u32, place: place as u32 + 1 };
        }
    }

    /// The key's slot, or the free one where it would go.
    #[inline]
    fn find(&self, key: u64) -> usize {
        let mask = self.slots.len() - 1;
        let mut at = key as usize & mask;
        while self.slots[at].tag != (key >> 32) as u32 && self.slots[at].place != 0 {
            at = (at + 1) & mask;
        }
        at
    }
}
