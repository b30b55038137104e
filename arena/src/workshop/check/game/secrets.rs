//! Looks for views that give away what is hidden, in a game that has no `sample` to say what that is.

use std::collections::{BTreeMap, HashSet};

use serde_json::Value;

use super::trace::Sight;
use super::{Finding, Suite};
use crate::base::text::clipped;
use crate::play::rules::GameResult;

/// In fewer positions, a seat could hold what another was dealt by coincidence.
const MIN_POSITIONS: usize = 50;

pub(super) fn check(suite: &mut Suite) -> GameResult<Finding> {
    let info = &suite.game.info;
    if info.hidden && info.searchable {
        return Ok(Finding::Passed("no view changes with what `sample` deals again".into()));
    }
    let sights: Vec<&Sight> = suite.traces.iter().flat_map(|trace| &trace.sights).collect();
    let playing: Vec<&Sight> = sights.into_iter().filter(|sight| sight.seat.is_some()).collect();
    let starts = || suite.traces.iter().map(|trace| &trace.sights[0]);
    let dealt = |seat: &usize| starts().any(|sight| sight.view(*seat) != playing[0].view(*seat));
    let dealt: Vec<usize> = (0..info.seats()).filter(dealt).collect();
    let is_dealt = !dealt.is_empty() && info.seats() > 1;
    // A seat that is shown all that another one sees.
    let seats = (0..info.seats()).flat_map(|seat| dealt.iter().map(move |&other| (seat, other)));
    let mut seats = seats.filter(|(seat, other)| seat != other);
    let shown = seats.find(|&(seat, other)| sees_all_of(&playing, seat, other));
    let views_differ =
        starts().any(|sight| (1..info.seats()).any(|it| sight.view(it) != sight.view(0)));
    match (info.hidden, shown) {
        (false, None) if is_dealt && views_differ && !has_no_view(&playing) => Ok(Finding::Noted(
            "the seats are dealt different views. If those are secret, set `hidden` and write `sample`"
                .into(),
        )),
        (false, _) => Ok(Finding::Passed("nothing is declared hidden".into())),
        (true, Some((seat, other))) if playing.len() >= MIN_POSITIONS && all_see_all(&playing, &dealt, info.seats()) => {
            let what = format!(
                "the game is hidden, yet seat {seat} is always shown all that seat {other} was dealt. \
                 Leave that out of its view. If it is no secret, write `sample` to say what is\n\
                 Seat {seat} sees\n  {}\nand seat {other} sees\n  {}",
                clipped(playing[0].view(seat), 200),
                clipped(playing[0].view(other), 200)
            );
            Err(suite.fault(&suite.traces[0], 0, what))
        }
        (true, Some((seat, other))) => Ok(Finding::Noted(format!(
            "seat {seat} is shown all that seat {other} sees. Write `sample` to have that checked"
        ))),
        (true, None) => Ok(Finding::Noted("no leak was found. Write `sample` to have that checked fully".into())),
    }
}

/// A program without the feature `view` tells only the views of the seats to move.
fn has_no_view(sights: &[&Sight]) -> bool {
    sights.iter().any(|sight| sight.parts.iter().any(|part| part == "null"))
}

fn all_see_all(sights: &[&Sight], dealt: &[usize], seats: usize) -> bool {
    dealt
        .iter()
        .all(|&other| (0..seats).all(|seat| seat == other || sees_all_of(sights, seat, other)))
}

/// Whether each part of the other's view that ever changes is always somewhere in the seat's.
fn sees_all_of(sights: &[&Sight], seat: usize, other: usize) -> bool {
    let read = |sight: &Sight, seat| serde_json::from_str(sight.view(seat)).unwrap_or(Value::Null);
    let (mut first, mut changing, mut missed) = (BTreeMap::new(), HashSet::new(), HashSet::new());
    for sight in sights {
        let (own, theirs) = (read(sight, seat), read(sight, other));
        if own.is_null() || theirs.is_null() {
            return false;
        }
        let mut shown = HashSet::new();
        gather(&own, &mut shown);
        let parts = match theirs {
            Value::Object(parts) => parts.into_iter().collect(),
            whole => vec![(String::new(), whole)],
        };
        // Whose turn it is gives nothing away.
        for (key, value) in parts.into_iter().filter(|(_, it)| !it.is_boolean() && !it.is_null()) {
            let text = gather(&value, &mut HashSet::new());
            if !shown.contains(&text) {
                missed.insert(key.clone());
            }
            if *first.entry(key.clone()).or_insert_with(|| text.clone()) != text {
                changing.insert(key);
            }
        }
        if !missed.is_disjoint(&changing) {
            return false;
        }
    }
    !changing.is_empty()
}

/// Adds a text for `value` and for each value within it, and returns the first. A hand is the same in
/// any order, but a tensor is not: all one-hot cards would be alike.
fn gather(value: &Value, texts: &mut HashSet<String>) -> String {
    let mut inner: Vec<String> = match value {
        Value::Array(items) => items.iter().map(|item| gather(item, texts)).collect(),
        Value::Object(parts) => {
            parts.iter().map(|(key, it)| key.clone() + &gather(it, texts)).collect()
        }
        plain => vec![plain.to_string()],
    };
    let is_mark = |item: &Value| item.as_f64().is_some_and(|it| it == 0.0 || it == 1.0);
    let is_tensor = value.as_array().is_some_and(|items| {
        let distinct = inner.iter().collect::<HashSet<_>>().len();
        items.iter().all(is_mark) || items.len() > 8 && 2 * distinct <= items.len()
    });
    if !is_tensor {
        inner.sort();
    }
    let text = format!("({})", inner.join(","));
    texts.insert(text.clone());
    text
}
