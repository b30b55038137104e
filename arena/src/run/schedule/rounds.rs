//! Rounds: plan after plan on the same workers, each made from the games of those before it.

use std::collections::HashMap;
use std::ops::Range;

use anyhow::Result;

use super::{Crew, Options, Outcome};
use crate::run::plan::Plan;
use crate::store::Store;
use crate::store::workspace::Workspace;

pub struct Round {
    /// As [`Options::only`].
    pub games: HashMap<String, Range<u64>>,
    /// For the progress bar: the games of later rounds, and how things stand.
    pub games_after: u64,
    pub status: String,
}

/// Plays each round in full, for as long as `next` gives one. It may change the tasks and launches
/// of the plan, and the agents that wait in the workers are kept.
pub fn play_rounds(
    plan: &mut Plan,
    store: &Store,
    workspace: &Workspace,
    options: &Options,
    is_interrupted: &dyn Fn() -> bool,
    mut next: impl FnMut(&mut Plan) -> Result<Option<Round>>,
) -> Result<Outcome> {
    let mut crew = Crew::new(plan, workspace, options);
    let mut play_all = || {
        crew.meter.open(plan, store)?;
        let mut total = Outcome::default();
        while !total.was_interrupted
            && let Some(round) = next(plan)?
        {
            crew.bar.begin_round(round.games_after, round.status);
            let options = Options { only: Some(round.games), ..options.clone() };
            let outcome = crew.play(plan, store, workspace, &options, is_interrupted)?;
            total = Outcome { rated_games: total.rated_games + outcome.rated_games, ..outcome };
        }
        Ok(total)
    };
    let played = play_all();
    crew.finish(played, workspace)
}
