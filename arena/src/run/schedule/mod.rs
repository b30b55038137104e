//! The supervisor: hands out what is missing in batches, watches the workers and stores the games.

mod backlog;
mod bar;
mod feed;
mod hangs;
mod meter;
mod progress;
mod rounds;
mod states;
mod workers;

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use crate::judge::warning_of_repeats;
use crate::os;
use crate::play::Launch;
use crate::play::referee::Terms;
use crate::run::fingerprint::FileWatch;
use crate::run::plan::{Kind, Plan, Task};
use crate::run::worker::{Answer, BatchResult, Disturbance, Job, Side, Summary, Tries};
use crate::store::workspace::Workspace;
use crate::store::{Batch, Store};
use backlog::Backlog;
use bar::Bar;
use hangs::Hangs;
pub use meter::CapReached;
use meter::Meter;
pub use rounds::{Round, play_rounds};
use states::{States, TrainingBatch};
use workers::Workers;

/// The first games of each rated match are stored with the agents' explanations.
const EXPLAINED_GAMES: u64 = 10;
/// With no plugin inside them, workers that are each lost this often running are the arena's failure.
const MAX_LOSSES: usize = 3;
/// Storing more than this takes long enough that its worker should have its next batch first.
/// A smaller one is stored first, as it may stop its match.
const LARGE_BATCH_BYTES: usize = 64 << 10;
/// A batch system signals a job's processes one by one, and an agent may exit before the arena has
/// heard. So a batch with such a forfeit waits this long to be stored.
const TIME_FOR_A_SIGNAL: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub struct Options {
    pub jobs: usize,
    /// The cores of each job, or nothing if games are not pinned.
    pub cores: Vec<Vec<usize>>,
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
    let mut crew = Crew::new(plan, workspace, options);
    let played = crew.play(plan, store, workspace, options, is_interrupted);
    crew.finish(played, workspace)
}

/// What lasts from one round to the next.
struct Crew<'w> {
    files: FileWatch,
    bar: Bar,
    meter: Meter,
    workers: Workers<'w, Issued>,
}

impl<'w> Crew<'w> {
    fn new(plan: &Plan, workspace: &'w Workspace, options: &'w Options) -> Self {
        let workers = Workers::new(workspace.dir(), &options.cores);
        Self {
            files: FileWatch::new(&plan.files),
            bar: Bar::new(Some(0)),
            meter: Meter::default(),
            workers,
        }
    }

    fn play(
        &mut self,
        plan: &Plan,
        store: &Store,
        workspace: &Workspace,
        options: &Options,
        is_interrupted: &dyn Fn() -> bool,
    ) -> Result<Outcome> {
        let states = States::new(plan, store, workspace);
        let Some(backlog) = Backlog::new(plan, store, &states, options, is_interrupted)? else {
            return Ok(Outcome { was_interrupted: true, ..Outcome::default() });
        };
        self.bar.show(backlog.games_left(), Default::default);
        self.meter.open(plan, store)?;
        let mut supervisor = Supervisor {
            plan,
            store,
            workspace,
            jobs: options.jobs,
            cores: plan.has_waiting_agents().then(os::cores_at_hand),
            meter: &mut self.meter,
            bar: &mut self.bar,
            backlog,
            states,
            files: &mut self.files,
            launches: plan.launches.clone(),
            isolated_tasks: HashSet::new(),
            tries: HashMap::new(),
            hangs: Hangs::new(plan),
            losses: 0,
            workers: &mut self.workers,
            ended: Vec::new(),
            outcome: Outcome::default(),
        };
        supervisor.run(is_interrupted).map(|()| supervisor.outcome)
    }

    fn finish(mut self, played: Result<Outcome>, workspace: &Workspace) -> Result<Outcome> {
        if played.as_ref().is_ok_and(|outcome| !outcome.was_interrupted) {
            self.files.around_exits(|| self.workers.dismiss());
        }
        self.workers.kill();
        // What the agents wrote last must not make new versions of them in the next run.
        if played.is_ok() && self.files.is_unchanged().is_ok() {
            self.files.take_warnings().iter().for_each(|warning| self.bar.warn_once(warning, None));
        }
        // A moved folder makes everything else fail, and is the cause to name.
        played.map_err(|error| workspace.check().err().unwrap_or(error))
    }
}

