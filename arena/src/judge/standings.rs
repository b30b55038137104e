//! The order of an event's agents, with their ratings, and the cycles that defy any order.

use std::collections::{HashMap, VecDeque};
use std::ops::RangeInclusive;
use std::time::Duration;

use arena_stats::Ratings;

use super::survey::{Effort, Survey, Totals};
use super::{Entrant, MatchReport, Standing, Verdict};
use crate::config::settings::{Schedule, Stop};
use crate::store::manifest::EventPlan;

const MAX_CYCLES: usize = 5;

/// Best first, or in the order `by_rules` if a bracket gives one. It then has only those agents.
pub(super) fn standings(
    event: &EventPlan,
    survey: &Survey,
    (verdicts, ratings): (&[Verdict], &Ratings),
    places: &[RangeInclusive<usize>],
    by_rules: &[Entrant],
) -> Vec<Standing> {
    let standing = |(agent, totals)| standing(event, agent, totals, ratings);
    let all: Vec<Standing> = survey.totals.iter().enumerate().map(standing).collect();
    // Scores rank as ratings do when all play all equally, and they count a retirement in full.
    let is_even = event.settings.schedule == Schedule::RoundRobin
        && event.settings.stop == Stop::Fixed
        && all.windows(2).all(|two| two[0].tally.games == two[1].tally.games);
    let ruled: HashMap<&str, u32> = by_rules.iter().rev().map(|it| &*it.agent).zip(0..).collect();
    let merit = |standing: &Standing| {
        let (score, elo) = (standing.tally.score, standing.elo.map(|elo| (elo * 1e3).round()));
        match is_even {
            _ if !ruled.is_empty() => [ruled.get(&*standing.agent).map(|&it| it.into()), None],
            true => [score, elo],
            false => [elo, score],
        }
    };
    let has_winner = verdicts.iter().any(|verdict| matches!(verdict, Verdict::A | Verdict::B));
    // Their own match decides. In a league that may be very short, so their places count too.
    let is_ahead = |[agent, next]: [usize; 2]| match survey.between(event, agent, next) {
        _ if event.league.is_some() && places[agent].end() < places[next].start() => true,
        Some(index) if event.matches[index].a == agent => verdicts[index] == Verdict::A,
        Some(index) => verdicts[index] == Verdict::B,
        None => {
            event.league.is_none() && has_winner && is_rated_higher(event, ratings, agent, next)
        }
    };
    let mut standings = ranked(all, places, merit, is_ahead);
    if !by_rules.is_empty() {
        standings.truncate(by_rules.len());
        standings.last_mut().into_iter().for_each(|last| last.ahead_of_next = None);
    }
    standings
}

/// Orders the standings of the event's agents by `merit`, and asks of each two neighbours whether
/// the first `is_ahead`.
pub(super) fn ranked(
    all: Vec<Standing>,
    places: &[RangeInclusive<usize>],
    merit: impl Fn(&Standing) -> [Option<f64>; 2],
    is_ahead: impl Fn([usize; 2]) -> bool,
) -> Vec<Standing> {
    let mut ranked: Vec<(usize, Standing)> = all.into_iter().enumerate().collect();
    ranked.sort_by(|(_, one), (_, other)| {
        let by_merit = merit(other).partial_cmp(&merit(one));
        by_merit.unwrap_or(std::cmp::Ordering::Equal).then_with(|| one.agent.cmp(&other.agent))
    });

    let order: Vec<usize> = ranked.iter().map(|&(agent, _)| agent).collect();
    let finished = ranked.into_iter().enumerate().map(|(place, (agent, standing))| Standing {
        rank: place + 1,
        rank_best: (place + 1).min(*places[agent].start()),
        rank_worst: (place + 1).max(*places[agent].end()),
        ahead_of_next: order.get(place + 1).map(|&next| is_ahead([agent, next])),
        ..standing
    });
    finished.collect()
}

