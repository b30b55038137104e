//! Which batch comes next: training first, and then the match that is furthest behind.

use std::collections::BTreeSet;
use std::ops::Range;

use anyhow::Result;

use super::Options;
use super::bar::Status;
use super::hangs::Hangs;
use super::progress::Progress;
use super::states::States;
use crate::config::settings::{EventSettings, Stop};
use crate::judge::{Scoreboard, Stopper, TableStopper};
use crate::run::plan::{Kind, Plan, StateSource, Task};
use crate::store::Store;
use crate::store::record::Mark;

/// A match that takes any time is cut this often, so that a stopped run has all equally far.
const MIN_BATCHES: u64 = 10;
const MAX_GAMES_IN_A_BATCH: u64 = 1 << 15;
/// Fast games are batched by about this many at a match's start and at the run's end: the page
/// unpacks a first batch for each game that it shows, and a long last one leaves cores idle.
const GAMES_IN_A_SHORT_BATCH: u64 = 1000;
const MAX_SECONDS_A_BATCH: f64 = 0.25;
/// Handing out and storing a shorter one would take longer than playing it.
const MIN_SECONDS_A_BATCH: f64 = 0.01;
const MIN_GAMES_IN_A_LEARNING_BATCH: u64 = 16;
const MAX_GAMES_IN_A_LEARNING_BATCH: u64 = 50_000;

pub(super) struct Backlog<'a> {
    plan: &'a Plan,
    store: &'a Store,
    progress: Vec<Progress>,
    /// By event, if its tables end together: their tests, and each table's task.
    stoppers: Vec<Option<(TableStopper<'a>, Vec<usize>)>>,
    /// By task: games a second, once that is known.
    paces: Vec<Option<f64>>,
    /// By task: a training's next batch.
    next_training: Vec<Option<Range<u64>>>,
    /// The tasks that have a batch to give, most urgent first.
    ready: BTreeSet<(u64, usize)>,
    /// The tasks that wait for a training.
    waiting: Vec<usize>,
    games_left: u128,
    jobs: usize,
}

impl<'a> Backlog<'a> {
    /// `None` if it was interrupted, as reading a large event takes a while.
    pub(super) fn new(
        plan: &'a Plan,
        store: &'a Store,
        states: &States,
        options: &Options,
        is_interrupted: &dyn Fn() -> bool,
    ) -> Result<Option<Self>> {
        let open = |task: &Task| {
            let event = &plan.manifest.events[task.event];
            let wanted = match &options.only {
                Some(only) if !matches!(task.kind, Kind::Training { .. }) => {
                    only.get(&task.plan.key).cloned().unwrap_or(0..0)
                }
                _ => 0..task.plan.games.unwrap_or(u64::MAX),
            };
            let stopper = if matches!(task.kind, Kind::Rated) {
                Stopper::new(event)
            } else {
                Stopper::unrated()
            };
            let is_followed = matches!(task.kind, Kind::Rated)
                && !event.settings.has_tables()
                && (event.possible_matches() == 1 || matches!(event.settings.stop, Stop::Sprt(_)));
            let scoreboard = is_followed.then(|| Scoreboard::new(event));
            Progress::open(task, wanted, stopper, scoreboard, store)
        };
        let tasks = plan.tasks.iter().take_while(|_| !is_interrupted());
        let mut progress: Vec<Progress> = tasks.map(open).collect::<Result<_>>()?;
        if progress.len() < plan.tasks.len() {
            return Ok(None);
        }
        let mut stoppers = Vec::new();
        for (index, event) in plan.manifest.events.iter().enumerate() {
            let is_table = |task: &Task| task.event == index && matches!(task.kind, Kind::Rated);
            let tasks: Vec<usize> =
                (0..progress.len()).filter(|&task| is_table(&plan.tasks[task])).collect();
            let stopper = TableStopper::open(event, store)?;
            for (table, &task) in tasks.iter().enumerate() {
                if stopper.as_ref().is_some_and(|stopper| stopper.end(table).is_some()) {
                    progress[task].stop();
                }
            }
            stoppers.push(stopper.map(|stopper| (stopper, tasks)));
        }
        let mut backlog = Self {
            plan,
            store,
            stoppers,
            games_left: progress.iter().map(|progress| u128::from(progress.games_left())).sum(),
            jobs: options.jobs,
            paces: vec![None; progress.len()],
            next_training: vec![None; progress.len()],
            ready: BTreeSet::new(),
            waiting: (0..progress.len()).collect(),
            progress,
        };
        backlog.wake(states)?;
        Ok(Some(backlog))
    }

