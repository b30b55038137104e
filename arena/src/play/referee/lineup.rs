//! Who sits where in each game of a match.

use serde::{Deserialize, Serialize};

use super::dealer::Stream;
use crate::config::settings::MAX_SEATS;
use crate::store::manifest::MatchPlan;

/// A side is one instance of an agent. A match's first sides are its agents, and any others are copies.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Lineup {
    /// One side in every seat.
    SelfPlay,
    /// `a` and `b` in two seats, as the match's plan says.
    Pair,
    /// `a` in each seat in turn, with `b` and its copies in the others.
    OneAgainstAll,
    /// Each trial draws an order of the agents, and plays it in every rotation. Rotation alone would
    /// keep each agent's neighbours. With fewer agents than seats, they also take each other's places.
    Table { agents: usize, stream: Stream },
}

impl Lineup {
    /// The agent that each side is an instance of.
    pub fn agents_of_sides(&self, seats: usize) -> Vec<usize> {
        match *self {
            Self::SelfPlay => vec![0],
            Self::Pair => vec![0, 1],
            Self::OneAgainstAll => (0..seats).map(|side| side.min(1)).collect(),
            Self::Table { agents, .. } => {
                (0..seats.next_multiple_of(agents)).map(|side| side % agents).collect()
            }
        }
    }

    /// Writes the side in each seat.
    #[inline]
    pub fn seat(&self, plan: &MatchPlan, game: u64, sides: &mut [usize]) {
        let seats = sides.len();
        match *self {
            Self::SelfPlay => sides.fill(0),
            Self::Pair => {
                let a = plan.seat_of_a(game).index();
                (sides[0], sides[1]) = (a, 1 - a);
            }
            Self::OneAgainstAll => {
                sides.iter_mut().enumerate().for_each(|(seat, side)| *side = seat);
                sides.rotate_right((game % seats as u64) as usize);
            }
            Self::Table { agents, stream } => {
                let per_trial = (if agents < seats { seats * agents } else { seats }) as u64;
                let within = (game % per_trial) as usize;
                sides.iter_mut().enumerate().for_each(|(seat, side)| *side = seat);
                let mut rng = stream.rng(game / per_trial);
                rng.shuffle(sides);
                // The agents' turns to have a further copy are drawn too. In a fixed order, each
                // would be outnumbered by the same others.
                let mut roles: [usize; MAX_SEATS] = std::array::from_fn(|agent| agent);
                rng.shuffle(&mut roles[..agents]);
                sides.rotate_right(within % seats);
                for side in sides {
                    *side = *side - *side % agents + roles[(*side + within / seats) % agents];
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::config::settings::Seed;

    #[test]
    fn in_each_trial_every_agent_has_every_seat_equally_often() {
        let stream = Stream::new(&Seed("1".into()), &"quarto".parse().unwrap());
        let plan = MatchPlan { key: String::new(), games: None, a_leads: true, alternates: true };
        for (seats, agents) in [(1, 1), (3, 3), (3, 2), (4, 2), (4, 3), (8, 8), (8, 5)] {
            let lineup = Lineup::Table { agents, stream };
            let (owners, mut orders) = (lineup.agents_of_sides(seats), HashSet::new());
            let per_trial = if agents < seats { seats * agents } else { seats };
            for trial in 0..20 {
                let (mut counts, mut sides) = (vec![0; seats * agents], vec![0; seats]);
                for game in trial * per_trial..(trial + 1) * per_trial {
                    lineup.seat(&plan, game as u64, &mut sides);
                    assert_eq!(sides.iter().collect::<HashSet<_>>().len(), seats);
                    sides
                        .iter()
                        .enumerate()
                        .for_each(|(seat, &side)| counts[seat * agents + owners[side]] += 1);
                    orders.insert(sides.clone());
                }
                assert_eq!(counts, vec![per_trial / agents; seats * agents]);
            }
            assert!(seats == 1 || orders.len() > per_trial.min(5), "neighbours never change");
        }
    }
}
