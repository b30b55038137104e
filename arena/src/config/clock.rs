//! The `time` key of an event or an agent.

use std::time::Duration;

use super::error::FileResult;
use super::keys::{Time, TimeKeys};
use super::quantity::Span;
use super::read::{Either, Located, refuse, value};
use super::values::ShortClock;
use crate::config::settings::{TimeControl, TimeLimit};

/// `inherited`, with whatever `time` sets.
pub fn resolve(time: &Located<Time>, inherited: TimeControl) -> FileResult<TimeControl> {
    let clock = match &time.value {
        Either::Word(ShortClock { limit, period }) => {
            TimeControl { limit: *limit, period: *period, ..inherited }
        }
        Either::Full(keys) => TimeControl {
            limit: limit(keys)?.unwrap_or(inherited.limit),
            period: match limit(keys)? {
                Some(_) => value(&keys.moves).map(|moves| moves.0 as u32),
                None => inherited.period,
            },
            margin: span(&keys.margin).unwrap_or(inherited.margin),
            startup: span(&keys.startup).unwrap_or(inherited.startup),
        },
    };
    let first_move = match clock.limit {
        TimeLimit::None => Duration::MAX,
        TimeLimit::Move(time) | TimeLimit::Running { base: time, .. } => time,
    };
    if first_move.is_zero() || clock.startup.is_zero() {
        return Err(time.error("`time` leaves no time at all. For no clock, write `time: none`"));
    }
    Ok(clock)
}

fn span(key: &Option<Located<Span>>) -> Option<Duration> {
    value(key).map(|Span(duration)| duration)
}

fn limit(keys: &TimeKeys) -> FileResult<Option<TimeLimit>> {
    let Some(base) = span(&keys.base) else {
        refuse(&keys.increment, "`increment` adds to `base`. Set `base`, and no `move`")?;
        refuse(&keys.moves, "`moves` says how often `base` is given. Set `base`, and no `move`")?;
        return Ok(span(&keys.r#move).map(TimeLimit::Move));
    };
    refuse(&keys.r#move, "`move` and `base` are two kinds of clock. Keep one")?;
    Ok(Some(TimeLimit::Running { base, increment: span(&keys.increment).unwrap_or_default() }))
}
