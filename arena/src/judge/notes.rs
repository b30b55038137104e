//! What a reader must know about one match, and what to do about it.

use super::verdict::Ruling;
use super::{FORFEITS_TO_RETIRE, MatchReport, Note, NoteKind, TrialUnit, Verdict};
use crate::base::text::{counted, grouped};
use crate::config::settings::{EventSettings, Schedule, Score, Stop};
use crate::store::manifest::{EventPlan, Pairing};

pub(super) const MORE_OPENINGS: &str =
    "Use a larger book without `repeat`, or `openings: {random_moves: 4}`.";

pub(super) const NARROWER_BOUNDS: &str =
    "Set `score: rank`, or cut the returns to a narrower range with `clip: [LOW, HIGH]`.";

/// Bounds this many deviations apart cost the test more than the returns' own spread does.
const WIDE_BOUNDS: f64 = 50.0;

pub(super) fn has_wide_bounds(settings: &EventSettings) -> bool {
    let range = settings.return_range().filter(|_| settings.score() == Score::Returns);
    range.is_some_and(|[low, high]| {
        let deviation = settings.info().deviation;
        deviation > 0.0 && high - low >= WIDE_BOUNDS * deviation
    })
}

/// A return to three significant digits, or whole.
pub fn amount(value: f64) -> String {
    let decimals =
        if value == 0.0 { 0.0 } else { (2.0 - value.abs().log10().floor()).clamp(0.0, 9.0) };
    format!("{:.*}", decimals as usize, value + 0.0)
}

impl Note {
    pub(super) fn new(kind: NoteKind, text: String, remedy: Option<&str>) -> Self {
        Self { kind, text, remedy: remedy.map(str::to_owned) }
    }
}

pub(super) fn of_match(
    event: &EventPlan,
    pairing: &Pairing,
    report: &MatchReport,
    ruling: &Ruling,
) -> Vec<Note> {
    let has_games = report.tally.games > 0;
    let shares_openings = report.trials.unit == TrialUnit::Opening && ruling.withheld.is_none();
    let is_repetitive = has_games
        && !report.distinct_games_capped
        && 10 * report.distinct_games <= report.tally.games
        && report.retired.is_none();
    let is_open = has_games && report.verdict == Verdict::Undecided && report.retired.is_none();
    let notes = [
        ruling.provisional.map(|kind| provisional(kind, event, pairing)),
        ruling.withheld.map(|kind| withheld(kind, event, pairing, report)),
        retired(report),
        shares_openings.then(|| repeated_openings(report)),
        (is_repetitive && ruling.withheld.is_none() && !shares_openings)
            .then(|| repetitive(report)),
        is_open.then(|| undecided(event, report)),
    ];
    notes.into_iter().flatten().collect()
}

fn provisional(kind: NoteKind, event: &EventPlan, pairing: &Pairing) -> Note {
    let (text, remedy) = match pairing.extended_from.filter(|_| kind == NoteKind::Extended) {
        Some(games) => (
            format!(
                "Provisional: extended from {}. Adding games until a result looks good finds \
                 winners that are not there.",
                counted(games, "game")
            ),
            "Use `stop: decided`, which allows for that, or run with `--fresh` and a new seed.",
        ),
        None => (
            "Provisional: not all the games have been played.".to_owned(),
            match event.settings.stop {
                Stop::Fixed => {
                    "Run again to finish, or merge the other shards. To stop as soon as the answer \
                     is known, use `stop: decided`."
                }
                Stop::Decided | Stop::Sprt(_) => "Run again to finish, or merge the other shards.",
            },
        ),
    };
    Note::new(kind, text, Some(remedy))
}