struct Supervisor<'a, 'w> {
    plan: &'a Plan,
    store: &'a Store,
    workspace: &'a Workspace,
    jobs: usize,
    /// Set if some agents wait. The other games are then held to so many at once.
    cores: Option<usize>,
    meter: &'a mut Meter,
    backlog: Backlog<'a>,
    states: States<'a>,
    files: &'a mut FileWatch,
    bar: &'a mut Bar,
    /// The plan's, with an agent that has failed kept in a process of its own from then on.
    launches: Vec<Launch>,
    /// Tasks that lost a shared worker. Whose fault that was shows only with a process each.
    isolated_tasks: HashSet<usize>,
    /// The games that are played again, by task and number.
    tries: HashMap<(usize, u64), Tries>,
    hangs: Hangs<'a>,
    losses: usize,
    workers: &'a mut Workers<'w, Issued>,
    /// Batches that wait to be stored, each until the time beside it.
    ended: Vec<(Issued, BatchResult, Instant)>,
    outcome: Outcome,
}

/// A batch that a worker has, and the store does not have yet.
struct Issued {
    task: usize,
    games: Range<u64>,
    is_shared: bool,
    training: Option<TrainingBatch>,
}

impl Supervisor<'_, '_> {
    fn run(&mut self, is_interrupted: &dyn Fn() -> bool) -> Result<()> {
        loop {
            self.hand_out()?;
            if self.workers.busy() == 0 && self.ended.is_empty() {
                let cap = self.meter.reached(self.plan, self.backlog.ready_tasks());
                return cap.map_or(Ok(()), |cap| Err(cap.into()));
            }
            let collected = self.collect();
            self.outcome.was_interrupted = is_interrupted();
            if self.outcome.was_interrupted {
                return Ok(());
            }
            collected?;
            self.store_ended()?;
        }
    }

    fn hand_out(&mut self) -> Result<()> {
        while self.workers.busy() < self.jobs
            && let Some((task, games)) = self.next_batch()
        {
            self.meter.begin(self.plan, &self.plan.tasks[task], &games);
            let (job, training) = self.job(task, games.clone())?;
            let is_shared = job.libraries().next().is_some();
            self.workers.begin(&job, task, Issued { task, games, is_shared, training })?;
        }
        Ok(())
    }

    fn next_batch(&mut self) -> Option<(usize, Range<u64>)> {
        if self.meter.reached(self.plan, self.backlog.ready_tasks()).is_some() {
            return None;
        }
        let plan = self.plan;
        let waits = |task: usize| plan.has_side(task, |remote| remote.waits);
        let working = || self.workers.busy_tasks().filter(|&task| !waits(task)).count();
        let has_core = self.cores.is_none_or(|cores| working() < cores);
        let has_room =
            |task| (has_core || waits(task)) && self.meter.admits(plan, &plan.tasks[task]);
        self.backlog.next_batch(&self.workers.last_tasks(), &self.hangs, has_room)
    }

    fn job(&mut self, index: usize, games: Range<u64>) -> Result<(Job, Option<TrainingBatch>)> {
        let task = &self.plan.tasks[index];
        let has_pipes = task.sides.iter().any(|side| !self.launches[side.launch].is_in_process());
        let mut game = self.launches[task.sides[0].launch].game.clone();
        let is_isolated = self.isolated_tasks.contains(&index);
        if game
            .program
            .as_ref()
            .is_some_and(|rules| is_isolated || has_pipes && rules.taints_process())
        {
            game = game.isolated();
        }
        let has_pipes =
            has_pipes || game.program.as_ref().is_some_and(|rules| !rules.is_in_process());
        let mut sides = Vec::new();
        for side in &task.sides {
            let launch = &self.launches[side.launch];
            // Beside the pipes to its opponent or the game, a library could close them or hand on its damage.
            let is_apart = is_isolated || has_pipes && launch.taints_process();
            let launch = if is_apart { launch.isolated() } else { launch.clone() };
            let launch = Launch { game: game.clone(), ..launch };
            let (state, hang) = (self.states.starting(&side.state)?, self.hangs.of(side.launch));
            sides.push(Side { launch, state, save_to: None, hang: hang.filter(|_| !side.learns) });
        }
        let training = task
            .learns()
            .then(|| self.states.prepare_batch(task, games.start, &mut sides))
            .transpose()?;
        let settings = &self.plan.manifest.events[task.event].settings;
        let job = Job {
            plan: task.plan.clone(),
            tries: self.tries.get(&(index, games.start)).copied().unwrap_or_default(),
            games,
            deals: task.deals.clone(),
            game,
            terms: Terms { adjudicate: settings.adjudicate, is_table: settings.has_tables() },
            lineup: task.lineup.clone(),
            sides,
            training: matches!(task.kind, Kind::Training { .. }),
            explained_games: if matches!(task.kind, Kind::Rated) { EXPLAINED_GAMES } else { 0 },
        };
        Ok((job, training))
    }

