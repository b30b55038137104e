//! An event's keys, with defaults filled in and contradictions refused.

use super::fault::{Checked, Fault};
use super::keys::{AdjudicateKeys, EventKeys, OpeningKeys, SprtKeys, StopKeys};
use super::read::{At, Either, refuse, value};
use super::source::Source;
use super::values::StopWord;
use super::{agent, clock};
use crate::config::settings::{
    Adjudicate, DrawRule, Event, EventSettings, Isolation, OpeningOrder, OpeningSource, Openings,
    ResignRule, Seats, Sprt, SprtModel, Stop, TimeControl,
};

pub fn resolve(own: At<EventKeys>, defaults: &EventKeys, source: &Source) -> Checked<Event> {
    let line = own.line;
    let keys = inherit(own.value, defaults.clone());
    let Some(game) = value(&keys.game) else {
        return Err(Fault::at(line, "no `game` is named. Add one, such as `game: quarto`"));
    };
    let usual = EventSettings::new(game.0);
    let paired = paired(&keys)?;
    let stop = stop(&keys, paired)?;
    let time = keys.time.as_ref().map(|time| clock::resolve(time, TimeControl::DEFAULT));
    let least_isolation = if keys.memory.is_some() { Isolation::Process } else { usual.isolation };
    let settings = EventSettings {
        name: value(&keys.name).map_or(usual.name, |name| name.0),
        game: usual.game,
        games_per_match: games_per_match(&keys, paired, stop)?,
        schedule: value(&keys.schedule).unwrap_or(usual.schedule),
        paired,
        seats: value(&keys.seats).unwrap_or(usual.seats),
        openings: in_full(&keys.openings).map_or(Ok(None), |keys| openings(&keys, source))?,
        time: time.transpose()?,
        adjudicate: in_full(&keys.adjudicate).map_or(Ok(usual.adjudicate), |k| adjudicate(&k))?,
        on_broken: value(&keys.on_broken),
        alpha: value(&keys.alpha).map_or(usual.alpha, |alpha| alpha.0),
        stop,
        baseline: value(&keys.baseline).map(|name| name.0),
        isolation: value(&keys.isolation).unwrap_or(usual.isolation).max(least_isolation),
        memory: value(&keys.memory).map_or(usual.memory, |size| size.0),
    };
    let entries = agent::entries(&keys, &settings, source)?;
    Ok(Event { settings, entries, place: source.place(Some(line)) })
}

/// A key that the event sets replaces the default whole.
fn inherit(own: EventKeys, defaults: EventKeys) -> EventKeys {
    let fixes_seats = value(&own.seats) == Some(Seats::Fixed);
    EventKeys {
        name: own.name,
        game: own.game.or(defaults.game),
        agents: own.agents.or(defaults.agents),
        games_per_match: own.games_per_match.or(defaults.games_per_match),
        schedule: own.schedule.or(defaults.schedule),
        paired: own.paired.or(defaults.paired.filter(|_| !fixes_seats)),
        seats: own.seats.or(defaults.seats),
        openings: own.openings.or(defaults.openings),
        time: own.time.or(defaults.time),
        adjudicate: own.adjudicate.or(defaults.adjudicate),
        on_broken: own.on_broken.or(defaults.on_broken),
        alpha: own.alpha.or(defaults.alpha),
        stop: own.stop.or(defaults.stop),
        baseline: own.baseline.or(defaults.baseline),
        isolation: own.isolation.or(defaults.isolation),
        memory: own.memory.or(defaults.memory),
    }
}

/// A section, unless it is left out or is a word such as `none`.
pub fn in_full<Word, Full>(key: &Option<At<Either<Word, Full>>>) -> Option<At<&Full>> {
    match key.as_ref()? {
        At { line, value: Either::Full(value) } => Some(At { line: *line, value }),
        _ => None,
    }
}

fn paired(keys: &EventKeys) -> Checked<bool> {
    let alternate = value(&keys.seats) != Some(Seats::Fixed);
    match &keys.paired {
        Some(paired) if paired.value && !alternate => {
            Err(paired
                .fault("`paired: true` swaps the seats, and `seats: fixed` doesn't. Keep one"))
        }
        paired => Ok(value(paired).unwrap_or(alternate)),
    }
}

