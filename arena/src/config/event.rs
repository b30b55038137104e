//! An event's keys, with defaults filled in and contradictions refused.

use std::path::PathBuf;

use super::each::Each;
use super::error::{FileError, FileResult};
use super::keys::{AdjudicateKeys, EventKeys, OpeningKeys, SprtKeys, StopKeys};
use super::read::{Either, Located, as_section, refuse, value};
use super::source::Source;
use super::values::{Line, StopWord};
use super::{clock, entries, game, league, marks};
use crate::config::settings::{
    Adjudicate, DrawRule, Event, EventSettings, Isolation, OpeningOrder, OpeningSource, Openings,
    PageSettings, ResignRule, Schedule, Score, Seats, Sprt, SprtModel, Stop, TimeControl,
};

pub fn resolve(
    own: Located<EventKeys>,
    defaults: &EventKeys,
    source: &Source,
) -> FileResult<(Event, Vec<Each>)> {
    let line = own.line;
    let schedule = value(&own.schedule).or(value(&defaults.schedule));
    league::refuse_strays(&own, schedule.unwrap_or(Schedule::RoundRobin))?;
    let keys = inherit(own.value, defaults.clone());
    let Some(game) = &keys.game else {
        return Err(FileError::at(line, "no `game` is named. Add one, such as `game: quarto`"));
    };
    let (game, outside) = game::resolve(game, source)?;
    if outside.is_none() {
        refuse_returns(&keys, game.name())?;
    }
    let mut usual = EventSettings::new(game);
    if let Some((bridge, outside)) = outside.as_ref().and_then(|it| Some((it.bridge()?, it))) {
        usual.name = bridge.with_options(&outside.options);
    }
    let paired = paired(&keys)?;
    let stop = stop(&keys, paired)?;
    let time = keys.time.as_ref().map(|time| clock::resolve(time, TimeControl::DEFAULT));
    let least_isolation = if keys.memory.is_some() { Isolation::Process } else { usual.isolation };
    let settings = EventSettings {
        name: value(&keys.name).map_or(usual.name, |name| name.0),
        game: usual.game,
        // How many seats a game from outside has shows only once it is started.
        games_per_match: games_per_match(&keys, paired && outside.is_none(), stop)?,
        outside,
        score: value(&keys.score),
        clip: value(&keys.clip).map(|range| range.0),
        budget: value(&keys.budget).map(|budget| budget.0),
        schedule: value(&keys.schedule).unwrap_or(usual.schedule),
        league: league::resolve(&keys, stop)?,
        paired,
        seats: value(&keys.seats).unwrap_or(usual.seats),
        openings: as_section(&keys.openings).map_or(Ok(None), |keys| openings(&keys, source))?,
        time: time.transpose()?,
        adjudicate: as_section(&keys.adjudicate)
            .map_or(Ok(usual.adjudicate), |k| adjudicate(&k))?,
        on_broken: value(&keys.on_broken),
        alpha: value(&keys.alpha).map_or(usual.alpha, |alpha| alpha.0),
        stop,
        baseline: value(&keys.baseline).map(|name| name.0),
        isolation: value(&keys.isolation).unwrap_or(usual.isolation).max(least_isolation),
        memory: value(&keys.memory).map_or(usual.memory, |size| size.0),
        python: keys.python.as_ref().map(|key| python(key, source)).transpose()?,
        hand_ins: Vec::new(),
        marks: marks::resolve(&keys, stop)?,
        page: keys.page.as_ref().map_or(usual.page, |page| PageSettings {
            pseudonyms: value(&page.pseudonyms).unwrap_or(false),
            errors: value(&page.errors).unwrap_or(false),
        }),
    };
    let (entries, pending) = entries::resolve(&keys, &settings, source)?;
    Ok((Event { settings, entries, place: source.place(Some(line)) }, pending))
}

/// A key that the event sets replaces the default whole.
fn inherit(own: EventKeys, defaults: EventKeys) -> EventKeys {
    let fixes_seats = value(&own.seats) == Some(Seats::Fixed);
    EventKeys {
        name: own.name,
        game: own.game.or(defaults.game),
        agents: own.agents.or(defaults.agents),
        games_per_match: own.games_per_match.or(defaults.games_per_match),
        budget: own.budget.or(defaults.budget),
        score: own.score.or(defaults.score),
        clip: own.clip.or(defaults.clip),
        schedule: own.schedule.or(defaults.schedule),
        top: own.top.or(defaults.top),
        rounds: own.rounds.or(defaults.rounds),
        seeding: own.seeding.or(defaults.seeding),
        tie_breaks: own.tie_breaks.or(defaults.tie_breaks),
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
        python: own.python.or(defaults.python),
        marks: own.marks.or(defaults.marks),
        page: own.page.or(defaults.page),
    }
}

/// A word without a slash is a program on the PATH, unless it is a folder here, such as `.venv`.
fn python(key: &Located<Line>, source: &Source) -> FileResult<PathBuf> {
    let is_path = key.0.contains('/') || source.path(&key.0).join("bin").is_dir();
    if is_path { source.existing("python", key) } else { Ok(key.0.as_str().into()) }
}

