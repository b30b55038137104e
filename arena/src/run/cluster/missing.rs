//! What a store still lacks, told from the games in it.

use std::collections::HashMap;
use std::ops::Range;

use anyhow::Result;

use super::Round;
use crate::config::settings::Stop;
use crate::judge::{FORFEITS_TO_RETIRE, Stopper, ends_of_tables};
use crate::run::schedule::Outcome;
use crate::store::Store;
use crate::store::manifest::{Manifest, MatchPlan, Shard, TrainingPlan};
use crate::store::shard::Piece;

/// Plays a shard's share of `round`, step by step. `play` plays the given games of each match, by its key.
///
/// Only a match's first games can retire an agent, and most shares begin later. So such a share
/// starts with a sample. If that is all forfeits, the shard plays the match's first games too, and
/// leaves the rest if they retire the agent, as a single run would.
pub fn play_share(
    shard: Shard,
    round: &Round,
    manifest: &Manifest,
    store: &Store,
    play: impl Fn(HashMap<String, Range<u64>>) -> Result<Outcome>,
) -> Result<Outcome> {
    let (mut total, mut last_step) = (Outcome::default(), None);
    while !total.was_interrupted {
        let (mut step, ended) = (HashMap::new(), ends_of_tables(store, manifest)?);
        for piece in manifest.pieces().into_iter().filter(|one| !ended.contains_key(&one.plan.key))
        {
            let games = next_games(store, &piece, round.share(shard, &piece))?;
            step.extend(games.map(|games| (piece.plan.key.clone(), games)));
        }
        // The first step is played even if it is empty, for the trainings.
        if last_step.replace(step.clone()).is_some_and(|last| step.is_empty() || last == step) {
            break;
        }
        let outcome = play(step)?;
        total = Outcome { rated_games: total.rated_games + outcome.rated_games, ..outcome };
    }
    Ok(total)
}

fn next_games(store: &Store, piece: &Piece, share: Range<u64>) -> Result<Option<Range<u64>>> {
    let gaps = gaps(store, piece)?;
    let sample = share.start..share.end.min(share.start + FORFEITS_TO_RETIRE);
    let first_games = 0..FORFEITS_TO_RETIRE;
    Ok(if !overlaps(&gaps, &share) {
        None
    } else if share.start == 0 || sample == share {
        Some(share)
    } else if overlaps(&gaps, &sample) {
        Some(sample)
    } else if overlaps(&gaps, &first_games) && stops(store, piece.plan, sample, Stopper::unrated())?
    {
        Some(first_games)
    } else {
        Some(share)
    })
}

/// What `count` shards play next. It depends on nothing but the plan and the stored games.
pub fn next_round(store: &Store, manifest: &Manifest, count: u64) -> Result<Round> {
    let (pieces, mut open) = (manifest.pieces(), Vec::new());
    for piece in pieces.iter().filter(|piece| piece.is_divisible) {
        open.extend(gaps(store, piece)?.first().map(|gap| (piece, gap.start)));
    }
    Ok(Round::after(&open, count))
}

/// The shards of `count` whose shares of `round` are not all in `store`.
pub fn unfinished_shards(
    store: &Store,
    manifest: &Manifest,
    round: &Round,
    count: u64,
) -> Result<Vec<Shard>> {
    let (mut lacking, ended) = (Vec::new(), ends_of_tables(store, manifest)?);
    for piece in manifest.pieces().into_iter().filter(|one| !ended.contains_key(&one.plan.key)) {
        let gaps = gaps(store, &piece)?;
        lacking.extend((!gaps.is_empty()).then_some((piece, gaps)));
    }
    let is_unfinished = |shard: &Shard| {
        lacking.iter().any(|(piece, gaps)| overlaps(gaps, &round.share(*shard, piece)))
    };
    Ok(Shard::all(count).filter(is_unfinished).collect())
}

/// `shard 1/4`, or `shards 1/4, 3/4`.
pub fn listed(shards: &[Shard]) -> String {
    const SHOWN: usize = 50;
    let names: Vec<String> = shards.iter().take(SHOWN).map(Shard::to_string).collect();
    match shards.len() {
        1 => format!("shard {}", names[0]),
        ..=SHOWN => format!("shards {}", names.join(", ")),
        all => format!("shards {} and {} more", names.join(", "), all - SHOWN),
    }
}

/// Whether `store` holds every trained state that the plan's games need.
pub fn is_trained(store: &Store, manifest: &Manifest) -> Result<bool> {
    for training in super::agreement::trainings(manifest).map(|(_, training)| training) {
        let checkpoints = training.checkpoints.iter().map(|checkpoint| checkpoint.after_games);
        for games in checkpoints.chain(training.plan.games) {
            let nearest = store.snapshot_info(&training.plan.key, games)?;
            let is_there = nearest.is_some_and(|nearest| nearest.after_games == games);
            if !is_there && !ended_before(store, training, games)? {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

/// The games that a piece lacks. One that has stopped lacks none.
fn gaps(store: &Store, piece: &Piece) -> Result<Vec<Range<u64>>> {
    let games = piece.plan.games.unwrap_or(u64::MAX);
    let gaps = store.gaps(&piece.plan.key, 0..games)?;
    let Some(first_gap) = gaps.first() else { return Ok(gaps) };
    let is_over = match piece.checkpoint {
        Some((training, games)) if ended_before(store, training, games)? => true,
        None if piece.event.settings.stop != Stop::Fixed => {
            stops(store, piece.plan, 0..first_gap.start, Stopper::new(piece.event))?
        }
        None if piece.event.settings.seat_count() > 2 => false,
        _ => is_retired(store, piece.plan)?,
    };
    Ok(if is_over { Vec::new() } else { gaps })
}

/// Whether the learner ended its training, or was retired from it, short of `games`.
fn ended_before(store: &Store, training: &TrainingPlan, games: u64) -> Result<bool> {
    let nearest = store.snapshot_info(&training.plan.key, games)?;
    let Some(short) = nearest.filter(|nearest| nearest.after_games < games) else {
        return Ok(false);
    };
    Ok(short.finished || is_retired(store, &training.plan)?)
}

fn is_retired(store: &Store, plan: &MatchPlan) -> Result<bool> {
    stops(store, plan, 0..FORFEITS_TO_RETIRE, Stopper::unrated())
}

/// Whether `stopper` ends a match that consists of the stored `games`.
fn stops(store: &Store, plan: &MatchPlan, games: Range<u64>, mut stopper: Stopper) -> Result<bool> {
    let mut has_stopped = false;
    store.scan(&plan.key, games, |number, game| {
        has_stopped = has_stopped || stopper.push(game.mark(plan.seat_of_a(number))).is_some();
        Ok(())
    })?;
    Ok(has_stopped)
}

fn overlaps(gaps: &[Range<u64>], games: &Range<u64>) -> bool {
    gaps.iter().any(|gap| gap.start.max(games.start) < gap.end.min(games.end))
}
