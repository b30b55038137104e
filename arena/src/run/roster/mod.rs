//! Who takes part: each event's entries found, named, hashed and started once, before any game.

mod entrant;
pub mod game;
mod hand_ins;
mod marks;
mod names;
mod parallel;
mod probe;
mod unplayed;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub use entrant::{Entrant, Refusal, StartingState};
pub use hand_ins::{
    complete, from_arguments, from_arguments_as_is, is_submission, load, load_as_is,
};
pub use probe::Prober;

use crate::bad_input;
use crate::base::error::did_you_mean;
use crate::base::output::warn;
use crate::base::text::printable_lines;
use crate::config::settings::{
    AgentSettings, Entry, Event, EventSettings, Isolation, OnBroken, Opponent, OutsideGame, Place,
    Program, Schedule, Tournament, name_of_file,
};
use crate::os::Sandbox;
use crate::play::Game;
use crate::run::fingerprint::{self, AgentFiles};
use crate::run::plugins::{self, Catalog};
use crate::store::manifest::Skipped;
use crate::store::workspace::Workspace;
use parallel::in_parallel;
use unplayed::OtherGame;

/// The agents of one event.
pub struct Field {
    pub settings: EventSettings,
    pub game: Game,
    pub game_files: AgentFiles,
    pub place: Place,
    /// The rated ones in the file's order, and then those that only train or measure learners.
    pub entrants: Vec<Entrant>,
    pub rated: usize,
    pub skipped: Vec<Skipped>,
    /// The agent at Elo 0.
    pub baseline: Option<usize>,
    other_games: Vec<OtherGame>,
}

impl Field {
    pub fn find(&self, name: &str) -> Option<usize> {
        let named = |is_same: &dyn Fn(&str) -> bool| {
            self.entrants.iter().position(|entrant| is_same(entrant.name()))
        };
        named(&|known| known == name).or_else(|| named(&|known| plugins::is_same_name(known, name)))
    }

    fn has_skipped(&self, name: &str) -> bool {
        self.skipped.iter().any(|skipped| skipped.name == name)
    }
}

/// An entry on its way to becoming an [`Entrant`].
struct Candidate {
    settings: AgentSettings,
    route: Route,
    place: Place,
}

/// How a candidate came to the event, in the order in which they get to keep their names.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Route {
    Named,
    Bundled,
    Each,
    DroppedIn,
}

/// Finds every event's agents, and the dropped-in files that play in none.
pub fn resolve(
    tournament: &Tournament,
    workspace: &Workspace,
    log_dialogue: bool,
) -> Result<Vec<Field>> {
    let games = tournament.events.iter().filter_map(|event| event.settings.outside.as_ref());
    let games: Vec<AgentSettings> = games.map(OutsideGame::as_agent).collect();
    let mut catalog = Catalog::new(&tournament.plugin_dirs)?;
    catalog.leave_out(|file| {
        plugins::is_game(file) || games.iter().any(|game| game.program == Program::dropped_in(file))
    });
    let private = private_paths(tournament, workspace, &catalog);
    let resolve_event = |event: &Event| {
        if event.settings.isolation == Isolation::Sandbox {
            Sandbox::check().map_err(|why| bad_input!("{}: {why}", event.place))?;
        }
        let mut settings = event.settings.clone();
        let (game, game_files) = game::load(&mut settings, workspace, Some(&tournament.file))
            .with_context(|| event.place.to_string())?;
        game::check(&settings, &event.entries)
            .map_err(|why| bad_input!("{}: {why}", event.place))?;
        let prober = Prober {
            event: &settings,
            game: &game,
            workspace,
            catalog: &catalog,
            private: &private,
            tournament: Some(&tournament.file),
            log_dialogue,
        };
        let mut field = Field {
            settings: settings.clone(),
            game: game.clone(),
            game_files,
            place: event.place.clone(),
            entrants: Vec::new(),
            rated: 0,
            skipped: Vec::new(),
            baseline: None,
            other_games: Vec::new(),
        };
        let candidates = candidates(event, &catalog, &mut field)?;
        admit(&candidates, &prober, &mut field)?;
        field.rated = field.entrants.len();
        check_challenger(event, &field)?;
        check_numbers(&field)?;
        marks::settle(&mut field).map_err(|why| bad_input!("{}: {why}", event.place))?;
        field.baseline = baseline(&field)?;
        add_training_opponents(&mut field, &prober)?;
        Ok(field)
    };
    let mut fields = tournament.events.iter().map(resolve_event).collect::<Result<Vec<_>>>()?;
    unplayed::list_as_skipped(tournament, &catalog, &mut fields, workspace.results());
    Ok(fields)
}

