//! How figures are worded, alike in every table and on the page.

use crate::base::text::counted;
use crate::config::settings::{Schedule, Sprt, SprtModel};
use crate::judge::{Bound, Curve, EventReport, SprtReport, Standing, StopKind, Tally};

/// Stands where there is no figure.
pub const NOTHING: &str = "–";

/// `64.2%`. Only a perfect score reads as 100.0% or 0.0%.
pub fn percent(share: f64) -> String {
    let shown = if share > 0.0 && share < 1.0 { share.clamp(0.001, 0.999) } else { share };
    format!("{:.1}%", 100.0 * shown)
}

pub fn score(score: Option<f64>) -> String {
    score.map_or_else(|| NOTHING.to_owned(), percent)
}

/// `58.1–70.0%`, rounded outwards, so that it never shows zero width.
pub fn percent_range(low: f64, high: f64) -> String {
    let digits: i32 = if high - low < 0.004 { 2 } else { 1 };
    let scale = 10_f64.powi(digits);
    let (low, high) =
        ((100.0 * low * scale).floor() / scale, (100.0 * high * scale).ceil() / scale);
    format!("{low:.0$}–{high:.0$}%", digits as usize)
}

/// The range of an agent's score at tables.
pub(crate) fn score_range(standing: &Standing) -> String {
    let range = standing.score_low.zip(standing.score_high);
    range.map_or_else(|| NOTHING.to_owned(), |(low, high)| percent_range(low, high))
}

/// The level of intervals: `95%`.
pub fn confidence(alpha: f64) -> String {
    format!("{}%", ((1.0 - alpha) * 1e10).round() / 1e8)
}

pub fn p_value(p: f64) -> String {
    if p < 0.001 { "<0.001".to_owned() } else { format!("{p:.3}") }
}

/// `120-30-50`.
pub fn wins_draws_losses(tally: &Tally) -> String {
    format!("{}-{}-{}", tally.wins, tally.draws, tally.losses)
}

/// `+191`, `0`, `-35`.
pub fn signed(elo: f64) -> String {
    if elo.round() == 0.0 { "0".to_owned() } else { format!("{:+}", elo.round()) }
}

/// A rating, marked if it is a bound.
pub fn elo(standing: &Standing) -> String {
    let mark = match standing.elo_bound {
        None => "",
        Some(Bound::Lower) => "≥ ",
        Some(Bound::Upper) => "≤ ",
        Some(Bound::Open) => "~ ",
    };
    standing.elo.map_or_else(|| NOTHING.to_owned(), |elo| format!("{mark}{}", signed(elo)))
}

pub fn elo_range(event: &EventReport, standing: &Standing) -> String {
    let low = standing.elo_low.map(|low| signed(low.floor()));
    match (low, standing.elo_high.map(|high| signed(high.ceil()))) {
        _ if event.baseline.as_ref() == Some(&standing.agent) => "baseline".to_owned(),
        _ if standing.elo.is_none() => "not connected".to_owned(),
        (Some(low), Some(high)) => format!("{low} to {high}"),
        (Some(low), None) => format!("{low} or more"),
        (None, Some(high)) => format!("{high} or less"),
        (None, None) => "unknown".to_owned(),
    }
}

/// `1.5 s`, `20 ms`, `<1 µs`.
pub fn seconds(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    match units.into_iter().find(|&(size, _)| seconds >= size) {
        Some((size, unit)) => {
            format!("{:.*} {unit}", usize::from(seconds < 10.0 * size), seconds / size)
        }
        None => "<1 µs".to_owned(),
    }
}

/// `3 agents in a round robin, 600 games in seat-swapped pairs.`
pub fn event_line(event: &EventReport) -> String {
    let game = if event.name == event.game { String::new() } else { format!("{}: ", event.game) };
    let of_league = event.schedule.map(|schedule| format!(" in {}", schedule.in_words()));
    let schedule = match event.standings.len() {
        _ if of_league.is_some() => of_league.as_deref().unwrap_or_default(),
        ..=2 => "",
        _ if event.gauntlet => " in a gauntlet",
        _ if event.scoring.as_ref().is_some_and(|scoring| scoring.seats != 2) => "",
        agents
            if event.scoring.is_none()
                && 2 * (event.matches.len() + event.unlisted_matches) < agents * (agents - 1) =>
        {
            ""
        }
        _ => " in a round robin",
    };
    let pairing = match event.scoring.as_ref().map_or(2, |scoring| scoring.seats) {
        1 => " alone, on the same deals".to_owned(),
        2 if event.paired => " in seat-swapped pairs".to_owned(),
        2 => ", unpaired".to_owned(),
        seats => format!(" at {} of {seats} seats", counted(event.tables.len() as u64, "table")),
    };
    let scored = match &event.scoring {
        Some(_) if event.scores_returns() => ", scored by returns",
        Some(_) => ", scored by rank",
        None => "",
    };
    let stop = match event.stop {
        StopKind::Fixed => "",
        _ if event.schedule == Some(Schedule::Adaptive) => "",
        StopKind::Decided => ", until decided",
        StopKind::Sprt => ", stopped by SPRT",
    };
    let (agents, games) =
        (counted(event.standings.len() as u64, "agent"), counted(event.games, "game"));
    format!("{game}{agents}{schedule}, {games}{pairing}{scored}{stop}.")
}

/// What a curve shows: `score against random`.
pub(crate) fn measure_of(curve: &Curve) -> String {
    let has_returns = curve.points.iter().any(|point| point.returns.is_some());
    let measure = if has_returns { "mean return" } else { "score" };
    if curve.against.is_empty() {
        measure.to_owned()
    } else {
        format!("{measure} against {}", curve.against)
    }
}

/// `H0: 0 Elo, H1: 5 Elo (normalized model), alpha 0.05, beta 0.05`.
pub fn hypotheses(&Sprt { elo0, elo1, alpha, beta, model }: &Sprt) -> String {
    let model = match model {
        SprtModel::Normalized => "normalized",
        SprtModel::Logistic => "logistic",
    };
    format!("H0: {elo0} Elo, H1: {elo1} Elo ({model} model), alpha {alpha}, beta {beta}")
}

/// `2.96 (-2.94, 2.94)`.
pub fn ratio_and_bounds(sprt: &SprtReport) -> String {
    let (lower, upper) = arena_stats::Sprt::from(sprt.settings).bounds();
    format!("{:.2} ({lower:.2}, {upper:.2})", sprt.llr)
}
