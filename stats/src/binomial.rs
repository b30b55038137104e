use crate::{Interval, beta};

/// The exact test of won against lost trials, each supposed to be a fair coin's toss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Binomial {
    pub wins: u64,
    pub losses: u64,
}

impl Binomial {
    /// Two-sided: the chance of a split at least this uneven, either way.
    ///
    /// ```
    /// // 11 of the 1,024 ways give nine wins or more, and as many give nine losses or more.
    /// let p = arena_stats::Binomial { wins: 9, losses: 1 }.p();
    /// assert!((p - 22.0 / 1024.0).abs() < 1e-12);
    /// ```
    pub fn p(self) -> f64 {
        if self.wins.abs_diff(self.losses) <= 1 {
            return 1.0;
        }
        let leader = Self { wins: self.wins.max(self.losses), losses: self.wins.min(self.losses) };
        (2.0 * leader.p_greater()).min(1.0)
    }

    /// The chance of at least this many wins.
    pub fn p_greater(self) -> f64 {
        at_least(self.wins, self.losses, 0.5)
    }

    /// The chance of exactly this many wins. It is no measure of significance.
    pub fn point_probability(self) -> f64 {
        let (a, b) = (self.wins as f64 + 1.0, self.losses as f64 + 1.0);
        (4.0 * beta::kernel(a, b, 0.5) / (a + b - 1.0)).min(1.0)
    }

    /// The Clopper-Pearson interval of the chance of a win.
    ///
    /// ```
    /// let interval = arena_stats::Binomial { wins: 14, losses: 6 }.interval(0.05);
    /// assert_eq!(format!("{:.3} {:.3}", interval.low, interval.high), "0.457 0.881");
    /// ```
    pub fn interval(self, alpha: f64) -> Interval {
        let Self { wins, losses } = self;
        let share = wins as f64 / (wins as f64 + losses as f64).max(1.0);
        Interval::of_shares(share, |chance| {
            let tail = match chance < share {
                true => at_least(wins, losses, chance),
                false => at_least(losses, wins, 1.0 - chance),
            };
            tail <= alpha / 2.0
        })
    }
}

/// The chance of `hits` or more in `hits + misses` trials.
fn at_least(hits: u64, misses: u64, chance: f64) -> f64 {
    if hits == 0 { 1.0 } else { beta::cdf(hits as f64, misses as f64 + 1.0, chance) }
}
