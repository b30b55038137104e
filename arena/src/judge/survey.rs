//! What judging a whole event takes from each match's log. It is small, as there may be half a
//! million of them.

use std::borrow::Cow;

use arena_stats::{Encounter, Estimate, Ratings, Sheet};

use super::incidents::IncidentLog;
use super::stopper::{Side, Stopped};
use super::{MatchLog, NoteKind, Tally};
use crate::config::settings::{Schedule, Seats, Stop};
use crate::store::manifest::{EventPlan, Pairing};

pub(super) struct Survey<'a> {
    /// By match.
    pub digests: Vec<Digest<'a>>,
    /// By agent.
    pub totals: Vec<Totals>,
}

pub(super) struct Digest<'a> {
    pub sheet: Cow<'a, Sheet>,
    pub stopped: Option<Stopped>,
    pub withheld: Option<NoteKind>,
    pub provisional: Option<NoteKind>,
    pub has_forfeits: bool,
    /// One fault may then have decided all its games.
    is_all_forfeits: bool,
    /// Matches that only repeat one pair, and retirements, say nothing of the seats.
    pub shows_seats: bool,
}

/// The sums of an agent's matches.
#[derive(Clone, Default)]
pub(super) struct Totals {
    /// With the unplayed games of a retirement, like `forfeits`.
    pub tally: Tally,
    pub forfeits: u64,
    pub played_games: u64,
    /// In a game from outside.
    pub returns: Option<f64>,
    pub effort: Effort,
    /// The numbers of its matches.
    pub matches: Vec<u32>,
}

/// An agent's time on the clock, the moves that it took, and what happened around them.
#[derive(Clone, Default)]
pub(super) struct Effort {
    pub micros: u64,
    pub moves: f64,
    pub incidents: IncidentLog,
}

impl Effort {
    pub fn add(&mut self, other: &Self) {
        self.micros = self.micros.saturating_add(other.micros);
        self.moves += other.moves;
        self.incidents.add(&other.incidents);
    }

    pub fn seconds_per_move(&self) -> Option<f64> {
        (self.moves > 0.0).then(|| self.micros as f64 / 1e6 / self.moves)
    }
}

impl<'a> Survey<'a> {
    pub fn new(event: &EventPlan) -> Self {
        let digests = Vec::with_capacity(event.matches.len());
        Self { digests, totals: vec![Totals::default(); event.agents.len()] }
    }

    /// One log for each match.
    pub fn of(event: &EventPlan, logs: &'a [MatchLog]) -> Self {
        let mut survey = Self::new(event);
        logs.iter().for_each(|log| survey.add(event, log, Cow::Borrowed(&log.sheet)));
        survey
    }

    /// Takes in the event's next match, whose `log` has this `sheet`.
    pub fn add(&mut self, event: &EventPlan, log: &MatchLog, sheet: Cow<'a, Sheet>) {
        let (index, tally) = (self.digests.len(), log.tally());
        let pairing = &event.matches[index];
        let unplayed = unplayed_games(event, pairing, log);
        for (agent, side, tally) in
            [(pairing.a, Side::A, tally), (pairing.b, Side::B, tally.reversed())]
        {
            let (totals, at) = (&mut self.totals[agent], side as usize);
            let lost = if log.stopped == Some(Stopped::Retired(side)) { unplayed } else { 0 };
            let own = log.forfeits.iter().filter(|forfeit| forfeit.side == side);
            let owed = Tally::new(unplayed - lost, 0, lost);
            totals.tally = [totals.tally, tally, owed].into_iter().sum();
            totals.forfeits += lost + own.map(|forfeit| forfeit.games).sum::<u64>();
            totals.played_games += tally.games;
            totals.returns = log.returns.map(|sums| sums[at] + totals.returns.unwrap_or(0.0));
            totals.effort.micros = totals.effort.micros.saturating_add(log.micros[at]);
            totals.effort.moves += log.chosen_moves as f64 / 2.0;
            totals.effort.incidents.add(&log.incidents[at]);
            totals.matches.push(index as u32);
        }
        let was_extended = pairing.extended_from.is_some() && log.stopped.is_none();
        self.digests.push(Digest {
            sheet,
            stopped: log.stopped,
            withheld: reason_to_withhold(event, pairing, log),
            provisional: reason_to_doubt(event, log.is_over(), was_extended),
            has_forfeits: !log.forfeits.is_empty(),
            is_all_forfeits: !log.forfeits.is_empty() && log.examples == [None; 3],
            shows_seats: !log.variety.is_repeating() && log.examples != [None; 3],
        });
    }

