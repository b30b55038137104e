//! A match's log and ruling, put together as its part of the report.

use super::stopper::{Side, Stopped};
use super::verdict::Ruling;
use super::{
    Forfeits, MatchLog, MatchReport, NoteKind, Retirement, SprtReport, Strength, Stretch,
    TrialUnit, Trials, Verdict, notes, survey,
};
use crate::base::text::counted;
use crate::config::settings::Stop;
use crate::store::manifest::{EventPlan, Pairing};

/// A learner's results are shown in this many stretches, or game by game if that takes few more.
const STRETCHES: u64 = 10;

pub(super) fn describe(
    event: &EventPlan,
    pairing: &Pairing,
    log: &MatchLog,
    ruling: &Ruling,
) -> MatchReport {
    let names = [pairing.a, pairing.b].map(|agent| event.agents[agent].name.as_str());
    let (tally, by_seat, lengths) = (log.tally(), log.by_seat(), log.lengths.list());
    let [lost, drew, won] = log.examples;
    let trials = trials(trial_unit(log), ruling);
    let report = MatchReport {
        lead: None,
        a: names[0].to_owned(),
        b: names[1].to_owned(),
        tally,
        end: log.sheet.end(),
        score_low: ruling.interval.low,
        score_high: ruling.interval.high,
        strength: Strength::of(log, ruling),
        pairs: log.sheet.pairs(),
        trials,
        examples: [won, drew, lost],
        moves: lengths.iter().map(|length| length.moves as u64 * length.games).sum(),
        first_seat_wins: by_seat[0].wins + by_seat[1].losses,
        second_seat_wins: by_seat[0].losses + by_seat[1].wins,
        by_seat,
        p: ruling.p,
        p_adjusted: ruling.p_adjusted,
        verdict: ruling.verdict,
        verdict_alone: ruling.verdict_alone,
        verdict_text: String::new(),
        notes: Vec::new(),
        provisional: ruling.provisional.is_some(),
        survives_looking: ruling.survives_looking,
        games_to_settle: games_to_settle(event, ruling, log.sheet.layout().games_per_visit())
            .filter(|_| log.stopped.is_none()),
        distinct_games: log.variety.distinct,
        distinct_games_capped: log.variety.is_capped(),
        lengths,
        seconds_per_move: log.micros.map(|micros| seconds_per_move(micros, log.chosen_moves)),
        forfeits: forfeits(names, log),
        retired: retirement(event, pairing, names, log),
        decided: log.course().filter(|_| event.settings.stop == Stop::Decided),
        sprt: sprt(event, log),
        in_order: if survey::has_learner(event, pairing) { in_order(log) } else { Vec::new() },
    };
    in_words(event, pairing, report, ruling)
}

/// Adds the verdict's text and the notes.
pub(super) fn in_words(
    event: &EventPlan,
    pairing: &Pairing,
    mut report: MatchReport,
    ruling: &Ruling,
) -> MatchReport {
    report.verdict_text = verdict_text(&report, ruling);
    report.notes = notes::of_match(event, pairing, &report, ruling);
    report
}

/// One side's time over its half of the moves.
fn seconds_per_move(micros: u64, moves_of_both: u64) -> Option<f64> {
    (moves_of_both > 0).then(|| micros as f64 / 1e6 / (moves_of_both as f64 / 2.0))
}

fn trial_unit(log: &MatchLog) -> TrialUnit {
    let layout = log.sheet.layout();
    match layout.paired {
        _ if layout.shares_openings(log.sheet.end()) => TrialUnit::Opening,
        true => TrialUnit::Pair,
        false => TrialUnit::Game,
    }
}

pub(super) fn trials(unit: TrialUnit, ruling: &Ruling) -> Trials {
    let split = ruling.scores.won_and_lost();
    let tied = ruling.scores.trials() - split.wins - split.losses;
    Trials { unit, won: split.wins, tied, lost: split.losses }
}

/// Rounded up to two digits. More games add no trials once the book has run out.
pub(super) fn games_to_settle(
    event: &EventPlan,
    ruling: &Ruling,
    games_per_trial: u64,
) -> Option<u64> {
    let trials = ruling.trials_to_settle?.max(ruling.scores.trials() + 1);
    let games = trials.checked_mul(games_per_trial)?;
    let step = 10_u64.pow(games.ilog10().saturating_sub(1)).max(2);
    let is_possible = event.book_size.is_none_or(|size| trials <= size);
    games.checked_next_multiple_of(step).filter(|_| is_possible)
}

fn forfeits(names: [&str; 2], log: &MatchLog) -> Vec<Forfeits> {
    let forfeits = log.forfeits.iter().map(|forfeit| Forfeits {
        agent: names[forfeit.side as usize].to_owned(),
        kind: forfeit.kind,
        games: forfeit.games,
        first_game: forfeit.first_game,
        reason: forfeit.reason.clone(),
    });
    forfeits.collect()
}

fn retirement(
    event: &EventPlan,
    pairing: &Pairing,
    names: [&str; 2],
    log: &MatchLog,
) -> Option<Retirement> {
    let retired = match log.stopped? {
        Stopped::Retired(Side::A) => &names[..1],
        Stopped::Retired(Side::B) => &names[1..],
        Stopped::BothRetired => &names[..],
        Stopped::Decided | Stopped::Sprt(_) => return None,
    };
    Some(Retirement {
        agents: retired.iter().map(|&name| name.to_owned()).collect(),
        unplayed_games: survey::unplayed_games(event, pairing, log),
    })
}

fn sprt(event: &EventPlan, log: &MatchLog) -> Option<SprtReport> {
    let Stop::Sprt(settings) = event.settings.stop else { return None };
    let result = match log.stopped {
        Some(Stopped::Sprt(result)) => Some(result),
        _ => None,
    };
    Some(SprtReport { llr: log.stopper.evidence()?, result, settings, course: log.course()? })
}

fn in_order(log: &MatchLog) -> Vec<Stretch> {
    let end = log.sheet.end();
    let size = if end <= 2 * STRETCHES { 1 } else { end.div_ceil(STRETCHES).next_multiple_of(2) };
    let stretch = |first_game: u64| Stretch {
        first_game,
        tally: log.sheet.results(first_game..first_game + size).into(),
    };
    (0..end).step_by(size as usize).map(stretch).collect()
}

fn verdict_text(report: &MatchReport, ruling: &Ruling) -> String {
    match ruling.withheld {
        _ if report.tally.games == 0 => "not played yet".to_owned(),
        _ if report.retired.is_some() && report.winner_and_loser().is_none() => {
            format!("{}: retirement", report.verdict.name())
        }
        Some(NoteKind::FixedSeats) => "withheld: fixed seats".to_owned(),
        Some(NoteKind::Learning) => "withheld: still learning".to_owned(),
        Some(NoteKind::Sprt) => match report.sprt.as_ref().and_then(|sprt| sprt.result) {
            Some(result) => format!("SPRT accepts {result:?}"),
            None => "SPRT has no result".to_owned(),
        },
        Some(_) => format!("withheld: {}", counted(report.distinct_games, "distinct game")),
        None => {
            let is_named = report.verdict != Verdict::Undecided;
            report.verdict.in_words(&report.a, &report.b, report.provisional && is_named)
        }
    }
}
