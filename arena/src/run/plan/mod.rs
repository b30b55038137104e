//! From the agents that take part to the games that must be played.

mod deals;
mod league;
mod tables;
mod task;
mod training;

use std::collections::HashMap;

use anyhow::Result;
use serde_json::{Value, json};

pub use tables::Meetings;
pub use task::{Kind, StateSource, Task, TaskSide};

use crate::bad_input;
use crate::base::{hash, stamp};
use crate::config::Family;
use crate::config::settings::{EventSettings, Isolation, Remote, Seats, Seed, Tournament};
use crate::play::Launch;
use crate::play::referee::{Deals, Lineup, Stream};
use crate::run::fingerprint::AgentFiles;
use crate::run::roster::Field;
use crate::store::Store;
use crate::store::manifest::{AgentPlan, EventPlan, Manifest, MatchPlan, Pairing};
use crate::store::workspace::Workspace;
use deals::EventDeals;
use training::Contestant;

/// A seed with fewer characters could be found by trying them all against one's own cards.
const SHORTEST_SECRET_SEED: usize = 16;

pub struct Plan {
    pub manifest: Manifest,
    /// A training comes before the tasks that need its state.
    pub tasks: Vec<Task>,
    /// What [`TaskSide::launch`] indexes.
    pub launches: Vec<Launch>,
    /// The name and the files of each agent and game.
    pub files: Vec<(String, AgentFiles)>,
    pub warnings: Vec<String>,
    /// The tasks after so many are those of leagues, which change from round to round.
    fixed_tasks: usize,
    leagues: Vec<league::Fixtures>,
}

/// An agent, as an index into the fields and one into that field's entrants.
type AgentId = (usize, usize);

struct Planner<'a> {
    fields: &'a [Field],
    seed: &'a Seed,
    workspace: &'a Workspace,
    earlier: Option<&'a Store>,
    /// `None` while an agent's training is being planned.
    contestants: HashMap<AgentId, Option<Contestant>>,
    /// Further instances of agents, by the launch that they copy and their number.
    copies: HashMap<(usize, usize), usize>,
    task_by_key: HashMap<String, usize>,
    tasks: Vec<Task>,
    launches: Vec<Launch>,
    leagues: Vec<league::Fixtures>,
    warnings: Vec<String>,
}

impl Plan {
    /// `earlier` is the results folder's store, if it has one. Nothing is written to it.
    pub fn new(
        tournament: &Tournament,
        fields: &[Field],
        seed: Seed,
        workspace: &Workspace,
        earlier: Option<&Store>,
    ) -> Result<Self> {
        let mut planner = Planner {
            fields,
            seed: &seed,
            workspace,
            earlier,
            contestants: HashMap::new(),
            copies: HashMap::new(),
            task_by_key: HashMap::new(),
            tasks: Vec::new(),
            launches: Vec::new(),
            leagues: Vec::new(),
            warnings: Vec::new(),
        };
        let events: Vec<EventPlan> =
            (0..fields.len()).map(|event| planner.event(event)).collect::<Result<_>>()?;
        (0..planner.tasks.len()).try_for_each(|task| planner.fill_seats(task))?;
        let Planner { tasks, launches, leagues, mut warnings, .. } = planner;
        let before = earlier.map(Store::latest_manifest).transpose()?.flatten();
        warnings.extend(seed_warning(&seed, &events, before.as_ref()));
        let manifest = Manifest {
            name: tournament.name.clone(),
            file: tournament.file.clone(),
            seed,
            arena_version: env!("CARGO_PKG_VERSION").to_owned(),
            started: stamp::now(),
            shard: None,
            events,
        };
        let entrants = fields.iter().flat_map(|field| &field.entrants);
        let games =
            fields.iter().map(|field| (field.game.name().to_owned(), field.game_files.clone()));
        let files =
            entrants.map(|one| (one.name().to_owned(), one.files.clone())).chain(games).collect();
        let fixed_tasks = tasks.len();
        let mut plan = Self { manifest, tasks, launches, files, warnings, fixed_tasks, leagues };
        plan.set_league_tasks(|_, _| true);
        Ok(plan)
    }