fn refuse_returns(keys: &EventKeys, game: &str) -> FileResult<()> {
    let cause = format!("{game} is won, drawn or lost, and has no other returns");
    let by_returns = keys.score.clone().filter(|score| score.value == Score::Returns);
    refuse(&by_returns, &format!("{cause}. Remove `score`"))?;
    refuse(&keys.clip, &format!("{cause}. Remove `clip`"))
}

fn paired(keys: &EventKeys) -> FileResult<bool> {
    let alternate = value(&keys.seats) != Some(Seats::Fixed);
    match &keys.paired {
        Some(paired) if paired.value && !alternate => {
            Err(paired
                .error("`paired: true` swaps the seats, and `seats: fixed` doesn't. Keep one"))
        }
        paired => Ok(value(paired).unwrap_or(alternate)),
    }
}

fn games_per_match(keys: &EventKeys, paired: bool, stop: Stop) -> FileResult<Option<u64>> {
    let Some(games) = &keys.games_per_match else {
        return Ok(match stop {
            _ if keys.budget.is_some() => None,
            Stop::Fixed => Some(EventSettings::DEFAULT_GAMES),
            Stop::Decided => Some(EventSettings::DEFAULT_GAMES_UNTIL_DECIDED),
            Stop::Sprt(_) => None,
        });
    };
    let count = games.0;
    if paired && count % 2 == 1 {
        return Err(games.error(format!(
            "`games_per_match` is {count}, an odd number, but games are played in pairs. \
             Make it even, such as {}, or set `paired: false`",
            count + 1
        )));
    }
    Ok(Some(count))
}

fn stop(keys: &EventKeys, paired: bool) -> FileResult<Stop> {
    let is_adaptive = value(&keys.schedule) == Some(Schedule::Adaptive);
    let Some(key) = &keys.stop else {
        return Ok(if is_adaptive { Stop::Decided } else { Stop::Fixed });
    };
    let stop = match &key.value {
        Either::Word(StopWord::Fixed) => return Ok(Stop::Fixed),
        Either::Word(StopWord::Decided) => Stop::Decided,
        Either::Full(StopKeys { sprt: Some(keys) }) => Stop::Sprt(sprt(keys)?),
        _ => return Err(key.error(SPRT_NEEDS)),
    };
    if value(&keys.seats) == Some(Seats::Fixed) {
        return Err(key.error("`seats: fixed` gives no verdict for `stop` to wait for. Keep one"));
    }
    if matches!(stop, Stop::Sprt(_)) && !paired {
        return Err(key.error("an SPRT counts pairs of games. Remove `paired: false`"));
    }
    Ok(stop)
}

const SPRT_NEEDS: &str = "an SPRT needs both its bounds: `stop: {sprt: {elo0: 0, elo1: 5}}`";

fn sprt(keys: &Located<SprtKeys>) -> FileResult<Sprt> {
    let (Some(elo0), Some(elo1)) = (&keys.elo0, &keys.elo1) else {
        return Err(keys.error(SPRT_NEEDS));
    };
    if elo0.0 >= elo1.0 {
        return Err(elo1.error(format!("`elo1` must be above `elo0`, which is {}", elo0.0)));
    }
    let [alpha, beta] = [&keys.alpha, &keys.beta].map(|key| value(key).map_or(0.05, |key| key.0));
    if alpha + beta >= 1.0 {
        return Err(keys.error("`alpha` and `beta` must add up to less than 1"));
    }
    let model = value(&keys.model).unwrap_or(SprtModel::Normalized);
    Ok(Sprt { elo0: elo0.0, elo1: elo1.0, alpha, beta, model })
}

fn openings(keys: &Located<&OpeningKeys>, source: &Source) -> FileResult<Option<Openings>> {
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
        _ => return Err(keys.error("`openings` needs either `random_moves` or `file`. Set one")),
    };
    Ok(Some(Openings { source, order: value(&keys.order).unwrap_or(OpeningOrder::Random), repeat }))
}

fn adjudicate(keys: &AdjudicateKeys) -> FileResult<Adjudicate> {
    let mut rules = Adjudicate {
        max_moves: value(&keys.max_moves).map(|moves| moves.0 as usize),
        dead_stones: value(&keys.dead_stones).unwrap_or(false),
        ..Adjudicate::default()
    };
    if let Some(resign) = &keys.resign {
        let score = value(&resign.score).filter(|score| score.0 > 0);
        let score = score.ok_or_else(|| resign.error("`resign` needs a `score` above 0"))?;
        let moves = value(&resign.moves).map_or(1, |moves| moves.0 as usize);
        rules.resign = Some(ResignRule { score: score.0 as i32, moves });
    }
    if let Some(draw) = &keys.draw {
        let score =
            value(&draw.score).ok_or_else(|| draw.error("`draw` needs a `score`"))?.0 as i32;
        if rules.resign.is_some_and(|resign| resign.score <= score) {
            return Err(draw.error("the `score` of `draw` must be below that of `resign`"));
        }
        let moves = value(&draw.moves).map_or(1, |moves| moves.0 as usize);
        let after = value(&draw.after).map_or(0, |after| after.0 as usize);
        rules.draw = Some(DrawRule { score, moves, after });
    }
    Ok(rules)
}
