//! The games on a feedback page: the first forfeit of each kind, and then some losses.

use std::collections::BTreeMap;

use anyhow::Result;

use crate::base::text::clipped;
use crate::judge::{EventReport, Forfeits, advice};
use crate::report::export::DamagedGames;
use crate::report::page::frames::{Limits, carry};
use crate::report::page::privacy;
use crate::report::replay::{Picture, Played, Rulebooks, StoredMatch, Story, seats};
use crate::store::Store;
use crate::store::manifest::EventPlan;
use crate::store::record::Ending;

const MAX_LOSSES: usize = 16;
/// Marks rest on these games. Of each other match one loss is shown.
const LOSSES_TO_A_REFERENCE: usize = 4;
/// So many of a match's games are searched for losses.
const SEARCHED: u64 = 500;
const LIMITS: Limits = Limits { remark_chars: 1000, bytes: 150_000, positions: 1000 };

/// An agent's forfeits of one kind.
pub(super) struct Slip {
    pub kind: Ending,
    pub games: u64,
    pub reason: String,
    pub advice: Option<&'static str>,
    /// The first such game.
    pub game: String,
    /// What it saw there when it failed, with the legal moves.
    pub scene: Option<String>,
}

/// Adds `agent`'s games to `carried`, and returns its forfeits.
pub(super) fn add(
    store: &Store,
    plan: &EventPlan,
    event: &EventReport,
    agent: &str,
    rulebooks: &mut Rulebooks,
    carried: &mut Vec<String>,
) -> Result<Vec<Slip>> {
    let stored = plan.matches.iter().map(|pairing| StoredMatch::rated(plan, pairing)).enumerate();
    let mut own: Vec<_> = stored.filter(|(_, stored)| stored.agents.contains(&agent)).collect();
    let has_classmate = |stored: &StoredMatch| {
        stored.agents.iter().any(|&name| name != agent && plan.settings.is_student(name))
    };
    own.sort_by_cached_key(|(_, stored)| has_classmate(stored));
    let of_match = |place: usize| match event.tables.get(place) {
        Some(table) => (&table.forfeits, table.end),
        None => (&event.matches[place].forfeits, event.matches[place].end),
    };

    let (mut slips, mut losses) = (BTreeMap::<Ending, Slip>::new(), Vec::new());
    for (place, stored) in &own {
        let (forfeits, end) = of_match(*place);
        for Forfeits { kind, games, first_game, reason, .. } in
            forfeits.iter().filter(|it| it.agent == agent)
        {
            if let Some(slip) = slips.get_mut(kind) {
                slip.games += games;
                continue;
            }
            let first = read(store, stored, *first_game..first_game + 1, 1, |_| true)?;
            let Some(mut game) = first.into_iter().next() else { continue };
            privacy::censor(&mut game, Some(agent));
            carried.push(carry(&game, rulebooks, LIMITS)?.json);
            let (advice, scene) = (advice(Some(*kind), reason), scene(&game, agent, rulebooks)?);
            let (reason, game) = (reason.clone(), game.id().to_string());
            slips.insert(*kind, Slip { kind: *kind, games: *games, reason, advice, game, scene });
        }
        let is_loss = |game: &Played| {
            let agents = game.agents();
            !game.record.ending.is_forfeit()
                && seats::reward(&game.record, |seat| agents[seat] == agent) < 0
        };
        let wanted = if has_classmate(stored) { 1 } else { LOSSES_TO_A_REFERENCE };
        losses.extend(read(
            store,
            stored,
            0..end.min(SEARCHED),
            wanted.min(MAX_LOSSES - losses.len()),
            is_loss,
        )?);
    }
    for mut game in losses {
        privacy::censor(&mut game, Some(agent));
        carried.push(carry(&game, rulebooks, LIMITS)?.json);
    }
    Ok(slips.into_values().collect())
}

/// The first `most` of the games `numbers` that are wanted.
fn read<'a>(
    store: &Store,
    stored: &'a StoredMatch<'a>,
    numbers: std::ops::Range<u64>,
    most: usize,
    is_wanted: impl Fn(&Played) -> bool,
) -> Result<Vec<Played<'a>>> {
    let (mut found, mut damaged) = (Vec::new(), DamagedGames::default());
    if most > 0 {
        store.scan(&stored.plan.key, numbers, |index, game| {
            if found.len() < most {
                found.extend(damaged.check(stored, index, game).filter(&is_wanted));
            }
            Ok(())
        })?;
    }
    Ok(found)
}

/// `None` unless the game ended on `agent`'s turn. At a table it goes on without the agent.
fn scene(game: &Played, agent: &str, rulebooks: &mut Rulebooks) -> Result<Option<String>> {
    let (agents, mut plies) = (game.agents(), 0);
    let story = Story::tell(game, rulebooks.of(game.of.event), |state| {
        plies += 1;
        let is_last = plies > game.record.moves.len();
        let Some(seat) = state.to_move().filter(|&seat| is_last && agents[seat] == agent) else {
            return Ok(Some(None));
        };
        let legal = state.legal_moves().into_iter().map(|code| state.move_text(code));
        let legal = clipped(&legal.collect::<Result<Vec<_>, _>>()?.join(" "), 1000);
        let picture = Picture::as_text(state, Some(seat))?;
        Ok(Some(Some(format!("{}\n\nLegal moves: {legal}", picture.trim_end()))))
    })?;
    Ok(story.frames.into_iter().last().flatten())
}
