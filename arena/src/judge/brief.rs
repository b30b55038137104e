//! Which matches a huge event lists. A round robin of 1,000 agents has half a million, and no
//! screen or page has room for more than a few thousand.

use std::collections::HashMap;
use std::num::NonZero;
use std::sync::mpsc;
use std::thread;

use anyhow::Result;

use super::survey::Survey;
use super::{
    EventReport, MatchLog, Note, NoteKind, Standing, Stopper, Verdict, leaderboard, methods,
};
use crate::base::text::grouped;
use crate::store::Store;
use crate::store::manifest::EventPlan;

/// A round robin of 200 agents is listed in full.
const MAX_IN_FULL: usize = 20_000;
/// All matches among so many of the best are listed, which fills the page's win table.
const BEST_AGENTS: usize = 80;
/// Of upsets, and of matches with something amiss.
const MAX_OF_A_KIND: usize = 2000;
const MATCHES_A_READ: usize = 256;
const MAX_READERS: usize = 4;

pub(super) fn is_huge(event: &EventPlan) -> bool {
    let settings = &event.settings;
    event.matches.len() > MAX_IN_FULL && !settings.has_tables() && !settings.schedule.has_bracket()
}

pub(super) fn read_log(store: &Store, event: &EventPlan, index: usize) -> Result<MatchLog> {
    MatchLog::new(event, &event.matches[index].plan, Stopper::new(event)).read(store)
}

/// Visits each match's log in order. They are read on several cores, if the store allows that.
pub(super) fn read_logs(
    store: &Store,
    event: &EventPlan,
    mut visit: impl FnMut(MatchLog),
) -> Result<()> {
    let parts = event.matches.len().div_ceil(MATCHES_A_READ);
    let read = |store: &Store, part: usize| -> Result<Vec<MatchLog>> {
        let some = || (part * MATCHES_A_READ..event.matches.len()).take(MATCHES_A_READ);
        store.in_one_read(|| some().map(|index| read_log(store, event, index)).collect())
    };
    let cores = thread::available_parallelism().map_or(1, NonZero::get).min(MAX_READERS);
    let readers: Vec<Store> = (0..cores).map_while(|_| store.another_reader()).collect();
    if readers.len() < 2 {
        return (0..parts).try_for_each(|part| {
            read(store, part).map(|logs| logs.into_iter().for_each(&mut visit))
        });
    }
    let count = readers.len();
    thread::scope(|scope| {
        let start = |(first, reader): (usize, Store)| {
            let (sender, receiver) = mpsc::sync_channel(2);
            let own = (first..parts).step_by(count);
            scope.spawn(move || {
                own.map(|part| read(&reader, part)).try_for_each(|it| sender.send(it).ok())
            });
            receiver
        };
        let queues: Vec<_> = readers.into_iter().enumerate().map(start).collect();
        for part in 0..parts {
            queues[part % count].recv()??.into_iter().for_each(&mut visit);
        }
        Ok(())
    })
}

/// The numbers of the matches between neighbours and among the best, of those that marks and
/// methods rest on, and of the first upsets and mishaps.
pub(super) fn telling(
    event: &EventPlan,
    survey: &Survey,
    standings: &[Standing],
    verdicts: &[Verdict],
) -> Vec<usize> {
    let ranks: HashMap<&str, usize> = standings.iter().map(|row| (&*row.agent, row.rank)).collect();
    let ranks: Vec<usize> = event.agents.iter().map(|agent| ranks[&*agent.name]).collect();
    let has_marks = !event.settings.marks.is_empty();
    let is_reference = |name: &str| has_marks && event.settings.is_reference(name);
    let mut is_yardstick: Vec<bool> =
        event.agents.iter().map(|it| is_reference(&it.name)).collect();
    let of_methods = (!methods::families(event).is_empty()).then(|| methods::reference(event));
    for agent in leaderboard::random(event).into_iter().chain(of_methods.flatten()) {
        is_yardstick[agent] = true;
    }
    let mut counts = [0; 4];
    let is_telling = |&index: &usize| {
        let (pairing, digest) = (&event.matches[index], &survey.digests[index]);
        let [a, b] = [ranks[pairing.a], ranks[pairing.b]];
        let is_upset = verdicts[index] == if a < b { Verdict::B } else { Verdict::A };
        let kinds = [
            is_upset,
            digest.has_forfeits,
            digest.withheld.is_some(),
            digest.provisional.is_some(),
        ];
        let mut is_early = false;
        for (count, _) in counts.iter_mut().zip(kinds).filter(|(_, applies)| *applies) {
            *count += 1;
            is_early |= *count <= MAX_OF_A_KIND;
        }
        let is_central = a.abs_diff(b) == 1 || a.max(b) <= BEST_AGENTS;
        is_early || is_central || is_yardstick[pairing.a] || is_yardstick[pairing.b]
    };
    (0..event.matches.len()).filter(is_telling).collect()
}

pub(super) fn note(event: &EventReport) -> Option<Note> {
    (event.unlisted_matches > 0).then(|| {
        let text = format!(
            "The standings rest on all {} matches. The lists and notes of matches speak of the {} \
             most telling.",
            grouped((event.matches.len() + event.unlisted_matches) as u64),
            grouped(event.matches.len() as u64)
        );
        let remedy = "`arena report DIR --format csv --table matches` lists them all.";
        Note::new(NoteKind::Schedule, text, Some(remedy))
    })
}
