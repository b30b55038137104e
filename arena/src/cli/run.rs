mod count;
pub mod duel;
mod flags;
mod slurm;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::report::Output;
use crate::bad_input;
use crate::base::error::Exit;
use crate::base::output::{note, warn};
use crate::config;
use crate::config::settings::{Entry, Seed, Tournament};
use crate::judge::{self, Report};
use crate::os::{Interrupt, cores_at_hand};
use crate::run::forfeits::Replay;
use crate::run::league::Leagues;
use crate::run::plan::{Kind, Plan};
use crate::run::{cluster, known_games, roster, schedule};
use crate::store::manifest::{EventPlan, Manifest, Shard};
use crate::store::state::StateLocks;
use crate::store::workspace::Workspace;
use crate::store::{FolderLock, Store};
use count::Stored;
pub use flags::PlayFlags;
use flags::ResultFlags;

/// Enough to be worth it, and few enough for the limits of most remote services.
const JOBS_WITH_WAITING_AGENTS: usize = 16;
/// An interrupt does not wait for the report of more, which takes seconds.
const MAX_MATCHES_TO_WAIT_FOR: usize = 5000;
/// Nor does it wait for the next round to be worked out among more.
const MAX_AGENTS_TO_WAIT_FOR: usize = 300;
pub const INTERRUPTED: &str =
    "Interrupted. The games so far are stored: run the same command to go on.";

/// Play what is missing of a tournament, and print its tables
#[derive(Default, clap::Args)]
#[command(
    after_help = "Examples:\n  arena run tournament.yaml\n  arena run tournament.yaml --require \"new > old\" --format json"
)]
pub struct Args {
    /// The tournament file, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    playing: PlayFlags,
    /// Play only part I of N, counted from 0, for `arena merge` to join
    #[arg(long, value_name = "I/N", conflicts_with = "require")]
    shard: Option<Shard>,
    /// Train the learners, and play no rated game
    #[arg(long, conflicts_with = "require")]
    train_only: bool,
    #[command(flatten)]
    results: ResultFlags,
    #[command(flatten)]
    slurm: slurm::SlurmArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let interrupt = Interrupt::install()?;
    if args.slurm.shards.is_some() && args.file == Path::new(config::STANDARD_INPUT) {
        return Err(bad_input!(
            "Slurm's jobs can't read this standard input. Save the tournament as a file"
        ));
    }
    run_tournament(args, &roster::load(&args.file)?, &interrupt)
}

fn run_tournament(args: &Args, tournament: &Tournament, interrupt: &Interrupt) -> Result<Exit> {
    let run = || play_and_report(args, tournament, interrupt);
    match args.results.watch {
        true if args.slurm.shards.is_some() => Err(bad_input!(
            "--watch shows games that are played here, and --slurm plays them elsewhere. Drop --watch, and use `arena serve` on the results"
        )),
        true => super::serve::during(&args.results_dir(), &args.results.listen, run),
        false if args.results.listen.is_given() => {
            Err(bad_input!("--port, --host and --allow-host are for the live page. Add --watch"))
        }
        false => run(),
    }
}

fn play_and_report(args: &Args, tournament: &Tournament, interrupt: &Interrupt) -> Result<Exit> {
    if let Some(shards) = args.slurm.shards {
        return slurm::run(args, shards.into(), tournament, interrupt);
    }
    args.playing.cores()?;
    let mut states = StateLocks::default();
    let (mut plan, store, workspace) = args.begin_with(tournament, &mut states)?;
    let before = Stored::count(&store, &plan.manifest)?;
    let matches: usize = plan.manifest.events.iter().map(EventPlan::possible_matches).sum();
    let conclude = |manifest: &Manifest, outcome: Result<schedule::Outcome>| {
        if let Ok(after) = Stored::count(&store, manifest) {
            after.say_unrated_since(before);
            if outcome.as_ref().is_err_and(|error| error.is::<schedule::CapReached>()) {
                let rated_games = after.rated.saturating_sub(before.rated);
                let so_far = schedule::Outcome { rated_games, ..Default::default() };
                args.conclude(&store, manifest, &so_far)?;
            } else if outcome.is_err() {
                after.say_rated(after.rated.saturating_sub(before.rated));
            }
        }
        args.conclude(&store, manifest, &outcome?)
    };
    let play = |is_interrupted: &dyn Fn() -> bool| {
        let outcome = args.play(&mut plan, &store, &workspace, is_interrupted);
        drop(workspace);
        (plan.manifest, outcome)
    };
    if matches <= MAX_MATCHES_TO_WAIT_FOR {
        return interrupt.defer(|is_interrupted| {
            let (manifest, outcome) = play(is_interrupted);
            conclude(&manifest, outcome)
        });
    }
    let ((manifest, outcome), was_interrupted) =
        interrupt.defer(|is_interrupted| (play(is_interrupted), is_interrupted()));
    if was_interrupted {
        note(&format!("{INTERRUPTED} `arena report` prints their tables."));
        return outcome.map(|_| Exit::Interrupted);
    }
    conclude(&manifest, outcome)
}

