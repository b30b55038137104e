mod output;

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::TextOrJson;
use super::run::{INTERRUPTED, PlayFlags};
use crate::base::error::Exit;
use crate::base::output::{note, warn};
use crate::base::text::{counted, grouped};
use crate::config::settings::tuning::Tuning;
use crate::config::settings::{Event, Seed, Tournament};
use crate::os::Interrupt;
use crate::run::plan::Plan;
use crate::run::roster::{self, Field};
use crate::run::tune::{self, Search};
use crate::run::{known_games, schedule};
use crate::store::state::StateLocks;
use crate::store::workspace::Workspace;
use crate::store::{FolderLock, Store};
use crate::{bad_input, config};

/// Where there is no progress bar, so many lines say how far the search is.
const LINES_IN_A_LOG: u64 = 10;

/// Tune an agent's settings by SPSA, and test them against the starting ones
#[derive(clap::Args)]
#[command(after_help = "Example:\n  arena tune tuning.yaml --format json")]
#[command(mut_arg("jobs", |flag| flag.help(
    "How many games to play at once [default: one for each core]"
)))]
pub struct Args {
    /// A tournament file with a `budget`, and one agent that has `tune`
    file: PathBuf,
    /// The pairs of games in a round, which may be played at once [default: by the budget]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=4096))]
    pairs_per_round: Option<u64>,
    #[command(flatten)]
    playing: PlayFlags,
    /// How to print the results
    #[arg(long, value_enum, ignore_case = true, default_value = "text")]
    format: TextOrJson,
}

/// What the search and the test have in common.
struct Session<'a> {
    flags: &'a PlayFlags,
    tournament: &'a Tournament,
    workspace: &'a Workspace,
    seed: Seed,
    options: schedule::Options,
}

pub fn run(args: &Args) -> Result<Exit> {
    let interrupt = Interrupt::install()?;
    let (tournament, tunings) = config::read_file(&args.file)?.into_tunings();
    let tuning = the_one(&tournament, tunings, &args.file)?;
    let (event, flags) = (tune::search_event(&tuning)?, &args.playing);
    let options = schedule::Options { jobs: flags.busy_jobs(), cores: flags.cores()?, only: None };

    let claim = FolderLock::take(&flags.results_dir(&args.file))?;
    let (workspace, mut states) = (Workspace::in_results(&claim)?, StateLocks::default());
    tuning.agent.state.iter().try_for_each(|dir| states.share(dir, false))?;
    let earlier = (!flags.fresh).then(|| Store::create(&claim)).transpose()?;
    let seed = flags.known_seed(&tournament, earlier.as_ref())?.map_or_else(Seed::random, Ok)?;
    let session = Session { flags, tournament: &tournament, workspace: &workspace, seed, options };

    let (field, mut plan) =
        session.plan(event).context("with its tuned settings at `max` (+) and `min` (-)")?;
    let mut search = Search::new(&tuning, (&field, &plan), &workspace, args.pairs_per_round)?;
    // Only now that the input is known to be good may `--fresh` remove anything.
    let mut store =
        earlier.map_or_else(|| claim.clear().and_then(|()| Store::create(&claim)), Ok)?;
    search.catch_up(&store, &field)?;
    let found = search.games();
    let mut outcome = schedule::Outcome::default();
    if !search.is_finished() {
        store.begin_run(&mut plan.manifest)?;
        outcome = interrupt
            .defer(|stop| session.search(&mut search, (&field, &mut plan), &store, stop))?;
    }
    if search.forfeits > 0 {
        let games = counted(search.forfeits, "game");
        warn(&format!("forfeits decided {games} of the tuning, and count as losses"));
    }
    let is_tested = !outcome.was_interrupted;
    if is_tested {
        note(&format!("Testing {{{}}} against the starting values.", search.values_in_words()));
        plan = session.plan(tune::test_event(&tuning, &search.values()))?.1;
    }
    plan.manifest.events[0].agents[0].series.splice(0..0, search.charts());
    store.begin_run(&mut plan.manifest)?;
    known_games::remember(&plan.manifest);
    interrupt.defer(|stop| {
        if is_tested {
            outcome = schedule::play(&plan, &store, &workspace, &session.options, stop)?;
        }
        let played = search.games() - found + outcome.rated_games;
        output::Findings { search: &search, is_tested, played }.publish(
            &store,
            &plan.manifest,
            args.format,
        )?;
        if outcome.was_interrupted {
            note(INTERRUPTED);
            return Ok(Exit::Interrupted);
        }
        Ok(Exit::Done)
    })
}

/// For `arena check`: the search, if that is all that the file holds.
pub fn as_tournament(draft: &config::Draft) -> Result<Option<Tournament>> {
    let (tournament, tunings) = draft.tunings();
    match (&tournament.events[..], tunings) {
        ([event], [tuning]) if event.entries.len() == 1 && event.settings.budget.is_some() => {
            Ok(Some(Tournament { events: vec![tune::search_event(tuning)?], ..tournament.clone() }))
        }
        _ => Ok(None),
    }
}

fn the_one(tournament: &Tournament, mut tunings: Vec<Tuning>, file: &Path) -> Result<Tuning> {
    if let [first, second, ..] = &tunings[..] {
        return Err(bad_input!(
            "{}: a second agent has `tune`, or a second event has this one (the first: {}). Tune \
             one at a time, each with its own file",
            second.place,
            first.place
        ));
    }
    let tuning = tunings.pop().ok_or_else(|| {
        bad_input!(
            "{}: no agent has `tune`. Give one its settings' ranges, as in \
             `tune: {{epsilon: {{start: 0.1, min: 0, max: 1}}}}`",
            file.display()
        )
    })?;
    if tournament.events.iter().map(|event| event.entries.len()).sum::<usize>() > 1 {
        note("The agent with `tune` plays against itself. The file's other agents take no part.");
    }
    Ok(tuning)
}

impl Session<'_> {
    /// Starts the two agents of `event` once, and plans their match.
    fn plan(&self, event: Event) -> Result<(Field, Plan)> {
        let tournament = Tournament { events: vec![event], ..self.tournament.clone() };
        let mut fields = roster::resolve(&tournament, self.workspace, self.flags.log_dialogue)?;
        let plan = Plan::new(&tournament, &fields, self.seed.clone(), self.workspace, None)?;
        super::run::warnings(&plan).iter().for_each(|warning| warn(warning));
        Ok((fields.swap_remove(0), plan))
    }

    fn search(
        &self,
        search: &mut Search,
        (field, plan): (&Field, &mut Plan),
        store: &Store,
        is_interrupted: &dyn Fn() -> bool,
    ) -> Result<schedule::Outcome> {
        let (budget, pairs) = (search.budget(), search.pairs_a_round);
        if self.options.jobs as u64 > pairs {
            let round = counted(pairs, "pair");
            note(&format!(
                "A round has {round}, so some jobs are idle. --pairs-per-round sets that."
            ));
        }
        let (mut lines, is_log) = (0, !std::io::stderr().is_terminal());
        let next = |plan: &mut Plan| {
            search.catch_up(store, field)?;
            let due = search.games() * LINES_IN_A_LOG / budget;
            if std::mem::replace(&mut lines, due) < due && is_log {
                let [games, all] = [search.games(), budget].map(grouped);
                note(&format!("After {games} of {all} games: {}", search.values_in_words()));
            }
            Ok(search.plan_round(plan))
        };
        schedule::play_rounds(plan, store, self.workspace, &self.options, is_interrupted, next)
    }
}
