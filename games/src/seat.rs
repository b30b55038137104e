/// One of a game's two places. A seat may move twice running.
///
/// ```
/// use arena_games::Seat;
///
/// assert_eq!(Seat::First.other(), Seat::Second);
/// assert_eq!(Seat::from_index(3).index(), 1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(u8)]
pub enum Seat {
    First = 0,
    Second = 1,
}

impl Seat {
    pub const BOTH: [Seat; 2] = [Seat::First, Seat::Second];

    /// Even numbers are the first seat and odd ones the second.
    #[inline]
    pub const fn from_index(index: usize) -> Seat {
        Seat::BOTH[index & 1]
    }

    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    #[inline]
    pub const fn other(self) -> Seat {
        Seat::from_index(self.index() + 1)
    }
}

/// How a game ended.
///
/// ```
/// use arena_games::{Outcome, Seat};
///
/// let outcome = Outcome::won_by(Seat::Second);
/// assert_eq!(Seat::BOTH.map(|seat| outcome.reward(seat)), [-1, 1]);
/// assert_eq!(Outcome::Draw.winner(), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Outcome {
    First = 0,
    Second = 1,
    Draw = 2,
}

impl Outcome {
    #[inline]
    pub const fn won_by(seat: Seat) -> Outcome {
        match seat {
            Seat::First => Outcome::First,
            Seat::Second => Outcome::Second,
        }
    }

    #[inline]
    pub const fn winner(self) -> Option<Seat> {
        match self {
            Outcome::First => Some(Seat::First),
            Outcome::Second => Some(Seat::Second),
            Outcome::Draw => None,
        }
    }

    /// 1 if `seat` won, -1 if it lost and 0 for a draw.
    #[inline]
    pub const fn reward(self, seat: Seat) -> i32 {
        [[1, -1], [-1, 1], [0, 0]][self as usize][seat.index()]
    }

    /// `first`, `second` or `draw`.
    pub const fn name(self) -> &'static str {
        ["first", "second", "draw"][self as usize]
    }
}

/// Whose move it is, or how the game ended.
///
/// ```
/// use arena_games::{Outcome, Status};
///
/// let status = Status::Over(Outcome::Draw);
/// assert_eq!((status.to_move(), status.outcome()), (None, Some(Outcome::Draw)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    ToMove(Seat),
    Over(Outcome),
}

impl Status {
    #[inline]
    pub const fn to_move(self) -> Option<Seat> {
        match self {
            Status::ToMove(seat) => Some(seat),
            Status::Over(_) => None,
        }
    }

    #[inline]
    pub const fn outcome(self) -> Option<Outcome> {
        match self {
            Status::ToMove(_) => None,
            Status::Over(outcome) => Some(outcome),
        }
    }
}
