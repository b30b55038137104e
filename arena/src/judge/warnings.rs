//! What can be seen to be wrong with an event's design before its games, or after a few.

use std::ops::Range;

use anyhow::Result;
use arena_stats::{Bettor, fewest_trials};

use super::comparison::{Comparison, Rounds};
use super::notes::{MORE_OPENINGS, NARROWER_BOUNDS, amount, has_wide_bounds};
use super::stopper::layout;
use super::variety::Variety;
use crate::base::text::{counted, grouped};
use crate::config::settings::{Seats, Stop};
use crate::store::Store;
use crate::store::manifest::{EventPlan, MatchPlan};

/// With fewer openings, `stop: decided` may never settle a lead of 50 Elo.
const SMALL_BOOK: u64 = 100;

/// Warnings about a design that could never give a verdict, each with its remedy.
pub fn warnings_before_play(event: &EventPlan) -> Vec<String> {
    [of_verdicts(event), super::marks::warnings(event)].concat()
}

fn of_verdicts(event: &EventPlan) -> Vec<String> {
    let settings = &event.settings;
    let comparisons = if settings.has_tables() { Comparison::all(event) } else { Vec::new() };
    let matches = if settings.has_tables() { comparisons.len() } else { event.possible_matches() };
    let (Some(games), Some(needed)) = (settings.games_per_match, trials_needed(event, matches))
    else {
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
    if settings.has_tables() {
        warnings.extend(of_tables(event, &comparisons, games, needed));
    } else if games.div_ceil(layout.games_per_visit()) < needed {
        warnings.push(format!(
            "{name}: {} a match can never give a verdict, even if one agent wins them all. Set \
             `games_per_match` to at least {}. `arena stats --plan ELO` tells how many a given gap takes",
            counted(games, "game"),
            grouped(needed.saturating_mul(layout.games_per_visit()).saturating_add(1) & !1)
        ));
    }
    warnings
}

/// `games` are those of each table, and `needed` the fewest trials that can name a winner.
fn of_tables(
    event: &EventPlan,
    comparisons: &[Comparison],
    games: u64,
    needed: u64,
) -> Option<String> {
    let (settings, rounds) = (&event.settings, Rounds::of(event));
    // With a book, all tables play the same openings.
    let most_tables = comparisons.iter().map(|one| one.places.len() as u64).max()?;
    let tables = if event.book_size.is_some() { 1 } else { most_tables };
    let (name, trials) = (&settings.name, games.div_ceil(rounds.games).saturating_mul(tables));
    if trials < needed {
        let remedy = match settings.budget {
            Some(budget) => format!(
                "Raise `budget` to about {}",
                grouped(budget.saturating_mul(needed.div_ceil(trials)))
            ),
            None => format!(
                "Set `games_per_match` to at least {}",
                grouped(needed.div_ceil(tables).saturating_mul(rounds.games))
            ),
        };
        return Some(format!(
            "{name}: no two agents share more than {} of {}, which can never give a verdict. It \
             takes at least {needed}. {remedy}",
            counted(trials, "trial"),
            counted(rounds.games, "game")
        ));
    }
    // The test allows for one more trial at the worst, which even a steady lead must outweigh.
    let ([low, high], deviation) = (settings.return_range()?, settings.info().deviation);
    let least_lead =
        (high - low) * (2.0 * comparisons.len() as f64 / settings.alpha).ln() / trials as f64;
    (has_wide_bounds(settings) && least_lead > deviation / 4.0).then(|| {
        format!(
            "{name}: returns may lie anywhere from {low} to {high}, yet their deviation in random \
             play is {}. The test must allow for those bounds, so these games can't show a lead of \
             less than about {}. {NARROWER_BOUNDS}",
            amount(deviation),
            amount(least_lead.min(high - low))
        )
    })
}

/// A warning for a match that stops early, once the games `stored` have shown that it only repeats
/// one pair. If that pair is level, the match would go on to its cap.
pub fn warning_of_repeats(
    store: &Store,
    event: &EventPlan,
    plan: &MatchPlan,
    stored: &Range<u64>,
) -> Result<Option<String>> {
    const SAMPLE_TRIALS: u64 = 10;
    let settings = &event.settings;
    let trial = if settings.has_tables() { Rounds::of(event).games_per_trial } else { 2 };
    let sample = 0..SAMPLE_TRIALS * trial;
    let is_due = settings.stop != Stop::Fixed
        && settings.seat_count() > 1
        && stored.contains(&(sample.end - 1));
    let mut pairings = event.matches.iter().filter(|_| is_due);
    let Some(pairing) = pairings.find(|pairing| pairing.plan.key == plan.key) else {
        return Ok(None);
    };
    let mut variety = Variety::new(event);
    store.scan(&plan.key, sample, |number, game| {
        match settings.outside {
            Some(_) => variety.record_outside(&game.seats()?, game),
            None => variety.record_built_in(plan.seat_of_a(number), game),
        }
        Ok(())
    })?;
    let mut names: Vec<String> =
        pairing.agents().iter().map(|&agent| format!("`{}`", event.agents[agent].name)).collect();
    let (last, others) = (names.pop().unwrap_or_default(), names.join(", "));
    let games = if settings.seat_count() == 2 { "two games" } else { "games" };
    Ok(variety.is_repeating().then(|| {
        format!(
            "{others} and {last} play the same {games} again and again, which can give no verdict. \
             Stop with Ctrl-C, and add `openings: {{random_moves: 4}}` or a book"
        )
    }))
}

/// The fewest trials that can name a winner, if the event is meant to.
fn trials_needed(event: &EventPlan, matches: usize) -> Option<u64> {
    if matches == 0 || event.settings.seats == Seats::Fixed {
        return None;
    }
    let level = event.settings.alpha / matches as f64;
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