fn games_per_match(keys: &EventKeys, paired: bool, stop: Stop) -> Checked<Option<u64>> {
    let Some(games) = &keys.games_per_match else {
        return Ok(match stop {
            Stop::Fixed => Some(EventSettings::DEFAULT_GAMES),
            Stop::Decided => Some(EventSettings::DEFAULT_GAMES_UNTIL_DECIDED),
            Stop::Sprt(_) => None,
        });
    };
    let count = games.0;
    if paired && count % 2 == 1 {
        return Err(games.fault(format!(
            "`games_per_match` is {count}, an odd number, but games are played in pairs. \
             Make it even, such as {}, or set `paired: false`",
            count + 1
        )));
    }
    Ok(Some(count))
}

fn stop(keys: &EventKeys, paired: bool) -> Checked<Stop> {
    let Some(key) = &keys.stop else { return Ok(Stop::Fixed) };
    let stop = match &key.value {
        Either::Word(StopWord::Fixed) => return Ok(Stop::Fixed),
        Either::Word(StopWord::Decided) => Stop::Decided,
        Either::Full(StopKeys { sprt: Some(keys) }) => Stop::Sprt(sprt(keys)?),
        _ => return Err(key.fault(SPRT_NEEDS)),
    };
    if value(&keys.seats) == Some(Seats::Fixed) {
        return Err(key.fault("`seats: fixed` gives no verdict for `stop` to wait for. Keep one"));
    }
    if matches!(stop, Stop::Sprt(_)) && !paired {
        return Err(key.fault("an SPRT counts pairs of games. Remove `paired: false`"));
    }
    Ok(stop)
}

const SPRT_NEEDS: &str = "an SPRT needs both its bounds: `stop: {sprt: {elo0: 0, elo1: 5}}`";

fn sprt(keys: &At<SprtKeys>) -> Checked<Sprt> {
    let (Some(elo0), Some(elo1)) = (&keys.elo0, &keys.elo1) else {
        return Err(keys.fault(SPRT_NEEDS));
    };
    if elo0.0 >= elo1.0 {
        return Err(elo1.fault(format!("`elo1` must be above `elo0`, which is {}", elo0.0)));
    }
    let [alpha, beta] = [&keys.alpha, &keys.beta].map(|key| value(key).map_or(0.05, |key| key.0));
    if alpha + beta >= 1.0 {
        return Err(keys.fault("`alpha` and `beta` must add up to less than 1"));
    }
    let model = value(&keys.model).unwrap_or(SprtModel::Normalized);
    Ok(Sprt { elo0: elo0.0, elo1: elo1.0, alpha, beta, model })
}

fn openings(keys: &At<&OpeningKeys>, source: &Source) -> Checked<Option<Openings>> {
    let repeat = value(&keys.repeat).map(|repeat| repeat.0);
    let source = match (&keys.random_moves, &keys.file) {
        (Some(moves), None) => {
            refuse(&keys.plies, "`plies` cuts the lines of a `file`. `random_moves` needs none")?;
            if moves.0 == 0 && repeat.is_none() {
                return Ok(None);
            }
            OpeningSource::RandomMoves(moves.0 as usize)
        }
        (None, Some(file)) => OpeningSource::File {
            path: source.existing("file", file)?,
            plies: value(&keys.plies).map(|plies| plies.0 as usize),
        },
        _ => return Err(keys.fault("`openings` needs either `random_moves` or `file`. Set one")),
    };
    Ok(Some(Openings { source, order: value(&keys.order).unwrap_or(OpeningOrder::Random), repeat }))
}

fn adjudicate(keys: &AdjudicateKeys) -> Checked<Adjudicate> {
    let mut rules = Adjudicate {
        max_moves: value(&keys.max_moves).map(|moves| moves.0 as usize),
        ..Adjudicate::default()
    };
    if let Some(resign) = &keys.resign {
        let score = value(&resign.score).filter(|score| score.0 > 0);
        let score = score.ok_or_else(|| resign.fault("`resign` needs a `score` above 0"))?;
        let moves = value(&resign.moves).map_or(1, |moves| moves.0 as usize);
        rules.resign = Some(ResignRule { score: score.0 as i32, moves });
    }
    if let Some(draw) = &keys.draw {
        let score =
            value(&draw.score).ok_or_else(|| draw.fault("`draw` needs a `score`"))?.0 as i32;
        if rules.resign.is_some_and(|resign| resign.score <= score) {
            return Err(draw.fault("the `score` of `draw` must be below that of `resign`"));
        }
        let moves = value(&draw.moves).map_or(1, |moves| moves.0 as usize);
        let after = value(&draw.after).map_or(0, |after| after.0 as usize);
        rules.draw = Some(DrawRule { score, moves, after });
    }
    Ok(rules)
}
