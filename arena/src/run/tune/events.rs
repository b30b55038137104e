//! The two events of a tuning, each between two copies of the agent.

use anyhow::Result;
use serde_json::Number;

use crate::bad_input;
use crate::config::settings::tuning::Tuning;
use crate::config::settings::{
    AgentSettings, Entry, Event, EventSettings, OnBroken, Schedule, Stop,
};

const MIN_TEST_GAMES: u64 = 100;

/// The event whose plan the rounds are cut from. One side has every `max` and the other every
/// `min`, so that a range which the agent refuses shows before any game.
pub fn search_event(tuning: &Tuning) -> Result<Event> {
    let Tuning { event, agent, place, settings } = tuning;
    let Some(budget) = event.budget.filter(|&games| games >= 2) else {
        return Err(bad_input!(
            "{place}: tuning needs a `budget` of at least 2 games. Add one to the event, such as \
             `budget: 10_000`"
        ));
    };
    if !event.paired {
        return Err(bad_input!(
            "{place}: tuning plays pairs of games. Remove `paired: false` and `seats: fixed`"
        ));
    }
    let name = agent.name.clone().unwrap_or_else(|| agent.program.name());
    let (highest, lowest): (Vec<_>, Vec<_>) =
        settings.iter().map(|setting| (setting.max.clone(), setting.min.clone())).unzip();
    let sides = [(format!("{name}+"), &highest[..]), (format!("{name}-"), &lowest[..])];
    let games_per_match = Some(budget & !1);
    Ok(between(
        tuning,
        EventSettings { games_per_match, stop: Stop::Fixed, ..event.clone() },
        sides,
    ))
}

/// The `tuned` values against the starting ones, by the event's own `games_per_match` and `stop`.
pub fn test_event(tuning: &Tuning, tuned: &[Number]) -> Event {
    let (event, budget) = (&tuning.event, tuning.event.budget.unwrap_or(0));
    let usual = match event.stop {
        Stop::Fixed => Some(budget / 4),
        Stop::Decided => Some(budget),
        Stop::Sprt(_) => None,
    };
    let games_per_match =
        event.games_per_match.or(usual.map(|games| games.max(MIN_TEST_GAMES) & !1));
    let start: Vec<Number> = tuning.settings.iter().map(|it| it.start.clone()).collect();
    let sides = [("tuned".to_owned(), tuned), ("start".to_owned(), &start[..])];
    between(tuning, EventSettings { games_per_match, ..event.clone() }, sides)
}

pub(super) fn with_values(tuning: &Tuning, values: &[Number]) -> AgentSettings {
    let mut agent = tuning.agent.clone();
    tuning.settings.iter().zip(values).for_each(|(setting, value)| setting.set(&mut agent, value));
    agent
}

fn between(tuning: &Tuning, settings: EventSettings, sides: [(String, &[Number]); 2]) -> Event {
    let baseline = Some(sides[1].0.clone());
    let entries = sides.map(|(name, values)| Entry::Agent {
        agent: Box::new(AgentSettings { name: Some(name), ..with_values(tuning, values) }),
        found: false,
        place: tuning.place.clone(),
    });
    Event {
        settings: EventSettings {
            budget: None,
            marks: Vec::new(),
            schedule: Schedule::RoundRobin,
            league: Default::default(),
            baseline,
            on_broken: Some(OnBroken::Stop),
            ..settings
        },
        entries: entries.into(),
        place: tuning.place.clone(),
    }
}
