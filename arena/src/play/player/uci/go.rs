//! The `go` command: limits and clocks, in either protocol's words.

use std::fmt::Write;
use std::time::Duration;

use arena_games::Seat;

use crate::config::settings::Limits;
use crate::play::player::TurnTime;

/// Engines stop at the time that they are told, and their reply then has to travel.
const TIME_TO_REPLY: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Uci,
    UcciInMilliseconds,
    UcciInSeconds,
}

pub fn command(dialect: Dialect, limits: Limits, seat: Seat, time: TurnTime) -> String {
    let mut go = String::with_capacity(80) + "go";
    let mut add = |key: &str, value: Option<u64>| {
        if let Some(value) = value {
            go.extend([" ", key, " "]);
            let _ = write!(go, "{value}");
        }
    };
    add("depth", limits.depth.map(u64::from));
    add("nodes", limits.nodes);
    // UCCI's `go` takes one mode.
    let has_room = dialect == Dialect::Uci || limits == Limits::default();
    let Some(limit) = time.limit.filter(|_| has_room) else { return go };
    let unit = if dialect == Dialect::UcciInSeconds { 1000 } else { 1 };
    let count = |time: Duration| time.as_millis() as u64 / unit;
    // To many engines, no time at all means no limit.
    let own = count(limit - TIME_TO_REPLY.saturating_sub(time.margin).min(limit / 5)).max(1);
    let Some(increment) = time.increment else {
        add(if dialect == Dialect::Uci { "movetime" } else { "time" }, Some(own));
        add("movestogo", (dialect != Dialect::Uci).then_some(1));
        return go;
    };
    let own = (own, count(increment));
    let other = time.opponent.map_or(own, |(left, gain)| (count(left).max(1), count(gain)));
    let [red, black] = if seat == Seat::First { [own, other] } else { [other, own] };
    let moves_to_go = time.moves_to_go.map(u64::from);
    if dialect != Dialect::Uci && moves_to_go.is_some() {
        add("time", Some(own.0));
        add("movestogo", moves_to_go);
        add("opptime", Some(other.0));
        return go;
    }
    let clocks = match dialect {
        Dialect::Uci => [("wtime", red.0), ("btime", black.0), ("winc", red.1), ("binc", black.1)],
        _ => {
            [("time", own.0), ("increment", own.1), ("opptime", other.0), ("oppincrement", other.1)]
        }
    };
    clocks.into_iter().for_each(|(key, value)| add(key, Some(value)));
    add("movestogo", moves_to_go);
    go
}

#[cfg(test)]
mod tests {
    use super::Dialect::*;
    use super::*;

    #[test]
    fn each_dialect_is_told_its_time_in_its_own_words() {
        let ms = Duration::from_millis;
        let per_move = TurnTime { limit: Some(ms(2500)), margin: ms(50), ..TurnTime::default() };
        let opponent = Some((ms(9000), ms(0)));
        let running = TurnTime { increment: Some(ms(1000)), opponent, ..per_move };
        let period = TurnTime { moves_to_go: Some(7), ..running };
        for (dialect, time, expected) in [
            (Uci, period, "go wtime 9000 btime 2500 winc 0 binc 1000 movestogo 7"),
            (UcciInMilliseconds, period, "go time 2500 movestogo 7 opptime 9000"),
            (Uci, per_move, "go movetime 2500"),
            (Uci, TurnTime { margin: ms(0), ..per_move }, "go movetime 2450"),
            (Uci, running, "go wtime 9000 btime 2500 winc 0 binc 1000"),
            (UcciInMilliseconds, per_move, "go time 2500 movestogo 1"),
            (UcciInSeconds, running, "go time 2 increment 1 opptime 9 oppincrement 0"),
        ] {
            assert_eq!(command(dialect, Limits::default(), Seat::Second, time), expected);
        }
        let limits = Limits { depth: Some(4), nodes: Some(900) };
        assert_eq!(command(Uci, limits, Seat::First, TurnTime::default()), "go depth 4 nodes 900");
        let limits = Limits { nodes: None, ..limits };
        assert_eq!(command(UcciInSeconds, limits, Seat::First, running), "go depth 4");
    }
}
