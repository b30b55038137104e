//! An event's game: found, hashed and started once, and its settings checked against what it is.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};

use crate::bad_input;
use crate::base::hash;
use crate::base::text::shell_line;
use crate::config::settings::{
    Adjudicate, Bridge, Entry, EventSettings, Isolation, OpeningSource, Opponent, OutsideGame,
    Program, Score, Seats, Stop, TimeControl,
};
use crate::play::player::library::Footprint;
use crate::play::{Code, Game, Launch, rules};
use crate::run::fingerprint::{AgentFiles, Sources};
use crate::run::plugins::{self, LibraryImage};
use crate::store::log_path;
use crate::store::workspace::Workspace;

/// Starts a game from outside, and notes in `settings` what it is. Its code runs in another process.
///
/// A library in the result is for a worker to load. Anything else needs [`Game::isolated`].
pub fn load(
    settings: &mut EventSettings,
    workspace: &Workspace,
    tournament: Option<&Path>,
) -> Result<(Game, AgentFiles)> {
    let Some(mut outside) = settings.outside.clone() else {
        return Ok((Game::built_in(settings.game.clone()), AgentFiles::default()));
    };
    let (name, as_agent) = (outside.name(), outside.as_agent());
    let refusal = |why: &dyn std::fmt::Display| bad_input!("the game `{name}` {why}");
    let (code, image) = match &outside.program {
        Program::Command(command) => (Code::Command(command.clone()), None),
        program => {
            let image = match program {
                Program::Library(path) => LibraryImage::read(path).map_err(|why| refusal(&why))?,
                _ => plugins::bundled_game(&name)
                    .ok_or_else(|| refusal(&"is not in this build of the arena"))?,
            };
            (Code::Library(image.copy(workspace)?), Some(image))
        }
    };
    let may_share = image.as_ref().is_some_and(|image| {
        image.is_bundled()
            || Footprint::of(image.bytes()) == Footprint::default() && outside.dir.is_none()
    });
    let program = Launch {
        name: name.clone(),
        copy_of: None,
        game: Game::built_in(settings.game.clone()),
        code,
        is_bundled: image.as_ref().is_some_and(LibraryImage::is_bundled),
        uses_c_random: false,
        is_tuned: false,
        params: outside.options.clone(),
        dir: outside.dir.clone(),
        env: Default::default(),
        python: settings.python.clone(),
        read: Vec::new(),
        private: Vec::new(),
        isolation: if may_share { Isolation::Worker } else { Isolation::Process },
        memory: settings.memory.max(EventSettings::DEFAULT_MEMORY),
        time: settings.time.unwrap_or(TimeControl::DEFAULT),
        remote: Default::default(),
        state_dir: None,
        scratch_root: workspace.dir().to_owned(),
        log: log_path(workspace.results(), &format!("game.{name}")),
        log_dialogue: false,
    };
    let before = Sources::find(&as_agent, tournament)?.prepare()?;
    let game = rules::describe(&program, typed(&outside, &here())).map_err(|why| refusal(&why))?;
    let game = game.map_err(|failure| anyhow!("{failure}"))?;
    let (files, _) = AgentFiles::read(Sources::find(&as_agent, tournament)?, &before)?;
    outside.hash = files.hash(&as_agent, image.as_ref().map(|image| &*image.hash));
    outside.hash = with_version(outside.hash, &game.info.version);
    outside.info = Some(game.info.clone());
    (settings.game, settings.outside) = (game.spec.clone(), Some(outside));
    Ok((game, files))
}

fn with_version(hash: String, version: &str) -> String {
    if version.is_empty() { hash } else { hash::of(&[&hash, version]) }
}

/// The hash that [`load`] would give the game now, if it told this `version`. Nothing is started.
pub fn hash_now(game: &OutsideGame, version: &str, tournament: Option<&Path>) -> Result<String> {
    let image = match &game.program {
        Program::Library(path) => Some(LibraryImage::read(path)?),
        Program::Plugin(name) => plugins::bundled_game(name),
        Program::Command(_) => None,
    };
    let sources = Sources::find(&game.as_agent(), tournament)?;
    let (files, _) = AgentFiles::read(sources.clone(), &sources.prepare()?)?;
    Ok(with_version(
        files.hash(&game.as_agent(), image.as_ref().map(|image| &*image.hash)),
        version,
    ))
}

/// An event's game as a command line would name it.
pub fn as_typed(event: &EventSettings) -> String {
    typed_in(event, &here())
}

/// The same from `folder`, which is absolute.
pub fn typed_in(event: &EventSettings, folder: &Path) -> String {
    event.outside.as_ref().map_or_else(|| event.game.brief(), |game| typed(game, folder))
}