    /// `at_hand` are the tasks that idle workers played last.
    pub(super) fn next_batch(
        &mut self,
        at_hand: &[usize],
        hangs: &Hangs,
        has_room: impl Fn(usize) -> bool,
    ) -> Option<(usize, Range<u64>)> {
        let is_ready = |task: usize| self.ready.contains(&self.urgency(task));
        let may_start = |&task: &usize| {
            has_room(task)
                && !hangs.holds_back(task, |task| self.progress[task].is_busy(), is_ready)
        };
        // Every match has the same deals, so coming back to one of these takes new processes.
        let is_played_through = |&task: &usize| {
            let mut sides = self.plan.tasks[task].sides.iter();
            sides.any(|side| !side.learns && self.plan.launches[side.launch].meets_no_deal_twice())
        };
        // A worker's last task may be one of an earlier and larger round.
        let at_hand = at_hand.iter().copied().filter(|&task| task < self.plan.tasks.len());
        let resumed = at_hand.filter(is_played_through).filter(|&it| is_ready(it));
        let task = resumed.chain(self.ready.iter().map(|&(_, task)| task)).find(may_start)?;
        self.ready.remove(&self.urgency(task));
        let games = self.batch_of(task)?;
        self.account(task, |progress| progress.issue(&games));
        self.offer(task);
        Some((task, games))
    }

    pub(super) fn ready_tasks(&self) -> impl Iterator<Item = usize> + Clone {
        self.ready.iter().map(|&(_, task)| task)
    }

    /// False for games that a training plays again, to get at a state that was not kept.
    pub(super) fn is_new(&self, task: usize, games: &Range<u64>) -> bool {
        !self.plan.tasks[task].learns() || games.start >= self.progress[task].stored_end()
    }

    /// Takes back a batch, of which the first games have been stored, one for each mark.
    pub(super) fn batch_done(
        &mut self,
        task: usize,
        issued: Range<u64>,
        marks: Vec<Mark>,
        seconds: f64,
        states: &States,
    ) -> Result<()> {
        self.ready.remove(&self.urgency(task));
        if !marks.is_empty() {
            self.paces[task] = Some(marks.len() as f64 / seconds.max(0.001));
        }
        let is_new = self.is_new(task, &issued);
        let stored = issued.start..issued.start + marks.len() as u64;
        self.account(task, |progress| progress.settle(issued, marks, is_new));
        self.stop_decided_tables(task, stored)?;
        self.review(task, states)?;
        if self.is_trained(task) { self.wake(states) } else { Ok(()) }
    }

    /// `None` if some match has no cap.
    pub(super) fn games_left(&self) -> Option<u64> {
        u64::try_from(self.games_left).ok().filter(|&games| games < u64::MAX / 2)
    }

    /// A line about a task, for the progress bar.
    pub(super) fn status(&self, index: usize) -> Status {
        let task = &self.plan.tasks[index];
        let names: Vec<&str> =
            task.sides.iter().map(|side| self.plan.launches[side.launch].name.as_str()).collect();
        if let Some(figures) = self.progress[index].figures() {
            return Status { title: names.join(" vs "), figures };
        }
        let of_tables = self.stoppers[task.event].as_ref().map(|(stopper, _)| stopper.status());
        let title = match (&task.kind, of_tables.or_else(|| self.progress[index].status())) {
            (Kind::Training { .. }, _) => format!("training {}", names[0]),
            (_, Some(test)) => format!("{test}: {}", names.join(" vs ")),
            (_, None) => format!(
                "{}: {}",
                self.plan.manifest.events[task.event].settings.name,
                names.join(" vs ")
            ),
        };
        Status { title, figures: Vec::new() }
    }

    /// The games `stored` at one table may also end others that share its agents.
    fn stop_decided_tables(&mut self, task: usize, stored: Range<u64>) -> Result<()> {
        let Some((stopper, tasks)) = &mut self.stoppers[self.plan.tasks[task].event] else {
            return Ok(());
        };
        let Ok(table) = tasks.binary_search(&task) else { return Ok(()) };
        let ended = stopper.read(self.store, table, stored)?;
        for task in ended.into_iter().map(|table| tasks[table]).collect::<Vec<_>>() {
            self.ready.remove(&self.urgency(task));
            self.account(task, Progress::stop);
        }
        Ok(())
    }

    /// Starts the tasks whose trainings have ended. A training stands before those that need it.
    fn wake(&mut self, states: &States) -> Result<()> {
        for index in std::mem::take(&mut self.waiting) {
            let task = &self.plan.tasks[index];
            let is_there = |source: &StateSource| match *source {
                StateSource::Trained { task, .. } => {
                    self.is_trained(task) && !self.waiting.contains(&task)
                }
                _ => true,
            };
            if !task.sides.iter().all(|side| is_there(&side.state)) {
                self.waiting.push(index);
                continue;
            }
            if matches!(task.kind, Kind::Checkpoint) && !states.was_reached(&task.sides[0].state)? {
                self.account(index, Progress::stop);
            }
            self.review(index, states)?;
        }
        Ok(())
    }

