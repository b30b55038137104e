//! A tournament's plan in words: events, agents and games.

use unicode_width::UnicodeWidthStr;

use crate::base::text::{clipped, counted, printable};
use crate::config::settings::{Opponent, Program, Schedule, Stop};
use crate::store::manifest::{AgentPlan, EventPlan, Manifest};

pub fn outline(manifest: &Manifest) -> String {
    let mut lines = vec![manifest.name.clone()];
    for event in &manifest.events {
        lines.extend([String::new(), heading(event)]);
        let width = event.agents.iter().map(|agent| agent.name.width()).max().unwrap_or(0);
        for agent in &event.agents {
            let gap = " ".repeat(width - agent.name.width());
            lines.push(format!("  {}{gap}  {}", agent.name, description(agent)));
        }
        let skipped = event.skipped.iter();
        lines.extend(skipped.map(|agent| format!("  Skipped: `{}` {}", agent.name, agent.reason)));
    }
    let agents = manifest.events.iter().flat_map(|event| &event.agents);
    let training = agents.filter_map(|agent| agent.training.as_ref()?.plan.games);
    let training = match training.fold(0, u64::saturating_add) {
        0 => String::new(),
        games => format!(", after up to {}", counted(games, "training game")),
    };
    let (events, games) = (manifest.events.len() as u64, rated_games(&manifest.events));
    lines.push(String::new());
    lines.push(format!("In all: {}, {games}{training}.", counted(events, "event")));
    lines.iter().map(|line| printable(line) + "\n").collect()
}

fn heading(event: &EventPlan) -> String {
    let settings = &event.settings;
    let game = settings.game.brief();
    let title = if settings.name == game { game } else { format!("{} ({game})", settings.name) };
    let (schedule, matches) = (settings.schedule.in_words(), event.possible_matches() as u64);
    let most = if settings.schedule == Schedule::Adaptive { "up to " } else { "" };
    format!(
        "{title}: {} in {schedule}, {most}{}, {}",
        counted(event.agents.len() as u64, "agent"),
        counted(matches, if settings.seat_count() > 2 { "table" } else { "match" }),
        rated_games(std::slice::from_ref(event))
    )
}

fn rated_games(events: &[EventPlan]) -> String {
    let most =
        events.iter().try_fold(0u64, |sum, event| Some(sum.saturating_add(most_games(event)?)));
    let is_fixed = events.iter().all(|it| it.settings.stop == Stop::Fixed && it.tie_breaks() == 0);
    match most {
        Some(games) if is_fixed => counted(games, "game"),
        Some(games) => format!("up to {}", counted(games, "game")),
        None => "as many games as the sequential test needs".to_owned(),
    }
}

fn most_games(event: &EventPlan) -> Option<u64> {
    let Some(league) = &event.league else {
        let mut games = event.matches.iter().map(|pairing| pairing.plan.games);
        return games.try_fold(0u64, |sum, games| Some(sum.saturating_add(games?)));
    };
    let each = event.settings.games_per_match.map(|games| games + 2 * event.tie_breaks());
    let all = each.map(|games| games.saturating_mul(event.possible_matches() as u64));
    all.into_iter().chain(league.limit).min()
}

fn description(agent: &AgentPlan) -> String {
    let settings = &agent.settings;
    let mut parts = vec![match &settings.program {
        Program::Plugin(name) => format!("plugin {name}"),
        Program::Library(path) => format!("library {}", path.display()),
        Program::Command(command) => format!("command {}", command.argv.join(" ")),
    }];
    parts.extend(
        settings.params.iter().map(|(name, value)| clipped(&format!("{name}={value}"), 40)),
    );
    parts.extend(settings.train.iter().map(|train| {
        let opponent = match &train.against {
            Opponent::Itself => "itself",
            Opponent::Initial => "its untrained self",
            Opponent::Agent(name) => name,
        };
        format!("trains for {} against {opponent}", counted(train.games, "game"))
    }));
    parts.extend(settings.learn.then(|| "learns in rated games".to_owned()));
    parts.extend(settings.state.iter().map(|dir| format!("state in {}", dir.display())));
    parts.join(", ")
}
