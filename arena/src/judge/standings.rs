//! The order of an event's agents, with their ratings, and the cycles that defy any order.

use std::collections::{HashMap, VecDeque};
use std::ops::RangeInclusive;
use std::time::Duration;

use arena_stats::{Encounter, Ratings};

use super::incidents::IncidentLog;
use super::verdict::Ruling;
use super::{MatchLog, MatchReport, NoteKind, Standing, Tally, Verdict};
use crate::config::settings::{Schedule, Stop};
use crate::store::manifest::EventPlan;

const MAX_CYCLES: usize = 5;

pub(super) fn ratings(event: &EventPlan, logs: &[MatchLog], rulings: &[Ruling]) -> Ratings {
    let encounters: Vec<Encounter> = encounters(event, logs, rulings).collect();
    Ratings::fit(event.agents.len(), &encounters, event.baseline)
}

pub(super) fn encounters<'a>(
    event: &'a EventPlan,
    logs: &'a [MatchLog],
    rulings: &'a [Ruling],
) -> impl Iterator<Item = Encounter<'a>> {
    let played = event.matches.iter().zip(logs).zip(rulings);
    played.map(|((pairing, log), ruling)| Encounter {
        a: pairing.a,
        b: pairing.b,
        sheet: &log.sheet,
        single_trial: matches!(
            ruling.withheld,
            Some(NoteKind::FixedSeats | NoteKind::Learning | NoteKind::IdenticalGames)
        ),
    })
}

/// Best first.
pub(super) fn standings(
    event: &EventPlan,
    logs: &[MatchLog],
    matches: &[MatchReport],
    ratings: &Ratings,
    places: &[RangeInclusive<usize>],
) -> Vec<Standing> {
    let mut own = vec![Vec::new(); event.agents.len()];
    for (index, pairing) in event.matches.iter().enumerate() {
        [pairing.a, pairing.b].into_iter().for_each(|agent| own[agent].push(index));
    }
    let all: Vec<Standing> = (0..event.agents.len())
        .map(|agent| standing(event, (agent, &own[agent]), logs, matches, ratings))
        .collect();
    // Scores rank as ratings do when all play all equally, and they count a retirement in full.
    let is_even = event.settings.schedule == Schedule::RoundRobin
        && event.settings.stop == Stop::Fixed
        && all.windows(2).all(|two| two[0].tally.games == two[1].tally.games);
    let merit = |standing: &Standing| {
        let (score, elo) = (standing.tally.score, standing.elo.map(|elo| (elo * 1e3).round()));
        if is_even { [score, elo] } else { [elo, score] }
    };
    let has_winner = matches.iter().any(|played| played.winner_and_loser().is_some());
    ranked(all, places, merit, |agents| {
        let own = own[agents[0]].iter().map(|&index| &matches[index]);
        is_ahead(event, agents, own, has_winner.then_some(ratings))
    })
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

/// `own` are the numbers of its matches.
fn standing(
    event: &EventPlan,
    (agent, own): (usize, &[usize]),
    logs: &[MatchLog],
    matches: &[MatchReport],
    ratings: &Ratings,
) -> Standing {
    let name = &event.agents[agent].name;
    let (mut tallies, mut forfeits, mut micros, mut moves) = (Vec::new(), 0, 0_u64, 0);
    let (mut incidents, mut returns, mut played_games) = (IncidentLog::default(), None, 0);
    for &index in own {
        let (log, played) = (&logs[index], &matches[index]);
        let side = usize::from(event.matches[index].a != agent);
        tallies.push(played.seen_by(name).tally);
        let own = played.forfeits.iter().filter(|forfeits| forfeits.agent == *name);
        forfeits += own.map(|forfeits| forfeits.games).sum::<u64>();
        if let Some(retired) = &played.retired {
            let lost = if retired.agents.contains(name) { retired.unplayed_games } else { 0 };
            tallies.push(Tally::new(retired.unplayed_games - lost, 0, lost));
            forfeits += lost;
        }
        micros = micros.saturating_add(log.micros[side]);
        moves += log.chosen_moves;
        incidents.add(&log.incidents[side]);
        returns = log.returns.map(|sums| sums[side] + returns.unwrap_or(0.0));
        played_games += played.tally.games;
    }
    let tally: Tally = tallies.into_iter().sum();
    let mean_return = match returns {
        Some(sum) => (played_games > 0).then(|| sum / played_games as f64),
        None => tally.score.map(|_| (tally.wins as f64 - tally.losses as f64) / tally.games as f64),
    };
    let effort = Effort { micros, moves: moves as f64 / 2.0, incidents };
    Standing { tally, forfeits, mean_return, ..without_results(event, agent, &effort, ratings) }
}

/// An agent's time on the clock, the moves that it took, and what happened around them.
#[derive(Clone, Default)]
pub(super) struct Effort {
    pub micros: u64,
    pub moves: f64,
    pub incidents: IncidentLog,
}

impl Effort {
    pub fn add(&mut self, other: &Self) {
        self.micros = self.micros.saturating_add(other.micros);
        self.moves += other.moves;
        self.incidents.add(&other.incidents);
    }

    pub fn seconds_per_move(&self) -> Option<f64> {
        (self.moves > 0.0).then(|| self.micros as f64 / 1e6 / self.moves)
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

/// Their own match decides. Two that never met, as in a gauntlet, go by their ratings, but only
/// once the event has named some winner, so that the promise covers this too.
fn is_ahead<'a>(
    event: &EventPlan,
    [agent, next]: [usize; 2],
    mut matches: impl Iterator<Item = &'a MatchReport>,
    ratings: Option<&Ratings>,
) -> bool {
    let [name, next_name] = [agent, next].map(|agent| event.agents[agent].name.as_str());
    if let Some(played) = matches.find(|played| played.is_between(name, next_name)) {
        return played.seen_by(name).verdict == Verdict::A;
    }
    let comparisons = event.agents.len() * (event.agents.len() - 1) / 2;
    let level = event.settings.alpha / comparisons as f64;
    ratings
        .and_then(|ratings| ratings.gap(agent, next))
        .is_some_and(|gap| gap.value > 0.0 && gap.p() <= level)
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
