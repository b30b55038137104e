//! The checks of an agent's memory: what it saves, loads and leaves alone.

use std::collections::BTreeSet;

use anyhow::Result;

use super::trial::{Trial, TrialGame};
use super::verdict::Failure;
use crate::play::player::Mode;
use crate::store::state::StateFiles;

/// Lets the agent learn from as many other games as it has `played`, and returns the state that it
/// then saves. `None` if it keeps none.
pub(super) fn saves_and_loads(
    trial: &Trial,
    played: &[TrialGame],
    repeats: bool,
) -> Result<Option<StateFiles>> {
    let given = trial.agent.home.as_ref().map(|home| home.files.clone()).unwrap_or_default();
    let mut learner = trial.open(Some(&given))?;
    // A script may write its folder without saying so.
    if !learner.agent().saves() && !trial.agent.is_script() {
        return Ok(None);
    }
    let count = played.len() as u64;
    for number in count..2 * count {
        trial.play(
            &mut learner,
            number,
            Mode { learn: true, training: true, ..Mode::default() },
        )?;
    }
    let frozen = (0..count).map(|number| trial.play(&mut learner, number, Mode::default()));
    let before_saving: Vec<TrialGame> = frozen.collect::<Result<_>>()?;
    let says_it_saves = learner.agent().saves();
    let learned = learner.save()?;
    if learned.is_empty() && !says_it_saves {
        return Ok(None);
    }

    let mut heir = trial.open(Some(&learned))?;
    if repeats {
        let cause =
            "It plays differently once it has been saved and loaded: save all that it learns";
        trial.replay(&mut heir, &before_saving, Mode::default(), cause)?;
    }
    let unlearned = resaved(trial, &given)?;
    if learned != unlearned && resaved(trial, &learned)? == unlearned {
        let what = "it saved what it had learned, but started afresh from that folder. \
                    Load `state_dir` when the agent is created";
        return Err(Failure::new(what).into());
    }
    Ok(Some(learned))
}

/// Frozen games must leave `state` as it is.
pub(super) fn leaves_alone(trial: &Trial, played: &[TrialGame], state: &StateFiles) -> Result<()> {
    let (untouched, again) = (resaved(trial, state)?, resaved(trial, state)?);
    let mut instance = trial.open(Some(state))?;
    for game in played {
        trial.play(&mut instance, game.number, Mode::default())?;
    }
    // A file that differs at every save, such as one with a time stamp, says nothing.
    let restless = differing(&untouched, &again);
    match differing(&untouched, &instance.save()?).difference(&restless).next() {
        None => Ok(()),
        Some(file) => Err(Failure::new(format!(
            "`{file}` in its state changed in games that it was not to learn from. \
             Learn only when the game's start says `learn`"
        ))
        .into()),
    }
}

/// What a new instance saves if it has played nothing.
fn resaved(trial: &Trial, state: &StateFiles) -> Result<StateFiles> {
    trial.open(Some(state))?.save()
}

fn differing(one: &StateFiles, other: &StateFiles) -> BTreeSet<String> {
    let [one, other] = [one, other].map(|state| state.files().collect::<BTreeSet<_>>());
    one.symmetric_difference(&other).map(|(name, _)| (*name).to_owned()).collect()
}
