//! Puts the report together.

use std::collections::HashSet;

use anyhow::Result;
use arena_stats::{Sheet, first_seat_scores};

use super::describe::describe;
use super::verdict::{Evidence, Ruling};
use super::{
    EventReport, Games, Gaps, MatchLog, MatchReport, NoteKind, Report, SeatAdvantage, StopKind,
    Stopper, Timing, leaderboard, learning, marks, methods, places, replays, standings, summary,
    tables, verdict,
};
use crate::config::settings::{Schedule, Seats, Stop};
use crate::store::Store;
use crate::store::manifest::{EventPlan, Manifest};

const FORMAT: u32 = 1;

impl Report {
    /// Reads each stored game of the manifest's matches once. `games_played_now` starts at 0.
    pub fn build(store: &Store, manifest: &Manifest) -> Result<Self> {
        let replayed = store.replayed_keys()?;
        let events = manifest.events.iter().map(|event| {
            let mut report = read_event(store, event)?;
            report.marks = marks::marks(event, &report, store)?;
            replays::add_notes(store, &replayed, event, &mut report).map(|()| report)
        });
        Ok(Self::of_events(manifest, events.collect::<Result<_>>()?))
    }

    /// `events` are the manifest's, in its order.
    pub fn of_events(manifest: &Manifest, events: Vec<EventReport>) -> Self {
        let planned = manifest.events.iter().zip(&events);
        Self {
            format: FORMAT,
            name: manifest.name.clone(),
            seed: manifest.seed.to_json(),
            games_played_now: 0,
            leaderboard: planned.flat_map(|(plan, event)| leaderboard::rows(plan, event)).collect(),
            timing: events.iter().flat_map(timing).collect(),
            events,
        }
    }
}

fn read_event(store: &Store, event: &EventPlan) -> Result<EventReport> {
    let learned = EventReport {
        training: learning::training(store, event)?,
        curves: learning::curves(store, event)?,
        series: learning::series(store, event)?,
        ..EventReport::default()
    };
    if event.settings.has_tables() {
        let extended = with_raised_budget(store, event)?;
        return learned.with_tables(extended.as_ref().unwrap_or(event), store);
    }
    let read = |plan| MatchLog::new(event, plan, Stopper::new(event)).read(store);
    let logs =
        event.matches.iter().map(|pairing| read(&pairing.plan)).collect::<Result<Vec<_>>>()?;
    Ok(learned.with_matches(event, &logs))
}

/// The event with all its tables marked as extended, if an earlier run had a smaller sample of them.
/// The store notes only the tables that grew longer.
fn with_raised_budget(store: &Store, event: &EventPlan) -> Result<Option<EventPlan>> {
    if event.settings.budget.is_none() || event.settings.seat_count() <= 2 {
        return Ok(None);
    }
    let keys: HashSet<&String> = event.matches.iter().map(|pairing| &pairing.plan.key).collect();
    let games = |event: &EventPlan| {
        event.matches.iter().filter_map(|pairing| pairing.plan.games).sum::<u64>()
    };
    let is_same = |earlier: &&EventPlan| {
        earlier.agents.len() == event.agents.len()
            && earlier.matches.iter().any(|pairing| keys.contains(&pairing.plan.key))
    };
    let manifests = store.manifests()?;
    let earlier = manifests.iter().flat_map(|manifest| &manifest.events);
    let fewest = earlier
        .filter(|earlier| earlier.settings.name == event.settings.name)
        .filter(is_same)
        .map(games)
        .min();
    Ok(fewest.filter(|&fewest| fewest < games(event)).map(|fewest| {
        let mut event = event.clone();
        event.matches.iter_mut().for_each(|pairing| pairing.extended_from = Some(fewest));
        event
    }))
}

