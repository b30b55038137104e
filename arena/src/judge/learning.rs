//! What agents learned: how long they trained, their curves, and the charts that they published.

use anyhow::Result;
use arena_sdk::Series;
use arena_stats::{Interval, Sheet};

use super::{AgentSeries, Curve, CurvePoint, MatchLog, Stopper, Tally, Training, methods, verdict};
use crate::config::settings::Opponent;
use crate::store::Store;
use crate::store::manifest::{AgentPlan, EventPlan, TrainingPlan};

pub(super) fn training(store: &Store, event: &EventPlan) -> Result<Vec<Training>> {
    let trained = event.agents.iter().filter_map(|agent| Some((agent, agent.training.as_ref()?)));
    trained.map(|(agent, training)| one_training(store, agent, training)).collect()
}

fn one_training(store: &Store, agent: &AgentPlan, training: &TrainingPlan) -> Result<Training> {
    let (key, planned) = (&training.plan.key, training.plan.games.unwrap_or(u64::MAX));
    let games = store.snapshot_info(key, planned)?.map_or(0, |info| info.after_games);
    let mut forfeits = 0;
    store.scan(key, 0..games, |_, game| {
        forfeits += u64::from(game.ending.is_forfeit());
        Ok(())
    })?;
    let against = match agent.settings.train.as_ref().map(|train| &train.against) {
        Some(Opponent::Agent(name)) => name,
        Some(Opponent::Initial) => "initial",
        Some(Opponent::Itself) | None => "self",
    };
    Ok(Training {
        agent: agent.name.clone(),
        against: against.to_owned(),
        games: training.earlier_games + games,
        earlier_games: training.earlier_games,
        planned_games: training.earlier_games.saturating_add(planned),
        forfeits,
    })
}

/// Each agent's latest charts, and those of each match in which it learned.
pub(super) fn series(store: &Store, event: &EventPlan) -> Result<Vec<AgentSeries>> {
    let mut all = Vec::new();
    let mut add = |agent: &AgentPlan, against: Option<&AgentPlan>, charts: Vec<Series>| {
        all.extend(charts.into_iter().map(|series| AgentSeries {
            agent: agent.name.clone(),
            against: against.map(|opponent| opponent.name.clone()),
            series,
        }));
    };
    for agent in &event.agents {
        let trained = match &agent.training {
            Some(TrainingPlan { plan, .. }) => {
                store.snapshot_info(&plan.key, plan.games.unwrap_or(u64::MAX))?
            }
            None => None,
        };
        add(
            agent,
            None,
            trained.map_or_else(|| agent.series.clone(), |info| info.series[0].clone()),
        );
    }
    for pairing in event.matches.iter().filter(|pairing| verdict::has_learner(event, pairing)) {
        let plan = &pairing.plan;
        let Some(info) = store.snapshot_info(&plan.key, plan.games.unwrap_or(u64::MAX))? else {
            continue;
        };
        let sides = if plan.a_leads { [pairing.a, pairing.b] } else { [pairing.b, pairing.a] };
        let [leader, other] = sides.map(|agent| &event.agents[agent]);
        for (charts, (agent, opponent)) in
            info.series.into_iter().zip([(leader, other), (other, leader)])
        {
            if agent.settings.learn {
                add(agent, Some(opponent), charts);
            }
        }
    }
    Ok(all)
}

/// A learner's checkpoints that have games, each after its total of training games.
struct Measurements<'a> {
    agent: &'a AgentPlan,
    against: &'a str,
    logs: Vec<(u64, MatchLog)>,
}

/// One curve for each agent with checkpoints, then one for each method.
pub(super) fn curves(store: &Store, event: &EventPlan) -> Result<Vec<Curve>> {
    let mut learners = Vec::new();
    for agent in &event.agents {
        let Some(training) = &agent.training else { continue };
        let mut logs = Vec::new();
        for checkpoint in &training.checkpoints {
            let log = MatchLog::new(event, &checkpoint.plan, Stopper::unrated()).read(store)?;
            if log.tally().games > 0 {
                logs.push((training.earlier_games + checkpoint.after_games, log));
            }
        }
        learners.push(Measurements { agent, against: &training.measured_against, logs });
    }
    let alpha = event.settings.alpha;
    let of_methods = methods::families(event).into_iter().filter_map(|(method, _)| {
        let is_copy =
            |learner: &&Measurements| learner.agent.settings.method.as_deref() == Some(method);
        method_curve(method, &learners.iter().filter(is_copy).collect::<Vec<_>>(), alpha)
    });
    let curves = learners.iter().map(|learner| own_curve(learner, alpha)).chain(of_methods);
    Ok(curves.filter(|curve| !curve.points.is_empty()).collect())
}

fn own_curve(learner: &Measurements, alpha: f64) -> Curve {
    let points = learner.logs.iter().map(|(trained_games, log)| {
        let scores =
            if log.variety.is_one_pair() { log.as_one_trial() } else { log.sheet.scores() };
        point(*trained_games, &[log], scores.interval(alpha))
    });
    Curve {
        agent: learner.agent.name.clone(),
        method: learner.agent.settings.method.clone(),
        copies: 1,
        against: learner.against.to_owned(),
        points: points.collect(),
    }
}

/// The copies' mean, at the checkpoints that all of them reached.
fn method_curve(method: &str, copies: &[&Measurements], alpha: f64) -> Option<Curve> {
    let first = copies.first().filter(|_| copies.len() > 1)?;
    let points = first.logs.iter().filter_map(|&(trained_games, _)| {
        let reached =
            copies.iter().map(|copy| copy.logs.iter().find(|(at, _)| *at == trained_games));
        let logs: Vec<&MatchLog> = reached.map(|found| Some(&found?.1)).collect::<Option<_>>()?;
        let scores: Vec<f64> = logs.iter().filter_map(|log| log.tally().score).collect();
        let sheets: Vec<&Sheet> = logs.iter().map(|log| &log.sheet).collect();
        let interval = methods::across_seeds(&scores, &sheets).interval(alpha).as_share();
        Some(point(trained_games, &logs, interval))
    });
    Some(Curve {
        agent: method.to_owned(),
        method: None,
        copies: copies.len(),
        against: first.against.to_owned(),
        points: points.collect(),
    })
}

fn point(trained_games: u64, logs: &[&MatchLog], interval: Interval) -> CurvePoint {
    let tally: Tally = logs.iter().map(|log| log.tally()).sum();
    let Interval { low, high } = interval.including(tally.score.unwrap_or(0.5));
    CurvePoint { trained_games, tally, low, high }
}
