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
    let schedule = if settings.schedule == Schedule::Gauntlet { "gauntlet" } else { "round robin" };
    format!(
        "{title}: {} in a {schedule}, {}, {}",
        counted(event.agents.len() as u64, "agent"),
        counted(
            event.matches.len() as u64,
            if settings.seat_count() > 2 { "table" } else { "match" }
        ),
        rated_games(std::slice::from_ref(event))
    )
}

fn rated_games(events: &[EventPlan]) -> String {
    let mut matches = events.iter().flat_map(|event| &event.matches);
    let most = matches.try_fold(0u64, |sum, pairing| Some(sum.saturating_add(pairing.plan.games?)));
    let is_fixed = events.iter().all(|event| event.settings.stop == Stop::Fixed);
    match most {
        Some(games) if is_fixed => counted(games, "game"),
        Some(games) => format!("up to {}", counted(games, "game")),
        None => "as many games as the sequential test needs".to_owned(),
    }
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
