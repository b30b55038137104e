//! The supervisor: hands out what is missing in batches, watches the workers and stores the games.

mod backlog;
mod bar;
mod progress;
mod states;

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::time::Duration;

use anyhow::{Result, bail};

use crate::config::settings::Isolation;
use crate::judge::warning_of_repeats;
use crate::play::player::Launch;
use crate::run::plan::{Kind, Plan, Task};
use crate::run::worker::{Answer, BatchResult, Job, Side, Summary, Worker};
use crate::store::workspace::Workspace;
use crate::store::{Batch, Store};
use backlog::Backlog;
use bar::Bar;
use states::{States, TrainingBatch};

/// The first games of each rated match are stored with the agents' explanations.
const EXPLAINED_GAMES: u64 = 10;
/// With no plugin inside it, a worker that is lost this often running is the arena's failure.
const MAX_LOSSES: u32 = 3;
/// Storing more than this takes long enough that its worker should have its next batch first.
/// A smaller one is stored first, as it may stop its match.
const LARGE_BATCH_BYTES: usize = 64 << 10;
/// How long workers get to end their agents in good order.
const FAREWELL: Duration = Duration::from_millis(1500);

pub struct Options {
    pub jobs: usize,
    /// If set, the only games to play besides all training: a range for each match's key.
    pub only: Option<HashMap<String, Range<u64>>>,
}

#[derive(Default)]
pub struct Outcome {
    pub rated_games: u64,
    pub was_interrupted: bool,
}

/// Plays every game of `plan` that `store` lacks, until `is_interrupted` says to stop.
pub fn play(
    plan: &Plan,
    store: &Store,
    workspace: &Workspace,
    options: &Options,
    is_interrupted: &dyn Fn() -> bool,
) -> Result<Outcome> {
    let states = States::new(plan, store, workspace);
    let backlog = Backlog::new(plan, store, &states, options)?;
    let mut supervisor = Supervisor {
        plan,
        store,
        workspace,
        bar: Bar::new(backlog.games_left()),
        backlog,
        states,
        launches: plan.launches.clone(),
        isolated_tasks: HashSet::new(),
        losses: 0,
        idle: Vec::new(),
        busy: Vec::new(),
        outcome: Outcome::default(),
    };
    loop {
        supervisor.hand_out(options.jobs)?;
        supervisor.outcome.was_interrupted = is_interrupted();
        if supervisor.busy.is_empty() || supervisor.outcome.was_interrupted {
            return Ok(supervisor.finish());
        }
        Worker::wait_for_any(supervisor.busy.iter().map(|(worker, _)| worker));
        supervisor.collect(options.jobs)?;
    }
}

struct Supervisor<'a> {
    plan: &'a Plan,
    store: &'a Store,
    workspace: &'a Workspace,
    backlog: Backlog<'a>,
    states: States<'a>,
    bar: Bar,
    /// The plan's, with an agent that has failed kept in a process of its own from then on.
    launches: Vec<Launch>,
    /// Tasks that lost a shared worker. Whose fault that was shows only with a process each.
    isolated_tasks: HashSet<usize>,
    losses: u32,
    idle: Vec<Worker>,
    busy: Vec<(Worker, Issued)>,
    outcome: Outcome,
}

/// A batch that a worker has, and the store does not have yet.
struct Issued {
    task: usize,
    games: Range<u64>,
    is_shared: bool,
    training: Option<TrainingBatch>,
}

