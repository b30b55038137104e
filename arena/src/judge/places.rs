//! Each agent's range of places in its field. The promise: all ranges hold at once with a chance of
//! at least `1 - alpha`, so equal agents are seldom told apart.

use std::ops::RangeInclusive;

use arena_stats::{Encounter, Means, Ratings, places, told_apart, without_cycles};

use super::stopper::{Side, Stopped};
use super::verdict::{PRICE_OF_LOOKING, Ruling};
use super::{MatchLog, Note, NoteKind, Standing, Verdict, standings};
use crate::config::settings::{Schedule, Seats, Stop};
use crate::store::manifest::EventPlan;

/// With fewer deals, two agents' own totals say too little of their variance.
const FEWEST_DEALS_FOR_TOTALS: u64 = 16;

pub(super) type Places = Vec<RangeInclusive<usize>>;

/// By agent.
pub(super) fn of_matches(
    event: &EventPlan,
    logs: &[MatchLog],
    rulings: &[Ruling],
    ratings: &Ratings,
) -> Places {
    let agents = event.agents.len();
    let sides = event.matches.iter().map(|pairing| [pairing.a, pairing.b]);
    let verdicts = || winners(sides.clone().zip(rulings.iter().map(lasting_verdict)));
    let is_provisional = rulings.iter().any(|ruling| ruling.provisional.is_some());
    let alpha = level(event, is_provisional);
    let mut leads = match agents {
        _ if event.settings.seats == Seats::Fixed => Vec::new(),
        ..=2 => verdicts(),
        _ if has_one_deal(logs) => Vec::new(),
        _ => by_totals(event, logs, rulings, alpha)
            .unwrap_or_else(|| by_ratings(agents, verdicts(), ratings, alpha)),
    };
    leads.extend(over_the_retired(event, logs));
    places(agents, leads)
}

/// By agent. `means` are those of what is scored, and only the `sound` agents' games are independent.
pub(super) fn of_tables(
    event: &EventPlan,
    (sides, rulings): (impl Iterator<Item = [usize; 2]>, &[Ruling]),
    means: impl FnOnce() -> Means,
    is_sound: &[bool],
) -> Places {
    let agents = event.agents.len();
    if agents <= 2 {
        return places(agents, winners(sides.zip(rulings.iter().map(lasting_verdict))));
    }
    let means = means();
    let gap = |a: usize, b: usize| means.gap(a, b).filter(|_| is_sound[a] && is_sound[b]);
    let is_provisional = rulings.iter().any(|ruling| ruling.provisional.is_some());
    places(agents, told_apart(agents, level(event, is_provisional), gap))
}

/// `alpha`, or what is left of it if the results may have decided how many games there are.
fn level(event: &EventPlan, is_provisional: bool) -> f64 {
    let has_looked = is_provisional || event.settings.stop != Stop::Fixed;
    event.settings.alpha / if has_looked { PRICE_OF_LOOKING } else { 1.0 }
}

/// Places carry no mark for being provisional, so such a verdict must be one that looking can't give.
fn lasting_verdict(ruling: &Ruling) -> Verdict {
    match ruling.provisional {
        Some(_) if !ruling.survives_looking => Verdict::Undecided,
        _ => ruling.verdict,
    }
}

fn winners(verdicts: impl Iterator<Item = ([usize; 2], Verdict)>) -> Vec<(usize, usize)> {
    let named = verdicts.filter_map(|([a, b], verdict)| match verdict {
        Verdict::A => Some((a, b)),
        Verdict::B => Some((b, a)),
        Verdict::Undecided | Verdict::Withheld => None,
    });
    named.collect()
}

/// An agent has the same deal and seed in all its matches, so one deal may be nothing but luck.
fn has_one_deal(logs: &[MatchLog]) -> bool {
    logs.iter().all(|log| log.trials() <= 1)
}

/// `None` unless all have played all on the same deals, and on enough of them.
fn by_totals(
    event: &EventPlan,
    logs: &[MatchLog],
    rulings: &[Ruling],
    alpha: f64,
) -> Option<Vec<(usize, usize)>> {
    let (settings, agents) = (&event.settings, event.agents.len());
    let mut whole = logs.iter().filter(|log| log.stopped.is_none());
    let first = whole.next()?;
    let is_even = settings.schedule == Schedule::RoundRobin
        && settings.stop == Stop::Fixed
        && 2 * logs.len() == agents * (agents - 1)
        && first.trials() >= FEWEST_DEALS_FOR_TOTALS
        && whole.all(|log| log.sheet.end() == first.sheet.end())
        && logs.iter().all(MatchLog::is_over);
    is_even.then(|| {
        let encounters = standings::encounters(event, logs, rulings).zip(logs);
        let encounters = encounters.map(|(one, log)| Encounter {
            single_trial: one.single_trial || log.stopped.is_some(),
            ..one
        });
        let means = Means::of_round_robin(agents, &encounters.collect::<Vec<_>>());
        told_apart(agents, alpha, |a, b| means.gap(a, b))
    })
}

/// A perfect score leaves a rating vague, so the verdicts that fit the ratings' order count too.
fn by_ratings(
    agents: usize,
    verdicts: Vec<(usize, usize)>,
    ratings: &Ratings,
    alpha: f64,
) -> Vec<(usize, usize)> {
    let mut leads = without_cycles(agents, verdicts);
    leads.retain(|&(winner, loser)| ratings.gap(winner, loser).is_some_and(|gap| gap.value > 0.0));
    leads.extend(told_apart(agents, alpha / 2.0, |a, b| ratings.gap(a, b)));
    leads
}

/// An agent that was retired from each of several matches is behind all that were not.
fn over_the_retired(event: &EventPlan, logs: &[MatchLog]) -> Vec<(usize, usize)> {
    // Each agent's matches, and those that retired it.
    let mut counts = vec![[0, 0]; event.agents.len()];
    for (pairing, log) in event.matches.iter().zip(logs) {
        for (agent, side) in [(pairing.a, Side::A), (pairing.b, Side::B)] {
            let is_retired = [Stopped::Retired(side), Stopped::BothRetired].map(Some);
            counts[agent][0] += 1;
            counts[agent][1] += usize::from(is_retired.contains(&log.stopped));
        }
    }
    let agents = || counts.iter().enumerate();
    let retired = agents().filter(|(_, [all, retired])| all == retired && *all > 1);
    let sound = || agents().filter(|(_, [all, retired])| retired < all);
    retired.flat_map(|(last, _)| sound().map(move |(agent, _)| (agent, last))).collect()
}

/// Why no two places could have been told apart, if the games were too few for that.
pub(super) fn note(event: &EventPlan, logs: &[MatchLog]) -> Option<Note> {
    let is_due = event.agents.len() > 2
        && has_one_deal(logs)
        && logs.iter().all(MatchLog::is_over)
        && event.settings.seats == Seats::Alternate;
    is_due.then(|| {
        let text = "All matches had the same single deal, whose luck cannot be measured. So no \
                    places are told apart, and the ratings' ranges may be too narrow.";
        Note::new(NoteKind::Places, text.to_owned(), Some("Raise `games_per_match`."))
    })
}

impl Standing {
    /// `3–5`, or `3`.
    pub fn places(&self) -> String {
        match (self.rank_best, self.rank_worst) {
            (best, worst) if best == worst => best.to_string(),
            (best, worst) => format!("{best}–{worst}"),
        }
    }
}