/// What the sandbox keeps from an agent unless it is that agent's own.
fn private_paths(
    tournament: &Tournament,
    workspace: &Workspace,
    catalog: &Catalog,
) -> Vec<PathBuf> {
    let mut paths = vec![workspace.results().to_owned(), tournament.file.clone()];
    // A Slurm shard's results lie within the tournament's.
    let outer =
        workspace.results().ancestors().filter(|dir| dir.join(crate::store::LOCK_FILE).exists());
    paths.extend(outer.map(PathBuf::from));
    paths.extend_from_slice(catalog.dropped());
    paths.push(tournament.file.with_file_name(hand_ins::CACHE_DIR));
    let hand_ins = tournament.events.iter().flat_map(|event| &event.settings.hand_ins);
    paths.extend(hand_ins.map(|hand_in| hand_in.source.clone()));
    for entry in tournament.events.iter().flat_map(|event| &event.entries) {
        if let Entry::Agent { agent, .. } = entry {
            paths.extend(fingerprint::own_paths(agent));
        }
    }
    paths.sort();
    paths.dedup();
    paths
}

fn candidates(event: &Event, catalog: &Catalog, field: &mut Field) -> Result<Vec<Candidate>> {
    let unlisted = |program, route| Candidate {
        settings: AgentSettings::new(program),
        route,
        place: event.place.clone(),
    };
    let mut candidates = Vec::new();
    for entry in &event.entries {
        match entry {
            Entry::Agent { agent, found, place } => {
                let route = if *found { Route::Each } else { Route::Named };
                candidates.push(Candidate {
                    settings: (**agent).clone(),
                    route,
                    place: place.clone(),
                });
            }
            Entry::Broken { name, reason, place } => skip_or_stop(
                field,
                name,
                &format!("cannot be entered: {reason}"),
                Route::Each,
                place,
            )?,
            Entry::Bundled => {
                let programs = plugins::bundled_names().map(|name| Program::Plugin(name.into()));
                candidates.extend(programs.map(|program| unlisted(program, Route::Bundled)));
            }
            Entry::DroppedIn => candidates.extend(catalog.dropped().iter().map(|path| {
                let mut candidate = unlisted(Program::dropped_in(path), Route::DroppedIn);
                if matches!(candidate.settings.program, Program::Command(_)) {
                    candidate.settings.name = Some(name_of_file(path));
                }
                candidate
            })),
        }
    }
    Ok(candidates)
}

fn admit(candidates: &[Candidate], prober: &Prober, field: &mut Field) -> Result<()> {
    let mut identified = Vec::new();
    for (candidate, found) in
        candidates.iter().zip(in_parallel(candidates.iter(), |one| prober.identify(&one.settings)))
    {
        match found {
            Ok(entrant) => identified.push((candidate, entrant)),
            Err(Refusal::OtherGame(_)) if candidate.route == Route::DroppedIn => {
                field.other_games.extend(other_game(&candidate.settings, prober))
            }
            Err(refusal) => {
                refuse(field, candidate, &probe::working_name(&candidate.settings), refusal)?
            }
        }
    }
    let named = names::settle(identified, field)?;
    let tried = in_parallel(named.into_iter(), |(candidate, entrant)| {
        let log = entrant.launch.log.clone();
        let earlier = log.metadata().map_or(0, |log| log.len());
        let (name, result) = (entrant.name().to_owned(), prober.start_once(entrant));
        let output = if result.is_err() { log_since(&log, earlier) } else { String::new() };
        (candidate, name, result, output)
    });
    for (candidate, name, result, output) in tried {
        if let Some(hand_in) = field.settings.hand_ins.iter_mut().find(|one| one.name == name) {
            hand_in.output = output;
        }
        match result {
            Ok(entrant) => field.entrants.push(entrant),
            Err(refusal) => refuse(field, candidate, &name, refusal)?,
        }
    }
    Ok(())
}

/// The end of what a log has gained since it was `start` bytes long.
fn log_since(log: &Path, start: u64) -> String {
    const KEPT_BYTES: usize = 6000;
    let bytes = std::fs::read(log).unwrap_or_default();
    let start = (start as usize).max(bytes.len().saturating_sub(KEPT_BYTES));
    printable_lines(&String::from_utf8_lossy(bytes.get(start..).unwrap_or_default()))
}

fn other_game(settings: &AgentSettings, prober: &Prober) -> Option<OtherGame> {
    let Program::Library(file) = &settings.program else { return None };
    let library = prober.load(settings).ok().and_then(|(_, library)| library);
    let games = library.as_ref().map_or("other games", |(_, own)| own.games_in_words());
    Some(OtherGame { file: file.clone(), games: games.to_owned() })
}