fn standing(event: &EventPlan, agent: usize, totals: &Totals, ratings: &Ratings) -> Standing {
    let Totals { tally, forfeits, played_games, .. } = *totals;
    let mean_return = match totals.returns {
        Some(sum) => (played_games > 0).then(|| sum / played_games as f64),
        None => tally.score.map(|_| (tally.wins as f64 - tally.losses as f64) / tally.games as f64),
    };
    Standing {
        tally,
        forfeits,
        mean_return,
        ..without_results(event, agent, &totals.effort, ratings)
    }
}

/// An agent's name, rating and use of time.
pub(super) fn without_results(
    event: &EventPlan,
    agent: usize,
    effort: &Effort,
    ratings: &Ratings,
) -> Standing {
    let (name, incidents) = (&event.agents[agent].name, &effort.incidents);
    let clock = event.agents[agent].settings.clock(&event.settings);
    let off_clock_note =
        incidents.off_clock_note(name, Duration::from_micros(effort.micros), clock);
    let rating = ratings.rating(agent, event.settings.alpha);
    Standing {
        agent: name.clone(),
        elo: rating.map(|rating| rating.elo),
        elo_low: rating.and_then(|rating| rating.low),
        elo_high: rating.and_then(|rating| rating.high),
        elo_bound: rating.and_then(|rating| rating.bound),
        seconds_per_move: effort.seconds_per_move(),
        seconds_off_clock: incidents.off_clock.as_secs_f64(),
        notes: off_clock_note
            .into_iter()
            .chain(incidents.replay_note(name))
            .chain(incidents.caution_notes(name))
            .chain(incidents.remote_notes(name))
            .collect(),
        retries: incidents.retries,
        usage: incidents.usage.clone(),
        params: event.agents[agent].settings.params.clone(),
        ..Standing::default()
    }
}

/// Two that never met, as in a gauntlet, go by their ratings. That is asked only once the event has
/// named some winner, so that the promise covers it too.
fn is_rated_higher(event: &EventPlan, ratings: &Ratings, agent: usize, next: usize) -> bool {
    let comparisons = event.agents.len() * (event.agents.len() - 1) / 2;
    let level = event.settings.alpha / comparisons as f64;
    ratings.gap(agent, next).is_some_and(|gap| gap.value > 0.0 && gap.p() <= level)
}

/// A few of the shortest cycles of verdicts, each with an agent that no earlier one has.
pub(super) fn cycles(event: &EventPlan, matches: &[MatchReport]) -> Vec<Vec<String>> {
    let mut beats = vec![Vec::new(); event.agents.len()];
    let numbers: HashMap<&str, usize> =
        event.agents.iter().map(|agent| agent.name.as_str()).zip(0..).collect();
    for (winner, loser) in matches.iter().filter_map(MatchReport::winner_and_loser) {
        beats[numbers[winner]].push(numbers[loser]);
    }
    let mut cycles: Vec<Vec<usize>> = Vec::new();
    for agent in 0..beats.len() {
        if cycles.len() < MAX_CYCLES && !cycles.iter().any(|cycle| cycle.contains(&agent)) {
            cycles.extend(shortest_cycle(&beats, agent));
        }
    }
    let name = |agent: usize| event.agents[agent].name.clone();
    cycles.into_iter().map(|cycle| cycle.into_iter().map(name).collect()).collect()
}

fn shortest_cycle(beats: &[Vec<usize>], start: usize) -> Option<Vec<usize>> {
    let (mut chains, mut reached) = (VecDeque::from([vec![start]]), vec![false; beats.len()]);
    while let Some(chain) = chains.pop_front() {
        for &beaten in &beats[*chain.last()?] {
            if beaten == start {
                return Some(chain);
            }
            if !std::mem::replace(&mut reached[beaten], true) {
                chains.push_back([&chain[..], &[beaten]].concat());
            }
        }
    }
    None
}
