//! Simultaneous perturbation stochastic approximation (SPSA), by fishtest's conventions.

const ALPHA: f64 = 0.602;
const GAMMA: f64 = 0.101;

/// How one setting is tuned. Pairs of games are numbered from 0.
///
/// ```
/// use arena_stats::Spsa;
///
/// let spsa = Spsa { pairs: 100, min: 0.0, max: 10.0, c_end: 1.0, r_end: 0.25 };
/// assert_eq!(spsa.candidates(5.0, 99, -1.0), [4.0, 6.0]);
/// assert_eq!(spsa.updated(5.0, 99, -1.0, 2.0), 4.5);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spsa {
    /// The pairs of the whole run.
    pub pairs: u64,
    /// The lowest value.
    pub min: f64,
    /// The highest value.
    pub max: f64,
    /// How far each side is from the estimate in the last pair.
    pub c_end: f64,
    /// The learning rate in the last pair.
    pub r_end: f64,
}

impl Spsa {
    /// The values of the two sides in `pair`. `flip` is 1 or -1, drawn anew for each setting and pair.
    pub fn candidates(&self, value: f64, pair: u64, flip: f64) -> [f64; 2] {
        [flip, -flip].map(|sign| self.clipped(value + sign * self.perturbation(pair)))
    }

    /// The estimate after `pair`, where `margin` is the first side's wins less its losses.
    pub fn updated(&self, value: f64, pair: u64, flip: f64, margin: f64) -> f64 {
        let (all, k) = (self.pairs as f64, pair as f64 + 1.0);
        let decay = ((all / 10.0 + all) / (all / 10.0 + k)).powf(ALPHA);
        // R_k c_k, written so that no small c_end is squared.
        let step = self.r_end * self.c_end * decay / (all / k).powf(GAMMA);
        self.clipped(value + step * margin * flip)
    }

    fn perturbation(&self, pair: u64) -> f64 {
        self.c_end * (self.pairs as f64 / (pair as f64 + 1.0)).powf(GAMMA)
    }

    fn clipped(&self, value: f64) -> f64 {
        value.max(self.min).min(self.max)
    }
}