impl Args {
    fn results_dir(&self) -> PathBuf {
        self.playing.results_dir(&self.file)
    }

    /// [`Self::begin_with`] for one who leaves the games to others, and so keeps no state locked.
    fn begin(&self, tournament: &Tournament) -> Result<(Plan, Store, Workspace)> {
        self.begin_with(tournament, &mut StateLocks::default())
    }

    /// Claims the results folder and the states, plans the run and stores the plan.
    fn begin_with(
        &self,
        tournament: &Tournament,
        states: &mut StateLocks,
    ) -> Result<(Plan, Store, Workspace)> {
        let claim = FolderLock::take(&self.results_dir())?;
        let workspace = Workspace::in_results(&claim)?;
        for entry in tournament.events.iter().flat_map(|event| &event.entries) {
            if let Entry::Agent { agent, .. } = entry
                && let Some(dir) = &agent.state
            {
                states.share(dir, agent.train.is_some() && self.shard.is_none())?;
            }
        }
        let earlier = (!self.playing.fresh).then(|| Store::create(&claim)).transpose()?;
        let seed = self.seed(tournament, earlier.as_ref())?;
        let fields = roster::resolve(tournament, &workspace, self.playing.log_dialogue)?;
        let mut plan = Plan::new(tournament, &fields, seed.clone(), &workspace, earlier.as_ref())?;
        if self.shard.is_none() {
            Leagues::default().advance(&mut plan.manifest, earlier.as_ref())?;
            plan.set_league_tasks(|_, _| true);
        }
        self.review(&mut plan, states)?;

        // Only now that the input is known to be good may `--fresh` remove anything.
        let mut store =
            earlier.map_or_else(|| claim.clear().and_then(|()| Store::create(&claim)), Ok)?;
        store.begin_run(&mut plan.manifest)?;
        known_games::remember(&plan.manifest);
        if self.results.replay_forfeits && self.take_out_forfeits(&plan, &store, states)? {
            // Planned anew, the trainings find that their `state` folders are out of date.
            let anew = Plan::new(tournament, &fields, seed, &workspace, Some(&store))?;
            plan.manifest = std::mem::replace(&mut plan, anew).manifest;
        }
        Ok((plan, store, workspace))
    }

    /// Returns whether a `state` folder must be written again.
    fn take_out_forfeits(&self, plan: &Plan, store: &Store, states: &StateLocks) -> Result<bool> {
        let replay = Replay::find(plan, store, self.train_only)?;
        let agents = plan.manifest.events.iter().flat_map(|event| &event.agents);
        let retrained = agents.filter(|agent| {
            agent.training.as_ref().is_some_and(|training| replay.retrains(&training.plan.key))
        });
        let homes: Vec<_> = retrained.filter_map(|agent| agent.settings.state.as_ref()).collect();
        homes.iter().try_for_each(|dir| states.claim(dir))?;
        replay.take_out(store)?;
        replay.account().iter().for_each(|line| note(line));
        Ok(!homes.is_empty())
    }

    /// Checks the plan against the flags, claims the states that it will write, and warns.
    fn review(&self, plan: &mut Plan, states: &StateLocks) -> Result<()> {
        plan.manifest.shard = self.shard;
        let league = plan.manifest.events.iter().find(|event| event.league.is_some());
        if let Some(event) = league.filter(|_| self.shard.is_some() && !self.slurm.has_round()) {
            return Err(bad_input!(
                "{}: with `schedule: {}` each round depends on all earlier games, so shards can't \
                 play it apart. Use --slurm N, which merges them after each round",
                event.settings.name,
                event.settings.schedule.word()
            ));
        }
        self.results
            .require
            .iter()
            .try_for_each(|requirement| requirement.validate(&plan.manifest))?;
        for task in plan.tasks.iter().filter(|_| self.shard.is_none()) {
            if let Kind::Training { homes, .. } = &task.kind {
                homes.iter().try_for_each(|(dir, _)| states.claim(dir))?;
            }
        }
        let doubts = self
            .results
            .require
            .iter()
            .filter_map(|requirement| requirement.warning(&plan.manifest));
        warnings(plan).into_iter().chain(doubts).for_each(|warning| warn(&warning));
        Ok(())
    }