    pub fn games(&self) -> u64 {
        self.totals.iter().map(|totals| totals.played_games).sum::<u64>() / 2
    }

    pub fn is_provisional(&self) -> bool {
        self.digests.iter().any(|digest| digest.provisional.is_some())
    }

    /// The number of the match between two agents.
    pub fn between(&self, event: &EventPlan, one: usize, other: usize) -> Option<usize> {
        let mut own = self.totals[one].matches.iter().map(|&index| index as usize);
        own.find(|&index| [event.matches[index].a, event.matches[index].b].contains(&other))
    }

    pub fn encounters(&self, event: &EventPlan) -> impl Iterator<Item = Encounter<'_>> {
        event.matches.iter().zip(&self.digests).map(|(pairing, digest)| Encounter {
            a: pairing.a,
            b: pairing.b,
            sheet: &digest.sheet,
            single_trial: digest.is_one_trial(),
        })
    }

    /// An agent's mean score in the trials of all its matches, if no two matches share their deals.
    pub fn mean_score(&self, event: &EventPlan, agent: usize) -> Estimate {
        let (mut trials, mut sum, mut squares) = (0.0, 0.0, 0.0);
        for index in self.totals[agent].matches.iter().map(|&index| index as usize) {
            let (digest, scores) = (&self.digests[index], self.digests[index].sheet.scores());
            let count =
                scores.trials().min(if digest.is_one_trial() { 1 } else { u64::MAX }) as f64;
            let lead = scores.mean() - 0.5;
            trials += count;
            sum += count * if event.matches[index].a == agent { lead } else { -lead };
            squares += count * (scores.variance() + lead * lead);
        }
        // The variance is taken around one half, as equal agents would have it, with one extreme trial more.
        let trials = f64::max(trials, 1.0);
        Estimate {
            value: 0.5 + sum / trials,
            variance: (squares + 0.25) / trials.powi(2),
            freedom: trials,
        }
    }

    pub fn ratings(&self, event: &EventPlan) -> Ratings {
        let (mut shared, mut own) = (Vec::new(), Vec::new());
        for (pairing, encounter) in event.matches.iter().zip(self.encounters(event)) {
            (if event.has_own_deals(pairing) { &mut own } else { &mut shared }).push(encounter);
        }
        match own[..] {
            [] => Ratings::fit(event.agents.len(), &shared, event.baseline),
            _ if event.settings.schedule != Schedule::Knockout => {
                Ratings::of_adaptive_play(event.agents.len(), &shared, &own, event.baseline)
            }
            _ => Ratings::with_own_deals(event.agents.len(), &shared, &own, event.baseline),
        }
    }
}

impl Digest<'_> {
    /// Whether its games are not independent, and so count as one observation.
    pub fn is_one_trial(&self) -> bool {
        use NoteKind::{FixedSeats, IdenticalGames, Learning};
        self.is_all_forfeits
            || matches!(self.withheld, Some(FixedSeats | Learning | IdenticalGames))
    }

    /// The independent trials that it has begun.
    pub fn trials(&self) -> u64 {
        self.sheet.layout().trials(self.sheet.end())
    }
}

/// The games that count as a lone retired side's losses. A match that stops early was promised no
/// number of games.
pub(super) fn unplayed_games(event: &EventPlan, pairing: &Pairing, log: &MatchLog) -> u64 {
    let is_owed =
        matches!(log.stopped, Some(Stopped::Retired(_))) && event.settings.stop == Stop::Fixed;
    pairing.plan.games.filter(|_| is_owed).map_or(0, |games| games - log.sheet.end())
}

pub(super) fn reason_to_withhold(
    event: &EventPlan,
    pairing: &Pairing,
    log: &MatchLog,
) -> Option<NoteKind> {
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
