use anyhow::{Context, Result};
use arena_sdk::Series;
use rusqlite::{Connection, params};

use super::{Store, signed};
use crate::store::record::{self, Damaged};
use crate::store::state::StateFiles;

/// Where a match with learners stood after some of its games.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SnapshotInfo {
    pub after_games: u64,
    /// The learner ended its training here.
    pub finished: bool,
    /// The charts that each side published. The side with the first seat in game 0 comes first,
    /// which in training is the learner.
    pub series: [Vec<Series>; 2],
}

pub struct Snapshot {
    pub info: SnapshotInfo,
    /// Whether it outlives the next snapshot, as a checkpoint or the end of a training does.
    pub kept: bool,
    /// Each side's state, in the order of [`SnapshotInfo::series`]. A frozen side's is empty.
    pub states: [StateFiles; 2],
}

impl Store {
    /// The latest snapshot of a match or a training, after at most `games` games.
    pub fn snapshot_info(&self, key: &str, games: u64) -> Result<Option<SnapshotInfo>> {
        self.db.access(|db| {
            db.prepare_cached(
                "SELECT after_games, finished, series FROM snapshots
                 WHERE key = ?1 AND after_games <= ?2 ORDER BY 1 DESC LIMIT 1",
            )?
            .query_and_then(params![key, signed(games)], |row| {
                Ok(SnapshotInfo {
                    after_games: u64::try_from(row.get::<_, i64>(0)?).context(Damaged)?,
                    finished: row.get(1)?,
                    series: serde_json::from_str(&row.get::<_, String>(2)?).context(Damaged)?,
                })
            })?
            .next()
            .transpose()
        })
    }

    /// One side's files in the snapshot after exactly `games` games.
    pub fn snapshot_state(&self, key: &str, games: u64, side: usize) -> Result<StateFiles> {
        self.db.access(|db| {
            let mut query = db.prepare_cached(
                "SELECT path, content FROM snapshot_files JOIN snapshots ON snapshot = id
                 WHERE key = ?1 AND after_games = ?2 AND side = ?3",
            )?;
            let mut rows = query.query(params![key, signed(games), side as i64])?;
            let mut state = StateFiles::default();
            while let Some(row) = rows.next()? {
                let mut content = Vec::new();
                record::decompress(row.get_ref(1)?.as_blob().context(Damaged)?, &mut content)?;
                state.insert(row.get(0)?, content).context(Damaged)?;
            }
            Ok(state)
        })
    }
}

pub(super) fn insert(db: &Connection, key: &str, snapshot: &Snapshot) -> Result<()> {
    let SnapshotInfo { after_games, finished, series } = &snapshot.info;
    let after_games = signed(*after_games);
    let is_stored = db
        .prepare_cached(
            "UPDATE snapshots SET kept = kept OR ?3 WHERE key = ?1 AND after_games = ?2",
        )?
        .execute(params![key, after_games, snapshot.kept])?;
    if is_stored > 0 {
        return Ok(());
    }
    db.prepare_cached("DELETE FROM snapshots WHERE key = ?1 AND after_games < ?2 AND NOT kept")?
        .execute(params![key, after_games])?;
    let id = db.prepare_cached("INSERT INTO snapshots VALUES (NULL, ?1, ?2, ?3, ?4, ?5)")?.insert(
        params![key, after_games, finished, snapshot.kept, serde_json::to_string(series)?],
    )?;
    let mut add_file = db.prepare_cached("INSERT INTO snapshot_files VALUES (?1, ?2, ?3, ?4)")?;
    for (side, state) in (0..).zip(&snapshot.states) {
        for (path, content) in state.files() {
            add_file.execute(params![id, side, path, record::compress(content)?])?;
        }
    }
    Ok(())
}