    /// The flag's, the file's, the earlier run's or a new one, whichever comes first.
    fn seed(&self, tournament: &Tournament, earlier: Option<&Store>) -> Result<Seed> {
        match self.playing.known_seed(tournament, earlier)? {
            Some(seed) => Ok(seed),
            None if self.shard.is_some() => Err(bad_input!(
                "shards must share a seed, and {} has none. Add `seed` to it, or give every shard the same --seed",
                self.file.display()
            )),
            None => Ok(Seed::random()?),
        }
    }

    fn play(
        &self,
        plan: &mut Plan,
        store: &Store,
        workspace: &Workspace,
        is_interrupted: &dyn Fn() -> bool,
    ) -> Result<schedule::Outcome> {
        let (jobs, cores) = (self.jobs(plan), self.playing.cores()?);
        if plan.manifest.has_leagues() && self.shard.is_none() && !self.train_only {
            let options = schedule::Options { jobs, cores, only: None };
            let mut leagues = Leagues::default();
            let interrupt = Interrupt::install()?;
            let is_slow =
                plan.manifest.events.iter().any(|it| it.agents.len() > MAX_AGENTS_TO_WAIT_FOR);
            let next = |plan: &mut Plan| match is_slow {
                true => interrupt.allow(|| leagues.next_round(plan, store)),
                false => leagues.next_round(plan, store),
            };
            return schedule::play_rounds(plan, store, workspace, &options, is_interrupted, next);
        }
        let plan = &*plan;
        let play = |only| {
            let options = schedule::Options { jobs, cores: cores.clone(), only };
            schedule::play(plan, store, workspace, &options, is_interrupted)
        };
        match self.shard {
            _ if self.train_only => play(Some(HashMap::new())),
            Some(shard) => {
                let round = self.slurm.round()?;
                cluster::play_share(shard, &round, &plan.manifest, store, |only| play(Some(only)))
            }
            None => play(None),
        }
    }

    fn jobs(&self, plan: &Plan) -> usize {
        let cores = cores_at_hand();
        if plan.has_waiting_agents() && !self.playing.pin_cores {
            return self.playing.jobs.map_or(cores.max(JOBS_WITH_WAITING_AGENTS), usize::from);
        }
        let jobs = self.playing.busy_jobs();
        if jobs > cores {
            warn(&format!(
                "--jobs {jobs} is more than the cores at hand ({cores}), so agents that go by the clock get less \
                 done and may lose on time. Leave --jobs out, or give `waits: true` to an agent that waits for something remote"
            ));
        }
        jobs
    }

    fn conclude(
        &self,
        store: &Store,
        manifest: &Manifest,
        outcome: &schedule::Outcome,
    ) -> Result<Exit> {
        let mut listed = manifest.clone();
        let mut report = match self.results.require[..] {
            [] => {
                Output::Tables(self.results.format).judge(store, &mut listed, self.results.table)?
            }
            _ => Report::build(store, manifest)?,
        };
        report.games_played_now = outcome.rated_games;
        let unmet: Vec<String> = self
            .results
            .require
            .iter()
            .filter_map(|requirement| requirement.unmet(&report))
            .collect();
        let printed = super::report::publish(
            store,
            &listed,
            &report,
            self.results.format,
            self.results.table,
        );
        Stored::count(store, manifest)?.say_rated(outcome.rated_games);
        // The tables may have gone to a file, or scrolled it away.
        if let [event] = &report.events[..]
            && let [only] = &event.matches[..]
        {
            only.headline().iter().for_each(|line| note(line));
        }
        if outcome.was_interrupted {
            note(INTERRUPTED);
            return Ok(Exit::Interrupted);
        }
        unmet.iter().for_each(|why| note(why));
        if unmet.is_empty() { printed.map(|()| Exit::Done) } else { Ok(Exit::RequirementUnmet) }
    }
}

/// All that the user should hear before the first game, each thing once.
pub fn warnings(plan: &Plan) -> Vec<String> {
    let mut warnings = plan.warnings.clone();
    for event in &plan.manifest.events {
        warnings.extend(
            event
                .skipped
                .iter()
                .map(|skipped| format!("skipping `{}`, which {}", skipped.name, skipped.reason)),
        );
        warnings.extend(judge::warnings_before_play(event));
    }
    let mut seen = HashSet::new();
    warnings.retain(|warning| seen.insert(warning.clone()));
    warnings
}
