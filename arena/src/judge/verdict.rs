//! Who won each match of an event. The promise: among equal agents, the chance that any winner
//! is named is at most `alpha`.

use arena_stats::{Bettor, Interval, Scores, holm, holm_levels, trials_to_settle};

use super::stopper::{Stopped, Test};
use super::{MatchLog, NoteKind, Verdict};
use crate::config::settings::{Seats, Stop};
use crate::store::manifest::{EventPlan, Pairing};

/// Stopping at any time costs about as many games as a level this many times stricter.
const PRICE_OF_LOOKING: f64 = 20.0;

pub(super) struct Ruling {
    pub scores: Scores,
    pub p: f64,
    pub p_adjusted: f64,
    pub interval: Interval,
    pub verdict: Verdict,
    pub withheld: Option<NoteKind>,
    pub provisional: Option<NoteKind>,
    pub survives_looking: bool,
    pub trials_to_settle: Option<u64>,
}

/// One ruling for each of the event's matches.
pub(super) fn rule(event: &EventPlan, logs: &[MatchLog]) -> Vec<Ruling> {
    let (alpha, matches) = (event.settings.alpha, logs.len() as f64);
    let scores: Vec<Scores> = logs.iter().map(|log| log.sheet.scores()).collect();
    let p: Vec<f64> = scores.iter().map(|scores| scores.won_and_lost().p()).collect();
    let p_adjusted = holm(&p);
    let levels = holm_levels(&scores.iter().map(Scores::p).collect::<Vec<_>>(), alpha);

    let rulings = scores.into_iter().enumerate().map(|(index, scores)| {
        let (pairing, log) = (&event.matches[index], &logs[index]);
        let finding = match log.stopper.sequential_test() {
            Test::Betting(bettor) => by_betting(bettor, log, matches),
            Test::None | Test::Sprt(_) => {
                at_the_end(&scores, p_adjusted[index], levels[index], alpha)
            }
        };
        let withheld = reason_to_withhold(event, pairing, log);
        let verdict = if withheld.is_some() { Verdict::Withheld } else { finding.verdict };
        let is_one_trial = log.variety.is_one_pair() || has_learner(event, pairing);
        let interval =
            if is_one_trial { log.as_one_trial().interval(alpha) } else { finding.interval };
        let strictness = if event.settings.stop == Stop::Decided { PRICE_OF_LOOKING } else { 1.0 };
        Ruling {
            p: p[index],
            p_adjusted: finding.p_adjusted,
            interval: interval.including(log.tally().score.unwrap_or(0.5)),
            verdict,
            withheld,
            provisional: reason_to_doubt(event, pairing, log),
            survives_looking: Bettor::p_of(&scores) * matches <= alpha,
            trials_to_settle: trials_to_settle(&scores, alpha / matches / strictness)
                .filter(|_| verdict == Verdict::Undecided),
            scores,
        }
    });
    rulings.collect()
}

struct Finding {
    verdict: Verdict,
    p_adjusted: f64,
    interval: Interval,
}

/// The trials won and the mean score must both be significant, and point the same way.
fn at_the_end(scores: &Scores, p_adjusted: f64, level: f64, alpha: f64) -> Finding {
    let verdict =
        if p_adjusted <= alpha { agreed_winner(scores, level) } else { Verdict::Undecided };
    Finding { verdict, p_adjusted, interval: scores.interval(level) }
}

/// The side that won more trials, if the mean score favours it too at `level`.
pub fn agreed_winner(scores: &Scores, level: f64) -> Verdict {
    let trials = scores.won_and_lost();
    match (trials.wins > trials.losses, scores.mean() > 0.5) {
        _ if scores.p() > level => Verdict::Undecided,
        (true, true) => Verdict::A,
        (false, false) => Verdict::B,
        _ => Verdict::Undecided,
    }
}

/// The binomial p is not valid after a stop that looked at the results, so it is not adjusted:
/// the bettor's p is.
fn by_betting(bettor: &Bettor, log: &MatchLog, matches: f64) -> Finding {
    let verdict = match log.stopped {
        Some(Stopped::Decided) if bettor.scores().mean() > 0.5 => Verdict::A,
        Some(Stopped::Decided) => Verdict::B,
        _ => Verdict::Undecided,
    };
    Finding { verdict, p_adjusted: (bettor.p() * matches).min(1.0), interval: bettor.interval() }
}

fn reason_to_withhold(event: &EventPlan, pairing: &Pairing, log: &MatchLog) -> Option<NoteKind> {
    let is_sprt = matches!(event.settings.stop, Stop::Sprt(_));
    // An SPRT takes each pair as fresh evidence, which games that come round again are not.
    let replays = log.sheet.layout().shares_openings(log.sheet.end())
        && !log.variety.is_capped()
        && 4 * log.variety.distinct < 3 * log.tally().games;
    let reasons = [
        (event.settings.seats == Seats::Fixed, NoteKind::FixedSeats),
        (has_learner(event, pairing), NoteKind::Learning),
        (log.variety.is_one_pair(), NoteKind::IdenticalGames),
        (is_sprt && replays, NoteKind::RepeatedGames),
        (is_sprt, NoteKind::Sprt),
    ];
    reasons.into_iter().find_map(|(applies, reason)| applies.then_some(reason))
}

fn reason_to_doubt(event: &EventPlan, pairing: &Pairing, log: &MatchLog) -> Option<NoteKind> {
    let was_extended = pairing.extended_from.is_some() && log.stopped.is_none();
    if log.is_over() {
        (was_extended && event.settings.stop == Stop::Fixed).then_some(NoteKind::Extended)
    } else {
        Some(NoteKind::Unfinished)
    }
}

pub(super) fn has_learner(event: &EventPlan, pairing: &Pairing) -> bool {
    [pairing.a, pairing.b].iter().any(|&agent| event.agents[agent].settings.learn)
}
