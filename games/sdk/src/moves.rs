use crate::abi::ARENA_GAME_MAX_SEATS;

/// The seats that move now.
///
/// ```
/// use arena_game_sdk::Seats;
///
/// assert_eq!(Seats::all(2), Seats::from_iter([1, 0]));
/// assert_eq!(Seats::from(None), Seats::NONE);
/// assert!(Seats::one(3).iter().eq([3]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seats(pub(crate) u32);

impl Seats {
    /// The game is over.
    pub const NONE: Self = Self(0);

    /// Only `seat` moves.
    ///
    /// # Panics
    ///
    /// If `seat` is 16 or more.
    #[inline]
    #[track_caller]
    pub fn one(seat: usize) -> Self {
        assert!(seat < ARENA_GAME_MAX_SEATS, "a game's seats are numbered from 0 to at most 15");
        Self(1 << seat)
    }

    /// The first `count` seats move at once.
    ///
    /// # Panics
    ///
    /// If `count` is above 16.
    pub fn all(count: usize) -> Self {
        (0..count).collect()
    }

    /// The seats in rising order.
    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..ARENA_GAME_MAX_SEATS).filter(move |seat| self.0 >> seat & 1 == 1)
    }
}

impl From<Option<usize>> for Seats {
    #[inline]
    fn from(seat: Option<usize>) -> Self {
        seat.map_or(Self::NONE, Self::one)
    }
}

impl FromIterator<usize> for Seats {
    fn from_iter<I: IntoIterator<Item = usize>>(seats: I) -> Self {
        Self(seats.into_iter().fold(0, |bits, seat| bits | Self::one(seat).0))
    }
}

/// Takes the legal moves, with [`push`](Self::push) or [`extend`](Extend::extend).
#[derive(Debug)]
pub struct Moves<'a> {
    room: &'a mut [u32],
    /// Also those for which there was no room.
    pub(crate) count: usize,
}

impl<'a> Moves<'a> {
    #[inline]
    pub(crate) fn new(room: &'a mut [u32]) -> Self {
        Self { room, count: 0 }
    }

    /// Adds one move by its code.
    #[inline]
    pub fn push(&mut self, code: u32) {
        if let Some(slot) = self.room.get_mut(self.count) {
            *slot = code;
        }
        self.count += 1;
    }
}

impl Extend<u32> for Moves<'_> {
    #[inline]
    fn extend<I: IntoIterator<Item = u32>>(&mut self, codes: I) {
        codes.into_iter().for_each(|code| self.push(code));
    }
}
