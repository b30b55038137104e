//! Checks that samples tell a seat nothing that it doesn't know.
//!
//! Two games that have looked alike to a seat must have samples of one distribution. So take anything
//! in which they later differ: a sample agrees there with the one game with some chance p, and with
//! the other with at most 1 - p. That both games' samples agree with their own game `ROUNDS` times
//! running has a chance of at most 4 to the power of `-ROUNDS`.

use std::collections::HashMap;
use std::sync::Arc;

use super::copies::probes;
use super::trace::{Sight, Trace};
use super::{Finding, Suite};
use crate::base::text::counted;
use crate::play::rules::{GameResult, LoadedGame, OutsideState, hash};

const ROUNDS: u64 = 20;
const MAX_PAIRS: usize = 40;
const MAX_MOVES_AHEAD: usize = 100;

/// Two games that the seat to move can't tell apart after `ply` moves.
struct Pair<'a> {
    traces: [&'a Trace; 2],
    ply: usize,
    /// The plies and the parts of their sights in which they differ, while their moves are the same.
    differences: Vec<(usize, usize)>,
}

pub(super) fn check(suite: &mut Suite) -> GameResult<Finding> {
    let info = &suite.game.info;
    if !info.searchable {
        return Ok(Finding::Passed("there is no search".into()));
    }
    if !info.chance && !info.hidden {
        return Ok(Finding::Passed("there is no chance, and nothing is hidden".into()));
    }
    let remedy = match info.hidden {
        true => "Let `sample` deal again all that the seat can't see",
        false => {
            "Write `reseed` to draw again what was drawn beforehand, or set `hidden` and write `sample`"
        }
    };
    let (game, pairs) = (suite.start()?, pairs(suite));
    for pair in &pairs {
        let Pair { traces: [one, other], ply, .. } = *pair;
        if let Some((later, part)) = suite.in_copy(one, ply, foreseen(&game, pair))? {
            let difference = one.sights[later].difference_in(part, &other.sights[later]);
            let what = format!(
                "a search here knows what its seat can't. {remedy}\nWith the seed {} the seat has seen \
                 just the same. Yet in every sample, as in the real game after {}, {}",
                other.seed,
                counted((later - ply) as u64, "more move"),
                difference.unwrap_or_default()
            );
            return Err(suite.fault(one, ply, what));
        }
    }
    if !pairs.is_empty() {
        return Ok(Finding::Passed(format!(
            "{} that look alike",
            counted(pairs.len() as u64, "pair")
        )));
    }
    let probes = probes(suite);
    for (seed, &(trace, ply)) in
        (1..).zip(&probes).filter(|(_, (it, ply))| !it.sights[*ply].has_pending)
    {
        let real = trace.reach(&game, ply)?;
        let sample = real.sample(real.to_move().unwrap_or(0), seed);
        if suite
            .in_copy(trace, ply, sample.and_then(|mut it| trace.follow(&mut it, ply)))?
            .is_some()
        {
            return Ok(Finding::Passed("samples differ from the real game".into()));
        }
    }
    // Moves that are made at once are hidden by the arena.
    if info.hidden && (info.chance || !info.simultaneous) {
        let what = format!(
            "every sample is the real game. {remedy}. If nothing is hidden, unset `hidden`"
        );
        return Err(suite.fault(probes[0].0, probes[0].1, what));
    }
    Ok(Finding::Noted(
        "every sample is the real game. If anything is drawn at the start and shown later, write `reseed`"
            .into(),
    ))
}

fn pairs<'a>(suite: &'a Suite) -> Vec<Pair<'a>> {
    let (mut first_seen, mut pairs) = (HashMap::new(), Vec::new());
    for trace in &suite.traces {
        // For each seat, a hash of all moves and its own views so far.
        let mut known = vec![0; suite.game.info.seats()];
        let mut found = Vec::new();
        for (ply, sight) in trace.sights.iter().enumerate() {
            let last = ply.checked_sub(1).map(|last| &trace.moves[last].1);
            for (seat, known) in known.iter_mut().enumerate() {
                let parts = Sight::known_parts(seat).map(|part| &sight.parts[part]);
                let parts = &parts[usize::from(sight.seat != Some(seat))..];
                *known = hash(&format!("{known} {last:?} {:?} {parts:?}", sight.seat));
            }
            let Some(seat) = sight.seat.filter(|_| !sight.has_pending) else { continue };
            let other = *first_seen.entry(known[seat]).or_insert(trace);
            if other.seed != trace.seed {
                found.push((other, ply));
            }
        }
        // The first moment at which they look alike, and the last.
        for &(other, ply) in found.first().into_iter().chain(found.iter().skip(1).next_back()) {
            let differences = differences([trace, other], ply);
            if !differences.is_empty() && pairs.len() < MAX_PAIRS {
                pairs.push(Pair { traces: [trace, other], ply, differences });
            }
        }
    }
    pairs
}

fn differences([one, other]: [&Trace; 2], from: usize) -> Vec<(usize, usize)> {
    let mut found = Vec::new();
    for ply in from..from + MAX_MOVES_AHEAD {
        let parts = one.sights[ply].parts.iter().zip(&other.sights[ply].parts).enumerate();
        found.extend(parts.filter(|(_, (own, its))| own != its).map(|(part, _)| (ply, part)));
        if one.moves.get(ply).is_none() || one.moves.get(ply) != other.moves.get(ply) {
            break;
        }
    }
    found
}

/// A difference that no sample of either game gets wrong.
fn foreseen(game: &Arc<LoadedGame>, pair: &Pair) -> GameResult<Option<(usize, usize)>> {
    let [one, other] = pair.traces.map(|trace| trace.reach(game, pair.ply));
    let (reals, mut left) = ([one?, other?], pair.differences.clone());
    for seed in 0..2 * ROUNDS {
        let (real, trace) = (&reals[seed as usize % 2], pair.traces[seed as usize % 2]);
        let sample = real.sample(real.to_move().unwrap_or(0), seed)?;
        keep_foreseen(&mut left, sample, trace, pair.ply)?;
        if left.is_empty() {
            break;
        }
    }
    Ok(left.first().copied())
}

fn keep_foreseen(
    left: &mut Vec<(usize, usize)>,
    mut sample: OutsideState,
    trace: &Trace,
    mut ply: usize,
) -> GameResult<()> {
    loop {
        let (sight, real) = (Sight::of(&sample)?, &trace.sights[ply]);
        left.retain(|&(at, part)| at != ply || sight.parts[part] == real.parts[part]);
        if left.last().is_none_or(|&(last, _)| last <= ply) {
            return Ok(());
        }
        if !sample.play(trace.moves[ply].0)? {
            left.retain(|&(at, _)| at <= ply);
            return Ok(());
        }
        ply += 1;
    }
}
