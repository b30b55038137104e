//! Carries learned state between the store, the workers and the agents' `state` folders.

use std::collections::HashMap;
use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::run::plan::{Kind, Plan, StateSource, Task};
use crate::run::worker::{Side, Summary};
use crate::store::state::{Label, Links, SavedState, StateFiles};
use crate::store::workspace::Workspace;
use crate::store::{Snapshot, SnapshotInfo, Store};

pub(super) struct States<'a> {
    plan: &'a Plan,
    store: &'a Store,
    workspace: &'a Workspace,
    /// Trained states that have been written out, by task and games.
    unpacked: HashMap<(usize, u64), PathBuf>,
}

/// The folders of a batch in which a side learns.
pub(super) struct TrainingBatch {
    /// By side.
    saved_to: [Option<PathBuf>; 2],
    _dir: TempDir,
}

impl<'a> States<'a> {
    pub(super) fn new(plan: &'a Plan, store: &'a Store, workspace: &'a Workspace) -> Self {
        Self { plan, store, workspace, unpacked: HashMap::new() }
    }

    /// The folder that a side starts its task from.
    pub(super) fn starting(&mut self, source: &StateSource) -> Result<Option<PathBuf>> {
        let (task, games) = match source {
            StateSource::None => return Ok(None),
            StateSource::Given(dir) => return Ok(Some(dir.clone())),
            &StateSource::Trained { task, games } => (task, games),
        };
        if !self.unpacked.contains_key(&(task, games)) {
            let (_, state) = self.trained(&self.plan.tasks[task], games)?;
            self.unpacked.insert((task, games), self.workspace.folder(&state)?);
        }
        Ok(self.unpacked.get(&(task, games)).cloned())
    }

    /// Whether a training got as far as `source` needs.
    pub(super) fn was_reached(&self, source: &StateSource) -> Result<bool> {
        let &StateSource::Trained { task, games } = source else { return Ok(true) };
        Ok(self.latest(&self.plan.tasks[task], games)?.after_games == games)
    }

    /// From the nearest snapshot to the first state that a training still lacks.
    pub(super) fn stretch_to_train(&self, task: &Task) -> Result<Option<Range<u64>>> {
        let (Kind::Training { stops, .. }, StateSource::Given(start)) =
            (&task.kind, &task.sides[0].state)
        else {
            return Ok(None);
        };
        if self.store.snapshot_info(&task.plan.key, 0)?.is_none() {
            let states = [StateFiles::read(start, Links::Skip)?, StateFiles::default()];
            self.store.add(
                &task.plan.key,
                None,
                Some(&Snapshot { info: SnapshotInfo::default(), kept: true, states }),
            )?;
        }
        for &stop in stops {
            let nearest = self.latest(task, stop)?;
            if nearest.after_games < stop && !nearest.finished {
                return Ok(Some(nearest.after_games..stop));
            }
        }
        Ok(None)
    }

    /// Points the learners among `sides` at their states after `games` games, and at folders to
    /// save into.
    pub(super) fn prepare_batch(
        &self,
        task: &Task,
        games: u64,
        sides: &mut [Side],
    ) -> Result<TrainingBatch> {
        let (dir, mut saved_to) = (self.workspace.scratch()?, [None, None]);
        let starts_over = games == 0
            || task.deals.repeat.is_some() && games.is_multiple_of(task.deals.games_per_opening());
        for (index, side) in
            sides.iter_mut().enumerate().filter(|(index, _)| task.sides[*index].learns)
        {
            if !starts_over {
                let before = dir.path().join(format!("before-{index}"));
                self.store
                    .snapshot_state(&task.plan.key, games, stored_side(task, index))?
                    .unpack(&before)?;
                side.state = Some(before);
            }
            side.save_to = Some(dir.path().join(format!("after-{index}")));
            saved_to[index].clone_from(&side.save_to);
        }
        Ok(TrainingBatch { saved_to, _dir: dir })
    }

    /// Writes a finished training into the `state` folders that ask for it.
    /// Shards leave them alone, since each must find them as the others did.
    pub(super) fn save_state(&self, task: &Task) -> Result<()> {
        let Kind::Training { homes, .. } = &task.kind else { return Ok(()) };
        for (dir, label @ Label { games, origin, .. }) in
            homes.iter().filter(|_| self.plan.manifest.shard.is_none())
        {
            let wanted = games - origin.games;
            let (info, state) = self.trained(task, wanted)?;
            // A learner that was retired for its forfeits has not had its training.
            if info.finished || info.after_games == wanted {
                SavedState::write(dir, &state, label.clone())?;
            }
        }
        Ok(())
    }

    fn latest(&self, task: &Task, games: u64) -> Result<SnapshotInfo> {
        self.store
            .snapshot_info(&task.plan.key, games)?
            .context("a training's state is missing from the store")
    }

    fn trained(&self, task: &Task, games: u64) -> Result<(SnapshotInfo, StateFiles)> {
        let info = self.latest(task, games)?;
        let state = self.store.snapshot_state(&task.plan.key, info.after_games, 0)?;
        Ok((info, state))
    }
}

impl TrainingBatch {
    /// What the learners saved, to be stored with their batch.
    pub(super) fn snapshot(
        self,
        task: &Task,
        after_games: u64,
        summary: &Summary,
    ) -> Result<Snapshot> {
        let finished = summary.has_finished_training;
        let is_a_stop =
            matches!(&task.kind, Kind::Training { stops, .. } if stops.contains(&after_games));
        let info = SnapshotInfo { after_games, finished, series: Default::default() };
        let mut snapshot =
            Snapshot { info, kept: finished || is_a_stop, states: Default::default() };
        for (index, dir) in self.saved_to.iter().enumerate() {
            if let Some(dir) = dir {
                snapshot.states[stored_side(task, index)] = StateFiles::read(dir, Links::Skip)?;
                snapshot.info.series[stored_side(task, index)].clone_from(&summary.series[index]);
            }
        }
        Ok(snapshot)
    }
}

/// The store keeps the leading side first, so that the order of the file's list doesn't matter.
fn stored_side(task: &Task, side: usize) -> usize {
    side ^ usize::from(!task.plan.a_leads)
}
