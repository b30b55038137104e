//! Checks what a search relies on: copies and samples.

use arena_games::Rng;

use super::trace::{Sight, Trace, contrast};
use super::{Finding, Suite};
use crate::base::text::counted;
use crate::play::rules::{GameResult, OutsideState};

/// Each position that is probed costs a few games.
const MAX_PROBED_MOVES: usize = 1500;
const MIN_PROBES: usize = 4;

/// Positions with a seat to move, about one from each game. The first is a game's start.
pub(super) fn probes<'a>(suite: &'a Suite) -> Vec<(&'a Trace, usize)> {
    let (mut rng, mut moves, mut probes) = (Rng::new(suite.traces[0].seed), 0, Vec::new());
    for trace in suite.traces.iter().filter(|trace| !trace.moves.is_empty()).cycle() {
        if probes.len() >= MIN_PROBES
            && (probes.len() >= suite.traces.len() || moves > MAX_PROBED_MOVES)
        {
            break;
        }
        moves += trace.moves.len();
        probes.push((trace, if probes.is_empty() { 0 } else { rng.below(trace.moves.len()) }));
    }
    probes
}

pub(super) fn check_copies(suite: &mut Suite) -> GameResult<Finding> {
    const SHARED: &str = "Keep all that changes in the position itself, and nothing in a global, \
                          in the class or behind a pointer that copies share";
    let game = suite.start()?;
    if !game.offers("copy") {
        return Ok(Finding::Noted("not checked. It has no `copy`, so no agent can search".into()));
    }
    let probes = probes(suite);
    for &(trace, ply) in &probes {
        let fault = |what: &str, (later, difference): (usize, String)| {
            let when = match later - ply {
                0 => "There".to_owned(),
                moves => format!("After {} more", counted(moves as u64, "move")),
            };
            Err(suite.fault(trace, ply, format!("{what}\n{when}, {difference}")))
        };
        let mut real = trace.reach(&game, ply)?;
        let copies = || Ok([real.copy()?, real.copy()?, real.copy()?]);
        let [mut at_once, mut at_random, mut later] = suite.in_copy(trace, ply, copies())?;
        if suite.in_copy(trace, ply, at_once.key())? != real.key()? {
            return Err(suite.fault(trace, ply, "a copy has another `key` than its position"));
        }
        if let Some(found) = suite.in_copy(trace, ply, trace.follow(&mut at_once, ply))? {
            return fault(
                &format!(
                    "a copy differs from its position. Copy all of it, with its chance. {SHARED}"
                ),
                found,
            );
        }
        // Its view comes anew only with a move, so the real game goes first.
        let followed = trace.follow(&mut real, ply).map_err(|why| {
            suite.fault(
                trace,
                ply,
                format!("moves in a copy broke the real game. {SHARED}\n{}", first_line(&why.0)),
            )
        });
        if let Some(found) = followed? {
            return fault(&format!("moves in a copy changed the real game. {SHARED}"), found);
        }
        suite.in_copy(trace, ply, at_random.play_out(&mut Rng::new(trace.seed)))?;
        if let Some(found) = suite.in_copy(trace, ply, trace.follow(&mut later, ply))? {
            return fault(&format!("moves elsewhere changed a copy. {SHARED}"), found);
        }
    }
    Ok(Finding::Passed(counted(probes.len() as u64, "position")))
}

fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default()
}

pub(super) fn check_samples(suite: &mut Suite) -> GameResult<Finding> {
    let (game, info) = (suite.start()?, &suite.game.info);
    if !info.searchable {
        let lack =
            if game.offers("copy") { "is hidden and has no `sample`" } else { "has no `copy`" };
        return Ok(Finding::Noted(format!("not checked. It {lack}, so no agent can search")));
    }
    let probes = probes(suite);
    for (seed, &(trace, ply)) in (1..).zip(&probes) {
        let mut real = trace.reach(&game, ply)?;
        let (seat, expected) = (real.to_move().unwrap_or(0), &trace.sights[ply]);
        let picture = real.draw(Some(seat))?.unwrap_or_default().to_string();
        let flaw = || {
            let mut sample = real.sample(seat, seed)?;
            if let Some(change) = change(&sample, seat, expected, &picture)? {
                let remedy = match info.hidden {
                    true => {
                        "Either the seat is shown what is hidden, or `sample` deals again what it sees"
                    }
                    false => "Let `reseed` draw only what no seat has seen",
                };
                return Ok(Some(format!(
                    "a sample looks otherwise to seat {seat}. {remedy}\nIn it, {change}"
                )));
            }
            let [one, other] =
                [future(&mut sample, seed)?, future(&mut real.sample(seat, seed)?, seed)?];
            Ok(other.difference(&one).map(|difference| {
                format!("one seed gave two samples. Take all their chance from it\nAt one's end, {difference}")
            }))
        };
        if let Some(what) = suite.in_copy(trace, ply, flaw())? {
            return Err(suite.fault(trace, ply, what));
        }
        if let Some((_, difference)) = trace.follow(&mut real, ply)? {
            let what = format!(
                "a sample changed the real game. Change only the copy\nLater, {difference}"
            );
            return Err(suite.fault(trace, ply, what));
        }
    }
    Ok(Finding::Passed(counted(probes.len() as u64, "position")))
}

/// How `seat` could tell `sample` from the position that it was taken of.
fn change(
    sample: &OutsideState,
    seat: usize,
    expected: &Sight,
    picture: &str,
) -> GameResult<Option<String>> {
    if sample.to_move() != Some(seat) {
        return Ok(Some("that seat is not to move".into()));
    }
    let sight = Sight::of(sample)?;
    let mut parts = Sight::known_parts(seat).into_iter().rev();
    if let Some(difference) = parts.find_map(|part| sight.difference_in(part, expected)) {
        return Ok(Some(difference));
    }
    let drawn = sample.draw(Some(seat))?.unwrap_or_default().to_string();
    Ok((drawn != picture).then(|| contrast("the seat's picture is", &drawn, picture)))
}

/// The end of a random game from here.
fn future(state: &mut OutsideState, seed: u64) -> GameResult<Sight> {
    state.play_out(&mut Rng::new(seed))?;
    Sight::of(state)
}
