//! What agents learned: how long they trained, their curves, and the charts that they published.

use std::collections::BTreeMap;

use anyhow::Result;
use arena_sdk::Series;
use arena_stats::{Interval, Sample, Scores, Sheet, pooled_scores};

use super::stopper::layout;
use super::tables::Valuation;
use super::{
    AgentSeries, Curve, CurvePoint, MatchLog, MeanReturn, Stopper, Tally, Training, methods, survey,
};
use crate::config::settings::{Opponent, Score};
use crate::store::Store;
use crate::store::manifest::{AgentPlan, EventPlan, MatchPlan, TrainingPlan};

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
    for pairing in event.matches.iter().filter(|pairing| survey::has_learner(event, pairing)) {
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
    /// For each log, if the curve is one of returns: the learner's mean in each trial.
    returns: Vec<Vec<f64>>,
}

/// One curve for each agent with checkpoints, then one for each method.
pub(super) fn curves(store: &Store, event: &EventPlan) -> Result<Vec<Curve>> {
    let by_returns = event.settings.score() == Score::Returns || event.settings.seat_count() == 1;
    let mut learners = Vec::new();
    for agent in &event.agents {
        let Some(training) = &agent.training else { continue };
        let (mut logs, mut returns) = (Vec::new(), Vec::new());
        for checkpoint in &training.checkpoints {
            let log = MatchLog::new(event, &checkpoint.plan, Stopper::unrated()).read(store)?;
            if log.tally().games > 0 {
                logs.push((training.earlier_games + checkpoint.after_games, log));
                if by_returns {
                    returns.push(returns_by_trial(store, event, &checkpoint.plan)?);
                }
            }
        }
        learners.push(Measurements { agent, against: &training.measured_against, logs, returns });
    }
    let alpha = event.settings.alpha;
    let of_methods = methods::families(event).into_iter().filter_map(|(method, _)| {
        let is_copy =
            |learner: &&Measurements| learner.agent.settings.method.as_deref() == Some(method);
        method_curve(method, &learners.iter().filter(is_copy).collect::<Vec<_>>(), alpha)
    });
    let curves = learners
        .iter()
        .map(|learner| own_curve(learner, event.settings.return_range(), alpha))
        .chain(of_methods);
    Ok(curves.filter(|curve| !curve.points.is_empty()).collect())
}

/// Games that share a deal or an opening are one trial.
fn returns_by_trial(store: &Store, event: &EventPlan, plan: &MatchPlan) -> Result<Vec<f64>> {
    let (settings, valuation) = (&event.settings, Valuation::of(&event.settings));
    let games_per_deal = if settings.seat_count() == 2 { settings.games_per_deal() } else { 1 };
    let games_per_opening = games_per_deal.saturating_mul(layout(event).repeat);
    let mut trials: BTreeMap<u64, (f64, f64)> = BTreeMap::new();
    store.scan(&plan.key, 0..plan.games.unwrap_or(u64::MAX), |number, game| {
        let trial = number / games_per_opening % event.book_size.unwrap_or(u64::MAX);
        let (sum, count) = trials.entry(trial).or_default();
        for seat in game.seats()?.iter().filter(|seat| seat.agent == 0) {
            (*sum, *count) = (*sum + valuation.value(seat), *count + 1.0);
        }
        Ok(())
    })?;
    Ok(trials.into_values().map(|(sum, count)| sum / count.max(1.0)).collect())
}

/// Without a `range` there is no worst case to allow for, and Student's interval must do.
fn mean_return(trials: &[f64], range: Option<[f64; 2]>, alpha: f64) -> MeanReturn {
    let sample = Sample::of(trials);
    let Interval { low, high } = match range {
        Some([low, high]) => {
            let scores: Scores = trials.iter().map(|value| (value - low) / (high - low)).collect();
            scores.interval(alpha).scaled(low, high).including(sample.mean)
        }
        None => sample.estimate().interval(alpha),
    };
    MeanReturn { mean_return: sample.mean, return_low: low, return_high: high }
}

fn own_curve(learner: &Measurements, range: Option<[f64; 2]>, alpha: f64) -> Curve {
    let points = learner.logs.iter().enumerate().map(|(index, (trained_games, log))| {
        let scores =
            if log.variety.is_repeating() { log.as_one_trial() } else { log.sheet.scores() };
        let returns = learner.returns.get(index).map(|trials| mean_return(trials, range, alpha));
        CurvePoint { returns, ..point(*trained_games, &[log], scores.interval(alpha)) }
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
            copies.iter().map(|copy| copy.logs.iter().position(|(at, _)| *at == trained_games));
        let reached: Vec<(_, usize)> =
            copies.iter().zip(reached.collect::<Option<Vec<_>>>()?).collect();
        let logs: Vec<&MatchLog> = reached.iter().map(|&(copy, at)| &copy.logs[at].1).collect();
        let scores: Vec<f64> = logs.iter().filter_map(|log| log.tally().score).collect();
        let sheets: Vec<&Sheet> = logs.iter().map(|log| &log.sheet).collect();
        let estimate = methods::across_seeds(&scores, pooled_scores(&sheets).estimate());
        let returns: Option<Vec<_>> =
            reached.iter().map(|&(copy, at)| copy.returns.get(at)).collect();
        Some(CurvePoint {
            returns: returns.map(|returns| method_return(&returns, alpha)),
            ..point(trained_games, &logs, estimate.interval(alpha).as_share())
        })
    });
    Some(Curve {
        agent: method.to_owned(),
        method: None,
        copies: copies.len(),
        against: first.against.to_owned(),
        points: points.collect(),
    })
}

/// From each copy's returns on the same deals.
fn method_return(copies: &[&Vec<f64>], alpha: f64) -> MeanReturn {
    let means: Vec<f64> = copies.iter().map(|trials| Sample::of(trials).mean).collect();
    let of_deal = |deal| copies.iter().map(|trials| trials.get(deal)).sum::<Option<f64>>();
    let deals: Vec<f64> = (0..).map_while(of_deal).map(|sum| sum / copies.len() as f64).collect();
    let estimate = methods::across_seeds(&means, Sample::of(&deals).estimate());
    let Interval { low, high } = estimate.interval(alpha);
    MeanReturn { mean_return: estimate.value, return_low: low, return_high: high }
}

fn point(trained_games: u64, logs: &[&MatchLog], interval: Interval) -> CurvePoint {
    let tally: Tally = logs.iter().map(|log| log.tally()).sum();
    let Interval { low, high } = interval.including(tally.score.unwrap_or(0.5));
    CurvePoint { trained_games, tally, low, high, returns: None }
}
