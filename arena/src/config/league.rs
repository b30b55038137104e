//! The keys of `adaptive`, `swiss` and `knockout`.

use super::error::{FileError, FileResult};
use super::keys::EventKeys;
use super::read::{Either, refuse, value};
use super::values::SeedingWord;
use crate::base::error::did_you_mean;
use crate::config::settings::{EventSettings, LeagueSettings, Schedule, Seats, Seeding, Stop};

/// Refuses an event's `own` keys that its schedule has no use for. Defaults may be for other events.
pub fn refuse_strays(own: &EventKeys, schedule: Schedule) -> FileResult<()> {
    if !schedule.is_league() {
        refuse(&own.top, "`top` needs `schedule: adaptive`, `swiss` or `knockout`. Add one")?;
    }
    if schedule != Schedule::Swiss {
        refuse(&own.rounds, "`rounds` is for `schedule: swiss`. Add that, or remove it")?;
    }
    if !schedule.has_bracket() {
        refuse(&own.seeding, "`seeding` needs `schedule: swiss` or `knockout`. Add one")?;
    }
    if schedule != Schedule::Knockout {
        refuse(
            &own.tie_breaks,
            "`tie_breaks` is for `schedule: knockout`. Add that, or remove it",
        )?;
    }
    Ok(())
}

pub fn resolve(keys: &EventKeys, stop: Stop) -> FileResult<LeagueSettings> {
    let Some(key) = keys.schedule.as_ref().filter(|key| key.is_league()) else {
        return Ok(LeagueSettings::default());
    };
    let (schedule, word) = (key.value, key.word());
    let has_no_end = keys.budget.is_none() && keys.games_per_match.is_none() && keys.top.is_none();
    let is_adaptive = schedule == Schedule::Adaptive;
    let conflicts = [
        (value(&keys.seats) == Some(Seats::Fixed), "needs fair matches. Remove `seats: fixed`"),
        (
            matches!(stop, Stop::Sprt(_)),
            "asks who is better, which an SPRT doesn't say. Use `stop: decided`",
        ),
        (
            keys.marks.is_some(),
            "gives students different opponents, so their `marks` would not be fair. Give marks in \
             an event of their own",
        ),
        (
            is_adaptive && stop == Stop::Fixed,
            "looks at the results as it goes, which only `stop: decided` allows for. Remove `stop`",
        ),
        (
            is_adaptive && has_no_end,
            "needs to know when to end. Give it a `budget` of games, such as 200 for each agent, or \
             `top: 1` to find the best agent",
        ),
        (
            !is_adaptive && keys.budget.is_some() && keys.games_per_match.is_some(),
            "takes the games of each match from `budget` or from `games_per_match`. Keep one",
        ),
        (
            !is_adaptive && value(&keys.top).is_some_and(|top| top.0 < 2),
            "admits the `top` seeds, and needs two. Raise `top`, or use `schedule: adaptive` to \
             find the best agent",
        ),
    ];
    if let Some((_, why)) = conflicts.into_iter().find(|(holds, _)| *holds) {
        return Err(key.error(format!("`schedule: {word}` {why}")));
    }
    let seeding = match keys.seeding.as_ref().filter(|_| !is_adaptive) {
        // The list's order is the alphabet's, which would give the students away.
        None if keys.page.as_ref().is_some_and(|page| value(&page.pseudonyms) == Some(true)) => {
            Seeding::Random
        }
        None => Seeding::Listed,
        Some(key) => match &key.value {
            Either::Word(SeedingWord::Listed) => Seeding::Listed,
            Either::Word(SeedingWord::Random) => Seeding::Random,
            Either::Full(keys) => {
                Seeding::Event(value(&keys.event).map(|it| it.0).ok_or_else(|| {
                    key.error("`seeding` is `listed`, `random` or `{event: NAME}`. Name the event")
                })?)
            }
        },
    };
    Ok(LeagueSettings {
        top: value(&keys.top).map(|top| top.0 as usize),
        rounds: value(&keys.rounds).map(|it| it.0 as usize).filter(|_| schedule == Schedule::Swiss),
        seeding,
        tie_breaks: value(&keys.tie_breaks)
            .map(|it| it.0)
            .filter(|_| schedule == Schedule::Knockout),
    })
}

/// Seeds can come only from one of the `earlier` events.
pub fn check_seeding<'a>(
    settings: &EventSettings,
    earlier: impl Iterator<Item = &'a str> + Clone,
    line: usize,
) -> FileResult<()> {
    match &settings.league.seeding {
        Seeding::Event(name) if !earlier.clone().any(|known| known == name) => {
            let guess = did_you_mean(name, earlier);
            Err(FileError::at(
                line,
                format!(
                    "`seeding` names `{name}`, which is no earlier event.{guess} List that event \
                     before this one under `events`, with a `name`"
                ),
            ))
        }
        _ => Ok(()),
    }
}
