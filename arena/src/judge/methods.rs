//! Methods, compared across the training seeds of their copies: one lucky run proves nothing.

use std::collections::HashSet;

use arena_stats::{Estimate, Sample, Sheet, holm, holm_levels, pooled_scores};

use super::comparison::Comparison;
use super::{MatchReport, Method, MethodComparison, Verdict};
use crate::config::settings::Seats;
use crate::store::manifest::EventPlan;

/// A method's name and its copies, as indices into the event's agents.
type Family<'a> = (&'a str, Vec<usize>);

pub(super) fn families(event: &EventPlan) -> Vec<Family<'_>> {
    let mut families: Vec<Family> = Vec::new();
    for (index, agent) in event.agents.iter().enumerate() {
        let Some(method) = agent.settings.method.as_deref() else { continue };
        match families.iter_mut().find(|(name, _)| *name == method) {
            Some((_, copies)) => copies.push(index),
            None => families.push((method, vec![index])),
        }
    }
    families
}

/// The mean of the copies' `scores`. Its error is their spread, plus the luck of the deals that
/// all of them were measured on, which their spread cannot show.
pub(super) fn across_seeds(scores: &[f64], shared_luck: Estimate) -> Estimate {
    Sample::of(scores).estimate().with_error_of(shared_luck)
}

/// A method or the reference, with its score against the reference.
struct Measured<'a> {
    name: &'a str,
    score: Estimate,
    provisional: bool,
}

pub(super) type Findings = (Vec<Method>, Vec<MethodComparison>);

/// What a copy's match against the reference measures.
pub(super) struct Scale {
    /// The lowest and the highest figure. Between equal agents it is halfway.
    pub range: [f64; 2],
    pub of_copy: fn(&MatchReport, &str) -> Option<f64>,
}

pub(super) fn of_matches(
    event: &EventPlan,
    sheets: &[&Sheet],
    matches: &[MatchReport],
) -> Findings {
    let scale =
        Scale { range: [0.0, 1.0], of_copy: |played, copy| played.seen_by(copy).tally.score };
    compare(event, matches, &scale, |met| {
        pooled_scores(&met.iter().map(|&met| sheets[met]).collect::<Vec<_>>()).estimate()
    })
}

/// `shared_luck` gives the error that some of the `matches` have in common.
pub(super) fn compare(
    event: &EventPlan,
    matches: &[MatchReport],
    scale: &Scale,
    shared_luck: impl Fn(&[usize]) -> Estimate,
) -> Findings {
    if families(event).is_empty() {
        return Findings::default();
    }
    let against = reference(event).map(|agent| event.agents[agent].name.as_str());
    let [lowest, highest] = scale.range;
    let (mut methods, mut measured) = (Vec::new(), Vec::new());
    for (name, copies) in families(event) {
        let names: Vec<String> =
            copies.iter().map(|&copy| event.agents[copy].name.clone()).collect();
        let meeting = |copy: &String| {
            against
                .and_then(|other| matches.iter().position(|played| played.is_between(copy, other)))
        };
        let met: Vec<usize> = names.iter().filter_map(meeting).collect();
        let score_of = |(&met, copy): (&usize, &String)| (scale.of_copy)(&matches[met], copy);
        let scores: Vec<f64> =
            met.iter().zip(&names).map(score_of).collect::<Option<_>>().unwrap_or_default();
        let estimate = (scores.len() > 1).then(|| across_seeds(&scores, shared_luck(&met)));
        let interval = estimate.map(|estimate| estimate.interval(event.settings.alpha));
        let provisional = met.iter().any(|&met| matches[met].provisional);
        measured.extend(estimate.map(|score| Measured { name, score, provisional }));
        methods.push(Method {
            name: name.to_owned(),
            copies: names,
            against: against.map(str::to_owned),
            score: (!scores.is_empty()).then(|| Sample::of(&scores).mean),
            scores,
            low: interval.map(|interval| interval.low.clamp(lowest, highest)),
            high: interval.map(|interval| interval.high.clamp(lowest, highest)),
        });
    }
    measured.extend(against.map(|name| Measured {
        name,
        score: Estimate::exact(lowest.midpoint(highest)),
        provisional: false,
    }));
    (methods, comparisons(event, &measured, highest - lowest))
}

/// The baseline, or else the first agent that is no copy and meets every copy.
pub(super) fn reference(event: &EventPlan) -> Option<usize> {
    let (families, meetings) = (families(event), meetings(event));
    event.baseline.into_iter().chain(0..event.agents.len()).find(|&agent| {
        let mut copies = families.iter().flat_map(|(_, copies)| copies);
        copies.all(|&copy| meetings.contains(&[copy, agent]) || meetings.contains(&[agent, copy]))
    })
}

/// Each `a` and `b` that the event compares.
pub(super) fn meetings(event: &EventPlan) -> HashSet<[usize; 2]> {
    match event.settings.has_tables() {
        true => Comparison::all(event).iter().map(|one| one.agents).collect(),
        false => event.matches.iter().map(|pairing| [pairing.a, pairing.b]).collect(),
    }
}

/// No difference can be larger than `widest`.
fn comparisons(event: &EventPlan, measured: &[Measured], widest: f64) -> Vec<MethodComparison> {
    let with_later =
        |index: usize| measured[index + 1..].iter().map(move |b| (&measured[index], b));
    let pairs: Vec<(&Measured, &Measured)> = (0..measured.len()).flat_map(with_later).collect();
    let p: Vec<f64> = pairs.iter().map(|(a, b)| a.score.minus(b.score).p()).collect();
    let (p_adjusted, levels) = (holm(&p), holm_levels(&p, event.settings.alpha));
    let comparisons = pairs.iter().enumerate().map(|(index, (a, b))| {
        let difference = a.score.minus(b.score);
        let interval = difference.interval(levels[index]);
        let verdict = match difference.value > 0.0 {
            _ if event.settings.seats == Seats::Fixed => Verdict::Withheld,
            _ if p_adjusted[index] > event.settings.alpha => Verdict::Undecided,
            true => Verdict::A,
            false => Verdict::B,
        };
        let interval =
            if verdict == Verdict::Undecided { interval.including(0.0) } else { interval };
        let provisional = a.provisional || b.provisional;
        MethodComparison {
            a: a.name.to_owned(),
            b: b.name.to_owned(),
            difference: difference.value,
            low: interval.low.max(-widest),
            high: interval.high.min(widest),
            p: p[index],
            p_adjusted: p_adjusted[index],
            verdict,
            verdict_text: verdict.in_words(a.name, b.name, provisional),
            provisional,
        }
    });
    comparisons.collect()
}