    /// Works out a training's next batch, and queues any task that has one.
    fn review(&mut self, index: usize, states: &States) -> Result<()> {
        let (task, progress) = (&self.plan.tasks[index], &self.progress[index]);
        if matches!(task.kind, Kind::Training { .. }) {
            let stretch = states.stretch_to_train(task)?.filter(|_| !progress.is_stopped());
            let training = stretch.map(|games| match progress.stored_end() {
                stored_end if games.start < stored_end => games.start..games.end.min(stored_end),
                _ => games,
            });
            if training.is_none() {
                self.account(index, Progress::stop);
                states.save_state(task)?;
            }
            self.next_training[index] = training;
        }
        self.offer(index);
        Ok(())
    }

    fn is_trained(&self, task: usize) -> bool {
        matches!(self.plan.tasks[task].kind, Kind::Training { .. })
            && self.next_training[task].is_none()
    }

    fn offer(&mut self, task: usize) {
        if self.batch_of(task).is_some() {
            self.ready.insert(self.urgency(task));
        }
    }

    fn urgency(&self, task: usize) -> (u64, usize) {
        let progress = &self.progress[task];
        let whole = if progress.wanted() == u64::MAX {
            EventSettings::DEFAULT_GAMES_UNTIL_DECIDED
        } else {
            progress.wanted()
        };
        let is_rated = !matches!(self.plan.tasks[task].kind, Kind::Training { .. });
        (u64::from(is_rated) * (1 + progress.begun() * 100_000 / whole.max(1)), task)
    }

    fn batch_of(&self, index: usize) -> Option<Range<u64>> {
        let (task, progress) = (&self.plan.tasks[index], &self.progress[index]);
        let open = if let Kind::Training { .. } = task.kind {
            self.next_training[index].clone()
        } else {
            progress.first_missing()
        }?;
        let end = if !task.learns() {
            open.start + self.batch_size(index)
        } else if progress.is_busy() {
            return None;
        } else {
            learning_batch_end(task, open.start)
        };
        Some(open.start..end.min(open.end))
    }

    /// Frozen agents forget each game, so how their games are cut up changes none of them.
    fn batch_size(&self, index: usize) -> u64 {
        if self.plan.has_side(index, |remote| remote.waits || !remote.max_usage.is_empty()) {
            // Each game is slow or costs money: it is stored as it ends, and no job waits for it.
            return 1;
        }
        let (task, progress) = (&self.plan.tasks[index], &self.progress[index]);
        let games_in = |seconds: f64| self.paces[index].map(|pace| (pace * seconds) as u64);
        let share = u64::try_from(self.games_left / (2 * self.jobs as u128)).unwrap_or(u64::MAX);
        // Each change of table may start agents anew, and many tables are a fine cut already.
        let event = &self.plan.manifest.events[task.event];
        let tables = if event.settings.seat_count() > 2 { event.matches.len() as u64 } else { 1 };
        let mut size = (progress.wanted()
            / (MIN_BATCHES.pow(2) / tables.max(1)).clamp(1, MIN_BATCHES))
        .max(games_in(MIN_SECONDS_A_BATCH).unwrap_or(0))
        .min(games_in(MAX_SECONDS_A_BATCH).unwrap_or(GAMES_IN_A_SHORT_BATCH))
        .min(share.clamp(GAMES_IN_A_SHORT_BATCH, MAX_GAMES_IN_A_BATCH));
        if games_in(MIN_SECONDS_A_BATCH).is_none_or(|games| games < 2) {
            // Games that may be slow are spread over all the jobs.
            size = size.min(share.saturating_mul(2));
        }
        if event.settings.stop != Stop::Fixed {
            // Games past the stop are wasted.
            size = size.min((progress.begun() / 8).max(10));
        }
        size.max(2) & !1
    }

    fn account(&mut self, task: usize, change: impl FnOnce(&mut Progress)) {
        self.games_left -= u128::from(self.progress[task].games_left());
        change(&mut self.progress[task]);
        self.games_left += u128::from(self.progress[task].games_left());
    }
}

/// Where the batch with learners that holds `game` ends.
///
/// Learners are made anew from their saved state for each batch. The ends depend on nothing but
/// the count of games, so that a resumed run does that at the same points as an unbroken one.
fn learning_batch_end(task: &Task, game: u64) -> u64 {
    let after = |end: &u64| {
        Some(
            end + ((end / 4).clamp(MIN_GAMES_IN_A_LEARNING_BATCH, MAX_GAMES_IN_A_LEARNING_BATCH)
                & !1),
        )
    };
    let end = std::iter::successors(Some(0), after).find(|&end| end > game).unwrap_or(u64::MAX);
    let next_reset =
        task.deals.repeat.map(|_| (game + 1).next_multiple_of(task.deals.games_per_opening()));
    end.min(next_reset.unwrap_or(u64::MAX))
}
