//! Seats and their results, for any number of them.

use anyhow::Result;
use arena_games::{Outcome, Seat};
use serde_json::Value;

use crate::bad_input;
use crate::base::text::listed;
use crate::play::referee::compare;
use crate::store::record::GameRecord;

const ORDINALS: [&str; 8] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];

/// The seat that the user means by its name in the game, its number from 0 or its ordinal.
pub fn named(typed: &str, names: &[String]) -> Result<usize> {
    let by_name = names.iter().position(|name| name.eq_ignore_ascii_case(typed));
    let by_ordinal = || ORDINALS.iter().position(|name| name.eq_ignore_ascii_case(typed));
    let seat = typed.parse().ok().or(by_name).or_else(by_ordinal);
    seat.filter(|&seat| seat < names.len()).ok_or_else(|| {
        let seats: Vec<String> =
            names.iter().enumerate().map(|(seat, name)| format!("{seat} ({name})")).collect();
        bad_input!("--seat: `{typed}` is no seat. The seats are {}", seats.join(", "))
    })
}

/// The seats that no other finished ahead of. A seat that left is behind all that stayed.
pub fn leaders(record: &GameRecord) -> Vec<usize> {
    let seats = &record.seats;
    if seats.is_empty() || seats.len() == 2 {
        return record.outcome.winner().map_or(vec![0, 1], |seat| vec![seat.index()]);
    }
    let leads = |&seat: &usize| seats.iter().all(|it| compare(it, &seats[seat]) != Outcome::First);
    (0..seats.len()).filter(leads).collect()
}

/// 1 if only seats that are `ours` lead, -1 if none of them does, and else 0. A game of one seat
/// goes by the sign of its return.
pub fn reward(record: &GameRecord, is_ours: impl Fn(usize) -> bool) -> i32 {
    if let [only] = &record.seats[..] {
        return i32::from(only.value > 0.0) - i32::from(only.value < 0.0);
    }
    let leaders = leaders(record);
    match leaders.iter().filter(|&&seat| is_ours(seat)).count() {
        0 => -1,
        ours => i32::from(ours == leaders.len() && ours < record.seats.len().max(2)),
    }
}

/// Who came first, as a sentence. `who` names a seat.
pub fn lead_in_words(record: &GameRecord, who: impl Fn(usize) -> String) -> String {
    match (&leaders(record)[..], &record.seats[..]) {
        (_, [only]) => format!("{} scored {}.", who(0), amount(only.value)),
        (&[seat], _) => format!("{} won.", who(seat)),
        (leaders, seats) if leaders.len() >= seats.len() => "A draw.".to_owned(),
        (leaders, _) => {
            let names: Vec<String> = leaders.iter().copied().map(who).collect();
            format!("{} came first together.", listed(&names))
        }
    }
}

/// Each seat's return. A built-in game gives 1 for a win and -1 for a loss.
pub fn returns(record: &GameRecord) -> Vec<f64> {
    match &record.seats[..] {
        [] => Seat::BOTH.map(|seat| record.outcome.reward(seat).into()).into(),
        seats => seats.iter().map(|seat| seat.value).collect(),
    }
}

/// `Returns: 3 for ada, -1.5 for bob`.
pub fn returns_in_words(names: &[String], returns: &[f64]) -> String {
    let each =
        names.iter().zip(returns).map(|(name, &value)| format!("{} for {name}", amount(value)));
    format!("Returns: {}", each.collect::<Vec<_>>().join(", "))
}

/// A list in which whole numbers have no `.0`.
pub fn returns_json(returns: &[f64]) -> Value {
    let is_whole = |value: f64| value.fract() == 0.0 && value.abs() < 1e15;
    returns
        .iter()
        .map(|&it| if is_whole(it) { Value::from(it as i64) } else { it.into() })
        .collect()
}

/// A return for people, with at most four decimals.
pub fn amount(value: f64) -> String {
    if value != 0.0 && !(1e-4..1e15).contains(&value.abs()) {
        return format!("{value:.3e}");
    }
    // Adding zero turns -0 into 0.
    format!("{:.4}", value + 0.0).trim_end_matches('0').trim_end_matches('.').to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::record::{Ending, SeatResult};

    fn game(results: &[(f64, Ending)]) -> GameRecord {
        let seat = |&(value, ending): &(f64, Ending)| SeatResult {
            agent: 0,
            value,
            micros: 0,
            ending,
            reason: String::new(),
        };
        GameRecord { seats: results.iter().map(seat).collect(), ..GameRecord::default() }
    }

    #[test]
    fn the_lead_may_be_shared_and_a_seat_that_left_has_no_part_in_it() {
        let shared = game(&[(2.0, Ending::Rules), (5.0, Ending::Time), (2.0, Ending::Rules)]);
        assert_eq!(leaders(&shared), [0, 2]);
        assert_eq!([0, 1, 2].map(|ours| reward(&shared, |seat| seat == ours)), [0, -1, 0]);
        assert_eq!(reward(&shared, |seat| seat != 1), 1);
        assert_eq!(reward(&game(&[(1.0, Ending::Rules); 3]), |_| true), 0);
        assert_eq!(reward(&game(&[(-0.5, Ending::Rules)]), |_| true), -1);
    }

    #[test]
    fn amounts_are_short() {
        let amounts = [-0.0, 100.0, -1.0 / 3.0, 1e300, 2e-9].map(amount);
        assert_eq!(amounts, ["0", "100", "-0.3333", "1.000e300", "2.000e-9"]);
    }
}
