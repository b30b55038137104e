//! The `time` key of an event or an agent.

use std::time::Duration;

use super::fault::Checked;
use super::keys::{Time, TimeKeys};
use super::quantity::{self, Span};
use super::read::{At, Either, Read, refuse, schema, value};
use super::values::Off;
use super::yaml::Node;
use crate::config::settings::{TimeControl, TimeLimit};

/// `none`, `2s` for each move, or `10s+100ms` for a base and an increment.
#[derive(Clone, Copy)]
pub struct ShortClock(TimeLimit);

impl Read for ShortClock {
    fn read(node: &Node) -> Checked<Self> {
        if Off::read(node).is_ok() {
            return Ok(Self(TimeLimit::None));
        }
        let text = node.scalar().map_or("", |scalar| &scalar.text);
        let limit = match text.split_once('+') {
            Some((base, increment)) => quantity::duration(base)
                .zip(quantity::duration(increment))
                .map(|(base, increment)| TimeLimit::Running { base, increment }),
            None => quantity::duration(text).map(TimeLimit::Move),
        };
        let what = "`none`, `{move: 2s}` or `{base: 10s, increment: 100ms}`, with units";
        limit.map(Self).ok_or_else(|| node.expected(what))
    }
}

schema!(ShortClock, { "type": "string", "examples": ["none", "2s", "10s+100ms"] });

/// `inherited`, with whatever `time` sets.
pub fn resolve(time: &At<Time>, inherited: TimeControl) -> Checked<TimeControl> {
    let clock = match &time.value {
        Either::Word(ShortClock(limit)) => TimeControl { limit: *limit, ..inherited },
        Either::Full(keys) => TimeControl {
            limit: limit(keys)?.unwrap_or(inherited.limit),
            margin: span(&keys.margin).unwrap_or(inherited.margin),
            startup: span(&keys.startup).unwrap_or(inherited.startup),
        },
    };
    let first_move = match clock.limit {
        TimeLimit::None => Duration::MAX,
        TimeLimit::Move(time) | TimeLimit::Running { base: time, .. } => time,
    };
    if first_move.is_zero() || clock.startup.is_zero() {
        return Err(time.fault("`time` leaves no time at all. For no clock, write `time: none`"));
    }
    Ok(clock)
}

fn span(key: &Option<At<Span>>) -> Option<Duration> {
    value(key).map(|Span(duration)| duration)
}

fn limit(keys: &TimeKeys) -> Checked<Option<TimeLimit>> {
    let Some(base) = span(&keys.base) else {
        refuse(&keys.increment, "`increment` adds to `base`. Set `base`, and no `move`")?;
        return Ok(span(&keys.r#move).map(TimeLimit::Move));
    };
    refuse(&keys.r#move, "`move` and `base` are two kinds of clock. Keep one")?;
    Ok(Some(TimeLimit::Running { base, increment: span(&keys.increment).unwrap_or_default() }))
}
