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
/// use arena_stats::{Estimate, places, told_apart};
///
/// let means = [9.0, 8.0, 0.0];
/// let gap = |a: usize, b: usize| Estimate { value: means[a] - means[b], variance: 1.0, freedom: 99.0 };
/// let leads = told_apart(3, 0.05, |a, b| Some(gap(a, b)));
/// assert_eq!(leads, [(0, 2), (1, 2)]);
/// assert_eq!(places(3, leads), [1..=2, 1..=2, 3..=3]);
/// ```
pub fn told_apart(
    agents: usize,
    alpha: f64,
    gap: impl Fn(usize, usize) -> Option<Estimate>,
) -> Vec<(usize, usize)> {
    let pairs = || (0..agents).flat_map(|a| (a + 1..agents).map(move |b| (a, b)));
    let p = |(a, b)| {
        // Under half an error, no level that a file may set is reached.
        let gap = gap(a, b).filter(|gap| 4.0 * gap.value * gap.value > gap.variance);
        gap.map_or(1.0, Estimate::p)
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

/// Each agent's best and worst place, from 1, given who is ahead of whom. Whoever is ahead of an
/// agent is also ahead of all behind that one.
///
/// # Panics
///
/// If an agent is not below `agents`.
pub fn places(
    agents: usize,
    leads: impl IntoIterator<Item = (usize, usize)>,
) -> Vec<RangeInclusive<usize>> {
    let reach = Reach::new(agents, leads);
    let is_ahead = |one: usize, other: usize| reach.leads(one, other) && !reach.leads(other, one);
    let range = |agent: usize| {
        let ahead = (0..agents).filter(|&other| is_ahead(other, agent)).count();
        let behind = (0..agents).filter(|&other| is_ahead(agent, other)).count();
        1 + ahead..=agents - behind
    };
    (0..agents).map(range).collect()
}
