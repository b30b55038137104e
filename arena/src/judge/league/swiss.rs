//! The Swiss system: agents with the same points meet, and no two meet twice.

use std::cmp::Reverse;

use super::draw::{Decision, Meeting, Results};
use super::matching;

/// What a Swiss orders its agents by, in this order and in halves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Merit {
    /// 2 for a match won or a bye, and 1 for a match drawn.
    pub points: u64,
    /// The sum of its opponents' points. A bye counts as an opponent with the agent's own.
    pub buchholz: u64,
    /// Its lead in games.
    pub lead: i64,
}

/// The rounds so far, of at most `count`. `seeds` are the agents, the first seed first.
pub(super) fn rounds(seeds: &[usize], count: usize, results: &Results) -> Vec<Vec<Meeting>> {
    let size = seeds.iter().max().map_or(0, |last| last + 1);
    let (mut rounds, mut have_met) = (Vec::<Vec<Meeting>>::new(), vec![false; size * size]);
    while rounds.len() < count && rounds.iter().flatten().all(|tie| tie.decision.is_some()) {
        let (merits, mut order) = (merits(size, &rounds), seeds.to_vec());
        order.sort_by_key(|&agent| Reverse(merits[agent].points));
        let points: Vec<u64> = order.iter().map(|&agent| merits[agent].points).collect();
        // A bye is a match with oneself, so nobody has it twice either.
        let may_meet = |a: usize, b: usize| !have_met[order[a] * size + order[b]];
        let Some(pairs) = pair_up(&points, may_meet) else { break };
        let ties = pairs.into_iter().map(|[a, b]| {
            let [a, b] = [order[a], order[b]];
            (have_met[a * size + b], have_met[b * size + a]) = (true, true);
            if a == b { Meeting::bye(a) } else { results.meeting(a, b) }
        });
        rounds.push(ties.collect());
    }
    rounds
}

/// By agent, of the ties that are over.
pub(super) fn merits(agents: usize, rounds: &[Vec<Meeting>]) -> Vec<Merit> {
    let sides = || {
        let ended = rounds.iter().flatten().filter(|tie| tie.decision.is_some());
        ended.flat_map(|tie| [0, 1].map(|side| Some((tie, side, tie.agents[side]?)))).flatten()
    };
    let mut merits = vec![Merit::default(); agents];
    for (tie, side, agent) in sides() {
        let is_drawn = tie.decision == Some(Decision::Draw);
        merits[agent].points += 2 * u64::from(tie.winner == Some(agent)) + u64::from(is_drawn);
        merits[agent].lead += tie.half_points[side] as i64 - tie.half_points[1 - side] as i64;
    }
    for (tie, side, agent) in sides() {
        merits[agent].buchholz += merits[tie.agents[1 - side].unwrap_or(agent)].points;
    }
    merits
}

/// Pairs the places of a table with these `points`, which fall. In each group of equal points the
/// upper half meets the lower, and one that is left over moves down. An odd field's lowest place
/// that may meet itself does so, as its bye. `None` if some would have to meet again.
fn pair_up(points: &[u64], may_meet: impl Fn(usize, usize) -> bool) -> Option<Vec<[usize; 2]>> {
    let (agents, size) = (points.len(), points.len().next_multiple_of(2));
    // The place after the last is the bye.
    let fits = |a: usize, b: usize| {
        a != b && may_meet(a.min(b), if a.max(b) == agents { a.min(b) } else { a.max(b) })
    };
    let mut partners = vec![None; size];
    if agents < size {
        let lowest = (0..agents).rev().find(|&place| fits(place, agents))?;
        (partners[lowest], partners[agents]) = (Some(agents), Some(lowest));
    }
    // Places before this one are in the upper half of the group that is being paired.
    let mut lower_half = 0;
    for place in 0..agents {
        if partners[place].is_some() {
            continue;
        }
        let free = || (place + 1..agents).filter(|&other| partners[other].is_none());
        if place >= lower_half {
            let peers: Vec<usize> = free().filter(|&it| points[it] == points[place]).collect();
            lower_half = peers.get(peers.len().saturating_sub(1) / 2).copied().unwrap_or(0);
        }
        let choice = free()
            .filter(|&other| fits(place, other))
            .min_by_key(|&other| (Reverse(points[other]), other < lower_half));
        if let Some(other) = choice {
            (partners[place], partners[other]) = (Some(other), Some(place));
        }
    }
    let partners = matching::completed(partners, fits)?;
    let pairs = (0..agents).filter(|&place| place < partners[place]);
    let mut pairs: Vec<[usize; 2]> =
        pairs.map(|at| [at, if partners[at] == agents { at } else { partners[at] }]).collect();
    pairs.sort_by_key(|[a, b]| a == b);
    Some(pairs)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_upper_half_of_a_group_meets_the_lower() {
        let paired = |points: &[u64]| pair_up(points, |_, _| true).unwrap();
        assert_eq!(paired(&[0; 7]), [[0, 3], [1, 4], [2, 5], [6, 6]]);
        assert_eq!(paired(&[2, 2, 2, 2, 0, 0, 0, 0]), [[0, 2], [1, 3], [4, 6], [5, 7]]);
        assert_eq!(paired(&[2, 2, 2, 0, 0, 0]), [[0, 1], [2, 3], [4, 5]]);
    }

    #[test]
    fn earlier_pairs_give_way_so_that_nobody_meets_again() {
        let pairs = pair_up(&[2, 2, 0, 0], |a, b| [a, b] != [2, 3]).unwrap();
        assert_eq!(pairs, [[0, 2], [1, 3]]);
        assert_eq!(pair_up(&[0; 6], |a, b| a / 3 == b / 3), None);
    }
}
