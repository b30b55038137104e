//! Lists of stored games. However many there are, one answer takes a bounded time, and says where
//! the next goes on.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use crate::bad_input;
use crate::judge::{MatchReport, Report};
use crate::report::export::{Filter, GameResult};
use crate::report::page::frames::Entry;
use crate::report::replay::{Played, Stage, StoredMatch};
use crate::store::Store;
use crate::store::manifest::Manifest;
use crate::store::record::StoredGame;

const GAMES_AN_ANSWER: usize = 250;
const TIME_AN_ANSWER: Duration = Duration::from_millis(40);
const GAMES_BETWEEN_LOOKS: u64 = 1024;
const LATEST_GAMES: usize = 8;
/// Of one batch, so that several matches are seen.
const LATEST_OF_A_BATCH: u64 = 2;

/// An empty text leaves its filter open.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Query {
    /// Its number from 1.
    event: String,
    agent: String,
    against: String,
    /// From the agent's side, as `arena export` takes it.
    result: String,
    stage: String,
    /// What the ids of a match's games start with.
    #[serde(rename = "match")]
    key: String,
    /// Each match's games from this number on.
    first: String,
    /// The `next` of the answer before.
    next: String,
}

#[derive(Default, Serialize)]
pub struct Listing {
    games: Vec<Entry>,
    /// Set if there may be more.
    next: Option<String>,
}

impl Query {
    fn filter(&self) -> Result<Filter> {
        fn word<T: ValueEnum>(text: &str) -> Result<Vec<T>> {
            let read =
                |text| T::from_str(text, true).map_err(|_| bad_input!("`{text}` is unknown."));
            text.split_terminator(',').map(read).collect()
        }
        let given = |text: &String| Some(text.clone()).filter(|text| !text.is_empty());
        let stages = if self.stage.is_empty() { vec![Stage::Rated] } else { word(&self.stage)? };
        let agents = [&self.agent, &self.against].into_iter().filter_map(given).collect();
        Ok(Filter::new(agents, word(&self.result)?, stages))
    }

    /// Whether the report already shows that a match has none of these games.
    fn is_in_vain(&self, played: &MatchReport) -> bool {
        let about = [&self.agent, &self.against, &played.a].into_iter().find(|it| !it.is_empty());
        let tally = played.seen_by(about.unwrap_or(&played.a)).tally;
        match GameResult::from_str(&self.result, true) {
            Ok(GameResult::Win) => tally.wins == 0,
            Ok(GameResult::Draw) => tally.draws == 0,
            Ok(GameResult::Loss) => tally.losses == 0,
            Ok(GameResult::Forfeit) => played.forfeits.is_empty(),
            _ => false,
        }
    }
}

/// By each rated match's key: where its games end, and its report unless it is a table.
fn judged<'a>(
    manifest: &'a Manifest,
    report: &'a Report,
) -> HashMap<(&'a str, &'a str), (u64, Option<&'a MatchReport>)> {
    let mut all = HashMap::new();
    for (plan, event) in manifest.events.iter().zip(&report.events) {
        let keys = || plan.matches.iter().map(|it| (&*plan.settings.name, &*it.plan.key));
        match event.scoring {
            Some(_) => all.extend(keys().zip(event.tables.iter().map(|it| (it.end, None)))),
            None => all.extend(keys().zip(event.matches.iter().map(|it| (it.end, Some(it))))),
        }
    }
    all
}

fn entry(of: &StoredMatch, index: u64, game: &StoredGame) -> Option<Entry> {
    let game = Played { of, index, record: game.to_record().ok()? };
    game.is_coherent().then(|| Entry::of(&game))
}

pub fn list(store: &Store, manifest: &Manifest, report: &Report, query: &Query) -> Result<Listing> {
    let number = |text: &str, what: &str| match text.parse::<u64>() {
        _ if text.is_empty() => Ok(None),
        Ok(number) => Ok(Some(number)),
        Err(_) => Err(bad_input!("`{text}` is not the number of {what}.")),
    };
    let (filter, judged) = (query.filter()?, judged(manifest, report));
    let event = number(&query.event, "an event")?;
    let events = (1..).zip(&manifest.events).filter(|(at, _)| event.is_none_or(|it| it == *at));
    let matches = events.flat_map(|(_, event)| StoredMatch::all(event));
    let first = number(&query.first, "a game")?.unwrap_or(1).saturating_sub(1);
    let (place, resumed) = query.next.split_once('-').unwrap_or_default();
    let (place, resumed) = (number(place, "a match")?.unwrap_or(0), number(resumed, "a game")?);

    let (mut listing, began) = (Listing::default(), Instant::now());
    for (at, stored) in (0..).zip(matches).skip(place as usize) {
        let (end, played) = match judged.get(&(&*stored.event.settings.name, &*stored.plan.key)) {
            Some(&judged) => judged,
            None => (stored.plan.games.unwrap_or(u64::MAX), None),
        };
        if !stored.plan.key.starts_with(&query.key)
            || !filter.takes(&stored)
            || played.is_some_and(|played| query.is_in_vain(played))
        {
            continue;
        }
        let start = resumed.filter(|_| at == place).unwrap_or(first);
        let scanned = store.scan(&stored.plan.key, start..end, |index, game| {
            let has_moved = at > place || index > start;
            let looks = has_moved && (index - start) % GAMES_BETWEEN_LOOKS == 0;
            if listing.games.len() == GAMES_AN_ANSWER || looks && began.elapsed() > TIME_AN_ANSWER {
                listing.next = Some(format!("{at}-{index}"));
                return Err(anyhow!("the answer is full"));
            }
            if filter.passes(&stored, index, game) {
                listing.games.extend(entry(&stored, index, game));
            }
            Ok(())
        });
        if listing.next.is_some() {
            break;
        }
        scanned?;
    }
    Ok(listing)
}

/// Some of the games that were stored last, the newest first.
pub fn latest(store: &Store, manifest: &Manifest, report: &Report) -> Result<Vec<Entry>> {
    let (mut games, judged) = (Vec::new(), judged(manifest, report));
    for (key, batch) in store.latest_batches(LATEST_GAMES)? {
        let mut all = manifest.events.iter().flat_map(StoredMatch::all);
        let Some(stored) = all.find(|stored| stored.plan.key == key) else { continue };
        let end = judged.get(&(&*stored.event.settings.name, &*key)).map(|(end, _)| *end);
        let (end, before) = (end.unwrap_or(u64::MAX).min(batch.end), games.len());
        let start = end.saturating_sub(LATEST_OF_A_BATCH).max(batch.start);
        store.scan(&key, start..end.max(start), |index, game| {
            games.extend(entry(&stored, index, game));
            Ok(())
        })?;
        games[before..].reverse();
        if games.len() >= LATEST_GAMES {
            break;
        }
    }
    games.truncate(LATEST_GAMES);
    Ok(games)
}
