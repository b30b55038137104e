//! Where each agent's state comes from: its `state` folder, or a training that is planned here.

use std::cmp::Ordering;

use anyhow::Result;
use serde_json::{Value, json};

use super::deals::EventDeals;
use super::{AgentId, Kind, Planner, StateSource, Task, TaskSide};
use crate::bad_input;
use crate::base::hash;
use crate::base::text::counted;
use crate::config::settings::{EventSettings, Opponent, Train};
use crate::play::referee::{Deals, Lines, Lineup};
use crate::play::{Code, Launch};
use crate::run::roster::{Entrant, Field, StartingState};
use crate::store::manifest::{Checkpoint, MatchPlan, TrainingPlan};
use crate::store::state::{Conditions, Label, Origin};

/// An agent as it enters its rated games.
#[derive(Clone)]
pub(super) struct Contestant {
    pub(super) name: String,
    pub(super) side: TaskSide,
    /// Of its files, its settings and its state.
    pub(super) hash: String,
    /// All of it that decides a game, for a match's key.
    pub(super) terms: Value,
    lineage: Lineage,
}

/// A state and how it comes about.
#[derive(Clone)]
struct Lineage {
    source: StateSource,
    terms: Value,
    /// Set if it is the agent's own training that makes it: the games that it starts with.
    trained_from: Option<u64>,
}

impl<'a> Planner<'a> {
    pub(super) fn contestant(&mut self, id: AgentId) -> Result<Contestant> {
        let entrant = self.entrant(id);
        if let Some(known) = self.contestants.get(&id) {
            return known.clone().ok_or_else(|| {
                bad_input!(
                    "{}: the training of `{}` waits for itself, through `train.against`. Train one of the \
                     agents against `self`, `initial` or an agent that doesn't train",
                    self.fields[id.0].place,
                    entrant.name()
                )
            });
        }
        self.contestants.insert(id, None);
        let launch = self.add_launch(entrant.launch.clone());
        let lineage = self.lineage(id, launch)?;
        self.warn_of(entrant, &lineage);
        let learns = entrant.settings.learn;
        let hash = hash::of(&json!([entrant.hash, learns, lineage.terms]));
        let contestant = Contestant {
            name: entrant.name().to_owned(),
            side: TaskSide { launch, state: lineage.source.clone(), learns },
            terms: side_terms(entrant, &hash),
            hash,
            lineage,
        };
        self.contestants.insert(id, Some(contestant.clone()));
        Ok(contestant)
    }

    /// Plans the games that measure a learner during its training.
    pub(super) fn checkpoints(
        &mut self,
        id: AgentId,
        learner: &Contestant,
        deals: &EventDeals,
    ) -> Result<Option<TrainingPlan>> {
        let (field, entrant) = (&self.fields[id.0], self.entrant(id));
        let (&StateSource::Trained { task, games }, Some(earlier_games), Some(train)) =
            (&learner.side.state, learner.lineage.trained_from, &entrant.settings.train)
        else {
            return Ok(None);
        };
        let plan = MatchPlan { games: Some(games), ..self.tasks[task].plan.clone() };
        let mut training = TrainingPlan {
            plan,
            earlier_games,
            measured_against: String::new(),
            checkpoints: Vec::new(),
        };
        // With one seat, the learner is measured alone.
        let (mut opponent, mut opponent_terms) = (None, Value::Null);
        if field.settings.seat_count() > 1 {
            let reference = field.baseline.or_else(|| field.find("random"));
            let Some(reference) = reference.filter(|_| train.checkpoints > 0) else {
                return Ok(Some(training));
            };
            let mut reference = self.contestant((id.0, reference))?;
            reference.side.learns = false;
            if reference.name == learner.name {
                reference.side.launch = self.twin(&entrant.launch, "trained")?;
            }
            training.measured_against = reference.name;
            (opponent, opponent_terms) = (Some(reference.side), reference.terms);
        }
        let count = train.checkpoints.min(games);
        for after_games in (1..=count).map(|step| games * step / count) {
            let terms = json!([
                "checkpoint",
                self.terms(id.0),
                deals.terms,
                training.plan.key,
                after_games,
                opponent_terms
            ]);
            let games = Some(checkpoint_games(&field.settings));
            let plan =
                MatchPlan { key: self.unused_key(&terms), games, a_leads: true, alternates: true };
            let frozen = TaskSide {
                state: StateSource::Trained { task, games: after_games },
                learns: false,
                ..learner.side
            };
            let stream = self.stream(id.0).branch(&format!("checkpoint {after_games}"));
            let games_per_deal =
                if field.settings.seat_count() == 2 { deals.deals.games_per_deal } else { 1 };
            let (sides, deals) = (
                [frozen].into_iter().chain(opponent.clone()).collect::<Vec<_>>(),
                Deals { stream, games_per_deal, ..deals.deals.clone() },
            );
            self.add(Task {
                event: id.0,
                kind: Kind::Checkpoint,
                lineup: lineup_of_learner(&field.settings, sides.len()),
                plan: plan.clone(),
                sides,
                deals,
            });
            if let Kind::Training { stops, .. } = &mut self.tasks[task].kind
                && let Err(place) = stops.binary_search(&after_games)
            {
                stops.insert(place, after_games);
            }
            training.checkpoints.push(Checkpoint { after_games, plan });
        }
        Ok(Some(training))
    }