fn withheld(kind: NoteKind, event: &EventPlan, pairing: &Pairing, report: &MatchReport) -> Note {
    let distinct = counted(report.distinct_games, "distinct game");
    let (text, remedy) = match kind {
        NoteKind::FixedSeats => (
            "No verdict: with fixed seats, the seat's advantage cannot be told from the agent's."
                .to_owned(),
            "For a verdict, use `seats: alternate`.",
        ),
        NoteKind::Learning => {
            let agents = [pairing.a, pairing.b].map(|agent| &event.agents[agent]);
            let learners = agents.iter().filter(|agent| agent.settings.learn);
            let names: Vec<&str> = learners.map(|agent| agent.name.as_str()).collect();
            (
                format!(
                    "No verdict: {} kept learning during the match, so early and late games measure \
                     different players.",
                    names.join(" and ")
                ),
                "For a verdict, use `train` in place of `learn: true`.",
            )
        }
        NoteKind::IdenticalGames => (
            format!(
                "No verdict: only {distinct}, played again and again. Repeating a game adds no \
                 evidence."
            ),
            match event.settings.openings {
                None => "Vary the games with `openings: {random_moves: 4}`, or with a book.",
                Some(_) => MORE_OPENINGS,
            },
        ),
        NoteKind::RepeatedGames => (
            format!(
                "The SPRT cannot be trusted: openings were played more than once and gave only \
                 {distinct}, yet it counted every pair as new."
            ),
            MORE_OPENINGS,
        ),
        _ => (
            "An SPRT chooses between its two hypotheses, which is another question than who is \
             better."
                .to_owned(),
            "To ask that, use `stop: decided`.",
        ),
    };
    Note::new(kind, text, Some(remedy))
}

fn retired(report: &MatchReport) -> Option<Note> {
    let retired = report.retired.as_ref()?;
    let verb = if retired.agents.len() == 1 { "was" } else { "were" };
    let mut text = format!(
        "{} {verb} retired after forfeiting the first {FORFEITS_TO_RETIRE} games.",
        retired.agents.join(" and ")
    );
    if retired.unplayed_games > 0 {
        text += " The unplayed games count as its losses in the standings, but not as evidence.";
    }
    Some(Note::new(NoteKind::Retired, text, Some("`arena check` shows what goes wrong.")))
}

fn repeated_openings(report: &MatchReport) -> Note {
    let openings = report.trials.won + report.trials.tied + report.trials.lost;
    let text = format!(
        "Openings were played more than once, so the evidence is that of {}, each counted once.",
        counted(openings, "opening")
    );
    Note::new(NoteKind::RepeatedOpenings, text, Some(MORE_OPENINGS))
}

fn repetitive(report: &MatchReport) -> Note {
    let text = format!(
        "Only {} in {}, so the result speaks of few lines of play.",
        counted(report.distinct_games, "distinct game"),
        grouped(report.tally.games)
    );
    let remedy = "Vary the games with more `random_moves` under `openings`.";
    Note::new(NoteKind::RepeatedGames, text, Some(remedy))
}

fn undecided(event: &EventPlan, report: &MatchReport) -> Note {
    let percent = |share: f64| format!("{:.1}%", 100.0 * share);
    let outlook = report.games_to_settle.map_or_else(String::new, |games| {
        format!(" A lead of this size takes about {} to settle.", counted(games, "game"))
    });
    let (measure, low, high) = match (report.lead, event.settings.score()) {
        (Some(lead), Score::Returns) => ("lead", amount(lead.lead_low), amount(lead.lead_high)),
        (Some(lead), Score::Rank) => ("lead", percent(lead.lead_low), percent(lead.lead_high)),
        (None, _) => ("score", percent(report.score_low), percent(report.score_high)),
    };
    let text = format!(
        "Undecided is not equal: the true {measure} of {} may be anywhere from {low} to {high}.{outlook}",
        report.a
    );
    Note::new(NoteKind::Undecided, text, Some(remedy_for_undecided(event, report)))
}

fn remedy_for_undecided(event: &EventPlan, report: &MatchReport) -> &'static str {
    match event.settings.stop {
        _ if report.trials.unit == TrialUnit::Opening => MORE_OPENINGS,
        _ if has_wide_bounds(&event.settings) => NARROWER_BOUNDS,
        _ if event.settings.schedule == Schedule::Adaptive => {
            "Adaptive play stops once two agents' places are told apart. For a verdict of their own \
             match, play it in an event with `stop: decided`."
        }
        _ if event.settings.budget.is_some() => {
            "Run with a larger `budget`, `--fresh` and a new seed."
        }
        Stop::Decided => "Raise `games_per_match` and run again, which `stop: decided` allows.",
        _ => "Use `stop: decided` to play each match until it is settled.",
    }
}