impl Supervisor<'_> {
    fn hand_out(&mut self, jobs: usize) -> Result<()> {
        while self.busy.len() < jobs
            && let Some((task, games)) = self.backlog.next_batch()
        {
            let (job, training) = self.job(task, games.clone())?;
            let mut worker =
                self.idle.pop().map_or_else(|| Worker::spawn(self.workspace.dir()), Ok)?;
            worker.begin(&job);
            let is_shared = job.sides.iter().any(|side| side.launch.is_in_process());
            self.busy.push((worker, Issued { task, games, is_shared, training }));
        }
        Ok(())
    }

    fn job(&mut self, index: usize, games: Range<u64>) -> Result<(Job, Option<TrainingBatch>)> {
        let task = &self.plan.tasks[index];
        let mut sides = Vec::new();
        for side in &task.sides {
            let launch = &self.launches[side.launch];
            let launch = if self.isolated_tasks.contains(&index) {
                launch.isolated()
            } else {
                launch.clone()
            };
            sides.push(Side { launch, state: self.states.starting(&side.state)?, save_to: None });
        }
        let training = task
            .learns()
            .then(|| self.states.prepare_batch(task, games.start, &mut sides))
            .transpose()?;
        let job = Job {
            plan: task.plan.clone(),
            games,
            deals: task.deals.clone(),
            adjudicate: self.plan.manifest.events[task.event].settings.adjudicate,
            sides,
            training: matches!(task.kind, Kind::Training { .. }),
            explained_games: if matches!(task.kind, Kind::Rated) { EXPLAINED_GAMES } else { 0 },
        };
        Ok((job, training))
    }

    fn collect(&mut self, jobs: usize) -> Result<()> {
        let mut finished = Vec::new();
        for (mut worker, issued) in std::mem::take(&mut self.busy) {
            match worker.answer()? {
                None => self.busy.push((worker, issued)),
                Some(Answer::Played(played)) => {
                    self.idle.push(worker);
                    finished.push((issued, played));
                }
                Some(Answer::Lost(what)) => self.play_again(issued, &what)?,
            }
        }
        let is_large =
            |(_, played): &(Issued, BatchResult)| played.records.len() > LARGE_BATCH_BYTES;
        let handed_out = if finished.iter().any(is_large) { self.hand_out(jobs) } else { Ok(()) };
        finished.into_iter().try_for_each(|(issued, played)| self.keep(issued, played))?;
        handed_out
    }

    fn keep(&mut self, issued: Issued, played: BatchResult) -> Result<()> {
        let BatchResult { summary, marks, records } = played;
        let task = &self.plan.tasks[issued.task];
        let games = issued.games.start..issued.games.start + marks.len() as u64;
        let is_new = self.backlog.is_new(issued.task, &games);
        let snapshot = issued
            .training
            .map(|training| training.snapshot(task, games.end, &summary))
            .transpose()?;
        self.store.add(
            &task.plan.key,
            Some(Batch { games: games.clone(), records: &records }).filter(|_| is_new).as_ref(),
            snapshot.as_ref(),
        )?;

        if matches!(task.kind, Kind::Rated) {
            self.outcome.rated_games += marks.len() as u64;
        }
        let event = &self.plan.manifest.events[task.event];
        if let Some(warning) = warning_of_repeats(self.store, event, &task.plan, &games)? {
            self.bar.warn_once(&warning, None);
        }
        self.losses = 0;
        self.apply_summary(task, &summary);
        self.bar.advance(marks.len() as u64);
        self.backlog.batch_done(issued.task, issued.games, marks, summary.seconds, &self.states)?;
        self.bar.show(self.backlog.games_left(), || self.backlog.status(issued.task));
        Ok(())
    }

    /// Passes on what the agents had to say, and sets apart any that failed.
    fn apply_summary(&mut self, task: &Task, summary: &Summary) {
        for (index, side) in task.sides.iter().enumerate() {
            let launch = &mut self.launches[side.launch];
            for warning in &summary.warnings[index] {
                self.bar.warn_once(&format!("`{}`: {warning}", launch.name), None);
            }
            if let Some(reason) = &summary.forfeits[index] {
                launch.isolation = launch.isolation.max(Isolation::Process);
                let phase = if matches!(task.kind, Kind::Training { .. }) {
                    "a training game"
                } else {
                    "a game"
                };
                let topic = format!("`{}` forfeited {phase}", launch.name);
                self.bar.warn_once(&format!("{topic}: {reason}"), Some(&topic));
            }
        }
    }

    fn play_again(&mut self, issued: Issued, what: &str) -> Result<()> {
        if issued.is_shared {
            self.isolated_tasks.insert(issued.task);
        } else {
            self.losses += 1;
        }
        if self.losses >= MAX_LOSSES {
            bail!(
                "a worker {what}, {MAX_LOSSES} times running. The games so far are stored: run again to go on"
            );
        }
        self.backlog.batch_done(issued.task, issued.games, Vec::new(), 0.0, &self.states)
    }

    fn finish(mut self) -> Outcome {
        self.busy.clear();
        if self.outcome.was_interrupted {
            return self.outcome;
        }
        self.idle.iter_mut().for_each(Worker::dismiss);
        let deadline = std::time::Instant::now() + FAREWELL;
        for worker in self.idle {
            worker.await_exit(deadline.saturating_duration_since(std::time::Instant::now()));
        }
        self.outcome
    }
}
