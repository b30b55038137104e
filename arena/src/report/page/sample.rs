//! Which games the viewer carries. Faults and losses teach most, so they come first.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::frames::{Limits, carry};
use super::privacy;
use crate::judge::{EventReport, MatchReport, Report};
use crate::report::export::DamagedGames;
use crate::report::replay::{Rulebooks, StoredMatch};
use crate::store::Store;
use crate::store::manifest::Manifest;

const MAX_GAMES: usize = 400;
/// The first games of a match are the ones that carry explanations.
const FIRST_GAMES: u64 = 10;
/// A very long game's explanations are cut, so that it leaves room for others.
const REMARK_LETTERS_A_GAME: usize = 100_000;
/// Of a game from outside: its positions, and all of it.
const POSITION_BYTES_A_GAME: usize = 300_000;
const POSITIONS_A_GAME: usize = 1000;
const BYTES_A_GAME: usize = 500_000;
/// A picture takes time even if it changes little, so it counts as at least this much.
const BYTES_A_PICTURE: usize = 200;
/// An event whose game draws slowly gets no more games after this long.
const TIME_AN_EVENT: Duration = Duration::from_secs(30);

/// What the viewer should have had.
#[derive(Default)]
pub struct Omissions {
    pub damaged: DamagedGames,
    pub too_long: u64,
    /// A sentence for each game whose rules are not at hand, or are slow.
    pub undrawn: Vec<String>,
}

/// A match's place in its event, and a game's place in that match.
type Pick = (usize, u64);

/// About `bytes` of games for the viewer, in the tournament's order. The events share them evenly.
pub fn games(
    store: &Store,
    manifest: &Manifest,
    report: &Report,
    bytes: usize,
    rulebooks: &mut Rulebooks,
) -> Result<(Vec<String>, Omissions)> {
    let (mut omissions, mut time) =
        (Omissions::default(), vec![Duration::ZERO; report.events.len()]);
    let mut queues: Vec<_> = report.events.iter().map(|event| wishes(event).peekable()).collect();
    let mut spent = vec![0; queues.len()];
    let mut chosen = BTreeMap::new();
    while chosen.len() < MAX_GAMES && spent.iter().sum::<usize>() <= bytes {
        let waiting = (0..queues.len())
            .filter(|&event| time[event] < TIME_AN_EVENT && queues[event].peek().is_some());
        let poorest = waiting.min_by_key(|&event| spent[event]);
        let Some((event, (pairing, index))) = poorest.and_then(|at| Some((at, queues[at].next()?)))
        else {
            break;
        };
        let plan = &manifest.events[event];
        let stored = StoredMatch::rated(plan, &plan.matches[pairing]);
        // A shard holds only some of a match's games.
        store.scan(&stored.plan.key, index..index + 1, |_, game| {
            let Some(mut game) = omissions.damaged.check(&stored, index, game) else {
                return Ok(());
            };
            privacy::censor(&mut game, None);
            let limits = Limits {
                remark_chars: REMARK_LETTERS_A_GAME / game.record.moves.len().max(1),
                bytes: POSITION_BYTES_A_GAME,
                positions: POSITIONS_A_GAME,
            };
            // This starts the game, which is no part of drawing it.
            let _ = rulebooks.of(plan);
            let (began, is_outside) = (Instant::now(), !stored.game().is_built_in());
            let carried = carry(&game, rulebooks, limits)?;
            let cost = carried.json.len().max(carried.pictures * BYTES_A_PICTURE);
            spent[event] += if is_outside { cost.min(BYTES_A_GAME) } else { cost };
            time[event] += if is_outside { began.elapsed() } else { Duration::ZERO };
            if let Err(why) = rulebooks.of(plan)
                && !omissions.undrawn.iter().any(|said| said == why)
            {
                omissions.undrawn.push(why.to_owned());
            }
            if is_outside && carried.json.len() > BYTES_A_GAME {
                omissions.too_long += 1;
            } else {
                chosen.insert((event, pairing, index), carried.json);
            }
            Ok(())
        })?;
    }
    for (plan, _) in manifest.events.iter().zip(time).filter(|(_, time)| *time >= TIME_AN_EVENT) {
        let event = &plan.settings.name;
        omissions
            .undrawn
            .push(format!("The sample of {event} is small, as its game draws slowly."));
    }
    Ok((chosen.into_values().collect(), omissions))
}