    fn entrant(&self, (event, agent): AgentId) -> &'a Entrant {
        &self.fields[event].entrants[agent]
    }

    fn add_launch(&mut self, launch: Launch) -> usize {
        self.launches.push(launch);
        self.launches.len() - 1
    }

    /// A second instance of an agent, to sit opposite it, with a library and seeds of its own.
    pub(super) fn twin(&mut self, original: &Launch, role: &str) -> Result<usize> {
        let (name, owner) = (format!("{} ({role})", original.name), original.owner().clone());
        let mut launch = Launch { name, copy_of: Some(owner), ..original.clone() };
        if let Code::Library(path) = &mut launch.code {
            *path = self.workspace.file("so", &std::fs::read(&*path)?)?;
        }
        Ok(self.add_launch(launch))
    }

    fn lineage(&mut self, id: AgentId, launch: usize) -> Result<Lineage> {
        let entrant = self.entrant(id);
        let Some(state) = &entrant.state else {
            return Ok(Lineage {
                source: StateSource::None,
                terms: Value::Null,
                trained_from: None,
            });
        };
        if let Some(train) = &entrant.settings.train {
            return self.training(id, launch, train, state);
        }
        // An agent that shares its `state` with one that trains plays with what that one learns.
        match self.trainers_of(entrant).next() {
            Some(trainer) => {
                Ok(Lineage { trained_from: None, ..self.contestant(trainer)?.lineage })
            }
            None => {
                self.warn_of_other_conditions(entrant, state, &conditions(entrant));
                Ok(as_found(state))
            }
        }
    }

    fn trainers_of(&self, entrant: &'a Entrant) -> impl Iterator<Item = AgentId> + use<'a> {
        let agents = self.fields.iter().enumerate().flat_map(|(event, field)| {
            field
                .entrants
                .iter()
                .enumerate()
                .map(move |(agent, other)| ((event, agent), &other.settings))
        });
        let home = &entrant.settings.state;
        agents
            .filter(move |(_, other)| {
                home.is_some() && other.state == *home && other.train.is_some()
            })
            .map(|(id, _)| id)
    }

    fn training(
        &mut self,
        id: AgentId,
        launch: usize,
        train: &Train,
        state: &StartingState,
    ) -> Result<Lineage> {
        let (entrant, field) = (self.entrant(id), &self.fields[id.0]);
        let opponent = match &train.against {
            Opponent::Agent(name) => {
                field.find(name).map(|agent| self.contestant((id.0, agent))).transpose()?
            }
            Opponent::Itself | Opponent::Initial => None,
        };
        let against = opponent
            .as_ref()
            .map_or_else(|| json!(train.against), |opponent| opponent.terms.clone());
        let trained_with = conditions(entrant)
            .with("opponent", opponent_in_words(field, &train.against))
            .with_version(&entrant.hash);
        self.warn_of_other_conditions(entrant, state, &trained_with);
        let terms =
            json!(["training", self.terms(id.0), side_terms(entrant, &entrant.hash), against]);
        let key_from = |origin: &Origin| hash::of(&json!([terms, origin.hash, origin.games]));
        let (origin, start) = self.origin(state, key_from)?;
        let (key, games) = (key_from(&origin), train.games.saturating_sub(origin.games));
        if games == 0 {
            return Ok(as_found(state));
        }

        let mut sides = vec![TaskSide { launch, state: start.clone(), learns: true }];
        sides.extend(opponent.map(|opponent| TaskSide { learns: false, ..opponent.side }));
        if train.against == Opponent::Initial {
            sides.push(TaskSide {
                launch: self.twin(&entrant.launch, "initial")?,
                state: start,
                learns: false,
            });
        }
        let task = self.task_by_key.get(&key).copied().unwrap_or_else(|| {
            let stream = self
                .stream(id.0)
                .branch("training")
                .branch(entrant.name())
                .branch(&origin.games.to_string());
            self.add(Task {
                event: id.0,
                kind: Kind::Training { stops: Vec::new(), homes: Vec::new() },
                plan: MatchPlan {
                    key: key.clone(),
                    games: Some(games),
                    a_leads: true,
                    alternates: true,
                },
                lineup: lineup_of_learner(&field.settings, sides.len()),
                sides,
                deals: Deals {
                    stream,
                    lines: Lines::None,
                    games_per_deal: 1,
                    repeat: None,
                    first_opening: 0,
                },
            })
        });
        let trained_from = Some(origin.games);
        let is_saved = match state.label.as_ref().map(|label| label.games.cmp(&train.games)) {
            Some(Ordering::Greater) => true,
            Some(Ordering::Equal) => !self.was_trained_again(&key, games, state)?,
            Some(Ordering::Less) | None => false,
        };
        let home = entrant.settings.state.clone().filter(|_| !is_saved);
        self.extend_training(
            task,
            games,
            home.map(|home| (home, Label { games: train.games, origin, trained_with })),
            id,
        )?;
        Ok(Lineage {
            source: StateSource::Trained { task, games },
            terms: json!([key, games]),
            trained_from,
        })
    }

    /// Where a training starts. If the folder holds the arena's own write of a training that is
    /// in the store, that training goes on, and so its agent is no new one.
    fn origin(
        &self,
        state: &StartingState,
        key_from: impl Fn(&Origin) -> String,
    ) -> Result<(Origin, StateSource)> {
        if let (Some(Label { origin, .. }), Some(store)) = (&state.label, self.earlier)
            && store.snapshot_info(&key_from(origin), 0)?.is_some()
        {
            let start = self.workspace.folder(&store.snapshot_state(&key_from(origin), 0, 0)?)?;
            return Ok((origin.clone(), StateSource::Given(start)));
        }
        let games = state.label.as_ref().map_or(0, |label| label.games);
        Ok((Origin { hash: state.hash.clone(), games }, StateSource::Given(state.dir.clone())))
    }

    /// Whether `--replay-forfeits` has undone the training that `state` came of.
    fn was_trained_again(&self, key: &str, games: u64, state: &StartingState) -> Result<bool> {
        let Some(store) = self.earlier else { return Ok(false) };
        if store.replays(key)?.is_empty() {
            return Ok(false);
        }
        let last = store.snapshot_info(key, games)?.unwrap_or_default();
        let is_done = last.finished || last.after_games == games;
        Ok(!is_done || store.snapshot_state(key, last.after_games, 0)?.hash() != state.hash)
    }

    /// Several events may ask for one training, each to its own length.
    fn extend_training(
        &mut self,
        task: usize,
        games: u64,
        home: Option<(std::path::PathBuf, Label)>,
        id: AgentId,
    ) -> Result<()> {
        let is_rival = |(index, other): (usize, &Task)| match (&other.kind, &home) {
            (Kind::Training { homes, .. }, Some((dir, label))) => homes
                .iter()
                .any(|(taken, its_label)| taken == dir && (index != task || its_label != label)),
            _ => false,
        };
        if self.tasks.iter().enumerate().any(is_rival) {
            let (place, name) = (&self.fields[id.0].place, self.entrant(id).name());
            return Err(bad_input!(
                "{place}: `{name}` and another agent train into one `state` folder. Give each its own"
            ));
        }
        let Task { kind: Kind::Training { stops, homes }, plan, .. } = &mut self.tasks[task] else {
            return Ok(());
        };
        if let Err(place) = stops.binary_search(&games) {
            stops.insert(place, games);
        }
        plan.games = stops.last().copied();
        homes.extend(home);
        Ok(())
    }

    fn warn_of_other_conditions(
        &mut self,
        entrant: &Entrant,
        state: &StartingState,
        now: &Conditions,
    ) {
        if let (Some(label), Some(dir)) = (&state.label, &entrant.settings.state) {
            self.warnings.extend(label.trained_with.warning(now, entrant.name(), dir));
        }
    }

    fn warn_of(&mut self, entrant: &Entrant, lineage: &Lineage) {
        let (name, settings) = (entrant.name(), &entrant.settings);
        self.warnings.extend(entrant.warnings.iter().map(|warning| format!("`{name}`: {warning}")));
        let is_trained = matches!(lineage.source, StateSource::Trained { .. });
        let is_blank = entrant.state.as_ref().is_none_or(|state| state.is_empty);
        let needs_training = entrant.description.as_ref().is_some_and(|own| own.needs_training);
        if needs_training && is_blank && !is_trained && !settings.learn {
            self.warnings.push(format!(
                "`{name}` has learned nothing yet, and will play badly. Add `train: {{games: 50000, against: self}}`, \
                 or a `state` folder that holds its training"
            ));
        } else if let Some(home) = settings.state.as_ref().filter(|_| entrant.description.is_some())
            && is_blank
            && !(is_trained || settings.learn || settings.train.is_some())
        {
            self.warnings.push(format!(
                "`{name}` finds nothing in its `state` folder {}, so it plays as it would without. Check the path, or add `train`",
                home.display()
            ));
        }
        if let (Some(train @ Train { games: 1.., .. }), Some(home), false) =
            (&settings.train, &settings.state, is_trained)
        {
            self.warnings.push(format!(
                "`{name}` plays from {}, which already has its {} of training. To train it anew, remove that folder",
                home.display(),
                counted(train.games, "game")
            ));
        }
    }
}

