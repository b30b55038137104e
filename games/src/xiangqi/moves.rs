//! A move, and a list of them.

use std::fmt;
use std::ops::Deref;
use std::str::FromStr;

use super::Square;
use crate::{MoveCode, RuleError};

/// A move from one point to another. It reads and prints as ICCS: `h2e2`.
///
/// ```
/// use arena_games::xiangqi::Move;
///
/// let mv: Move = "h2e2".parse()?;
/// assert_eq!((mv.from().index(), mv.to().index()), (25, 22));
/// assert_eq!(mv.reversed().to_string(), "e2h2");
/// # Ok::<(), arena_games::RuleError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(pub(super) u16);

impl Move {
    /// From `a0` to `a0`: a filler that is never legal.
    pub const NONE: Move = Move(0);

    #[inline]
    pub const fn new(from: Square, to: Square) -> Move {
        Move((from.0 as u16) << 8 | to.0 as u16)
    }

    #[inline]
    pub const fn from(self) -> Square {
        Square((self.0 >> 8) as u8)
    }

    #[inline]
    pub const fn to(self) -> Square {
        Square(self.0 as u8)
    }

    /// The way back. Played on a [`Board`](super::Board), it undoes a move that took nothing.
    #[inline]
    pub const fn reversed(self) -> Move {
        Move(self.0.swap_bytes())
    }
}

impl MoveCode for Move {
    #[inline]
    fn code(self) -> u32 {
        self.0.into()
    }

    #[inline]
    fn from_code(code: u32) -> Option<Move> {
        let on_board = |point: u32| (point as usize) < Square::COUNT;
        (on_board(code >> 8) && on_board(code & 0xff)).then_some(Move(code as u16))
    }
}

impl FromStr for Move {
    type Err = RuleError;

    /// # Errors
    ///
    /// If the text is not two points in ICCS.
    fn from_str(text: &str) -> Result<Move, RuleError> {
        let point = |file: u8, rank: u8| {
            let file = i32::from(file.to_ascii_lowercase()) - i32::from(b'a');
            Square::new(file, i32::from(rank) - i32::from(b'0'))
        };
        let points = match *text.as_bytes() {
            [a, b, c, d] | [a, b, b'-', c, d] => point(a, b).zip(point(c, d)),
            _ => None,
        };
        points.map(|(from, to)| Move::new(from, to)).ok_or_else(|| {
            RuleError::new(format!(
                "`{text}` is not a move: write two points, with files a-i and ranks 0-9, like h2e2"
            ))
        })
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.from(), self.to())
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A chariot's moves in one direction, at most.
pub(super) const LONGEST_SLIDE: usize = 9;

/// Takes generated moves. Each is offered whether or not it is to be kept, because a branch on
/// that would be mispredicted about half the time.
pub(super) trait Sink {
    fn push_if(&mut self, mv: Move, keep: bool);
    fn push_first(&mut self, count: usize, slide: &[Move]);
}

/// Only counts.
impl Sink for usize {
    #[inline]
    fn push_if(&mut self, _: Move, keep: bool) {
        *self += usize::from(keep);
    }

    #[inline]
    fn push_first(&mut self, count: usize, _: &[Move]) {
        *self += count;
    }
}

/// The moves of one position.
#[derive(Clone)]
pub struct Moves {
    slots: [Move; Moves::CAPACITY + LONGEST_SLIDE],
    len: usize,
}

impl Moves {
    /// A full army with a free board has under 120 moves.
    pub const CAPACITY: usize = 128;

    /// As a slice's `contains`, but eight moves at a time. The list is padded for it.
    #[inline]
    pub(super) fn has(&self, mv: Move) -> bool {
        let (groups, _) = self.slots[..self.len.next_multiple_of(8)].as_chunks::<8>();
        let mut matches = [0u16; 8];
        for group in groups {
            matches = std::array::from_fn(|lane| matches[lane] | u16::from(group[lane] == mv));
        }
        matches != [0; 8] && mv != Move::NONE
    }

    /// Writes the codes, and others after them. A fixed length spares a mispredicted branch.
    #[inline]
    pub(super) fn list(&self, room: &mut [u32]) -> usize {
        const USUAL: usize = 64;
        let mut write = |count: usize| {
            let slots = room[..count].iter_mut().zip(&self.slots[..count]);
            slots.for_each(|(code, mv)| *code = mv.0.into());
        };
        if self.len <= USUAL {
            write(USUAL)
        } else {
            write(self.len)
        }
        self.len
    }

    /// Replaces the moves with those that `write` gives.
    #[inline(always)]
    pub(super) fn fill(&mut self, write: impl FnOnce(&mut Writer)) {
        let mut writer = Writer { slots: &mut self.slots, len: 0 };
        write(&mut writer);
        writer.push_first(0, &[Move::NONE; LONGEST_SLIDE]);
        self.len = writer.len;
    }
}

/// Fills a [`Moves`], with the length apart so that it can stay in a register.
pub(super) struct Writer<'a> {
    slots: &'a mut [Move; Moves::CAPACITY + LONGEST_SLIDE],
    len: usize,
}

impl Sink for Writer<'_> {
    #[inline]
    fn push_if(&mut self, mv: Move, keep: bool) {
        self.slots[self.len % Moves::CAPACITY] = mv;
        self.len += usize::from(keep);
    }

    #[inline]
    fn push_first(&mut self, count: usize, slide: &[Move]) {
        let start = self.len % Moves::CAPACITY;
        self.slots[start..start + LONGEST_SLIDE].copy_from_slice(&slide[..LONGEST_SLIDE]);
        self.len += count;
    }
}

impl Writer<'_> {
    #[inline]
    pub fn retain(&mut self, keep: impl Fn(Move) -> bool) {
        for index in 0..std::mem::take(&mut self.len) {
            let mv = self.slots[index];
            self.push_if(mv, keep(mv));
        }
    }
}

impl Default for Moves {
    #[inline]
    fn default() -> Moves {
        Moves { slots: [Move::NONE; Moves::CAPACITY + LONGEST_SLIDE], len: 0 }
    }
}

impl Deref for Moves {
    type Target = [Move];

    #[inline]
    fn deref(&self) -> &[Move] {
        &self.slots[..self.len]
    }
}
