use std::ops::{Add, AddAssign, Mul, Sub};

/// A weight with all attacking pieces on the board, and with none.
#[derive(Clone, Copy, Default)]
pub struct Phased(pub i32, pub i32);

impl Phased {
    /// The weight when `left` of the `full` attacking material is on the board.
    pub fn blend(self, left: i32, full: i32) -> i32 {
        (self.0 * left + self.1 * (full - left)) / full
    }
}

impl Add for Phased {
    type Output = Phased;

    fn add(self, other: Phased) -> Phased {
        Phased(self.0 + other.0, self.1 + other.1)
    }
}

impl AddAssign for Phased {
    fn add_assign(&mut self, other: Phased) {
        *self = *self + other;
    }
}

impl Sub for Phased {
    type Output = Phased;

    fn sub(self, other: Phased) -> Phased {
        self + other * -1
    }
}

impl Mul<i32> for Phased {
    type Output = Phased;

    fn mul(self, count: i32) -> Phased {
        Phased(self.0 * count, self.1 * count)
    }
}
