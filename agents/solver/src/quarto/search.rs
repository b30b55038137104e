//! Alpha-beta search with a null window: does the seat to move reach a goal?

use super::board::{Board, Layout, members};
use super::symmetry::Symmetries;
use crate::search::{Proof, Search};
use crate::value::Value;

/// With fewer empty cells, searching is quicker than ordering moves or using the table.
const LARGE: u32 = 6;
/// With fewer empty cells, positions are more often alike in their live lines than by a symmetry.
const EARLY: u32 = 10;

pub struct Variant<const W: usize> {
    pub layout: Layout<W>,
    pub symmetries: Symmetries,
}

impl<const W: usize> Variant<W> {
    pub fn new(lines: &[u16], side: usize) -> Self {
        Self { layout: Layout::new(lines, side), symmetries: Symmetries::of(lines) }
    }

    /// Whether the seat that must give a piece reaches `goal`.
    pub fn give(&self, board: &Board<W>, goal: Value, search: &mut Search) -> Proof {
        match settled(board, goal) {
            Some(reached) => Ok(reached),
            None => self.recall_or_give(board, self.key(board), goal, search),
        }
    }

    fn recall_or_give(
        &self,
        board: &Board<W>,
        key: Option<u64>,
        goal: Value,
        search: &mut Search,
    ) -> Proof {
        let Some(key) = key else { return self.try_pieces(board, goal, search) };
        if let Some(known) = search.table.get(key, goal) {
            return Ok(known);
        }
        let start = search.nodes();
        let reached = self.try_pieces(board, goal, search)?;
        search.table.set(key, goal, reached, search.nodes() - start);
        Ok(reached)
    }

    fn try_pieces(&self, board: &Board<W>, goal: Value, search: &mut Search) -> Proof {
        let (live, mut seen) = (board.live_attributes(), 0u16);
        let (mut ranks, mut count) = ([0; 16], 0);
        for piece in members(board.safe_pieces()) {
            if seen >> (piece & live) & 1 == 0 {
                seen |= 1 << (piece & live);
                let score = if board.left >= LARGE { self.replies(board, piece) } else { 0 };
                ranks[count] = score << 4 | piece as i32;
                count += 1;
            }
        }
        ranks[..count].sort_unstable();
        let cells = self.layout.distinct_cells(board);
        for piece in ranks[..count].iter().map(ranked) {
            if !self.place(board, piece, cells, goal.denial(), search)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the seat that must put `piece`, which wins nowhere, on one of `cells` reaches `goal`.
    pub fn place(
        &self,
        board: &Board<W>,
        piece: usize,
        cells: u16,
        goal: Value,
        search: &mut Search,
    ) -> Proof {
        search.visit()?;
        let after = |cell| self.layout.place(board, piece, cell);
        if board.left < LARGE {
            for cell in members(cells) {
                if self.give(&after(cell), goal, search)? {
                    return Ok(true);
                }
            }
            return Ok(false);
        }
        let (mut ranks, mut keys, mut count) = ([0; 16], [None; 16], 0);
        for cell in members(cells) {
            let next = after(cell);
            match settled(&next, goal) {
                Some(true) => return Ok(true),
                Some(false) => {}
                None => {
                    keys[cell] = self.key(&next);
                    ranks[count] = width(&next) << 4 | cell as i32;
                    count += 1;
                }
            }
        }
        // A placement that is already proven ends the search before any other is begun.
        let kept = || keys.iter().flatten().copied();
        search.table.prefetch(kept());
        if kept().any(|key| search.table.get(key, goal) == Some(true)) {
            return Ok(true);
        }
        ranks[..count].sort_unstable();
        for cell in ranks[..count].iter().map(ranked) {
            if self.recall_or_give(&after(cell), keys[cell], goal, search)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The turns that don't lose at once for a seat that is given `piece`.
    pub fn replies(&self, board: &Board<W>, piece: usize) -> i32 {
        let gifts = |cell| self.layout.place(board, piece, cell).safe_pieces().count_ones() as i32;
        members(board.empty).map(gifts).sum()
    }

    /// A hash that positions share if they are the same game, or `None` for one too small to keep.
    #[inline]
    fn key(&self, board: &Board<W>) -> Option<u64> {
        if board.left < LARGE {
            return None;
        }
        if board.left >= EARLY {
            let form = self.form(board, None);
            return Some(mix(mix(form as u64) ^ (form >> 64) as u64));
        }
        let role = |cell| self.layout.role(board, cell).iter().fold(1, |all, word| mix(all ^ word));
        let live = board.live_attributes();
        let pieces = members(board.pool).map(|piece| mix(mix(!(piece & live) as u64)));
        Some(members(board.empty).map(role).chain(pieces).fold(0, u64::wrapping_add))
    }

    pub fn form(&self, board: &Board<W>, in_hand: Option<usize>) -> u128 {
        self.symmetries.canonical(self.layout.start.empty ^ board.empty, board.planes, in_hand)
    }
}

/// An estimate of a proof's size, for the giver. The weights were fitted on random positions.
///
/// Threats keep it small, as few pieces are then safe. With an odd number, the giver has the last.
#[inline]
pub fn width<const W: usize>(board: &Board<W>) -> i32 {
    let safe = board.safe_pieces().count_ones() as i32;
    let [in_twos, in_threes] = board.live_traits();
    8 * safe - 5 * (safe & 1) - 2 * in_twos - 5 * in_threes
}

/// The giver's result, where it takes no search.
#[inline]
fn settled<const W: usize>(board: &Board<W>, goal: Value) -> Option<bool> {
    if board.shared == [0; W] {
        Some(goal == Value::Draw)
    } else if board.safe_pieces() == 0 {
        Some(false)
    } else if board.left == 1 || board.left == 2 && goal == Value::Draw {
        // After a safe gift the opponent places no further piece.
        Some(goal == Value::Draw)
    } else {
        None
    }
}

/// The cell or the piece that a rank stands for.
#[inline]
fn ranked(rank: &i32) -> usize {
    (rank & 15) as usize
}

#[inline]
fn mix(word: u64) -> u64 {
    let product = u128::from(word ^ 0x2d35_8dcc_aa6c_78a5) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}
