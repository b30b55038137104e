//! Uniform draws from a set of points, without a loop over them (after Vigna, 2008).

use arena_games::Rng;
use arena_games::go::Points;

const ONES: u64 = u64::MAX / 0xff;
const HIGH_BITS: u64 = ONES << 7;

/// For each byte, the places of its bits, three bits each.
static PLACES: [u32; 256] = {
    let (mut places, mut byte) = ([0; 256], 1_usize);
    while byte < 256 {
        places[byte] = places[byte & (byte - 1)] << 3 | byte.trailing_zeros();
        byte += 1;
    }
    places
};

pub struct Lottery<const W: usize> {
    words: [u64; W],
    /// In each byte, the points of its word up to and in that byte.
    running: [u64; W],
    count: usize,
}

impl<const W: usize> Lottery<W> {
    /// `None` if there are no points.
    #[inline]
    pub fn new(points: Points<W>) -> Option<Self> {
        let words = points.words();
        let running = words.map(|word| {
            let pairs = word - (word >> 1 & (0x55 * ONES));
            let nibbles = (pairs & (0x33 * ONES)) + (pairs >> 2 & (0x33 * ONES));
            ((nibbles + (nibbles >> 4)) & (0x0f * ONES)).wrapping_mul(ONES)
        });
        let count = running.iter().map(|running| (running >> 56) as usize).sum();
        (count > 0).then_some(Self { words, running, count })
    }

    #[inline]
    pub fn draw(&self, rng: &mut Rng) -> usize {
        self.nth(rng.below(self.count) as u64)
    }

    #[inline]
    fn nth(&self, mut rank: u64) -> usize {
        let mut word = 0;
        for _ in 1..W {
            let count = self.running[word] >> 56;
            let is_later = u64::from(rank >= count);
            (word, rank) = (word + is_later as usize, rank - is_later * count);
        }
        let running = self.running[word];
        let passed = (((rank * ONES) | HIGH_BITS) - running) & HIGH_BITS;
        let shift = 8 * ((passed >> 7).wrapping_mul(ONES) >> 56);
        let rank = rank - (running << 8 >> shift & 0xff);
        let place = PLACES[(self.words[word] >> shift & 0xff) as usize] >> (3 * rank) & 7;
        64 * word + shift as usize + place as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rank_gives_its_point() {
        let mut rng = Rng::new(1);
        for density in [0.01, 0.2, 0.7, 1.0] {
            let points: Points<6> = (0..384).filter(|_| rng.chance(density)).collect();
            let lottery = Lottery::new(points).unwrap();
            let drawn: Vec<usize> =
                (0..lottery.count).map(|rank| lottery.nth(rank as u64)).collect();
            assert_eq!(drawn, points.iter().collect::<Vec<_>>());
        }
        assert!(Lottery::<2>::new(Points::NONE).is_none());
    }
}