    fn collect(&mut self) -> Result<()> {
        for (issued, answer) in self.workers.collect()? {
            match answer {
                Answer::Played(played) => {
                    self.hangs.observe(issued.task, &played.summary);
                    let wait =
                        if played.summary.has_exit { TIME_FOR_A_SIGNAL } else { Duration::ZERO };
                    self.ended.push((issued, *played, Instant::now() + wait));
                }
                Answer::Lost(what) => self.lose_worker(issued, &what)?,
            }
        }
        Ok(())
    }

    /// Stores the batches that have ended, once it is sure which files played them.
    fn store_ended(&mut self) -> Result<()> {
        let now = Instant::now();
        let is_ready = |(.., time): &(Issued, BatchResult, Instant)| *time <= now;
        if !self.ended.iter().any(is_ready) || !self.files.is_due() && self.workers.busy() > 0 {
            return Ok(());
        }
        self.workspace.check()?;
        if self.files.has_suspects() {
            // An agent may write a file only as it exits.
            self.workers.dismiss();
        }
        if !self.files.is_unchanged()? {
            let mut unsure = self.workers.kill();
            unsure.extend(self.ended.drain(..).map(|(issued, ..)| issued));
            self.files.settle()?;
            return unsure.into_iter().try_for_each(|issued| self.play_again(issued));
        }
        self.files.take_warnings().iter().for_each(|warning| self.bar.warn_once(warning, None));
        let ready: Vec<_> = self.ended.extract_if(.., |ended| is_ready(ended)).collect();
        let is_large = ready.iter().any(|(_, played, _)| played.records.len() > LARGE_BATCH_BYTES);
        let handed_out = if is_large { self.hand_out() } else { Ok(()) };
        ready.into_iter().try_for_each(|(issued, played, _)| self.keep(issued, played))?;
        handed_out
    }

    fn keep(&mut self, issued: Issued, played: BatchResult) -> Result<()> {
        let BatchResult { summary, marks, records, tally } = played;
        let task = &self.plan.tasks[issued.task];
        self.losses = 0;
        if let Some(disturbance) = &summary.disturbance {
            self.note_disturbance(
                issued.task,
                issued.games.start + marks.len() as u64,
                disturbance,
            );
        }
        if marks.is_empty() {
            return self.play_again(issued);
        }
        for side in &task.sides {
            self.files.vouch_for(&self.launches[side.launch].name)?;
        }
        let games = issued.games.start..issued.games.start + marks.len() as u64;
        let is_new = self.backlog.is_new(issued.task, &games);
        let snapshot = issued
            .training
            .map(|training| training.snapshot(task, games.end, &summary))
            .transpose()?;
        self.store.add_tallied(
            &task.plan.key,
            Some(Batch { games: games.clone(), records: &records }).filter(|_| is_new).as_ref(),
            tally.as_deref(),
            snapshot.as_ref(),
        )?;

        self.meter.end(self.plan, task, &issued.games);
        if is_new {
            self.meter.count(self.plan, task, games.clone(), self.store)?;
        }
        self.meter.idle_caps().for_each(|(text, topic)| self.bar.warn_once(&text, Some(&topic)));
        if matches!(task.kind, Kind::Rated) {
            self.outcome.rated_games += marks.len() as u64;
        }
        let event = &self.plan.manifest.events[task.event];
        if let Some(warning) = warning_of_repeats(self.store, event, &task.plan, &games)? {
            self.bar.warn_once(&warning, None);
        }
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
                if launch.is_in_process() {
                    *launch = launch.isolated();
                }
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

    fn note_disturbance(&mut self, task: usize, game: u64, disturbance: &Disturbance) {
        self.tries.entry((task, game)).or_default().add(disturbance);
        let Disturbance { side, was_held_up, reason } = disturbance;
        let name = &self.launches[self.plan.tasks[task].sides[*side].launch].name;
        let warning = if *was_held_up {
            format!(
                "`{name}` was starved of processor time by a busy or paused machine: it {reason}. \
                 Such games are played again. Stop other work, or lower --jobs"
            )
        } else {
            format!(
                "`{name}` {reason}. That may not be its own doing, so such games are played again"
            )
        };
        self.bar.warn_once(&warning, Some(&format!("{name} {was_held_up}")));
    }

    fn lose_worker(&mut self, issued: Issued, what: &str) -> Result<()> {
        if issued.is_shared {
            self.isolated_tasks.insert(issued.task);
        } else {
            self.losses += 1;
        }
        if self.losses >= MAX_LOSSES * self.jobs {
            let losses = self.losses;
            bail!(
                "a worker {what}, {losses} times running. The games so far are stored: run again to go on"
            );
        }
        self.play_again(issued)
    }

    fn play_again(&mut self, issued: Issued) -> Result<()> {
        self.meter.end(self.plan, &self.plan.tasks[issued.task], &issued.games);
        self.backlog.batch_done(issued.task, issued.games, Vec::new(), 0.0, &self.states)
    }
}
