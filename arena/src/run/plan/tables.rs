//! Which agents meet, and for how many games.

use arena_games::Rng;

use crate::base::text::{counted, grouped};
use crate::config::settings::{EventSettings, Schedule};
use crate::play::referee::Stream;

const MAX_TABLES: u64 = 5000;

/// An event's matches, each as indices into its agents.
pub struct Meetings {
    /// With other than two seats, each has its agents by name, so that the order of the file's list
    /// changes no game.
    pub tables: Vec<Vec<usize>>,
    /// Of each. `None` is no cap.
    pub games: Option<u64>,
}

impl Meetings {
    /// `names` are the rated agents'. The error says why the settings allow no plan.
    pub fn new(settings: &EventSettings, names: &[&str], stream: Stream) -> Result<Self, String> {
        let (seats, agents) = (settings.seat_count(), names.len());
        if agents < seats.min(2) {
            return Ok(Self { tables: Vec::new(), games: settings.games_per_match });
        }
        // A gauntlet's first agent sits at every table.
        let fixed = usize::from(settings.schedule == Schedule::Gauntlet && seats > 1);
        let size = seats.min(agents);
        let (all, trial) =
            (combinations(agents - fixed, size - fixed), settings.games_per_trial(size));
        let games = settings.games_per_match.map(|games| games.next_multiple_of(trial));
        let (count, games) = match (settings.budget, games) {
            (None, _) if seats > 2 && all > MAX_TABLES => {
                return Err(format!(
                    "{} at {seats} seats make over {} tables. Set a `budget` of games, such as \
                     100000, for a balanced sample of them",
                    counted(agents as u64, "agent"),
                    grouped(MAX_TABLES)
                ));
            }
            (None, _) => (all, games),
            (Some(_), Some(_)) if seats <= 2 => {
                let why =
                    "`budget` and `games_per_match` both set the games of each match. Keep one";
                return Err(why.to_owned());
            }
            (Some(budget), _) => {
                let (count, games) = match games {
                    Some(games) => ((budget / games).min(all).min(MAX_TABLES), games),
                    None if seats <= 2 => {
                        (all.min(budget / trial), (budget / trial / all).max(1) * trial)
                    }
                    None => {
                        let (count, trials) = share_out(budget / trial, all);
                        (count, trials * trial)
                    }
                };
                let least =
                    if seats > 2 { (agents - fixed).div_ceil(size - fixed) as u64 } else { all };
                if count < least {
                    return Err(format!(
                        "a `budget` of {budget} leaves some agents without a game. Give at least {}",
                        grouped(least.saturating_mul(games))
                    ));
                }
                (count, Some(games))
            }
        };
        let mut tables = if count >= all { every_table(agents, size, fixed) } else { Vec::new() };
        let mut free: Vec<usize> = (fixed..agents).collect();
        free.sort_by_key(|&agent| names[agent]);
        let (more, mut rng) = (count - tables.len() as u64, stream.branch("tables").rng(0));
        let table = |places: Vec<usize>| {
            (0..fixed).chain(places.into_iter().map(|place| free[place])).collect()
        };
        tables.extend(
            balanced_sample(free.len(), size - fixed, more, &mut rng).into_iter().map(table),
        );
        if seats > 2 && count < all && !settings.marks.is_empty() {
            add_tables_for_marks(&mut tables, settings, names, fixed);
        }
        if seats != 2 {
            tables.iter_mut().for_each(|table| table.sort_by_key(|&agent| names[agent]));
        }
        Ok(Self { tables, games })
    }
}

/// Marks rest on the tables that a student has with reference agents only. A sample may lack them.
fn add_tables_for_marks(
    tables: &mut Vec<Vec<usize>>,
    settings: &EventSettings,
    names: &[&str],
    fixed: usize,
) {
    let (students, references): (Vec<usize>, Vec<usize>) =
        (0..names.len()).partition(|&agent| settings.is_student(names[agent]));
    tables.iter_mut().for_each(|table| table.sort_unstable());
    for others in every_table(references.len(), settings.seat_count() - 1, fixed) {
        for &student in &students {
            let mut table: Vec<usize> =
                others.iter().map(|&at| references[at]).chain([student]).collect();
            table.sort_unstable();
            if !tables.contains(&table) {
                tables.push(table);
            }
        }
    }
}

/// How many tables `trials` fill, and the trials of each. That is each of `all` tables once, unless
/// they are too many or that leaves a tenth of the trials over.
fn share_out(trials: u64, all: u64) -> (u64, u64) {
    if all > trials.min(MAX_TABLES) {
        let each = trials.div_ceil(MAX_TABLES).max(1);
        return (trials / each, each);
    }
    let each = trials / all;
    (if trials % all > trials / 10 { trials / each } else { all }, each)
}

/// It stops growing far past any limit.
fn combinations(agents: usize, size: usize) -> u64 {
    (0..size.min(agents - size) as u64)
        .fold(1, |ways, chosen| (ways * (agents as u64 - chosen) / (chosen + 1)).min(1 << 40))
}

/// In the order of the file. The first `fixed` agents are at each.
fn every_table(agents: usize, size: usize, fixed: usize) -> Vec<Vec<usize>> {
    let mut tables = vec![(0..fixed).collect::<Vec<_>>()];
    for taken in fixed..size {
        let longer = |table: Vec<usize>| {
            let next = table.last().map_or(0, |last| last + 1)..=agents - (size - taken);
            next.map(move |agent| [&table[..], &[agent]].concat())
        };
        tables = tables.into_iter().flat_map(longer).collect();
    }
    tables
}

/// Fills each seat with an agent that has played least, and of those with one that has met the others at
/// the table least.
fn balanced_sample(agents: usize, size: usize, count: u64, rng: &mut Rng) -> Vec<Vec<usize>> {
    let (mut tables_of, mut meetings) = (vec![0_u32; agents], vec![0_u32; agents * agents]);
    let mut order: Vec<usize> = (0..agents).collect();
    let mut next_table = || {
        rng.shuffle(&mut order);
        let mut table: Vec<usize> = Vec::new();
        for _ in 0..size {
            let met = |agent: usize| {
                table.iter().map(|other| meetings[agent * agents + other].pow(2)).sum::<u32>()
            };
            let free = order.iter().copied().filter(|agent| !table.contains(agent));
            table.extend(free.min_by_key(|&agent| (tables_of[agent], met(agent))));
        }
        for &agent in &table {
            tables_of[agent] += 1;
            table.iter().for_each(|other| meetings[agent * agents + other] += 1);
        }
        table
    };
    (0..count).map(|_| next_table()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_table_comes_once() {
        assert_eq!(every_table(4, 2, 0), [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]]);
        assert_eq!(every_table(4, 3, 1), [[0, 1, 2], [0, 1, 3], [0, 2, 3]]);
        assert_eq!((every_table(10, 4, 0).len(), combinations(10, 4)), (210, 210));
        assert_eq!([combinations(1000, 16), combinations(16, 16)], [1 << 40, 1]);
    }

    #[test]
    fn a_sample_is_even_in_games_and_nearly_so_in_meetings() {
        let tables = balanced_sample(30, 4, 500, &mut Rng::new(1));
        let at = |agents: &[usize]| {
            tables.iter().filter(|table| agents.iter().all(|agent| table.contains(agent))).count()
        };
        assert!((0..30).all(|agent| matches!(at(&[agent]), 66 | 67)));
        // Each pair meets 6.9 times on average. Tables drawn at random give about 1 to 16.
        assert!(every_table(30, 2, 0).iter().all(|pair| (4..=10).contains(&at(pair))));
    }
}