impl EventReport {
    /// Judges the rated matches, given one log for each. What it tells of learning stays.
    #[must_use]
    pub fn with_matches(self, event: &EventPlan, logs: &[MatchLog]) -> Self {
        let evidence =
            |index: usize| Evidence::of_match(event, &event.matches[index], &logs[index]);
        let describe = |index: usize, ruling: &Ruling| {
            describe(event, &event.matches[index], &logs[index], ruling)
        };
        let rulings = verdict::rule(event, (0..logs.len()).map(evidence).collect(), logs.len());
        let matches: Vec<MatchReport> =
            rulings.iter().enumerate().map(|(index, ruling)| describe(index, ruling)).collect();
        let ratings = standings::ratings(event, logs, &rulings);
        let places = places::of_matches(event, logs, &rulings, &ratings);
        let standings = standings::standings(event, logs, &matches, &ratings, &places);
        let (methods, method_comparisons) = methods::of_matches(event, logs, &matches);
        let sides = event.matches.iter().map(|pairing| [pairing.a, pairing.b]);
        let judged = Self {
            games: matches.iter().map(|played| played.tally.games).sum(),
            against_random: leaderboard::judge(event, sides, evidence, describe),
            rating_gaps: Gaps::new(event, &standings, ratings),
            standings,
            first_seat: first_seat(event, logs),
            methods,
            method_comparisons,
            matches,
            ..self
        };
        let mut report = judged.completed(event);
        report.notes.extend(places::note(event, logs));
        report
    }

    /// As [`Self::with_matches`], for an event that [has tables](crate::settings::EventSettings::has_tables).
    pub fn with_tables(self, event: &EventPlan, games: &impl Games) -> Result<Self> {
        Ok(tables::judge(self, event, games)?.completed(event))
    }

    /// Adds what follows from the plan, the standings and the matches.
    fn completed(self, event: &EventPlan) -> Self {
        let (settings, matches) = (&event.settings, &self.matches);
        let baseline = event.baseline.filter(|_| self.rating_gaps.has_baseline());
        let mut report = Self {
            name: settings.name.clone(),
            game: settings.game.name().to_owned(),
            game_options: settings.game.options_json(),
            alpha: settings.alpha,
            paired: settings.paired,
            stop: match settings.stop {
                Stop::Fixed => StopKind::Fixed,
                Stop::Decided => StopKind::Decided,
                Stop::Sprt(_) => StopKind::Sprt,
            },
            baseline: baseline.map(|agent| event.agents[agent].name.clone()),
            gauntlet: settings.schedule == Schedule::Gauntlet,
            provisional: matches.iter().any(|played| played.provisional),
            cycles: standings::cycles(event, matches),
            skipped: event.skipped.clone(),
            ..self
        };
        report.notes = summary::notes(event, &report);
        report
    }

    /// Words the notes on forfeits and skipped agents anew, after their reasons were changed.
    pub(crate) fn renew_notes_on_failures(&mut self) {
        self.notes.retain(|note| !matches!(note.kind, NoteKind::Forfeits | NoteKind::Skipped));
        self.notes.extend(summary::failures(self));
        self.notes.sort_by_key(|note| note.kind);
    }

    /// The match between two agents, whichever is `a`.
    pub fn match_between(&self, one: &str, other: &str) -> Option<&MatchReport> {
        self.matches.iter().find(|played| played.is_between(one, other))
    }
}

/// Matches that only repeat one pair, and retirements, say nothing of the seats.
fn first_seat(event: &EventPlan, logs: &[MatchLog]) -> Option<SeatAdvantage> {
    let telling =
        logs.iter().filter(|log| !log.variety.is_repeating() && log.examples != [None; 3]);
    let scores = first_seat_scores(&telling.map(|log| &log.sheet).collect::<Vec<&Sheet>>());
    let interval = scores.interval(event.settings.alpha);
    (event.settings.seats == Seats::Alternate && scores.trials() > 0).then(|| SeatAdvantage {
        seat: event.settings.game.facts().seat_names[0].to_owned(),
        score: scores.mean(),
        low: interval.low,
        high: interval.high,
    })
}

fn timing(event: &EventReport) -> impl Iterator<Item = Timing> {
    event.standings.iter().map(|standing| Timing {
        event: event.name.clone(),
        agent: standing.agent.clone(),
        seconds_per_move: standing.seconds_per_move,
        seconds_off_clock: standing.seconds_off_clock,
    })
}