fn here() -> PathBuf {
    std::env::current_dir().unwrap_or_default()
}

/// The game as a command line would name it.
fn typed(game: &OutsideGame, folder: &Path) -> String {
    let near = |path: &Path| {
        let bases = folder.ancestors().zip([".", ".."]).filter(|(base, _)| base.parent().is_some());
        let mut ways =
            bases.filter_map(|(base, up)| Some(Path::new(up).join(path.strip_prefix(base).ok()?)));
        ways.next().as_deref().unwrap_or(path).display().to_string()
    };
    if let Program::Command(command) = &game.program
        && let Some(bridge) = Bridge::of(command)
    {
        let (name, dir) = (bridge.with_options(&game.options), near(&command.cwd));
        let is_own = bridge.own_module(command).is_some() && Path::new(&dir) != Path::new(".");
        return if is_own {
            serde_json::json!({"name": name, "dir": dir}).to_string()
        } else {
            name
        };
    }
    let name = match &game.program {
        Program::Plugin(name) => name.clone(),
        Program::Library(path) => near(path),
        Program::Command(command) => match &command.argv[..] {
            [_, file]
                if Program::in_file(&command.cwd.join(file.trim_start_matches("./"))).as_ref()
                    == Some(&game.program) =>
            {
                near(&command.cwd.join(file.trim_start_matches("./")))
            }
            argv => {
                let mut keys = game.options.clone();
                keys.extend([
                    ("command".into(), shell_line(argv).into()),
                    ("dir".into(), near(&command.cwd).into()),
                ]);
                return serde_json::Value::from(keys).to_string();
            }
        },
    };
    let options: Vec<String> =
        game.options.iter().map(|(name, value)| format!("{name}={value}")).collect();
    if options.is_empty() { name } else { format!("{name}:{}", options.join(",")) }
}

/// Says why, if the event asks for something that its game can't give.
pub(super) fn check(settings: &EventSettings, entries: &[Entry]) -> Result<(), String> {
    if settings.outside.is_none() {
        return Ok(());
    }
    let (name, info, seats) = (settings.game.name(), settings.info(), settings.seat_count());
    let mut agents = entries.iter().filter_map(|entry| match entry {
        Entry::Agent { agent, .. } => Some(agent),
        _ => None,
    });
    let has_book =
        matches!(settings.openings.as_ref().map(|it| &it.source), Some(OpeningSource::File { .. }));
    let is_odd = settings.games_per_match.is_some_and(|games| games % 2 == 1);
    let trains_against = |against: &Opponent| *against != Opponent::Itself;
    let conflicts = [
        (
            settings.score() == Score::Returns && settings.return_range().is_none(),
            "declares no `bounds`, which `score: returns` needs. Give it some, or set `clip`",
        ),
        (
            settings.score == Some(Score::Rank) && settings.clip.is_some(),
            "is scored by rank, which `clip` doesn't change. Keep one",
        ),
        (
            has_book && info.chance,
            "has chance, so a book's moves need not be legal in every deal. Use `random_moves`",
        ),
        (
            seats == 2 && settings.paired && is_odd,
            "is played in pairs, and `games_per_match` is odd. Make it even, or set `paired: false`",
        ),
        (
            seats == 1
                && agents.clone().any(|agent| {
                    agent.train.as_ref().is_some_and(|train| trains_against(&train.against))
                }),
            "has one seat, so there is nobody to train against. Set `against: self`",
        ),
    ];
    if let Some((_, why)) = conflicts.into_iter().find(|(holds, _)| *holds) {
        return Err(format!("{name} {why}"));
    }
    let schedule = format!("`schedule: {}`", settings.schedule.word());
    let for_two_seats = [
        (settings.schedule.is_league(), &*schedule, "Use a round robin with a `budget`"),
        (matches!(settings.stop, Stop::Sprt(_)), "an SPRT", "Use `stop: decided`"),
        (settings.adjudicate != Adjudicate::default(), "`adjudicate`", "Remove it"),
        (settings.seats == Seats::Fixed, "`seats: fixed`", "Remove it"),
        (!settings.paired, "`paired: false`", "Remove it"),
        (agents.any(|agent| agent.learn), "`learn: true`", "Use `train`"),
    ];
    let Some((_, what, remedy)) =
        for_two_seats.into_iter().find(|(holds, ..)| *holds && settings.has_tables())
    else {
        return Ok(());
    };
    let (cause, other_remedy) = match seats {
        2 => ("is scored by its returns".into(), ", or set `score: rank`"),
        _ => (format!("has {}", crate::base::text::counted(seats as u64, "seat")), ""),
    };
    Err(format!(
        "{what} is for wins, draws and losses between two seats, and {name} {cause}. {remedy}{other_remedy}"
    ))
}
