//! Puts the report together.

use std::borrow::{Borrow, Cow};
use std::collections::HashSet;
use std::convert::Infallible;

use anyhow::Result;
use arena_stats::{Sheet, first_seat_scores};

use super::brief::read_log;
use super::describe::describe;
use super::survey::Survey;
use super::verdict::{Evidence, Family, Ruling};
use super::{
    Bracket, EventReport, Games, Gaps, MatchLog, MatchReport, NoteKind, Report, SeatAdvantage,
    Standing, StopKind, Timing, Verdict, brief, leaderboard, league, learning, marks, methods,
    places, replays, standings, steps, summary, tables,
};
use crate::config::settings::{Schedule, Seats, Stop};
use crate::store::Store;
use crate::store::manifest::{EventPlan, Manifest};

const FORMAT: u32 = 1;

impl Report {
    /// Reads each stored game of the manifest's matches once. `games_played_now` starts at 0.
    pub fn build(store: &Store, manifest: &Manifest) -> Result<Self> {
        let replayed = store.replayed_keys()?;
        let events = manifest
            .events
            .iter()
            .map(|event| EventReport::read(store, event)?.with_marks(store, &replayed, event));
        Ok(Self::of_events(manifest, events.collect::<Result<_>>()?))
    }

    /// As [`Self::build`], but a huge event lists only its most telling matches, and `manifest` is cut
    /// to the same. Its standings and verdicts rest on all of them.
    pub fn in_brief(store: &Store, manifest: &mut Manifest) -> Result<Self> {
        let replayed = store.replayed_keys()?;
        // A page with pseudonyms is judged anew from the plan.
        let may_cut = !manifest.events.iter().any(|event| event.settings.page.pseudonyms);
        let events = manifest.events.iter_mut().map(|event| {
            let report = match may_cut && brief::is_huge(event) {
                true => read_in_brief(store, event)?,
                false => EventReport::read(store, event)?,
            };
            report.with_marks(store, &replayed, event)
        });
        let events = events.collect::<Result<_>>()?;
        Ok(Self::of_events(manifest, events))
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

fn learned(store: &Store, event: &EventPlan) -> Result<EventReport> {
    Ok(EventReport {
        training: learning::training(store, event)?,
        curves: learning::curves(store, event)?,
        series: learning::series(store, event)?,
        ..EventReport::default()
    })
}

/// Keeps no log, and reads those of the listed matches again.
fn read_in_brief(store: &Store, event: &mut EventPlan) -> Result<EventReport> {
    let mut survey = Survey::new(event);
    brief::read_logs(store, event, |log| survey.add(event, &log, Cow::Owned(log.sheet.clone())))?;
    let (report, listed) = learned(store, event)?.judged(
        event,
        &survey,
        |standings, verdicts| brief::telling(event, &survey, standings, verdicts),
        |index| read_log(store, event, index),
        None,
    )?;
    drop(survey);
    event.unlisted_matches = report.unlisted_matches;
    event.matches = listed.into_iter().map(|index| event.matches[index].clone()).collect();
    Ok(report)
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
    /// Without its marks.
    pub(crate) fn read(store: &Store, event: &EventPlan) -> Result<Self> {
        let learned = learned(store, event)?;
        if event.settings.has_tables() {
            let extended = with_raised_budget(store, event)?;
            return learned.with_tables(extended.as_ref().unwrap_or(event), store);
        }
        let logs = (0..event.matches.len()).map(|index| read_log(store, event, index));
        Ok(learned.with_matches(event, &logs.collect::<Result<Vec<_>>>()?))
    }

    fn with_marks(
        mut self,
        store: &Store,
        replayed: &HashSet<String>,
        event: &EventPlan,
    ) -> Result<Self> {
        self.marks = marks::marks(event, &self, store)?;
        replays::add_notes(store, replayed, event, &mut self).map(|()| self)
    }

    /// Judges the rated matches, given one log for each. What it tells of learning stays.
    #[must_use]
    pub fn with_matches(self, event: &EventPlan, logs: &[MatchLog]) -> Self {
        let (all, read) =
            (Vec::from_iter(0..logs.len()), |index| Ok::<_, Infallible>(&logs[index]));
        let Ok((report, _)) =
            self.judged(event, &Survey::of(event, logs), |_, _| all, read, Some(logs));
        report
    }

    /// Describes the matches that `list` chooses, given the standings and the verdicts, and returns
    /// their numbers too. A bracket takes all the `logs`.
    fn judged<Log: Borrow<MatchLog>, Error>(
        self,
        event: &EventPlan,
        survey: &Survey,
        list: impl FnOnce(&[Standing], &[Verdict]) -> Vec<usize>,
        read: impl Fn(usize) -> Result<Log, Error>,
        logs: Option<&[MatchLog]>,
    ) -> Result<(Self, Vec<usize>), Error> {
        let scores = survey.digests.iter().map(|digest| digest.sheet.scores());
        let family = Family::new(event, scores, event.possible_matches());
        let rulings = survey.digests.iter().enumerate();
        let verdicts: Vec<Verdict> = rulings.map(|(index, it)| family.verdict(index, it)).collect();
        let ratings = survey.ratings(event);
        let places = places::of_matches(event, survey, &verdicts, &ratings).places();
        let bracket = logs.and_then(|logs| Bracket::of(event, logs, &verdicts));
        let by_rules = bracket.as_ref().map_or(&[][..], |bracket| &bracket.entrants);
        let standings =
            standings::standings(event, survey, (&verdicts, &ratings), &places, by_rules);

        let listed = list(&standings, &verdicts);
        let describe_all = |family: &Family, matches: &mut dyn Iterator<Item = (usize, usize)>| {
            let described = matches.map(|(member, index)| {
                let (pairing, log) = (&event.matches[index], read(index)?);
                let ruling: Ruling =
                    family.rule(member, Evidence::of_match(event, pairing, log.borrow()));
                Ok(describe(event, pairing, log.borrow(), &ruling))
            });
            described.collect::<Result<Vec<MatchReport>, Error>>()
        };
        let matches = describe_all(&family, &mut listed.iter().map(|&index| (index, index)))?;
        let with_random = leaderboard::matches(event, event.matches.iter().map(|it| [it.a, it.b]));
        let scores = with_random.iter().map(|&index| survey.digests[index].sheet.scores());
        let family = Family::new(event, scores, leaderboard::size(event, with_random.len()));
        let sheets: Vec<&Sheet> =
            listed.iter().map(|&index| &*survey.digests[index].sheet).collect();
        let (methods, method_comparisons) = methods::of_matches(event, &sheets, &matches);
        let is_decided = event.league.as_ref().is_some_and(|league| league.is_over);
        let judged = Self {
            games: survey.games(),
            provisional: survey.is_provisional() || event.has_rounds_left(),
            against_random: describe_all(&family, &mut with_random.iter().copied().enumerate())?,
            rating_gaps: Gaps::new(event, &standings, ratings),
            standings,
            champion: by_rules.first().filter(|_| is_decided).map(|first| first.agent.clone()),
            first_seat: first_seat(event, survey),
            methods,
            method_comparisons,
            unlisted_matches: event.matches.len() - matches.len(),
            matches,
            bracket,
            ..self
        };
        let mut report = judged.completed(event);
        report.notes.extend(places::note(event, survey).into_iter().chain(brief::note(&report)));
        Ok((report, listed))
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
            schedule: Some(settings.schedule).filter(|schedule| schedule.is_league()),
            provisional: self.provisional || matches.iter().any(|played| played.provisional),
            cycles: standings::cycles(event, matches),
            progressions: steps::progressions(event, &self.standings),
            skipped: event.skipped.clone(),
            ..self
        };
        report.notes = league::notes(event, &report);
        report.notes.extend(summary::notes(event, &report));
        report
    }

    /// Whether all its games have been played.
    pub(crate) fn is_finished(&self) -> bool {
        self.notes.iter().all(|note| note.kind != NoteKind::Unfinished)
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

fn first_seat(event: &EventPlan, survey: &Survey) -> Option<SeatAdvantage> {
    let telling = survey.digests.iter().filter(|digest| digest.shows_seats);
    let sheets: Vec<&Sheet> = telling.map(|digest| &*digest.sheet).collect();
    let scores = match event.league {
        // Each match has deals of its own, so their trials are not pooled.
        Some(_) => sheets.iter().map(|&sheet| first_seat_scores(&[sheet])).sum(),
        None => first_seat_scores(&sheets),
    };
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