fn refuse(field: &mut Field, candidate: &Candidate, name: &str, refusal: Refusal) -> Result<()> {
    let Candidate { route, place, .. } = candidate;
    match (refusal, route) {
        (Refusal::Host(error), _) => Err(error),
        (Refusal::OtherGame(_), Route::Bundled) => Ok(()),
        (Refusal::OtherGame(why) | Refusal::Mistake(why), Route::Named) => {
            Err(bad_input!("{place}: `{name}` {why}"))
        }
        (refusal, _) => skip_or_stop(field, name, &refusal.to_string(), *route, place),
    }
}

/// Skips an agent that cannot start, or stops the run, as `on_broken` says.
fn skip_or_stop(
    field: &mut Field,
    name: &str,
    reason: &str,
    route: Route,
    place: &Place,
) -> Result<()> {
    let usual = if route == Route::Named { OnBroken::Stop } else { OnBroken::Skip };
    if field.settings.on_broken.unwrap_or(usual) == OnBroken::Stop {
        // A match from one line needs both of its agents.
        let is_needed =
            place.file == crate::config::COMMAND_LINE || field.settings.on_broken.is_some();
        let remedy = if is_needed { "" } else { "\nTo play without it, set `on_broken: skip`." };
        return Err(bad_input!("{place}: `{name}` {reason}{remedy}"));
    }
    field.skipped.push(Skipped { name: name.to_owned(), reason: reason.to_owned() });
    Ok(())
}

fn check_numbers(field: &Field) -> Result<()> {
    let only_trains = matches!(&field.entrants[..], [only] if only.settings.train.is_some());
    if field.entrants.len() >= 2 || only_trains {
        return Ok(());
    }
    let skipped = field.skipped.iter().map(|one| format!("\n`{}` {}", one.name, one.reason));
    let others = field.other_games.iter();
    let others = others.map(|one| format!("\n`{}` plays {}", one.file.display(), one.games));
    let skipped: String = skipped.chain(others).collect();
    Err(bad_input!(
        "{}: {} needs two agents, and has {}. Add some under `agents`; `arena list` shows the plugins{skipped}",
        field.place,
        field.settings.name,
        field.entrants.len()
    ))
}

/// A gauntlet is about its first agent, so another must not slip into that place.
fn check_challenger(event: &Event, field: &Field) -> Result<()> {
    let Some(Entry::Agent { agent, place, .. }) = event.entries.first() else { return Ok(()) };
    let name = probe::working_name(agent);
    let is_missing = field.entrants.first().is_none_or(|first| first.entry != **agent);
    let skipped = field.skipped.iter().find(|skipped| skipped.name == name);
    if event.settings.schedule == Schedule::Gauntlet && is_missing {
        let reason = skipped.map_or("cannot start", |skipped| &skipped.reason);
        return Err(bad_input!("{place}: `{name}`, which the gauntlet is about, {reason}"));
    }
    Ok(())
}

fn baseline(field: &Field) -> Result<Option<usize>> {
    let Some(name) = &field.settings.baseline else {
        let is_random = |entrant: &Entrant| entrant.plugin() == Some("random");
        return Ok(field.find("random").or_else(|| field.entrants.iter().position(is_random)));
    };
    let found = field.find(name);
    if found.is_none() && field.has_skipped(name) {
        let event = &field.settings.name;
        warn(&format!("{event}: the baseline `{name}` is skipped, so the field's mean is Elo 0"));
    } else if found.is_none() {
        let guess = did_you_mean(name, field.entrants.iter().map(Entrant::name));
        return Err(bad_input!(
            "{}: `baseline` names `{name}`, which is no agent of this event.{guess}",
            field.place
        ));
    }
    Ok(found)
}

/// Adds the plugins that learners train or are measured against, where they aren't rated.
fn add_training_opponents(field: &mut Field, prober: &Prober) -> Result<()> {
    for index in 0..field.rated {
        let Some(train) = field.entrants[index].settings.train.clone() else { continue };
        let against = if let Opponent::Agent(name) = train.against { Some(name) } else { None };
        let reference =
            (train.checkpoints > 0 && field.baseline.is_none()).then(|| "random".to_owned());
        for name in against.into_iter().chain(reference) {
            if field.find(&name).is_some() {
                continue;
            }
            let settings = AgentSettings {
                name: Some(name.clone()),
                ..AgentSettings::new(Program::Plugin(name.clone()))
            };
            let partner = prober.probe(&settings).map_err(|refusal| {
                let (place, learner) = (&field.place, field.entrants[index].name());
                bad_input!("{place}: `{learner}` trains against `{name}`, which is no agent of this event, and {refusal}")
            })?;
            if field.has_skipped(&name) {
                let (event, learner) = (&field.settings.name, field.entrants[index].name());
                warn(&format!(
                    "{event}: the agent `{name}` is skipped, so `{learner}` trains against the \
                     plugin `{name}` with its defaults"
                ));
            }
            field.entrants.push(partner);
        }
    }
    Ok(())
}
