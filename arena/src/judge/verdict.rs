//! Who won each match of an event. The promise: among equal agents, the chance that any winner
//! is named is at most `alpha`.

use arena_stats::{
    Bettor, Interval, Scores, holm, holm_levels, trials_to_settle, trials_to_settle_mean,
};

use super::stopper::{Stopped, Test};
use super::{MatchLog, NoteKind, Verdict};
use crate::config::settings::{Score, Seats, Stop};
use crate::store::manifest::{EventPlan, Pairing};

/// Stopping at any time costs about as many games as a level this many times stricter.
pub(super) const PRICE_OF_LOOKING: f64 = 20.0;

pub(super) struct Ruling {
    pub scores: Scores,
    pub p: f64,
    pub p_adjusted: f64,
    /// The level that the correction gave the interval.
    pub level: f64,
    pub interval: Interval,
    pub verdict: Verdict,
    /// Without the correction for the other matches.
    pub verdict_alone: Verdict,
    pub withheld: Option<NoteKind>,
    pub provisional: Option<NoteKind>,
    pub survives_looking: bool,
    pub trials_to_settle: Option<u64>,
}

/// What the games of two agents offer for a verdict.
#[derive(Clone)]
pub(super) struct Evidence<'a> {
    /// `a`'s score in each trial.
    pub scores: Scores,
    /// Its mean over all the games, whole trials or not.
    pub mean: Option<f64>,
    /// Under `stop: decided`: the test, and whether it ended the match.
    pub betting: Option<(&'a Bettor, bool)>,
    /// The games are not independent, so the interval counts them all as one.
    pub is_one_trial: bool,
    pub withheld: Option<NoteKind>,
    pub provisional: Option<NoteKind>,
}

impl<'a> Evidence<'a> {
    pub fn of_match(event: &EventPlan, pairing: &Pairing, log: &'a MatchLog) -> Self {
        let was_extended = pairing.extended_from.is_some() && log.stopped.is_none();
        Self {
            scores: log.sheet.scores(),
            mean: log.tally().score,
            betting: match log.stopper.sequential_test() {
                Test::Betting(bettor) => Some((bettor, log.stopped == Some(Stopped::Decided))),
                Test::None | Test::Sprt(_) => None,
            },
            is_one_trial: log.variety.is_repeating() || has_learner(event, pairing),
            withheld: reason_to_withhold(event, pairing, log),
            provisional: reason_to_doubt(event, log.is_over(), was_extended),
        }
    }
}

/// One ruling for each match of a family. A sequential test allows for so many `matches`.
pub(super) fn rule(event: &EventPlan, evidence: Vec<Evidence>, matches: usize) -> Vec<Ruling> {
    let (alpha, matches) = (event.settings.alpha, matches as f64);
    // The sign test speaks of the median, and returns are compared by their mean.
    let by_mean = event.settings.score() == Score::Returns;
    let p_of_mean: Vec<f64> = evidence.iter().map(|one| one.scores.p()).collect();
    let p_of_signs: Vec<f64> = match by_mean {
        true => p_of_mean.clone(),
        false => evidence.iter().map(|one| one.scores.won_and_lost().p()).collect(),
    };
    let (mut p_adjusted, mut p) = (holm(&p_of_signs), p_of_signs);
    if event.settings.has_tables() {
        // Here the test of the mean is often the stricter, so a small p must mean that both pass.
        for (shown, of_mean) in [(&mut p_adjusted, &holm(&p_of_mean)), (&mut p, &p_of_mean)] {
            shown.iter_mut().zip(of_mean).for_each(|(p, of_mean)| *p = p.max(*of_mean));
        }
    }
    let levels = holm_levels(&p_of_mean, alpha);
    let strictness = if event.settings.stop == Stop::Decided { PRICE_OF_LOOKING } else { 1.0 };
    let to_settle = if by_mean { trials_to_settle_mean } else { trials_to_settle };

    let rulings = evidence.into_iter().enumerate().map(|(index, evidence)| {
        let Evidence { scores, mean, betting, is_one_trial, withheld, provisional } = evidence;
        let finding = match betting {
            Some((bettor, is_decided)) => by_betting(bettor, is_decided, alpha, matches),
            None => {
                let (p_adjusted, level) = (p_adjusted[index], levels[index]);
                let verdict = match by_mean {
                    _ if p_adjusted > alpha => Verdict::Undecided,
                    true => leader(&scores),
                    false => agreed_winner(&scores, level),
                };
                Finding { verdict, p_adjusted, interval: scores.interval(level) }
            }
        };
        let verdict = if withheld.is_some() { Verdict::Withheld } else { finding.verdict };
        let interval =
            if is_one_trial { Scores::from_iter(mean).interval(alpha) } else { finding.interval };
        let verdict_alone = match by_mean {
            _ if withheld.is_some() || betting.is_some() => verdict,
            _ if p[index] > alpha => Verdict::Undecided,
            true => leader(&scores),
            false => agreed_winner(&scores, alpha),
        };
        Ruling {
            verdict_alone,
            p: p[index],
            p_adjusted: finding.p_adjusted,
            level: if betting.is_some() { alpha / matches } else { levels[index] },
            interval: interval.including(mean.unwrap_or(0.5)),
            verdict,
            withheld,
            provisional,
            survives_looking: Bettor::p_of(&scores) * matches <= alpha,
            trials_to_settle: to_settle(&scores, alpha / matches / strictness)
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

fn leader(scores: &Scores) -> Verdict {
    if scores.mean() > 0.5 { Verdict::A } else { Verdict::B }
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
fn by_betting(bettor: &Bettor, is_decided: bool, alpha: f64, matches: f64) -> Finding {
    // In a smaller family than the one that would have stopped it, less evidence is enough.
    let level = alpha / matches;
    let is_enough = -level.ln() < bettor.bound() && bettor.evidence() >= -level.ln();
    let verdict =
        if is_decided || is_enough { leader(bettor.scores()) } else { Verdict::Undecided };
    let p_adjusted = (bettor.p() * matches).min(1.0);
    Finding { verdict, p_adjusted, interval: bettor.interval_at(level) }
}

fn reason_to_withhold(event: &EventPlan, pairing: &Pairing, log: &MatchLog) -> Option<NoteKind> {
    let is_sprt = matches!(event.settings.stop, Stop::Sprt(_));
    // An SPRT takes each pair as fresh evidence, which games that come round again are not.
    let replays = log.sheet.layout().shares_openings(log.sheet.end())
        && !log.variety.is_capped()
        && 4 * log.variety.distinct < 3 * log.tally().games;
    let reasons = [
        (event.settings.seats == Seats::Fixed || log.has_fixed_seats, NoteKind::FixedSeats),
        (has_learner(event, pairing), NoteKind::Learning),
        (log.variety.is_repeating(), NoteKind::IdenticalGames),
        (is_sprt && replays, NoteKind::RepeatedGames),
        (is_sprt, NoteKind::Sprt),
    ];
    reasons.into_iter().find_map(|(applies, reason)| applies.then_some(reason))
}

pub(super) fn reason_to_doubt(
    event: &EventPlan,
    is_over: bool,
    was_extended: bool,
) -> Option<NoteKind> {
    if is_over {
        (was_extended && event.settings.stop == Stop::Fixed).then_some(NoteKind::Extended)
    } else {
        Some(NoteKind::Unfinished)
    }
}

pub(super) fn has_learner(event: &EventPlan, pairing: &Pairing) -> bool {
    [pairing.a, pairing.b].iter().any(|&agent| event.agents[agent].settings.learn)
}
