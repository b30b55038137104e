//! Single elimination. The first two seeds can meet only in the final, and the top seeds get the byes.

use super::draw::{Decision, Meeting, Results};

/// Every round, with the ties that wait for earlier ones. `seeds` are the agents, the first seed first.
pub(super) fn rounds(seeds: &[usize], results: &Results) -> Vec<Vec<Meeting>> {
    let seed = |agent: &usize| seeds.iter().position(|other| other == agent);
    let tie = |agents: [Option<usize>; 2]| {
        let [Some(a), Some(b)] = agents else { return Meeting { agents, ..Meeting::default() } };
        match results.meeting(a, b) {
            level @ Meeting { decision: Some(Decision::Draw), .. } => {
                let winner = [a, b].into_iter().min_by_key(seed);
                Meeting { decision: Some(Decision::Seed), winner, ..level }
            }
            other => other,
        }
    };
    let lines = lines(seeds.len());
    let first = lines.as_chunks().0.iter().map(|&[higher, lower]| match seeds.get(lower) {
        Some(&lower) => tie([Some(seeds[higher]), Some(lower)]),
        None => Meeting::bye(seeds[higher]),
    });
    let next = |round: &Vec<Meeting>| {
        Some(
            round
                .as_chunks()
                .0
                .iter()
                .map(|[one, other]| tie([one.winner, other.winner]))
                .collect(),
        )
    };
    let rounds = std::iter::successors(Some(first.collect()), next);
    rounds.take_while(|round| !round.is_empty()).collect()
}

/// The seed, from 0, on each line of a bracket whose size is a power of two.
fn lines(agents: usize) -> Vec<usize> {
    let mut lines = vec![0];
    while lines.len() < agents {
        let last = 2 * lines.len() - 1;
        lines = lines.iter().flat_map(|&seed| [seed, last - seed]).collect();
    }
    lines
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_best_seeds_meet_last() {
        assert_eq!(super::lines(5), [0, 7, 3, 4, 1, 6, 2, 5]);
    }
}
