//! Methods, compared across the training seeds of their copies: one lucky run proves nothing.

use arena_stats::{Estimate, Sample, Sheet, holm, holm_levels, pooled_scores};

use super::{MatchLog, MatchReport, Method, MethodComparison, Verdict};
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
pub(super) fn across_seeds(scores: &[f64], sheets: &[&Sheet]) -> Estimate {
    Sample::of(scores).estimate().with_error_of(pooled_scores(sheets).estimate())
}

/// A method or the reference, with its score against the reference.
struct Measured<'a> {
    name: &'a str,
    score: Estimate,
    provisional: bool,
}

pub(super) fn compare(
    event: &EventPlan,
    logs: &[MatchLog],
    matches: &[MatchReport],
) -> (Vec<Method>, Vec<MethodComparison>) {
    let reference = reference(event);
    let against = reference.map(|agent| event.agents[agent].name.as_str());
    let (mut methods, mut measured) = (Vec::new(), Vec::new());
    for (name, copies) in families(event) {
        let names: Vec<String> =
            copies.iter().map(|&copy| event.agents[copy].name.clone()).collect();
        let met: Vec<usize> =
            copies.iter().filter_map(|&copy| meeting(event, copy, reference?)).collect();
        let score_of = |(&met, copy): (&usize, &String)| matches[met].seen_by(copy).tally.score;
        let scores: Vec<f64> =
            met.iter().zip(&names).map(score_of).collect::<Option<_>>().unwrap_or_default();
        let sheets: Vec<&Sheet> = met.iter().map(|&met| &logs[met].sheet).collect();
        let estimate = (scores.len() > 1).then(|| across_seeds(&scores, &sheets));
        let interval = estimate.map(|estimate| estimate.interval(event.settings.alpha).as_share());
        let provisional = met.iter().any(|&met| matches[met].provisional);
        measured.extend(estimate.map(|score| Measured { name, score, provisional }));
        methods.push(Method {
            name: name.to_owned(),
            copies: names,
            against: against.map(str::to_owned),
            score: (!scores.is_empty()).then(|| Sample::of(&scores).mean),
            scores,
            low: interval.map(|interval| interval.low),
            high: interval.map(|interval| interval.high),
        });
    }
    measured.extend(against.map(|name| Measured {
        name,
        score: Estimate::exact(0.5),
        provisional: false,
    }));
    (methods, comparisons(event, &measured))
}

/// The baseline, or else the first agent that is no copy and meets every copy.
pub(super) fn reference(event: &EventPlan) -> Option<usize> {
    let families = families(event);
    event.baseline.into_iter().chain(0..event.agents.len()).find(|&agent| {
        let mut copies = families.iter().flat_map(|(_, copies)| copies);
        copies.all(|&copy| meeting(event, copy, agent).is_some())
    })
}

fn meeting(event: &EventPlan, one: usize, other: usize) -> Option<usize> {
    let sides = [(one, other), (other, one)];
    event.matches.iter().position(|pairing| sides.contains(&(pairing.a, pairing.b)))
}

fn comparisons(event: &EventPlan, measured: &[Measured]) -> Vec<MethodComparison> {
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
        let provisional = a.provisional || b.provisional;
        MethodComparison {
            a: a.name.to_owned(),
            b: b.name.to_owned(),
            difference: difference.value,
            low: interval.low.max(-1.0),
            high: interval.high.min(1.0),
            p: p[index],
            p_adjusted: p_adjusted[index],
            verdict,
            verdict_text: verdict.in_words(a.name, b.name, provisional),
            provisional,
        }
    });
    comparisons.collect()
}