/// What bears on any use of a state. A command is left out, as its paths may differ.
fn conditions(entrant: &Entrant) -> Conditions {
    Conditions::new(&entrant.launch.game.spec, &entrant.launch.params)
        .with("plugin", entrant.plugin().unwrap_or("none"))
}

fn opponent_in_words(field: &Field, against: &Opponent) -> String {
    match against {
        Opponent::Itself => "self".to_owned(),
        Opponent::Initial => "initial".to_owned(),
        Opponent::Agent(name) => match field.find(name).map(|agent| &field.entrants[agent]) {
            Some(other) if !other.launch.params.is_empty() => {
                format!("{} {}", other.name(), json!(other.launch.params))
            }
            other => other.map_or(name.as_str(), Entrant::name).to_owned(),
        },
    }
}

fn lineup_of_learner(event: &EventSettings, agents: usize) -> Lineup {
    match (agents, event.seat_count()) {
        (1, _) => Lineup::SelfPlay,
        (_, 2) => Lineup::Pair,
        _ => Lineup::OneAgainstAll,
    }
}

fn as_found(state: &StartingState) -> Lineage {
    Lineage {
        source: StateSource::Given(state.dir.clone()),
        terms: json!(state.hash),
        trained_from: None,
    }
}

/// Its name is among them because its seeds come from it.
fn side_terms(entrant: &Entrant, hash: &str) -> Value {
    let time = entrant.launch.time;
    let limit = time.period.map_or(json!(time.limit), |moves| json!([time.limit, moves]));
    json!([entrant.name(), hash, limit, time.margin])
}

/// A cap that was meant for early stopping would be far too many.
fn checkpoint_games(event: &EventSettings) -> u64 {
    event
        .games_per_match
        .filter(|_| event.stop == crate::config::settings::Stop::Fixed)
        .unwrap_or(EventSettings::DEFAULT_GAMES)
}
