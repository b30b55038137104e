use std::fmt::{Display, Write};

/// A game's only source of chance (SplitMix64). Its stream is the same on every machine and in
/// every release.
///
/// ```
/// use arena_game_sdk::Chance;
///
/// assert_eq!(Chance::new(0).next_u64(), 0xe220_a839_7b1d_cdaf);
/// ```
#[derive(Clone, Debug)]
pub struct Chance {
    state: u64,
    pub(crate) log: String,
}

impl Chance {
    /// The arena makes one for each game. This is for tests.
    #[inline]
    pub fn new(seed: u64) -> Self {
        Self { state: seed, log: String::new() }
    }

    /// 64 random bits.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.state ^ self.state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ bits >> 31
    }

    /// A uniform number in `0..bound`.
    ///
    /// ```
    /// let die = 1 + arena_game_sdk::Chance::new(7).below(6);
    /// assert!((1..=6).contains(&die));
    /// ```
    ///
    /// # Panics
    ///
    /// If `bound` is 0.
    #[inline]
    #[track_caller]
    pub fn below(&mut self, bound: usize) -> usize {
        assert!(bound > 0, "there is no number below 0 to draw");
        ((u128::from(self.next_u64()) * bound as u128) >> 64) as usize
    }

    /// A uniform number in `0.0..1.0`.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Puts `items` in a uniformly random order.
    ///
    /// ```
    /// let mut deck = [1, 2, 3, 4, 5];
    /// arena_game_sdk::Chance::new(1).shuffle(&mut deck);
    /// assert_ne!(deck, [1, 2, 3, 4, 5]);
    /// deck.sort();
    /// assert_eq!(deck, [1, 2, 3, 4, 5]);
    /// ```
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for count in (2..=items.len()).rev() {
            items.swap(count - 1, self.below(count));
        }
    }

    /// Notes what chance has just done, for the game's record. No agent sees it.
    pub fn log(&mut self, event: impl Display) {
        let _ = writeln!(self.log, "{event}");
    }
}
