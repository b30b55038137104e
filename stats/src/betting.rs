//! A test of the mean score that stays valid however often one looks.
//!
//! A bettor splits one unit of wealth among fixed stakes on either side. Between equal agents
//! every bet is fair, so by Ville's inequality the wealth ever reaches `1 / alpha` with chance
//! at most `alpha`.

use crate::{Interval, Scores};

/// The shares of wealth at stake in a trial. The best for a mean score `m` is about `2m - 1`.
const STAKES: [f64; 8] = [0.9, 0.6, 0.36, 0.2, 0.11, 0.055, 0.025, 0.01];
const BETS: f64 = 2.0 * STAKES.len() as f64;

/// An e-process for the mean score: a test that may be looked at after every trial.
///
/// ```
/// let mut bettor = arena_stats::Bettor::new(0.05, None);
/// let settled_after = (1..100).find(|_| {
///     bettor.add(1.0);
///     bettor.look()
/// });
/// assert_eq!(settled_after, Some(9));
/// assert!(bettor.p() <= 0.05 && bettor.interval().low > 0.5);
/// ```
#[derive(Clone, Debug)]
pub struct Bettor {
    alpha: f64,
    /// On `a` and on `b`, for each stake. Kept up only until the book wraps.
    purses: [[f64; STAKES.len()]; 2],
    /// The trials that the wealth rests on, and the share of `alpha` that they were given.
    scores: Scores,
    share: f64,
    wealth: f64,
    highest_wealth: f64,
    book: Option<Book>,
}

/// An opening's second visit is no new trial. So each time that the passes through the book
/// double, the openings' mean scores are bet on afresh, with a smaller share of `alpha`.
#[derive(Clone, Debug)]
struct Book {
    size: u64,
    visits: u64,
    totals: Vec<f64>,
}

impl Bettor {
    /// With a `book_size`, the scores come from that many openings, round and round.
    pub fn new(alpha: f64, book_size: Option<u64>) -> Self {
        let book = book_size.map(|size| Book { size: size.max(1), visits: 0, totals: Vec::new() });
        let share = if book.is_some() { share_of_pass(1) } else { 1.0 };
        let (purses, scores) = ([[share / BETS; STAKES.len()]; 2], Scores::default());
        Self { alpha, purses, scores, share, wealth: share, highest_wealth: share, book }
    }

    /// Adds a trial's score, from 0 to 1.
    pub fn add(&mut self, score: f64) {
        let Some(book) = &mut self.book else { return self.bet(score) };
        let opening = (book.visits % book.size) as usize;
        book.visits += 1;
        if opening == book.totals.len() {
            book.totals.push(score);
            return self.bet(score);
        }
        book.totals[opening] += score;
        let passes = book.visits / book.size;
        if opening + 1 == book.totals.len() && passes.is_power_of_two() {
            self.scores = book.totals.iter().map(|total| total / passes as f64).collect();
            self.share = share_of_pass(passes);
            self.wealth = self.wealth_against(0.5);
        }
    }

    /// Takes the evidence so far into account, and says whether it settles the match.
    pub fn look(&mut self) -> bool {
        self.highest_wealth = self.highest_wealth.max(self.wealth);
        self.p() <= self.alpha
    }

    /// The anytime-valid p-value, as of the last look.
    pub fn p(&self) -> f64 {
        (1.0 / self.highest_wealth).min(1.0)
    }

    /// The logarithm of the wealth. The match is settled at [`bound`](Self::bound).
    pub fn evidence(&self) -> f64 {
        self.wealth.max(f64::MIN_POSITIVE).ln()
    }

    pub fn bound(&self) -> f64 {
        -self.alpha.ln()
    }

    /// The trials that the evidence rests on.
    pub fn scores(&self) -> &Scores {
        &self.scores
    }

    /// The means that the same bets would not have refuted.
    pub fn interval(&self) -> Interval {
        self.interval_at(self.alpha)
    }

    /// The same at another level.
    pub fn interval_at(&self, alpha: f64) -> Interval {
        Interval::of_shares(self.scores.mean(), |mean| self.wealth_against(mean) * alpha >= 1.0)
    }

    /// The anytime-valid p-value of `scores` as they stand.
    ///
    /// ```
    /// use arena_stats::{Bettor, Scores};
    ///
    /// // The freedom to stop at any time costs power.
    /// let scores = Scores::from_counts(&[35, 65]);
    /// assert!(scores.p() < 0.01 && Bettor::p_of(&scores) > 0.05);
    /// ```
    pub fn p_of(scores: &Scores) -> f64 {
        let bettor = Self { scores: scores.clone(), ..Self::new(1.0, None) };
        (1.0 / bettor.wealth_against(0.5)).min(1.0)
    }

    fn bet(&mut self, score: f64) {
        self.scores.add(score);
        let lead = 2.0 * score - 1.0;
        for (purses, lead) in self.purses.iter_mut().zip([lead, -lead]) {
            for (purse, stake) in purses.iter_mut().zip(STAKES) {
                // A purse this empty is given up, as subnormal numbers are slow.
                *purse = if *purse < 1e-200 { 0.0 } else { *purse * (1.0 + stake * lead) };
            }
        }
        self.wealth = self.purses.as_flattened().iter().sum::<f64>().min(f64::MAX);
    }

    /// The wealth from bets that are fair if the true mean is `mean`.
    fn wealth_against(&self, mean: f64) -> f64 {
        let purse = |stake: f64| self.scores.sum(|score| (stake * (score - mean)).ln_1p()).exp();
        let both = |stake: f64| purse(stake / mean) + purse(-stake / (1.0 - mean));
        (STAKES.map(both).iter().sum::<f64>() * self.share / BETS).min(f64::MAX)
    }
}

/// 1/2, 1/6, 1/12 and so on after 1, 2, 4 passes. They add up to 1.
fn share_of_pass(passes: u64) -> f64 {
    let doublings = f64::from(passes.ilog2());
    1.0 / ((doublings + 1.0) * (doublings + 2.0))
}
