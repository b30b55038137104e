//! What can be seen to be wrong with an event's design before its games, or after a few.

use std::ops::Range;

use anyhow::Result;
use arena_stats::{Bettor, fewest_trials};

use super::notes::MORE_OPENINGS;
use super::stopper::layout;
use super::{MatchLog, Stopper};
use crate::base::text::{counted, grouped};
use crate::config::settings::{Seats, Stop};
use crate::store::Store;
use crate::store::manifest::{EventPlan, MatchPlan};

/// With fewer openings, `stop: decided` may never settle a lead of 50 Elo.
const SMALL_BOOK: u64 = 100;

/// Warnings about a design that could never give a verdict, each with its remedy.
pub fn warnings_before_play(event: &EventPlan) -> Vec<String> {
    let settings = &event.settings;
    let (Some(games), Some(needed)) = (settings.games_per_match, trials_needed(event)) else {
        return Vec::new();
    };
    let (layout, name) = (layout(event), &settings.name);
    let mut warnings = Vec::new();
    if let Some(size) = event.book_size.filter(|&size| size < needed) {
        warnings.push(format!(
            "{name}: a book of {} can never give a verdict, as each opening counts once. It takes at \
             least {needed}. {MORE_OPENINGS}",
            counted(size, "opening")
        ));
    }
    let plays_on = settings.stop == Stop::Decided && layout.shares_openings(games);
    if let Some(size) =
        event.book_size.filter(|size| plays_on && (needed..SMALL_BOOK).contains(size))
    {
        warnings.push(format!(
            "{name}: each of the book's {size} openings counts once, so a close match may stay undecided \
             for all of its {}. {MORE_OPENINGS}",
            counted(games, "game")
        ));
    }
    if games.div_ceil(layout.games_per_visit()) < needed {
        warnings.push(format!(
            "{name}: {} a match can never give a verdict, even if one agent wins them all. Set \
             `games_per_match` to at least {}. `arena stats --plan ELO` tells how many a given gap takes",
            counted(games, "game"),
            grouped(needed.saturating_mul(layout.games_per_visit()).saturating_add(1) & !1)
        ));
    }
    warnings
}

/// A warning for a match that stops early, once the games `stored` have shown that it only repeats
/// one pair. If that pair is level, the match would go on to its cap.
pub fn warning_of_repeats(
    store: &Store,
    event: &EventPlan,
    plan: &MatchPlan,
    stored: &Range<u64>,
) -> Result<Option<String>> {
    const SAMPLE: u64 = 20;
    let is_due = event.settings.stop != Stop::Fixed && stored.contains(&(SAMPLE - 1));
    let mut pairings = event.matches.iter().filter(|_| is_due);
    let Some(pairing) = pairings.find(|pairing| pairing.plan.key == plan.key) else {
        return Ok(None);
    };
    let sample = MatchPlan { games: Some(SAMPLE), ..plan.clone() };
    let log = MatchLog::new(event, &sample, Stopper::unrated()).read(store)?;
    let [a, b] = [pairing.a, pairing.b].map(|agent| &event.agents[agent].name);
    Ok(log.variety.is_one_pair().then(|| {
        format!(
            "`{a}` and `{b}` play the same two games again and again, which can give no verdict. \
             Stop with Ctrl-C, and add `openings: {{random_moves: 4}}` or a book"
        )
    }))
}

/// The fewest trials that can name a winner, if the event is meant to.
fn trials_needed(event: &EventPlan) -> Option<u64> {
    if event.matches.is_empty() || event.settings.seats == Seats::Fixed {
        return None;
    }
    let level = event.settings.alpha / event.matches.len() as f64;
    match event.settings.stop {
        Stop::Fixed => Some(fewest_trials(level)),
        Stop::Decided => {
            let mut bettor = Bettor::new(level, event.book_size.map(|_| u64::MAX));
            (1..2_000).find(|_| {
                bettor.add(1.0);
                bettor.look()
            })
        }
        Stop::Sprt(_) => None,
    }
}
