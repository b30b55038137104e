//! Who won each match of an event. The promise: among equal agents, the chance that any winner
//! is named is at most `alpha`.

use arena_stats::{
    Bettor, Interval, Scores, holm, holm_levels, trials_to_settle, trials_to_settle_mean,
};

use super::stopper::{Stopped, Test};
use super::survey::{Digest, has_learner, reason_to_doubt, reason_to_withhold};
use super::{MatchLog, NoteKind, Verdict};
use crate::config::settings::{EventSettings, Score, Stop};
use crate::store::manifest::{EventPlan, Pairing};

/// Stopping at any time costs about as many games as a level this many times stricter.
pub(super) const PRICE_OF_LOOKING: f64 = 20.0;
const KNOWN_RESULTS: usize = 64;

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

/// Matches whose verdicts are corrected together.
pub(super) struct Family<'a> {
    settings: &'a EventSettings,
    /// How many it could have had.
    size: f64,
    p: Vec<f64>,
    p_adjusted: Vec<f64>,
    levels: Vec<f64>,
}

/// One ruling for each match of a family.
pub(super) fn rule(event: &EventPlan, evidence: Vec<Evidence>) -> Vec<Ruling> {
    let family = Family::new(event, evidence.iter().map(|one| one.scores.clone()), evidence.len());
    evidence.into_iter().enumerate().map(|(index, evidence)| family.rule(index, evidence)).collect()
}

impl<'a> Family<'a> {
    /// Takes each match's trials. It allows for `size` matches, if those are more.
    pub fn new(event: &'a EventPlan, scores: impl Iterator<Item = Scores>, size: usize) -> Self {
        let settings = &event.settings;
        // Short matches have few possible results.
        let mut known: Vec<(Scores, (f64, f64))> = Vec::new();
        let test = |scores: Scores| {
            if let Some((_, p)) = known.iter().find(|(seen, _)| *seen == scores) {
                return *p;
            }
            // The sign test speaks of the median, and returns are compared by their mean.
            let (of_mean, by_mean) = (scores.p(), settings.score() == Score::Returns);
            let p = (if by_mean { of_mean } else { scores.won_and_lost().p() }, of_mean);
            known.extend((known.len() < KNOWN_RESULTS).then_some((scores, p)));
            p
        };
        let (mut p, mut p_of_mean): (Vec<f64>, Vec<f64>) = scores.map(test).unzip();
        let size = size.max(p.len());
        if settings.stop == Stop::Fixed {
            [&mut p, &mut p_of_mean].into_iter().for_each(|all| all.resize(size, 1.0));
        }
        let mut p_adjusted = holm(&p);
        if settings.has_tables() {
            // Here the test of the mean is often the stricter, so a small p must mean that both pass.
            for (shown, of_mean) in [(&mut p_adjusted, &holm(&p_of_mean)), (&mut p, &p_of_mean)] {
                shown.iter_mut().zip(of_mean).for_each(|(p, of_mean)| *p = p.max(*of_mean));
            }
        }
        let levels = holm_levels(&p_of_mean, settings.alpha);
        Self { settings, size: size as f64, p, p_adjusted, levels }
    }

    /// The verdict of [`Self::rule`] in an event's whole family, for far less work.
    pub fn verdict(&self, index: usize, digest: &Digest) -> Verdict {
        match self.settings.stop {
            Stop::Fixed if digest.withheld.is_none() => {
                self.winner(index, || digest.sheet.scores())
            }
            _ => of_stopped(digest),
        }
    }

    fn winner(&self, index: usize, scores: impl FnOnce() -> Scores) -> Verdict {
        match self.settings.score() {
            _ if self.p_adjusted[index] > self.settings.alpha => Verdict::Undecided,
            Score::Returns => leader(&scores()),
            Score::Rank => agreed_winner(&scores(), self.levels[index]),
        }
    }

    pub fn rule(&self, index: usize, evidence: Evidence) -> Ruling {
        let (alpha, matches) = (self.settings.alpha, self.size);
        let by_mean = self.settings.score() == Score::Returns;
        let strictness = if self.settings.stop == Stop::Decided { PRICE_OF_LOOKING } else { 1.0 };
        let to_settle = if by_mean { trials_to_settle_mean } else { trials_to_settle };
        let Evidence { scores, mean, betting, is_one_trial, withheld, provisional } = evidence;
        let finding = match betting {
            Some((bettor, is_decided)) => by_betting(bettor, is_decided, alpha, matches),
            None => {
                let (p_adjusted, level) = (self.p_adjusted[index], self.levels[index]);
                let verdict = self.winner(index, || scores.clone());
                Finding { verdict, p_adjusted, interval: scores.interval(level) }
            }
        };
        let verdict = if withheld.is_some() { Verdict::Withheld } else { finding.verdict };
        let interval =
            if is_one_trial { Scores::from_iter(mean).interval(alpha) } else { finding.interval };
        // A verdict takes two tests, and the interval is that of one. It must not claim more.
        let interval =
            if verdict == Verdict::Undecided { interval.including(0.5) } else { interval };
        let verdict_alone = match by_mean {
            _ if withheld.is_some() || betting.is_some() => verdict,
            _ if self.p[index] > alpha => Verdict::Undecided,
            true => leader(&scores),
            false => agreed_winner(&scores, alpha),
        };
        Ruling {
            verdict_alone,
            p: self.p[index],
            p_adjusted: finding.p_adjusted,
            level: if betting.is_some() { alpha / matches } else { self.levels[index] },
            interval: interval.including(mean.unwrap_or(0.5)),
            verdict,
            withheld,
            provisional,
            survives_looking: Bettor::p_of(&scores) * matches <= alpha,
            trials_to_settle: to_settle(&scores, alpha / matches / strictness)
                .filter(|_| verdict == Verdict::Undecided),
            scores,
        }
    }
}

/// The verdict of a match whose test may stop it.
pub(super) fn of_stopped(digest: &Digest) -> Verdict {
    match digest.stopped {
        _ if digest.withheld.is_some() => Verdict::Withheld,
        Some(Stopped::Decided) => leader(&digest.sheet.scores()),
        _ => Verdict::Undecided,
    }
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
