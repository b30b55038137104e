//! Every match that a plan files games under: rated ones, training and its checkpoints.

use anyhow::Result;
use arena_games::{GameSpec, Position};

use crate::bad_input;
use crate::base::text::grouped;
use crate::config::settings::Opponent;
use crate::judge::Stopper;
use crate::store::Store;
use crate::store::manifest::{AgentPlan, EventPlan, Manifest, MatchPlan, Pairing};
use crate::store::record::{GameId, GameRecord};

/// What a match's games were played for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    /// The games behind the standings
    Rated,
    /// The games that a learner was trained on
    Training,
    /// The games behind the learning curves
    Checkpoint,
}

impl Stage {
    pub fn name(self) -> &'static str {
        ["rated", "training", "checkpoint"][self as usize]
    }
}

pub struct StoredMatch<'a> {
    pub event: &'a EventPlan,
    pub plan: &'a MatchPlan,
    pub stage: Stage,
    /// The names of `a` and `b`.
    pub sides: [&'a str; 2],
    /// The names of all who play in it. A seat's result names its agent by an index into these.
    pub agents: Vec<&'a str>,
    /// For a checkpoint: how many games `a` had been trained for.
    pub trained_games: Option<u64>,
    /// The game's usual start, which also words its moves.
    pub rules: Box<dyn Position>,
}

impl<'a> StoredMatch<'a> {
    /// An event's rated matches, then each learner's.
    pub fn all(event: &'a EventPlan) -> impl Iterator<Item = Self> {
        let rated = event.matches.iter().map(|pairing| Self::rated(event, pairing));
        rated.chain(event.agents.iter().flat_map(|agent| Self::of_learner(event, agent)))
    }

    pub fn rated(event: &'a EventPlan, pairing: &'a Pairing) -> Self {
        let sides = [pairing.a, pairing.b].map(|agent| event.agents[agent].name.as_str());
        let agents = pairing.agents().into_iter().map(|agent| event.agents[agent].name.as_str());
        Self { agents: agents.collect(), ..Self::new(event, &pairing.plan, Stage::Rated, sides) }
    }

    pub fn game(&self) -> &'a GameSpec {
        &self.event.settings.game
    }

    pub fn title(&self) -> String {
        self.agents.join(" vs ")
    }

    pub(crate) fn stopper(&self) -> Stopper {
        if self.stage == Stage::Rated { Stopper::new(self.event) } else { Stopper::unrated() }
    }

    fn new(event: &'a EventPlan, plan: &'a MatchPlan, stage: Stage, sides: [&'a str; 2]) -> Self {
        let (agents, rules) = (sides.into(), event.settings.game.start());
        Self { event, plan, stage, sides, agents, trained_games: None, rules }
    }

    fn of_learner(event: &'a EventPlan, agent: &'a AgentPlan) -> Vec<Self> {
        let Some(training) = &agent.training else { return Vec::new() };
        let partner = match agent.settings.train.as_ref().map(|train| &train.against) {
            Some(Opponent::Agent(name)) => name,
            _ => &agent.name,
        };
        let checkpoints = training.checkpoints.iter().map(|checkpoint| {
            let sides = [agent.name.as_str(), &training.measured_against];
            Self {
                trained_games: Some(training.earlier_games + checkpoint.after_games),
                ..Self::new(event, &checkpoint.plan, Stage::Checkpoint, sides)
            }
        });
        let trained = Self::new(event, &training.plan, Stage::Training, [&agent.name, partner]);
        [trained].into_iter().chain(checkpoints).collect()
    }
}

/// The game that `id` names, with its match.
pub fn find_game<'a>(
    store: &Store,
    manifest: &'a Manifest,
    id: &GameId,
) -> Result<(StoredMatch<'a>, GameRecord)> {
    let dir = store.dir().display();
    let all = manifest.events.iter().flat_map(StoredMatch::all);
    let mut fitting = all.filter(|stored| id.fits(stored.plan));
    let Some(stored) = fitting.next() else {
        return Err(bad_input!(
            "no match in {dir} has a game {id}. `arena export {dir} --format csv` lists the ids"
        ));
    };
    // Two events may hold the very same match.
    if let Some(other) = fitting.find(|other| other.plan.key != stored.plan.key) {
        let [one, other] = [stored, other]
            .map(|stored| format!("{} ({})", GameId::new(stored.plan, id.index), stored.title()));
        return Err(bad_input!("{id} could be {one} or {other}. Give the whole id"));
    }
    match store.game(&stored.plan.key, id.index)? {
        Some(record) => Ok((stored, record)),
        None => {
            let spans = store.spans(&stored.plan.key)?;
            let hint = spans.last().map_or_else(
                || "has no stored games".to_owned(),
                |last| format!("has stored games up to number {}", grouped(last.end)),
            );
            Err(bad_input!("{dir} holds no game {id}: {} {hint}", stored.title()))
        }
    }
}
