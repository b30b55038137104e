//! Adaptive play: each round gives more games to the matches that can settle what is still open.

use std::collections::HashMap;

use arena_stats::{Outlook, Record};

use crate::judge::stopper::layout;
use crate::judge::survey::Survey;
use crate::judge::{MatchLog, places, verdict};
use crate::store::manifest::{EventPlan, League};

/// A round is this part of the games so far. Smaller ones aim better, and a cluster waits for each.
const GROWTH: u64 = 5;

/// Adds the next round, given that all matches are over. False if there is none.
pub(super) fn add_round(event: &mut EventPlan, logs: &[MatchLog]) -> bool {
    let Some(league) = &event.league else { return false };
    let numbers: HashMap<[usize; 2], usize> =
        event.matches.iter().map(|pairing| sorted([pairing.a, pairing.b])).zip(0..).collect();
    let round = next_round(event, league, &Survey::of(event, logs), &numbers);
    for &([a, b], games) in &round {
        match numbers.get(&sorted([a, b])) {
            Some(&index) => {
                event.matches[index].plan.games.iter_mut().for_each(|all| *all += games)
            }
            None => {
                let pairing = event.pairing(a, b, games);
                event.matches.extend(pairing);
            }
        }
    }
    !round.is_empty()
}

/// Agents go by their seeds here, so that the order of the file's list changes no game.
fn next_round(
    event: &EventPlan,
    league: &League,
    survey: &Survey,
    numbers: &HashMap<[usize; 2], usize>,
) -> Vec<([usize; 2], u64)> {
    let (agents, unit) = (league.by_seed(), event.games_per_step());
    let left = league.limit.map_or(u64::MAX, |limit| limit.saturating_sub(event.planned_games()));
    if agents.len() < 2 || left < unit {
        return Vec::new();
    }
    let outlook = Outlook::new(agents.len(), &records(event, league, survey));
    let strongest_first: Vec<usize> = outlook.order().iter().map(|&seed| agents[seed]).collect();
    let first_matches = first_matches(survey, &agents, &strongest_first);
    if !first_matches.is_empty() {
        return first_matches
            .into_iter()
            .take((left / unit) as usize)
            .map(|it| (it, unit))
            .collect();
    }

    let newcomers = league.entries.iter().filter(|entry| entry.is_newcomer).count();
    let is_wanted = |pair: [usize; 2]| {
        newcomers == 0 || pair.iter().any(|&agent| league.entries[agent].is_newcomer)
    };
    let of_new_match = room_of_new_match(event, numbers.len());
    let room = |pair: [usize; 2]| match numbers.get(&sorted(pair)) {
        _ if !is_wanted(pair) => 0,
        Some(&index) => room(event, survey, index),
        None => of_new_match,
    };
    let is_open = open_pairs(event, survey, &strongest_first);
    let wanted = event.matches.iter().filter(|pairing| is_wanted([pairing.a, pairing.b]));
    let so_far: u64 = wanted.filter_map(|pairing| pairing.plan.games).sum();
    let least = if newcomers > 0 { newcomers } else { agents.len().div_ceil(2) } as u64 * unit;
    let pair = |a: usize, b: usize| [agents[a], agents[b]];
    let round = outlook.share_out(
        (so_far / GROWTH).max(least).min(left),
        unit,
        |a, b| is_open(pair(a, b)) && room(pair(a, b)) >= unit,
        |a, b| room(pair(a, b)),
    );
    round.into_iter().map(|(a, b, games)| (pair(a, b), games)).collect()
}

fn records(event: &EventPlan, league: &League, survey: &Survey) -> Vec<Record> {
    let seed = |agent: usize| league.entries[agent].seed.unwrap_or(0);
    let records = event.matches.iter().zip(&survey.digests).map(|(pairing, digest)| {
        let trials = if digest.is_one_trial() { 1 } else { digest.trials() };
        let games = (trials * layout(event).games_per_deal()) as f64;
        let points = games * digest.sheet.scores().mean();
        match [pairing.a, pairing.b].map(seed) {
            [a, b] if a < b => Record { a, b, games, points },
            [b, a] => Record { a, b, games, points: games - points },
        }
    });
    records.collect()
}

/// A ring through a new field, which connects all. Later, a newcomer starts with the middle agent.
fn first_matches(survey: &Survey, by_seed: &[usize], strongest_first: &[usize]) -> Vec<[usize; 2]> {
    let has_played = |agent: &&usize| !survey.totals[**agent].matches.is_empty();
    let known: Vec<&usize> = strongest_first.iter().filter(has_played).collect();
    if let Some(&&middle) = known.get(known.len() / 2) {
        return by_seed.iter().filter(|it| !has_played(it)).map(|&agent| [agent, middle]).collect();
    }
    let links = if by_seed.len() > 2 { by_seed.len() } else { 1 };
    (0..links).map(|at| [by_seed[at], by_seed[(at + 1) % by_seed.len()]]).collect()
}

/// Whether the order of two agents is wanted and not yet shown. With `top`, that is so only across
/// the line under the best, and for an agent below it that could still be among them.
fn open_pairs(
    event: &EventPlan,
    survey: &Survey,
    strongest_first: &[usize],
) -> impl Fn([usize; 2]) -> bool {
    let verdicts: Vec<_> = survey.digests.iter().map(verdict::of_stopped).collect();
    let order = places::of_matches(event, survey, &verdicts, &survey.ratings(event));
    let (top, places) = (event.settings.league.top, order.places());
    let mut is_above = vec![false; places.len()];
    strongest_first.iter().take(top.unwrap_or(0)).for_each(|&agent| is_above[agent] = true);
    move |[a, b]| {
        let challenger = if is_above[a] { b } else { a };
        let matters = |top| is_above[a] != is_above[b] && *places[challenger].start() <= top;
        top.is_none_or(matters) && !order.is_ahead(a, b) && !order.is_ahead(b, a)
    }
}

/// The games that a match may get in one round. It at most doubles, as its first games may mislead.
fn room(event: &EventPlan, survey: &Survey, index: usize) -> u64 {
    let (digest, games) = (&survey.digests[index], event.matches[index].plan.games.unwrap_or(0));
    if digest.stopped.is_some() || digest.is_one_trial() && digest.trials() > 1 {
        return 0;
    }
    cap(event).saturating_sub(games).min(games.max(2 * event.games_per_step()))
}

/// As many games as the `matches` so far have on average.
fn room_of_new_match(event: &EventPlan, matches: usize) -> u64 {
    let mean = event.planned_games() / matches.max(1) as u64;
    cap(event).min(mean.max(2 * event.games_per_step()))
}

/// The most games of one match. An opening that comes round again would add no trial.
fn cap(event: &EventPlan) -> u64 {
    let book = event.book_size.map(|size| size.saturating_mul(layout(event).games_per_visit()));
    let cap = event.settings.games_per_match.into_iter().chain(book).min();
    cap.unwrap_or(u64::MAX).max(event.games_per_step())
}

fn sorted([a, b]: [usize; 2]) -> [usize; 2] {
    [a.min(b), a.max(b)]
}