    pub fn has_waiting_agents(&self) -> bool {
        self.launches.iter().any(|launch| launch.remote.waits)
    }

    /// Whether the settings of any agent in `task` pass `test`.
    pub fn has_side(&self, task: usize, test: impl Fn(&Remote) -> bool) -> bool {
        self.tasks[task].sides.iter().any(|side| test(&self.launches[side.launch].remote))
    }
}

impl Planner<'_> {
    fn event(&mut self, event: usize) -> Result<EventPlan> {
        let field = &self.fields[event];
        let contestants: Vec<Contestant> =
            (0..field.rated).map(|agent| self.contestant((event, agent))).collect::<Result<_>>()?;
        let deals = EventDeals::new(field, self.stream(event), self.workspace)?;
        let mut agents = Vec::new();
        for (agent, (entrant, contestant)) in field.entrants.iter().zip(&contestants).enumerate() {
            agents.push(AgentPlan {
                name: entrant.name().to_owned(),
                settings: entrant.settings.clone(),
                plugin: entrant.plugin().map(str::to_owned),
                hash: contestant.hash.clone(),
                series: entrant.series.clone(),
                training: self.checkpoints((event, agent), contestant, &deals)?,
            });
        }
        let mut plan = EventPlan {
            settings: field.settings.clone(),
            agents,
            skipped: field.skipped.clone(),
            baseline: field.baseline,
            book_size: deals.book_size,
            matches: Vec::new(),
            unlisted_matches: 0,
            league: None,
        };
        if field.settings.schedule.is_league() {
            return self.league((event, &mut plan), &contestants, &deals).map(|()| plan);
        }
        let names: Vec<&str> = contestants.iter().map(|one| one.name.as_str()).collect();
        let Meetings { tables, games } = Meetings::new(&field.settings, &names, self.stream(event))
            .map_err(|why| bad_input!("{}: {why}", field.place))?;
        let (mut matches, mut sittings) = (Vec::new(), HashMap::new());
        for table in tables {
            let seated: Vec<&Contestant> = table.iter().map(|&agent| &contestants[agent]).collect();
            let (a, b) = (table[0], table[1 % table.len()]);
            let sitting =
                *sittings.entry(table.clone()).and_modify(|count| *count += 1).or_insert(0);
            let plan = self.rated(event, (&seated, sitting), &deals, games);
            let table = if field.settings.has_tables() { table } else { Vec::new() };
            matches.push(Pairing { a, b, table, plan, extended_from: None });
        }
        plan.settings.games_per_match = games;
        Ok(EventPlan { matches, ..plan })
    }

    /// The key of a round robin's match, and whether its first agent starts.
    fn rated_key(
        &self,
        event: usize,
        seated: &[&Contestant],
        deals: &EventDeals,
    ) -> (String, bool) {
        let alternates = self.fields[event].settings.seats == Seats::Alternate;
        let a_leads = !alternates || seated.is_sorted_by_key(|one| &one.name);
        let mut sides: Vec<&Value> = seated.iter().map(|one| &one.terms).collect();
        if !a_leads {
            sides.reverse();
        }
        let terms = json!(["match", self.terms(event), deals.terms, alternates, sides]);
        (self.unused_key(&terms), a_leads)
    }

    /// A sample of tables may seat the same agents again, and `sitting` counts those times from 0.
    fn rated(
        &mut self,
        event: usize,
        (seated, sitting): (&[&Contestant], u64),
        deals: &EventDeals,
        games: Option<u64>,
    ) -> MatchPlan {
        let settings = &self.fields[event].settings;
        let alternates = settings.seats == Seats::Alternate;
        let (key, a_leads) = self.rated_key(event, seated, deals);
        let mut deals =
            Deals { games_per_deal: settings.games_per_trial(seated.len()), ..deals.deals.clone() };
        if settings.seat_count() > 2 {
            // Two agents' trials are pooled over their tables, so each table has deals of its own.
            let names: Vec<&str> = seated.iter().map(|one| one.name.as_str()).collect();
            deals.stream = deals.stream.branch(&json!([names, sitting]).to_string());
        }
        let lineup = match settings.seat_count() {
            2 => Lineup::Pair,
            _ => Lineup::Table { agents: seated.len(), stream: deals.stream.branch("seats") },
        };
        let plan = MatchPlan { key, games, a_leads, alternates };
        let sides = seated.iter().map(|one| one.side.clone()).collect();
        self.add(Task { event, kind: Kind::Rated, plan: plan.clone(), lineup, sides, deals });
        plan
    }

    /// Adds the copies of its agents that a task needs to fill the game's seats.
    fn fill_seats(&mut self, index: usize) -> Result<()> {
        let task = &self.tasks[index];
        let owners = task.lineup.agents_of_sides(self.fields[task.event].settings.seat_count());
        for (side, &owner) in owners.iter().enumerate().skip(task.sides.len()) {
            let original = self.tasks[index].sides[owner].clone();
            let number = owners[..=side].iter().filter(|&&other| other == owner).count();
            let launch = match self.copies.get(&(original.launch, number)) {
                Some(&launch) => launch,
                None => {
                    self.twin(&self.launches[original.launch].clone(), &format!("copy {number}"))?
                }
            };
            self.copies.insert((original.launch, number), launch);
            self.tasks[index].sides.push(TaskSide { launch, ..original });
        }
        Ok(())
    }

    fn add(&mut self, task: Task) -> usize {
        self.task_by_key.insert(task.plan.key.clone(), self.tasks.len());
        self.tasks.push(task);
        self.tasks.len() - 1
    }

    /// Two events may hold one match, and each then keeps its own games.
    fn unused_key(&self, terms: &Value) -> String {
        let mut keys = (0..).map(|earlier| hash::of(&(terms, earlier)));
        keys.find(|key| !self.task_by_key.contains_key(key)).expect("there is no end of keys")
    }

    fn stream(&self, event: usize) -> Stream {
        Stream::new(self.seed, &self.fields[event].settings.game)
    }

    /// All of an event that decides how any of its games goes. The fields are spelt out so that
    /// a new setting leaves the keys of stored matches as they are.
    fn terms(&self, event: usize) -> Value {
        let EventSettings { game, adjudicate, isolation, memory, .. } =
            &self.fields[event].settings;
        let resign = adjudicate.resign.map(|rule| (rule.score, rule.moves));
        let draw = adjudicate.draw.map(|rule| (rule.score, rule.moves, rule.after));
        let settings = &self.fields[event].settings;
        let game = match &settings.outside {
            Some(outside) => json!([game.brief(), outside.hash, settings.has_tables()]),
            None => game.brief().into(),
        };
        let settles = adjudicate.dead_stones && Family::Stones.has(&settings.game);
        let game = if settles { json!([game, "dead stones"]) } else { game };
        json!([self.seed, game, adjudicate.max_moves, resign, draw, isolation, memory])
    }
}

/// A sandboxed agent that knows the seed knows every deal.
fn seed_warning(seed: &Seed, events: &[EventPlan], before: Option<&Manifest>) -> Option<String> {
    let is_secret = |event: &&EventPlan| {
        event.settings.isolation == Isolation::Sandbox && event.settings.info().chance
    };
    let mut agents = events.iter().filter(is_secret).flat_map(|event| &event.agents).peekable();
    agents.peek()?;
    if seed.0.chars().count() < SHORTEST_SECRET_SEED {
        return Some(format!(
            "the seed `{seed}` is short enough to guess, and an agent that guesses it knows every deal. \
             Leave `seed` out for a random one"
        ));
    }
    let before = before.filter(|before| before.seed == *seed)?;
    let was_there = |agent: &AgentPlan| {
        before.events.iter().flat_map(|event| &event.agents).any(|old| old.hash == agent.hash)
    };
    let newcomer = &agents.find(|agent| !was_there(agent))?.name;
    Some(format!(
        "`{newcomer}` is new or changed, and the seed was already published with the earlier results. If its \
         author saw them, it may know every deal: play again with --fresh and a new seed"
    ))
}
