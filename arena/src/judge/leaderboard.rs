//! "Is it better than random play?" is one question for each agent, so its verdicts are corrected
//! over those matches alone.

use super::verdict::{self, Evidence, Ruling};
use super::{AgainstRandom, EventReport, MatchReport, Seen};
use crate::config::settings::Schedule;
use crate::store::manifest::EventPlan;

/// The baseline if it plays at random, and else the first agent that does.
pub(super) fn random(event: &EventPlan) -> Option<usize> {
    let mut agents = event.baseline.into_iter().chain(0..event.agents.len());
    agents.find(|&agent| event.agents[agent].is_random())
}

/// The numbers of the matches with random play. `sides` are the agents of each match.
pub(super) fn matches(event: &EventPlan, sides: impl Iterator<Item = [usize; 2]>) -> Vec<usize> {
    let Some(random) = random(event) else { return Vec::new() };
    sides.enumerate().filter(|(_, sides)| sides.contains(&random)).map(|(index, _)| index).collect()
}

/// How many such matches the event could have had, given that it has `played` so many.
pub(super) fn size(event: &EventPlan, played: usize) -> usize {
    match event.settings.schedule {
        Schedule::RoundRobin | Schedule::Gauntlet => played,
        Schedule::Adaptive => event.agents.len().saturating_sub(1),
        Schedule::Swiss | Schedule::Knockout => event.rounds(),
    }
}

/// Rules on the matches with random play anew. `sides` are the agents of each match.
pub(super) fn judge<'a>(
    event: &EventPlan,
    sides: impl Iterator<Item = [usize; 2]>,
    evidence: impl Fn(usize) -> Evidence<'a>,
    describe: impl Fn(usize, &Ruling) -> MatchReport,
) -> Vec<MatchReport> {
    let own = matches(event, sides);
    let rulings = verdict::rule(event, own.iter().map(|&it| evidence(it)).collect());
    own.iter().zip(&rulings).map(|(&index, ruling)| describe(index, ruling)).collect()
}

/// Best first.
pub(super) fn rows(plan: &EventPlan, event: &EventReport) -> Vec<AgainstRandom> {
    let Some(random) = random(plan).map(|agent| &plan.agents[agent].name) else {
        return Vec::new();
    };
    let rows = event.standings.iter().filter_map(|standing| {
        let played =
            event.against_random.iter().find(|it| it.is_between(&standing.agent, random))?;
        let Seen { tally, low, high, verdict } = played.seen_by(&standing.agent);
        (tally.games > 0).then(|| AgainstRandom {
            event: event.name.clone(),
            game: event.game.clone(),
            agent: standing.agent.clone(),
            tally,
            low,
            high,
            lead: played.lead_of(&standing.agent),
            verdict,
            verdict_text: played.verdict_text.clone(),
            provisional: played.provisional,
        })
    });
    let mut rows: Vec<AgainstRandom> = rows.collect();
    let merit =
        |row: &AgainstRandom| row.lead.map_or(row.tally.score, |lead| lead.lead).unwrap_or(0.0);
    rows.sort_by(|one, other| merit(other).total_cmp(&merit(one)));
    rows
}
