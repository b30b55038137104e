//! How figures are worded, alike in every table and on the page.

use crate::base::text::counted;
use crate::config::settings::{Schedule, Sprt, SprtModel};
use crate::judge::{Curve, EventReport, MatchReport, SprtReport, Standing, StopKind, Tally};

/// Stands where there is no figure.
pub const NOTHING: &str = "–";

/// Beside a match's figures as engine testers give them.
pub(crate) const OF_ERRORS: &str = "± is the 95% error that engine testers quote. The range is what verdicts go by: it also holds with few games and under early stopping.";

/// `64.2%`. Only a perfect score reads as 100.0% or 0.0%.
pub fn percent(share: f64) -> String {
    format!("{:.1}%", steps_of(share, 1000.0) / 10.0)
}

/// `64`, likewise.
pub(crate) fn whole_percent(share: f64) -> String {
    format!("{:.0}", steps_of(share, 100.0))
}

/// Halves go to the even step, so the two sides of a match add up to the whole.
fn steps_of(share: f64, whole: f64) -> f64 {
    let steps = ((share * whole * 1e6).round() / 1e6).round_ties_even();
    if share > 0.0 && share < 1.0 { steps.clamp(1.0, whole - 1.0) } else { steps }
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

/// A rating with its interval. `None` is an open end.
#[derive(Clone, Copy)]
pub(crate) struct Rating {
    pub elo: Option<f64>,
    pub low: Option<f64>,
    pub high: Option<f64>,
    /// A perfect score leaves it without a best value.
    is_rough: bool,
}

impl Rating {
    /// In a match of two, one agent is at 0 and the other has the match's own lead and range.
    pub fn of(event: &EventReport, standing: &Standing) -> Self {
        let Some((played, zero)) = only_match(event) else { return Self::fitted(standing) };
        if standing.agent == zero {
            return Self { elo: Some(0.0), low: Some(0.0), high: Some(0.0), is_rough: false };
        }
        let zero = event.standings.iter().find(|row| row.agent == zero).and_then(|row| row.elo);
        let (lead, fitted) = (Self::of_match(played, &standing.agent), standing.elo.zip(zero));
        Self { elo: lead.elo.or(fitted.map(|(own, zero)| own - zero)), ..lead }
    }

    /// The lead of `agent`.
    pub fn of_match(played: &MatchReport, agent: &str) -> Self {
        let ends = [played.strength.elo, played.strength.elo_low, played.strength.elo_high];
        let [elo, low, high] = match played.a == agent {
            true => ends,
            false => [ends[0], ends[2], ends[1]].map(|elo| elo.map(|elo| -elo)),
        };
        Self { elo, low, high, is_rough: elo.is_none() }
    }

    fn fitted(row: &Standing) -> Self {
        Self {
            elo: row.elo,
            low: row.elo_low,
            high: row.elo_high,
            is_rough: row.elo_bound.is_some(),
        }
    }

    pub fn text(self) -> String {
        let mark = if self.is_rough { "~ " } else { "" };
        self.elo.map_or_else(|| NOTHING.to_owned(), |elo| format!("{mark}{}", signed(elo)))
    }

    pub fn range(self) -> String {
        match (self.low.map(|low| signed(low.floor())), self.high.map(|high| signed(high.ceil()))) {
            _ if self.elo.is_none() => "not connected".to_owned(),
            (Some(low), Some(high)) => format!("{low} to {high}"),
            (Some(low), None) => format!("{low} or more"),
            (None, Some(high)) => format!("{high} or less"),
            (None, None) => "unknown".to_owned(),
        }
    }
}

/// The one match of two agents, and the agent that the other is rated against.
fn only_match(event: &EventReport) -> Option<(&MatchReport, &str)> {
    let [played] = &event.matches[..] else { return None };
    (event.standings.len() == 2 && event.scoring.is_none() && played.tally.games > 0)
        .then(|| (played, event.baseline.as_deref().unwrap_or(&played.b)))
}

/// The agent at 0 Elo, if there is one.
pub(crate) fn baseline(event: &EventReport) -> Option<&str> {
    only_match(event).map(|(_, zero)| zero).or(event.baseline.as_deref())
}

/// A rating, marked if a perfect score makes it rough.
pub fn elo(standing: &Standing) -> String {
    Rating::fitted(standing).text()
}

/// The same, as the event's tables give it.
pub(crate) fn elo_in(event: &EventReport, standing: &Standing) -> String {
    Rating::of(event, standing).text()
}

pub fn elo_range(event: &EventReport, standing: &Standing) -> String {
    match baseline(event) {
        Some(zero) if zero == standing.agent => "baseline".to_owned(),
        _ => Rating::of(event, standing).range(),
    }
}

/// Whether nothing but their names orders two agents.
pub(crate) fn are_level(event: &EventReport, one: &Standing, other: &Standing) -> bool {
    let merit = |row: &Standing| match event.scores_returns() {
        true => [row.mean_return, None],
        false => [row.tally.score, row.elo.map(|elo| (elo * 1e3).round())],
    };
    merit(one) == merit(other)
}

/// `3`, or `=3` for each of the agents that are level there.
pub(crate) fn rank(event: &EventReport, standing: &Standing) -> String {
    let (above, below) = event.standings.split_at(standing.rank.clamp(1, event.standings.len()));
    let is_level = |other: &&Standing| are_level(event, standing, other);
    let sharing = above.iter().rev().take_while(is_level).count();
    match sharing > 1 || below.first().filter(is_level).is_some() {
        true => format!("={}", standing.rank + 1 - sharing),
        false => standing.rank.to_string(),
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
        StopKind::Sprt if event.matches.iter().all(has_sprt_result) => ", stopped by SPRT",
        StopKind::Sprt => ", under an SPRT",
    };
    let (agents, games) =
        (counted(event.standings.len() as u64, "agent"), counted(event.games, "game"));
    format!("{game}{agents}{schedule}, {games}{pairing}{scored}{stop}.")
}

fn has_sprt_result(played: &MatchReport) -> bool {
    played.sprt.as_ref().is_some_and(|sprt| sprt.result.is_some())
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_two_sides_of_a_match_add_up() {
        let number = |text: String| text.trim_end_matches('%').parse::<f64>().unwrap();
        for games in [8, 40, 200, 1000, 2000] {
            for wins in 0..games {
                let tally = Tally::new(wins, 1, games - wins - 1);
                let sides = [tally, tally.reversed()].map(|side| side.score.unwrap());
                for text in [percent, whole_percent] {
                    let sum: f64 = sides.map(text).map(number).iter().sum();
                    assert!((sum - 100.0).abs() < 1e-9, "{tally:?}");
                }
            }
        }
    }
}
