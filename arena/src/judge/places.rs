//! Each agent's range of places in its field. The promise: all ranges hold at once with a chance of
//! at least `1 - alpha`, so equal agents are seldom told apart.

use std::ops::RangeInclusive;

use arena_stats::{Bettor, Encounter, Estimate, Means, Order, Ratings, told_apart, without_cycles};

use super::stopper::{Side, Stopped};
use super::survey::{Digest, Survey};
use super::verdict::{PRICE_OF_LOOKING, Ruling};
use super::{Note, NoteKind, Standing, Verdict};
use crate::config::settings::{Schedule, Seats, Stop};
use crate::store::manifest::EventPlan;

/// With fewer deals, two agents' own totals say too little of their variance.
const FEWEST_DEALS_FOR_TOTALS: u64 = 16;

/// Who is shown to be ahead of whom, given each match's verdict.
pub(super) fn of_matches(
    event: &EventPlan,
    survey: &Survey,
    verdicts: &[Verdict],
    ratings: &Ratings,
) -> Order {
    let (agents, matches) = (event.agents.len(), event.possible_matches() as f64);
    let sides = event.matches.iter().map(|pairing| [pairing.a, pairing.b]);
    let lasting = survey.digests.iter().zip(verdicts).map(|(digest, &verdict)| {
        let survives = || Bettor::p_of(&digest.sheet.scores()) * matches <= event.settings.alpha;
        lasting(verdict, digest.provisional.is_some(), survives)
    });
    let verdicts = winners(sides.zip(lasting));
    let alpha = level(event, survey.is_provisional() || event.has_rounds_left());
    let mut leads = match event.admitted() {
        _ if event.settings.seats == Seats::Fixed => Vec::new(),
        ..=2 => verdicts,
        _ if has_one_deal(event, survey) => Vec::new(),
        _ => by_totals(event, survey, alpha)
            .unwrap_or_else(|| by_ratings(event, survey, verdicts, ratings, alpha)),
    };
    leads.extend(over_the_retired(event, survey));
    // Those that a bracket does not admit are no part of its field.
    let seeds = event.league.as_ref().map(|league| league.by_seed()).unwrap_or_default();
    let (admitted, others) = seeds.split_at(event.admitted().min(seeds.len()));
    leads.extend(others.iter().flat_map(|&other| admitted.iter().map(move |&it| (it, other))));
    Order::new(agents, leads)
}

/// By agent. `means` are those of what is scored, and only the `sound` agents' games are independent.
pub(super) fn of_tables(
    event: &EventPlan,
    (sides, rulings): (impl Iterator<Item = [usize; 2]>, &[Ruling]),
    means: impl FnOnce() -> Means,
    is_sound: &[bool],
) -> Vec<RangeInclusive<usize>> {
    let agents = event.agents.len();
    if agents <= 2 {
        let verdicts = rulings
            .iter()
            .map(|it| lasting(it.verdict, it.provisional.is_some(), || it.survives_looking));
        return Order::new(agents, winners(sides.zip(verdicts))).places();
    }
    let means = means();
    let gap = |a: usize, b: usize| means.gap(a, b).filter(|_| is_sound[a] && is_sound[b]);
    let is_provisional = rulings.iter().any(|ruling| ruling.provisional.is_some());
    Order::new(agents, told_apart(agents, level(event, is_provisional), gap)).places()
}

/// `alpha`, or what is left of it if the results may have decided how many games there are.
fn level(event: &EventPlan, is_provisional: bool) -> f64 {
    let has_looked = is_provisional || event.settings.stop != Stop::Fixed;
    event.settings.alpha / if has_looked { PRICE_OF_LOOKING } else { 1.0 }
}

