//! Ranges of places that hold for all agents at once.
//!
//! Each two agents are tested, with Holm's correction. An agent can stand no higher than below all
//! that are shown to be ahead of it, and no lower than above all that it is shown to be ahead of.

use std::ops::RangeInclusive;

use crate::ratings::Reach;
use crate::{Estimate, holm};

/// Each two agents whose `gap` is significant among all pairs, the one that is ahead first.
///
/// ```
/// use arena_stats::{Estimate, Order, told_apart};
///
/// let means = [9.0, 8.0, 0.0];
/// let gap = |a: usize, b: usize| Estimate { value: means[a] - means[b], variance: 1.0, freedom: 99.0 };
/// let leads = told_apart(3, 0.05, |a, b| Some(gap(a, b)));
/// assert_eq!(leads, [(0, 2), (1, 2)]);
/// assert_eq!(Order::new(3, leads).places(), [1..=2, 1..=2, 3..=3]);
/// ```
pub fn told_apart(
    agents: usize,
    alpha: f64,
    gap: impl Fn(usize, usize) -> Option<Estimate>,
) -> Vec<(usize, usize)> {
    let pairs = || (0..agents).flat_map(|a| (a + 1..agents).map(move |b| (a, b)));
    let reach = |freedom: f64, level: f64| {
        Estimate { value: 0.0, variance: 1.0, freedom }.interval(level).high.powi(2)
    };
    // Most gaps are too small for any step, or large enough for all, and a p-value is dear.
    let (least, strictest) = (reach(f64::MAX, alpha), alpha / pairs().count().max(1) as f64);
    let mut enough: Option<(f64, f64)> = None;
    let p = |(a, b)| {
        let gap =
            gap(a, b).filter(|gap| gap.value.powi(2) > least * gap.variance && gap.variance > 0.0);
        gap.map_or(1.0, |gap| {
            let first = || (gap.freedom, reach(gap.freedom, strictest.max(1e-14)));
            let (freedom, square) = *enough.get_or_insert_with(first);
            let is_clear =
                gap.freedom >= freedom && gap.value.powi(2) > 2.0 * square * gap.variance;
            if is_clear { 0.0 } else { gap.p() }
        })
    };
    let adjusted = holm(&pairs().map(p).collect::<Vec<_>>());
    let shown = pairs().zip(adjusted).filter(|&(_, p)| p <= alpha);
    shown
        .filter_map(|((a, b), _)| Some(if gap(a, b)?.value > 0.0 { (a, b) } else { (b, a) }))
        .collect()
}

/// The `leads` that lie on no cycle.
///
/// # Panics
///
/// If an agent is not below `agents`.
pub fn without_cycles(agents: usize, mut leads: Vec<(usize, usize)>) -> Vec<(usize, usize)> {
    let reach = Reach::new(agents, leads.iter().copied());
    leads.retain(|&(ahead, behind)| !reach.leads(behind, ahead));
    leads
}

/// Who is shown to be ahead of whom. Whoever is ahead of an agent is also ahead of all behind that one.
pub struct Order {
    agents: usize,
    reach: Reach,
}

impl Order {
    /// Each of the `leads` has the agent that is ahead first.
    ///
    /// # Panics
    ///
    /// If an agent is not below `agents`.
    pub fn new(agents: usize, leads: impl IntoIterator<Item = (usize, usize)>) -> Self {
        Self { agents, reach: Reach::new(agents, leads) }
    }

    pub fn is_ahead(&self, one: usize, other: usize) -> bool {
        self.reach.leads(one, other) && !self.reach.leads(other, one)
    }

    /// Each agent's best and worst place, from 1.
    pub fn places(&self) -> Vec<RangeInclusive<usize>> {
        let range = |agent: usize| {
            let ahead = (0..self.agents).filter(|&other| self.is_ahead(other, agent)).count();
            let behind = (0..self.agents).filter(|&other| self.is_ahead(agent, other)).count();
            1 + ahead..=self.agents - behind
        };
        (0..self.agents).map(range).collect()
    }
}
