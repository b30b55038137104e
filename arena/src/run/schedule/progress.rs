//! One task's account: which games are stored, which are out with workers, and which are missing.

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::Result;

use crate::judge::{Scoreboard, Stopper};
use crate::run::plan::Task;
use crate::store::Store;
use crate::store::record::Mark;

pub(super) struct Progress {
    wanted: Range<u64>,
    /// Neither stored nor issued: each span's end, by its start.
    missing: BTreeMap<u64, u64>,
    issued: u64,
    /// One past the last stored game.
    stored_end: u64,
    stopper: Stopper,
    /// Set for a match that is worth following.
    scoreboard: Option<Scoreboard>,
    is_stopped: bool,
    /// The stopper hears the games in order, and this one next.
    next_mark: u64,
    /// Results that came before their turn, by their first game.
    early_marks: BTreeMap<u64, Vec<Mark>>,
}

impl Progress {
    /// Reads every stored game of the task, so that damage shows before any new one is played.
    pub(super) fn open(
        task: &Task,
        wanted: Range<u64>,
        stopper: Stopper,
        scoreboard: Option<Scoreboard>,
        store: &Store,
    ) -> Result<Self> {
        let mut progress = Self {
            wanted: wanted.clone(),
            missing: BTreeMap::new(),
            issued: 0,
            stored_end: 0,
            stopper,
            scoreboard,
            is_stopped: false,
            next_mark: 0,
            early_marks: BTreeMap::new(),
        };
        for span in store.spans(&task.plan.key)? {
            progress.add_missing(progress.stored_end.max(wanted.start)..span.start.min(wanted.end));
            let (mut marks, unseen) =
                (Vec::new(), span.start.max(progress.stored_end)..span.end.min(wanted.end));
            store.scan(&task.plan.key, unseen.clone(), |number, game| {
                marks.push(game.mark(task.plan.seat_of_a(number)));
                Ok(())
            })?;
            progress.hear(unseen.start, marks);
            progress.stored_end = progress.stored_end.max(span.end);
        }
        progress.add_missing(progress.stored_end.max(wanted.start)..wanted.end);
        Ok(progress)
    }

    pub(super) fn first_missing(&self) -> Option<Range<u64>> {
        self.missing.first_key_value().filter(|_| !self.is_stopped).map(|(&start, &end)| start..end)
    }

    /// Issues `games`, which are at the front of [`Progress::first_missing`] or else all stored.
    pub(super) fn issue(&mut self, games: &Range<u64>) {
        self.issued += games.end - games.start;
        if let Some(end) = self.missing.remove(&games.start) {
            self.add_missing(games.end..end);
        }
    }

    /// Takes back `issued`, of which the first games have been stored, one for each mark.
    pub(super) fn settle(&mut self, issued: Range<u64>, marks: Vec<Mark>, were_missing: bool) {
        self.issued -= issued.end - issued.start;
        if were_missing {
            let played_end = issued.start + marks.len() as u64;
            self.add_missing(played_end..issued.end);
            self.stored_end = self.stored_end.max(if marks.is_empty() { 0 } else { played_end });
            self.hear(issued.start, marks);
        }
    }

    /// Nothing more is wanted.
    pub(super) fn stop(&mut self) {
        self.is_stopped = true;
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    pub(super) fn is_busy(&self) -> bool {
        self.issued > 0
    }

    pub(super) fn stored_end(&self) -> u64 {
        self.stored_end
    }

    pub(super) fn wanted(&self) -> u64 {
        self.wanted.end - self.wanted.start
    }

    /// The games that are stored or issued.
    pub(super) fn begun(&self) -> u64 {
        self.wanted() - self.missing.iter().map(|(start, end)| end - start).sum::<u64>()
    }

    pub(super) fn games_left(&self) -> u64 {
        self.issued + if self.is_stopped { 0 } else { self.wanted() - self.begun() }
    }

    pub(super) fn status(&self) -> Option<String> {
        self.stopper.status()
    }

    pub(super) fn figures(&self) -> Option<Vec<String>> {
        Some(self.scoreboard.as_ref()?.lines(self.status()))
    }

    fn add_missing(&mut self, games: Range<u64>) {
        if !games.is_empty() {
            let end = self.missing.remove(&games.end).unwrap_or(games.end);
            self.missing.insert(games.start, end);
        }
    }

    fn hear(&mut self, first_game: u64, marks: Vec<Mark>) {
        // A share that starts later than game 0 never gets its turn.
        if self.is_stopped || marks.is_empty() || self.wanted.start > 0 {
            return;
        }
        self.early_marks.insert(first_game, marks);
        while let Some(marks) = self.early_marks.remove(&self.next_mark) {
            self.next_mark += marks.len() as u64;
            let ends_match = |mark| {
                self.scoreboard.iter_mut().for_each(|scoreboard| scoreboard.push(mark));
                self.stopper.push(mark).is_some()
            };
            if marks.into_iter().any(ends_match) {
                self.is_stopped = true;
                self.early_marks.clear();
            }
        }
    }
}
