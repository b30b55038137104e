//! Tables about learners: their training, their curves and their methods.

use super::cells::{self, NOTHING};
use super::grid::{Block, Rows};
use super::matches::verdict_cell;
use super::units::Units;
use crate::base::text::{counted, grouped};
use crate::judge::{Curve, EventReport, MatchReport, Method, Stretch, Training};

/// Curves side by side in one table.
const CURVES_ACROSS: usize = 4;
/// A longer curve shows evenly spaced checkpoints. CSV and JSON hold them all.
const MAX_CHECKPOINTS: usize = 20;

pub(super) fn in_order(event: &EventReport) -> Vec<Block> {
    let learned: Vec<&MatchReport> =
        event.matches.iter().filter(|played| !played.in_order.is_empty()).collect();
    if learned.is_empty() {
        return Vec::new();
    }
    let table = Rows::of(&learned)
        .words("Agent", |played| &played.a)
        .words("Opponent", |played| &played.b)
        .words("Results in order", |played| course(&played.in_order));
    vec![table.block()]
}

/// `L L W D`, or `40% 55% 70% (20 games each)`.
fn course(stretches: &[Stretch]) -> String {
    let size = stretches.iter().map(|stretch| stretch.tally.games).max().unwrap_or(0);
    let results = stretches.iter().map(|Stretch { tally, .. }| match tally.score {
        None => NOTHING.to_owned(),
        Some(score) if size > 1 => format!("{:.0}%", 100.0 * score),
        Some(_) => ["L", "D", "W"][(2 * tally.wins + tally.draws) as usize].to_owned(),
    });
    let unit = if size > 1 { format!(" (by {})", counted(size, "game")) } else { String::new() };
    results.collect::<Vec<_>>().join(" ") + &unit
}

/// One sentence for each group of agents that trained alike.
pub(super) fn training(event: &EventReport) -> Option<Block> {
    let groups = event.training.chunk_by(|one, other| regime(one) == regime(other));
    let sentences: Vec<String> = groups
        .map(|group| {
            let names: Vec<&str> = group.iter().map(|training| training.agent.as_str()).collect();
            let who = match names[..] {
                [first, _, _, .., last] => format!("{first} to {last}"),
                _ => names.join(", "),
            };
            format!("{who}: {}", regime(&group[0]))
        })
        .collect();
    (!sentences.is_empty()).then(|| Block::Text(format!("Training. {}.", sentences.join("; "))))
}

fn regime(training: &Training) -> String {
    let opponent = match training.against.as_str() {
        "self" => "of self-play".to_owned(),
        "initial" => "against its untrained self".to_owned(),
        name => format!("against {name}"),
    };
    let shortfall = match training.games < training.planned_games {
        true => format!(" ({} were allowed)", grouped(training.planned_games)),
        false => String::new(),
    };
    format!("{} {opponent}{shortfall}", counted(training.games, "game"))
}

/// A method's curve stands for those of its copies.
pub(super) fn curves(event: &EventReport) -> Vec<Block> {
    let has_curve = |method: &String| event.curves.iter().any(|curve| curve.agent == *method);
    let shown: Vec<&Curve> =
        event.curves.iter().filter(|curve| !curve.method.as_ref().is_some_and(has_curve)).collect();
    let checkpoints =
        |curve: &Curve| curve.points.iter().map(|point| point.trained_games).collect::<Vec<_>>();
    let alike = shown.chunk_by(|one, other| {
        one.against == other.against && checkpoints(one) == checkpoints(other)
    });
    let (level, units) = (cells::confidence(event.alpha), Units::of(event));
    let tables = alike.flat_map(|group| {
        let across =
            if group.iter().any(|curve| curve.copies > 1) { " across training seeds" } else { "" };
        let guide = format!(
            "Learning: the {}, with its {level} range{across}.",
            cells::measure_of(group[0])
        );
        let tables = group.chunks(CURVES_ACROSS).map(move |curves| side_by_side(curves, units));
        [Block::Text(guide)].into_iter().chain(tables)
    });
    tables.collect()
}

/// Curves with the same checkpoints.
fn side_by_side(curves: &[&Curve], units: Units) -> Block {
    let count = curves[0].points.len();
    let mut shown: Vec<usize> =
        (0..count).rev().step_by(count.div_ceil(MAX_CHECKPOINTS).max(1)).collect();
    shown.reverse();
    let mut rows =
        Rows::of(&shown).figures("Games", |&index| grouped(curves[0].points[index].trained_games));
    for curve in curves {
        rows = rows.words(&curve.agent, |&index| {
            let point = &curve.points[index];
            if let Some(at) = point.returns {
                let range = units.range(Some(at.return_low), Some(at.return_high));
                return format!("{} ({range})", units.amount(Some(at.mean_return)));
            }
            format!(
                "{} ({})",
                cells::score(point.tally.score),
                cells::percent_range(point.low, point.high)
            )
        });
    }
    rows.block()
}

pub(super) fn methods(event: &EventReport) -> Vec<Block> {
    let Some(against) = event.methods.first().and_then(|method| method.against.as_ref()) else {
        return Vec::new();
    };
    let measure = if event.scoring.is_some() { "leads over" } else { "scores against" };
    let guide =
        format!("Methods: the copies' {measure} {against}. Each training seed counts once.");
    let mut blocks = vec![Block::Text(guide), method_scores(event)];
    if !event.method_comparisons.is_empty() {
        blocks.push(comparisons(event));
    }
    blocks
}

fn method_scores(event: &EventReport) -> Block {
    let units = event.scoring.as_ref().map(|_| Units::of(event));
    let figure = |value| units.map_or_else(|| cells::score(value), |units| units.lead(value));
    let extreme = |method: &Method, pick: fn(f64, f64) -> f64| {
        figure(method.scores.iter().copied().reduce(pick))
    };
    Rows::of(&event.methods)
        .words("Method", |method| &method.name)
        .figures("Seeds", |method| method.copies.len().to_string())
        .figures(if units.is_some() { "Mean lead" } else { "Mean score" }, |method| {
            figure(method.score)
        })
        .figures(&format!("{} range", cells::confidence(event.alpha)), |method| {
            match (method.low.zip(method.high), units) {
                (None, _) => NOTHING.to_owned(),
                (Some((low, high)), None) => cells::percent_range(low, high),
                (Some((low, high)), Some(units)) => units.leads(low, high),
            }
        })
        .figures("Worst", |method| extreme(method, f64::min))
        .figures("Best", |method| extreme(method, f64::max))
        .block()
}

fn comparisons(event: &EventReport) -> Block {
    let units = Units::of(event);
    Rows::of(&event.method_comparisons)
        .words("Method", |compared| &compared.a)
        .words("Compared with", |compared| &compared.b)
        .figures("Lead", |compared| units.lead(Some(compared.difference)))
        .figures("Range", |compared| units.leads(compared.low, compared.high))
        .figures("Adj. p", |compared| cells::p_value(compared.p_adjusted))
        .words("Verdict", |compared| {
            verdict_cell(
                compared.verdict,
                compared.provisional,
                ["better", "worse"],
                &compared.verdict_text,
            )
        })
        .block()
}
