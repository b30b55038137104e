//! The transposition table.

use arena_sdk::games::MoveCode;
use arena_sdk::games::xiangqi::Move;

/// How the stored value relates to the true one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    Exact,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub mv: Move,
    /// A mate counts its plies from the entry's position.
    pub value: i32,
    pub depth: i32,
    pub bound: Bound,
}

/// The key, then the move, the value, the depth with the bound, and the game.
/// Plain integers let the system hand out zeroed pages only as they are touched.
type Slot = (u64, u16, i16, [u8; 2], u16);

pub struct Table {
    slots: Vec<Slot>,
    /// Slots of other games count as empty, so forgetting costs nothing.
    game: u16,
}

impl Table {
    pub fn new(mebibytes: usize) -> Table {
        Table { slots: vec![Slot::default(); (mebibytes << 20) / size_of::<Slot>()], game: 1 }
    }

    pub fn forget(&mut self) {
        self.game = self.game.checked_add(1).unwrap_or_else(|| {
            self.slots.fill(Slot::default());
            1
        });
    }

    pub fn get(&self, key: u64) -> Option<Entry> {
        let (found, code, value, [depth, bound], game) = self.slots[self.index(key)];
        (found == key && game == self.game).then(|| Entry {
            mv: Move::from_code(code.into()).unwrap_or(Move::NONE),
            value: value.into(),
            depth: depth.into(),
            bound: [Bound::Exact, Bound::AtLeast, Bound::AtMost][usize::from(bound)],
        })
    }

    pub fn put(&mut self, key: u64, mut entry: Entry) {
        if let Some(old) = self.get(key) {
            if entry.bound != Bound::Exact && entry.depth + 3 < old.depth {
                return;
            }
            if entry.mv == Move::NONE {
                entry.mv = old.mv;
            }
        }
        let (index, quality) = (self.index(key), [entry.depth as u8, entry.bound as u8]);
        self.slots[index] = (key, entry.mv.code() as u16, entry.value as i16, quality, self.game);
    }

    fn index(&self, key: u64) -> usize {
        ((u128::from(key) * self.slots.len() as u128) >> 64) as usize
    }
}