/// Places carry no mark for being provisional, so such a verdict must be one that looking can't give.
fn lasting(verdict: Verdict, is_provisional: bool, survives: impl FnOnce() -> bool) -> Verdict {
    let is_named = matches!(verdict, Verdict::A | Verdict::B);
    if is_named && is_provisional && !survives() { Verdict::Undecided } else { verdict }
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
fn has_one_deal(event: &EventPlan, survey: &Survey) -> bool {
    event.league.is_none() && survey.digests.iter().all(|digest| digest.trials() <= 1)
}

fn is_finished(survey: &Survey) -> bool {
    survey.digests.iter().all(|digest| digest.provisional != Some(NoteKind::Unfinished))
}

/// `None` unless all have played all on the same deals, and on enough of them.
fn by_totals(event: &EventPlan, survey: &Survey, alpha: f64) -> Option<Vec<(usize, usize)>> {
    let (settings, agents) = (&event.settings, event.agents.len());
    let mut whole = survey.digests.iter().filter(|digest| digest.stopped.is_none());
    let first = whole.next()?;
    let is_even = settings.schedule == Schedule::RoundRobin
        && settings.stop == Stop::Fixed
        && 2 * survey.digests.len() == agents * (agents - 1)
        && first.trials() >= FEWEST_DEALS_FOR_TOTALS
        && whole.all(|digest| digest.sheet.end() == first.sheet.end())
        && is_finished(survey);
    is_even.then(|| {
        let encounters = survey.encounters(event).zip(&survey.digests);
        let encounters = encounters.map(|(one, digest): (_, &Digest)| Encounter {
            single_trial: one.single_trial || digest.stopped.is_some(),
            ..one
        });
        let means = Means::of_round_robin(agents, &encounters.collect::<Vec<_>>());
        told_apart(agents, alpha, |a, b| means.gap(a, b))
    })
}

/// A perfect score leaves a rating vague, so the verdicts that fit the ratings' order count too.
fn by_ratings(
    event: &EventPlan,
    survey: &Survey,
    verdicts: Vec<(usize, usize)>,
    ratings: &Ratings,
    alpha: f64,
) -> Vec<(usize, usize)> {
    let agents = event.agents.len();
    let mut leads = without_cycles(agents, verdicts);
    leads.retain(|&(winner, loser)| ratings.gap(winner, loser).is_some_and(|gap| gap.value > 0.0));
    // Where winners meet winners, a fit makes an order out of luck, and mean scores do not.
    let of_bracket = (0..agents).filter(|_| event.settings.schedule.has_bracket());
    let means: Vec<Estimate> = of_bracket.map(|agent| survey.mean_score(event, agent)).collect();
    leads.extend(told_apart(agents, alpha / 2.0, |a, b| {
        let rated = ratings.gap(a, b)?;
        let Some((&of_a, &of_b)) = means.get(a).zip(means.get(b)) else { return Some(rated) };
        let scored = of_a.minus(of_b);
        let clarity = |gap: Estimate| gap.value.powi(2) / gap.variance;
        let weaker = if clarity(scored) < clarity(rated) { scored } else { rated };
        (scored.value * rated.value > 0.0).then_some(weaker)
    }));
    leads
}

/// An agent that was retired from each of several matches is behind all that were not.
fn over_the_retired(event: &EventPlan, survey: &Survey) -> Vec<(usize, usize)> {
    // Each agent's matches, and those that retired it.
    let mut counts = vec![[0, 0]; event.agents.len()];
    for (pairing, digest) in event.matches.iter().zip(&survey.digests) {
        for (agent, side) in [(pairing.a, Side::A), (pairing.b, Side::B)] {
            let is_retired = [Stopped::Retired(side), Stopped::BothRetired].map(Some);
            counts[agent][0] += 1;
            counts[agent][1] += usize::from(is_retired.contains(&digest.stopped));
        }
    }
    let agents = || counts.iter().enumerate();
    let retired = agents().filter(|(_, [all, retired])| all == retired && *all > 1);
    let sound = || agents().filter(|(_, [all, retired])| retired < all);
    retired.flat_map(|(last, _)| sound().map(move |(agent, _)| (agent, last))).collect()
}

/// Why no two places could have been told apart, if the games were too few for that.
pub(super) fn note(event: &EventPlan, survey: &Survey) -> Option<Note> {
    let is_due = event.agents.len() > 2
        && has_one_deal(event, survey)
        && is_finished(survey)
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
