//! Proof numbers, and how a position gets them from its children.

pub const INFINITE: u32 = u32::MAX / 4;

/// How much work is left to prove that the side to move wins, and that it loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Numbers {
    pub win: u32,
    pub loss: u32,
}

impl Numbers {
    pub const WON: Self = Self { win: 0, loss: INFINITE };
    pub const LOST: Self = Self { win: INFINITE, loss: 0 };

    pub fn certain(won: bool) -> Self {
        if won { Self::WON } else { Self::LOST }
    }

    pub fn is_certain(self) -> bool {
        self.win == 0 || self.loss == 0
    }
}

#[derive(Clone, Copy)]
pub struct Child {
    pub point: Option<u16>,
    pub numbers: Numbers,
    /// Its numbers are a guess from its grade, since its position has not been looked at.
    pub is_postponed: bool,
}

pub struct Selection {
    pub numbers: Numbers,
    pub best: usize,
    pub runner_up: u32,
}

/// A position's numbers from its children's. Lines in Go transpose so often that a sum would count
/// the same work many times, so a loss costs the hardest child and one for each other that is not trivial.
#[inline]
pub fn select(children: &[Child]) -> Option<Selection> {
    let (mut best, mut least, mut runner_up) = (None, INFINITE, INFINITE);
    let (mut hardest, mut open) = (0, 0);
    for (at, Child { numbers, .. }) in children.iter().enumerate() {
        if numbers.loss < least {
            (best, least, runner_up) = (Some(at), numbers.loss, least);
        } else {
            runner_up = runner_up.min(numbers.loss);
        }
        hardest = hardest.max(numbers.win);
        open += u32::from(numbers.win > 1);
    }
    let numbers = Numbers { win: least, loss: (hardest + open.saturating_sub(1)).min(INFINITE) };
    Some(Selection { numbers, best: best?, runner_up })
}
