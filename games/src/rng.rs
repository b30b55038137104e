use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng as _, SeedableRng};

/// A seeded generator (xoshiro256++) whose stream is the same on every machine and release.
///
/// Ranges and shuffles are defined here because `rand` may change its own between versions.
///
/// ```
/// use arena_games::Rng;
///
/// let (mut one, mut two) = (Rng::new(7), Rng::new(7));
/// assert_eq!(one.below(100), two.below(100));
/// ```
#[derive(Clone, Debug)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    #[inline]
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A generator with 256 bits of seed, enough to reach every order of a deck.
    pub fn from_key(key: [u8; 32]) -> Self {
        Self(Xoshiro256PlusPlus::from_seed(key))
    }

    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A uniform number in `0..bound`. The bias is under `bound` in 2^64.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next_u64()) * bound as u128) >> 64) as usize
    }

    /// A uniform number in `0.0..1.0`.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// True with the given probability.
    ///
    /// ```
    /// let mut rng = arena_games::Rng::new(1);
    /// let hits = (0..10_000).filter(|_| rng.chance(0.25)).count();
    /// assert!((2_400..2_600).contains(&hits));
    /// ```
    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        self.unit() < probability
    }

    /// A uniform choice.
    ///
    /// # Panics
    ///
    /// If `items` is empty.
    #[inline]
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// Puts `items` in a uniformly random order.
    ///
    /// ```
    /// let mut items = [1, 2, 3, 4, 5];
    /// arena_games::Rng::new(1).shuffle(&mut items);
    /// assert_ne!(items, [1, 2, 3, 4, 5]);
    /// items.sort();
    /// assert_eq!(items, [1, 2, 3, 4, 5]);
    /// ```
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