/// An event's games, the most wanted first: each kind of forfeit by each agent, the agents'
/// losses by turns, and then the matches by turns.
fn wishes(event: &EventReport) -> impl Iterator<Item = Pick> {
    let (mut faults, mut taken) = (HashSet::new(), HashSet::new());
    // If the plan's matches are tables, the report's are pairs of agents and have no games of their own.
    let matches = if event.scoring.is_some() { &[] } else { &event.matches[..] };
    let groups = matches.iter().map(|played| &played.forfeits);
    let groups = groups.chain(event.tables.iter().map(|table| &table.forfeits)).enumerate();
    let forfeits =
        groups.flat_map(|(place, groups)| groups.iter().map(move |group| (place, group)));
    let forfeits = forfeits.filter(move |(_, group)| faults.insert((&group.agent, group.kind)));
    let forfeits = forfeits.map(|(place, group)| (place, group.first_game));
    let mut lost = losses(event);
    let own: Vec<Vec<Pick>> =
        event.standings.iter().map(|row| lost.remove(&*row.agent).unwrap_or_default()).collect();
    let losses = by_turns(own).map(|(_, pick)| pick);

    let of_tables = event.tables.iter().map(|table| (0..table.end.min(FIRST_GAMES)).collect());
    let lists: Vec<Vec<u64>> = matches.iter().map(of_match).chain(of_tables).collect();
    forfeits.chain(losses).chain(by_turns(lists)).filter(move |pick| taken.insert(*pick))
}

/// Each list's first item, then each one's second, and so on, with the list's place.
fn by_turns<T: Copy>(lists: Vec<Vec<T>>) -> impl Iterator<Item = (usize, T)> {
    let (count, longest) = (lists.len(), lists.iter().map(Vec::len).max().unwrap_or(0));
    let turns = (0..longest).flat_map(move |turn| (0..count).map(move |place| (place, turn)));
    turns.filter_map(move |(place, turn)| Some((place, *lists[place].get(turn)?)))
}

/// Each agent's first loss in each match or at each table, to the opponent that beat it least
/// often first.
fn losses(event: &EventReport) -> HashMap<&str, Vec<Pick>> {
    let of_matches = event.matches.iter().enumerate().flat_map(|(place, played)| {
        let ([won, _, lost], tally) = (played.examples, played.tally);
        [(tally.losses, &played.a, place, lost), (tally.wins, &played.b, place, won)]
    });
    let of_tables = event.tables.iter().enumerate().flat_map(|(place, table)| {
        table
            .agents
            .iter()
            .zip(&table.first_losses)
            .map(move |(agent, lost)| (0, agent, place, *lost))
    });
    let all = of_matches.chain(of_tables);
    let mut all: Vec<_> = all
        .filter_map(|(count, agent, place, game)| Some((count, (place, game?), agent)))
        .collect();
    all.sort_unstable();
    let mut by_agent: HashMap<&str, Vec<Pick>> = HashMap::new();
    all.into_iter().for_each(|(_, pick, agent)| by_agent.entry(agent).or_default().push(pick));
    by_agent
}

fn of_match(played: &MatchReport) -> Vec<u64> {
    let [won, drawn, lost] = played.examples;
    let forfeits = played.forfeits.iter().map(|group| group.first_game);
    let first = 0..played.end.min(FIRST_GAMES);
    forfeits.chain([won, lost, drawn].into_iter().flatten()).chain(first).collect()
}
