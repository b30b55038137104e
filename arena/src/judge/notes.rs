//! What a reader must know about one match, and what to do about it.

use super::verdict::Ruling;
use super::{FORFEITS_TO_RETIRE, MatchReport, Note, NoteKind, TrialUnit, Verdict};
use crate::base::text::{counted, grouped};
use crate::config::settings::Stop;
use crate::store::manifest::{EventPlan, Pairing};

pub(super) const MORE_OPENINGS: &str =
    "Use a larger book without `repeat`, or `openings: {random_moves: 4}`.";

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
            "No verdict: an SPRT chooses between its two hypotheses, which is another question than \
             who is better."
                .to_owned(),
            "For a verdict, use `stop: decided`.",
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
    let outlook = report.games_to_settle.map_or_else(String::new, |games| {
        format!(" A lead of this size takes about {} to settle.", counted(games, "game"))
    });
    let text = format!(
        "Undecided is not equal: the true score of {} may be anywhere from {:.1}% to {:.1}%.{outlook}",
        report.a,
        100.0 * report.score_low,
        100.0 * report.score_high
    );
    Note::new(NoteKind::Undecided, text, Some(remedy_for_undecided(event, report)))
}

fn remedy_for_undecided(event: &EventPlan, report: &MatchReport) -> &'static str {
    match event.settings.stop {
        _ if report.trials.unit == TrialUnit::Opening => MORE_OPENINGS,
        Stop::Decided => "Raise `games_per_match` and run again, which `stop: decided` allows.",
        _ => "Use `stop: decided` to play each match until it is settled.",
    }
}
