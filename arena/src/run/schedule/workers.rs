//! The run's workers, each idle or busy with a batch.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::run::worker::{Answer, Job, Worker};

/// How long workers get to end their agents in good order.
const TIME_TO_EXIT: Duration = Duration::from_millis(1500);

/// `T` is what the supervisor remembers of a batch.
///
/// A worker that has loaded someone else's library may have lost files, variables or memory to it.
/// So it only ever gets such jobs, and starts no script or engine.
pub(super) struct Workers<'a, T> {
    dir: &'a Path,
    /// If games are pinned: the cores of each job.
    shares: &'a [Vec<usize>],
    /// The clean ones, and then the tainted ones, each with its last task.
    idle: [Vec<(Worker, usize)>; 2],
    busy: Vec<Busy<T>>,
}

struct Busy<T> {
    worker: Worker,
    is_tainted: bool,
    task: usize,
    batch: T,
}

impl<'a, T> Workers<'a, T> {
    pub(super) fn new(dir: &'a Path, shares: &'a [Vec<usize>]) -> Self {
        Self { dir, shares, idle: Default::default(), busy: Vec::new() }
    }

    pub(super) fn busy(&self) -> usize {
        self.busy.len()
    }

    pub(super) fn busy_tasks(&self) -> impl Iterator<Item = usize> {
        self.busy.iter().map(|busy| busy.task)
    }

    /// The tasks whose players the idle workers still have at hand.
    pub(super) fn last_tasks(&self) -> Vec<usize> {
        self.idle.iter().flatten().map(|&(_, task)| task).collect()
    }

    pub(super) fn begin(&mut self, job: &Job, task: usize, batch: T) -> Result<()> {
        let is_tainted = job.taints_worker();
        let is_free = |cores: &[usize]| {
            cores.is_empty() || self.busy.iter().all(|it| it.worker.cores != cores)
        };
        let idle = &mut self.idle[usize::from(is_tainted)];
        let at_hand =
            idle.iter().position(|(worker, last)| *last == task && is_free(&worker.cores));
        let any = || idle.iter().rposition(|(worker, _)| is_free(&worker.cores));
        let mut worker = match at_hand.or_else(any) {
            Some(index) => idle.remove(index).0,
            None => {
                let share = self.shares.iter().find(|cores| is_free(cores));
                Worker::spawn(self.dir, share.map_or(&[], Vec::as_slice))?
            }
        };
        worker.begin(job);
        self.busy.push(Busy { worker, is_tainted, task, batch });
        Ok(())
    }

    /// Waits a little, and returns the batches that have ended.
    pub(super) fn collect(&mut self) -> Result<Vec<(T, Answer)>> {
        Worker::wait_for_any(self.busy.iter().map(|busy| &busy.worker));
        let mut ended = Vec::new();
        for mut busy in std::mem::take(&mut self.busy) {
            let Some(answer) = busy.worker.answer()? else {
                self.busy.push(busy);
                continue;
            };
            if matches!(answer, Answer::Played(_)) {
                self.idle[usize::from(busy.is_tainted)].push((busy.worker, busy.task));
            }
            ended.push((busy.batch, answer));
        }
        Ok(ended)
    }

    /// Kills every worker with its agents, and returns the batches that they had.
    pub(super) fn kill(&mut self) -> Vec<T> {
        self.idle = Default::default();
        self.busy.drain(..).map(|busy| busy.batch).collect()
    }

    /// Lets the idle ones end in good order.
    pub(super) fn dismiss(&mut self) {
        self.idle.iter_mut().flatten().for_each(|(worker, _)| worker.dismiss());
        let deadline = Instant::now() + TIME_TO_EXIT;
        for (worker, _) in std::mem::take(&mut self.idle).into_iter().flatten() {
            worker.await_exit(deadline.saturating_duration_since(Instant::now()));
        }
    }
}
